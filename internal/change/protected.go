package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Protected is a delete that the engine or the provider refuses.
type Protected struct {
	Verdict
	Object *plan.Object
	// Protection is nil for prevent_destroy, and for a lock.
	Protection *catalog.Protection
	// ByDefault is set when the base does not write the protecting argument.
	ByDefault bool
	// Lock is another object that refuses the delete, or nil.
	Lock *plan.Object
}

func (w *Protected) subject() subject { return subjectOf(w.Object.Before, w.Object.Edit) }

// Protected returns the deletes that are refused.
func (c *Change) Protected() []*Protected { return agreed(c, protected) }

func protected(p *plan.Plan) []*Protected {
	var found []*Protected
	for _, o := range destroyed(p) {
		verdict := Verdict{Doubtful: o.Sometimes()}
		if preventsDestroy(p, o) {
			found = append(found, &Protected{Verdict: verdict, Object: o})
			continue
		} else if o.MayBeRetained {
			continue
		}
		// A delete is carried out with the arguments of the base, not with new ones.
		meets := func(c *catalog.Condition) catalog.Answer { return p.Base.View.Meets(o.Before, c) }
		for _, protection := range p.Base.Catalog.Protections(o.Type()) {
			byDefault := protection.ByDefault && meets(catalog.IsNull(protection.On.Argument)) == catalog.Yes
			isOn := byDefault || meets(protection.On.Condition()) == catalog.Yes
			isIgnored := o.Before.Resource.Ignores(protection.On.Argument) != nil
			if isOn && !isIgnored && meets(protection.Unless) == catalog.No {
				found = append(found, &Protected{
					Verdict: verdict, Object: o, Protection: &protection, ByDefault: byDefault,
				})
			}
		}
	}
	return append(found, locked(p)...)
}

// preventsDestroy reads prevent_destroy in the new revision: it is not in the state, so it goes with its block. In
// OpenTofu it may be an expression, which has one value in each instance of the module.
func preventsDestroy(p *plan.Plan, o *plan.Object) bool {
	if o.Declared == nil || o.Declared.Lifecycle("prevent_destroy") == nil {
		return false
	}
	expr := o.Declared.Lifecycle("prevent_destroy").Expr
	if written, isLiteral := config.Literal(expr); isLiteral {
		return written == "true"
	}
	prevents := func(module *lang.ModuleInstance) bool {
		within := lang.Instance{Resource: o.Declared, Scope: module.Top}
		isItsOwn := slices.Equal(within.Address().Module, o.Address.Module)
		return isItsOwn && lang.Spells(p.Now.Lang.Eval(expr, module.Top), "true")
	}
	return p.Holds(func() bool { return slices.ContainsFunc(p.Now.Lang.ModuleInstances(o.Declared.Module), prevents) })
}

func destroyed(p *plan.Plan) []*plan.Object {
	return lists.Filter(p.Objects, func(o *plan.Object) bool { return o.Destroyed })
}

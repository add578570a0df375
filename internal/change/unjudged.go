package change

// What cannot be told is never reported, but neither may it pass for safe. This file finds the edits whose outcome the
// source does not show: to a call whose module was not read, to a count or for_each, and to a store or
// something that is in use.
// A comparison can be unclear though nothing was edited, as for timestamp(), so the text must have changed too.

import (
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// BlindCall is a module call of the base that has changed, and whose module one of the revisions could not read.
type BlindCall struct {
	// After is nil when the call is removed.
	Before, After *config.Call
}

// NewVersion reports whether the call asks for another source or version than it did.
func (b BlindCall) NewVersion() bool {
	return b.After != nil && (b.Before.Source != b.After.Source || b.Before.Version != b.After.Version)
}

// BlindCalls returns the calls behind which objects may change unseen.
func (c *Change) BlindCalls() []BlindCall {
	p := c.Plans[0]
	var found []BlindCall
	for _, call := range p.Base.Tree.Calls() {
		heir, followed := heirOf(p, call)
		wasRead := call.Child != nil && (heir == nil || heir.Child != nil)
		if !followed || wasRead {
			continue
		}
		if blind := (BlindCall{call, heir}); heir == nil || blind.NewVersion() || !sameArguments(p, call, heir) {
			found = append(found, blind)
		}
	}
	return found
}

// heirOf returns the call that takes one of the base over, or nil. It is not followed when a removed block only
// forgets it, or when a call above it was not read, which is the one to name.
func heirOf(p *plan.Plan, call *config.Call) (heir *config.Call, followed bool) {
	inside, _ := p.Moves.Follow(anyObjectIn(call.Caller.Calling(), config.CallInstance{Name: call.Name}))
	last := len(inside.Module) - 1
	if last < 0 {
		return nil, true
	}
	caller, hidden := p.Now.Tree.Locate(inside.Module[:last])
	if caller != nil {
		heir = caller.CallNamed(inside.Module[last].Name)
	}
	removal := p.Moves.Removal(inside)
	forgotten := heir == nil && removal != nil && removal.Nested("lifecycle").Attribute("destroy").Is("false")
	return heir, !hidden && !forgotten
}

// anyObjectIn returns the address of an object in a call. Moves speak of objects, so that shows where the call goes.
func anyObjectIn(above []config.CallInstance, call config.CallInstance) config.Address {
	return config.Address{Module: append(slices.Clip(above), call), Resource: config.Key{Mode: config.Managed}}
}

// unreadInstance is an instance of an unread call, taken for one of a resource in the same place.
type unreadInstance struct {
	*lang.Instance
	inside config.Address
}

func instancesOf(r plan.Revision, call *config.Call) (all []unreadInstance) {
	for _, scope := range r.Lang.UnreadScopes(call) {
		instance := &lang.Instance{Resource: &config.Resource{Module: call.Caller}, Scope: scope}
		address := instance.Address()
		own := config.CallInstance{Name: call.Name, Key: address.Key}
		all = append(all, unreadInstance{instance, anyObjectIn(address.Module, own)})
	}
	return all
}

// sameArguments reports whether nothing shows that an instance of an unread call goes, or is given other values than
// it was. A new instance changes nothing that exists.
func sameArguments(p *plan.Plan, before, after *config.Call) bool {
	sameProviders := config.ReadsAlike(before.Attribute("providers"), after.Attribute("providers"))
	if before.Child != nil || after.Child != nil || len(before.Inputs()) != len(after.Inputs()) || !sameProviders {
		return false
	}
	was, is := plan.LevelOfCall(before), plan.LevelOfCall(after)
	rewritten := sync.OnceValue(func() map[string]bool { return p.Rewritten(was, is) })
	areAlike := func(old, next unreadInstance) bool {
		differs := func(input *config.Attribute) bool {
			given := after.Attribute(input.Name)
			if given == nil {
				return true
			}
			verdict := p.Compare(p.Base.Lang.Eval(input.Expr, old.Scope), p.Now.Lang.Eval(given.Expr, next.Scope))
			return verdict > lang.Unclear || verdict == lang.Unclear && rewritten()[input.Name]
		}
		mayGo := !p.Coexist(old.Instance, next.Instance) && p.Recounted(was, is)
		return !mayGo && !slices.ContainsFunc(before.Inputs(), differs)
	}
	// A limit is reported as that.
	return !p.Holds(func() bool {
		// Several share an address when their keys cannot be told.
		heirs := map[string][]unreadInstance{}
		for _, next := range instancesOf(p.Now, after) {
			heirs[next.inside.ID()] = append(heirs[next.inside.ID()], next)
		}
		return slices.ContainsFunc(instancesOf(p.Base, before), func(old unreadInstance) bool {
			to, _ := p.Moves.Follow(old.inside)
			return !slices.ContainsFunc(heirs[to.ID()], func(next unreadInstance) bool { return areAlike(old, next) })
		})
	})
}

// Uncounted returns the resources and calls of the new revision whose count or for_each has changed in such a way
// that nobody can tell which of their instances stay.
func (c *Change) Uncounted() []Repeated {
	p := c.Plans[0]
	var found []Repeated
	seen := map[*config.Resource]bool{}
	for _, o := range p.Objects {
		if o.Before == nil || o.Declared == nil || seen[o.Declared] {
			continue
		}
		settled := !o.Unmatched
		if o.Paired() {
			p.Ask(func() { settled = p.Coexist(o.Before, o.After) })
		}
		if settled {
			continue
		}
		if repeated, edited := editedRepetition(p, o); edited {
			seen[o.Declared] = true
			found = append(found, repeated)
		}
	}
	return found
}

// Repeated is a resource or a module call.
type Repeated struct {
	Address string
	Block   *config.Block
}

// editedRepetition returns the object's block, or the nearest call above it, whose count or for_each has changed.
func editedRepetition(p *plan.Plan, o *plan.Object) (Repeated, bool) {
	olds, news := plan.LevelsOf(o.Before.Resource), plan.LevelsOf(o.Declared)
	for at, level := range news[:min(len(olds), len(news))] {
		if p.Recounted(olds[at], level) {
			return Repeated{level.Module.Qualify(level.Block.Address()), level.Block}, true
		}
	}
	return Repeated{}, false
}

// StoresInDoubt returns one instance of each store with an edit that may or may not replace it.
func (c *Change) StoresInDoubt() []*plan.Object {
	inDoubt := lists.Filter(c.Plans[0].Objects, func(o *plan.Object) bool { return o.InDoubt != nil && o.Store != nil })
	return lists.DistinctBy(inDoubt, (*plan.Object).Resource)
}

// HeldInDoubt is StoresInDoubt for what would be deleted first, while a holder that stays still has it.
func (c *Change) HeldInDoubt() []*plan.Object {
	p := c.Plans[0]
	inDoubt := lists.Filter(p.Objects, func(o *plan.Object) bool {
		return o.InDoubt != nil && o.Store == nil && p.Now.Graph.Flag(o.Resource()).Kind == graph.Unset
	})
	if len(inDoubt) == 0 {
		return nil
	}
	isHeld, seen := map[*lang.Instance]bool{}, map[model.SharedList]bool{}
	isSeen := func(list model.SharedList, _ []catalog.Holder) bool {
		again := seen[list]
		seen[list] = true
		return again
	}
	for _, holder := range lists.Filter(p.Objects, (*plan.Object).Paired) {
		for _, link := range p.Base.View.HoldsBeyond(holder.Before, isSeen) {
			isHeld[link.Origin.Instance] = isHeld[link.Origin.Instance] || link.Row.InPlace
		}
	}
	held := lists.Filter(inDoubt, func(o *plan.Object) bool { return isHeld[o.Before] })
	return lists.DistinctBy(held, (*plan.Object).Resource)
}

// RetypedStores returns one instance of each store that a moved block takes to a resource of another type.
func (c *Change) RetypedStores() []*plan.Object {
	retyped := lists.Filter(c.Plans[0].Objects, func(o *plan.Object) bool {
		return o.Store != nil && o.Before != nil && o.Declared != nil && o.Before.Resource.Type != o.Type()
	})
	return lists.DistinctBy(retyped, (*plan.Object).Resource)
}

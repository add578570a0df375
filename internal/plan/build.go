package plan

// A plan is built in four steps:
//
//  1. match.go pairs the instances of the two revisions, through moved blocks. What has no pair is created or deleted.
//  2. effect.go compares the arguments of each pair as a provider would. One object's action can rest on another's,
//     whose ID it takes, so each is worked out when it is first needed.
//  3. order.go puts the operations in the order that an engine does.
//  4. successor.go and rename.go find the deleted objects that were only meant to get a new address.

import (
	"maps"
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/model"
)

// Options say how much of a plan is wanted.
type Options struct {
	// Updates asks for updates even when nothing is destroyed. Without it they are then left Unknown, which spares a
	// look at most arguments of most changes.
	Updates bool
}

// Build returns the plan from a base to a later revision of the same environment. There is a second one, for OpenTofu,
// only where the engines differ.
func Build(base, now *model.Model, options Options) (plans []*Plan) {
	if !slices.ContainsFunc(slices.Collect(maps.Keys(now.Tree.Root.Files)), config.IsTofuFile) {
		plans = append(plans, matched(base, now, Terraform).finish(options))
	}
	if len(plans) == 0 || plans[0].EnginesDiffer {
		plans = append(plans, matched(base, now, OpenTofu).finish(options))
	}
	return plans
}

// builder is a plan that is being made.
type builder struct{ *Plan }

// matched starts a plan, in which only the objects are known. Those that both revisions have are still Unknown.
func matched(base, now *model.Model, engine Engine) builder {
	p := builder{&Plan{Comparer: newComparer(base, now), Engine: engine, Moves: now.Tree.Moves()}}
	p.Declares = map[*config.Resource][]*Object{}
	p.match()
	return p
}

func (p builder) finish(options Options) *Plan {
	for _, o := range p.Objects {
		o.Destroyed = o.Action == Delete || p.replaced(o) && !o.outlivesRemoval()
	}
	destroys := slices.ContainsFunc(p.Objects, func(o *Object) bool { return o.Destroyed })
	for _, o := range p.Objects {
		p.decide(o, destroys || options.Updates)
	}
	rows := sync.OnceValue(func() *rowFinder { return newRowFinder(p.Base.Model, p.Now.Model) })
	for _, o := range p.Objects {
		if options.Updates || o.After == nil || o.Action == Replace {
			o.Chain, o.Edit = p.editBehind(o)
			o.Edit = editedRow(o, rows)
		}
	}
	if destroys {
		p.Order = p.order()
		p.cut = p.cut || p.Order == nil
	}
	p.RemovedUnread = p.removedUnreadCalls()
	p.noteRenames(p.findSuccessors())
	return p.Plan
}

// decide gives an object its action.
func (p builder) decide(o *Object, withUpdates bool) {
	o.MayBeReplaced = o.Action == Unknown
	switch {
	case p.replaced(o):
		o.Action = Replace
		o.Cause = p.replacing(o).cause
	case o.Paired() && withUpdates:
		e := p.effect(o)
		o.MayBeReplaced = e.most == Replace
		o.Cause = e.cause
		if e.least == e.most {
			o.Action = e.least
		}
	}
	// A deletion follows the base, which is what the state holds, and a replacement the new revision.
	if o.Destroyed || o.Action == Replace {
		o.Flag = p.SideOf(o).Graph.Flag(o.Resource())
	}
	if held := p.Base.Catalog.Held(o.Type()); held != nil && o.Destroyed {
		o.MayBeRetained = p.Base.View.Meets(o.Before, held.SkipDelete) != catalog.No
	}
	if o.Before != nil {
		o.Store, o.SurelyStores = p.Base.View.StoreOf(o.Before)
	} else {
		o.Store, o.SurelyStores = p.Now.View.StoreOf(o.After)
	}
	replacementMatters := o.Store != nil || p.Base.Catalog.Held(o.Type()) != nil
	if replacementMatters && o.Paired() && o.Action != Replace {
		o.InDoubt = p.doubt(o)
	}
}

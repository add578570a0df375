package rules

import (
	"sync"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Examination is one root module in one environment, with all that the rules work out about it and share.
type Examination struct {
	*model.Model
	// Base is the same module and environment in the revision taken to be applied. It is nil when there is no such
	// revision, or nothing has changed since.
	Base *model.Model
	// nothingNew is set, in place of a Base, when no plan of this environment is going to create anything.
	nothingNew bool
	// Links is the module among the other roots of its repository. It is nil for a host that stays within the module.
	Links *links.Links

	// hasChange reports whether there is a base with the same state, and a block to show a finding on.
	hasChange func() bool
	// change is the step from Base, and losses the stores that it destroys, once they have been asked for.
	change *change.Change
	losses *lossGroups
	// heldElsewhere returns what other roots hold of the objects that it destroys.
	heldElsewhere func() []links.Hold
	// movesOut returns the objects that it hands to another root, and does not carry over.
	movesOut func() []links.Move
}

// Examine starts one. The base may be nil.
func Examine(now, base *model.Model, nothingNew bool) *Examination {
	e := &Examination{Model: now, Base: base, nothingNew: nothingNew}
	e.hasChange = sync.OnceValue(func() bool {
		return base != nil && len(now.Tree.Root.Blocks) > 0 && change.SameState(base.Tree, now.Tree)
	})
	e.heldElsewhere = acrossLinks(e, (*links.Links).InUse)
	e.movesOut = acrossLinks(e, (*links.Links).Moves)
	return e
}

// acrossLinks returns a question to the other roots about the change, which is asked once.
func acrossLinks[T any](e *Examination, ask func(*links.Links, *plan.Plan) []T) func() []T {
	return sync.OnceValue(func() []T {
		if e.Links == nil {
			return nil
		}
		return ask(e.Links, e.Change().Plans[0])
	})
}

// HandedOver returns the ID of each object that a moved block gives another name, if a rule has looked at the change.
func (e *Examination) HandedOver() []string {
	if e.change == nil {
		return nil
	}
	return lists.Map(e.change.Handovers(), func(o *plan.Object) string { return o.Address.ID() })
}

// Change returns the step from the base to the module as it is. There must be a base.
func (e *Examination) Change() *change.Change {
	if e.change == nil {
		e.change = change.Compare(e.Base, e.Model)
	}
	return e.change
}

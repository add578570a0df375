package rules

import (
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
	// change is the step from Base, once it has been asked for.
	change *change.Change
	// losses is the stores that it destroys, once they have been asked for.
	losses *lossGroups

	// Links is the module among the other roots of its repository. It is nil for a host that stays within the module.
	Links *links.Links
	// holds and moves are its answers, once they have been asked for.
	holds []links.Hold
	moves []links.Move
}

// Examine starts one. The base may be nil.
func Examine(now, base *model.Model, nothingNew bool) *Examination {
	return &Examination{Model: now, Base: base, nothingNew: nothingNew}
}

// HandedOver returns the ID of each object that a moved block gives another name, if a rule has looked at the change.
func (e *Examination) HandedOver() []string {
	if e.change == nil {
		return nil
	}
	return lists.Map(e.change.Handovers(), func(o *plan.Object) string { return o.Address.ID() })
}

// HeldElsewhere returns what other roots hold of the objects that the change destroys.
func (e *Examination) HeldElsewhere() []links.Hold {
	if e.Links != nil && e.holds == nil && e.hasChange() {
		e.holds = append([]links.Hold{}, e.Links.InUse(e.Change().Plans[0])...)
	}
	return e.holds
}

// movesOut returns the objects that the change hands to another root, and does not carry over.
func (e *Examination) movesOut() []links.Move {
	if e.Links != nil && e.moves == nil {
		e.moves = append([]links.Move{}, e.Links.Moves(e.Change().Plans[0])...)
	}
	return e.moves
}

func (e *Examination) hasChange() bool {
	return e.Base != nil && len(e.Tree.Root.Blocks) > 0 && change.SameState(e.Base.Tree, e.Tree)
}

// Change returns the step from the base to the module as it is. There must be a base.
func (e *Examination) Change() *change.Change {
	if e.change == nil {
		e.change = change.Compare(e.Base, e.Model)
	}
	return e.change
}

package rules

// lifecycle_change_name_taken has these words for a claim that is not simply passed from a delete to a create.

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/change"
)

// inlineTaken is about a resource for what a block of its parent has made.
func (p *pass) inlineTaken(w *change.Clash, outcome string) {
	p.reportChange(w.Verdict, w.New, finding{
		at: p.locate(w.New, w.Edit),
		message: fmt.Sprintf("This change creates %s while %s keeps what its %s block made with the same %s, so %s. %s",
			shown(w.New), shown(w.Old), w.Inline, w.Argument, outcome,
			"Adopt that with an import block, and leave the parent with no such blocks."),
	})
}

// updateTaken is about a claim that an update takes, or frees too late.
func (p *pass) updateTaken(w *change.Clash) {
	// The name of a store that passes to another is a part of that loss, whose advice mends both.
	if p.lossGroups().of[w.Old.Before.Address().ID()] != nil {
		return
	}
	old, has := rivalOf(w)
	trouble := fmt.Sprintf("This change gives %s the %s that %s %s, so %s",
		shown(w.New), w.Argument, old, has, apply(w.Verdict, "apply", "fail"))
	advice := "Give it another value, or free this one in an earlier apply."
	switch {
	case w.Lasting, w.Old.Store != nil, w.New.Store != nil:
		advice = "Undo the edit."
	case w.Swapped:
		advice = "Neither can go first: give one of them a spare value, and apply that first."
	}
	p.reportChange(w.Verdict, w.New, finding{at: p.locate(w.New, w.Edit), message: trouble + ". " + advice})
}

// reservedTaken is about a claim that outlasts the delete of its object, which may be the new one's former self.
func (p *pass) reservedTaken(w *change.Clash, outcome string) {
	what, taker := claimed(w), shown(w.New)
	if w.Old == w.New {
		taker = "the new one"
	}
	keeps := sentences("keeps its "+what, w.Reserved.Lasts)
	trouble := fmt.Sprintf("%s, which %s once it is deleted. As %s takes the same, %s",
		undoing(w.Old), keeps, taker, outcome)
	if p.reportAsLoss(w.Verdict, w.Old, namedFirst, trouble) {
		return
	}
	f := finding{at: p.locate(w.Old, w.Old.Edit)}
	advice := "Undo the edit, or give the new one another " + what + "."
	if w.New.Store != nil {
		advice = "Undo the edit."
	}
	if w.New.Formerly == w.Old {
		advice, f.fix = p.adviseMove(w.Old, advice)
	}
	f.message = trouble + ". " + advice
	p.reportChange(w.Verdict, w.New, f)
}

package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/plan"
)

var changeNameTaken = &Rule{
	Name:     prefix + "change_name_taken",
	Summary:  "A change that gives an object a unique name, a priority or the like while another still has it.",
	kind:     findings.NameTaken,
	Standing: findings.Change,
	check: func(p *pass) {
		refused := refusedDeletes(p.Change())
		for _, w := range p.Change().Clashes() {
			outcome := apply(w.Verdict, "apply", "fail") + ` on "already exists"`
			switch {
			case w.Inline != "":
				p.inlineTaken(w, outcome)
			case w.Released || !w.New.Made():
				p.updateTaken(w)
			case w.Reserved != nil:
				p.reservedTaken(w, outcome)
			case w.Old == w.New:
				p.ownNameTaken(w, outcome)
			// The race is a part of the fault that keeps the old one from going.
			case !w.Race || !refused[w.Old.Before.Resource] || w.Old.Rename == nil:
				p.otherNameTaken(w, outcome)
			}
		}
		p.reportNamesTakenElsewhere()
	},
}

// refusedDeletes returns the blocks of the base of which an instance surely cannot be deleted.
func refusedDeletes(c *change.Change) map[*config.Resource]bool {
	refused := map[*config.Resource]bool{}
	for _, w := range c.InUse() {
		refused[w.Held.Before.Resource] = w.Certain()
	}
	for _, w := range c.Protected() {
		refused[w.Object.Before.Resource] = w.Certain() || refused[w.Object.Before.Resource]
	}
	return refused
}

// ownNameTaken is about a replacement whose successor comes first.
func (p *pass) ownNameTaken(w *change.Clash, outcome string) {
	why := "create_before_destroy makes the new one first"
	if from := p.Graph.Flag(w.New.Declared).From; w.Lasting {
		why = "destroy = false keeps the old one"
	} else if from != nil && from != w.New.Declared {
		why = "create_before_destroy on " + from.Address() + " makes the new one first"
	}
	trouble := fmt.Sprintf("%s, and %s under the same %s, so %s", undoing(w.New), why, w.Argument, outcome)
	if p.reportAsLoss(w.Verdict, w.New, namedFirst, trouble) {
		return
	}
	advice := "Undo the edit, or remove the old one and apply that first."
	if w.New.Store != nil {
		advice = "Undo the edit, and add the new one as a second resource."
	} else if w.Name != nil {
		rename, possible := p.adviseNewName(w.New.Declared, w.Name)
		if possible {
			rename += p.costOfNewName(w.New.Declared)
		}
		advice = "Undo the edit, or " + rename + "."
	}
	p.reportUndoing(w.Verdict, w.New, finding{message: trouble}, advice)
}

func (p *pass) otherNameTaken(w *change.Clash, outcome string) {
	old, has := rivalOf(w)
	if !w.Lasting {
		taken := fmt.Sprintf("%s, which %s its %s as %s is created, so %s",
			undoing(w.Old), has, claimed(w), shown(w.New), outcome)
		if p.reportAsLoss(w.Verdict, w.Old, namedFirst, taken) {
			return
		}
	} else if w.New.Before != nil {
		taken := fmt.Sprintf("%s, and %s has the new %s, so %s", undoing(w.New), old, w.Argument, outcome)
		if p.reportAsLoss(w.Verdict, w.New, namedFirst, taken) {
			return
		}
	}
	f := finding{at: p.locate(w.New, w.Edit)}
	trouble, advice := fmt.Sprintf("This change creates %s while %s", shown(w.New), old), adviseOnRival(w)
	if w.New.Formerly == w.Old {
		advice, f.fix = p.adviseMove(w.Old, advice)
		trouble = fmt.Sprintf("A new address makes a second %s while the old one", w.New.Address.Resource.Type)
	} else if w.Lasting && w.Old.Action != plan.Forget {
		f.related = involves(w.Old.Declared, "has the name")
	}
	f.message = fmt.Sprintf("%s %s the same %s, so %s. %s", trouble, has, w.Argument, outcome, advice)
	p.reportChange(w.Verdict, w.New, f)
}

// rivalOf returns the subject and the verb for the object that has the claim.
func rivalOf(w *change.Clash) (old, has string) {
	old, has = shown(w.Old), "still has"
	if old == shown(w.New) {
		old = "another of its instances"
	}
	if w.Race {
		has = "may still have"
	}
	return old, has
}

// adviseOnRival says what to do about a new object that wants what an old one has. Whoever names a store twice most
// likely wants its data, which one under another name would not have.
func adviseOnRival(w *change.Clash) string {
	what, isStore := claimed(w), w.New.Store != nil
	switch forgotten := w.Old.Action == plan.Forget; {
	case forgotten && isStore:
		return "The old one is only forgotten. Import it, which keeps its data."
	case forgotten:
		return "The old one is only forgotten. Import it, or give the new one another " + what + "."
	case w.Old.Action == plan.Delete && w.Old.Address.Resource.Type != w.New.Address.Resource.Type:
		return "Both types manage one object. Import it, and forget the old address with a removed block that has " +
			"destroy = false."
	case isStore:
		return "Undo the edit, and refer to the one that exists."
	case w.Lasting:
		return "Give it another " + what + "."
	}
	return "Give it another " + what + ", or free this one in an earlier apply."
}

// claimed says in a word what two objects both want.
func claimed(w *change.Clash) string {
	if w.Name == nil {
		return w.Argument.String()
	}
	return "name"
}

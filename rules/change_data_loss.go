package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

var changeDataLoss = &Rule{
	Name:     prefix + "change_data_loss",
	Summary:  "A change that destroys a database, a bucket, a key or another store that its author seems to be keeping.",
	kind:     findings.DataLoss,
	Standing: findings.Change,
	check: func(p *pass) {
		for _, group := range p.lossGroups().all {
			first := group.losses[0]
			p.reportEdit(p.lossFinding(group, first, p.describeLoss(first), "The same goes for"))
		}
		for _, move := range p.Change().Plans[0].UnreadMoves {
			step := phrase.Capitalized(p.moveStep(move, move.In.Qualify(move.To), false))
			p.reportEdit(finding{
				severity: findings.Warning, about: aboutAddress(move.In, move.Source),
				at: place(move.In, move.Target.Header), fix: p.movedBlock(move),
				message: fmt.Sprintf("A new address deletes all that %s has made. "+
					"The module was not read, and may store data. %s.", move.In.Qualify(move.Source), step),
			})
		}
	},
}

// describeLoss is a sentence that names the edit and what it costs.
func (p *pass) describeLoss(loss *change.Loss) string {
	does, are := undoing(loss.Object), "are"
	if loss.Doubtful {
		are = "may be"
	}
	if loss.Only != "" {
		does += " in " + string(loss.Only)
	}
	if move, moves := p.lossGroups().moves[loss]; moves {
		does += ", which " + move.To.Name() + " now declares"
	}
	if loss.Encrypts != nil {
		return does + " while " + shown(loss.Encrypts) + " is encrypted with it, so that data can no longer be read."
	}
	return fmt.Sprintf("%s, and %s %s lost.", does, loss.Object.Store.Loses, are)
}

// adviseOnLoss says how a store keeps its data. It never offers another name, and never to lift a protection.
func (p *pass) adviseOnLoss(loss *change.Loss) (string, []findings.Edit) {
	o := loss.Object
	if move, moves := p.lossGroups().moves[loss]; moves {
		return adviseHandover(move), nil
	}
	switch renamed := renamedBehind(o); {
	case loss.Taker != nil && loss.Taker.Declared == o.Declared && o.Address.Key.Kind == config.CountKey:
		return "Its name shifts to " + shown(loss.Taker) + ", but its data does not. " +
			"Keep each element at its index, or first switch to for_each with moved blocks.", nil
	case loss.Taker != nil:
		return "Its name passes to " + shown(loss.Taker) + ", but its data does not. Undo the edit.", nil
	case renamed != nil && (o.After != nil || loss.Encrypts != nil):
		return p.adviseMove(renamed, "Undo the edit.")
	case renamed != nil:
		return p.adviseMove(renamed, removeByItself)
	case o.After != nil && o.Store.Carry != "":
		return "Undo the edit, or move the data to a second resource: " + o.Store.Carry + ".", nil
	case o.After != nil:
		return "Undo the edit, or add a second resource and move over to it first.", nil
	case loss.Encrypts != nil:
		return "Keep the key for as long as that data exists.", nil
	case loss.Unread != nil:
		return unreadModule(loss.Unread) +
			" is given its name. If it is now in there, add a moved block to its new address.", nil
	case o.Movable:
		return fmt.Sprintf("Is %s or another new one the same object? Then add a moved block. If not: %s",
			shown(o.Instead), phrase.Lowered(removeByItself)), nil
	}
	return "The new " + shown(o.Instead) + " starts empty. " +
		"Keep the old one, or remove it in an apply of its own if it is meant to go.", nil
}

// renamedBehind returns the object whose new address destroys one: itself, or what it takes an ID from. It may be nil.
func renamedBehind(o *plan.Object) *plan.Object {
	if o.Rename != nil {
		return o
	} else if source := o.Origin().Cause.Through; source != nil {
		return source.Formerly
	}
	return nil
}

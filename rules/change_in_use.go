package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

var changeInUse = &Rule{
	Name:     prefix + "change_in_use",
	Summary:  "A change that deletes or replaces something before its holder lets go.",
	kind:     findings.InUse,
	Standing: findings.Change,
	check: func(p *pass) {
		blockOf := func(h links.Hold) string { return h.Held.Resource.Address() }
		// heldHere has each block that another root holds, and says whether a holder in this one surely wedges too.
		heldHere := map[string]bool{}
		for _, hold := range p.heldElsewhere() {
			heldHere[blockOf(hold)] = false
		}
		for _, w := range p.Change().InUse() {
			// What would free it of a holder here does nothing about the one in another root.
			address := w.Held.Before.Resource.Address()
			if isSure, isHeldElsewhere := heldHere[address]; isHeldElsewhere {
				heldHere[address] = isSure || w.Certain()
				continue
			}
			trouble := fmt.Sprintf(` %s, so %s on "in use"`, stillHeld(w), apply(w.Verdict, "apply", "hang"))
			if p.reportAsLoss(w.Verdict, w.Held, heldFirst, undoing(w.Held)+trouble) {
				continue
			}
			advice, fix := p.adviseRelease(w)
			f := finding{message: byRename(w.Held) + trouble, fix: fix}
			if w.Holder != nil {
				f.related = involves(w.Holder.Declared, "holds it")
			}
			p.reportUndoing(w.Verdict, w.Held, f, advice, holding(w))
		}
		for _, holds := range lists.GroupBy(p.heldElsewhere(), blockOf) {
			p.reportHeldElsewhere(holds, heldHere[blockOf(holds[0])])
		}
	},
}

// holding returns the holder's argument, as far as the new revision has it.
func holding(w *change.InUse) plan.Feed {
	switch {
	case w.Unread != nil:
		return plan.Feed{Module: w.Unread.Caller, Written: w.Unread.Attribute("source")}
	case w.Holder == nil || w.Holder.Declared == nil:
		return plan.Feed{}
	}
	holder := w.Holder.Declared
	header := &config.Attribute{Expr: &hclsyntax.LiteralValueExpr{}, Range: holder.Block.Header}
	return plan.Feed{Module: holder.Module, Written: cmp.Or(plan.Written(holder.Block, w.Argument), header)}
}

func stillHeld(w *change.InUse) string {
	switch {
	case w.Unread != nil:
		return fmt.Sprintf("before %s lets go of it", unreadModule(w.Unread))
	case w.Output != nil:
		return fmt.Sprintf("before whatever uses output %q lets go of it", w.Output.Labels[0])
	case w.Race:
		return fmt.Sprintf("without waiting for %s to let go of it", shown(w.Holder))
	}
	return fmt.Sprintf("while %s still holds it", shown(w.Holder))
}

func (p *pass) adviseRelease(w *change.InUse) (string, []findings.Edit) {
	switch u := w.Held; {
	case w.Clings && w.Holder.After == nil:
		return "The holder is only forgotten, so detach it first, or keep this too.", nil
	case w.Switcher != nil:
		return "Keep it beside the new one until a deployment of " + w.Switcher.Address() +
			" has moved the holder. Then remove it.", nil
	case w.Clings && u.After != nil && !p.Graph.Flag(u.After.Resource).Effective():
		return fmt.Sprintf("Stop the holder ignoring %s, and set %s.", w.Argument[0], flagLine), nil
	case w.Clings && u.After != nil:
		return fmt.Sprintf("Stop the holder ignoring %s in the same change.", w.Argument[0]), nil
	case w.Clings:
		return "Keep it, and stop the holder ignoring " + w.Argument[0] + ". Apply that first, then remove it.", nil
	case u.After == nil && u.Declared != nil && !w.ByName && p.takesFlag(u.Declared):
		return "Keep it, set " + flagLine + " on it and apply that first. Then remove it.", nil
	case u.After == nil:
		return "Keep it, move the holder off it and apply that first. Then remove it.", nil
	case w.Race:
		return "Undo this edit and apply the rest first, then make it.", nil
	}
	return p.adviseSuccessor(w)
}

// takesFlag reports whether the flag is missing from a block, and can be set there with nothing else to see to.
func (p *pass) takesFlag(r *config.Resource) bool {
	return r.Module.Owned() && !p.Graph.Flag(r).Effective() && len(p.Obstacles(r)) == 0
}

const inTwoApplies = "Add the new one beside it and move the holder. Apply that first, then remove the old one."

// adviseSuccessor says how to replace a held object. The flag does it in one apply, unless that breaks something else.
func (p *pass) adviseSuccessor(w *change.InUse) (string, []findings.Edit) {
	held := w.Held.After.Resource
	target, step := held, "set "+flagLine+" on it"
	if !held.Module.Owned() {
		if w.Holder == nil || w.Holder.After == nil || !w.Holder.After.Resource.Module.Owned() {
			return inTwoApplies, nil
		}
		target, step = w.Holder.After.Resource, "set "+flagLine+" on the holder"
	}
	hasProvisioner := func(o model.Obstacle) bool { return len(o.Resource.DestroyProvisioners()) > 0 }
	if slices.ContainsFunc(p.Obstacles(target), hasProvisioner) || w.ByName || !p.Change().SafeToFlag(target, held) {
		return inTwoApplies, nil
	}
	var fix []findings.Edit
	cost := ""
	if unique := w.KeptName; unique == nil {
		_, fix = p.adviseFlag(held, nil)
	} else if rename, possible := p.adviseNewName(held, unique); possible {
		step = rename + " and " + step
		cost = p.costOfNewName(held)
	} else {
		return "Undo the edit, or " + rename + ".", nil
	}
	return sentences("Undo the edit, or also "+step+cost+".", p.Catalog.Held(held.Type).Caveat), fix
}

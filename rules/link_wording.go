package rules

// This file has what the rules say of other root modules. Only check knows of any.

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

func surestFirst(all []links.Link) []links.Link {
	if at := slices.IndexFunc(all, func(link links.Link) bool { return !link.Doubtful }); at > 0 {
		all[0], all[at] = all[at], all[0]
	}
	return all
}

// readerNames names the root of the first link, and any others in brackets.
func readerNames(all []links.Link) string {
	names := lists.Distinct(lists.Map(all, func(link links.Link) string { return link.Reader.Name() }))
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%s (and %s)", names[0], phrase.List(names[1:]))
}

// reportHeldElsewhere reports the holds of other roots on the instances of one block. heldHere is set when the delete
// is sure to be refused for a holder in this root.
func (p *pass) reportHeldElsewhere(holds []links.Hold, heldHere bool) {
	first := lists.Preferring(holds, func(h links.Hold) bool { return !h.Doubtful })[0]
	held := lists.First(p.Change().Plans[0].Objects, func(o *plan.Object) bool {
		return o.Before != nil && o.Before.Address().ID() == first.Held.Address().ID()
	})
	readers := append([]links.Link{first.Link}, links.Of(holds)...)
	verdict := change.Verdict{Doubtful: first.Doubtful && !heldHere}
	trouble := fmt.Sprintf(` while %s in %s still holds it through a %s, so %s on "in use"`,
		first.Holder.Address(), readerNames(readers), first.Kind, apply(verdict, "apply", "hang"))
	if p.reportAsLoss(verdict, held, heldFirst, undoing(held)+trouble) {
		return
	}
	advice := "Keep it until that root has let go of it and been applied. Then remove it."
	if held.After != nil {
		advice = "No flag orders two roots: add the new one beside it, apply both roots with the holder moved, " +
			"and then remove the old one."
	} else if held.Rename == nil {
		if move, moves := lists.Find(p.movesOut(), func(m links.Move) bool { return m.Object == held }); moves {
			advice = adviseHandover(move)
		}
	}
	p.reportUndoing(verdict, held, finding{message: byRename(held) + trouble}, advice)
}

// whereItLeft places a finding on the removed block of an object, if it has one.
func (p *pass) whereItLeft(o *plan.Object) location {
	if removal := p.Change().Plans[0].Moves.Removal(o.Address); slices.Contains(p.Tree.Root.Blocks, removal) {
		return place(p.Tree.Root, removal.Header)
	}
	return p.locate(o, o.Edit)
}

// adviseHandover names the blocks that a move between roots lacks.
func adviseHandover(move links.Move) string {
	const forget = "a removed block with destroy = false here"
	importIt := fmt.Sprintf("an import block for %s in %s", move.As.Address(), move.To.Name())
	switch {
	case move.Object.Action == plan.Forget:
		return "Add " + importIt + "."
	case move.Imported:
		return "Add " + forget + "."
	}
	return "To move it, add " + forget + ", and " + importIt + "."
}

// reportNamesTakenElsewhere reports the objects that another root creates again while this one's may still be there.
func (p *pass) reportNamesTakenElsewhere() {
	for _, move := range p.movesOut() {
		o := move.Object
		switch {
		case move.Imported || !move.Refused:
		case o.Action == plan.Forget:
			p.reportMove(move, fmt.Sprintf(
				`This change only forgets %s, and %s creates it again, so %s on "already exists"`,
				shown(o), move.To.Name(), apply(change.Verdict{Doubtful: move.Doubtful}, "apply there", "fail")))
		case o.Store == nil:
			p.reportMove(move, fmt.Sprintf(`This change deletes %s, and %s creates it again, which fails on `+
				`"already exists" if that root is applied first`, shown(o), move.To.Name()))
		}
	}
}

// adviseOtherLookup is for a hazard whose cure is another name, given the clause of lookedUpByName.
func adviseOtherLookup(lookup string) string {
	return "The cure needs another name, and " + lookup + ". First make that find it in another way, such as by a tag."
}

// lookedUpByName returns a clause on another root that finds a resource by the whole of an argument, or "".
func (p *pass) lookedUpByName(r *config.Resource, argument string) string {
	if p.Links == nil {
		return ""
	}
	if link := p.Links.ByName(r, argument); link != nil {
		return fmt.Sprintf("%s in %s finds it by its %s", link.Data.Address(), link.Reader.Name(), argument)
	}
	return ""
}

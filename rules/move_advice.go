package rules

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

// movedSince is the first series that has moved blocks.
const movedSince model.Series = 101

// removeByItself is the advice for an object that turns out to be meant to go. A plain removal is then seen as one.
const removeByItself = "Remove the old one in an apply of its own."

// adviseMove says which moved block keeps a renamed object, and returns the blocks that are sure as a fix. Where the
// two may be different objects it asks, and gives the other advice for that case.
func (p *pass) adviseMove(o *plan.Object, otherwise string) (string, []findings.Edit) {
	rename, with := o.Rename, p.Change().CompanionsOf(o)
	successor, fix := shown(rename.Successor), p.movedBlocks(rename.Move, with)
	step := p.moveStep(rename.Move, successor, len(with.Siblings) > 0)
	if others := slices.Concat(with.Needs, with.Followers); len(others) > 0 {
		sources := slices.Compact(lists.Map(others, func(m *plan.Move) string { return m.In.Qualify(m.Source) }))
		step += ", and likewise for " + listed(sources)
	}
	if rename.Replacer != nil {
		step += fmt.Sprintf(", and undo the new %s, which would replace it even so", rename.Replacer)
	}
	if rename.Same {
		return phrase.Capitalized(step) + ".", fix
	}
	return fmt.Sprintf("Is %s the same object? Then %s. If not: %s", successor, step, phrase.Lowered(otherwise)), fix
}

// moveStep is a clause that says how to make a move, or several like it.
func (p *pass) moveStep(move *plan.Move, target string, several bool) string {
	step := fmt.Sprintf("add a moved block with from = %s and to = %s", move.From, move.To)
	switch {
	// The user cannot write in a remote module.
	case !p.hasMovedBlocks(), !move.In.IsRoot() && !move.In.Owned():
		return fmt.Sprintf("move it to %s with terraform state mv before the apply", target)
	case move.From == "":
		return fmt.Sprintf("add a moved block for %s, from the old key to the new", target)
	case several:
		step = fmt.Sprintf("add a moved block for each instance, such as from = %s and to = %s", move.From, move.To)
	}
	if !move.In.IsRoot() {
		return fmt.Sprintf("in the source of %s, %s", move.In.Call.Address(), step)
	}
	return step
}

func (p *pass) hasMovedBlocks() bool {
	_, admitted := p.Engines()
	return len(admitted) == 0 || slices.Max(admitted) >= movedSince
}

// movedBlocks returns the sure moves of an object's block, with those of what it needs and of what follows it.
func (p *pass) movedBlocks(own *plan.Move, with change.Companions) []findings.Edit {
	cannotBeWritten := func(move *plan.Move) bool { return p.movedBlock(move) == nil }
	if slices.ContainsFunc(with.Needs, cannotBeWritten) {
		return nil
	}
	var edits []findings.Edit
	for _, move := range append([]*plan.Move{own}, with.Siblings...) {
		edits = append(edits, p.movedBlock(move)...)
	}
	if edits == nil {
		return nil
	}
	for _, move := range slices.Concat(with.Needs, with.Followers) {
		edits = append(edits, p.movedBlock(move)...)
	}
	return edits
}

// movedBlock returns the edit that writes a move, or nil if it is not sure or not for the root module to write.
func (p *pass) movedBlock(move *plan.Move) []findings.Edit {
	if !move.Sure || !move.In.IsRoot() || !p.hasMovedBlocks() {
		return nil
	}
	return appendToFile(move.In, move.Target.Header.Filename, MovedBlock(move.From, move.To)...)
}

// MovedBlock returns the lines of one.
func MovedBlock(from, to string) []string {
	return []string{"moved {", "  from = " + from, "  to   = " + to, "}"}
}

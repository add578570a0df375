package rules

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

var stackOutputMissing = &Rule{
	Name:     prefix + "stack_output_missing",
	Summary:  "A change that takes away an output or an object that another root module still reads.",
	Standing: findings.Change,
	check: func(p *pass) {
		if p.Links == nil {
			return
		}
		outputs := p.Links.MissingOutputs()
		for _, same := range lists.GroupBy(outputs, func(m links.MissingOutput) string { return m.Name }) {
			p.reportMissingOutput(same)
		}
		objects := p.Links.MissingObjects(p.Change().Plans[0])
		blockOf := func(m links.MissingObject) subject { return aboutObject(m.Object) }
		for _, same := range lists.GroupBy(objects, blockOf) {
			p.reportMissingObject(same)
		}
		for _, move := range p.movesOut() {
			if move.Imported && move.Object.Store == nil {
				p.reportMove(move, fmt.Sprintf("This change deletes %s, which %s imports, so that root loses it",
					shown(move.Object), move.To.Name()))
			}
		}
	},
}

// reportMissingOutput takes the readers of one output.
func (p *pass) reportMissingOutput(same []links.MissingOutput) {
	first := same[0]
	readers := surestFirst(links.Of(same))
	f := finding{severity: errorIf(!readers[0].Doubtful), about: aboutAddress(p.Tree.Root, "output."+first.Name)}
	what := fmt.Sprintf("output %q", first.Name)
	if first.Part {
		what = "an element of " + what
	}
	if now := p.Tree.Root.Outputs[first.Name]; now != nil && now.Attribute("value") != nil {
		f.at = place(p.Tree.Root, now.Attribute("value").Range)
	} else {
		f.at = p.whereOutputWas(first.Name)
	}
	f.message = fmt.Sprintf("This change takes away %s while %s still reads it, so %s once this one is applied. "+
		"Keep it until nothing there reads it.", what, readerNames(readers), plansFail(readers[0]))
	p.reportEdit(f)
}

// whereOutputWas places a finding on an output that the change adds, which may be the old one renamed.
func (p *pass) whereOutputWas(name string) location {
	for _, output := range p.Tree.Root.All("output") {
		if p.Base.Tree.Root.Outputs[output.Labels[0]] == nil {
			return place(p.Tree.Root, output.Header)
		}
	}
	return p.whereItWas(p.Base.Tree.Root, p.Base.Tree.Root.Outputs[name])
}

func (p *pass) reportMissingObject(same []links.MissingObject) {
	first := same[0]
	o := first.Object
	same = slices.DeleteFunc(same, func(m links.MissingObject) bool { return m.Object != o })
	readers := surestFirst(links.Of(same))
	var does, advice string
	edit := o.Edit
	if o.After == nil {
		does = undoing(o)
		advice = "Keep it until nothing there looks it up."
	} else {
		does = fmt.Sprintf("This change alters the %s of %s", first.Argument[0], shown(o))
		edit = p.Change().Plans[0].EditOf(o, first.Argument)
		advice = "Undo the edit, or change that lookup with it."
	}
	f := finding{
		at: p.locate(o, edit),
		message: fmt.Sprintf("%s while %s in %s still looks for it as it was, so %s once this one is applied. %s",
			does, readers[0].Data.Address(), readerNames(readers), plansFail(readers[0]), advice),
	}
	isHeld := func(h links.Hold) bool { return h.Held.Address().ID() == o.Before.Address().ID() }
	if slices.ContainsFunc(p.heldElsewhere(), isHeld) {
		// The delete is refused before any lookup can fail, so lifecycle_change_in_use speaks for this.
		f.kind = findings.InUse
		f.rank = -1
	}
	p.reportChange(change.Verdict{Doubtful: readers[0].Doubtful}, o, f)
}

func plansFail(link links.Link) string {
	if link.Doubtful {
		return "plans there may fail"
	}
	return "every plan there fails"
}

// reportMove reports an object that is no store, and that leaves for another root without the blocks for that.
func (p *pass) reportMove(move links.Move, trouble string) {
	isCertain := !move.Doubtful && (move.Imported || move.Object.Action == plan.Forget)
	p.reportChange(change.Verdict{Doubtful: !isCertain}, move.Object, finding{
		at: p.whereItLeft(move.Object), message: trouble + ". " + adviseHandover(move),
	})
}

package change

import (
	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Refused is an update in place that the provider or the cloud refuses, such as a smaller disk.
type Refused struct {
	Verdict
	Object *plan.Object
	*catalog.Refusal
	// Edit is the text that gives the argument its new value.
	Edit plan.Feed
}

// Refused returns the updates that are refused: one for each argument of a block, and for each edit behind it.
func (c *Change) Refused() []*Refused {
	type argument struct {
		subject
		path string
	}
	return agreedBy(c, refused, func(w *Refused) argument {
		return argument{subjectOf(w.Object.After, w.Edit), w.Argument.String()}
	})
}

func refused(p *plan.Plan) []*Refused {
	var found []*Refused
	for _, o := range p.Objects {
		if !o.Paired() || o.Action == plan.Replace {
			continue
		}
		for _, refusal := range p.Now.Catalog.Refusals(o.After.Resource.Type) {
			var w *Refused
			if p.Ask(func() { w = refusalOf(p, o, &refusal) }) && w != nil {
				found = append(found, w)
			}
		}
	}
	return found
}

// refusalOf returns nil unless the source shows that the object meets the condition.
func refusalOf(p *plan.Plan, o *plan.Object, refusal *catalog.Refusal) *Refused {
	if !p.MayChange(o, refusal.Argument[0]) || !p.Coexist(o.Before, o.After) {
		return nil
	}
	if refusal.Immutable && !p.Changes(o, refusal.Argument) {
		return nil
	}
	subjects := []catalog.Subject{p.Arguments(o)}
	if refusal.Each != nil {
		subjects = p.BlockArguments(o, refusal.Each)
	}
	subjects = lists.Filter(subjects, func(s catalog.Subject) bool { return refusal.When.Holds(s) == catalog.Yes })
	if len(subjects) == 0 {
		return nil
	}
	isInDoubt := func(s catalog.Subject) bool { return refusal.Doubt.Holds(s) != catalog.No }
	w := &Refused{Object: o, Refusal: refusal, Edit: p.EditOf(o, refusal.Argument)}
	w.Doubtful = lists.All(subjects, isInDoubt) || p.MayReplace(o, refusal.Argument)
	return w
}

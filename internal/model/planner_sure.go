package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lang"
)

// A Planner tells which values the plan of one change surely does not know. Providers take such a value for a new one,
// whatever it turns out to be.
//
// It is a planner that assumes nothing about the inputs: var.on ? aws_vpc.new.id : "none" may be known, and so does not
// count. An answer then holds wherever the value is met again, and is kept.
type Planner struct{ planner }

// Planner returns the Planner for the values of one of the model's views. renews reports whether the change surely
// creates or replaces an instance, and changes also counts an update. Both may put questions to the Planner itself.
func (m *Model) Planner(v *View, renews, changes func(*lang.Instance) bool) *Planner {
	p := v.newPlanner(renews)
	p.isChanged = changes
	p.surely = true
	return &Planner{*p}
}

// WaitsFor returns an instance that must be applied before the plan can know all of a value, or nil.
// A function such as timestamp() is no cause here: it is the same in every plan, and so no part of the change.
func (p *Planner) WaitsFor(v lang.Value) *lang.Instance {
	if cause := p.findUnless(v, wholly, nil); cause != nil {
		return cause.renewed
	}
	return nil
}

// inEvery returns what makes the last of some options unknown, if all of them are.
func (p *planner) inEvery(options []lang.Option, need extent) (cause *AfterApply) {
	for _, option := range options {
		if cause = p.find(option.Value, need); cause == nil {
			break
		}
	}
	return cause
}

// mayBeDecidedByInput reports whether an input could give an operation a known result, though an argument is unknown:
// false && x is false, contains([x, "a"], "a") is true, and "a-${x}" == "b" is false.
func (p *planner) mayBeDecidedByInput(made *lang.Operation) bool {
	switch made.Op {
	case "can":
		_, mayFail := lang.TermOf[*lang.Choice](made.Args[0])
		return mayFail
	case "contains":
		return true
	case "&&", "||", "==":
		isInput := func(operand lang.Value) bool { return lang.IsUnknown(operand) && p.find(operand, itself) == nil }
		return slices.ContainsFunc(made.Args, isInput)
	}
	return false
}

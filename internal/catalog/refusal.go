package catalog

import (
	"cmp"
)

// Refusal is an edit that a provider plans as an update in place, and that it or the cloud then refuses.
type Refusal struct {
	// Argument is the one that is edited, and When is a condition on its old and new value, or on others.
	Argument Path
	When     *Condition
	// Immutable is true when any edit from one value to another is refused, under that condition.
	Immutable bool
	// Each is an argument that tells the blocks of one type apart, or nil. The conditions are then about one block, and
	// the block of the base that agrees with it in that argument.
	Each Path
	// Doubt is a condition under which the update may go through all the same.
	Doubt *Condition
	// Because is a clause that completes "but", such as "a volume cannot shrink".
	Because string
	// Advice is a sentence that says what to write instead, or "".
	Advice string
}

// Refusals returns the updates that a type refuses. Of two that hold, the first says more.
func (c *Catalog) Refusals(typ string) []Refusal {
	return refusalsTopic.restated(c, typ, func(r Refusal) Path { return r.Argument })
}

func readRefusal(e entry) Refusal {
	e.require("argument", "because")
	refusal := Refusal{
		Argument:  e.path("argument"),
		When:      cmp.Or(e.conditionOnChange("when"), always),
		Immutable: e.flag("immutable"),
		Each:      e.path("each"),
		Doubt:     always,
		Because:   e.text("because"),
		Advice:    e.text("advice"),
	}
	if !refusal.Immutable {
		e.require("when")
	}
	if len(refusal.Each) == 1 {
		e.invalid("each", `must be an argument of a block, such as "disk.name"`)
	}
	// What only users have said is not enough for an error.
	if e.text("doubt") != "true" && e.text("evidence") != "user-reports" {
		refusal.Doubt = e.conditionOnChange("doubt")
	}
	return refusal
}

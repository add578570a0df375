package model

import (
	"fmt"
	"strings"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// numbering gives two values of one interpreter the same number only if they are equal whatever the unknown values are.
// Unlike a lang.Comparison, it finds the equal ones among many without comparing each pair.
type numbering struct {
	in         *lang.Interpreter
	bySpelling map[string]int
	byTerm     map[lang.Term]int
}

// noNumber is for a value that cannot be said to equal any.
const noNumber = 0

func (n *numbering) number(value lang.Value) int {
	if n.in.Spend(1) {
		return noNumber
	}
	if text, known := lang.TextOf(value); known {
		return n.spelt("text " + text)
	}
	switch value := value.(type) {
	case lang.Null:
		return n.spelt("null")
	case *lang.List:
		return n.made("list", n.in.ForceAll(value.Items))
	case *lang.Unknown:
		if value.Term == nil {
			return noNumber
		}
		return memo.Get(&n.byTerm, value.Term, func() int {
			// A cycle leads back here.
			memo.Get(&n.byTerm, value.Term, func() int { return noNumber })
			return n.ofUnknown(value)
		})
	default:
		return noNumber
	}
}

func (n *numbering) ofUnknown(value *lang.Unknown) int {
	if written, set := n.in.ReadBack(value); set {
		return n.number(written)
	}
	switch term := value.Term.(type) {
	case *lang.Input:
		return n.spelt("input " + term.Name)
	case *lang.Attribute:
		return n.spelt(fmt.Sprintf("attribute %p %s", term.Of, term.Name))
	case *lang.Output:
		return n.spelt(fmt.Sprintf("output %p %p %s", term.Call, term.Scope, term.Name))
	case *lang.Operation:
		if !term.Op.IsFreshEachCall() {
			if number := n.made("call "+string(term.Op), term.Args); number != noNumber {
				return number
			}
		}
	}
	// One evaluation, such as that of a local, is equal to itself wherever it is read.
	return n.spelt(fmt.Sprintf("term %p", value.Term))
}

func (n *numbering) made(how string, parts []lang.Value) int {
	var spelling strings.Builder
	spelling.WriteString(how)
	for _, part := range parts {
		number := n.number(part)
		if number == noNumber {
			return noNumber
		}
		fmt.Fprint(&spelling, " ", number)
	}
	return n.spelt(spelling.String())
}

func (n *numbering) spelt(spelling string) int {
	return memo.Get(&n.bySpelling, spelling, func() int { return len(n.bySpelling) + 1 })
}

// Numberer returns a function that gives two values the same number only if they are equal whatever is unknown. It
// gives 0 to a value that cannot be said to equal any.
func (v *View) Numberer() func(lang.Value) int { return (&numbering{in: v.Interpreter}).number }

package links

// Two roots share no interpreter, so their values are compared as text. What the source does not show is a gap:
//
//	"${var.env}/network.tfstate"   is   ⟨var.env⟩/network.tfstate
//
// A gap has a name where its value has one. Two roots may give var.env different values, so texts with such a gap are
// only alike. The workspace and a data source without arguments, such as aws_region, are the same in both.

import (
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// text is a string that may have gaps. It is "" for an argument that is not set.
type text string

const (
	gapStart, gapEnd = "\x00", "\x01"

	anything     text = gapStart + gapEnd
	anyWorkspace text = gapStart + "terraform.workspace" + gapEnd
)

var gaps = regexp.MustCompile(gapStart + "[^" + gapEnd + "]*" + gapEnd)

func gap(name string) text { return text(gapStart + name + gapEnd) }

func (t text) isKnown() bool { return !strings.Contains(string(t), gapStart) }

// pieces returns what stands before, between and after the gaps.
func (t text) pieces() []string { return gaps.Split(string(t), -1) }

// fit is how well two things agree. The fit of several parts is the least of theirs.
type fit int

const (
	differs fit = iota
	// unclear is for texts whose gaps may or may not make them equal.
	unclear
	// alike is a fit that holds if two roots mean the same by a variable, or by leaving something out.
	alike
	same
)

// lenient is the fit of a part that need only not be known to differ, such as the scope of a name.
func (f fit) lenient() fit {
	if f == unclear {
		return alike
	}
	return f
}

// strict is the fit of a part that tells objects apart. Two roots' variables of one name seldom hold one object's name.
func (f fit) strict() fit {
	if f == alike {
		return unclear
	}
	return f
}

func compare(a, b text) fit {
	switch {
	case a != b && !mayEqual(a.pieces(), b.pieces()):
		return differs
	case a != b || strings.Contains(string(a), string(anything)):
		return unclear
	case strings.Contains(string(a), gapStart+"var."):
		return alike
	}
	return same
}

// mayEqual reports whether something in the gaps makes two texts equal, given the pieces of each.
func mayEqual(a, b []string) bool {
	switch {
	case len(a) == 1:
		return covers(b, a[0])
	case len(b) == 1:
		return covers(a, b[0])
	}
	lastA, lastB := a[len(a)-1], b[len(b)-1]
	startAlike := strings.HasPrefix(a[0], b[0]) || strings.HasPrefix(b[0], a[0])
	return startAlike && (strings.HasSuffix(lastA, lastB) || strings.HasSuffix(lastB, lastA))
}

// covers reports whether a string is some pieces, with anything between them.
func covers(pieces []string, s string) bool {
	if len(pieces) == 1 {
		return s == pieces[0]
	}
	s, found := strings.CutPrefix(s, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if found {
			_, s, found = strings.Cut(s, piece)
		}
	}
	return found && strings.HasSuffix(s, pieces[len(pieces)-1])
}

// comparePattern is compare for a wanted text in which a star stands for anything.
func comparePattern(pattern, t text) fit {
	if pattern.isKnown() && covers(strings.Split(string(pattern), "*"), string(t)) {
		return same
	}
	return compare(text(strings.ReplaceAll(string(pattern), "*", string(anything))), t)
}

// spell returns a value as text. An ID stands for the name of its object, where nameOf knows one.
func spell(in *lang.Interpreter, value lang.Value, nameOf func(*lang.Instance) lang.Value) text {
	var spelt strings.Builder
	// The parts that are still to be spelt, the next one last.
	stack := []lang.Value{value}
	for len(stack) > 0 {
		part := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if in.Spend(1) {
			return anything
		}
		if known, is := lang.TextOf(part); is || lang.IsNull(part) {
			spelt.WriteString(known)
		} else if inner := partsOf(in, part, nameOf); inner != nil {
			for _, next := range slices.Backward(inner) {
				stack = append(stack, next)
			}
		} else {
			spelt.WriteString(string(gapFor(part)))
		}
	}
	return text(spelt.String())
}

// partsOf returns what an unknown value is made of, or nil.
func partsOf(in *lang.Interpreter, value lang.Value, nameOf func(*lang.Instance) lang.Value) []lang.Value {
	if made, is := lang.TermOf[*lang.Operation](value); is && made.Op == lang.OpTemplate {
		return made.Args
	}
	if written, set := in.ReadBack(value); set {
		return []lang.Value{written}
	}
	if attribute, is := lang.TermOf[*lang.Attribute](value); is && lang.IsIdentifier(attribute.Name) {
		if name := nameOf(attribute.Of); !lang.IsNull(name) {
			return []lang.Value{name}
		}
	}
	return nil
}

func gapFor(value lang.Value) text {
	if input, is := lang.TermOf[*lang.Input](value); is && input.Name != "path.cwd" {
		return gap(input.Name)
	}
	if attribute, is := lang.TermOf[*lang.Attribute](value); is {
		r := attribute.Of.Resource
		if r.Mode == config.Data && len(r.Block.Attributes)+len(r.Block.Blocks) == 0 {
			return gap(r.Type + "." + attribute.Name)
		}
	}
	return anything
}

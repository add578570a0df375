package catalog

// Many facts hold only under some settings: a database is a store unless it is a replica, and a parameter group is
// deleted unless skip_destroy is set. The source does not always show the setting, so the answer is yes, no or cannot
// tell. For
//
//	skip_final_snapshot == true || set(final_snapshot_identifier)
//
// an instance with skip_final_snapshot = var.skip gives CannotTell, unless it also names a snapshot.
//
// A condition is a tree of &&, || and ! over tests, and this file is the only one that evaluates it. It reads the
// arguments of an instance through a Reader, so it needs to know nothing of expressions. The syntax is in
// condition_syntax.go, and docs/catalog.md describes the language. A new operator or function is an entry in tests.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Answer is whether a condition holds. In this order, && is the least of its parts and || the greatest.
type Answer int

const (
	// No holds whatever the unknown values turn out to be.
	No Answer = iota
	// CannotTell depends on a value that the source does not show.
	CannotTell
	// Yes holds whatever they turn out to be.
	Yes
)

// Condition is a statement about the arguments of an instance. Nil never holds.
type Condition struct {
	// operator is opAnd, opOr or opNot, which have parts, or else the name of a test, which has operands.
	operator string
	parts    []*Condition
	operands []operand
}

const (
	opAnd   = "&&"
	opOr    = "||"
	opNot   = "!"
	opEqual = "=="
	opLike  = "like"
	opSet   = "set"
)

// always is the condition of a fact that states none.
var always = allOf()

// operand is an argument, or else some constants.
type operand struct {
	path Path
	// old is true for the value that the argument has in the base.
	old       bool
	constants []Value
}

// Value is what the source shows of an argument, or of one element of it. The zero Value is null.
type Value struct {
	// Text is the value as tostring() gives it, with a Gap for each part that is not known.
	Text string
	// Set says whether it is something other than null or "".
	Set Answer
	// Empty tells "" from null.
	Empty bool
}

// Gap stands for what is not known in a Value's text. No configuration writes it.
const Gap = "\x00"

// Unknown is a Value of which nothing is known.
var Unknown = Value{Text: Gap, Set: CannotTell}

// Known returns the Value of a string, a number or a bool.
func Known(text string) Value { return Value{Text: text, Set: answer(text != ""), Empty: text == ""} }

// A Reader returns an instance's values at a path: one for each nested block on the way, and for each element.
type Reader func(Path) []Value

// Subject is the instance that a condition is about. Old is needed only by a condition on a change.
type Subject struct{ Old, New Reader }

// Holds evaluates a condition. It reads no more arguments than it must.
func (c *Condition) Holds(subject Subject) Answer {
	if c == nil {
		return No
	}
	switch c.operator {
	case opNot:
		return Yes - c.parts[0].Holds(subject)
	case opAnd:
		result := Yes
		for at := 0; at < len(c.parts) && result != No; at++ {
			result = min(result, c.parts[at].Holds(subject))
		}
		return result
	case opOr:
		return some(c.parts, func(part *Condition) Answer { return part.Holds(subject) })
	}
	return tests[c.operator].holds(lists.Map(c.operands, func(o operand) []Value { return o.read(subject) }))
}

func (o operand) read(subject Subject) []Value {
	if o.path == nil {
		return o.constants
	}
	read := subject.New
	if o.old {
		read = subject.Old
	}
	if values := read(o.path); len(values) > 0 {
		return values
	}
	return []Value{{}}
}

// test is an operator or a function of the language. It is given all the values of each operand.
type test struct {
	operands int
	holds    func(values [][]Value) Answer
}

var tests = vocabulary[test]{
	opEqual:       ofSomePair(equal),
	"contains":    ofSomePair(equal),
	opLike:        ofSomePair(like),
	"less":        ofVersions(less),
	"less_major":  ofVersions(lessMajor),
	"less_minor":  ofVersions(lessMinor),
	"skips_minor": ofVersions(skipsMinor),
	"within":      ofSomePair(within),
	"subset":      {2, subset},
	"longer":      ofSomePair(longer),
	opSet: {1, func(values [][]Value) Answer {
		return some(values[0], func(v Value) Answer { return v.Set })
	}},
}

// ofSomePair makes a test that holds when it does for some value of the first operand and some value of the second.
func ofSomePair(holds func(a, b Value) Answer) test {
	return test{2, func(values [][]Value) Answer {
		return some(values[0], func(a Value) Answer {
			return some(values[1], func(b Value) Answer { return holds(a, b) })
		})
	}}
}

func equal(a, b Value) Answer {
	switch {
	case max(a.Set, b.Set) == Yes && min(a.Set, b.Set) == No:
		return No
	case strings.Contains(a.Text+b.Text, Gap):
		return CannotTell
	}
	return answer(a == b)
}

func like(v, pattern Value) Answer {
	if Matches(pattern.Text, v.Text) {
		return v.Set
	}
	return min(equal(v, pattern), CannotTell)
}

// Matches reports whether a text fits a pattern, which may have * at either end for any text.
func Matches(pattern, text string) bool {
	rest, anyStart := strings.CutPrefix(pattern, "*")
	rest, anyEnd := strings.CutSuffix(rest, "*")
	switch {
	case anyStart && anyEnd:
		return strings.Contains(text, rest)
	case anyStart:
		return strings.HasSuffix(text, rest)
	case anyEnd:
		return strings.HasPrefix(text, rest)
	default:
		return text == rest
	}
}

func some[T any](items []T, holds func(T) Answer) Answer {
	result := No
	for at := 0; at < len(items) && result != Yes; at++ {
		result = max(result, holds(items[at]))
	}
	return result
}

func answer(yes bool) Answer {
	if yes {
		return Yes
	}
	return No
}

// AnyOf returns the condition that one of some others holds.
func AnyOf(parts ...*Condition) *Condition { return &Condition{operator: opOr, parts: parts} }

func allOf(parts ...*Condition) *Condition { return &Condition{operator: opAnd, parts: parts} }

func not(c *Condition) *Condition { return &Condition{operator: opNot, parts: []*Condition{c}} }

// IsNull returns the condition that an argument is not written, or is null.
func IsNull(argument Path) *Condition { return comparing(opEqual, argument, Value{}) }

func comparing(operator string, argument Path, constant Value) *Condition {
	return &Condition{operator: operator, operands: []operand{{path: argument}, {constants: []Value{constant}}}}
}

// Setting is an argument with a value, as advice names it. The value is a pattern, and "*" is any that is not empty.
type Setting struct {
	Argument Path
	Value    string
}

// Condition returns the condition that an instance has the setting.
func (s Setting) Condition() *Condition {
	switch {
	case s.Value == "*":
		return &Condition{operator: opSet, operands: []operand{{path: s.Argument}}}
	case strings.Contains(s.Value, "*"):
		return comparing(opLike, s.Argument, Known(s.Value))
	}
	return comparing(opEqual, s.Argument, Known(s.Value))
}

// Settings returns the settings that are each enough for a condition to hold. There may be other ways too.
func (c *Condition) Settings() []Setting {
	var settings []Setting
	switch {
	case c == nil:
	case c.operator == opOr:
		for _, part := range c.parts {
			settings = append(settings, part.Settings()...)
		}
	case c.operator == opSet:
		settings = append(settings, Setting{c.operands[0].path, "*"})
	case c.operator == opEqual, c.operator == opLike:
		for _, constant := range c.operands[1].constants {
			if constant != (Value{}) {
				settings = append(settings, Setting{c.operands[0].path, constant.Text})
			}
		}
	}
	return settings
}

// Paths returns the arguments that a condition reads.
func (c *Condition) Paths() []Path {
	if c == nil {
		return nil
	}
	var paths []Path
	for _, operand := range c.operands {
		paths = append(paths, operand.path)
	}
	for _, part := range c.parts {
		paths = append(paths, part.Paths()...)
	}
	return slices.DeleteFunc(paths, func(path Path) bool { return path == nil })
}

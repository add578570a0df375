package lang

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Unknown is a value that the source does not show, and what is known about it even so.
type Unknown struct {
	// Term is what it refers to, or nil when a limit or a cycle hid even that.
	Term Term
	// Type is cty.NilType when that is not known either.
	Type cty.Type
	// Most bounds a number or a length. Zero means that there is no bound.
	Most int
	// Filled is set for a string that is neither empty nor null, such as one with a known part.
	Filled bool
	// Source is set, by whoever supplies the inputs, on the very value of one that has not been chosen.
	Source Source
	// Route is the module boundaries that it has crossed, in order. It is kept under Options.Trace.
	Route []Hop

	// shape describes the elements of a nested block.
	shape *catalog.Shape
}

// Anything is the value of which nothing at all is known.
var Anything Value = &Unknown{}

// The types of unknown collections whose elements have no known type.
var (
	someList = cty.List(cty.DynamicPseudoType)
	someSet  = cty.Set(cty.DynamicPseudoType)
	someMap  = cty.Map(cty.DynamicPseudoType)
)

// A Term is what an Unknown refers to: an *Attribute, an *Input, an *Output, an *Operation, a *Choice or a *Several.
type Term interface{ isTerm() }

// Attribute is an attribute of one instance of a resource or a data source. A provider may rewrite any argument that it
// is given, so those are unknown too. [Interpreter.ReadBack] says what they were set to.
type Attribute struct {
	Of   *Instance
	Name string
}

// Input is a root variable that was not given, such as "var.zone", or else "terraform.workspace" or "path.cwd".
type Input struct {
	Name string
	// Recipe is as config.Inputs.RecipeOf gives it.
	Recipe string
}

// Output is an output of a module that could not be read.
type Output struct {
	Call *config.Call
	Name string
	// Scope is where the arguments of the call's instance are evaluated.
	Scope *Scope
}

// Operation is the result of an operator or a function on values of which some are not known.
type Operation struct {
	// Op is a function's name, an operator such as "==", or one of the constants below.
	Op   Op
	Args []Value
}

// Op names an Operation.
type Op string

// The operations that are neither functions nor operators. No call can spell them.
const (
	// OpIndex is Args[0][Args[1]], or the attribute of that name.
	OpIndex Op = "[]"
	// OpKey is whichever key or position of Args[0] a loop has reached.
	OpKey Op = "key of"
	// OpTemplate is its Args joined into a string. A collection among them stands for its elements, joined.
	OpTemplate Op = "${}"
	// OpIf selects by the condition Args[0].
	OpIf Op = "?:"
	// OpFallback selects the first option that works, as try() and coalesce() do. Under Options.Planning, its Args are
	// what must be wholly known for the engine to tell.
	OpFallback Op = "first of"
	// OpFor makes one entry for each of Args[0] that passes the entry's If: a for expression, a splat, a dynamic block.
	OpFor Op = "for each of"
	// OpInstances makes the instances for Args[0], the value of count or for_each.
	OpInstances Op = "instances of"
	// opObject is an object with a key that is not known.
	opObject Op = "{}"
)

// Choice is one of several values.
type Choice struct {
	// By is what selects: OpIf, OpFallback, OpIndex with the key alone, or a function.
	By *Operation
	// blind is set when no input decides which it is: the order of unknown strings does.
	blind   bool
	options Memo[[]Option]
}

// Option is one value that a Choice can be.
type Option struct {
	// When is the value of the selector that picks it, or a position that tells it from the others.
	When  string
	Value Value
}

// Several is a collection of unknown size, whose entries are among some that can be named.
type Several struct {
	// By is how it was made.
	By      *Operation
	entries Memo[[]Entry]
}

// Entry is an element that a collection has, or may have.
type Entry struct {
	// Key is a Text, a Number or an *Unknown.
	Key  Value
	Item *Thunk
	// If is the unknown condition under which a for expression keeps it, or nil.
	If Value

	// least is the first position that it can have in a list, where its key is unknown.
	least int
}

func (*Attribute) isTerm() {}
func (*Input) isTerm()     {}
func (*Output) isTerm()    {}
func (*Operation) isTerm() {}
func (*Choice) isTerm()    {}
func (*Several) isTerm()   {}

// TermOf returns the term of an unknown value, if it is a T.
func TermOf[T Term](v Value) (term T, ok bool) {
	if vague, unknown := v.(*Unknown); unknown {
		term, ok = vague.Term.(T)
	}
	return term, ok
}

// operandsOf returns the arguments of an unknown value that is the result of that operation.
func operandsOf(v Value, op Op) ([]Value, bool) {
	if made, is := TermOf[*Operation](v); is && made.Op == op {
		return made.Args, true
	}
	return nil, false
}

// partCost is the steps charged for an option or an entry, which stays in memory.
const partCost = 8

// partsOf returns the options or the entries of a term. Only those pay for them who look into an unknown value, and
// each of those learns what they rest on. Once they are computed, they are returned even if the allowance is used up.
func partsOf[T any](in *Interpreter, parts *Memo[[]T]) []T {
	before := parts.value
	in.Force((*Thunk)(parts))
	box, known := parts.value.(*boxed[[]T])
	if !known {
		return nil
	} else if parts.value != before {
		in.Spend(partCost * len(box.content))
	}
	return box.content
}

// Options returns the values that a choice can be. Those that fail are left out.
func (in *Interpreter) Options(c *Choice) []Option { return partsOf(in, &c.options) }

// possibleValues returns the values of the options of a choice, and any other value alone.
func (in *Interpreter) possibleValues(v Value) []Value {
	either, oneOf := TermOf[*Choice](v)
	if !oneOf {
		return []Value{v}
	}
	return lists.Map(in.Options(either), func(option Option) Value { return option.Value })
}

// asChoice returns a value if it is unknown, and reports whether it is one of several.
func asChoice(v Value) (*Unknown, bool) {
	u, _ := v.(*Unknown)
	_, oneOf := TermOf[*Choice](v)
	return u, oneOf
}

func operation(op Op, args ...Value) *Operation { return &Operation{op, args} }

func opaque(ty cty.Type, op Op, args ...Value) *Unknown {
	return &Unknown{Term: operation(op, args...), Type: ty}
}

func choice(by *Operation, options func() []Option) *Unknown {
	possible := func() Value {
		fails := func(option Option) bool { return IsFailure(option.Value) }
		return &boxed[[]Option]{slices.DeleteFunc(options(), fails)}
	}
	return &Unknown{Term: &Choice{By: by, options: Memo[[]Option]{compute: possible}}}
}

func several(ty cty.Type, by *Operation, entries func() []Entry) *Unknown {
	return &Unknown{Type: ty, Term: &Several{by, *NewMemo(entries)}}
}

// as returns the same unknown with a type.
func (u *Unknown) as(ty cty.Type) *Unknown {
	if u.Type != cty.NilType && u.Type.Equals(ty) {
		return u
	}
	typed := *u
	typed.Type = ty
	typed.Source = nil
	return &typed
}

func (u *Unknown) isList() bool { return u.Type.IsListType() || u.Type.IsTupleType() }

func (u *Unknown) isMap() bool { return u.Type.IsMapType() || u.Type.IsObjectType() }

// eachOption returns a choice like u, which must be one, with something done to each option.
func (in *Interpreter) eachOption(u *Unknown, do func(Value) Value) *Unknown {
	from, _ := TermOf[*Choice](u)
	result := choice(from.By, func() []Option {
		options := slices.Clone(in.Options(from))
		for at := range options {
			options[at].Value = do(options[at].Value)
		}
		return options
	})
	mapped, _ := TermOf[*Choice](result)
	result.Route = u.Route
	mapped.blind = from.blind
	return result
}

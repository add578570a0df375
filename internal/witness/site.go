package witness

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Form is the kind of operation that a site is.
type Form int

// The first four pick an element. Their operands are the collection and the key.
const (
	// Bracket is list[key], or the older list.0.
	Bracket Form = iota
	// Attribute is object.name.
	Attribute
	// Element is element(list, key).
	Element
	// Lookup is lookup(map, key), without a default.
	Lookup

	// Call is a function that fails on some values of the right type. Its operands are its arguments.
	Call
	// keysForm is a for expression that may make one key twice. It is its own operand.
	keysForm
	// repetitionForm is count, for_each or enabled.
	repetitionForm

	// argumentForm is a function's argument that must not be null. Like those below, it is the site's one operand.
	argumentForm
	// interpolationForm is a part of a template, and keyForm a computed key of an object.
	interpolationForm
	keyForm
	// Condition is that of ?: or of a for expression, or a side of ||, or what follows !.
	Condition
	// arithmeticForm is a side of an operator on numbers.
	arithmeticForm
	// loopForm is the collection of a for expression or of a dynamic block, and splatForm the source of [*].
	loopForm
	splatForm
)

// Where says where a value stands that is an operand of the form, as in "in a template". It is "" for the forms that
// are better named by their function, attribute or argument.
func (f Form) Where() string { return places[f] }

var places = map[Form]string{
	Bracket: "in an index", interpolationForm: "in a template", keyForm: "as a key", Condition: "as a condition",
	arithmeticForm: "where a number is needed", loopForm: "as the collection of a loop", splatForm: "before [*]",
}

// Picks reports whether the form picks an element out of a collection.
func (f Form) Picks() bool { return f <= Lookup }

// needsOnlyAValue reports whether the form fails on nothing but an operand that is null.
func (f Form) needsOnlyAValue() bool { return f >= argumentForm }

// isIndex reports whether it picks by a key or a position, and not by a name that is written after a dot.
func (f Form) isIndex() bool { return f.Picks() && f != Attribute }

// restsOnSizes reports whether the form is one that a number or a length can break.
func (f Form) restsOnSizes() bool { return f == Call || f.isIndex() }

// Site is one operation in the source that can fail. upper(var.sites["a"].name) has three: the index, the attribute,
// and the argument, which must not be null.
type Site struct {
	Form     Form
	Operands []hclsyntax.Expression
	// Call is the function call, for the forms that are one or are in one.
	Call *hclsyntax.FunctionCallExpr
	// Range is the text to point at.
	Range hcl.Range
	// Whole is an index with the steps that follow it, which are After.
	Whole hclsyntax.Expression
	After hcl.Traversal
	// Block is the top-level block that it is in, and Argument the argument, at any depth.
	Block    *config.Block
	Argument *config.Attribute
	// AtApply is set in a provisioner or a connection, which a plan does not evaluate.
	AtApply bool
	// EachOf is set when the collection is a part of each element of a splat, and is that splat's source.
	EachOf hclsyntax.Expression

	guard *guard
	// rejected is set when its syntax alone makes it fail.
	rejected lang.Cause
	// steady is set when no input is likely to make a difference, so that those as given are enough to try.
	steady bool
	// loops are those around it that bind a name in its operands, the outermost first.
	loops []stage
	// identity is the same for two sites that are both sound or both not, once their conditions are left out.
	identity string
}

// Collection returns what an index picks from.
func (s *Site) Collection() hclsyntax.Expression { return s.Operands[0] }

// Key returns what an index picks by.
func (s *Site) Key() hclsyntax.Expression { return s.Operands[1] }

// InTry reports whether the site is in the last alternative of a try().
func (s *Site) InTry() bool { return s.guard.has(tryGuard) }

// UsesLoopVariable reports whether the site reads a name that only a loop around it has.
func (s *Site) UsesLoopVariable() bool { return len(stagesOf(s.guard, false, s.evaluated())) > 0 }

// InDynamic reports whether the site is in the content of a dynamic block.
func (s *Site) InDynamic() bool { return s.guard.has(dynamicBlockGuard) }

// IsIterator reports whether an operand is the whole element of a dynamic block around the site.
func (s *Site) IsIterator(operand hclsyntax.Expression) bool {
	const iteratorAndValue = 2
	reference, is := config.Unwrap(operand).(*hclsyntax.ScopeTraversalExpr)
	if !is || len(reference.Traversal) != iteratorAndValue {
		return false
	}
	binder := s.guard.binder(reference.Traversal.RootName())
	return binder != nil && binder.kind == dynamicBlockGuard
}

// InValidation reports whether the site is in the condition of a variable's validation.
func (s *Site) InValidation() bool {
	return s.Block.Type == "variable" && s.Argument.Name == "condition"
}

// evaluated returns the expressions that trying the site evaluates.
func (s *Site) evaluated() []hclsyntax.Expression {
	if s.Form == argumentForm {
		return s.Call.Args
	}
	return s.Operands
}

// identify fills in the loops and the identity. That of an operand which must not be null leaves out its use: all of
// lookup(each.value, "a", 1), length(each.value) and "-${each.value}" are sound if each.value is never null.
func (s *Site) identify() {
	switch {
	case s.Form.needsOnlyAValue():
		s.identity = "null " + config.Format(s.Operands[0])
	case s.Form == repetitionForm:
		s.identity = s.Block.Type + " " + s.Argument.Name + " " + config.Format(s.Operands[0])
	case s.Form == keysForm:
		s.identity = "keys " + config.Format(s.Operands[0])
	case s.Call != nil:
		s.identity = "call " + config.Format(s.Call)
	default:
		s.identity = strconv.Itoa(int(s.Form)) + config.Format(s.Collection()) + "\n" + config.Format(s.Key())
	}
	if s.readsID() {
		s.identity += "\nid"
	}
	s.loops = stagesOf(s.guard, false, s.Operands)
	for _, loop := range s.loops {
		s.identity += "\n" + loop.ownIdentity()
	}
}

// readsID reports whether an index is followed by what only an instance of a resource or a module would be asked.
func (s *Site) readsID() bool {
	if len(s.After) == 0 || s.Form == Attribute {
		return false
	}
	next, isAttribute := s.After[0].(hcl.TraverseAttr)
	switch next.Name {
	case "id", "arn", "output":
		return true
	}
	return isAttribute && lang.Mentions(s.Key(), "each")
}

func isIndexStep(step hcl.Traverser) bool {
	_, is := step.(hcl.TraverseIndex)
	return is
}

// isPlainReference reports whether an expression names a variable, a resource or a call, or an attribute of one.
func isPlainReference(expr hclsyntax.Expression) bool {
	reference, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return false
	}
	switch ref := config.ParseRef(reference.Traversal); ref.Kind {
	case config.RefResource:
		return !slices.ContainsFunc(ref.Rest, isIndexStep)
	case config.RefVariable, config.RefCall:
		return len(ref.Rest) == 0
	default:
		return false
	}
}

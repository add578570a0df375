package lang

import (
	"math"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

func (w *walker) unary(expr *hclsyntax.UnaryOpExpr, s *Scope) Value {
	if expr.Op == hclsyntax.OpLogicalNot {
		return not(w.toBool(w.Eval(expr.Val, s)))
	}
	operand := w.toNumber(w.Eval(expr.Val, s))
	return named(arithmetic(hclsyntax.OpMultiply, Number(-1), operand), cty.Number, "-", operand)
}

// not is the operator !, on a value that has been through toBool.
func not(v Value) Value {
	if b, ok := v.(Bool); ok {
		return !b
	}
	return named(cannot(v), cty.Bool, "!", v)
}

// toOperand converts a side of && or ||. To &&, null is false. To || it is an error, unless the other side is true.
func (in *Interpreter) toOperand(op *hclsyntax.Operation, v Value) Value {
	if op == hclsyntax.OpLogicalAnd && IsNull(v) {
		return Bool(false)
	}
	return in.toBool(v)
}

// named says what an unknown result is the result of, unless it says so already.
func named(result Value, ty cty.Type, op Op, args ...Value) Value {
	if result == Anything {
		return opaque(ty, op, slices.Clone(args)...)
	}
	return result
}

func (w *walker) binary(expr *hclsyntax.BinaryOpExpr, s *Scope) Value {
	if expr.Op == hclsyntax.OpLogicalAnd || expr.Op == hclsyntax.OpLogicalOr {
		operands := [2]hclsyntax.Expression{expr.LHS, expr.RHS}
		values := [2]Value{}
		result := w.decide(expr.Op == hclsyntax.OpLogicalOr, 2, func(at int) Value {
			values[at] = w.toOperand(expr.Op, w.Eval(operands[at], s))
			return values[at]
		})
		return named(result, cty.Bool, Op(config.Operator(expr.Op)), values[:]...)
	}
	equality := expr.Op == hclsyntax.OpEqual || expr.Op == hclsyntax.OpNotEqual
	start := w.log.Mark()
	left := w.Eval(expr.LHS, s)
	middle := w.log.Mark()
	right := w.Eval(expr.RHS, s)
	end := w.log.Mark()
	if !equality {
		left = w.toNumber(left)
		right = w.toNumber(right)
	}
	if expr.Op.Type == cty.Bool && end > start {
		if !Has(w.log.Between(start, middle), Read) {
			w.watch.Bounded(right, w.log.Between(middle, end), left)
		} else if !Has(w.log.Between(middle, end), Read) {
			w.watch.Bounded(left, w.log.Between(start, middle), right)
		}
	}
	if !equality {
		return named(arithmetic(expr.Op, left, right), expr.Op.Type, Op(config.Operator(expr.Op)), left, right)
	}
	equal := named(w.Equal(left, right), cty.Bool, "==", left, right)
	if expr.Op == hclsyntax.OpNotEqual {
		return not(equal)
	}
	return equal
}

func arithmetic(op *hclsyntax.Operation, left, right Value) Value {
	a, leftKnown := left.(Number)
	b, rightKnown := right.(Number)
	switch {
	case IsFailure(right):
		return right
	case !leftKnown:
		return cannot(left)
	case !rightKnown:
		return cannot(right)
	}
	switch op {
	case hclsyntax.OpGreaterThan:
		return Bool(a > b)
	case hclsyntax.OpGreaterThanOrEqual:
		return Bool(a >= b)
	case hclsyntax.OpLessThan:
		return Bool(a < b)
	case hclsyntax.OpLessThanOrEqual:
		return Bool(a <= b)
	}
	_, leftWhole := a.Whole()
	if _, rightWhole := b.Whole(); !leftWhole || !rightWhole {
		return fractional(op, a, b)
	}
	switch op {
	case hclsyntax.OpAdd:
		return newNumber(float64(a + b))
	case hclsyntax.OpSubtract:
		return newNumber(float64(a - b))
	case hclsyntax.OpMultiply:
		return newNumber(float64(a * b))
	case hclsyntax.OpDivide:
		return newNumber(float64(a / b))
	}
	if b == 0 {
		// As in cty.
		return a
	}
	return newNumber(math.Mod(float64(a), float64(b)))
}

// fractional computes with Terraform's precision. In a float64, ceil(100 * 0.07) is 8.
func fractional(op *hclsyntax.Operation, a, b Number) Value {
	if !a.exact() || !b.exact() {
		return Anything
	}
	result, err := op.Impl.Call([]cty.Value{a.toCty(), b.toCty()})
	if err != nil {
		return failed
	}
	return FromCty(result, ByLiteral)
}

// Equal compares as == does, without conversion.
func (in *Interpreter) Equal(left, right Value) Value {
	for _, v := range [2]Value{left, right} {
		if IsFailure(v) {
			return v
		}
	}
	in.watch.Compared(left, right)
	switch {
	case cannotBe(left, right) || cannotBe(right, left):
		return Bool(false)
	case IsUnknown(left) || IsUnknown(right) || in.Spend(1):
		return Anything
	case IsNull(left) || IsNull(right):
		return Bool(IsNull(left) && IsNull(right))
	case is[*Record](left) || is[*Record](right):
		return Anything
	}
	switch left := left.(type) {
	case Text:
		right, ok := right.(Text)
		return Bool(ok && left.S == right.S)
	case *List:
		if right, ok := right.(*List); ok && left.Set == right.Set {
			return in.walker.equalItems(left.Items, right.Items, left.Typing, right.Typing)
		}
	case *Object:
		if right, ok := right.(*Object); ok && slices.Equal(left.Keys, right.Keys) {
			return in.walker.equalItems(left.Items, right.Items, left.Typing, right.Typing)
		}
	}
	return Bool(left == right)
}

// cannotBe reports whether the known parts of an unknown string rule out another value.
func cannotBe(v, other Value) bool {
	vague, is := v.(*Unknown)
	if !is || !vague.Filled {
		return false
	}
	text, known := other.(Text)
	prefix, _ := argument[Text](PartsOf(v), 0)
	contradicts := text.S == "" || !strings.HasPrefix(text.S, prefix.S)
	return IsNull(other) || known && contradicts
}

// equalItems takes the types into account as well: var.list == [] is never true, since a list is not a tuple.
func (w *walker) equalItems(left, right []*Thunk, a, b Typing) Value {
	if len(left) != len(right) || a.isOtherKindThan(b) || b.isOtherKindThan(a) {
		return Bool(false)
	}
	same := w.deeper(func() Value {
		equalAt := func(at int) Value { return w.Equal(w.Force(left[at]), w.Force(right[at])) }
		return w.decide(false, len(left), equalAt)
	})
	if same == Bool(true) && !a.surelyIs(b, len(left)) {
		return Anything
	}
	return same
}

func (t Typing) isOtherKindThan(other Typing) bool { return t.typed() && other.Structural }

// surelyIs reports whether two collections with equal elements have the same type. Without elements, only a declaration
// shows that.
func (t Typing) surelyIs(other Typing, elements int) bool {
	if !t.typed() || !other.typed() {
		return t.Structural && other.Structural
	}
	return elements > 0 || !t.Element.HasDynamicTypes() && t.Element.Equals(other.Element)
}

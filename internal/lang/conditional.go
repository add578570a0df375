package lang

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

func (w *walker) conditional(expr *hclsyntax.ConditionalExpr, s *Scope) Value {
	switch condition := w.toBool(w.Eval(expr.Condition, s)).(type) {
	case Bool:
		return w.branch(expr, condition, s)
	case Failure:
		return condition
	default:
		// A literal is never negative, so this is how people switch a block off and keep its condition.
		most, bounded := MostOf(expr)
		if bounded && most == 0 {
			return Number(0)
		}
		w.doubts++
		result := choice(operation(OpIf, condition), func() []Option {
			return []Option{{"true", w.branch(expr, true, s)}, {"false", w.branch(expr, false, s)}}
		})
		if bounded {
			result.Type = cty.Number
			result.Most = most
		}
		return result
	}
}

// branch evaluates one result of ?:, with the type that it shares with the other.
func (w *walker) branch(expr *hclsyntax.ConditionalExpr, condition Bool, s *Scope) Value {
	taken := expr.TrueResult
	other := expr.FalseResult
	if !condition {
		taken, other = other, taken
	}
	result := w.Eval(taken, s)
	if keepsItsType(result) {
		return result
	} else if _, isNumber := MostOf(other); isNumber && !IsNull(result) {
		return result
	}
	return w.unifier.unify(result, w.unifier.peersAmong(func() []Value { return []Value{result, w.Eval(other, s)} }))
}

// MostOf returns the greatest value of a whole number that is written out, or chosen by ?: among such.
func MostOf(expr hclsyntax.Expression) (int, bool) {
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		if n, ok := FromCty(expr.Val, ByLiteral).(Number); ok {
			return n.Whole()
		}
	case *hclsyntax.ConditionalExpr:
		ifTrue, trueBounded := MostOf(expr.TrueResult)
		ifFalse, falseBounded := MostOf(expr.FalseResult)
		return max(ifTrue, ifFalse), trueBounded && falseBounded
	}
	return 0, false
}

package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// attempt evaluates an argument of try() or can(), and reports whether it is known to succeed or to fail.
func (fn *functions) attempt(expr hclsyntax.Expression, s *Scope) (Value, bool) {
	strict := *s
	strict.strict = true
	before := fn.doubts
	result := fn.Eval(expr, &strict)
	sure := fn.doubts == before || IsFailure(result)
	fn.doubts = before
	return result, sure
}

func isCaught(v Value) bool {
	failure, is := v.(Failure)
	return is && !failure.Fatal
}

func (fn *functions) try(alternatives []hclsyntax.Expression, s *Scope) Value {
	start := fn.log.Mark()
	for at, alternative := range alternatives {
		mark := fn.log.Mark()
		switch result, sure := fn.attempt(alternative, s); {
		case isCaught(result):
			fn.watch.FellThrough(start, mark)
		case sure && !fn.leavesPlanOpen(result):
			return result
		case fn.watch.Undecided(result):
			// An input that is still open must stay recognisable, so that its use can hint at a type.
			fn.doubts++
			return result
		case sure:
			return choice(operation(OpFallback, result), func() []Option { return []Option{{"0", result}} })
		default:
			fn.doubts++
			return choice(fn.fallbackFrom(result), func() []Option {
				return []Option{{"0", result}, {"1", fn.try(alternatives[at+1:], s)}}
			})
		}
	}
	return failed
}

func (fn *functions) fallbackFrom(result Value) *Operation {
	if fn.options.Planning {
		return operation(OpFallback, result)
	}
	return operation(OpFallback)
}

// leavesPlanOpen reports whether a plan cannot tell yet that a value will not fail, since not all of it is known.
func (fn *functions) leavesPlanOpen(v Value) bool {
	if !fn.options.Planning {
		return false
	}
	_, problem := fn.ToCty(v)
	return IsUnknown(problem)
}

func (fn *functions) can(expr hclsyntax.Expression, s *Scope) Value {
	switch result, sure := fn.attempt(expr, s); {
	case !sure || fn.leavesPlanOpen(result):
		return opaque(cty.Bool, "can", result)
	case IsFailure(result) && !isCaught(result):
		return result
	default:
		return Bool(!IsFailure(result))
	}
}

// unconvertible spots a call that fails for the types of its argument's elements. Only try() and can() need to
// know, so elsewhere the elements stay uncomputed.
func (fn *functions) unconvertible(name string, args []Value) bool {
	if !slices.Contains([]string{"tolist", "toset", "tomap"}, name) || len(args) != 1 {
		return false
	}
	_, items, _ := itemsOf(args[0])
	return !ProvenanceOf(args[0]).typed() && unalike(fn.ForceAll(items))
}

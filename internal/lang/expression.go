package lang

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A walker evaluates hcl's syntax tree, one kind of node at a time.
type walker struct {
	*Interpreter
	// literals has the value of each expression that is all literals, and nil for a tuple or an object that is not.
	literals map[hclsyntax.Expression]Value
}

// Eval returns the value of an expression in a scope.
func (in *Interpreter) Eval(expr hclsyntax.Expression, s *Scope) Value {
	if in.Spend(1) {
		return Anything
	}
	result := in.walker.dispatch(expr, s)
	if in.log.observer != nil {
		result = in.log.observer(expr, s, result)
	}
	if failure, is := result.(Failure); is && failure.At == nil && !failure.Fatal {
		failure.At = expr
		return failure
	}
	return result
}

func (w *walker) dispatch(expr hclsyntax.Expression, s *Scope) Value {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return w.reference(expr.Traversal, s)
	case *hclsyntax.LiteralValueExpr:
		if expr.Val.Type() == cty.String {
			// Most are read once, and cost less to make than to keep.
			return FromCty(expr.Val, ByLiteral)
		}
		return memo.Get(&w.literals, hclsyntax.Expression(expr), func() Value { return FromCty(expr.Val, ByLiteral) })
	case *hclsyntax.BinaryOpExpr:
		return w.binary(expr, s)
	case *hclsyntax.UnaryOpExpr:
		return w.unary(expr, s)
	case *hclsyntax.ConditionalExpr:
		return w.conditional(expr, s)
	case *hclsyntax.FunctionCallExpr:
		return w.functions.function(expr, s)
	case *hclsyntax.ParenthesesExpr:
		return w.Eval(expr.Expression, s)
	case *hclsyntax.TemplateWrapExpr:
		return w.Eval(expr.Wrapped, s)
	case *hclsyntax.TemplateExpr:
		return w.concatenate(len(expr.Parts), func(at int) Value { return w.Eval(expr.Parts[at], s) })
	case *hclsyntax.TemplateJoinExpr:
		return w.join(Text{}, w.Eval(expr.Tuple, s))
	case *hclsyntax.RelativeTraversalExpr:
		return w.traverse(w.Eval(expr.Source, s), expr.Traversal)
	case *hclsyntax.IndexExpr:
		return w.Index(w.Eval(expr.Collection, s), w.evalKey(expr.Key, s))
	case *hclsyntax.SplatExpr:
		return w.splat(expr, s)
	case *hclsyntax.AnonSymbolExpr:
		if item := s.lookup(splatItem); item != nil {
			return w.Force(item)
		}
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		return w.constructor(expr, s)
	case *hclsyntax.ForExpr:
		return w.comprehension(expr, s)
	}
	return Anything
}

// evalKey evaluates what picks an element, and so is no part of it.
func (in *Interpreter) evalKey(expr hclsyntax.Expression, s *Scope) Value {
	mark := in.log.Mark()
	key := in.Eval(expr, s)
	in.dropLeaves(mark)
	return key
}

// constructor evaluates a tuple or an object. One that is all literals is built only once.
func (w *walker) constructor(expr hclsyntax.Expression, s *Scope) Value {
	constant, seen := w.literals[expr]
	if constant != nil {
		return constant
	}
	var result Value
	switch expr := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		result = w.tuple(expr, s)
	case *hclsyntax.ObjectConsExpr:
		result = w.object(expr, s)
	}
	if !seen && !w.Spent() {
		w.literals[expr] = nil
		if config.AllLiterals(expr) {
			w.literals[expr] = result
		}
	}
	return result
}

// element returns an element of a collection under construction, or the failure that ends the construction.
func (w *walker) element(expr hclsyntax.Expression, s *Scope) (*Thunk, Value) {
	w.Spend(1)
	if !s.strict {
		return Later(func() Value { return w.Eval(expr, s) }), nil
	}
	v := w.Eval(expr, s)
	if IsFailure(v) {
		return nil, v
	}
	return Ready(v), nil
}

func (w *walker) tuple(expr *hclsyntax.TupleConsExpr, s *Scope) Value {
	items := make([]*Thunk, len(expr.Exprs))
	for at, element := range expr.Exprs {
		var problem Value
		if items[at], problem = w.element(element, s); problem != nil {
			return problem
		}
	}
	return &List{Items: items, Provenance: Provenance{Typing: structural}}
}

func (w *walker) object(expr *hclsyntax.ObjectConsExpr, s *Scope) Value {
	items := make(map[string]*Thunk, len(expr.Items))
	var vague []Entry
	for _, item := range expr.Items {
		name, computed := config.KeyOf(item)
		var key Value = Text{S: name}
		if computed != nil {
			if key = w.toText(w.Eval(computed, s)); IsFailure(key) {
				return key
			}
		}
		element, problem := w.element(item.ValueExpr, s)
		if problem != nil {
			return problem
		} else if known, is := key.(Text); is {
			items[known.S] = element
		} else {
			vague = append(vague, Entry{Key: key, Item: element})
		}
	}
	result := ObjectOf(items)
	if vague == nil {
		return result
	}
	return several(someMap, operation(opObject), func() []Entry { return append(w.Entries(result), vague...) })
}

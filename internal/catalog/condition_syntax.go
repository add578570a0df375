package catalog

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tflint-ruleset-lifecycle/internal/lists"
)

// conditionParser turns the small part of HCL that conditions use into a tree. It keeps the last mistake.
type conditionParser struct {
	source []byte
	// ofChange allows old.ARGUMENT and new.ARGUMENT.
	ofChange bool
	err      error
}

func parseCondition(source string, ofChange bool) (*Condition, error) {
	p := &conditionParser{source: []byte(source), ofChange: ofChange}
	expr, diags := hclsyntax.ParseExpression(p.source, "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, fmt.Errorf("%q is not an expression", source)
	}
	if condition := p.condition(expr); p.err == nil {
		return condition, nil
	}
	return nil, p.err
}

func (p *conditionParser) fail(expr hcl.Expression, problem string) {
	p.err = fmt.Errorf("%s %s", expr.Range().SliceBytes(p.source), problem)
}

func (p *conditionParser) condition(expr hclsyntax.Expression) *Condition {
	switch expr := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return p.condition(expr.Expression)
	case *hclsyntax.UnaryOpExpr:
		if expr.Op == hclsyntax.OpLogicalNot {
			return not(p.condition(expr.Val))
		}
	case *hclsyntax.BinaryOpExpr:
		switch expr.Op {
		case hclsyntax.OpLogicalAnd:
			return allOf(p.condition(expr.LHS), p.condition(expr.RHS))
		case hclsyntax.OpLogicalOr:
			return AnyOf(p.condition(expr.LHS), p.condition(expr.RHS))
		case hclsyntax.OpEqual:
			return p.test(opEqual, expr.LHS, expr.RHS)
		case hclsyntax.OpNotEqual:
			return not(p.test(opEqual, expr.LHS, expr.RHS))
		}
	case *hclsyntax.FunctionCallExpr:
		if test, known := tests[expr.Name]; known && len(expr.Args) == test.operands && !expr.ExpandFinal {
			return p.test(expr.Name, expr.Args...)
		}
	}
	p.fail(expr, "is not a test such as a == 1, set(a) or like(a, \"b*\")")
	return nil
}

func (p *conditionParser) test(name string, operands ...hclsyntax.Expression) *Condition {
	test := &Condition{operator: name, operands: lists.Map(operands, p.operand)}
	if len(test.Paths()) == 0 && p.err == nil {
		p.fail(operands[0], "is a constant, where an argument's name is needed")
	}
	return test
}

func (p *conditionParser) operand(expr hclsyntax.Expression) (o operand) {
	switch expr := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		o.constants = lists.Map(expr.Exprs, p.constant)
	case *hclsyntax.ScopeTraversalExpr:
		o.path = Path{expr.Traversal.RootName()}
		for _, step := range expr.Traversal[1:] {
			field, isName := step.(hcl.TraverseAttr)
			if !isName {
				p.fail(expr, "has an index, which a path cannot")
			}
			o.path = append(o.path, field.Name)
		}
		if revision := o.path[0]; len(o.path) > 1 && (revision == "old" || revision == "new") {
			if !p.ofChange {
				p.fail(expr, "speaks of a change, and this fact does not")
			}
			o = operand{path: o.path[1:], old: revision == "old"}
		}
	default:
		o.constants = []Value{p.constant(expr)}
	}
	return o
}

func (p *conditionParser) constant(expr hclsyntax.Expression) Value {
	value, diags := expr.Value(nil)
	text, err := convert.Convert(value, cty.String)
	if diags.HasErrors() || err != nil {
		p.fail(expr, "is not a string, a number, a bool or null")
	} else if !text.IsNull() {
		return Known(text.AsString())
	}
	return Value{}
}

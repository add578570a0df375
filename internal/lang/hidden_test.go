package lang

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// TestKnowingLessMakesNothingFail hides each part of each sound row of the table in turn, as an input that is not given
// hides a value. The row may then be unknown, but it may not fail.
func TestKnowingLessMakesNothingFail(t *testing.T) {
	tree := tableInterpreter(t).Tree()
	for _, r := range readTable(t) {
		// Only a side that is known to decide excuses an error on the other side of these.
		if r.want == mustFail || strings.Contains(r.source, "&&") || strings.Contains(r.source, "||") {
			continue
		}
		whole := parseExpression(t, r.source)
		_ = hclsyntax.VisitAll(whole, func(part hclsyntax.Node) hcl.Diagnostics {
			if failsWithout(tree, whole, part, false) || failsWithout(tree, whole, part, true) {
				t.Errorf("%s:%d: %s fails without %s", tableFile, r.line, r.source, part.Range().SliceBytes([]byte(r.source)))
			}
			return nil
		})
	}
}

// failsWithout evaluates an expression with one part unknown. With typed, that part keeps its type.
func failsWithout(tree *config.Tree, whole hclsyntax.Expression, part hclsyntax.Node, typed bool) bool {
	in := New(tree, Options{Inputs: AsGiven(tree, config.Inputs{})})
	in.Observe(func(expr hclsyntax.Expression, _ *Scope, v Value) Value {
		if expr != part || in.HasFailure(v) {
			return v
		}
		hidden := &Unknown{Term: &Input{Name: "var.hidden"}}
		if typed {
			hidden.Type = declarableType(in, v)
		}
		return hidden
	})
	in.Begin(ampleSteps)
	return in.HasFailure(in.Eval(whole, in.Root().Top))
}

// declarableType returns a type that a variable with this value could have, or cty.NilType.
func declarableType(in *Interpreter, v Value) cty.Type {
	whole, problem := in.ToCty(v)
	list, isList := v.(*List)
	switch from := ProvenanceOf(v); {
	case problem != nil || IsNull(v):
		return cty.NilType
	case isList && list.Set:
		return someSet
	case from.typed() && isList:
		return cty.List(from.Element)
	case from.typed():
		return cty.Map(from.Element)
	}
	return whole.Type()
}

func TestCanDoesNotVouchForAnUnknownArgument(t *testing.T) {
	in := tracing(t)
	for _, call := range []string{
		`cidrsubnet(var.key, 4, 1)`, `cidrsubnets(var.key, 4)`, `convert(var.key, list(number))`, `convert([var.key], list(number))`,
	} {
		if got := in.Eval(parseExpression(t, "can("+call+")"), in.Root().Top); !IsUnknown(got) {
			t.Errorf("can(%s) is %v, want it unknown", call, got)
		}
	}
}

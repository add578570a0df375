package lang

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
)

// argument evaluates an argument of a block. A loop that is the same in all the instances, as aws_subnet.a[*].id is, is
// run once for them all, like a local. A search keeps its own, since it watches each evaluation.
func (in *Interpreter) argument(written *config.Attribute, s *Scope) Value {
	m := s.In
	if !in.options.Trace || s == m.Top {
		return in.Eval(written.Expr, s)
	}
	shared, decided := m.locals[written]
	if !decided {
		if isSharedLoop(written.Expr, s) {
			shared = Later(func() Value { return in.Eval(written.Expr, m.Top) })
		}
		m.locals[written] = shared
	}
	if shared == nil {
		return in.Eval(written.Expr, s)
	}
	return in.Force(shared)
}

// isSharedLoop reports whether an expression has a loop, and nothing that tells one instance from another.
func isSharedLoop(expr hclsyntax.Expression, s *Scope) bool {
	loops := false
	differs := false
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.SplatExpr, *hclsyntax.ForExpr:
			loops = true
		case *hclsyntax.FunctionCallExpr:
			differs = differs || Op(node.Name).IsFreshEachRun()
		case *hclsyntax.ScopeTraversalExpr:
			root := node.Traversal.RootName()
			differs = differs || root == "count" || root == "each" || s.lookup(root) != nil
		}
		return nil
	})
	return loops && !differs
}

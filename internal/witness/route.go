package witness

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// stage is a guard on the way to one expression.
type stage struct {
	*guard
	// each is set when what is inside depends on which of the scopes it is in. Otherwise the guard only has to open.
	each bool
}

// route returns the stages from the root module to expressions under guard in a module, the outermost first.
func (w *sandbox) route(module *config.Module, guard *guard, exprs ...hclsyntax.Expression) []stage {
	return slices.Concat(w.routeTo(module), stagesOf(guard, true, exprs))
}

// stagesOf returns the guards of a chain as stages for some expressions. Without all, it leaves out those that only
// have to open.
func stagesOf(guard *guard, all bool, exprs []hclsyntax.Expression) []stage {
	var stages []stage
	var used []string
	for f := guard; f != nil; f = f.outer {
		if len(f.binds) == 0 && !all {
			continue
		} else if used == nil {
			used = rootNames(exprs)
		}
		each := slices.ContainsFunc(f.binds, func(name string) bool { return slices.Contains(used, name) })
		if each || all {
			if f.uses == nil {
				f.uses = rootNames(f.exprs)
			}
			stages = append(stages, stage{f, each})
			used = append(used, f.uses...)
		}
	}
	slices.Reverse(stages)
	return stages
}

func rootNames(exprs []hclsyntax.Expression) []string {
	names := []string{splatItem}
	for _, expr := range exprs {
		// The first two are the commonest operands, and to walk them would cost more than all else here.
		switch expr := expr.(type) {
		case *hclsyntax.LiteralValueExpr:
		case *hclsyntax.ScopeTraversalExpr:
			names = append(names, expr.Traversal.RootName())
		default:
			for _, traversal := range hclsyntax.Variables(expr) {
				names = append(names, traversal.RootName())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (w *sandbox) routeTo(module *config.Module) []stage {
	if module.IsRoot() {
		return nil
	}
	return memo.Get(&w.routes, module, func() []stage {
		call := module.Call
		stages := slices.Clip(w.routeTo(call.Caller))
		if repeated := repetitionGuard(call.Block); repeated != nil && !w.in.InstancesDiffer(call) {
			stages = append(stages, stage{guard: repeated})
		}
		enter := func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions { return in.CallScopes(call, s.In) }
		return append(stages, stage{&guard{kind: moduleGuard, label: "module " + call.Name, open: enter}, true})
	})
}

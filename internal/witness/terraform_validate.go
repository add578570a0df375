package witness

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Before they plan, the engines validate each block once, even one that has no instance. Variables, resources and
// module calls are unknown then. This file has the failures that validation finds all the same.

// failsTerraformValidate spots an index on a set, or on a resource or call that is not repeated.
func (p *siteTrial) failsTerraformValidate(module *config.Module) bool {
	// Repeated resources are unknown to terraform validate, and so is all that is reached through one.
	if !p.site.Form.isIndex() || !isPlainReference(p.site.Collection()) {
		return false
	}
	for f := p.site.guard; f != nil; f = f.outer {
		if f.kind != instanceGuard {
			return false
		}
	}
	failed := p.fails(p.in.AnyInstance(module).Top) && !p.in.Spent()
	return failed && (p.failure.cause == lang.OnSet || p.failure.cause == lang.OnSingle)
}

// isKnownToValidate reports whether the site and its conditions rest on nothing but literals and the workspace.
func (s *Site) isKnownToValidate(locals constantLocals) bool {
	inRepeatedResource := s.Block.Type == string(config.Managed) && s.guard.has(instanceGuard)
	if !inRepeatedResource || s.InDynamic() || s.AtApply {
		return false
	}
	exprs := slices.Clone(s.evaluated())
	for f := s.guard; f != nil; f = f.outer {
		if f.kind != instanceGuard {
			exprs = append(exprs, f.exprs...)
		}
	}
	return !slices.ContainsFunc(exprs, locals.needsPlan)
}

// constantLocals works out which locals of a folder have their value while the engines validate.
type constantLocals struct {
	all   map[string]*config.Attribute
	known map[string]bool
}

// needsPlan reports whether an expression refers to anything that validation takes as unknown.
func (c constantLocals) needsPlan(expr hclsyntax.Expression) bool {
	for _, traversal := range hclsyntax.Variables(expr) {
		ref := config.ParseRef(traversal)
		isConstant := ref.Kind == config.RefTerraform || ref.Kind == config.RefLocal && c.has(ref.Name)
		if !isConstant {
			return true
		}
	}
	return false
}

func (c constantLocals) has(name string) bool {
	return memo.Get(&c.known, name, func() bool {
		// This is the answer for locals that refer to each other in a circle.
		c.known[name] = false
		return c.all[name] != nil && !c.needsPlan(c.all[name].Expr)
	})
}

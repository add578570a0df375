package witness

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Most indexes that fail pick an instance of a resource or a module call, as aws_eip.this[0] does. The cure depends on
// that block's count or for_each, and on what is done with the value. This file reads both from the source.

// IndexedBlock returns the resource or call whose instances are indexed, directly or through a splat, with its count or
// for_each. That is nil for any other collection.
func (r Result) IndexedBlock() (address string, repetition *config.Attribute) {
	collection := config.Unwrap(r.Collection())
	if splat, ok := collection.(*hclsyntax.SplatExpr); ok {
		collection = splat.Source
	}
	reference, ok := collection.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return "", nil
	}
	if ref := config.ParseRef(reference.Traversal); len(ref.Rest) == 0 {
		repetition = repetitionOf(r.Module, ref)
	}
	return config.Format(reference), repetition
}

// repetitionOf returns the count, for_each or enabled of the resource or the call that a reference names, or nil.
func repetitionOf(module *config.Module, ref config.Ref) *config.Attribute {
	if ref.Kind == config.RefResource && module.Resource(ref.Resource) != nil {
		return module.Resource(ref.Resource).Block.Repetition()
	} else if ref.Kind == config.RefCall && module.CallNamed(ref.Name) != nil {
		return module.CallNamed(ref.Name).Repetition()
	}
	return nil
}

// ReadsSoleInstance reports whether the index reads the first instance of a block that has one or none.
func (r Result) ReadsSoleInstance() bool {
	_, repetition := r.IndexedBlock()
	if repetition == nil || repetition.Name != "count" || config.Format(r.Key()) != "0" {
		return false
	}
	count := repetition.Expr
	if name, isLocal := strings.CutPrefix(config.Format(count), "local."); isLocal && r.Module.Locals[name] != nil {
		count = r.Module.Locals[name].Expr
	}
	most, bounded := lang.MostOf(count)
	return bounded && most <= 1
}

// InBlockReadByPosition reports whether the module picks an instance of the site's own block by a constant, which fewer
// instances would break.
func (r Result) InBlockReadByPosition() (found bool) {
	address := r.Block.Address()
	r.Module.Visit([]string{address[strings.LastIndex(address, ".")+1:]}, func(node hclsyntax.Node) {
		reference, is := node.(*hclsyntax.ScopeTraversalExpr)
		found = found || is && strings.HasPrefix(config.Format(reference), address+"[")
	})
	return found
}

// IsGivenOutAsIs reports whether the value becomes the argument's, or an element of that, with nothing done to it.
func (r Result) IsGivenOutAsIs() bool { return r.isGivenOutBy(r.Argument.Expr) }

func (r Result) isGivenOutBy(expr hclsyntax.Expression) bool {
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.ConditionalExpr:
		return r.isGivenOutBy(expr.TrueResult) || r.isGivenOutBy(expr.FalseResult)
	case *hclsyntax.TupleConsExpr:
		return slices.ContainsFunc(expr.Exprs, r.isGivenOutBy)
	case *hclsyntax.ObjectConsExpr:
		givesItOut := func(item hclsyntax.ObjectConsItem) bool { return r.isGivenOutBy(item.ValueExpr) }
		return slices.ContainsFunc(expr.Items, givesItOut)
	default:
		return expr == r.Whole
	}
}

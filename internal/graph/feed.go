package graph

// These walks find the line that a message should point at: the local, the input or the argument of a module call from
// which a value comes.

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Entrance returns the argument, of the root's module block, that expressions in a called module most nearly
// depend on, or nil.
func (g *Graph) Entrance(module *config.Module, exprs ...hclsyntax.Expression) *config.Attribute {
	entry := module.Entry()
	if entry == nil {
		return nil
	}
	for n := range walk(valuesOf(module, exprs), g.edgesOf, Surely, map[node]bool{}) {
		variable, isVariable := n.(variableNode)
		if isVariable && variable.module.Call == entry && entry.Attribute(variable.name) != nil {
			return entry.Attribute(variable.name)
		}
	}
	return nil
}

// InputsBehind returns the variables of a called module that expressions in it, or below it, rest on by way of values
// alone, the nearest first.
func (g *Graph) InputsBehind(call *config.Call, module *config.Module, exprs ...hclsyntax.Expression) (names []string) {
	throughValues := func(n node) []node {
		variable, isVariable := n.(variableNode)
		if _, isValue := n.(valueNode); isValue || isVariable && variable.module != call.Child {
			return n.dependencies()
		}
		return nil
	}
	for n := range walk(valuesOf(module, exprs), throughValues, Surely, map[node]bool{}) {
		if variable, is := n.(variableNode); is && variable.module == call.Child {
			names = append(names, variable.name)
		}
	}
	return names
}

func valuesOf(module *config.Module, exprs []hclsyntax.Expression) []node {
	return lists.Map(exprs, func(e hclsyntax.Expression) node { return valueNode{module, &config.Attribute{Expr: e}} })
}

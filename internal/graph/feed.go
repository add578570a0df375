package graph

// These walks find the line that a message should point at: the local, the input or the argument of a module call from
// which a value comes.

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
)

// Feed is an expression with a name, from which an argument takes its value.
type Feed struct {
	// Module is the one in which it is written.
	Module *config.Module
	// Name is its address from the root: a local, a variable, an output, or an argument of a module call.
	Name    string
	Written *config.Attribute
	// Whole is set when Written is only a row of it. Outside is set when that stands in a file of values, and Module is
	// then the root.
	Whole   *config.Attribute
	Outside bool
}

// Feeds returns the locals, variables, module arguments and outputs behind an argument, the nearest first. It does not
// go into other resources.
func (g *Graph) Feeds(module *config.Module, argument *config.Attribute) []Feed {
	var feeds []Feed
	seen := map[node]bool{}
	for queue := ofAttribute(module, argument); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		if feed := feedOf(queue[0]); feed.Written != nil {
			feeds = append(feeds, feed)
			queue = append(queue, ofAttribute(feed.Module, feed.Written)...)
		}
	}
	return feeds
}

func feedOf(n node) Feed {
	switch n := n.(type) {
	case valueNode:
		if n.value != nil {
			return Feed{Module: n.in, Name: n.in.Qualify("local." + n.value.Name), Written: n.value}
		}
	case outputNode:
		return Feed{Module: n.module, Name: n.module.Qualify(n.block.Labels[0]), Written: n.block.Attribute("value")}
	case variableNode:
		if call := n.module.Call; call != nil && call.Attribute(n.name) != nil {
			return Feed{Module: call.Caller, Name: call.Address() + "." + n.name, Written: call.Attribute(n.name)}
		}
		fallback := n.module.Variables[n.name].Attribute("default")
		return Feed{Module: n.module, Name: n.module.Qualify("var." + n.name), Written: fallback}
	}
	return Feed{}
}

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

func valuesOf(module *config.Module, exprs []hclsyntax.Expression) (nodes []node) {
	for _, expr := range exprs {
		nodes = append(nodes, valueNode{module, &config.Attribute{Expr: expr}})
	}
	return nodes
}

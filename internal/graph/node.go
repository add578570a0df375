package graph

import (
	"tflint-ruleset-lifecycle/internal/config"
)

// A node is something that Terraform evaluates as one step. Nodes are comparable.
type node interface {
	dependencies() []node
}

type (
	resourceNode struct{ *config.Resource }
	providerNode struct{ config.Provider }
	// valueNode is a local, a variable or an output: one expression, in the module that evaluates it.
	valueNode struct {
		in    *config.Module
		value *config.Attribute
	}
	variableNode struct {
		module *config.Module
		name   string
	}
	outputNode struct {
		module *config.Module
		block  *config.Block
	}
	// startNode is the expansion of a module call, which all that is in the module waits for.
	startNode struct{ *config.Call }
	// endNode waits for all that is in a module.
	endNode struct{ *config.Call }
	// unreadNode stands for whatever is in a module that could not be read.
	unreadNode struct{ *config.Call }
)

func (n resourceNode) dependencies() []node {
	nodes := ofBlock(n.Module, n.Block)
	if provider := n.Provider(); provider.Block != nil {
		nodes = append(nodes, providerNode{provider})
	}
	return nodes
}

func (n providerNode) dependencies() []node { return ofBlock(n.Module, n.Block) }

func (n outputNode) dependencies() []node { return ofBlock(n.module, n.block) }

func (n valueNode) dependencies() []node {
	return append(ofAttribute(n.in, n.value), startOf(n.in)...)
}

func (n variableNode) dependencies() []node {
	declaration := n.module.Variables[n.name]
	if declaration == nil {
		return nil
	}
	var nodes []node
	for _, validation := range declaration.AllNested("validation") {
		nodes = append(nodes, ofBlock(n.module, validation)...)
	}
	nodes = append(nodes, startOf(n.module)...)
	if call := n.module.Call; call != nil {
		nodes = append(nodes, ofAttribute(call.Caller, call.Attribute(n.name))...)
	}
	return nodes
}

func (n startNode) dependencies() []node {
	nodes := append(ofAttribute(n.Caller, n.Repetition()), ofAttribute(n.Caller, n.Attribute("depends_on"))...)
	return append(nodes, startOf(n.Caller)...)
}

func (n endNode) dependencies() []node {
	nodes := []node{startNode(n)}
	for _, input := range n.Inputs() {
		nodes = append(nodes, valueNode{n.Caller, input})
	}
	if n.Child == nil {
		return nodes
	}
	nodes = append(nodes, nodesOf(n.Child.Resources)...)
	for _, call := range n.Child.Calls {
		nodes = append(nodes, endNode{call})
	}
	return nodes
}

func (n unreadNode) dependencies() []node { return endNode(n).dependencies() }

func startOf(module *config.Module) []node {
	if module.IsRoot() {
		return nil
	}
	return []node{startNode{module.Call}}
}

func ofBlock(module *config.Module, block *config.Block) []node {
	nodes := startOf(module)
	block.Walk(func(attribute *config.Attribute) {
		nodes = append(nodes, ofAttribute(module, attribute)...)
	})
	return nodes
}

// ofAttribute returns what an argument refers to, dead branches included.
func ofAttribute(module *config.Module, attribute *config.Attribute) []node {
	if attribute == nil {
		return nil
	}
	var nodes []node
	if attribute.Name == "depends_on" {
		for _, entry := range attribute.Elements() {
			nodes = append(nodes, resolve(module, config.ParseRef(config.Traversal(entry)))...)
		}
		return nodes
	}
	for _, ref := range attribute.Refs() {
		nodes = append(nodes, resolve(module, ref)...)
	}
	return nodes
}

func resolve(module *config.Module, ref config.Ref) []node {
	switch ref.Kind {
	case config.RefVariable:
		return []node{variableNode{module, ref.Name}}
	case config.RefLocal:
		return []node{valueNode{module, module.Locals[ref.Name]}}
	case config.RefResource:
		if resource := module.Resource(ref.Resource); resource != nil {
			return []node{resourceNode{resource}}
		}
	case config.RefCall:
		if call := module.CallNamed(ref.Name); call != nil {
			return resolveCall(call, ref)
		}
	default:
	}
	return nil
}

// resolveCall gives a reference that names its output an edge to that alone. Any other, such as
// module.m[*].id or module.m[each.key].id, waits for the whole module.
func resolveCall(call *config.Call, ref config.Ref) []node {
	name, one := ref.Output()
	switch {
	case !one:
		return []node{endNode{call}}
	case call.Child == nil:
		return []node{startNode{call}, unreadNode{call}}
	case call.Child.Outputs[name] != nil:
		return []node{outputNode{call.Child, call.Child.Outputs[name]}}
	}
	return nil
}

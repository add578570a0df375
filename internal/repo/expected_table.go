package repo

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// table is one whose keys are known, and in which an input is looked up.
type table struct {
	usage
	// keys are all that it has, and shared those that are also read by name.
	keys, shared []string
}

// addTable takes a usage in a table, and whether one with the same text has been added.
func (e *expectations) addTable(u usage, repeated bool) {
	if repeated && u.kind == inLenientTable {
		return
	}
	isAdded := func(t table) bool {
		return t.kind == inTable && t.module == u.module && config.Format(t.against) == config.Format(u.against)
	}
	if repeated && slices.ContainsFunc(e.tables, isAdded) {
		return
	}
	if keys := e.static.Keys(u.module, u.against); len(keys) > 0 {
		e.tables = append(e.tables, table{u, keys, rowsReadByName(u.module, u.against)})
	}
}

// isExpected reports whether one of a table's keys stands for a value that is used. A row that is read by name may hold
// what all share, and "default" a fallback. In a lenient table a row may have outlived its workspace.
func (t table) isExpected(key string, all []table) bool {
	lacks := func(other table) bool { return !slices.Contains(other.keys, key) }
	switch {
	case slices.Contains(t.shared, key):
		return false
	case key == "default":
		return !slices.ContainsFunc(all, lacks)
	}
	return t.kind == inTable ||
		!slices.ContainsFunc(all, func(other table) bool { return other.kind == inTable && lacks(other) })
}

// admits reports whether the configuration may have been applied with a value of the input. It has not been if every
// table that has no fallback lacks it, or a validation refuses it.
func (e *expectations) admits(value string) bool {
	if variable := e.tree.Root.Variables[string(e.input)]; variable != nil {
		for _, validation := range variable.AllNested("validation") {
			condition := validation.Attribute("condition")
			if condition != nil && e.textWith(value, e.tree.Root, condition.Expr) == "false" {
				return false
			}
		}
	}
	strict := lists.Filter(e.tables, func(t table) bool { return t.kind == inTable })
	return len(strict) == 0 || slices.ContainsFunc(strict, func(t table) bool {
		return slices.Contains(t.keys, e.textWith(value, t.module, t.text))
	})
}

// rowsReadByName returns each key of table.key and table["key"] in a module.
func rowsReadByName(module *config.Module, table hclsyntax.Expression) []string {
	reference, is := config.Unwrap(table).(*hclsyntax.ScopeTraversalExpr)
	if !is {
		return nil
	}
	var keys []string
	path := stepsOf(reference.Traversal)
	module.Visit(path[len(path)-1:], func(node hclsyntax.Node) {
		if other, is := node.(*hclsyntax.ScopeTraversalExpr); is {
			if steps := stepsOf(other.Traversal); len(steps) > len(path) && slices.Equal(steps[:len(path)], path) {
				keys = append(keys, steps[len(path)])
			}
		}
	})
	return keys
}

func stepsOf(traversal hcl.Traversal) []string {
	steps := make([]string, len(traversal))
	for at, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			steps[at] = step.Name
		case hcl.TraverseAttr:
			steps[at] = step.Name
		case hcl.TraverseIndex:
			steps[at], _ = config.TextOf(step.Key)
		}
	}
	return steps
}

package config

import (
	"maps"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
)

// Inputs is what one environment gives a root module from outside its source. The zero Inputs gives nothing: variables
// have their defaults, and the workspace is unknown.
type Inputs struct {
	// Variables returns the values of those of the named root variables that tfvars files, flags or the environment
	// set. One that is left out has its default. One that may be set, to something that cannot be told, is unknown, in
	// whole or in part. The values need not have been converted to the variables' types. It may be nil.
	Variables func(names []string) map[string]cty.Value
	// Tracked reports whether a value that Variables gave comes from files that git tracks. If it is nil, none does.
	Tracked func(name string, value cty.Value) bool
	// Recipes has, by name, how the values that are not wholly known are made. The one under "" goes into them all.
	Recipes map[string]string
	// Files are those that the values may be written in. Of two tfvars files, the later wins.
	Files []string
	// Workspace is terraform.workspace, or "" when that is unknown.
	Workspace string
}

// RecipeOf tells one unknown value of a variable from another. It may hold secrets, and is only for comparing.
func (i Inputs) RecipeOf(name string) string { return i.Recipes[""] + i.Recipes[name] }

// Lookup returns what finds the value that is set for a root variable. It asks for all the declared ones at once, since
// a question may go to another process. One that is declared elsewhere takes its value as any other does.
func (i Inputs) Lookup(tree *Tree) func(name string) (value cty.Value, set bool) {
	if i.Variables == nil {
		return Values(nil).lookup
	}
	declared := sync.OnceValue(func() Values { return i.Variables(slices.Sorted(maps.Keys(tree.Root.Variables))) })
	return func(name string) (cty.Value, bool) {
		if tree.Root.Variables[name] == nil {
			return Values(i.Variables([]string{name})).lookup(name)
		}
		return declared().lookup(name)
	}
}

func (v Values) lookup(name string) (cty.Value, bool) {
	value, set := v[name]
	return value, set
}

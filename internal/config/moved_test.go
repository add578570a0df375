package config

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// movesOf reads a root module, which calls the child as module.m.
func movesOf(t *testing.T, root, child string) *Moves {
	t.Helper()
	return load(t, map[string]string{"main.tf": root + "\nmodule \"m\" { source = \"./m\" }\n", "m/main.tf": child}).Moves()
}

// addressFrom reads an address in which [any] is AnyKey.
func addressFrom(t *testing.T, text string) Address {
	t.Helper()
	expr, _ := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	e, ok := parseEndpoint(&Module{}, &Attribute{Expr: expr})
	if !ok {
		t.Fatalf("%s is no address", text)
	}
	return addressOf(e.steps)
}

func moved(from, to string) string { return "moved {\n from = " + from + "\n to = " + to + "\n}\n" }

func TestFollow(t *testing.T) {
	tests := map[string]struct {
		root, child, from, to string
		inexact               bool
	}{
		"no block":                     {from: `a.x[1]`, to: `a.x[1]`},
		"every instance keeps its key": {root: moved("a.x", "a.y"), from: `a.x["k"]`, to: `a.y["k"]`},
		"one instance":                 {root: moved("a.x[0]", `a.x["k"]`), from: `a.x[0]`, to: `a.x["k"]`},
		"another instance":             {root: moved("a.x[0]", `a.x["k"]`), from: `a.x[1]`, to: `a.x[1]`},
		"a key on one side only":       {root: moved("a.x", "a.y[0]"), from: `a.x[0]`, to: `a.x[0]`},
		"a chain in any order":         {root: moved("a.y", "a.z") + moved("a.x", "a.y"), from: `a.x`, to: `a.z`},
		"a loop ends":                  {root: moved("a.y", "a.x") + moved("a.x", "a.y"), from: `a.x`, to: `a.x`},
		"a whole call":                 {root: moved("module.old", "module.m"), from: `module.old[2].module.n.a.x[1]`, to: `module.m[2].module.n.a.x[1]`},
		"one instance of a call":       {root: moved("module.m", `module.m["k"]`), from: `module.m.a.x`, to: `module.m["k"].a.x`},
		"in every instance of a child": {child: moved("a.x", "a.y"), from: `module.m[3].a.x`, to: `module.m[3].a.y`},
		"a child's block stays in it":  {child: moved("a.x", "a.y"), from: `a.x`, to: `a.x`},
		"into a child, and on":         {root: moved("a.x", "module.m.a.x"), child: moved("a.x", "a.y"), from: `a.x`, to: `module.m.a.y`},
		"out before its call moves":    {root: moved("module.old", "module.m") + moved("module.old.a.x", "a.x"), from: `module.old.a.x`, to: `a.x`},
		"unknown keys, all":            {root: moved("a.x", "a.y"), from: `a.x[any]`, to: `a.y[*]`},
		"unknown keys, one":            {root: moved(`a.x["k"]`, "a.y"), from: `a.x[any]`, to: `a.y`, inexact: true},
		"malformed":                    {root: moved("a.x", "module.m") + moved("a.x", "a") + "moved {}\n", from: `a.x`, to: `a.x`},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			to, exact := movesOf(t, test.root, test.child).Follow(addressFrom(t, test.from))
			if to.String() != test.to || exact == test.inexact {
				t.Errorf("want %s, got %s (exact: %t)", test.to, to, exact)
			}
		})
	}
}

func TestRemovalsAndImports(t *testing.T) {
	moves := movesOf(t, `
removed { from = module.gone }
import { to = a.one["k"] }
import { to = module.m.a.each[each.key] }
`, "removed { from = a.x }")
	for address, want := range map[string]bool{`module.gone[0].a.y`: true, `module.m[1].a.x["k"]`: true, `a.x`: false, `module.m.module.gone.a.y`: false} {
		if got := moves.Removal(addressFrom(t, address)) != nil; got != want {
			t.Errorf("%s: removed is %t", address, got)
		}
	}
	for address, want := range map[string]bool{`a.one["k"]`: true, `a.one["j"]`: false, `module.m.a.each["j"]`: true, `a.each["j"]`: false} {
		if got := moves.Imports(addressFrom(t, address)); got != want {
			t.Errorf("%s: imported is %t", address, got)
		}
	}
}

package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Scope is a module instance, and the iterators that are bound in it, the innermost first.
type Scope struct {
	In    *ModuleInstance
	name  string
	value *Thunk
	outer *Scope
	// member is set in the scope of an instance of a repeated block.
	member *Membership
	// strict is set inside try() and can(), where an element that fails must fail the whole at once.
	strict bool
}

// splatItem is the name to which a splat binds each element.
const splatItem = "*"

// Bind returns a scope in which a name has a value.
func (s *Scope) Bind(name string, v *Thunk) *Scope {
	return &Scope{In: s.In, name: name, value: v, outer: s, strict: s.strict}
}

var pairKeys, indexKeys = []string{"key", "value"}, []string{"index"}

// bindPair binds each, or the iterator of a dynamic block.
func (s *Scope) bindPair(name string, key, element *Thunk) *Scope {
	return s.Bind(name, Ready(&Object{Keys: pairKeys, Items: []*Thunk{key, element}}))
}

func (s *Scope) lookup(name string) *Thunk {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return nil
}

// Mentions reports whether an expression refers to anything under one of these root names.
func Mentions(expr hclsyntax.Expression, names ...string) bool {
	isNamed := func(t hcl.Traversal) bool { return slices.Contains(names, t.RootName()) }
	return slices.ContainsFunc(hclsyntax.Variables(expr), isNamed)
}

// reference evaluates a traversal from its root.
func (w *walker) reference(traversal hcl.Traversal, s *Scope) Value {
	if bound := s.lookup(traversal.RootName()); bound != nil {
		return w.traverse(w.Force(bound), traversal[1:])
	} else if s.In.dialect != nil {
		return w.traverse(Anything, traversal[1:])
	}
	ref := config.ParseRef(traversal)
	return w.traverse(w.Named(ref, s.In), ref.Rest)
}

// Named returns the value that a reference names, before its further steps. One that dangles is unknown.
func (in *Interpreter) Named(ref config.Ref, m *ModuleInstance) Value {
	switch ref.Kind {
	case config.RefLocal:
		if local := m.Module.Locals[ref.Name]; local != nil {
			return in.Force(memo.Get(&m.locals, local, func() *Thunk {
				return Later(func() Value { return in.Eval(local.Expr, m.Top) })
			}))
		}
	case config.RefVariable:
		return in.Force(memo.Get(&m.variables, ref.Name, func() *Thunk {
			return Later(func() Value { return in.expander.variable(m, ref.Name) })
		}))
	case config.RefResource:
		if resource := m.Module.Resource(ref.Resource); resource != nil && !in.options.static {
			return in.expander.resource(m, resource)
		}
	case config.RefCall:
		if call := m.Module.CallNamed(ref.Name); call != nil && !in.options.static {
			return in.expander.call(m, call)
		}
	case config.RefTerraform:
		if ref.Name == "workspace" {
			return in.options.Inputs.Workspace(in)
		}
	case config.RefPath:
		return in.pathOf(ref.Name, m.Module)
	case config.RefCount:
		return &Unknown{Type: cty.Number}
	case config.RefEach, config.RefNothing:
	}
	return Anything
}

func (in *Interpreter) pathOf(name string, module *config.Module) Value {
	switch {
	case name == "module":
		return Text{S: module.Path()}
	// To find a file, it is enough that path.cwd leads to the root module.
	case name == "root", in.options.static:
		return Text{S: "."}
	}
	return &Unknown{Term: &Input{Name: "path." + name}, Type: cty.String, Filled: true}
}

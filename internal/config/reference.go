package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/lists"
)

// RefKind is the kind of thing that a reference names.
type RefKind int

const (
	// RefNothing is a malformed reference, or self.
	RefNothing RefKind = iota
	// RefVariable is var.NAME.
	RefVariable
	// RefLocal is local.NAME.
	RefLocal
	// RefCall is module.NAME.
	RefCall
	// RefResource is TYPE.NAME, data.TYPE.NAME or ephemeral.TYPE.NAME.
	RefResource
	// RefCount is count.index.
	RefCount
	// RefEach is each.key or each.value.
	RefEach
	// RefPath is path.module, path.root or path.cwd.
	RefPath
	// RefTerraform is terraform.workspace, or its like.
	RefTerraform
)

// Ref is a traversal split into the thing that it names and the steps into that.
type Ref struct {
	Kind RefKind
	Name string
	// Resource is set for a RefResource.
	Resource Key
	Rest     hcl.Traversal
}

// ParseRef reads a traversal whose root is not an iterator.
func ParseRef(traversal hcl.Traversal) Ref {
	name, ok := stepName(traversal, 1)
	if !ok {
		return Ref{}
	}
	ref := Ref{Name: name, Rest: traversal[2:]}
	switch root := traversal.RootName(); root {
	case "var":
		ref.Kind = RefVariable
	case "local":
		ref.Kind = RefLocal
	case "module":
		ref.Kind = RefCall
	case "count":
		ref.Kind = RefCount
	case "each":
		ref.Kind = RefEach
	case "path":
		ref.Kind = RefPath
	case "terraform", "tofu":
		ref.Kind = RefTerraform
	case "self":
		return Ref{}
	case string(Data), string(Ephemeral), string(Managed):
		if ref.Name, ok = stepName(traversal, 2); !ok {
			return Ref{}
		}
		ref.Kind, ref.Resource, ref.Rest = RefResource, Key{Mode(root), name, ref.Name}, traversal[3:]
	default:
		ref.Kind, ref.Resource = RefResource, Key{Managed, root, name}
	}
	return ref
}

// Refs returns what an argument refers to, dead branches included. The walk is made once, since a local can be a table
// of thousands of lines. The result is shared, and must not be changed.
func (a *Attribute) Refs() []Ref {
	if a.refs.Load() == nil {
		refs := lists.Map(a.Expr.Variables(), ParseRef)
		a.refs.Store(&refs)
	}
	return *a.refs.Load()
}

// Output returns the name of the one output of a call, or attribute of a resource, that is read, if just one is.
func (r Ref) Output() (string, bool) {
	if name, ok := stepName(r.Rest, 0); ok {
		return name, true
	}
	return stepName(r.Rest, 1)
}

func stepName(traversal hcl.Traversal, at int) (string, bool) {
	if at >= len(traversal) {
		return "", false
	}
	step, ok := traversal[at].(hcl.TraverseAttr)
	return step.Name, ok
}

// Traversal reads an expression that is an address, as in depends_on, where older configurations quote it.
// It returns nil for anything else.
func Traversal(expr hclsyntax.Expression) hcl.Traversal {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
	}
	if text, ok := Literal(expr); ok {
		if parsed, diags := parseExpression([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
			expr = parsed
		}
	}
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return expr.Traversal
	case *hclsyntax.IndexExpr:
		return Traversal(expr.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		return Traversal(expr.Source)
	}
	return nil
}

// Names returns the names in an address, without its indexes.
func Names(expr hclsyntax.Expression) []string {
	var names []string
	for _, step := range Traversal(expr) {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		}
	}
	return names
}

// Definition returns where the source gives a local or a variable its value, and the module in which that is written.
// For a variable that is the caller's argument, or else the default. It returns nil if there is no such place.
func (m *Module) Definition(ref Ref) (*Module, *Attribute) {
	switch {
	case ref.Kind == RefLocal:
		return m, m.Locals[ref.Name]
	case ref.Kind != RefVariable:
		return m, nil
	case !m.IsRoot() && m.Call.Attribute(ref.Name) != nil:
		return m.Call.Caller, m.Call.Attribute(ref.Name)
	}
	return m, m.Variables[ref.Name].Attribute("default")
}

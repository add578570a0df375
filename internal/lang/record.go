package lang

import (
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
)

// Record is an object whose attributes only a provider or an unread module knows: one instance of a resource or of such
// a module, or one nested block.
type Record struct {
	// Instance is set for a resource or a data source.
	Instance *Instance

	unread *config.Call
	// self is a nested block as a part of its resource, and shape its schema.
	self  *Unknown
	shape *catalog.Shape
	// block is nil when the provider fills the object in.
	block *config.Block
	scope *Scope
	route []Hop
	// expanding is set while its nested blocks are counted. One that refers to them is a cycle.
	expanding bool
}

// Block returns the resource or the nested block that is written for the record, or nil.
func (r *Record) Block() *config.Block { return r.block }

// IsNested reports whether the record is a nested block.
func (r *Record) IsNested() bool { return r.self != nil }

// ShapeOf returns the schema of a resource, or nil.
func (in *Interpreter) ShapeOf(resource *config.Resource) *catalog.Shape {
	if in.options.Shape == nil {
		return nil
	}
	return in.options.Shape(resource)
}

// attribute returns what is known of an attribute. That is little more than the number of nested blocks.
func (in *Interpreter) attribute(r *Record, name string) Value {
	if r.Instance != nil && in.options.Attribute != nil {
		if supplied := in.options.Attribute(r.Instance, name); supplied != nil {
			return supplied
		}
	}
	result := &Unknown{Route: r.route}
	shape := r.shape
	switch {
	case r.unread != nil:
		if supplied := in.supplied(r.unread, name); supplied != nil {
			return supplied
		}
		result.Term = &Output{r.unread, name, r.scope}
	case r.Instance == nil:
		result.Term = operation(OpIndex, r.self, Text{S: name})
	case IsIdentifier(name):
		result.Term = &Attribute{r.Instance, name}
		result.Type = cty.String
		// An object that exists has an identifier. A plan, and so the search for what fails in one, does not know that.
		result.Filled = in.options.Trace && !in.options.Planning && r.Instance.Resource.Mode == config.Managed
		return result
	default:
		result.Term = &Attribute{r.Instance, name}
		shape = in.ShapeOf(r.Instance.Resource)
		if r.Instance.Resource.Type == builtinType && !in.options.Trace {
			if stored, set := in.ReadBack(result); set {
				return stored
			}
		}
	}
	if shape != nil {
		shape = shape.Children[name]
	}
	if shape == nil && r.block.Attribute(name) == nil {
		// It may not exist.
		in.doubts++
	}
	switch {
	case shape == nil:
	case shape.Nesting == catalog.Set:
		result.Type = someSet
		result.shape = shape
	case shape.Nesting == catalog.List:
		result.Type = someList
		result.Most = shape.MaxItems
		result.shape = shape
		return in.nestedBlocks(r, name, result)
	case shape.Nesting == catalog.Single:
		return &Record{shape: shape, self: result}
	}
	return result
}

func (in *Interpreter) supplied(call *config.Call, output string) Value {
	if in.options.Unread == nil {
		return nil
	}
	v := in.options.Unread(call, output)
	if IsUnknown(v) {
		// It may not exist.
		in.doubts++
	}
	return v
}

// builtinType is the resource that the engines implement themselves. It gives its arguments back as they are.
const builtinType = "terraform_data"

// nestedBlocks returns the blocks of one type where the source shows how many there are, and otherwise unsure.
func (in *Interpreter) nestedBlocks(r *Record, name string, unsure *Unknown) Value {
	shape := unsure.shape
	if !shape.Block || r.block == nil || r.expanding {
		return unsure
	}
	r.expanding = true
	defer func() { r.expanding = false }()
	blocks := &List{Provenance: Provenance{Sizer: ByBlocks, Typing: ofAnything}}
	add := func(block *config.Block, s *Scope) {
		self := opaque(cty.NilType, OpIndex, unsure, Number(len(blocks.Items)))
		blocks.Items = append(blocks.Items, Ready(&Record{self: self, shape: shape, block: block, scope: s}))
	}
	if written := r.block.Attribute(name); written != nil {
		// JSON writes blocks as an object, or an array of them.
		switch written := in.Eval(written.Expr, r.scope).(type) {
		case *Object:
			add(nil, nil)
		case *List:
			for range written.Items {
				add(nil, nil)
			}
		default:
			return unsure
		}
	}
	for _, block := range r.block.AllNested(name) {
		scopes := Once(r.scope)
		if block.Dynamic != nil {
			scopes = in.Generated(block.Dynamic, r.scope)
		}
		if scopes.Problem != nil || in.Spend(scopes.Size) {
			return unsure
		}
		for at := range scopes.Size {
			add(block, scopes.At(at))
		}
	}
	if len(blocks.Items) == 0 && !shape.AsWritten {
		return unsure
	}
	return blocks
}

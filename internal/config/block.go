package config

import (
	"cmp"
	"maps"
	"slices"
	"sync/atomic"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Block is a block of either syntax. Its lookups accept a nil Block, so that they chain.
type Block struct {
	Type       string
	Labels     []string
	Attributes []*Attribute
	Blocks     []*Block
	// Dynamic is set when the block is generated. Type is then the generated type, and the body that of content.
	Dynamic *Dynamic
	// Header is the type and the labels.
	Header hcl.Range
	// Open and Close are the braces. They are empty in JSON.
	Open, Close hcl.Range
}

// Dynamic is the repetition of a dynamic block.
type Dynamic struct {
	ForEach  *Attribute
	Iterator string
}

// Attribute is an argument or a local value. Its lookups accept a nil Attribute.
type Attribute struct {
	Name  string
	Expr  hclsyntax.Expression
	Range hcl.Range

	asType atomic.Pointer[Type]
	refs   atomic.Pointer[[]Ref]
}

// Type is what the type argument of a variable or an output says.
type Type struct {
	cty.Type
	Defaults *typeexpr.Defaults
	Valid    bool
}

// Type reads the argument as a type. That is done once, since a module's types can be long, and each analysis of each
// of its callers needs them.
func (a *Attribute) Type() Type {
	if a == nil {
		return Type{}
	}
	if a.asType.Load() == nil {
		ty, defaults, diags := typeexpr.TypeConstraintWithDefaults(a.Expr)
		a.asType.Store(&Type{Type: ty, Defaults: defaults, Valid: !diags.HasErrors()})
	}
	return *a.asType.Load()
}

// Attribute returns the argument of that name, or nil.
func (b *Block) Attribute(name string) *Attribute {
	if b == nil {
		return nil
	}
	return lists.First(b.Attributes, func(attribute *Attribute) bool { return attribute.Name == name })
}

// Nested returns the first nested block of that type, or nil.
func (b *Block) Nested(blockType string) *Block {
	if b == nil {
		return nil
	}
	return lists.First(b.Blocks, func(block *Block) bool { return block.Type == blockType })
}

// AllNested returns the nested blocks of that type.
func (b *Block) AllNested(blockType string) []*Block {
	if b == nil {
		return nil
	}
	return lists.Filter(b.Blocks, func(block *Block) bool { return block.Type == blockType })
}

// Repetition returns what decides which instances the block has: count, for_each, OpenTofu's enabled, or nil.
func (b *Block) Repetition() *Attribute {
	return cmp.Or(b.Attribute("count"), b.Attribute("for_each"), b.Nested("lifecycle").Attribute("enabled"))
}

// Walk calls visit with every argument of the block and of the blocks in it.
func (b *Block) Walk(visit func(*Attribute)) {
	if b.Dynamic != nil {
		visit(b.Dynamic.ForEach)
	}
	for _, attribute := range b.Attributes {
		visit(attribute)
	}
	for _, block := range b.Blocks {
		block.Walk(visit)
	}
}

// Text returns the value of an argument that is a literal string, number or bool.
func (a *Attribute) Text() (string, bool) {
	if a == nil {
		return "", false
	}
	return Literal(a.Expr)
}

// Is reports whether an argument is written, as a literal that tostring() turns into this text.
func (a *Attribute) Is(text string) bool {
	written, known := a.Text()
	return known && written == text
}

// Literal returns the text of a literal string, number or bool.
func Literal(expr hclsyntax.Expression) (string, bool) {
	switch expr := Unwrap(expr).(type) {
	case *hclsyntax.TemplateExpr:
		if len(expr.Parts) == 1 {
			return Literal(expr.Parts[0])
		}
		return "", len(expr.Parts) == 0
	case *hclsyntax.LiteralValueExpr:
		return TextOf(expr.Val)
	}
	return "", false
}

// TextOf returns a known string, number or bool as tostring() would spell it.
func TextOf(value cty.Value) (string, bool) {
	if IsAstronomical(value) {
		return "", false
	} else if digits, is := smallWhole(value); is {
		return digits, true
	}
	if text, err := convert.Convert(value, cty.String); err == nil && text.IsKnown() && !text.IsNull() {
		return text.AsString(), true
	}
	return "", false
}

// Keyword returns a bare word, which older configurations put in quotes, or "".
func (a *Attribute) Keyword() string {
	if a == nil {
		return ""
	}
	text, _ := a.Text()
	return cmp.Or(hcl.ExprAsKeyword(a.Expr), text)
}

// Elements returns the entries of an argument that is written as a list.
func (a *Attribute) Elements() []hclsyntax.Expression {
	if a != nil {
		if list, ok := a.Expr.(*hclsyntax.TupleConsExpr); ok {
			return list.Exprs
		}
	}
	return nil
}

// AsBlocks reads an argument that is written as an object, or a list of them, as the nested blocks that it stands
// for in JSON.
func (a *Attribute) AsBlocks() []*Block {
	var blocks []*Block
	for _, expr := range append([]hclsyntax.Expression{a.Expr}, a.Elements()...) {
		if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
			block := &Block{Type: a.Name, Header: a.Range}
			for _, item := range object.Items {
				name, _ := KeyOf(item)
				at := hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range())
				block.Attributes = append(block.Attributes, &Attribute{Name: name, Expr: item.ValueExpr, Range: at})
			}
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Unwrap strips what does not change a value: parentheses, and the quotes of "${...}".
func Unwrap(expr hclsyntax.Expression) hclsyntax.Expression {
	for {
		switch outer := expr.(type) {
		case *hclsyntax.ParenthesesExpr:
			expr = outer.Expression
		case *hclsyntax.TemplateWrapExpr:
			expr = outer.Wrapped
		default:
			return expr
		}
	}
}

// KeyOf returns the key of an item of an object constructor: its name where that is written out, else its expression.
func KeyOf(item hclsyntax.ObjectConsItem) (string, hclsyntax.Expression) {
	expr := item.KeyExpr
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		if name := hcl.ExprAsKeyword(key.Wrapped); name != "" && !key.ForceNonLiteral {
			return name, nil
		}
		expr = key.Wrapped
	}
	if name, ok := Literal(expr); ok {
		return name, nil
	}
	return "", expr
}

// Field returns what an object constructor writes under a key, or nil.
func Field(expr hclsyntax.Expression, name string) hclsyntax.Expression {
	if object, ok := Unwrap(expr).(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			if key, _ := KeyOf(item); key == name {
				return item.ValueExpr
			}
		}
	}
	return nil
}

func fromNative(native *hclsyntax.Block) *Block {
	block := &Block{
		Type: native.Type, Labels: native.Labels,
		Header: native.DefRange(), Open: native.OpenBraceRange, Close: native.CloseBraceRange,
	}
	attributes := slices.SortedFunc(maps.Values(native.Body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte
	})
	for _, attribute := range attributes {
		argument := &Attribute{Name: attribute.Name, Expr: attribute.Expr, Range: attribute.SrcRange}
		block.Attributes = append(block.Attributes, argument)
	}
	for _, nested := range native.Body.Blocks {
		block.add(fromNative(nested))
	}
	return block
}

// add appends a nested block, and turns a dynamic block into the block that it generates.
func (b *Block) add(nested *Block) {
	forEach, content := nested.Attribute("for_each"), nested.Nested("content")
	if nested.Type == "dynamic" && len(nested.Labels) == 1 && forEach != nil && content != nil {
		content.Type, content.Header = nested.Labels[0], nested.Header
		content.Dynamic = &Dynamic{forEach, cmp.Or(nested.Attribute("iterator").Keyword(), content.Type)}
		nested = content
	}
	b.Blocks = append(b.Blocks, nested)
}

package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// The analyses know only native syntax, so a .tf.json file is rebuilt in it when it is read:
//
//	{"resource": {"aws_lb": {"web": {"name": "${var.name}", "lifecycle": {"prevent_destroy": true}}}}}
//
// becomes a resource block with the argument name, whose string is parsed as a template, and with a lifecycle block.
// Ranges still point into the JSON text. What is hard is that the same object may be a block or a value, and that a
// string is a template, an expression or plain text, according to where it stands.

// JSON does not mark blocks. Those of the language are known by name and place. A provider's blocks stay
// arguments with an object for a value, which the analyses read as well, unless there is a dynamic block in them.
var jsonBlocks = map[string][]string{
	"resource":    {"lifecycle", "connection", "provisioner"},
	"data":        {"lifecycle"},
	"ephemeral":   {"lifecycle"},
	"module":      {"lifecycle"},
	"action":      {"config"},
	"removed":     {"lifecycle", "connection", "provisioner"},
	"provisioner": {"connection"},
	"lifecycle":   {"precondition", "postcondition", "action_trigger"},
	"output":      {"precondition"},
	"variable":    {"validation"},
	"terraform":   {"required_providers", "backend", "cloud"},
	"backend":     {"workspaces"},
	"cloud":       {"workspaces"},
	"check":       {"assert"},
	"dynamic":     {"content"},
}

// property is one name and value of a JSON object.
type property struct {
	name  string
	at    hcl.Range
	value hcl.Expression
	// file is the text that the ranges are in.
	file []byte
}

func fromJSON(file *hcl.File) []*Block {
	schema := &hcl.BodySchema{}
	for blockType, labels := range labelCounts {
		header := hcl.BlockHeaderSchema{Type: blockType, LabelNames: make([]string, labels)}
		schema.Blocks = append(schema.Blocks, header)
	}
	// What is malformed is left out, and is for terraform validate to report.
	content, _, _ := file.Body.PartialContent(schema)
	var blocks []*Block
	for _, found := range content.Blocks {
		block := &Block{Type: found.Type, Labels: found.Labels, Header: found.TypeRange}
		if last := len(found.Labels) - 1; last >= 0 {
			block.Header = found.LabelRanges[last]
		}
		attributes, _ := found.Body.JustAttributes()
		for _, attribute := range slices.SortedFunc(maps.Values(attributes), func(a, b *hcl.Attribute) int {
			return a.Range.Start.Byte - b.Range.Start.Byte
		}) {
			block.addJSON(property{attribute.Name, attribute.NameRange, attribute.Expr, file.Bytes})
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func (b *Block) addJSON(p property) {
	isBlock := slices.Contains(jsonBlocks[b.Type], p.name)
	if !slices.Contains([]string{"locals", "variable", "output", "module"}, b.Type) {
		isBlock = isBlock || p.name == "dynamic" || p.hasDynamic()
	}
	switch {
	case p.name == "//":
	case !isBlock:
		at := hcl.RangeBetween(p.at, p.value.Range())
		b.Attributes = append(b.Attributes, &Attribute{Name: p.name, Expr: b.jsonArgument(p), Range: at})
	case p.name == "dynamic" || p.name == "provisioner" || b.Type == "terraform" && p.name == "backend":
		for _, object := range p.objects() {
			for _, labelled := range object {
				b.addJSONBlocks(Block{Type: p.name, Labels: []string{labelled.name}, Header: labelled.at}, labelled)
			}
		}
	default:
		b.addJSONBlocks(Block{Type: p.name, Header: p.at}, p)
	}
}

func (b *Block) addJSONBlocks(header Block, bodies property) {
	for _, body := range bodies.objects() {
		block := header
		for _, p := range body {
			block.addJSON(p)
		}
		b.add(&block)
	}
}

// objects returns the properties of an object, or of each object in an array.
func (p property) objects() [][]property {
	var all [][]property
	if elements, diags := hcl.ExprList(p.value); !diags.HasErrors() {
		for _, element := range elements {
			all = append(all, property{value: element, file: p.file}.objects()...)
		}
	} else if pairs, diags := hcl.ExprMap(p.value); !diags.HasErrors() {
		var object []property
		for _, pair := range pairs {
			name, _ := pair.Key.Value(nil)
			object = append(object, property{name.AsString(), pair.Key.Range(), pair.Value, p.file})
		}
		all = append(all, object)
	}
	return all
}

func (p property) hasDynamic() bool {
	return slices.ContainsFunc(slices.Concat(p.objects()...), func(inner property) bool {
		return inner.name == "dynamic" && len(inner.objects()) > 0 || inner.hasDynamic()
	})
}

type stringParser func(src []byte, filename string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics)

func (b *Block) jsonArgument(p property) hclsyntax.Expression {
	isType := p.name == "type" && (b.Type == "variable" || b.Type == "output")
	switch {
	case isType, b.Type == "import" && p.name == "to", p.name == "replace_triggered_by":
		return toNative(p.value, p.file, parseExpression)
	case b.Type == "variable":
		return toNative(p.value, p.file, nil)
	}
	return toNative(p.value, p.file, ParseTemplate)
}

// toNative rebuilds a JSON value in native syntax. Without a parser, its strings are plain text.
func toNative(value hcl.Expression, file []byte, parse stringParser) hclsyntax.Expression {
	at := value.Range()
	if elements, diags := hcl.ExprList(value); !diags.HasErrors() {
		list := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: at}
		for _, element := range elements {
			list.Exprs = append(list.Exprs, toNative(element, file, parse))
		}
		return list
	}
	if pairs, diags := hcl.ExprMap(value); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: at}
		for _, pair := range pairs {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: toNative(pair.Key, file, parse), ValueExpr: toNative(pair.Value, file, parse),
			})
		}
		return object
	}
	literal, _ := value.Value(nil)
	if parse == nil || literal.Type() != cty.String {
		return &hclsyntax.LiteralValueExpr{Val: literal, SrcRange: at}
	}
	parsed, ok := parseString(literal.AsString(), at, file, parse)
	if !ok {
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	}
	return parsed
}

package rules

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// inJSON writes each file in JSON syntax.
func inJSON(t testing.TB, f files, _ *rand.Rand) files {
	changed := maps.Clone(f)
	for _, file := range nativeFiles(t, f) {
		delete(changed, file.name)
		changed[file.name+".json"] = jsonList(lists.Map(file.blocks, func(block *hclsyntax.Block) string {
			return jsonObject([]string{jsonProperty(block.Type, file.jsonBlock(block))})
		}))
	}
	return changed
}

func jsonString(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

func jsonProperty(name, value string) string { return jsonString(name) + ": " + value }

func jsonList(elements []string) string { return "[" + strings.Join(elements, ",\n") + "]" }

func jsonObject(properties []string) string { return "{" + strings.Join(properties, ",\n") + "}" }

// jsonBlock writes a block's labels and body.
func (n native) jsonBlock(block *hclsyntax.Block) string {
	properties := lists.Map(attributesOf(block.Body), func(attribute *hclsyntax.Attribute) string {
		return jsonProperty(attribute.Name, n.jsonArgument(block.Type, attribute))
	})
	nested := map[string][]string{}
	for _, child := range block.Body.Blocks {
		nested[child.Type] = append(nested[child.Type], n.jsonBlock(child))
	}
	for _, blockType := range slices.Sorted(maps.Keys(nested)) {
		properties = append(properties, jsonProperty(blockType, jsonList(nested[blockType])))
	}
	text := jsonObject(properties)
	for _, label := range slices.Backward(block.Labels) {
		text = jsonObject([]string{jsonProperty(label, text)})
	}
	return text
}

// addressArguments take addresses or keywords, which JSON writes as plain strings.
var addressArguments = []string{
	"variable.type", "resource.provider", "data.provider", "module.providers", "dynamic.iterator", "provisioner.when", "import.to",
	"lifecycle.ignore_changes", "lifecycle.replace_triggered_by", "moved.from", "moved.to", "removed.from", "output.type",
}

func (n native) jsonArgument(blockType string, attribute *hclsyntax.Attribute) string {
	if attribute.Name == "depends_on" || slices.Contains(addressArguments, blockType+"."+attribute.Name) {
		return n.jsonAddresses(attribute.Expr)
	}
	if value, diags := attribute.Expr.Value(nil); !diags.HasErrors() && value.IsWhollyKnown() {
		if text, err := ctyjson.Marshal(value, value.Type()); value.IsNull() {
			return "null"
		} else if err == nil && json.Valid(text) && (blockType == "variable" || !strings.ContainsAny(string(text), "$%")) {
			return string(text)
		}
	}
	// The line end closes a heredoc.
	return jsonString("${" + n.textAt(valueRange(attribute)) + "\n}")
}

func (n native) jsonAddresses(expr hclsyntax.Expression) string {
	switch expr := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return jsonList(lists.Map(expr.Exprs, n.jsonAddresses))
	case *hclsyntax.ObjectConsExpr:
		return jsonObject(lists.Map(expr.Items, func(item hclsyntax.ObjectConsItem) string {
			return n.jsonAddresses(item.KeyExpr) + ": " + n.jsonAddresses(item.ValueExpr)
		}))
	}
	if text, quoted := config.Literal(expr); quoted {
		return jsonString(text)
	}
	return jsonString(n.textAt(expr.Range()))
}

package config

import (
	"math/big"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

var operators = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpNegate: "-",
	hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
}

// Operator returns how an operation is spelt.
func Operator(op *hclsyntax.Operation) string { return operators[op] }

// Format writes an expression on one line, in today's native syntax, however it was saved. It is for people to read.
func Format(expr hclsyntax.Expression) string {
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return FormatValue(expr.Val)
	case *hclsyntax.ScopeTraversalExpr:
		return FormatTraversal(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return formatOperand(expr.Source) + FormatTraversal(expr.Traversal)
	case *hclsyntax.IndexExpr:
		return formatOperand(expr.Collection) + "[" + Format(expr.Key) + "]"
	case *hclsyntax.SplatExpr:
		return formatOperand(expr.Source) + "[*]" + Format(expr.Each)
	case *hclsyntax.FunctionCallExpr:
		return expr.Name + "(" + formatList(expr.Args) + when(expr.ExpandFinal, "...") + ")"
	case *hclsyntax.ParenthesesExpr:
		return "(" + Format(expr.Expression) + ")"
	case *hclsyntax.TemplateWrapExpr:
		return Format(expr.Wrapped)
	case *hclsyntax.TemplateJoinExpr:
		return `join("", ` + Format(expr.Tuple) + ")"
	case *hclsyntax.TemplateExpr:
		return formatTemplate(expr)
	case *hclsyntax.UnaryOpExpr:
		return operators[expr.Op] + formatGrouped(expr.Val)
	case *hclsyntax.BinaryOpExpr:
		return formatGrouped(expr.LHS) + " " + operators[expr.Op] + " " + formatGrouped(expr.RHS)
	case *hclsyntax.ConditionalExpr:
		return formatGrouped(expr.Condition) + " ? " + Format(expr.TrueResult) + " : " + Format(expr.FalseResult)
	case *hclsyntax.TupleConsExpr:
		return "[" + formatList(expr.Exprs) + "]"
	case *hclsyntax.ObjectConsKeyExpr:
		return Format(expr.Wrapped)
	case *hclsyntax.ObjectConsExpr:
		items := make([]string, len(expr.Items))
		for i, item := range expr.Items {
			items[i] = Format(item.KeyExpr) + " = " + Format(item.ValueExpr)
		}
		return braces(items)
	case *hclsyntax.ForExpr:
		return formatFor(expr)
	}
	return ""
}

// formatOperand keeps the index of a legacy splat, a.*.id[0], on the list: a[*].id[0] would index each id.
func formatOperand(expr hclsyntax.Expression) string {
	if _, splat := expr.(*hclsyntax.SplatExpr); splat {
		return strings.Replace(Format(expr), "[*]", ".*", 1)
	}
	return formatGrouped(expr)
}

// formatGrouped puts parentheses where only the quotes of "${...}" held an operation together.
func formatGrouped(expr hclsyntax.Expression) string {
	if quoted, ok := expr.(*hclsyntax.TemplateWrapExpr); ok {
		switch quoted.Wrapped.(type) {
		case *hclsyntax.BinaryOpExpr, *hclsyntax.ConditionalExpr:
			return "(" + Format(quoted.Wrapped) + ")"
		}
		return formatGrouped(quoted.Wrapped)
	}
	return Format(expr)
}

func formatList(exprs []hclsyntax.Expression) string {
	return strings.Join(lists.Map(exprs, Format), ", ")
}

func formatTemplate(template *hclsyntax.TemplateExpr) string {
	var text strings.Builder
	for _, part := range template.Parts {
		if literal, ok := part.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type() == cty.String {
			quoted := FormatValue(literal.Val)
			text.WriteString(quoted[1 : len(quoted)-1])
		} else {
			text.WriteString("${" + Format(part) + "}")
		}
	}
	return `"` + text.String() + `"`
}

func formatFor(loop *hclsyntax.ForExpr) string {
	head := "for " + when(loop.KeyVar != "", loop.KeyVar+", ") + loop.ValVar + " in " + Format(loop.CollExpr) + " : "
	tail := Format(loop.ValExpr) + when(loop.Group, "...") + when(loop.CondExpr != nil, " if "+Format(loop.CondExpr))
	if loop.KeyExpr == nil {
		return "[" + head + tail + "]"
	}
	return "{ " + head + Format(loop.KeyExpr) + " => " + tail + " }"
}

// FormatTraversal writes the steps of a reference.
func FormatTraversal(traversal hcl.Traversal) string {
	var text strings.Builder
	// Most references fit, and the search for a failing input writes a great many.
	text.Grow(64)
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			text.WriteString(step.Name)
		case hcl.TraverseAttr:
			text.WriteByte('.')
			text.WriteString(step.Name)
		case hcl.TraverseIndex:
			text.WriteString("[" + FormatValue(step.Key) + "]")
		}
	}
	return text.String()
}

// FormatValue writes a value on one line, as a tfvars file takes it.
func FormatValue(value cty.Value) string {
	if !value.IsKnown() || IsAstronomical(value) {
		return "..."
	}
	if digits, is := smallWhole(value); is {
		return digits
	} else if isPlainText(value) {
		return `"` + value.AsString() + `"`
	} else if value.IsNull() || !value.CanIterateElements() {
		return string(hclwrite.TokensForValue(value).Bytes())
	}
	keyed := value.Type().IsObjectType() || value.Type().IsMapType()
	var items []string
	for key, element := range value.Elements() {
		item := FormatValue(element)
		switch {
		case !keyed:
		case hclsyntax.ValidIdentifier(key.AsString()) && key.AsString() != "for":
			item = key.AsString() + " = " + item
		default:
			item = FormatValue(key) + " = " + item
		}
		items = append(items, item)
	}
	if keyed {
		return braces(items)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// smallWhole spells a number that fits an int64. go-cty takes a hundred times as long to find the same digits.
func smallWhole(value cty.Value) (string, bool) {
	if value.Type() != cty.Number || !value.IsKnown() || value.IsNull() {
		return "", false
	}
	whole, accuracy := value.AsBigFloat().Int64()
	return strconv.FormatInt(whole, 10), accuracy == big.Exact
}

// isPlainText reports whether a value is a string with nothing to escape, as most are. hclwrite is slow to find that.
func isPlainText(value cty.Value) bool {
	mayNeedEscape := func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '$' || r == '%' }
	return value.Type() == cty.String && !value.IsNull() && !strings.ContainsFunc(value.AsString(), mayNeedEscape)
}

// IsAstronomical reports whether a value is a number with far too many digits to write out, such as 1e10000000.
func IsAstronomical(value cty.Value) bool {
	const maxBinaryExponent = 4096
	if value.Type() != cty.Number || !value.IsKnown() || value.IsNull() {
		return false
	}
	exponent := value.AsBigFloat().MantExp(nil)
	return max(exponent, -exponent) > maxBinaryExponent
}

func braces(items []string) string {
	if len(items) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

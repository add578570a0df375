package config

import (
	"bytes"
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
)

// These are the only calls of hcl's parsers. Each refuses a text that passes MaxNesting.

const byteOrderMark = "\uFEFF"

// ParseFile reads either syntax, as the name says. Beside an error, which is an hcl.Diagnostics, it returns what could
// be made of the file.
func ParseFile(name string, text []byte) (*hcl.File, error) {
	parse := parseNative
	if strings.HasSuffix(name, jsonSyntax) {
		parse = parseJSON
	}
	file, diags := parse(name, text)
	if diags.HasErrors() {
		return file, diags
	}
	return file, nil
}

func parseNative(name string, text []byte) (*hcl.File, hcl.Diagnostics) {
	if refusal := fileSyntax.refuse(text, name, hcl.InitialPos); refusal != nil {
		return &hcl.File{Body: &hclsyntax.Body{}, Bytes: text}, refusal
	}
	return hclsyntax.ParseConfig(text, name, hcl.InitialPos)
}

func parseJSON(name string, text []byte) (*hcl.File, hcl.Diagnostics) {
	if at := deepInJSON(text, MaxNesting); at >= 0 {
		before := text[:at]
		line := 1 + bytes.Count(before, []byte("\n"))
		place := hcl.Pos{Line: line, Column: at - bytes.LastIndexByte(before, '\n'), Byte: at}
		empty := &hcl.File{Body: &hclsyntax.Body{}, Bytes: text}
		return empty, tooDeep(hcl.Range{Filename: name, Start: place, End: place})
	}
	// Only the native parser passes over the mark by itself.
	body := bytes.TrimPrefix(text, []byte(byteOrderMark))
	file, diags := json.ParseWithStartPos(body, name, hcl.Pos{Line: 1, Column: 1, Byte: len(text) - len(body)})
	file.Bytes = text
	return file, diags
}

func parseExpression(text []byte, name string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	if refusal := expressionSyntax.refuse(text, name, start); refusal != nil {
		return nil, refusal
	}
	return hclsyntax.ParseExpression(text, name, start)
}

// ParseTemplate reads the text of a template.
func ParseTemplate(text []byte, name string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	if refusal := templateSyntax.refuse(text, name, start); refusal != nil {
		return nil, refusal
	}
	expr, diags := hclsyntax.ParseTemplate(text, name, start)
	if !diags.HasErrors() {
		dropCoreNamespace(expr, text)
	}
	return expr, diags
}

// dropCoreNamespace gives each call such as core::upper() its plain name, so that a function has only one from here on.
func dropCoreNamespace(parsed hclsyntax.Node, text []byte) {
	if !bytes.Contains(text, []byte("::")) || !bytes.Contains(text, []byte("core")) {
		return
	}
	// The walk finds no errors of its own.
	_ = hclsyntax.VisitAll(parsed, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, is := node.(*hclsyntax.FunctionCallExpr); is && strings.HasPrefix(call.Name, "core::") {
			call.Name = strings.TrimPrefix(call.Name, "core::")
		}
		return nil
	})
}

// IsTooDeep reports whether a parser refused a text for its depth.
func IsTooDeep(diags hcl.Diagnostics) bool {
	return len(diags) > 0 && diags[0].Summary == tooDeepSummary
}

// withoutQuotes keeps the kind and the place of each error in a file whose text may be secret. hcl's details quote the
// text, and so do those of its summaries that have quotation marks.
func withoutQuotes(err error) error {
	var diags, bare hcl.Diagnostics
	if !errors.As(err, &diags) || IsTooDeep(diags) {
		return err
	}
	for _, diag := range diags {
		summary := diag.Summary
		if strings.Contains(summary, `"`) || strings.HasPrefix(summary, "Duplicate") {
			summary = "Unexpected text"
		}
		bare = append(bare, &hcl.Diagnostic{
			Severity: diag.Severity, Summary: summary, Subject: diag.Subject, Detail: "Check the syntax there.",
		})
	}
	return bare
}

package plan

// Many arguments are JSON documents, and reach the provider in three ways:
//
//	policy = jsonencode({ Resource = aws_s3_bucket.logs.arn })
//	policy = "{\"Resource\": \"${aws_s3_bucket.logs.arn}\"}"
//	policy = data.aws_iam_policy_document.logs.json
//
// This file reads each into objects and lists, whose leaves may be unknown. diff_document.go compares two of them.

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// encoded returns what a value is the jsonencode() of, or nil.
func encoded(v lang.Value) lang.Value {
	if made, is := lang.TermOf[*lang.Operation](v); is && made.Op == "jsonencode" {
		return made.Args[0]
	}
	return nil
}

// documentOf returns the object or the list that a string spells in JSON, if it does.
func documentOf(v lang.Value) (document lang.Value, ok bool) {
	document = encoded(v)
	if document == nil {
		document = parse(lang.PartsOf(v))
	}
	return document, hasElements(document)
}

// rendered returns the arguments of the data source that renders a value, and how to compare them. That may be nil.
func (r Revision) rendered(v lang.Value) (lang.Value, *catalog.Document) {
	attribute, is := lang.TermOf[*lang.Attribute](v)
	if !is || attribute.Of.Resource.Mode == config.Managed {
		return nil, nil
	}
	how := r.Catalog.Rendering(attribute.Of.Resource.Type, attribute.Name)
	if how == nil {
		return nil, nil
	}
	return r.Lang.Body(attribute.Of), how
}

// These stand around the position of an unknown part, while a template is parsed as JSON. They are not characters, so
// no text has them.
const (
	inText   = "\uFDD0"
	asAValue = "\uFDD1"
)

// parse reads the parts of a template. It returns an unknown value if they are not JSON.
func parse(parts []lang.Value) lang.Value {
	var source strings.Builder
	quoted, escaped := false, false
	for at, part := range parts {
		text, known := lang.TextOf(part)
		switch {
		case known:
			source.WriteString(text)
		case quoted:
			fmt.Fprint(&source, inText, at, inText)
		default:
			fmt.Fprint(&source, `"`, asAValue, at, `"`)
		}
		for _, c := range []byte(text) {
			quoted = quoted != (c == '"' && !escaped)
			escaped = c == '\\' && !escaped
		}
	}
	var decoded any
	decoder := json.NewDecoder(strings.NewReader(source.String()))
	decoder.UseNumber()
	if decoder.Decode(&decoded) != nil || decoder.More() {
		return lang.Anything
	}
	return restored(decoded, parts)
}

// restored puts the unknown parts back into what was parsed.
func restored(decoded any, parts []lang.Value) lang.Value {
	switch decoded := decoded.(type) {
	case nil:
		return lang.Null{}
	case map[string]any:
		fields := map[string]*lang.Thunk{}
		for key, field := range decoded {
			if strings.ContainsAny(key, inText+asAValue) {
				return lang.Anything
			}
			fields[key] = lang.Ready(restored(field, parts))
		}
		return lang.ObjectOf(fields)
	case []any:
		list := &lang.List{}
		for _, item := range decoded {
			list.Items = append(list.Items, lang.Ready(restored(item, parts)))
		}
		return list
	}
	return restoredScalar(fmt.Sprint(decoded), parts)
}

func restoredScalar(text string, parts []lang.Value) lang.Value {
	part := func(position string) lang.Value {
		if at, err := strconv.Atoi(position); err == nil && at >= 0 && at < len(parts) {
			return parts[at]
		}
		return lang.Anything
	}
	if position, is := strings.CutPrefix(text, asAValue); is {
		if document := encoded(part(position)); document != nil {
			return document
		}
		// It is JSON of any kind, so all that can be told is whether it stays the same.
		spliced := &lang.Operation{Op: "jsondecode", Args: []lang.Value{part(position)}}
		return &lang.Unknown{Term: spliced}
	} else if !strings.Contains(text, inText) {
		return lang.Text{S: text}
	}
	template := &lang.Operation{Op: lang.OpTemplate}
	filled := false
	for at, piece := range strings.Split(text, inText) {
		if at%2 == 1 {
			template.Args = append(template.Args, part(piece))
		} else if piece != "" {
			template.Args = append(template.Args, lang.Text{S: piece})
			filled = true
		}
	}
	if len(template.Args) == 1 {
		return template.Args[0]
	}
	return &lang.Unknown{Term: template, Type: cty.String, Filled: filled}
}

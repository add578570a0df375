package lang

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// bytesPerStep is how much text may be copied for one step.
const bytesPerStep = 16

// maxParts bounds the parts of an unknown template, which double with each local that uses the last one twice.
const maxParts = 64

// concatenate joins the parts of a template. Where just one comes from an input, so does the whole.
func (in *Interpreter) concatenate(n int, part func(int) Value) Value {
	if n == 1 {
		return in.toText(part(0))
	}
	var whole strings.Builder
	var from *Splice
	var start, end, inputs int
	// parts is used once one is unknown. whole then holds the text since the last such.
	var parts []Value
	for at := range n {
		switch piece := in.toText(part(at)).(type) {
		case Text:
			if whole.Len()+len(piece.S) > MaxText {
				return in.past(LimitText)
			} else if piece.From != nil {
				from = piece.From
				start = whole.Len()
				end = whole.Len() + len(piece.S)
				inputs++
			}
			in.Spend(len(piece.S) / bytesPerStep)
			whole.WriteString(piece.S)
		case Failure:
			return piece
		default:
			parts = append(parts, Text{S: whole.String()}, piece)
			whole.Reset()
		}
	}
	result := Text{S: whole.String()}
	if parts != nil {
		return template(append(parts, result))
	}
	if inputs == 1 {
		result.From = from.wrapped(result.S[:start], result.S[end:])
	}
	result.S = cty.NormalizeString(result.S)
	return result
}

// template returns the string made of some parts, in one form however it was spelt: templates within it are opened up,
// and texts that touch are joined.
func template(parts []Value) Value {
	var flat []Value
	filled := false
	for _, part := range parts {
		pieces := []Value{part}
		if inner, is := operandsOf(part, OpTemplate); is && len(inner)+len(flat) < maxParts {
			pieces = routed(inner, part)
		}
		for _, piece := range pieces {
			text, known := piece.(Text)
			vague, _ := piece.(*Unknown)
			if text.S != "" || vague != nil && vague.Filled {
				filled = true
			}
			if last, joins := argument[Text](flat, len(flat)-1); known && joins && len(last.S)+len(text.S) <= MaxText {
				flat[len(flat)-1] = Text{S: last.S + text.S}
			} else if !known || text.S != "" {
				flat = append(flat, piece)
			}
		}
	}
	if only, is := argument[*Unknown](flat, 0); is && len(flat) == 1 && only.Type == cty.String {
		return only
	}
	return &Unknown{Term: operation(OpTemplate, flat...), Type: cty.String, Filled: filled}
}

// routed gives the unknown parts of a template the route that the whole has taken.
func routed(parts []Value, whole Value) []Value {
	vague, _ := whole.(*Unknown)
	parts = slices.Clone(parts)
	for at, part := range parts {
		if inner, is := part.(*Unknown); is {
			parts[at] = inner.over(vague.Route)
		}
	}
	return parts
}

// PartsOf returns a string as the texts and the unknown values that it is made of, in order.
func PartsOf(v Value) []Value {
	if parts, is := operandsOf(v, OpTemplate); is {
		return parts
	} else if text, known := TextOf(v); known && text == "" {
		return nil
	} else if known {
		return []Value{Text{S: text}}
	}
	return []Value{v}
}

func (in *Interpreter) join(separator, elements Value) Value {
	switch l := elements.(type) {
	case *List:
		if len(l.Items) == 0 {
			return Text{}
		}
		return in.concatenate(2*len(l.Items)-1, func(at int) Value {
			if at%2 == 1 {
				return separator
			}
			return in.Force(l.Items[at/2])
		})
	case *Unknown:
		in.doubts++
		if text, _ := separator.(Text); text.S == "" {
			return opaque(cty.String, OpTemplate, l)
		}
		return opaque(cty.String, "join", separator, l)
	}
	return cannot(elements)
}

// formatVerb finds the verbs of format() that take their arguments in order.
var formatVerb = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z]`)

// formatAsTemplate is format() with an unknown argument, as a template with a part for each verb. It returns nil for a
// layout that does anything else.
func (fn *functions) formatAsTemplate(args []Value) Value {
	layout, known := argument[Text](args, 0)
	verbs := formatVerb.FindAllString(layout.S, -1)
	between := formatVerb.Split(layout.S, -1)
	if !known || len(between) != len(args) || strings.Contains(strings.Join(between, ""), "%") {
		return nil
	}
	return fn.concatenate(2*len(between)-1, func(at int) Value {
		if at%2 == 0 {
			return Text{S: between[at/2]}
		}
		return fn.formatOne(verbs[at/2], args[at/2+1])
	})
}

// formatOne applies one verb, which may spell a value otherwise than a template does: %d makes "1" of "01".
func (fn *functions) formatOne(verb string, v Value) Value {
	vague, oneOf := asChoice(v)
	args := []Value{Text{S: verb}, v}
	switch {
	case !IsUnknown(v):
		return named(fn.callLibrary("format", args, fn.log.Mark()), cty.String, "format", args...)
	case verb == "%s", verb == "%v", verb == "%d" && vague.Type == cty.Number:
		return v
	case oneOf:
		return fn.eachOption(vague, func(option Value) Value { return fn.formatOne(verb, option) })
	}
	return opaque(cty.String, "format", args...)
}

package witness

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A fault shows the input that causes it, and that input may have been copied from a secret. With
//
//	count = var.password == var.repeated ? 1 : 0
//
// the search gives var.repeated the password. So each string is held against every secret before it is shown.

// findSensitive returns the strings of every value that is sensitive anywhere in the configuration.
func (s *searcher) findSensitive() []string {
	var texts []string
	for _, module := range s.tree.Modules {
		for _, expr := range s.outlineOf(module).sensitive {
			s.in.Begin(validationSteps)
			texts = append(texts, s.textsIn(s.in.Eval(expr, s.in.AnyInstance(module).Top))...)
		}
	}
	return texts
}

// textsIn computes a value in full, and returns each string and each key of a map in it.
func (w *sandbox) textsIn(v lang.Value) (texts []string) {
	w.in.AnyPart(v, func(part lang.Value) bool {
		if text, is := part.(lang.Text); is {
			texts = append(texts, text.S)
		} else if o, is := part.(*lang.Object); is && (!o.Structural || o.KeyedBy != nil) {
			texts = append(texts, o.Keys...)
		}
		return false
	})
	return texts
}

// anyScalar reports whether a value has a scalar of that type in it, or a key, that passes the test.
func anyScalar(v cty.Value, ty cty.Type, test func(cty.Value) bool) bool {
	if !isSet(v) || !v.IsKnown() || v.IsNull() {
		return false
	} else if !v.CanIterateElements() {
		return v.Type() == ty && test(v)
	}
	for key, element := range v.Elements() {
		inKey := key.Type() == cty.String && anyScalar(key, ty, test)
		if inKey || anyScalar(element, ty, test) {
			return true
		}
	}
	return false
}

func anyText(v cty.Value, test func(string) bool) bool {
	return anyScalar(v, cty.String, func(text cty.Value) bool { return test(text.AsString()) })
}

// mayShow reports whether a value has no text in common with a secret. It can have, since one input is given the
// values of another that it is compared with. Text from tfvars that the source spells out as well is no secret.
func (s *searcher) mayShow(v cty.Value) bool {
	readUntracked := s.in.AnyFileRead(func(_ string, tracked bool) bool { return !tracked })
	mayHaveSecretNumber := readUntracked && s.hasUnwrittenNumber(v)
	if s.tree.HasWithheld() || mayHaveSecretNumber {
		return false
	}
	hasSecrets := len(s.sensitive) > 0 || len(s.outsideValues()) > 0 || readUntracked
	return !anyText(v, func(shown string) bool {
		if shown == "" || shown == omitted || s.madeUp.is(shown) {
			return false
		}
		if hasSecrets && !s.isWritten(shown) {
			// It may be a secret in another form, as base64encode() gives it.
			return true
		}
		if slices.ContainsFunc(s.sensitive, func(secret string) bool { return s.betrays(shown, secret, true) }) {
			return true
		}
		return slices.ContainsFunc(s.outsideValues(), func(given cty.Value) bool {
			return anyText(given, func(secret string) bool { return s.betrays(shown, secret, false) })
		})
	})
}

// isWritten reports whether each word of a text stands in the source or in a tracked file, or is made up.
func (s *searcher) isWritten(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	// A few letters stand in any source, and a secret can be spelt out in them.
	const mostWords = 4
	if len(words) == 0 || len(words) > mostWords {
		words = []string{text}
	}
	return lists.All(words, func(word string) bool {
		tracks := func(content string, tracked bool) bool { return tracked && strings.Contains(content, word) }
		return s.madeUp.is(word) || s.inSource(word) || s.in.AnyFileRead(tracks)
	})
}

// hasUnwrittenNumber reports whether a value has a number that is too long to be a size, and is written nowhere.
func (s *searcher) hasUnwrittenNumber(v cty.Value) bool {
	const shortest = 3
	return anyScalar(v, cty.Number, func(number cty.Value) bool {
		digits := config.FormatValue(number)
		return len(digits) >= shortest && !s.isWritten(digits)
	})
}

// betrays reports whether showing a text would give away a secret, or a part of it.
func (w *sandbox) betrays(shown, secret string, sensitive bool) bool {
	switch lowerShown, lowerSecret := strings.ToLower(shown), strings.ToLower(secret); {
	case secret == "":
	case strings.Contains(lowerShown, lowerSecret):
		return sensitive || !w.inSource(secret)
	case strings.Contains(lowerSecret, lowerShown):
		return !w.inSource(shown)
	}
	return false
}

func (w *sandbox) inSource(text string) bool {
	return memo.Get(&w.written, text, func() bool {
		return w.anySource(func(source []byte) bool { return bytes.Contains(source, []byte(text)) })
	})
}

package catalog

// A fact is stated in a row of a built-in table, or in an object in a user's plugin block:
//
//	acme_certificate	certificate	id,name
//	acme_certificate = { class = "certificate", ids = ["id", "name"] }
//
// Both are an entry, so each kind of fact has one function that reads it, with the same defaults and the same checks.
// A field that is absent or mistaken reads as the zero value. A mistake in a row panics, and those in a declaration
// are gathered, so that the user sees them all at once.

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// fields is what differs between a row and a declaration.
type fields interface {
	// key is the type or the provider that the fact is about.
	key() string
	has(field string) bool
	require(fields ...string)
	// scalar returns a field as text. want says what it should have been, if it is something else.
	scalar(field, want string) (text string, ok bool)
	list(field string) []string
	// settings returns a field that is written as an object, such as { force = true }, or else nil.
	settings(field string) map[string]string
	// invalid reports a problem, in words that follow the field's name.
	invalid(field, problem string)
}

type entry struct{ fields }

func (e entry) text(field string) string {
	text, _ := e.scalar(field, "a quoted string")
	return text
}

// parsed reads a field through a function that reports whether the text is what is wanted.
func parsed[T any](e entry, field, want string, parse func(string) (T, bool)) (value T) {
	text, ok := e.scalar(field, want)
	if !ok {
		return value
	}
	if value, ok = parse(text); !ok {
		e.invalid(field, fmt.Sprintf("must be %s, not %q", want, text))
	}
	return value
}

// choice reads a field that must be one of some words. An absent one reads as the word fallback.
func choice[T any](e entry, field string, words vocabulary[T], fallback string) T {
	if !e.has(field) {
		return words[fallback]
	}
	return parsed(e, field, words.String(), func(word string) (T, bool) {
		value, known := words[word]
		return value, known
	})
}

func (e entry) flag(field string) bool {
	return parsed(e, field, "true or false", func(text string) (bool, bool) {
		on, err := strconv.ParseBool(text)
		return on, err == nil
	})
}

func (e entry) positive(field string) int {
	return parsed(e, field, "a whole number above 0", func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && n > 0
	})
}

func (e entry) name(field string) string {
	return parsed(e, field, "a plain name", func(text string) (string, bool) { return text, isName(text) })
}

func (e entry) names(field string) []string {
	return slices.DeleteFunc(e.list(field), func(name string) bool {
		valid := isName(name)
		if !valid {
			e.invalid(field, fmt.Sprintf("has %q, which is not a plain name", name))
		}
		return !valid
	})
}

func (e entry) path(field string) Path {
	if !e.has(field) {
		return nil
	}
	return e.checkedPath(field, e.text(field))
}

func (e entry) paths(field string) []Path {
	return lists.Map(e.list(field), func(text string) Path { return e.checkedPath(field, text) })
}

func (e entry) checkedPath(field, text string) Path {
	const how = `join block and argument names with dots, without indexes, as in "tls.certificate_id"`
	path := parsePath(text)
	if !path.valid() {
		e.invalid(field, fmt.Sprintf("has %q, which is not a path: %s", text, how))
	}
	return path
}

// pattern reads a regular expression, and anchors it at the start.
func (e entry) pattern(field string) *regexp.Regexp {
	pattern := e.text(field)
	if pattern == "" {
		return nil
	}
	_, alone := regexp.Compile(pattern)
	// An unclosed \Q is valid alone, but would swallow the parenthesis.
	anchored, enclosed := regexp.Compile("^(?:" + pattern + ")")
	if err := cmp.Or(alone, enclosed); err != nil {
		e.invalid(field, "must be a regular expression: "+err.Error())
	}
	return anchored
}

// pairs reads a list such as a=b,c=d. It is nil if the field is absent.
func (e entry) pairs(field string) map[string]string {
	if !e.has(field) {
		return nil
	}
	pairs := map[string]string{}
	for _, pair := range e.list(field) {
		key, value, _ := strings.Cut(pair, "=")
		pairs[key] = value
	}
	return pairs
}

// condition reads a condition on one instance. An object of settings means that one of them is there.
func (e entry) condition(field string) *Condition {
	const want = "a condition, or settings such as { skip_destroy = true }"
	if settings := e.settings(field); len(settings) > 0 {
		var parts []*Condition
		for _, argument := range slices.Sorted(maps.Keys(settings)) {
			parts = append(parts, Setting{e.checkedPath(field, argument), settings[argument]}.Condition())
		}
		return AnyOf(parts...)
	}
	text, ok := e.scalar(field, want)
	if !ok {
		return nil
	}
	condition, err := parseCondition(text, false)
	if err != nil {
		e.invalid(field, fmt.Sprintf("must be %s, but %v", want, err))
	}
	return condition
}

// conditionOnChange reads a condition that may speak of old and new values.
func (e entry) conditionOnChange(field string) *Condition {
	if !e.has(field) {
		return nil
	}
	condition, err := parseCondition(e.text(field), true)
	if err != nil {
		e.invalid(field, fmt.Sprintf("must be a condition, but %v", err))
	}
	return condition
}

// when reads a condition that holds if it is absent.
func (e entry) when(field string) *Condition { return cmp.Or(e.condition(field), always) }

// setting reads a condition that is one argument with its value.
func (e entry) setting(field string) Setting {
	condition := e.condition(field)
	if settings := condition.Settings(); len(settings) == 1 && len(condition.Paths()) == 1 {
		return settings[0]
	} else if condition != nil {
		e.invalid(field, "must be one argument with its value, such as { deletion_protection = true }")
	}
	return Setting{}
}

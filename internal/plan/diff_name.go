package plan

import (
	"regexp"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// generatedEnd is how a name that a provider makes up ends: in a time stamp and a counter, 26 characters in all.
var generatedEnd = regexp.MustCompile(`[[:xdigit:]]{26}$`)

// counterLength is how many of those characters the counter takes.
const counterLength = 8

// renaming returns the effect of a switch between a name that is written and one that the provider makes up. Each of
// the two arguments is filled in when it is not set, so neither shows that alone.
func (d differ) renaming() effect {
	unique := d.Now.UniqueName(d.after.Resource)
	if unique == nil || unique.Prefix == "" || d.ignores(unique.Argument) || d.ignores(unique.Prefix) {
		return nothing
	}
	before := d.Base.Lang.ValueAt(d.before, d.Base.UniqueName(d.before.Resource).Argument)
	after := d.Now.Lang.ValueAt(d.after, unique.Argument)
	prefix := d.Now.Lang.ValueAt(d.after, unique.Prefix)
	switch {
	case lang.IsNull(before) && isHandMade(after):
		return d.changed(catalog.Path{unique.Argument}, lang.Different)
	case lang.IsNull(after) && lang.IsSubstantial(prefix) && isHandMade(before):
		return d.changed(catalog.Path{unique.Prefix}, lang.Different)
	}
	return nothing
}

// ignores reports whether ignore_changes covers an argument in either revision.
func (d differ) ignores(path ...string) bool {
	return d.before.Resource.Ignores(path) != nil || d.after.Resource.Ignores(path) != nil
}

// isHandMade reports whether a name is surely not a generated one that has been pasted in.
func isHandMade(name lang.Value) bool {
	parts := lang.PartsOf(name)
	if len(parts) == 0 {
		return false
	}
	end, known := lang.TextOf(parts[len(parts)-1])
	// What is not known, before an end that is short and all digits, may be the start of the stamp.
	mayEndStamp := len(parts) > 1 && len(end) >= counterLength && strings.Trim(end, "0123456789abcdef") == ""
	return known && !mayEndStamp && !generatedEnd.MatchString(end)
}

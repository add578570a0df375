package lang

import (
	"slices"
	"strings"
)

// Two strings with unknown parts can be shown to differ in three ways, whatever those parts are:
//
//	"www.${zone}"      "api.${zone}"         They start or end differently.
//	"${app}-sg"        "${app}-${env}-sg"    One has all the unknown parts of the other, and is longer besides.
//	"${app}-a-${env}"  "${app}-b-${env}"     They have the same unknown parts, and not the same letters around them.

// pieces are the unknown parts of a string, and the texts before, between and after them. A string without unknown
// parts has one text, which is its start and its end.
type pieces struct {
	texts   []string
	unknown []Value
}

func piecesOf(v Value) pieces {
	p := pieces{texts: []string{""}}
	for _, part := range PartsOf(v) {
		if text, known := part.(Text); known {
			p.texts[len(p.texts)-1] += text.S
		} else {
			p.texts = append(p.texts, "")
			p.unknown = append(p.unknown, part)
		}
	}
	return p
}

// folded returns the pieces with their texts in one case.
func (p pieces) folded() pieces {
	for at, text := range p.texts {
		p.texts[at] = strings.ToLower(strings.ToUpper(text))
	}
	return p
}

// letters returns the bytes of all the texts, sorted.
func (p pieces) letters() []byte {
	return slices.Sorted(slices.Values([]byte(strings.Join(p.texts, ""))))
}

func (p pieces) start() string { return p.texts[0] }

func (p pieces) end() string { return p.texts[len(p.texts)-1] }

func endsDiffer(a, b pieces) bool {
	startsAgree := strings.HasPrefix(a.start(), b.start()) || strings.HasPrefix(b.start(), a.start())
	endsAgree := strings.HasSuffix(a.end(), b.end()) || strings.HasSuffix(b.end(), a.end())
	return !startsAgree || !endsAgree
}

// isLongerThan reports whether a string has all the unknown parts of another, and more text besides.
func (p pieces) isLongerThan(other pieces, same func(own, others Value) bool) bool {
	unmatched := slices.Clone(p.unknown)
	for _, part := range other.unknown {
		at := slices.IndexFunc(unmatched, func(own Value) bool { return same(own, part) })
		if at < 0 {
			return false
		}
		unmatched = slices.Delete(unmatched, at, at+1)
	}
	return len(strings.Join(p.texts, "")) > len(strings.Join(other.texts, ""))
}

func isTemplate(v Value) bool {
	_, is := operandsOf(v, OpTemplate)
	return is
}

// templates compares two values of which one at least is a string with unknown parts.
func (c *Comparison) templates(before, after Value) Verdict {
	if IsNull(before) || IsNull(after) {
		return differentIf(cannotBe(before, after) || cannotBe(after, before))
	}
	old := piecesOf(before)
	next := piecesOf(after)
	switch {
	case endsDiffer(old, next):
		return Different
	case len(old.unknown) > len(next.unknown):
		return differentIf(old.isLongerThan(next, func(a, b Value) bool { return c.Compare(a, b) == Same }))
	case len(old.unknown) < len(next.unknown):
		return differentIf(next.isLongerThan(old, func(b, a Value) bool { return c.Compare(a, b) == Same }))
	}
	verdict := Same
	changed := 0
	for at := range old.unknown {
		if one := c.Compare(old.unknown[at], next.unknown[at]); one != Same {
			verdict = one
			changed++
		}
	}
	// Two changes may make up for each other.
	if changed <= 1 && slices.Equal(old.texts, next.texts) {
		return verdict
	}
	return differentIf(changed == 0 && !slices.Equal(old.letters(), next.letters()))
}

// differentIf returns the verdict of a test that can prove a difference, and nothing else.
func differentIf(proved bool) Verdict {
	if proved {
		return Different
	}
	return Unclear
}

package model

// A name is often only partly known, and yet known to be too long:
//
//	name = lower("st${var.project}${random_string.suffix.result}${var.stage}")
//
// A sketch is such a string with a mark for each character that is not known, and a gap for each run of unknown length.
// With project = "Atlas", a suffix of four characters and no stage, this one is "statlas????…". It has at least 11
// characters, and none that is known is a capital. The string functions are applied to sketches as to strings. Where
// one could do different things to what a mark or a gap stands for, its result says less, down to a single gap.

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// The marks are from Unicode's private use area. Each stands for one character.
const (
	someDigit     = "\uE000"
	somePlain     = "\uE001"
	someCharacter = "\uE002"
)

// alphabets has what the marks can be, apart from someCharacter.
var alphabets = map[string]string{someDigit: "0123456789", somePlain: "0123456789abcdefghijklmnopqrstuvwxyz"}

// maxSketch bounds the bytes of a sketch, and the values that one is drawn from. No limit on a name is near it.
const maxSketch = 8192

// maxRepeats bounds what multiplies the size of a sketch: a number of words, or the length of a replacement.
const maxRepeats = 16

// digestLengths has the functions whose result is so many hexadecimal digits.
var digestLengths = map[lang.Op]int{
	"md5": 32, "sha1": 40, "sha256": 64, "sha512": 128,
	"filemd5": 32, "filesha1": 40, "filesha256": 64, "filesha512": 128,
}

var uuidSketch = strings.ReplaceAll("xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "x", somePlain)

// sketchOf returns a string in the form that catalog.NameLimit judges.
func (v *View) sketchOf(value lang.Value) string {
	return strings.ReplaceAll((&sketcher{View: v}).value(value), someDigit, "0")
}

type sketcher struct {
	*View
	values int
}

func (s *sketcher) value(v lang.Value) string {
	if s.values++; s.values > maxSketch || s.Spend(1) {
		return catalog.Gap
	}
	sketch, known := lang.TextOf(v)
	if vague, unknown := v.(*lang.Unknown); unknown {
		sketch = s.unknown(vague)
	} else if !known {
		return catalog.Gap
	}
	if len(sketch) > maxSketch {
		return strings.ToValidUTF8(sketch[:maxSketch], "") + catalog.Gap
	}
	return sketch
}

func (s *sketcher) unknown(vague *lang.Unknown) string {
	switch term := vague.Term.(type) {
	case *lang.Attribute:
		return s.attribute(vague, term)
	case *lang.Operation:
		return s.operation(term)
	case *lang.Choice:
		var lengths []int
		for _, option := range s.Options(term) {
			lengths = append(lengths, leastLength(s.value(option.Value)))
		}
		if lengths != nil {
			return strings.Repeat(someCharacter, slices.Min(lengths)) + catalog.Gap
		}
	}
	return catalog.Gap
}

func leastLength(sketch string) int { return len([]rune(strings.ReplaceAll(sketch, catalog.Gap, ""))) }

func (s *sketcher) attribute(vague *lang.Unknown, attribute *lang.Attribute) string {
	r := attribute.Of.Resource
	if made := catalog.MadeTextOf(TypeOf(r), attribute.Name); made != nil {
		return s.madeText(attribute.Of, made)
	}
	// A provider may rewrite what it is given, but another object's name comes back as it went in, save for its case.
	isName := func(l catalog.NameLimit) bool { return l.Argument.String() == attribute.Name }
	comesBack := r.Mode == config.Managed && r.Ignores([]string{attribute.Name}) == nil &&
		slices.ContainsFunc(s.model.Catalog.NameLimits(r.Type), isName)
	written, set := s.ReadBack(vague)
	if !comesBack || !set || lang.Spells(written, "") {
		return catalog.Gap
	}
	return eachCharacter(s.value(written), func(character string) string {
		if strings.ContainsFunc(character, unicode.IsUpper) {
			return someCharacter
		}
		return character
	})
}

func (s *sketcher) madeText(of *lang.Instance, made *catalog.MadeText) string {
	size := made.Default
	if written := s.ValueAt(of, made.Size); !lang.IsNull(written) {
		var known bool
		if size, known = wholeNumber(written); !known || size < 0 {
			return catalog.Gap
		}
	}
	// Under ignore_changes, the text may have been made from other arguments.
	if made.Size != "" && of.Resource.Ignores([]string{made.Size}) != nil {
		return catalog.Gap
	}
	argument := func(name, unset string) string {
		if written := s.ValueAt(of, name); !lang.IsNull(written) {
			return s.value(written)
		}
		return unset
	}
	prefix := argument(made.Prefix, "")
	count := min(size, maxSketch)
	switch made.Unit {
	case catalog.AnyCharacters:
		if s.Meets(of, made.PlainWhen) == catalog.Yes {
			return prefix + strings.Repeat(somePlain, count)
		}
		return prefix + strings.Repeat(someCharacter, count)
	case catalog.Digits:
		return prefix + strings.Repeat(someDigit, count)
	case catalog.SomeCharacters:
		return prefix + strings.Repeat(someCharacter, count) + catalog.Gap
	case catalog.HexBytes:
		return prefix + strings.Repeat(somePlain, 2*count)
	case catalog.Base64Bytes:
		return prefix + strings.Repeat(someCharacter, base64.RawURLEncoding.EncodedLen(count))
	case catalog.NumberFrom:
		return prefix + strings.Repeat(someDigit, len(strconv.Itoa(size))) + catalog.Gap
	case catalog.Words:
		if count > maxRepeats {
			return catalog.Gap
		}
		words := slices.Repeat([]string{somePlain + catalog.Gap + somePlain}, count)
		if leastLength(prefix) > 0 {
			words = slices.Insert(words, 0, prefix)
		} else if prefix != "" {
			return catalog.Gap
		}
		return strings.Join(words, argument(made.Separator, "-"))
	case catalog.UUID:
		return uuidSketch
	}
	return catalog.Gap
}

func wholeNumber(v lang.Value) (int, bool) {
	text, known := lang.TextOf(v)
	n, err := strconv.Atoi(text)
	return n, known && err == nil
}

func (s *sketcher) operation(call *lang.Operation) string {
	if length := digestLengths[call.Op]; length > 0 {
		return strings.Repeat(somePlain, length)
	}
	switch args := call.Args; {
	case call.Op == "uuid", call.Op == "uuidv5":
		return uuidSketch
	case call.Op == lang.OpTemplate:
		return strings.Join(lists.Map(args, s.value), "")
	case call.Op == "lower" && len(args) == 1:
		return strings.ToLower(s.value(args[0]))
	case call.Op == "upper" && len(args) == 1:
		return strings.ToUpper(strings.ReplaceAll(s.value(args[0]), somePlain, someCharacter))
	case call.Op == "substr" && len(args) == 3:
		return cutSketch(s.value(args[0]), args[1], args[2])
	case call.Op == "replace" && len(args) == 3:
		return replaceInSketch(s.value(args[0]), args[1], args[2])
	}
	return catalog.Gap
}

// cutSketch is substr(). Past a gap no position is known, but the characters there still count.
func cutSketch(sketch string, from, length lang.Value) string {
	offset, knowsOffset := wholeNumber(from)
	most, knowsLength := wholeNumber(length)
	start, _, hasGap := strings.Cut(sketch, catalog.Gap)
	characters := []rune(start)
	if !knowsOffset || !knowsLength || offset < 0 && hasGap {
		return catalog.Gap
	} else if offset < 0 {
		offset = max(0, offset+len(characters))
	}
	kept := characters[min(offset, len(characters)):]
	switch {
	case most >= 0 && most <= len(kept):
		return string(kept[:most])
	case !hasGap:
		return string(kept)
	}
	least := max(0, leastLength(sketch)-offset)
	if most >= 0 {
		least = min(least, most)
	}
	return string(kept) + strings.Repeat(someCharacter, least-len(kept)) + catalog.Gap
}

// oneCharacter matches what replace() is given to find single characters: one itself, or a class between slashes. A
// run of a class that is replaced with nothing comes to the same.
var oneCharacter = regexp.MustCompile(`^(?:(.)|/(\[(?:[^\]\\]|\\.)+\]|\\[\W_dDsSwW]|[-_ ])(\+?)/)$`)

// replaceInSketch is replace(), where that works on one character at a time.
func replaceInSketch(sketch string, search, replacement lang.Value) string {
	text, _ := lang.TextOf(search)
	with, known := lang.TextOf(replacement)
	match := oneCharacter.FindStringSubmatch(text)
	if match == nil || !known || strings.Contains(with, "$") || match[3] != "" && with != "" {
		return catalog.Gap
	}
	finds, err := regexp.Compile(regexp.QuoteMeta(match[1]) + match[2])
	if err != nil || len(with) > maxRepeats {
		return catalog.Gap
	}
	return eachCharacter(sketch, func(character string) string {
		alphabet, isMark := alphabets[character]
		mayBeFound := character == someCharacter || isMark && finds.MatchString(alphabet)
		switch {
		case mayBeFound && len(with) == 1:
			return someCharacter
		case mayBeFound:
			return catalog.Gap
		case !isMark && character != catalog.Gap && finds.MatchString(character):
			return with
		}
		return character
	})
}

func eachCharacter(sketch string, change func(string) string) string {
	var result strings.Builder
	for _, character := range sketch {
		result.WriteString(change(string(character)))
	}
	return result.String()
}

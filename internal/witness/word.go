package witness

import (
	"bytes"
	"strconv"
	"strings"
)

// A word is what the search makes strings up from: "sample", "sample2" and so on. It knows them again by that word,
// even inside a key or a template, and discounts a failure that rests on them. So no real string may have the word in
// it, or a fault about a real key called "sample" would be discounted too.
type word string

const firstWord word = "sample"

// next returns the word to try when the configuration has this one.
func (w word) next() word {
	if w == firstWord {
		return "specimen"
	}
	return w + "x"
}

// hasRead reports whether a word is in a data file that has been read.
func (w *sandbox) hasRead(candidate word) bool {
	return w.in.AnyFileRead(func(content string, _ bool) bool { return candidate.isIn(content) })
}

// mentions reports whether a word is in the source, or in the value of a variable.
func (w *sandbox) mentions(candidate word) bool {
	for name := range w.tree.Root.Variables {
		if given, isGiven := w.given(name); isGiven {
			if plain, _ := given.UnmarkDeep(); anyText(plain, candidate.isIn) {
				return true
			}
		}
	}
	return w.anySource(candidate.isInSource)
}

// isInSource reports whether a file has the word, in any case. It spares a copy of each file in lower case.
func (w word) isInSource(source []byte) bool {
	// Every word has a p, which far fewer of a file's letters are than an s.
	letters := []byte(w)
	before := bytes.IndexByte(letters, 'p')
	for _, p := range []byte("pP") {
		for rest := source; len(rest) >= len(letters); rest = rest[1:] {
			at := bytes.IndexByte(rest[before:], p)
			if at < 0 || len(rest)-at < len(letters) {
				break
			}
			if rest = rest[at:]; bytes.EqualFold(rest[:len(letters)], letters) {
				return true
			}
		}
	}
	return false
}

func (w *sandbox) anySource(test func([]byte) bool) bool {
	for _, folder := range w.tree.Folders() {
		for _, file := range folder.Files {
			if test(file.Bytes) {
				return true
			}
		}
	}
	return false
}

func (w word) nth(ordinal int) string {
	if ordinal == 0 {
		return string(w)
	}
	return string(w) + strconv.Itoa(ordinal+1)
}

// ordinalOf undoes nth. It is 0 for any other string.
func (w word) ordinalOf(s string) int {
	if number, err := strconv.Atoi(strings.TrimPrefix(s, string(w))); err == nil && w.is(s) {
		return number - 1
	}
	return 0
}

// is reports whether a string is one that nth returns.
func (w word) is(s string) bool { return strings.TrimRight(s, "0123456789") == string(w) }

// isIn reports whether a string is built on such a one.
func (w word) isIn(s string) bool { return strings.Contains(strings.ToLower(s), string(w)) }

package lang

import "strings"

// A Watcher is told how values are used, so that it can learn which other inputs would change a result. It may add
// Suggestion notes to the log, and changes no value.
type Watcher interface {
	// Used is called with a value that an operation needs to be of some type.
	Used(v Value, as Use)
	// AskedFor is called with a collection that lacks a key, or that is unknown.
	AskedFor(collection Value, key string)
	// Enumerated is called with a collection whose size or keys are read.
	Enumerated(collection Value)
	// Compared is called with the two sides of an equality.
	Compared(a, b Value)
	// Among is called with a text, and strings that the result would be different for. There may be none.
	Among(t Text, names []string)
	// Matched is called with a text that a regular expression is tried on.
	Matched(t Text, pattern string)
	// Bounded is called with a value, the notes that it rests on, and a constant that it is set against.
	Bounded(v Value, reads []*Note, constant Value)
	// Intersected is called with two collections whose common elements matter.
	Intersected(a, b Value)
	// FellThrough is called when an alternative of try() fails. The log had the length start at the first alternative,
	// and mark at this one.
	FellThrough(start, mark int)
	// Undecided reports whether a value only stands in for an input without a type, which could as well have another.
	Undecided(v Value) bool
}

// Use is a set of types that a value is used as.
type Use int

// The uses, in the order of their bits.
const (
	AsBool Use = 1 << iota
	AsNumber
	AsText
	AsList
	AsMap
	// AsFilled is a string that is passed over if it is empty.
	AsFilled
)

type unwatched struct{}

func (unwatched) Used(Value, Use)               {}
func (unwatched) AskedFor(Value, string)        {}
func (unwatched) Enumerated(Value)              {}
func (unwatched) Compared(Value, Value)         {}
func (unwatched) Among(Text, []string)          {}
func (unwatched) Matched(Text, string)          {}
func (unwatched) Bounded(Value, []*Note, Value) {}
func (unwatched) Intersected(Value, Value)      {}
func (unwatched) FellThrough(int, int)          {}
func (unwatched) Undecided(Value) bool          { return false }

// A Source is an input, or a part of one, as whoever supplies the inputs knows it. Values only carry it along.
type Source any

// Splice says how a text is made from an input, so that a value for the text gives one for the input.
type Splice struct {
	Source Source
	// cutStart and cutEnd were taken off the input, and then before and after put around it.
	cutStart, cutEnd, before, after string
}

func (s *Splice) wrapped(before, after string) *Splice {
	next := *s
	next.before = before + s.before
	next.after = s.after + after
	return &next
}

// cut returns the splice of a text with these ends taken off. It is nil when that cannot be undone.
func (s *Splice) cut(start, end string) *Splice {
	if s == nil || s.before != "" || s.after != "" {
		return nil
	}
	return &Splice{Source: s.Source, cutStart: s.cutStart + start, cutEnd: end + s.cutEnd}
}

// InputFor returns the value of the input that would make the text wanted, if there is one.
func (s *Splice) InputFor(wanted string) (string, bool) {
	wanted, starts := strings.CutPrefix(wanted, s.before)
	wanted, ends := strings.CutSuffix(wanted, s.after)
	return s.cutStart + wanted + s.cutEnd, starts && ends
}

// keyedWith notes which inputs the keys of an object are made from.
func (in *Interpreter) keyedWith(o *Object, keys []Text) *Object {
	for _, key := range keys {
		if key.From != nil {
			if o.keysFrom == nil {
				o.keysFrom = map[string]*Splice{}
			}
			o.keysFrom[key.S] = key.From
			in.watch.Among(key, nil)
		}
	}
	return o
}

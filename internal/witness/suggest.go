package witness

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// The search cannot try every string or number, so it learns from the configuration which ones matter. When
//
//	count = var.stage == "live" ? 1 : 0
//
// is evaluated, the interpreter tells its lang.Watcher of the comparison. That is the sandbox, which then suggests two
// values for var.stage: "live", and a made-up string that is not "live". A suggestion is a note in the log, so it
// reaches just the trials that rest on that comparison. A wrong one costs time, and cannot make a finding.

// typeOfUse is in the order of the bits of a lang.Use.
var typeOfUse = [...]cty.Type{cty.Bool, cty.Number, cty.String, cty.List(anyType.Type), cty.Map(anyType.Type)}

// guess suggests a value that might matter.
func (w *sandbox) guess(option *choice) { w.log.Add(&option.guessed) }

// suggestTested suggests a value that the configuration tests for, and so expects.
func (w *sandbox) suggestTested(option *choice) { w.log.Add(&option.tested) }

func cellOf(source lang.Source) *cell {
	c, _ := source.(*cell)
	return c
}

// undecided returns the input without a type that v stands in for, or nil.
func undecided(v lang.Value) *cell {
	var c *cell
	switch v := v.(type) {
	case *lang.Unknown:
		c = cellOf(v.Source)
	case lang.Text:
		if v.From != nil {
			if from := cellOf(v.From.Source); from.input.madeUp.is(v.S) && !from.current.keyed {
				c = from
			}
		}
	}
	if c == nil || !c.untyped() {
		return nil
	}
	return c
}

// Undecided implements lang.Watcher.
func (w *sandbox) Undecided(v lang.Value) bool {
	c := undecided(v)
	return c != nil && c.input.kind != outputInput
}

// Used suggests values of the types that an input is used as, if it has none or is a string that is converted.
func (w *sandbox) Used(v lang.Value, as lang.Use) {
	if c := undecided(v); c != nil && as != lang.AsFilled {
		w.guessUsual(c, as)
		return
	}
	text, isText := v.(lang.Text)
	if !isText || text.From == nil {
		return
	}
	switch as {
	case lang.AsBool:
		w.suggestTexts(text, []string{"true", "false"}, w.suggestTested)
	case lang.AsNumber:
		w.suggestTexts(text, []string{"0", "1", "2"}, w.guess)
	case lang.AsFilled:
		if c := cellOf(text.From.Source); !c.current.keyed {
			w.suggestTexts(text, []string{""}, w.guess)
			w.guessUnlisted(c, nil)
		}
	default:
	}
}

func (w *sandbox) guessUsual(c *cell, uses lang.Use) {
	if c.input.kind == outputInput {
		uses &= lang.AsBool
	}
	for at, ty := range typeOfUse {
		if uses&(1<<at) == 0 {
			continue
		} else if c.usual[at] == nil {
			c.usual[at] = w.usualChoices(c, ty)
		}
		for _, option := range c.usual[at] {
			w.guess(option)
		}
	}
}

// Enumerated suggests other keys in an object that turns out to be used as a map.
func (w *sandbox) Enumerated(collection lang.Value) {
	if c := cellOf(lang.ProvenanceOf(collection).KeyedBy); c != nil && c.mayBeRecord() {
		w.guessUsual(c, lang.AsMap)
	}
}

// AskedFor suggests a map input that has this key as well.
func (w *sandbox) AskedFor(collection lang.Value, key string) {
	c := cellOf(lang.ProvenanceOf(collection).KeyedBy)
	if w.Undecided(collection) {
		c = undecided(collection)
	}
	mayBeMap := c != nil && (c.untyped() || c.ty.IsMapType())
	if !mayBeMap {
		return
	}
	larger := memo.Get(&c.current.with, key, func() *choice {
		var keys []string
		if c.current.keyed {
			keys = c.current.keys
		}
		if at, has := slices.BinarySearch(keys, key); !has && len(keys) < maxVaried && !w.isCompound(key) {
			return w.withKeys(c, slices.Insert(slices.Clone(keys), at, key))
		}
		return nil
	})
	if larger != nil {
		w.suggestTested(larger)
	}
}

// isCompound reports whether a string is built on a made-up one. Suggestions of those could feed each other for ever.
func (w *sandbox) isCompound(s string) bool { return w.madeUp.isIn(s) && !w.madeUp.is(s) }

// Among suggests making a text each of the names that it is compared with, and none of them.
func (w *sandbox) Among(t lang.Text, names []string) {
	if t.From != nil {
		w.suggestTexts(t, names, w.suggestTested)
		w.guessUnlisted(cellOf(t.From.Source), names)
	}
}

// guessOtherThan suggests the names that the root module knows a text by, and one that is not among some others.
func (w *sandbox) guessOtherThan(t lang.Text, others []string) {
	if t.From != nil {
		c := cellOf(t.From.Source)
		for _, name := range c.names {
			w.guess(name)
		}
		w.guessUnlisted(c, others)
	}
}

func (w *sandbox) guessUnlisted(c *cell, names []string) {
	ordinal := c.ordinal
	for slices.Contains(names[:min(len(names), maxMadeUpLength)], w.madeUp.nth(ordinal)) {
		ordinal++
	}
	if !c.current.keyed {
		w.guess(c.madeUpText(ordinal))
	}
}

// maxNames is how many of the names are tried. In the second and later elements of a collection laterNames are enough
// to tell them from the first.
const maxNames, laterNames = 12, 2

func (w *sandbox) suggestTexts(t lang.Text, names []string, suggest func(*choice)) {
	c := cellOf(t.From.Source)
	if names = names[:min(len(names), maxNames)]; c.ordinal > 0 {
		names = names[:min(len(names), laterNames)]
	}
	w.in.Spend(len(names))
	for _, name := range names {
		s, possible := t.From.InputFor(name)
		isNamelessWorkspace := s == "" && c.input.kind == workspaceInput
		switch {
		case !possible || w.isCompound(s) || isNamelessWorkspace:
		case c.current.keyed:
			if name != t.S && s != "" {
				suggest(w.withKeys(c, []string{s}))
			}
		case w.madeUp.is(s):
			w.guess(c.madeUpText(w.madeUp.ordinalOf(s)))
		default:
			suggest(c.text(s))
		}
	}
}

// Compared implements lang.Watcher.
func (w *sandbox) Compared(a, b lang.Value) {
	w.suggestEqual(a, b)
	w.suggestEqual(b, a)
}

func (w *sandbox) suggestEqual(v, other lang.Value) {
	var as lang.Use
	switch other := other.(type) {
	case lang.Bool:
		as = lang.AsBool
	case lang.Number:
		as = lang.AsNumber
	case *lang.List:
		as = lang.AsList
	case *lang.Object:
		as = lang.AsMap
	case lang.Text:
		t, _ := v.(lang.Text)
		isSameInput := t.From != nil && other.From != nil && t.From.Source == other.From.Source
		if !isSameInput {
			w.Among(t, []string{other.S})
		}
	}
	if c := undecided(v); c != nil {
		w.guessUsual(c, as)
	}
}

// Intersected suggests giving each of two lists the first elements of the other.
func (w *sandbox) Intersected(a, b lang.Value) {
	left, _ := a.(*lang.List)
	right, _ := b.(*lang.List)
	if left == nil || right == nil {
		return
	}
	for _, ofLeft := range w.in.ForceAll(left.Items[:min(len(left.Items), maxVaried)]) {
		for _, ofRight := range w.in.ForceAll(right.Items[:min(len(right.Items), maxVaried)]) {
			w.Compared(ofLeft, ofRight)
		}
	}
}

// FellThrough drops the keys that an alternative of try() asks for when an earlier one has asked for some. Supplying a
// later alternative shows nothing more.
func (w *sandbox) FellThrough(start, mark int) {
	asksForKey := func(note *lang.Note) bool { return note.Kind == lang.Suggestion && choiceOf(note).keyed }
	if slices.ContainsFunc(w.log.Between(start, mark), asksForKey) {
		w.log.Drop(mark, asksForKey)
	}
}

// Bounded attests the values on either side of a constant, in the inputs that are set against it.
func (w *sandbox) Bounded(v lang.Value, reads []*lang.Note, constant lang.Value) {
	switch constant := constant.(type) {
	case lang.Number:
		w.suggestAround(reads, constant, v)
	case lang.Null:
		if c := subjectOf(v, reads); c != nil && (c.nullable || c.asGiven().isNull()) {
			w.suggestTested(c.null())
		}
	case *lang.List, *lang.Object:
		if c := subjectOf(v, reads); c != nil && lang.IsAbsent(constant) {
			if empty := w.ofSize(c.current, 0); empty != nil {
				w.suggestTested(empty)
			}
		}
	}
}

// subjectOf returns the input, or the part of one, that a value is, or nil. It takes the reads that gave the value.
func subjectOf(v lang.Value, reads []*lang.Note) *cell {
	var subject *cell
	for _, read := range readsIn(reads) {
		if subject != nil && read.cell.parent != subject {
			return nil
		}
		subject = read.cell
	}
	if subject == nil || !subject.current.looksLike(v) {
		return nil
	}
	return subject
}

// looksLike reports whether a value is the choice's own, perhaps converted, and not only picked by it.
func (c *choice) looksLike(v lang.Value) bool {
	switch v := v.(type) {
	case *lang.Unknown:
		return c.open && v.Source == c.cell
	case lang.Null:
		return c.isNull()
	case *lang.List:
		return v.Sizer == lang.ByInput && !c.keyed && c.cell.ty.Type != cty.String
	case *lang.Object:
		hasItsKeys := c.keyed && slices.Equal(c.keys, v.Keys)
		return v.Sizer == lang.ByInput || hasItsKeys
	}
	return v == c.value.Latest()
}

// maxMadeUpLength is the longest collection that the search makes up.
const maxMadeUpLength = 32

// suggestAround suggests numbers and lengths around a constant. It attests those of the inputs that v is the value or
// the length of, and only guesses at the others.
func (w *sandbox) suggestAround(reads []*lang.Note, constant lang.Number, v lang.Value) {
	around, whole := constant.Whole()
	if !whole || around < 0 || w.in.Spend(len(reads)) {
		return
	}
	for _, read := range readsIn(reads) {
		suggest := w.suggestTested
		if text, isText := read.value.Latest().(lang.Text); isText && v == lang.Number(len(text.S)) {
			w.suggestLengths(text, around)
		}
		if !read.measures(v) || read.isReadInto(reads) {
			// The smallest values are tried anyway.
			if suggest = w.guess; around < 2 {
				continue
			}
		}
		for near := max(around-1, 0); near <= around+1; near++ {
			if option := w.ofSize(read, near); option != nil {
				suggest(option)
			}
		}
	}
}

// measures reports whether a value is the choice's number or its length.
func (c *choice) measures(v lang.Value) bool {
	if size, sized := c.size(); sized {
		return v == lang.Number(size)
	} else if c.open {
		return lang.IsUnknown(v) && v != lang.Anything
	}
	_, numeric := v.(lang.Number)
	return numeric && v == c.value.Latest()
}

// isReadInto reports whether some reads go on to the choice's elements, so that more than its length is looked at.
// Counting a set takes its elements.
func (c *choice) isReadInto(reads []*lang.Note) bool {
	isElement := func(read *choice) bool { return read.cell.parent == c.cell }
	return len(c.keys) > 0 && !c.cell.ty.IsSetType() && anyRead(reads, isElement)
}

// ofSize returns a number in place of a number, or a collection of that length in place of a collection, or nil.
func (w *sandbox) ofSize(like *choice, size int) *choice {
	c := like.cell
	_, numeric := like.value.Latest().(lang.Number)
	length, sized := like.size()
	isMap := c.ty.IsMapType() && !c.mayBeRecord()
	hasNoRealKeys := like.keyed && (like.madeUp || length == 0)
	isList := !like.keyed && (sized || c.ty.IsCollectionType())
	switch {
	case numeric || c.ty.Type == cty.Number:
		return c.number(lang.Number(size))
	case size > maxMadeUpLength || c.ty.IsObjectType():
		return nil
	case sized && length == size:
		return like
	case isMap || hasNoRealKeys:
		return w.withMadeUpKeys(c, size)
	case isList && !c.ty.IsTupleType():
		return w.withLength(c, size)
	}
	return nil
}

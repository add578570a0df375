package witness

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unique"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A choice is one value of a cell: a constant, or a collection of the cells named by keys.
type choice struct {
	cell *cell
	// handle is the same for equal choices of different cells.
	handle   unique.Handle[string]
	value    *lang.Thunk
	constant cty.Value
	keys     []string
	keyed    bool
	// open is set for the value of an input that is not given.
	open bool
	// madeUp is set when it has a string that the configuration does not mention.
	madeUp bool
	// fragment is set when it is only enough to pass a test of its start, its end, its length or its pattern.
	fragment bool
	evidence evidence
	// with keeps, for each key that was asked of a map, the choice that has it too, or nil.
	with map[string]*choice

	// The log says with these that a result rests on the choice, that it may be worth trying, and that the
	// configuration tests for it.
	read, guessed, tested lang.Note
}

// Holds implements lang.Premise.
func (c *choice) Holds() bool { return c.cell.current == c }

// size returns the number of elements, if the choice is a collection.
func (c *choice) size() (int, bool) {
	if !isSet(c.constant) {
		return len(c.keys), !c.open
	}
	return lang.SizeOf(c.value.Latest())
}

func (c *choice) isNull() bool { return isSet(c.constant) && c.constant.IsNull() }

// isBlank reports whether the choice is one that people write for "not set".
func (c *choice) isBlank() bool {
	if size, sized := c.size(); sized {
		return size == 0
	}
	text, isText := c.value.Latest().(lang.Text)
	isEmptyText := isText && text.S == ""
	return c.open || c.isNull() || isEmptyText
}

func (c *choice) isSwitch() bool {
	return c.value.Latest() == lang.Bool(true) || c.value.Latest() == lang.Bool(false)
}

// isName reports whether the choice is a string that the configuration mentions.
func (c *choice) isName() bool {
	text, isText := c.value.Latest().(lang.Text)
	return isText && text.S != "" && !c.madeUp
}

func (w *sandbox) fromBase(c *cell) *choice {
	hasUnknownSize := c.ty.IsSetType() && !c.base.IsWhollyKnown()
	switch {
	case !c.base.IsKnown() || hasUnknownSize:
		return c.intern("?", func() *choice {
			open := &lang.Unknown{Source: c}
			if !c.untyped() {
				open.Type = c.ty.WithoutOptionalAttributesDeep()
			}
			return &choice{open: true, value: lang.Ready(open)}
		})
	case c.base.IsNull() || c.ty.IsPrimitiveType():
		return c.whole(c.base)
	case c.ty.IsCollectionType() && (c.base.LengthInt() > maxVaried || c.isOutside()):
		return c.whole(c.base)
	case c.ty.IsMapType() || c.ty.IsObjectType():
		return w.withKeys(c, slices.Sorted(maps.Keys(c.base.AsValueMap())))
	}
	return w.withLength(c, c.base.LengthInt())
}

// usualChoices returns the small values of a type, the plainest first.
func (w *sandbox) usualChoices(c *cell, ty cty.Type) []*choice {
	switch {
	case ty == cty.Bool:
		return []*choice{c.boolean(false), c.boolean(true)}
	case ty == cty.Number:
		return []*choice{c.number(1), c.number(0), c.number(2), c.number(3)}
	case ty.IsListType() || ty.IsSetType():
		return []*choice{w.withLength(c, 0), w.withLength(c, 1), w.withLength(c, 2)}
	case ty.IsMapType():
		return []*choice{w.withMadeUpKeys(c, 0), w.withMadeUpKeys(c, 1), w.withMadeUpKeys(c, 2)}
	case ty.IsObjectType():
		return []*choice{w.withKeys(c, slices.Sorted(maps.Keys(ty.AttributeTypes())))}
	case ty.IsTupleType():
		return []*choice{w.withLength(c, ty.Length())}
	}
	return []*choice{c.madeUpText(c.ordinal)}
}

// intern returns the cell's one choice with that identity, so that choices can be compared as pointers.
func (c *cell) intern(identity string, build func() *choice) *choice {
	return memo.Get(&c.known, identity, func() *choice {
		option := build()
		option.cell = c
		option.handle = unique.Make(identity)
		option.read = lang.Note{Kind: lang.Read, Of: option}
		option.guessed = lang.Note{Kind: lang.Suggestion, Of: option}
		option.tested = option.guessed
		return option
	})
}

func constant(v cty.Value, value lang.Value) *choice {
	return &choice{constant: v, value: lang.Ready(value)}
}

// whole returns the choice for a value whose parts the search leaves alone.
func (c *cell) whole(v cty.Value) *choice {
	switch plain := lang.FromCty(v, lang.ByInput).(type) {
	case lang.Null:
		return c.null()
	case lang.Bool:
		return c.boolean(plain)
	case lang.Number:
		return c.number(plain)
	case lang.Text:
		return c.text(plain.S)
	default:
		return c.intern("="+strconv.Itoa(len(c.known)), func() *choice { return constant(v, plain) })
	}
}

func (c *cell) null() *choice {
	return c.intern("null", func() *choice {
		null := cty.NullVal(cty.DynamicPseudoType)
		if c.declared {
			null = cty.NullVal(c.ty.WithoutOptionalAttributesDeep())
		}
		value, _ := lang.FromCty(null, lang.ByInput).(lang.Null)
		if c.optional {
			value.Omitted = c.ty.Path
		}
		return constant(null, value)
	})
}

func (c *cell) boolean(b lang.Bool) *choice {
	return c.intern(strconv.FormatBool(bool(b)), func() *choice {
		return &choice{constant: cty.BoolVal(bool(b)), value: lang.Ready(b), evidence: byDeclaration}
	})
}

func (c *cell) number(n lang.Number) *choice {
	return c.intern(n.String(), func() *choice { return constant(cty.NumberFloatVal(float64(n)), n) })
}

func (c *cell) text(s string) *choice {
	return c.intern(`"`+s, func() *choice { return c.newText(s) })
}

func (c *cell) madeUpText(ordinal int) *choice {
	return c.intern("~"+strconv.Itoa(ordinal), func() *choice {
		option := c.newText(c.input.madeUp.nth(ordinal))
		option.madeUp = true
		return option
	})
}

func (c *cell) newText(s string) *choice {
	return constant(cty.StringVal(s), lang.Text{S: s, From: &lang.Splice{Source: c}})
}

func (w *sandbox) withLength(c *cell, length int) *choice {
	return c.intern("["+strconv.Itoa(length), func() *choice {
		keys := make([]string, length)
		for at := range keys {
			keys[at] = strconv.Itoa(at)
		}
		from := lang.Provenance{Sizer: lang.ByInput, Typing: c.typing()}
		elements := &lang.List{Items: w.partsOf(c, keys), Provenance: from}
		if c.ty.IsSetType() {
			return &choice{keys: keys, value: lang.Later(func() lang.Value { return w.in.ToSet(elements) })}
		}
		return &choice{keys: keys, value: lang.Ready(elements)}
	})
}

// withKeys takes sorted keys.
func (w *sandbox) withKeys(c *cell, keys []string) *choice {
	return c.intern("{"+strconv.Itoa(len(keys))+strings.Join(keys, "\x00"), func() *choice {
		elements := &lang.Object{Keys: keys, Items: w.partsOf(c, keys)}
		if c.ty.IsObjectType() {
			elements.Structural = true
			return &choice{keys: keys, keyed: true, value: lang.Ready(elements), evidence: byDeclaration}
		}
		elements.Provenance = lang.Provenance{Sizer: lang.ByInput, Typing: c.typing(), KeyedBy: c}
		madeUp := slices.ContainsFunc(keys, func(key string) bool {
			given, _ := c.element(key)
			return w.madeUp.is(key) && !isSet(given)
		})
		return &choice{keys: keys, keyed: true, value: lang.Ready(elements), madeUp: madeUp}
	})
}

func (w *sandbox) withMadeUpKeys(c *cell, count int) *choice {
	keys := make([]string, count)
	for at := range keys {
		keys[at] = w.madeUp.nth(at)
	}
	slices.Sort(keys)
	return w.withKeys(c, keys)
}

// addedKey returns the one key that a choice has beyond those of its cell as it stands, or "".
func (c *choice) addedKey() string {
	has := c.cell.current.keys
	areMaps := c.keyed && c.cell.current.keyed
	if !areMaps || len(has) == 0 || len(c.keys) != len(has)+1 {
		return ""
	}
	at := 0
	for at < len(has) && has[at] == c.keys[at] {
		at++
	}
	if !slices.Equal(has[at:], c.keys[at+1:]) {
		return ""
	}
	return c.keys[at]
}

package witness

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A variable can have more values than could ever be tried, so the search takes it apart into small decisions. For
//
//	variable "sites" { type = map(object({ port = number, tls = bool })) }
//
// one decision is which keys the map has. Under each key, there is one for the port and one for tls. A site that reads
// only var.sites["a"].tls rests on the keys and on that bool, and the ports are never varied.

// A cell is one decision about an input: a scalar's value, or which elements a collection has. The elements are
// cells in turn, so the search decides about only those that are read.
type cell struct {
	input *input
	// parent is nil for the whole input.
	parent *cell
	ty     lang.Constraint
	// declared is false when ty is only inferred from the value as given.
	declared bool
	nullable bool
	// optional is set for an attribute that a caller may leave out.
	optional bool
	// base is the value as given, or the part of it that is here. It is NilVal in a value that the search made up.
	base cty.Value
	// borrowed is set when base is that of an element beside it, or of an attribute that is left out.
	borrowed bool
	// ordinal is the position among its siblings, which keeps made-up strings distinct.
	ordinal int
	// choices are worth trying whatever the configuration does with the cell. The first is the value as given.
	choices []*choice
	current *choice
	pin     *pin
	known   map[string]*choice
	parts   map[string]*cell
	// usual keeps the small values of each type that a cell without one is used as.
	usual [len(typeOfUse)][]*choice
	// place is shared by the cells that are in the same spot of different elements.
	place *place
	// names are the strings that the root module compares the cell with. With open, one test sets them all against
	// every other string.
	names []*choice
	open  bool
}

// A place is a position in a variable's type, whichever element it is in.
type place struct{ parts map[string]*place }

func (p *place) part(key string) *place {
	return memo.Get(&p.parts, key, func() *place { return &place{} })
}

var anyType = lang.Constraint{Type: cty.DynamicPseudoType}

// maxVaried is the longest collection whose elements the search changes one by one. It swaps longer ones for short.
const maxVaried = 8

// newCell returns the cell of a whole input. It takes an unknown base for one that is not given.
func (w *sandbox) newCell(of *input, ty lang.Constraint, base cty.Value) *cell {
	of.madeUp = w.madeUp
	of.cell = w.start(&cell{input: of, ty: ty, base: base, place: &place{}})
	return of.cell
}

// start gives a cell its first choices.
func (w *sandbox) start(c *cell) *cell {
	c.declared = true
	if c.untyped() && c.hasValue() {
		c.ty.Type = inferType(c.base.Type())
		c.declared = false
	}
	if isSet(c.base) {
		c.offer(w.fromBase(c), byDefault)
	}
	// Another string is worth trying only where it is compared or looked up, and other keys in an object without a
	// type only where it is run through. Suggestions say so.
	waitsForSuggestions := c.hasValue() && (c.ty.Type == cty.String || c.mayBeRecord())
	if c.input.kind != outputInput && !waitsForSuggestions {
		for _, option := range w.usualChoices(c, c.ty.Type) {
			c.offer(option, byNothing)
		}
	}
	c.current = c.asGiven()
	return c
}

// offer adds a value to try, with what attests it.
func (c *cell) offer(option *choice, by evidence) {
	option.evidence = max(option.evidence, by)
	c.choices = lists.AppendNew(c.choices, option)
}

func inferType(ty cty.Type) cty.Type {
	switch {
	case ty.IsTupleType():
		return cty.List(cty.DynamicPseudoType)
	case ty.IsObjectType():
		return cty.Map(cty.DynamicPseudoType)
	}
	return ty
}

func (c *cell) hasValue() bool { return isSet(c.base) && c.base.IsKnown() && !c.base.IsNull() }

func (c *cell) untyped() bool { return c.ty.Type == cty.DynamicPseudoType }

// guessed reports whether the search can only guess at the cell's type.
func (c *cell) guessed() bool { return c.untyped() || !c.declared }

func (c *cell) typing() lang.Typing {
	if !c.declared {
		return lang.Typing{Structural: true}
	}
	return lang.TypingOf(c.ty.Type)
}

// mayBeRecord reports whether the input has no type and an object for a default, which may or may not be a map.
func (c *cell) mayBeRecord() bool { return !c.declared && c.ty.IsMapType() }

// isWithin reports whether the cell is a part of another, at any depth.
func (c *cell) isWithin(outer *cell) bool {
	return c.parent != nil && (c.parent == outer || c.parent.isWithin(outer))
}

// asGiven returns the choice for the value that the cell has when the search changes nothing.
func (c *cell) asGiven() *choice { return c.choices[0] }

func (c *cell) changed() bool { return c.current != c.asGiven() }

// isOutside reports whether the value as given comes from outside the source. A collection is then kept or swapped as
// a whole, so that what the search makes up has nothing of it.
func (c *cell) isOutside() bool { return isSet(c.input.outside) && isSet(c.base) && !c.borrowed }

// fromOutside reports whether the cell has that value now.
func (c *cell) fromOutside() bool { return c.isOutside() && !c.changed() }

// filling returns the plainest value to give a cell that is unset or empty as given, or nil.
func (c *cell) filling() *choice {
	if !c.asGiven().isBlank() {
		return nil
	}
	filled := lists.First(c.choices, func(option *choice) bool { return !option.isBlank() })
	if filled == nil && c.ty.Type == cty.String {
		return c.madeUpText(c.ordinal)
	}
	return filled
}

func (w *sandbox) partsOf(c *cell, keys []string) []*lang.Thunk {
	return lists.Map(keys, func(key string) *lang.Thunk {
		return lang.Later(func() lang.Value { return w.read(w.part(c, key)) })
	})
}

// part returns the cell of an element, which starts as it is given, if it is.
func (w *sandbox) part(c *cell, key string) *cell {
	return memo.Get(&c.parts, key, func() *cell { return w.newPart(c, key) })
}

func (w *sandbox) newPart(c *cell, key string) *cell {
	ty := c.ty.Part(key)
	base, sibling := c.element(key)
	optional := c.ty.IsObjectType() && c.ty.AttributeOptional(key)
	if c.isOutside() && c.ty.IsCollectionType() {
		base = cty.NilVal
		sibling = cty.NilVal
	}
	borrowed := !isSet(base) || c.borrowed
	switch {
	case isSet(base):
	case optional:
		base = c.ty.WhenOmitted(key)
	case ty.Type == cty.DynamicPseudoType && isSet(sibling) && sibling.IsKnown():
		// An element of any type must still be like those beside it.
		if ty.Type = sibling.Type(); ty.IsObjectType() || ty.IsTupleType() {
			ty = anyType
			base = sibling
		}
	}
	ordinal := w.madeUp.ordinalOf(key)
	if !c.current.keyed {
		ordinal, _ = strconv.Atoi(key)
	}
	part := w.start(&cell{
		input: c.input, parent: c, ty: ty, base: base,
		optional: optional, borrowed: borrowed, ordinal: max(c.ordinal, ordinal),
	})
	part.nullable = !part.guessed() && !optional
	if optional && c.ty.WhenOmitted(key).IsNull() {
		part.offer(part.null(), byDefault)
	}
	// The keys of an object, and those that were asked of a map, each mean something else.
	wasAskedFor := c.current.keyed && !w.madeUp.is(key)
	asked := wasAskedFor && (ty.Type == cty.DynamicPseudoType || borrowed)
	if !asked && !c.ty.IsObjectType() && !c.ty.IsTupleType() {
		key = ""
	}
	part.place = c.place.part(key)
	return part
}

// element returns a part of the value as given, and any one of its parts. Either may be NilVal.
func (c *cell) element(key string) (under, some cty.Value) {
	if !c.hasValue() {
		return under, some
	}
	keyed := c.ty.IsMapType() || c.ty.IsObjectType()
	at := 0
	for name, element := range c.base.Elements() {
		own := strconv.Itoa(at)
		if keyed {
			own = name.AsString()
		}
		if own == key {
			return element, element
		}
		some = element
		at++
	}
	return under, some
}

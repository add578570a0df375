package lang

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lists"
)

// A Value is Null, Bool, Number, Text, *List, *Object, *Record, *Unknown or Failure. Unlike a cty.Value, it has
// elements that are computed on demand, and it remembers where it came from.
type Value interface{ isValue() }

// Null is null. Test for it with IsNull, since types do not compare with ==.
type Null struct {
	// Type is cty.NilType for a null that was never given one.
	Type cty.Type
	// Omitted is the Path of the optional attribute that it is the value of, or "".
	Omitted string
}

// Bool is true or false.
type Bool bool

// Number is a number that a float64 holds exactly enough. Any other is unknown.
type Number float64

// Text is a string.
type Text struct {
	S string
	// From is set when the text is an input's, perhaps with its ends changed.
	From *Splice
}

// List is a list, a tuple or a set.
type List struct {
	Items []*Thunk
	Set   bool
	Provenance
}

// Object is an object or a map. Its keys are sorted.
type Object struct {
	Keys  []string
	Items []*Thunk
	Provenance
	// keysFrom has those keys that are made from the strings of an input.
	keysFrom map[string]*Splice
	// Module is set when the object is the outputs of a module instance.
	Module *ModuleInstance
}

// Failure is an error.
type Failure struct {
	// Fatal is set once it has left the value in which it was raised. try() and can() no longer catch it then.
	Fatal bool
	// Cause is set where there is more to say than that it fails, and Key is then the key of a KeyTwice.
	Cause Cause
	Key   string
	// At is the innermost expression that failed, or nil for a conversion to a variable's type.
	At hclsyntax.Expression
	// Unless is set when some of the admitted engines do not fail here.
	Unless *Relaxation
}

var failed, refused Value = Failure{}, Failure{Cause: Refused}

// Provenance is where a collection comes from.
type Provenance struct {
	Sizer Sizer
	Typing
	// KeyedBy is the input whose keys these are, or nil.
	KeyedBy Source
}

func (p Provenance) typedAs(ty cty.Type) Provenance {
	return Provenance{p.Sizer, TypingOf(ty), p.KeyedBy}
}

// Typing is what is known of a collection's type. The zero Typing is nothing.
type Typing struct {
	// Element is set for a list, a set or a map, and Structural for a tuple or an object. The two never are equal.
	Element    cty.Type
	Structural bool
}

var (
	structural = Typing{Structural: true}
	ofAnything = Typing{Element: cty.DynamicPseudoType}
)

// TypingOf returns the Typing of a collection of that type.
func TypingOf(ty cty.Type) Typing {
	if ty.IsCollectionType() {
		return Typing{Element: ty.ElementType()}
	}
	return structural
}

func (t Typing) typed() bool { return t.Element != cty.NilType }

// Sizer is what decides which elements a collection has. Where several do, the later in this list counts.
type Sizer int

const (
	// ByLiteral is a collection that is written out, in the code, a called module's default or a data file.
	ByLiteral Sizer = iota
	// ByInput is a list or a map as the root module's caller gives it.
	ByInput
	// ByFilter is the result of a for expression with a condition, or of a function that drops elements.
	ByFilter
	// ByBlocks is a resource's nested blocks, static or dynamic.
	ByBlocks
	// ByInstances is count or for_each.
	ByInstances
)

func (Null) isValue()     {}
func (Bool) isValue()     {}
func (Number) isValue()   {}
func (Text) isValue()     {}
func (*List) isValue()    {}
func (*Object) isValue()  {}
func (*Record) isValue()  {}
func (*Unknown) isValue() {}
func (Failure) isValue()  {}

func is[T Value](v Value) bool {
	_, ok := v.(T)
	return ok
}

func isScalar(v Value) bool { return is[Text](v) || is[Number](v) || is[Bool](v) }

// IsNull reports whether v is a null of any type.
func IsNull(v Value) bool { return is[Null](v) }

// IsFailure reports whether v is an error.
func IsFailure(v Value) bool { return is[Failure](v) }

// IsUnknown reports whether v is unknown as a whole. A collection with unknown elements is not.
func IsUnknown(v Value) bool { return is[*Unknown](v) }

// cannot returns the result of an operation that cannot use v: unknown if v is, and otherwise an error.
func cannot(v Value) Value {
	switch v.(type) {
	case Failure:
		return v
	case *Unknown, *Record:
		return Anything
	}
	return failed
}

// SizeOf returns the length of a known collection.
func SizeOf(v Value) (int, bool) {
	_, items, known := itemsOf(v)
	return len(items), known
}

// itemsOf returns the elements of a known collection, and its keys if it is an object.
func itemsOf(v Value) (keys []string, items []*Thunk, known bool) {
	switch v := v.(type) {
	case *List:
		return nil, v.Items, true
	case *Object:
		return v.Keys, v.Items, true
	}
	return nil, nil, false
}

// withItems returns a copy of a known collection that has other elements in the same places.
func withItems(collection Value, items []*Thunk) Value {
	if o, keyed := collection.(*Object); keyed {
		changed := *o
		changed.Items = items
		return &changed
	}
	l, _ := collection.(*List)
	return &List{Items: items, Set: l.Set, Provenance: l.Provenance}
}

// positionOf returns where a known collection has a key or a position, which is given as text.
func positionOf(collection Value, key string) (int, bool) {
	keys, items, _ := itemsOf(collection)
	if !is[*List](collection) {
		return slices.BinarySearch(keys, key)
	}
	at, err := strconv.Atoi(key)
	return at, err == nil && 0 <= at && at < len(items)
}

// isListOrSet reports whether a value, known or not, is a list, a tuple or a set.
func isListOrSet(v Value) bool {
	if vague, unknown := v.(*Unknown); unknown {
		return vague.isList() || vague.Type.IsSetType()
	}
	return is[*List](v)
}

// ProvenanceOf returns where a known collection comes from.
func ProvenanceOf(v Value) Provenance {
	switch v := v.(type) {
	case *List:
		return v.Provenance
	case *Object:
		return v.Provenance
	}
	return Provenance{}
}

// TextOf returns a known string, number or bool as tostring() would spell it.
func TextOf(v Value) (string, bool) {
	switch v := v.(type) {
	case Text:
		return v.S, true
	case Bool:
		return strconv.FormatBool(bool(v)), true
	case Number:
		return v.String(), v.exact()
	}
	return "", false
}

// newNumber gives up on what a float64 cannot hold exactly enough, as Terraform's numbers can.
func newNumber(f float64) Value {
	if math.IsNaN(f) || math.Abs(f) >= 1<<53 {
		return Anything
	}
	return Number(f)
}

// Whole returns the number as an int, and whether it is one.
func (n Number) Whole() (int, bool) { return int(n), float64(n) == math.Trunc(float64(n)) }

// exact reports whether n is short enough to be all of the number: Terraform keeps more digits of a fraction.
func (n Number) exact() bool {
	_, whole := n.Whole()
	return whole || len(n.String()) < 16
}

func (n Number) String() string { return strconv.FormatFloat(float64(n), 'f', -1, 64) }

// Find returns the element under a key.
func (o *Object) Find(key string) (*Thunk, bool) {
	at, found := slices.BinarySearch(o.Keys, key)
	if !found {
		return nil, false
	}
	return o.Items[at], true
}

// Key returns the key at a position, as text that knows which input it is a key of.
func (o *Object) Key(at int) Text {
	key := Text{o.Keys[at], o.keysFrom[o.Keys[at]]}
	if key.From == nil && o.KeyedBy != nil {
		key.From = &Splice{Source: o.KeyedBy}
	}
	return key
}

// ObjectOf returns an object with some attributes.
func ObjectOf(attributes map[string]*Thunk) *Object {
	return newObject(attributes, Provenance{Typing: structural})
}

func newObject(items map[string]*Thunk, from Provenance) *Object {
	keys := slices.AppendSeq(make([]string, 0, len(items)), maps.Keys(items))
	o := &Object{Keys: keys, Items: make([]*Thunk, len(items)), Provenance: from}
	slices.Sort(o.Keys)
	for at, key := range o.Keys {
		o.Items[at] = items[key]
	}
	return o
}

func tupleOf(values ...Value) *List {
	return &List{Items: lists.Map(values, Ready), Provenance: Provenance{Typing: structural}}
}

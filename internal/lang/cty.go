package lang

import (
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// FromCty takes in a value from hcl, a host or a library function. Its collections are said to be sized by sizer.
func FromCty(v cty.Value, sizer Sizer) Value {
	ty := v.Type()
	switch {
	case !v.IsKnown():
		return Anything
	case v.IsNull():
		return nullOf(ty)
	case ty == cty.String:
		return Text{S: v.AsString()}
	case ty == cty.Bool:
		return Bool(v.True())
	case ty == cty.Number:
		precise := v.AsBigFloat()
		f, _ := precise.Float64()
		if _, whole := Number(f).Whole(); whole && !precise.IsInt() {
			// Rounding would change what ceil() and floor() give.
			return Anything
		}
		return newNumber(f)
	case !v.CanIterateElements():
		return Anything
	}
	var keys []string
	var items []*Thunk
	keyed := ty.IsObjectType() || ty.IsMapType()
	for key, element := range v.Elements() {
		if keyed {
			keys = append(keys, key.AsString())
		}
		items = append(items, Later(func() Value { return FromCty(element, sizer) }))
	}
	from := Provenance{Sizer: sizer, Typing: TypingOf(ty)}
	if keyed {
		return &Object{Keys: keys, Items: items, Provenance: from}
	}
	return &List{Items: items, Set: ty.IsSetType(), Provenance: from}
}

// ctyCost is the steps charged for a cty.Value, which is far dearer to build and pass around than a Value.
const ctyCost = 8

// ToCty computes a value in full. If any part is unknown or fails, it returns that as the problem instead.
func (in *Interpreter) ToCty(v Value) (whole cty.Value, problem Value) {
	if in.Spend(ctyCost) {
		return cty.NilVal, Anything
	}
	switch v := v.(type) {
	case Null:
		if v.Type != cty.NilType && v.Type.IsPrimitiveType() {
			return cty.NullVal(v.Type), nil
		}
		return cty.NullVal(cty.DynamicPseudoType), nil
	case Bool:
		return cty.BoolVal(bool(v)), nil
	case Number:
		return v.toCty(), nil
	case Text:
		in.Spend(len(v.S) / bytesPerStep)
		return cty.StringVal(v.S), nil
	case *List, *Object:
		_, items, _ := itemsOf(v)
		elements := make([]cty.Value, len(items))
		for at, item := range items {
			// This stands if the value is nested too deep.
			problem = Anything
			in.descend(func() { elements[at], problem = in.ToCty(in.Force(item)) })
			if problem != nil {
				return cty.NilVal, problem
			}
		}
		return assembled(v, elements), nil
	}
	in.watch.Used(v, AsText)
	return cty.NilVal, cannot(v)
}

// KnownParts computes a value in full, with an unknown value in the place of each part that is unknown or fails.
func (in *Interpreter) KnownParts(v Value) cty.Value {
	_, items, isCollection := itemsOf(v)
	if isCollection && !in.Spend(len(items)*ctyCost) {
		elements := slices.Repeat([]cty.Value{cty.DynamicVal}, len(items))
		for at, item := range items {
			in.descend(func() { elements[at] = in.KnownParts(in.Force(item)) })
		}
		return assembled(v, elements)
	}
	if _, exact := TextOf(v); exact || IsNull(v) {
		if whole, problem := in.ToCty(v); problem == nil {
			return whole
		}
	}
	return cty.DynamicVal
}

// assembled returns a tuple or an object that has some elements in the places of those of a known collection.
func assembled(collection Value, elements []cty.Value) cty.Value {
	o, keyed := collection.(*Object)
	if !keyed {
		return cty.TupleVal(elements)
	}
	attributes := make(map[string]cty.Value, len(elements))
	for at, element := range elements {
		attributes[o.Keys[at]] = element
	}
	return cty.ObjectVal(attributes)
}

func (n Number) toCty() cty.Value {
	if whole, is := n.Whole(); is && !math.Signbit(float64(n)) {
		return cty.NumberIntVal(int64(whole))
	}
	return cty.MustParseNumberVal(n.String())
}

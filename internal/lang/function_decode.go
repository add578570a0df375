package lang

import (
	"github.com/zclconf/go-cty/cty"
)

// roundTrip returns what is left of a value that was encoded as JSON or YAML and decoded again, while a part of it is
// unknown. The elements come back, but their types do not: a set is now a tuple, which has positions, and a map is an
// object.
func (fn *functions) roundTrip(v Value) Value {
	each := func(_ int, element Value) Value { return fn.roundTrip(element) }
	switch v := v.(type) {
	case Null:
		return Null{}
	case *List:
		return &List{Items: fn.eachItem(v.Items, each), Provenance: Provenance{Sizer: v.Sizer, Typing: structural}}
	case *Object:
		decoded := *v
		decoded.Items = fn.eachItem(v.Items, each)
		decoded.Typing = structural
		decoded.Module = nil
		return &decoded
	case *Record:
		return opaque(cty.NilType, "jsondecode", opaque(cty.String, "jsonencode", v))
	case *Unknown:
		return fn.roundTripUnknown(v)
	}
	return v
}

func (fn *functions) roundTripUnknown(u *Unknown) Value {
	switch term := u.Term.(type) {
	case *Choice:
		return fn.eachOption(u, fn.roundTrip)
	case *Several:
		return fn.eachElement(u, decodedType(u.Type), term.By, fn.roundTrip)
	}
	decoded := *u
	decoded.Type = decodedType(u.Type)
	decoded.shape = nil
	return &decoded
}

// decodedType keeps of a type only what is sure to hold after a round trip.
func decodedType(ty cty.Type) cty.Type {
	switch {
	case ty.IsPrimitiveType():
		return ty
	case ty.IsMapType() || ty.IsObjectType():
		return someMap
	case ty.IsCollectionType() || ty.IsTupleType():
		return someList
	}
	return cty.NilType
}

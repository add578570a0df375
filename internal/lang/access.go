package lang

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Cause is why an index, a call, a for expression or a for_each fails.
type Cause int

const (
	// NoCause means that it does not, or not surely.
	NoCause Cause = iota
	// PastEnd is a position that a list does not have.
	PastEnd
	// PastMost is a position that a list of unknown length can never have.
	PastMost
	// MissingKey is a key that a map does not have.
	MissingKey
	// NotAPosition is a key on a list.
	NotAPosition
	// OnSet is any index on a set.
	OnSet
	// OnSingle is an index on a resource or a module call that has neither count nor for_each.
	OnSingle
	// KeyAsAttribute is TYPE.NAME.key on a resource with for_each. The engines look for it in the schema, and so never
	// find it.
	KeyAsAttribute
	// OnNull is any index on null.
	OnNull
	// OnScalar is any index on a string, a number or a bool.
	OnScalar
	// Refused is a function that is given arguments of the right types, and cannot use their values.
	Refused
	// Malformed is Refused, where a pattern or a network prefix does not even parse.
	Malformed
	// KeyTwice is a for expression that makes one key twice.
	KeyTwice
	// NotKeyed is a for_each that is given a list or a single value.
	NotKeyed
	// NotText is a for_each that is given a set with something other than a string in it.
	NotText
)

// causeOf returns why an operation has failed, unless what failed is an element that it read.
func causeOf(result Value) Cause {
	if failure, is := result.(Failure); is && !failure.Fatal {
		return failure.Cause
	}
	return NoCause
}

// traverse applies the steps of a reference to a value.
func (in *Interpreter) traverse(v Value, steps hcl.Traversal) Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = in.Field(v, step.Name)
		case hcl.TraverseIndex:
			v = in.Index(v, FromCty(step.Key, ByLiteral))
		}
	}
	return v
}

// Field returns v.name.
func (in *Interpreter) Field(v Value, name string) Value {
	switch v := v.(type) {
	case *Object:
		if item, found := v.Find(name); found {
			return in.Force(item)
		}
		in.watch.AskedFor(v, name)
		return Failure{Cause: MissingKey}
	case *Record:
		return in.attribute(v, name)
	case Null:
		return Failure{Cause: OnNull}
	case *Unknown:
		in.doubts++
		in.watch.AskedFor(v, name)
		return in.part(v, Text{S: name})
	}
	in.watch.AskedFor(v, name)
	return cannot(v)
}

// part returns an element or an attribute of an unknown value.
func (in *Interpreter) part(u *Unknown, key Value) Value {
	switch u.Term.(type) {
	case nil:
		return Anything
	case *Choice:
		return in.eachOption(u, func(option Value) Value { return in.Index(option, key) })
	case *Several:
		return in.among(u, key)
	}
	result := opaque(cty.NilType, OpIndex, u, key)
	switch name, named := key.(Text); {
	case u.shape != nil && len(u.shape.Children) > 0:
		return &Record{shape: u.shape, self: result}
	case u.Type.IsCollectionType():
		return result.typedAs(u.Type.ElementType())
	case !named || !u.Type.IsObjectType():
		return result
	case !u.Type.HasAttribute(name.S):
		return Failure{Cause: MissingKey}
	default:
		return result.typedAs(u.Type.AttributeType(name.S))
	}
}

func (u *Unknown) typedAs(ty cty.Type) *Unknown {
	if ty != cty.DynamicPseudoType {
		u.Type = ty
	}
	return u
}

// Index returns collection[key].
func (in *Interpreter) Index(collection, key Value) Value {
	if problem, is := collection.(Failure); is && (problem.Fatal || !IsFailure(key)) {
		return collection
	} else if IsFailure(key) {
		return key
	} else if IsNull(collection) {
		return Failure{Cause: OnNull}
	}
	if vague, is := key.(*Unknown); is && vague.Type != cty.Number || IsNull(key) {
		return in.indexByUnknown(collection, key)
	}
	if name, is := key.(Text); !is {
		in.watch.Used(collection, AsList)
	} else if _, known := SizeOf(collection); !known {
		in.watch.AskedFor(collection, name.S)
	}
	switch collection := collection.(type) {
	case *List:
		return in.indexList(collection, key)
	case *Object:
		return in.indexObject(collection, key)
	case *Record:
		if name, is := key.(Text); is && hclsyntax.ValidIdentifier(name.S) {
			return in.attribute(collection, name.S)
		} else if IsUnknown(key) {
			return opaque(cty.NilType, OpIndex, collection, key)
		}
		return Failure{Cause: OnSingle}
	case *Unknown:
		return in.indexUnknown(collection, key)
	}
	if in.watch.Undecided(collection) {
		return failed
	}
	return Failure{Cause: OnScalar}
}

func (in *Interpreter) indexByUnknown(collection, key Value) Value {
	in.doubts++
	if IsNull(key) {
		return failed
	}
	switch collection := collection.(type) {
	case *List:
		in.watch.Used(key, AsNumber)
	case *Object:
	case *Unknown:
		return in.part(collection, key)
	default:
		return opaque(cty.NilType, OpIndex, collection, key)
	}
	return in.among(collection, key)
}

func (in *Interpreter) indexList(l *List, key Value) Value {
	if l.Set {
		return Failure{Cause: OnSet}
	}
	position := in.toNumber(key)
	n, known := position.(Number)
	at, whole := n.Whole()
	switch {
	case IsFailure(position) && in.watch.Undecided(key):
		return position
	case IsFailure(position):
		return Failure{Cause: NotAPosition}
	case !known:
		return in.among(l, position)
	case !whole || at < 0 || at >= len(l.Items):
		return Failure{Cause: PastEnd}
	}
	return in.Force(l.Items[at])
}

func (in *Interpreter) indexObject(o *Object, key Value) Value {
	v := in.toText(key)
	name, known := v.(Text)
	if IsUnknown(v) {
		return in.among(o, v)
	} else if !known {
		return cannot(v)
	}
	if name.From != nil && name.From.Source != o.KeyedBy {
		in.watch.Among(name, o.Keys)
	}
	if item, found := o.Find(name.S); found {
		return in.Force(item)
	}
	if o.Module != nil {
		return Failure{Cause: OnSingle}
	}
	in.watch.AskedFor(o, name.S)
	if len(o.keysFrom) > 0 {
		in.watch.Among(o.Key(0), []string{name.S})
	}
	return Failure{Cause: MissingKey}
}

func (in *Interpreter) indexUnknown(collection *Unknown, key Value) Value {
	in.doubts++
	switch {
	case collection.Type.IsSetType():
		return Failure{Cause: OnSet}
	case collection.Type.IsPrimitiveType():
		return Failure{Cause: OnScalar}
	case collection.isList():
		if key = in.toNumber(key); IsFailure(key) {
			return Failure{Cause: NotAPosition}
		}
		if at, known := key.(Number); known && collection.Most > 0 && int(at) >= collection.Most {
			return Failure{Cause: PastMost}
		}
	}
	return in.part(collection, key)
}

// Element is element(), which wraps around, and so fails only on an empty list.
func (in *Interpreter) Element(collection, key Value) Value {
	in.watch.Used(collection, AsList)
	l, known := collection.(*List)
	switch vague, is := collection.(*Unknown); {
	case is && vague.Type.IsSetType():
		return Failure{Cause: OnSet}
	case is && key == Number(0):
		return in.part(vague, key)
	case is && !IsFailure(key):
		return in.part(vague, opaque(cty.Number, "element", key))
	case !known:
		return cannot(collection)
	}
	position := in.toNumber(key)
	n, known := position.(Number)
	at, whole := n.Whole()
	switch {
	case l.Set:
		return Failure{Cause: OnSet}
	case IsUnknown(position):
		return in.among(l, opaque(cty.Number, "element", position, Number(len(l.Items))))
	case !known || !whole:
		return cannot(position)
	case len(l.Items) == 0:
		return Failure{Cause: PastEnd}
	}
	return in.Force(l.Items[(at%len(l.Items)+len(l.Items))%len(l.Items)])
}

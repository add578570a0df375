package lang

// This file has the plain questions that the analyses ask about a value.

import (
	"slices"
	"strings"
)

// IsAbsent reports whether a value is null, or a collection without elements.
func IsAbsent(v Value) bool {
	size, known := SizeOf(v)
	return IsNull(v) || known && size == 0
}

// IsSubstantial reports whether a value is surely none of those that providers confuse with null.
func IsSubstantial(v Value) bool {
	if text, known := TextOf(v); known {
		return !slices.Contains([]string{"", "0", "false"}, text)
	} else if vague, unknown := v.(*Unknown); unknown {
		attribute, is := vague.Term.(*Attribute)
		return vague.Filled || is && IsIdentifier(attribute.Name)
	}
	return !IsAbsent(v)
}

// IsIdentifier reports whether an attribute is one by which every provider tells objects apart.
func IsIdentifier(attribute string) bool { return attribute == "id" || attribute == "arn" }

// Spells reports whether a value is known, and tostring() gives this text for it.
func Spells(v Value, want string) bool {
	text, known := TextOf(v)
	return known && text == want
}

// Always reports whether a value passes a test, whichever of its options it turns out to be.
func (in *Interpreter) Always(v Value, test func(Value) bool) bool {
	for queue := []Value{v}; len(queue) > 0; queue = queue[1:] {
		_, oneOf := asChoice(queue[0])
		if in.Spend(1) || !oneOf && !test(queue[0]) {
			return false
		} else if oneOf {
			queue = append(queue, in.possibleValues(queue[0])...)
		}
	}
	return true
}

// AnyPart reports whether a value, or an element of it at any depth, passes a test.
func (in *Interpreter) AnyPart(v Value, test func(Value) bool) (found bool) {
	if test(v) {
		return true
	}
	_, items, _ := itemsOf(v)
	passes := func(item *Thunk) bool { return !in.Spent() && in.AnyPart(in.Force(item), test) }
	in.descend(func() { found = slices.ContainsFunc(items, passes) })
	return found
}

// HasFailure reports whether a value is a failure, or has one in it.
func (in *Interpreter) HasFailure(v Value) bool { return in.AnyPart(v, IsFailure) }

// KnownText returns the known parts of a string. Two strings that are the same agree in it.
func (in *Interpreter) KnownText(v Value) string {
	var text strings.Builder
	for queue := PartsOf(v); len(queue) > 0 && !in.Spend(1); queue = queue[1:] {
		if written, set := in.ReadBack(queue[0]); set {
			queue = slices.Insert(slices.Clip(queue), 1, PartsOf(written)...)
		} else if known, is := TextOf(queue[0]); is {
			text.WriteString(known)
		}
	}
	return text.String()
}

// ValueAt returns the first value that an instance has at a path, or null.
func (in *Interpreter) ValueAt(instance *Instance, path ...string) Value {
	if values := in.At(in.Body(instance), path); len(values) > 0 {
		return values[0]
	}
	return Null{}
}

// IsVolatile reports whether a value comes out differently each time that it is computed.
func (in *Interpreter) IsVolatile(v Value) bool {
	return slices.ContainsFunc(in.Origins(v, Influences), func(origin Origin) bool {
		made, is := TermOf[*Operation](origin.Value)
		return is && made.Op.IsFreshEachRun()
	})
}

// ValueOf returns what an object has under a name, or null.
func (in *Interpreter) ValueOf(object *Object, name string) Value {
	if item, set := object.Find(name); set {
		return in.Force(item)
	}
	return Null{}
}

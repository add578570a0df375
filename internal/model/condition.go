package model

// The catalogue evaluates its conditions, and this file reads an instance's arguments for it. There are two readings.
// Given
//
//	validation_method = var.public ? "DNS" : null
//
// Meets takes the value as unknown, and cannot tell whether the method is DNS. That is for a finding about what will
// happen. canMeet also takes each branch that the source shows, and says that it can be. That is for a hazard, which
// needs only some inputs under which it is so.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Meets says whether a condition holds of an instance.
func (v *View) Meets(instance *lang.Instance, condition *catalog.Condition) catalog.Answer {
	return condition.Holds(catalog.Subject{New: v.ReaderOf(instance)})
}

// ReaderOf returns an instance's arguments for a condition. One on a change takes a Reader from each revision.
func (v *View) ReaderOf(instance *lang.Instance) catalog.Reader {
	own := v.reader(instance.Resource, func() *lang.Object { return v.Body(instance) }, v.shown)
	return func(path catalog.Path) []catalog.Value {
		if values, leads := v.readThrough(instance, path); leads {
			return values
		}
		return own(path)
	}
}

// canMeet reports whether the source shows inputs under which a condition holds of some instance of a resource.
func (v *View) canMeet(r *config.Resource, condition *catalog.Condition) bool {
	return condition != nil && slices.ContainsFunc(v.scopesOf(r), func(s *lang.Scope) bool {
		return v.canMeetIn(r, s, condition)
	})
}

// canMeetIn is canMeet for the instance that has a scope.
func (v *View) canMeetIn(r *config.Resource, s *lang.Scope, condition *catalog.Condition) bool {
	read := v.reader(r, func() *lang.Object { return v.BodyOf(r.Block, s) }, v.branches)
	return condition.Holds(catalog.Subject{New: read}) == catalog.Yes
}

func (v *View) reader(
	r *config.Resource, body func() *lang.Object, show func(lang.Value) []catalog.Value,
) catalog.Reader {
	return func(path catalog.Path) (values []catalog.Value) {
		whole := v.Ask(r.Module, r.Block, func() {
			for _, value := range v.At(body(), path) {
				values = append(values, show(value)...)
			}
		})
		if !whole {
			return []catalog.Value{catalog.Unknown}
		}
		return values
	}
}

// shown returns what is sure of a value, or of each element of it. An empty collection has nothing, like null.
func (v *View) shown(value lang.Value) (values []catalog.Value) {
	elements := []lang.Value{value}
	if list, isList := value.(*lang.List); isList {
		elements = v.ForceAll(list.Items)
	} else if size, known := lang.SizeOf(value); known && size == 0 {
		return nil
	}
	for _, element := range elements {
		values = append(values, conditionValue(element))
	}
	return values
}

// branches returns what a value can be.
func (v *View) branches(value lang.Value) []catalog.Value {
	values := v.shown(value)
	for at := range values {
		if values[at].Set == catalog.CannotTell {
			values[at].Set = catalog.Yes
		}
	}
	for _, origin := range v.Origins(value, lang.Elements) {
		if origin.Kind == lang.FromText && !origin.Inside {
			values = append(values, conditionValue(origin.Value))
		}
	}
	return values
}

func conditionValue(value lang.Value) catalog.Value {
	if text, known := lang.TextOf(value); known {
		return catalog.Known(text)
	} else if lang.IsNull(value) {
		return catalog.Value{}
	}
	var text strings.Builder
	for _, part := range lang.PartsOf(value) {
		if known, is := lang.TextOf(part); is {
			text.WriteString(known)
		} else {
			text.WriteString(catalog.Gap)
		}
	}
	// Nobody refers to another object's attribute for the sake of a null.
	_, isAttribute := lang.TermOf[*lang.Attribute](value)
	vague, isUnknown := value.(*lang.Unknown)
	if lang.IsFailure(value) || isUnknown && !vague.Filled && !isAttribute {
		return catalog.Value{Text: text.String(), Set: catalog.CannotTell}
	}
	return catalog.Value{Text: text.String(), Set: catalog.Yes}
}

// Referent returns the managed instance of which a value is an attribute, or nil.
func Referent(value lang.Value) *lang.Instance {
	if attribute, is := lang.TermOf[*lang.Attribute](value); is && attribute.Of.Resource.Mode == config.Managed {
		return attribute.Of
	}
	return nil
}

// readThrough reads a path that leads from an instance to others, and reports whether it is one.
func (v *View) readThrough(instance *lang.Instance, path catalog.Path) (values []catalog.Value, leads bool) {
	var read func()
	if typ, argument, rest, is := path.Referrer(); is {
		read = func() {
			for _, other := range v.referrersOf(instance, typ, argument) {
				values = append(values, v.ReaderOf(other)(rest)...)
			}
		}
	} else if argument, rest, is := path.Referent(); is {
		read = func() {
			for _, value := range v.At(v.Body(instance), argument) {
				if other := Referent(value); other != nil {
					values = append(values, v.ReaderOf(other)(rest)...)
				} else if !lang.IsNull(value) {
					values = append(values, catalog.Unknown)
				}
			}
		}
	} else {
		return nil, false
	}
	if !v.Ask(instance.Resource.Module, instance.Resource.Block, read) {
		return []catalog.Value{catalog.Unknown}, true
	}
	return values, true
}

// referrersOf returns the instances of a type that surely exist, and whose argument refers to one.
func (v *View) referrersOf(instance *lang.Instance, typ, argument string) (found []*lang.Instance) {
	for _, r := range v.Tree().Resources() {
		if r.Mode != config.Managed || r.Type != typ {
			continue
		}
		for _, other := range v.InstancesOf(r) {
			if other.Sure() && Referent(v.ValueAt(other, argument)) == instance {
				found = append(found, other)
			}
		}
	}
	return found
}

// ReaderIn is ReaderOf for the arguments of one nested block of a resource.
func (v *View) ReaderIn(r *config.Resource, block *lang.Object) catalog.Reader {
	return v.reader(r, func() *lang.Object { return block }, v.shown)
}

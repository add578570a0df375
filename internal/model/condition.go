package model

// The catalogue evaluates its conditions, and this file reads an instance's arguments for it. There are two readings.
// Given
//
//	validation_method = var.public ? "DNS" : null
//
// Meets takes the value as unknown, and cannot tell whether the method is DNS. That is for a finding about what will
// happen. canMeet also takes each branch that the source shows, and says that it can be. That is for a hazard, which
// needs only some inputs under which it is so. MeetsThrough, in through.go, is Meets with references read back.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Meets says whether a condition holds of an instance.
func (v *View) Meets(instance *lang.Instance, condition *catalog.Condition) catalog.Answer {
	return condition.Holds(catalog.Subject{New: v.ReaderOf(instance)})
}

// ReaderOf returns an instance's arguments for a condition. One on a change takes a Reader from each revision.
func (v *View) ReaderOf(instance *lang.Instance) catalog.Reader {
	return v.readerBy(instance, func(of *lang.Instance, path catalog.Path) []catalog.Value {
		return showEach(v.At(v.Body(of), path), v.shown)
	})
}

// ReaderIn is ReaderOf for the arguments of one nested block of a resource.
func (v *View) ReaderIn(r *config.Resource, block *lang.Object) catalog.Reader {
	return v.bounded(r, func(path catalog.Path) []catalog.Value { return showEach(v.At(block, path), v.shown) })
}

// canMeet reports whether the source shows inputs under which a condition holds of some instance of a resource.
func (v *View) canMeet(r *config.Resource, condition *catalog.Condition) bool {
	return condition != nil && slices.ContainsFunc(v.instancesOrAny(r), func(instance *lang.Instance) bool {
		return v.canMeetIn(instance, condition)
	})
}

// canMeetIn is canMeet for one instance.
func (v *View) canMeetIn(instance *lang.Instance, condition *catalog.Condition) bool {
	read := v.readerBy(instance, func(of *lang.Instance, path catalog.Path) []catalog.Value {
		return showEach(v.At(v.Body(of), path), v.branches)
	})
	return condition.Holds(catalog.Subject{New: read}) == catalog.Yes
}

// An ownReader returns the values at a path that stays within an instance.
type ownReader func(*lang.Instance, catalog.Path) []catalog.Value

// readerBy follows the steps of a path that lead to other resources, and leaves the rest of it to own.
func (v *View) readerBy(instance *lang.Instance, own ownReader) catalog.Reader {
	return v.bounded(instance.Resource, func(path catalog.Path) (values []catalog.Value) {
		if typ, argument, rest, is := path.Referrer(); is {
			for _, other := range v.referrersOf(instance, typ, argument) {
				values = append(values, v.readerBy(other, own)(rest)...)
			}
			return values
		}
		argument, rest, is := path.Referent()
		if !is {
			return own(instance, path)
		}
		for _, value := range v.At(v.Body(instance), argument) {
			if other := Referent(value); other != nil {
				values = append(values, v.readerBy(other, own)(rest)...)
			} else if !lang.IsNull(value) {
				values = append(values, catalog.Unknown)
			}
		}
		return values
	})
}

// bounded makes each read a question about a resource. Past a limit, its value is unknown.
func (v *View) bounded(r *config.Resource, read catalog.Reader) catalog.Reader {
	return func(path catalog.Path) (values []catalog.Value) {
		if !v.Ask(r.Module, r.Block, func() { values = read(path) }) {
			return []catalog.Value{catalog.Unknown}
		}
		return values
	}
}

func showEach(values []lang.Value, show func(lang.Value) []catalog.Value) []catalog.Value {
	return slices.Concat(lists.Map(values, show)...)
}

// shown returns what is sure of a value, or of each element of it. An empty collection has nothing, like null.
func (v *View) shown(value lang.Value) []catalog.Value {
	if list, isList := value.(*lang.List); isList {
		return lists.Map(v.ForceAll(list.Items), conditionValue)
	} else if size, known := lang.SizeOf(value); known && size == 0 {
		return nil
	}
	return []catalog.Value{conditionValue(value)}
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

// referrersOf returns the instances of a type that surely exist, and whose argument refers to one.
func (v *View) referrersOf(instance *lang.Instance, typ, argument string) (found []*lang.Instance) {
	for _, r := range v.model.ManagedBlocks(func(r *config.Resource) bool { return r.Type == typ }) {
		for _, other := range v.InstancesOf(r) {
			if other.Sure() && Referent(v.ValueAt(other, argument)) == instance {
				found = append(found, other)
			}
		}
	}
	return found
}

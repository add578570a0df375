package model

// Some facts are about what an argument comes to in the end. In
//
//	domain_name = "www.${data.aws_route53_zone.main.name}"
//
// the second part is an attribute, and so unknown, but the zone's block says what it is. This file reads arguments
// through such references.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// ValuesThrough returns what an instance has at a path: a value for each nested block and each element, and none for a
// null. The path may go on through another instance's id. What ignore_changes covers is unknown, since an apply may
// never send it. Call it within a question.
func (v *View) ValuesThrough(instance *lang.Instance, path catalog.Path) []lang.Value {
	return v.throughInstance(instance, path, 0)
}

// maxThrough bounds the lists, blocks and references on the way to a value, which may be a cycle.
const maxThrough = 32

func (v *View) throughInstance(instance *lang.Instance, path catalog.Path, depth int) []lang.Value {
	if len(path) == 0 {
		return nil
	} else if instance.Resource.Ignores(path) != nil {
		return []lang.Value{lang.Anything}
	}
	return v.through(v.Body(instance), path, depth)
}

func (v *View) through(value lang.Value, path catalog.Path, depth int) (found []lang.Value) {
	if depth++; depth > maxThrough || v.Spend(1) {
		return []lang.Value{lang.Anything}
	}
	list, isList := value.(*lang.List)
	object, isObject := value.(*lang.Object)
	id, isAttribute := lang.TermOf[*lang.Attribute](value)
	switch {
	case lang.IsNull(value):
	case isList:
		for _, element := range v.ForceAll(list.Items) {
			found = append(found, v.through(element, path, depth)...)
		}
	case len(path) == 0:
		found = append(found, value)
	case path[0] == catalog.AnyDepth:
		for _, below := range v.At(value, path) {
			found = append(found, v.through(below, nil, depth)...)
		}
	case isObject:
		found = v.through(v.ValueOf(object, path[0]), path[1:], depth)
	case isAttribute && lang.IsIdentifier(id.Name):
		found = v.throughInstance(id.Of, path, depth)
	default:
		found = append(found, lang.Anything)
	}
	return found
}

// PartsThrough returns the parts of a string, with each attribute that its block sets as what it is set to.
func (v *View) PartsThrough(value lang.Value) (parts []lang.Value) {
	for queue := lang.PartsOf(value); len(queue) > 0; queue = queue[1:] {
		if len(parts)+len(queue) > maxFormParts || v.Spend(1) {
			return []lang.Value{lang.Anything}
		}
		written, isSet := v.ReadBack(queue[0])
		// A provider may add to a collection.
		if _, isCollection := lang.SizeOf(written); isSet && !isCollection {
			queue = slices.Insert(slices.Clip(queue), 1, lang.PartsOf(written)...)
		} else {
			parts = append(parts, queue[0])
		}
	}
	return parts
}

// MeetsThrough is Meets, with the arguments read through references.
func (v *View) MeetsThrough(instance *lang.Instance, condition *catalog.Condition) catalog.Answer {
	read := v.readerBy(instance, func(of *lang.Instance, path catalog.Path) []catalog.Value {
		return lists.Map(v.ValuesThrough(of, path), v.ShownThrough)
	})
	return condition.Holds(catalog.Subject{New: read})
}

// ShownThrough returns what the source shows of a value, with a gap for each part that is unknown even through
// references.
func (v *View) ShownThrough(value lang.Value) catalog.Value {
	var text strings.Builder
	set := catalog.No
	for _, part := range v.PartsThrough(value) {
		shown := conditionValue(part)
		text.WriteString(shown.Text)
		set = max(set, shown.Set)
	}
	return catalog.Value{Text: text.String(), Set: set, Empty: set == catalog.No}
}

package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// member is an element of a set, with a string that two values share when they are equal.
type member struct {
	value    Value
	identity string
}

// ToSet drops repeated elements, and puts the rest in the order in which Terraform runs through them.
func (in *Interpreter) ToSet(v Value) Value {
	members, problem := in.converter.distinctMembers(v)
	if IsUnknown(problem) {
		set := in.gathered(someSet, operation("toset", v), v)
		set.Most, _ = SizeOf(v)
		return set
	} else if problem != nil {
		return problem
	}
	slices.SortFunc(members, setOrder)
	set := listOf(members, ProvenanceOf(v))
	set.Set = true
	return set
}

func (fn *functions) distinct(v Value) Value {
	members, problem := fn.converter.distinctMembers(v)
	if problem != nil {
		return problem
	}
	return listOf(members, ProvenanceOf(v))
}

func listOf(members []member, from Provenance) *List {
	if !from.typed() {
		from.Typing = ofAnything
	}
	return &List{Items: lists.Map(members, func(m member) *Thunk { return Ready(m.value) }), Provenance: from}
}

func setOrder(a, b member) int {
	switch first := a.value.(type) {
	case Text:
		if second, ok := b.value.(Text); ok {
			return cmp.Compare(first.S, second.S)
		}
	case Number:
		if second, ok := b.value.(Number); ok {
			return cmp.Compare(first, second)
		}
	}
	return cmp.Compare(a.identity, b.identity)
}

// distinctMembers computes the elements of a list, without repeats.
func (c *converter) distinctMembers(v Value) ([]member, Value) {
	l, problem := c.functions.needList(v)
	if problem != nil {
		return nil, problem
	}
	items := c.convertItems(l.Items, listType)
	if len(items) == 1 {
		return []member{{value: c.Force(items[0])}}, nil
	}
	var members []member
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		var identity strings.Builder
		element := c.Force(item)
		if problem := c.identify(element, &identity); problem != nil {
			return nil, problem
		}
		if !seen[identity.String()] {
			seen[identity.String()] = true
			members = append(members, member{element, identity.String()})
		}
	}
	return members, nil
}

// identify writes a value's identity, or returns why it cannot. The spelling is such that identities sort as the
// engines sort the compound elements of a set, with null last.
func (c *converter) identify(v Value, identity *strings.Builder) Value {
	if c.Spend(1) {
		return Anything
	}
	switch v := v.(type) {
	case Null:
		identity.WriteString("~")
	case Bool, Number:
		spelt, _ := TextOf(v)
		identity.WriteString(spelt)
	case Text:
		c.Spend(len(v.S) / bytesPerStep)
		identity.WriteString(strconv.Quote(v.S))
	case *List, *Object:
		return c.identifyItems(v, identity)
	default:
		c.watch.Used(v, AsText)
		return cannot(v)
	}
	return nil
}

func (c *converter) identifyItems(collection Value, identity *strings.Builder) Value {
	keys, items, _ := itemsOf(collection)
	identity.WriteString("[")
	for at, item := range items {
		if keys != nil {
			c.Spend(len(keys[at]) / bytesPerStep)
			identity.WriteString(strconv.Quote(keys[at]) + ":")
		}
		if problem := c.deeper(func() Value { return c.identify(c.Force(item), identity) }); problem != nil {
			return problem
		}
		identity.WriteString(";")
	}
	identity.WriteString("]")
	return nil
}

package lang

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/memo"
)

// Some values must come to have one type: the two results of ?:, or the elements of a list(any). So
//
//	var.on ? ["a"] : toset(var.names)
//
// is a set even when it is ["a"], and an index on it fails. The rules are cty's: a string wins over a number or a bool,
// a list over a set, a set over a tuple, and tuples or objects that differ in shape become lists or maps. But cty needs
// every value in full. A unifier applies the rules one level at a time, as values are read.
type unifier struct{ *Interpreter }

// peers sums up the values that must have one type.
type peers struct {
	values []Value
	// These say which kinds there are among them. A null or an unknown counts by its type.
	text, list, set, mapped bool
	// unsure is set when the type of one is not known.
	unsure bool
	// ragged is set when they are not all tuples of one length, or objects with the same attributes.
	ragged bool
	// typed is one of their types, for a null that has none.
	typed cty.Type
	// parts has the peers of their elements: by key, or under "" when all elements must be alike.
	parts map[string]*Memo[*peers]
}

func (un *unifier) peersAmong(values func() []Value) *Memo[*peers] {
	return NewMemo(func() *peers {
		p := &peers{}
		for _, v := range values() {
			un.Spend(1)
			p.add(v)
		}
		return p
	})
}

func (p *peers) add(v Value) {
	switch v := v.(type) {
	case Text:
		p.addType(cty.String)
	case Null:
		if v.Type == cty.NilType {
			return
		}
		p.addType(v.Type)
	case *Unknown:
		p.unsure = p.unsure || v.Type == cty.NilType
		p.addType(v.Type)
	case *List:
		switch {
		case v.Set:
			p.addType(someSet)
		case v.typed():
			p.addType(cty.List(v.Element))
		default:
			p.unsure = p.unsure || !v.Structural
		}
	case *Object:
		p.mapped = p.mapped || v.typed()
		p.unsure = p.unsure || !v.typed() && !v.Structural
	case *Record:
		p.unsure = true
	case Failure:
		// The engines drop the error of a result that is not taken, and know nothing of its type.
		return
	}
	p.ragged = p.ragged || len(p.values) > 0 && !sameShape(p.values[0], v)
	p.values = append(p.values, v)
}

func (p *peers) addType(ty cty.Type) {
	p.text = p.text || ty == cty.String
	p.mapped = p.mapped || ty.IsMapType()
	p.list = p.list || ty.IsListType()
	p.set = p.set || ty.IsSetType()
	if p.typed == cty.NilType || ty == cty.String {
		p.typed = ty
	}
}

func sameShape(a, b Value) bool {
	aKeys, aItems, aKnown := itemsOf(a)
	bKeys, bItems, bKnown := itemsOf(b)
	return !aKnown || !bKnown || len(aItems) == len(bItems) && slices.Equal(aKeys, bKeys)
}

// uniform reports whether all the elements of all the peers must be alike, and not only those under one key.
func (p *peers) uniform() bool { return p.ragged || p.list || p.set || p.mapped }

// keepsItsType reports whether a value stays as it is, whatever its peers are.
func keepsItsType(v Value) bool {
	switch v := v.(type) {
	case Text, Failure, *Record:
		return true
	case Null:
		return v.Type != cty.NilType
	case *Unknown:
		return !v.Type.IsSetType()
	}
	return false
}

// unify converts a value to the type that it shares with its peers.
func (un *unifier) unify(v Value, with *Memo[*peers]) Value {
	if keepsItsType(v) {
		return v
	}
	var p *peers
	un.Peek(func() { p, _ = with.Get(un.Interpreter) })
	if p == nil {
		return Anything
	}
	switch v := v.(type) {
	case Null:
		return Null{Type: p.typed}
	case *Unknown:
		if p.list || p.unsure {
			return v.as(someList)
		}
	case *List:
		return un.unifyList(v, p)
	case *Object:
		unified := *v
		unified.Typing = p.typing(v.Typing)
		unified.Items = un.unifyItems(v.Items, v.Typing, p, func(at int) string { return v.Keys[at] })
		return &unified
	default:
		if p.text {
			return un.toText(v)
		}
	}
	return v
}

func (un *unifier) unifyList(l *List, p *peers) Value {
	unified := &List{Items: un.unifyItems(l.Items, l.Typing, p, strconv.Itoa), Provenance: l.Provenance}
	unified.Typing = p.typing(l.Typing)
	switch {
	case p.list:
	case p.unsure && l.Set:
		// Beside what may be a list, an index on it must not count as a fault.
		unified.Typing = Typing{}
	case p.set:
		return un.ToSet(unified)
	}
	return unified
}

func (p *peers) typing(own Typing) Typing {
	switch {
	case own.typed() && (own.Element == cty.String || len(p.values) == 1):
		return own
	case own.typed() || p.uniform() && !p.unsure:
		return ofAnything
	case p.unsure:
		return Typing{}
	}
	return own
}

func (un *unifier) unifyItems(items []*Thunk, own Typing, p *peers, key func(int) string) []*Thunk {
	if own.Element == cty.String || len(p.values) == 1 && !p.uniform() {
		return items
	}
	return un.eachItem(items, func(at int, v Value) Value {
		if p.uniform() {
			return un.unify(v, un.partsOf(p, ""))
		}
		return un.unify(v, un.partsOf(p, key(at)))
	})
}

func (un *unifier) partsOf(p *peers, key string) *Memo[*peers] {
	return memo.Get(&p.parts, key, func() *Memo[*peers] {
		return un.peersAmong(func() (parts []Value) {
			for _, v := range p.values {
				parts = append(parts, un.partsIn(v, key, p.uniform())...)
			}
			return parts
		})
	})
}

// partsIn returns the elements of a value, or the one under a key. A null of the right type stands for those that only
// its type shows.
func (un *unifier) partsIn(v Value, key string, all bool) []Value {
	ty := cty.NilType
	switch v := v.(type) {
	case Null:
		ty = v.Type
	case *Unknown:
		ty = v.Type
	case *List, *Object:
		if element := ProvenanceOf(v).Element; element != cty.NilType && !element.HasDynamicTypes() {
			return []Value{Null{Type: element}}
		}
	}
	switch {
	case ty.IsCollectionType() && !ty.HasDynamicTypes():
		return []Value{Null{Type: ty.ElementType()}}
	case ty.IsObjectType() && ty.HasAttribute(key):
		return []Value{nullOf(ty.AttributeType(key))}
	case IsUnknown(v) || is[*Record](v):
		return []Value{Anything}
	}
	_, items, _ := itemsOf(v)
	if at, found := positionOf(v, key); found && !all {
		items = items[at : at+1]
	}
	return un.ForceAll(items)
}

func nullOf(ty cty.Type) Null {
	if ty == cty.DynamicPseudoType {
		return Null{}
	}
	return Null{Type: ty}
}

// unalike reports whether values surely have no type that they can all be converted to.
func unalike(values []Value) bool {
	has := func(test func(Value) bool) bool { return slices.ContainsFunc(values, test) }
	anyList := has(is[*List])
	anyObject := has(is[*Object])
	switch {
	case anyList || anyObject:
		return anyList && anyObject || has(isScalar)
	case has(is[Text]) || has(IsUnknown) || has(IsNull):
		return false
	}
	return has(is[Number]) && has(is[Bool])
}

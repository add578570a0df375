package lang

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"
)

// needObject returns the object that v is, or else the result of a function that needs one.
func (fn *functions) needObject(v Value) (*Object, Value) {
	fn.watch.Used(v, AsMap)
	if o, ok := v.(*Object); ok {
		return o, nil
	}
	return nil, cannot(v)
}

func (fn *functions) keys(o *Object, _ []Value) Value {
	fn.watch.Enumerated(o)
	keys := &List{Items: make([]*Thunk, len(o.Keys)), Provenance: o.Provenance}
	if keys.typed() {
		keys.Element = cty.String
	}
	fn.Spend(len(o.Keys))
	for at := range o.Keys {
		keys.Items[at] = Ready(o.Key(at))
	}
	return keys
}

func (fn *functions) values(o *Object, _ []Value) Value {
	fn.watch.Enumerated(o)
	return &List{Items: o.Items, Provenance: Provenance{Sizer: o.Sizer, Typing: o.Typing}}
}

func (fn *functions) lookup(args []Value) Value {
	result := fn.LookUp(args[0], args[1])
	cause := causeOf(result)
	switch o, known := args[0].(*Object); {
	case len(args) == 2 || IsFailure(result) && cause != MissingKey:
		return result
	case cause == MissingKey && known && o.typed():
		// The default is given the type of the elements.
		if !o.Element.HasDynamicTypes() {
			return fn.convert(args[2], Constraint{Type: o.Element})
		}
		withElement := func() []Value { return append(fn.ForceAll(o.Items[:min(1, len(o.Items))]), args[2]) }
		return fn.unifier.unify(args[2], fn.unifier.peersAmong(withElement))
	case cause == MissingKey:
		return args[2]
	case known && !IsUnknown(args[1]), is[*Record](args[0]) && fn.surelyHas(args[0], args[1]):
		return result
	}
	fn.doubts++
	if vague, oneOf := asChoice(args[0]); oneOf {
		return fn.eachOption(vague, func(option Value) Value { return fn.lookup([]Value{option, args[1], args[2]}) })
	}
	return firstOf(result, args[2])
}

func (fn *functions) surelyHas(v, key Value) bool {
	before := fn.doubts
	fn.Index(v, key)
	return fn.doubts == before
}

// LookUp is lookup() without its default.
func (in *Interpreter) LookUp(collection, key Value) Value {
	in.watch.Used(collection, AsMap)
	switch collection := collection.(type) {
	case *Object:
		if result := in.indexObject(collection, key); causeOf(result) != OnSingle {
			return result
		}
		return Failure{Cause: MissingKey}
	case *Unknown, *Record:
		result := in.Index(collection, in.toText(key))
		if cause := causeOf(result); cause == NoCause || cause == MissingKey {
			return result
		}
		return Anything
	}
	if name, is := key.(Text); is {
		in.watch.AskedFor(collection, name.S)
	}
	return cannot(collection)
}

func (fn *functions) merge(args []Value) Value {
	items := map[string]*Thunk{}
	var from Provenance
	for _, arg := range args {
		if IsNull(arg) {
			continue
		}
		o, problem := fn.needObject(arg)
		if problem != nil {
			return problem
		} else if len(items)+len(o.Keys) > maxElements {
			return fn.past(limitElements)
		}
		fn.Spend(len(o.Keys))
		for at, key := range o.Keys {
			items[key] = o.Items[at]
		}
		from.Sizer = max(from.Sizer, o.Sizer)
		from.KeyedBy = cmp.Or(o.KeyedBy, from.KeyedBy)
	}
	return newObject(items, from)
}

func (fn *functions) zipmap(keys *List, args []Value) Value {
	values, problem := fn.needList(args[1])
	switch {
	case problem != nil:
		return problem
	case values.Set:
		return failed
	case len(keys.Items) != len(values.Items):
		return refused
	}
	items := make(map[string]*Thunk, len(keys.Items))
	for at, item := range keys.Items {
		key, problem := fn.needText(fn.Force(item))
		if problem != nil {
			return problem
		}
		items[key.S] = values.Items[at]
	}
	return newObject(items, Provenance{Sizer: keys.Sizer})
}

func (fn *functions) transpose(o *Object, _ []Value) Value {
	fn.watch.Enumerated(o)
	var keys []Text
	var items []*Thunk
	for at, item := range o.Items {
		l, problem := fn.needList(fn.Force(item))
		if problem != nil {
			return problem
		} else if len(keys)+len(l.Items) > maxElements {
			return fn.past(limitElements)
		}
		for _, element := range fn.ForceAll(l.Items) {
			key, known := fn.toText(element).(Text)
			if !known {
				return cannot(element)
			}
			keys = append(keys, key)
			items = append(items, Ready(o.Key(at)))
		}
	}
	from := Provenance{Sizer: max(o.Sizer, ByFilter), Typing: Typing{Element: cty.List(cty.String)}}
	return fn.groupByKey(keys, items, true, from)
}

package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// needList returns the list that v is, or else the result of a function that needs one.
func (fn *functions) needList(v Value) (*List, Value) {
	fn.watch.Used(v, AsList)
	if l, ok := v.(*List); ok {
		return l, nil
	}
	return nil, cannot(v)
}

func (fn *functions) length(v Value) Value {
	if size, sized := SizeOf(v); sized {
		fn.watch.Enumerated(v)
		return Number(size)
	}
	if fn.watch.Undecided(v) {
		fn.watch.Used(v, AsList)
		return Anything
	}
	switch v := v.(type) {
	case Text:
		fn.watch.Among(v, []string{""})
		return fn.callLibrary(countCharacters, []Value{v}, fn.log.Mark())
	case *Unknown:
		size := opaque(cty.Number, "length", v)
		size.Most = v.Most
		return size
	}
	return cannot(v)
}

func (fn *functions) contains(l *List, args []Value) Value {
	if IsNull(args[1]) {
		if failure := fn.refusal(containsNull, NoCause); failure != nil {
			return failure
		}
	} else if wanted, ok := args[1].(Text); ok {
		fn.watch.AskedFor(l, wanted.S)
	}
	found := fn.decide(true, len(l.Items), func(at int) Value { return fn.Equal(fn.Force(l.Items[at]), args[1]) })
	if wanted, ok := args[1].(Text); ok && wanted.From != nil && found == Bool(true) {
		// A match rests on itself alone, but the other elements are still worth trying.
		var elements []Value
		fn.Peek(func() { elements = fn.ForceAll(l.Items) })
		for _, element := range elements {
			fn.watch.Compared(wanted, element)
		}
	}
	return found
}

func (fn *functions) index(l *List, args []Value) Value {
	if l.Set {
		return failed
	}
	for at, item := range l.Items {
		if same := fn.Equal(fn.Force(item), args[1]); same == Bool(true) {
			return Number(at)
		} else if same != Bool(false) {
			return same
		}
	}
	return refused
}

func (fn *functions) allOrAny(l *List, decisive Bool) Value {
	return fn.decide(decisive, len(l.Items), func(at int) Value {
		if element := fn.Force(l.Items[at]); !IsNull(element) {
			return fn.toBool(element)
		}
		return Bool(false)
	})
}

func (fn *functions) sum(l *List, _ []Value) Value {
	if len(l.Items) == 0 {
		return refused
	}
	return fn.fold(fn.ForceAll(l.Items), func(a, b Number) Value { return arithmetic(hclsyntax.OpAdd, a, b) })
}

func (fn *functions) one(l *List, _ []Value) Value {
	switch len(l.Items) {
	case 0:
		return Null{}
	case 1:
		return fn.Force(l.Items[0])
	}
	return refused
}

func (fn *functions) coalesce(args []Value) Value {
	if unalike(args) {
		return failed
	}
	with := fn.unifier.peersAmong(func() []Value { return args })
	var possible []Value
	for _, arg := range args {
		t, isText := arg.(Text)
		if isText {
			fn.watch.Used(t, AsFilled)
		}
		if IsNull(arg) || isText && t.S == "" {
			continue
		}
		possible = append(possible, fn.unifier.unify(arg, with))
		if vague, unknown := arg.(*Unknown); !unknown || vague.Filled {
			break
		}
	}
	switch {
	case len(possible) == 0:
		return refused
	case len(possible) == 1 && !IsUnknown(possible[0]):
		return possible[0]
	}
	result := firstOf(possible...)
	result.Filled = is[Text](possible[len(possible)-1])
	if result.Filled {
		result.Type = cty.String
	}
	return result
}

func (fn *functions) coalesceList(args []Value) Value {
	isNoList := func(arg Value) bool {
		l, isList := arg.(*List)
		isSet := isList && l.Set
		return isScalar(arg) || is[*Object](arg) || isSet
	}
	if slices.ContainsFunc(args, isNoList) {
		return failed
	}
	for _, arg := range args {
		if l, problem := fn.needList(arg); problem != nil && !IsNull(arg) {
			return problem
		} else if problem == nil && len(l.Items) > 0 {
			return l
		}
	}
	return refused
}

func (fn *functions) concat(args []Value) Value {
	joined := &List{Provenance: Provenance{Typing: ProvenanceOf(args[0]).Typing}}
	mixed := false
	for _, arg := range args {
		l, problem := fn.needList(arg)
		switch {
		case problem != nil:
			return problem
		case l.Set:
			return failed
		case len(joined.Items)+len(l.Items) > maxElements:
			return fn.past(limitElements)
		}
		fn.Spend(len(l.Items) / bytesPerStep)
		joined.Items = append(joined.Items, l.Items...)
		joined.Sizer = max(joined.Sizer, l.Sizer)
		// Lists make a list, with elements of one type. A tuple among them makes a tuple.
		if l.Structural || !l.typed() && !joined.Structural {
			joined.Typing = l.Typing
		}
		if l.typed() && joined.typed() && mayDiffer(l.Element, joined.Element) {
			mixed = true
		}
	}
	if mixed && joined.typed() {
		return fn.convert(joined, listType)
	}
	return joined
}

// mayDiffer takes two types that are only partly known for different ones.
func mayDiffer(a, b cty.Type) bool { return !a.Equals(b) || a.HasDynamicTypes() }

func (fn *functions) compact(l *List, _ []Value) Value {
	kept := &List{Provenance: Provenance{Sizer: l.Sizer, Typing: Typing{Element: cty.String}}}
	for _, element := range fn.ForceAll(l.Items) {
		if IsNull(element) {
			continue
		}
		switch converted := fn.toText(element).(type) {
		case Text:
			fn.watch.Used(converted, AsFilled)
			if converted.S != "" {
				kept.Items = append(kept.Items, Ready(converted))
			}
		case *Unknown:
			if !converted.Filled {
				return Anything
			}
			kept.Items = append(kept.Items, Ready(converted))
		default:
			return converted
		}
	}
	return kept
}

func (fn *functions) flatten(l *List, _ []Value) Value {
	flat := &List{Provenance: Provenance{Sizer: l.Sizer, Typing: structural}}
	for pending := reversed(l.Items); len(pending) > 0; {
		item := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch element := fn.Force(item).(type) {
		case *List:
			pending = append(pending, reversed(element.Items)...)
			flat.Sizer = max(flat.Sizer, element.Sizer)
		case *Unknown:
			if element.Type.IsPrimitiveType() || element.isMap() {
				flat.Items = append(flat.Items, item)
				break
			}
			fn.watch.Used(element, AsList)
			return Anything
		case Failure:
			return element
		default:
			flat.Items = append(flat.Items, item)
		}
		if len(flat.Items)+len(pending) > maxElements {
			return fn.past(limitElements)
		}
	}
	return flat
}

func (fn *functions) reverse(l *List, _ []Value) Value {
	fn.Spend(len(l.Items) / bytesPerStep)
	return &List{Items: reversed(l.Items), Provenance: Provenance{Sizer: l.Sizer, Typing: l.Typing}}
}

func reversed(items []*Thunk) []*Thunk {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

func (fn *functions) slice(l *List, args []Value) Value {
	var bounds [2]int
	for at := range bounds {
		v := fn.toNumber(args[at+1])
		n, ok := v.(Number)
		bound, whole := n.Whole()
		if !ok || !whole {
			return cannot(v)
		}
		bounds[at] = bound
	}
	if l.Set {
		return failed
	} else if bounds[0] < 0 || bounds[0] > bounds[1] || bounds[1] > len(l.Items) {
		return refused
	}
	return &List{Items: l.Items[bounds[0]:bounds[1]], Provenance: Provenance{Sizer: l.Sizer, Typing: l.Typing}}
}

func (fn *functions) product(args []Value) Value {
	rows := [][]*Thunk{nil}
	result := &List{}
	for _, arg := range args {
		l, problem := fn.needList(arg)
		if problem != nil {
			return problem
		} else if len(rows)*len(l.Items) > maxElements {
			return fn.past(limitElements)
		}
		rows = extended(rows, fn.converter.convertItems(l.Items, listType))
		if fn.Spend(len(rows) * len(args)) {
			return Anything
		}
		result.Set = result.Set || l.Set
		result.Sizer = max(result.Sizer, l.Sizer)
	}
	for _, row := range rows {
		result.Items = append(result.Items, Ready(&List{Items: row}))
	}
	if result.Set {
		return fn.ToSet(result)
	}
	return result
}

// extended returns each row with each of the items after it, in the order of setproduct().
func extended(rows [][]*Thunk, items []*Thunk) (longer [][]*Thunk) {
	for _, row := range rows {
		for _, item := range items {
			longer = append(longer, append(slices.Clip(row), item))
		}
	}
	return longer
}

func (fn *functions) matchKeys(args []Value) Value {
	var lists [3]*List
	for at := range lists {
		var problem Value
		if lists[at], problem = fn.needList(args[at]); problem != nil {
			return problem
		}
	}
	values := lists[0]
	keys := lists[1]
	sought := lists[2]
	if len(values.Items) != len(keys.Items) {
		return refused
	}
	// The keys and those that are sought are given one type.
	all := fn.converter.convertItems(slices.Concat(keys.Items, sought.Items), listType)
	kept := &List{Provenance: Provenance{Sizer: max(values.Sizer, ByFilter), Typing: ofAnything}}
	for at, item := range fn.converter.convertItems(values.Items, listType) {
		switch found := fn.decide(true, len(sought.Items), func(other int) Value {
			return fn.Equal(fn.Force(all[at]), fn.Force(all[len(keys.Items)+other]))
		}); found {
		case Bool(true):
			kept.Items = append(kept.Items, item)
		case Bool(false):
		default:
			return found
		}
	}
	return kept
}

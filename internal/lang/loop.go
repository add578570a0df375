package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// splatSource returns what a splat runs over: null is no element, and a single object one.
func (in *Interpreter) splatSource(source Value) Value {
	in.watch.Used(source, AsList)
	switch source := source.(type) {
	case *List, Failure:
		return source
	case *Unknown:
		return in.walker.unknownSplatSource(source)
	case Null:
		if source.Type.IsListType() || source.Type.IsSetType() || source.Type.IsTupleType() {
			return Failure{Cause: OnNull}
		}
		return &List{Provenance: Provenance{Sizer: ByFilter, Typing: structural}}
	}
	return &List{Items: []*Thunk{Ready(source)}}
}

func (w *walker) unknownSplatSource(source *Unknown) Value {
	if _, oneOf := source.Term.(*Choice); oneOf {
		lists := w.eachOption(source, w.splatSource)
		lists.Most = source.Most
		return lists
	} else if source.isMap() || source.Type.IsPrimitiveType() {
		return w.gathered(someList, operation("[*]", source), tupleOf(source))
	}
	return source
}

func (w *walker) splat(expr *hclsyntax.SplatExpr, s *Scope) Value {
	switch source := w.splatSource(w.Eval(expr.Source, s)).(type) {
	case *List:
		w.keep(len(source.Items))
		items := make([]*Thunk, len(source.Items))
		for at, item := range source.Items {
			var problem Value
			if items[at], problem = w.element(expr.Each, s.Bind(splatItem, item)); problem != nil {
				return problem
			}
		}
		return &List{Items: items, Provenance: Provenance{Sizer: source.Sizer}}
	case *Unknown:
		w.doubts++
		each := func(item Value) Value { return w.Eval(expr.Each, s.Bind(splatItem, Ready(item))) }
		result := w.eachElement(source, someList, operation(OpFor, source), each)
		result.Most = source.Most
		return result
	default:
		return source
	}
}

func bindFor(expr *hclsyntax.ForExpr, key, element *Thunk, s *Scope) *Scope {
	if expr.KeyVar == "" {
		return s.Bind(expr.ValVar, element)
	}
	return s.Bind(expr.KeyVar, key).Bind(expr.ValVar, element)
}

func (w *walker) comprehension(expr *hclsyntax.ForExpr, s *Scope) Value {
	over := w.Eval(expr.CollExpr, s)
	if result := w.knownComprehension(expr, over, s); result != Anything {
		return result
	}
	ty := someMap
	if expr.KeyExpr == nil {
		ty = someList
	}
	return several(ty, operation(OpFor, over), func() []Entry { return w.possibleResults(expr, over, s) })
}

// knownComprehension returns Anything when the collection, a condition or a key is unknown.
func (w *walker) knownComprehension(expr *hclsyntax.ForExpr, over Value, s *Scope) Value {
	scopes := w.ForScopes(expr, over, s)
	if scopes.Problem != nil {
		return scopes.Problem
	} else if w.keep(scopes.Size) {
		return Anything
	}
	from := Provenance{Sizer: ProvenanceOf(over).Sizer, Typing: structural}
	if expr.CondExpr != nil {
		from.Sizer = max(from.Sizer, ByFilter)
	}
	var keys []Text
	var items []*Thunk
	for at := range scopes.Size {
		inner := scopes.At(at)
		if expr.CondExpr != nil {
			if keep := w.toBool(w.evalKey(expr.CondExpr, inner)); keep == Bool(false) {
				continue
			} else if keep != Bool(true) {
				return cannot(keep)
			}
		}
		if expr.KeyExpr != nil {
			key, problem := w.needText(w.evalKey(expr.KeyExpr, inner))
			if problem != nil {
				return problem
			}
			keys = append(keys, key)
		}
		item, problem := w.element(expr.ValExpr, inner)
		if problem != nil {
			return problem
		}
		items = append(items, item)
	}
	if expr.KeyExpr == nil {
		return &List{Items: items, Provenance: from}
	}
	if KeepsKeys(expr) {
		from.KeyedBy = ProvenanceOf(over).KeyedBy
	}
	return w.groupByKey(keys, items, expr.Group, from)
}

// KeepsKeys reports whether a for expression gives each result the key of the element that it is made from.
func KeepsKeys(expr *hclsyntax.ForExpr) bool {
	key, isName := config.Unwrap(expr.KeyExpr).(*hclsyntax.ScopeTraversalExpr)
	return isName && len(key.Traversal) == 1 && key.Traversal.RootName() == expr.KeyVar
}

// possibleResults returns the entries that a for expression may make.
func (w *walker) possibleResults(expr *hclsyntax.ForExpr, over Value, s *Scope) []Entry {
	var results []Entry
	for _, entry := range w.Entries(over) {
		inner := bindFor(expr, Ready(entry.Key), entry.Item, s)
		result := Entry{Key: entry.Key, Item: Later(func() Value { return w.Eval(expr.ValExpr, inner) })}
		if expr.CondExpr != nil {
			keep := w.toBool(w.Eval(expr.CondExpr, inner))
			if keep == Bool(false) || IsFailure(keep) {
				continue
			} else if IsUnknown(keep) {
				result.If = keep
			}
		}
		if expr.KeyExpr != nil {
			result.Key = w.toText(w.Eval(expr.KeyExpr, inner))
		} else if expr.CondExpr != nil || !is[Number](entry.Key) {
			result.Key = opaque(cty.Number, OpKey, over)
		}
		if expr.Group {
			result.Item = Ready(w.gathered(someList, operation(OpFor, over), &List{Items: []*Thunk{result.Item}}))
		}
		results = append(results, result)
	}
	return slices.DeleteFunc(results, func(result Entry) bool { return IsFailure(result.Key) })
}

func (in *Interpreter) groupByKey(keys []Text, items []*Thunk, group bool, from Provenance) Value {
	byKey := make(map[string]*Thunk, len(keys))
	for at, key := range keys {
		switch earlier := byKey[key.S]; {
		case !group && earlier != nil:
			return Failure{Cause: KeyTwice, Key: key.S}
		case !group:
			byKey[key.S] = items[at]
		case earlier == nil:
			byKey[key.S] = Ready(&List{Items: []*Thunk{items[at]}, Provenance: Provenance{Sizer: from.Sizer}})
		default:
			if members, ok := earlier.value.(*List); ok {
				members.Items = append(members.Items, items[at])
			}
		}
	}
	return in.keyedWith(newObject(byKey, from), keys)
}

package plan

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
)

// collections compares two blocks, lists, sets or maps.
func (d differ) collections(path catalog.Path, before, after lang.Value) effect {
	d.depth++
	if d.depth > maxNesting || d.Now.Lang.Spend(1) {
		return anything
	}
	shape := d.shape.At(path...)
	old, wasObject := before.(*lang.Object)
	next, isObject := after.(*lang.Object)
	hasFields := shape == nil || len(shape.Children) > 0
	switch {
	case wasObject && isObject && hasFields:
		result := nothing
		for _, name := range union(old.Keys, next.Keys) {
			result = result.and(d.field(append(slices.Clip(path), name), old, next))
		}
		return d.unlessIgnored(path, result)
	case wasObject && isObject:
		return d.unlessIgnored(path, d.maps(path, old, next))
	}
	pair, isShared := d.sharedPair(path, before, after)
	if known, compared := d.longLists[pair]; compared {
		return known
	}
	// JSON may write one block as an object.
	result := d.unlessIgnored(path, d.lists(path, d.Base.Lang.OneOrMany(before), d.Now.Lang.OneOrMany(after)))
	if isShared && !d.spent() {
		d.longLists[pair] = result
	}
	return result
}

// listPair is a long list in both revisions, with all else that its effect rests on. Many objects may have the same.
type listPair struct {
	before, after *lang.List
	typ, path     string
	sure          bool
}

func (d differ) sharedPair(path catalog.Path, before, after lang.Value) (listPair, bool) {
	old, wasList := before.(*lang.List)
	next, isList := after.(*lang.List)
	if !wasList || !isList || max(len(old.Items), len(next.Items)) < model.LongList {
		return listPair{}, false
	}
	// What an object ignores within blocks is its own affair.
	if shape := d.shape.At(path...); shape == nil || len(shape.Children) > 0 || d.ignoresPartOf(path) {
		return listPair{}, false
	}
	return listPair{old, next, d.typ, path.String(), d.after.Sure()}, true
}

// unlessIgnored takes away the certainty of a difference that may lie in an element which ignore_changes names.
func (d differ) unlessIgnored(path catalog.Path, e effect) effect {
	shape := d.shape.At(path...)
	if d.ignoresPartOf(path) && (shape == nil || len(shape.Children) == 0) {
		e.least = NoOp
	}
	return e
}

func (d differ) maps(path catalog.Path, before, after *lang.Object) effect {
	result := nothing
	for _, key := range union(before.Keys, after.Keys) {
		result = result.and(d.element(path, d.Base.Lang.ValueOf(before, key), d.Now.Lang.ValueOf(after, key)))
	}
	return result
}

// element compares two elements of the collection at a path, which has no default for them.
func (d differ) element(path catalog.Path, before, after lang.Value) effect {
	switch {
	case hasElements(before) && hasElements(after):
		return d.collections(path, before, after)
	case lang.IsNull(before) && lang.IsNull(after):
		return nothing
	case lang.IsNull(before) || lang.IsNull(after):
		return d.changed(path, differentIf(lang.IsSubstantial(before) || lang.IsSubstantial(after)))
	}
	return d.whole(path, before, after)
}

// lists compares by position where the schema says that order counts, and otherwise as sets.
func (d differ) lists(path catalog.Path, before, after []lang.Value) effect {
	shape := d.shape.At(path...)
	inOrder := anything
	if len(before) == len(after) {
		inOrder = nothing
		for at := range before {
			inOrder = inOrder.and(d.element(path, before[at], after[at]))
		}
	}
	ordered := shape != nil && (shape.Nesting == catalog.List || d.typ == builtinType)
	switch {
	case len(before) == len(after) && (ordered || len(before) == 1 || inOrder.most == NoOp):
		return inOrder
	case ordered:
		return d.changed(path, lang.Different)
	}
	return d.sets(path, before, after)
}

// builtinType is the resource that the engines implement themselves, which compares its values exactly.
const builtinType = "terraform_data"

// sets finds an element of one side that the other surely lacks, or else that each has all of the other's.
func (d differ) sets(path catalog.Path, before, after []lang.Value) effect {
	compare := func(old, next lang.Value) lang.Verdict { return d.element(path, old, next).relation() }
	farthest := d.farthest(before, after, compare, func(Revision, lang.Value) bool { return true })
	switch {
	case d.spent():
		return anything
	case farthest == lang.Different:
		for _, next := range after {
			if source := d.pending(next); source != nil {
				return d.renewed(path, d.shape.Replacing(path...), source)
			}
		}
	case d.shape.At(path...) == nil:
		farthest = lang.Unclear
	}
	return d.changed(path, farthest)
}

// farthest returns how far the farthest element of either side is from the nearest of the other. An element that does
// not count makes it Unclear at most.
func (d differ) farthest(
	before, after []lang.Value, compare func(old, next lang.Value) lang.Verdict, counts func(Revision, lang.Value) bool,
) lang.Verdict {
	farthest := lang.Same
	search := func(side Revision, these, those []lang.Value, compare func(this, that lang.Value) lang.Verdict) {
		// Most edits keep the order, so each search starts after the last match.
		start := 0
		for at := 0; at < len(these) && farthest != lang.Different; at++ {
			nearest := lang.Different
			for step := 0; step < len(those) && nearest != lang.Same && !d.Now.Lang.Spend(1); step++ {
				nearest = min(nearest, compare(these[at], those[(start+step)%len(those)]))
				if nearest == lang.Same {
					start += step + 1
				}
			}
			if nearest == lang.Different && !counts(side, these[at]) {
				nearest = lang.Unclear
			}
			farthest = max(farthest, nearest)
		}
	}
	search(d.Now, after, before, func(next, old lang.Value) lang.Verdict { return compare(old, next) })
	search(d.Base, before, after, compare)
	return farthest
}

func (e effect) relation() lang.Verdict {
	if e.most == NoOp {
		return lang.Same
	}
	return differentIf(e.least > NoOp && !e.cause.Sometimes)
}

package plan

// An edit to a provider's block changes resources whose own text is untouched. A new default tag updates each resource
// that has tags and does not set that one itself, and a new region puts in doubt each that names none.

import (
	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// inherited returns the effect of what the object takes from its provider's block.
func (d differ) inherited() effect {
	result := nothing
	for _, row := range d.Now.Catalog.Inherited(d.typ) {
		own := d.shape.At(row.Argument)
		if own == nil || !own.Settable || row.Merged != "" && d.shape.At(row.Merged) == nil {
			continue
		}
		before := d.Base.providerValue(d.before, row.From)
		after := d.Now.providerValue(d.after, row.From)
		if d.Same(before, after) {
			continue
		}
		one := d.fallback(row)
		if row.Merged != "" {
			one = d.merged(row, before, after)
		}
		one.cause.FromProvider = row.From
		result = result.and(one)
	}
	return result
}

// providerValue returns what the block of an instance's provider has at a path, or null.
func (r Revision) providerValue(instance *lang.Instance, path catalog.Path) lang.Value {
	if path == nil {
		return lang.Null{}
	}
	if values := r.Lang.At(r.View.ProviderArgument(instance, path[0]), path[1:]); len(values) > 0 {
		return values[0]
	}
	return lang.Null{}
}

// takenFromProvider returns what the object of the base was made with for an argument that it does not write, or null.
func (d differ) takenFromProvider(argument string) lang.Value {
	for _, row := range d.Base.Catalog.Inherited(d.typ) {
		if row.Argument == argument && row.Merged == "" && d.shape.At(argument) != nil {
			return d.Base.providerValue(d.before, row.From)
		}
	}
	return lang.Null{}
}

// fallback is the effect of a new value for resources that write none. Providers differ in what they make of that.
func (d differ) fallback(row catalog.Inherited) effect {
	if lang.IsSubstantial(d.Now.Lang.ValueAt(d.after, row.Argument)) {
		return nothing
	}
	return d.edited(catalog.Path{row.Argument}, lang.Unclear, catalog.NotKnown)
}

// merged is the effect of a new map, whose keys the resource's own override.
func (d differ) merged(row catalog.Inherited, before, after lang.Value) effect {
	if d.after.Resource.Ignores([]string{row.Merged}) != nil {
		return nothing
	}
	old, wasMap := asMap(before)
	next, isMap := asMap(after)
	own, ownIsMap := asMap(d.Now.Lang.ValueAt(d.after, row.Argument))
	relation := lang.Unclear
	if wasMap && isMap {
		relation = lang.Same
		for _, key := range union(old.Keys, next.Keys) {
			if lang.IsNull(d.Now.Lang.ValueOf(own, key)) {
				relation = max(relation, d.Compare(d.Base.Lang.ValueOf(old, key), d.Now.Lang.ValueOf(next, key)))
			}
		}
	}
	if !ownIsMap || !lang.IsNull(d.Now.providerValue(d.after, row.Unless)) {
		relation = min(relation, lang.Unclear)
	}
	replacing := catalog.Sometimes
	if d.shape.Replacing(row.Argument) == catalog.Never {
		replacing = catalog.Never
	}
	return d.edited(catalog.Path{row.Merged}, relation, replacing)
}

// asMap returns an empty map for null, and also for a value whose keys are not known.
func asMap(v lang.Value) (_ *lang.Object, known bool) {
	if object, is := v.(*lang.Object); is {
		return object, true
	}
	return &lang.Object{}, lang.IsNull(v)
}

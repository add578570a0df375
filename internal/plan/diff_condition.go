package plan

// Some edits replace an object only for some values: a subnetwork grows in place, and shrinks by being made again. The
// catalogue has a condition on the old and the new arguments for those, and this file reads the arguments for it as the
// provider sees them: with defaults and what the cloud fills in.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// byValues returns what an edit does to this object, given what the shape says of such edits in general. It reports
// whether a condition leaves that open.
func (d differ) byValues(path catalog.Path, general catalog.Replacement) (_ catalog.Replacement, open bool) {
	if general == catalog.Always {
		return general, false
	}
	result := general
	for _, row := range d.Now.Catalog.Replacements(d.typ) {
		if !isUnder(row.Argument, path) {
			continue
		}
		isOwn := len(row.Argument) == len(path)
		switch answer := row.Holds(d.subject()); {
		case isOwn && answer == catalog.Yes:
			return catalog.Always, false
		case answer != catalog.No:
			// A block that comes or goes may or may not edit an argument in it.
			open = true
		case isOwn && general != catalog.NotKnown:
			result = catalog.Never
		}
	}
	if open {
		return catalog.Sometimes, true
	}
	return result, false
}

func (d differ) subject() catalog.Subject { return catalog.Subject{Old: d.oldValues, New: d.newValues} }

var unknownValues = []catalog.Value{catalog.Unknown}

func (d differ) oldValues(path catalog.Path) []catalog.Value {
	if d.before.Resource.Ignores(path) != nil {
		return unknownValues
	}
	values, shape := d.written(d.Base, d.before, path), d.shape.At(path...)
	if values != nil || shape == nil || shape.Unset == catalog.UnsetNull || shape.Unset == catalog.UnsetDefault {
		return values
	}
	switch fill := d.fill(path); {
	case fill == nil:
		return unknownValues
	case fill.With == catalog.FilledWithValue:
		return []catalog.Value{catalog.Known(fill.Value)}
	}
	return nil
}

func (d differ) newValues(path catalog.Path) []catalog.Value {
	if d.after.Resource.Ignores(path) != nil || d.pending(d.Now.Lang.ValueAt(d.after, path...)) != nil {
		return unknownValues
	}
	values := d.written(d.Now, d.after, path)
	if shape := d.shape.At(path...); values == nil && shape != nil && shape.Kept {
		return d.oldValues(path)
	}
	return values
}

// written returns what an instance writes at a path, or else the provider's default, or nil.
func (d differ) written(side Revision, instance *lang.Instance, path catalog.Path) []catalog.Value {
	values := side.View.ReaderOf(instance)(path)
	if slices.ContainsFunc(values, func(v catalog.Value) bool { return v != catalog.Value{} }) {
		return values
	}
	shape, inBlock := d.shape.At(path...), path[:len(path)-1]
	if shape != nil && shape.Unset == catalog.UnsetDefault && !lang.IsAbsent(side.Lang.ValueAt(instance, inBlock...)) {
		return []catalog.Value{catalog.Known(shape.Default)}
	}
	return nil
}

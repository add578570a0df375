package model

import (
	"cmp"
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// influence is all that has a say in an argument of one instance.
type influence struct {
	// set is false when the argument is left out, or is null or empty.
	set bool
	// whole is false when a limit hid some of it.
	whole bool
	// references are the unknown values in it, and leaves the known scalars and the files.
	references []lang.Origin
	leaves     []*lang.Note
}

// influenceOn needs a View that notes leaves.
func (v *View) influenceOn(instance *lang.Instance, at catalog.Path) (found influence) {
	found.whole = v.Ask(instance.Resource.Module, instance.Resource.Block, func() {
		for _, argument := range v.ArgumentsOf(instance, at) {
			found.set = found.set || isSet(argument.Value)
			found.references = append(found.references, v.Origins(argument.Value, lang.Influences)...)
		}
		found.leaves = v.Leaves()
	})
	found.references = slices.DeleteFunc(found.references, func(o lang.Origin) bool {
		_, known := lang.TextOf(o.Value)
		return known
	})
	return found
}

// varies reports whether the value rests on an input or on another object, and so is expected to change.
func (i influence) varies() bool {
	return slices.ContainsFunc(i.references, func(o lang.Origin) bool { return o.Kind != lang.FromText })
}

// shares reports whether a name is made from something that another argument is made from, and whether by a hash of it.
func (v *View) shares(name, other influence) (shared, hashed bool) {
	theirs := map[*lang.Note]bool{}
	for _, leaf := range other.leaves {
		theirs[cmp.Or(leaf.Leaf, leaf)] = true
	}
	for _, leaf := range name.leaves {
		if theirs[cmp.Or(leaf.Leaf, leaf)] {
			shared = true
			hashed = hashed || leaf.Leaf != nil
		}
	}
	for _, ours := range name.references {
		isSame := func(o lang.Origin) bool { return ours.Overlaps(o) || v.computedAlike(ours, o) }
		if slices.ContainsFunc(other.references, isSame) {
			shared = true
			hashed = hashed || ours.Hashed
		}
	}
	return shared, hashed
}

// computedAlike reports whether two unknown results are one, as the same field of a data file that is missing is.
func (v *View) computedAlike(a, b lang.Origin) bool {
	return a.Kind == lang.FromText && b.Kind == lang.FromText &&
		(&lang.Comparison{Before: v.Interpreter, After: v.Interpreter}).Compare(a.Value, b.Value) == lang.Same
}

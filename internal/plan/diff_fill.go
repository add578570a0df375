package plan

// An argument that was never written still has a value in the state, and writing that value changes nothing:
//
//	 resource "aws_acm_certificate" "site" {
//	+  key_algorithm = "RSA_2048"
//
// while any other replaces the certificate. The schema says only that the argument is computed, so the catalogue says
// what the cloud fills in. Without a row, such an edit is unknown.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// fill returns what the object surely holds for an argument that the base does not write, or nil.
func (d differ) fill(path catalog.Path) *catalog.Fill {
	for _, fill := range d.Base.Catalog.Fills(d.before.Resource.Type) {
		if slices.Equal(fill.Argument, path) && d.Base.View.Meets(d.before, fill.When) == catalog.Yes {
			// One that was imported may have been made with any settings.
			wasImported := len(d.imports()[d.before.Resource.Address()]) > 0
			isSetElsewhere := slices.ContainsFunc(fill.SetBy, func(typ string) bool { return d.managed()[typ] })
			if wasImported || isSetElsewhere || d.hadOlderArgument() {
				break
			}
			return &fill
		}
	}
	return nil
}

// hadOlderArgument reports whether the base writes an argument that the provider has since dropped. That may be another
// name of the one at hand, as the name of an aws_db_instance was of db_name.
func (d differ) hadOlderArgument() bool {
	isDropped := func(name string) bool { return d.shape.At(name) == nil }
	return slices.ContainsFunc(d.Base.Lang.Body(d.before).Keys, isDropped)
}

func managedTypes(tree *config.Tree) map[string]bool {
	types := map[string]bool{}
	for _, r := range tree.Resources() {
		types[r.Type] = types[r.Type] || r.Mode == config.Managed
	}
	return types
}

// overFill is the effect of writing an argument over what the cloud has filled in.
func (d differ) overFill(path catalog.Path, fill *catalog.Fill, after lang.Value) effect {
	replacing := d.shape.Replacing(path...)
	switch fill.With {
	case catalog.FilledWithValue:
		return d.whole(path, lang.Text{S: fill.Value}, after)
	case catalog.FilledWithBlock:
		if !hasElements(after) {
			return d.changed(path, lang.Unclear)
		}
		d.inFilledBlock = true
		return d.collections(path, &lang.Object{}, after)
	}
	if shape := d.shape.At(path...); shape != nil && shape.Added == catalog.Always {
		replacing = catalog.Always
	}
	if source := d.pending(after); source != nil {
		return d.renewed(path, replacing, source)
	} else if fill.With == catalog.FilledWithOwn {
		return d.edited(path, differentIf(isManaged(after)), replacing)
	}
	return d.edited(path, differentIf(d.Now.isSubstantial(after)), replacing)
}

// isManaged reports whether a value identifies an object that the configuration manages.
func isManaged(v lang.Value) bool {
	attribute, is := lang.TermOf[*lang.Attribute](v)
	return is && attribute.Of.Resource.Mode == config.Managed && lang.IsIdentifier(attribute.Name)
}

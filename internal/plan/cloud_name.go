package plan

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// NameRelation is what their names in the cloud say about an object of the base and one of the new revision.
type NameRelation int

const (
	// Untold is for objects that have no name, or whose names the source does not show.
	Untold NameRelation = iota
	// SameName is for one object, as far as a name can tell.
	SameName
	// OtherName is for two objects.
	OtherName
)

// NamePaths returns the arguments that together name an instance in the cloud: its own name, and then its parents.
func (c *Comparer) NamePaths(instance *lang.Instance) []catalog.Path {
	if store := c.Now.Catalog.Store(instance.Resource.Type); store != nil && len(store.Names) > 0 {
		return store.Names
	} else if unique := c.Now.UniqueName(instance.Resource); unique != nil {
		return append([]catalog.Path{{unique.Argument}}, unique.Scope...)
	}
	return nil
}

func (c *Comparer) nameText(o *Object) string { return c.NameText(c.SideOf(o), o.Instance()) }

// NameText returns the known text in the name of an instance. Objects with the same name agree in it.
func (c *Comparer) NameText(r Revision, instance *lang.Instance) string {
	paths := c.NamePaths(instance)
	if len(paths) == 0 {
		return ""
	}
	return r.Lang.KnownText(r.Lang.ValueAt(instance, paths[0]...))
}

// CompareNames holds the name that one object has in the base against the name that another is to have.
func (c *Comparer) CompareNames(old, next *Object) NameRelation {
	paths := c.NamePaths(next.After)
	if len(paths) == 0 {
		return Untold
	}
	d := c.differ(old.Before, next.After)
	var parts []NameRelation
	believed := c.Ask(func() {
		for at, path := range paths {
			parts = append(parts, d.namePart(path, at == 0))
		}
		// Names that are made up from one prefix are not the same, but those from two prefixes differ.
		if unique := c.Now.UniqueName(next.After.Resource); unique != nil && unique.Prefix != "" {
			if d.namePart(catalog.Path{unique.Prefix}, true) == OtherName {
				parts = append(parts, OtherName)
			}
		}
	})
	switch {
	case believed && slices.Contains(parts, OtherName):
		return OtherName
	case !believed || slices.Contains(parts, Untold):
		return Untold
	}
	return SameName
}

// Namesakes reports whether an object is to have the name that another has in the base, in the same place.
func (c *Comparer) Namesakes(old, next *Object) bool {
	return c.CompareNames(old, next) == SameName && c.InOnePlace(old, next)
}

// namePart compares one argument of a name. Where neither sets it, a parent is the provider's, and an own name made up.
func (d differ) namePart(path catalog.Path, isOwn bool) NameRelation {
	before, after := d.Base.Lang.ValueAt(d.before, path...), d.Now.Lang.ValueAt(d.after, path...)
	switch {
	case d.before.Resource.Ignores(path) != nil:
		return Untold
	case lang.IsNull(before) && lang.IsNull(after) && !isOwn:
		return SameName
	case lang.IsNull(before) || lang.IsNull(after):
		return Untold
	}
	switch e := d.value(path, before, after); {
	case e.relation() == lang.Same:
		return SameName
	case e.relation() == lang.Different && (e.cause.Through == nil || d.differEvenSo(before, after, e.cause.Through)):
		return OtherName
	}
	return Untold
}

// differEvenSo takes two names that differ because the new one comes from a new object, such as a parent or a random
// suffix. That object may only have been renamed too, unless their known text or its own name says otherwise.
func (d differ) differEvenSo(before, after lang.Value, source *Object) bool {
	if d.Base.Lang.KnownText(before) != d.Now.Lang.KnownText(after) {
		return true
	}
	mayBeSource := func(origin lang.Origin) bool {
		former := d.Of[origin.Instance]
		isLikeSource := former != nil && former.Action == Delete && former.Type() == source.Type()
		return isLikeSource && !d.Now.Lang.Spend(1) && d.CompareNames(former, source) != OtherName
	}
	return source.Action == Create && !slices.ContainsFunc(d.Base.Lang.Origins(before, lang.Influences), mayBeSource)
}

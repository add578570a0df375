package model

// A name that is put together from variables is checked only once they have values: in a plan of one environment, or,
// with a random part, halfway through its apply. This file draws a sketch of each name that the catalogue has a limit
// for, and holds it to that limit.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// InvalidName is a name, or a prefix for one, that breaks a limit whatever its unknown parts come to.
type InvalidName struct {
	Instance *lang.Instance
	Written  lang.Argument
	Limit    catalog.NameLimit
	Breach   catalog.Breach
	// ByDefaults is true when it rests on a variable of the root module that only has its default.
	ByDefaults bool
}

// InvalidNames returns those that terraform validate lets through, with one instance for each place that has any.
func (m *Model) InvalidNames() []InvalidName {
	var found []InvalidName
	given, open := m.AsGiven(), m.Open()
	for _, r := range m.ManagedBlocks(m.hasNameLimit) {
		reported := map[*config.Attribute]bool{}
		for _, instance := range given.InstancesOf(r) {
			for _, name := range given.InvalidNamesOf(instance) {
				isLeftToValidate := name.Limit.RefusedBy == catalog.ByValidate && isConstant(r.Module, name.Written)
				if reported[name.Written.Attribute] || isLeftToValidate {
					continue
				}
				reported[name.Written.Attribute] = true
				name.ByDefaults = !slices.ContainsFunc(open.InstancesOf(r), func(other *lang.Instance) bool {
					return slices.ContainsFunc(open.InvalidNamesOf(other), name.isLike)
				})
				found = append(found, name)
			}
		}
	}
	return found
}

func (m *Model) hasNameLimit(r *config.Resource) bool { return m.Catalog.NameLimits(r.Type) != nil }

func (n InvalidName) isLike(other InvalidName) bool {
	return n.Written.Attribute == other.Written.Attribute && n.Breach == other.Breach
}

// InvalidNamesOf returns the names of an instance that are refused. What is refused soonest comes first.
func (v *View) InvalidNamesOf(instance *lang.Instance) []InvalidName {
	var found []InvalidName
	r := instance.Resource
	for _, limit := range v.model.Catalog.NameLimits(r.Type) {
		// An object whose name is ignored may have another, and only a validator sees the one that is written.
		if limit.RefusedBy != catalog.ByValidate && r.Ignores(limit.Argument) != nil {
			continue
		} else if limit.ExceptIn != "" && !v.isOutside(instance, limit.ExceptIn) {
			continue
		}
		for _, written := range v.ArgumentsOf(instance, limit.Argument) {
			var breaches []catalog.Breach
			whole := v.Ask(r.Module, r.Block, func() { breaches = v.breaches(limit, written.Value) })
			if whole && breaches != nil {
				found = append(found, InvalidName{
					Instance: instance, Written: written, Limit: limit, Breach: breaches[0],
				})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b InvalidName) int { return int(a.Limit.RefusedBy - b.Limit.RefusedBy) })
	return found
}

// isOutside reports whether an instance is surely in another region than the one given.
func (v *View) isOutside(instance *lang.Instance, region string) (outside bool) {
	r := instance.Resource
	v.Ask(r.Module, r.Block, func() {
		value := v.ValueAt(instance, "region")
		if lang.IsNull(value) {
			value = v.ProviderArgument(instance, "region")
		}
		own, known := lang.TextOf(value)
		outside = known && own != "" && own != region
	})
	return outside
}

// NeverCreated reports whether an instance, from any view, has a name that every examined release of its provider
// refuses, whatever a caller sets. What only the cloud refuses may be older than the limit.
func (m *Model) NeverCreated(instance *lang.Instance) bool {
	if !m.hasNameLimit(instance.Resource) {
		return false
	}
	isSure := func(name InvalidName) bool { return name.Limit.RefusedBy < catalog.ByApply && !name.Limit.Dated }
	own := m.existingTwin(instance)
	return own != nil && memo.Get(&m.neverCreated, own, func() bool {
		return slices.ContainsFunc(m.existing.InvalidNamesOf(own), isSure)
	})
}

// breaches returns those that a value has whichever of its options it turns out to be.
func (v *View) breaches(limit catalog.NameLimit, value lang.Value) (shared []catalog.Breach) {
	isBroken := func(option lang.Value) bool {
		if !isSet(option) {
			return false
		}
		own := limit.Breaches(v.sketchOf(option))
		if shared != nil {
			own = slices.DeleteFunc(own, func(b catalog.Breach) bool { return !slices.Contains(shared, b) })
		}
		shared = own
		return len(shared) > 0
	}
	if !v.Always(value, isBroken) {
		return nil
	}
	return shared
}

// isConstant reports whether terraform validate knows an argument: it is made of literals, and of locals that are. To
// that command every variable is unknown, those of called modules too.
func isConstant(module *config.Module, written lang.Argument) bool {
	seen := map[*config.Attribute]bool{}
	for queue := []*config.Attribute{written.Attribute}; len(queue) > 0; queue = queue[1:] {
		for _, ref := range queue[0].Refs() {
			_, definition := module.Definition(ref)
			if ref.Kind != config.RefLocal || definition == nil {
				return false
			} else if !seen[definition] {
				seen[definition] = true
				queue = append(queue, definition)
			}
		}
	}
	return !lang.IsUnknown(written.Value)
}

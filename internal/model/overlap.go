package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Overlap is a list in which each element claims an object, and whose edit replaces the resource. The elements that
// stay are then claimed by the old one and the new one together, as the addresses of a security group rule are.
type Overlap struct {
	Resource *config.Resource
	Written  *config.Attribute
}

// Overlaps returns those that may have several elements, in resources that create before they destroy.
func (m *Model) Overlaps() []Overlap {
	resources := m.Managed(func(r *config.Resource) bool {
		return len(m.Catalog.Identities(r.Type)) > 0 && m.Graph.Flag(r).Effective()
	})
	var found []Overlap
	given := m.AsGiven()
	for _, r := range resources {
		for _, identity := range m.Catalog.Identities(r.Type) {
			for _, argument := range identity.Arguments {
				replaces := m.ShapeOf(r).Replacing(argument...) == catalog.Always && r.Ignores(argument) == nil
				if identity.Refused && replaces && slices.ContainsFunc(given.values(r, argument), mayHaveSeveral) {
					found = append(found, Overlap{r, r.Block.Attribute(argument[0])})
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(o Overlap) bool { return o.Written == nil })
}

func mayHaveSeveral(value lang.Value) bool {
	// A list that is left to the caller is there to have several.
	if unknown, is := value.(*lang.Unknown); is && unknown.Type.IsCollectionType() {
		_, isInput := unknown.Term.(*lang.Input)
		return isInput
	}
	size, known := lang.SizeOf(value)
	return known && size > 1
}

package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Undeletable is a resource whose every delete fails, though nothing in it asks for that.
type Undeletable struct {
	Resource *config.Resource
	Row      *catalog.Undeletable
	// ByDefaults is true when a variable of the root module, which only has its default, could allow the delete.
	ByDefaults bool
}

// Undeletables returns them all.
func (m *Model) Undeletables() []Undeletable {
	resources := m.ManagedBlocks(func(r *config.Resource) bool {
		return m.Catalog.Undeletable(r.Type) != nil && !isGuarded(r)
	})
	var found []Undeletable
	given, open := m.AsGiven(), m.Open()
	for _, r := range resources {
		row := m.Catalog.Undeletable(r.Type)
		// Whoever lifts a protection is already preparing the delete.
		ways := row.Unless
		for _, protection := range m.Catalog.Protections(r.Type) {
			ways = catalog.AnyOf(ways, protection.On.Condition())
		}
		isStuckIn := func(v *View) bool {
			hasNoWay := func(i *lang.Instance) bool { return v.Meets(i, ways) == catalog.No }
			return slices.ContainsFunc(v.InstancesOf(r), hasNoWay)
		}
		if isStuckIn(given) {
			found = append(found, Undeletable{r, row, !isStuckIn(open)})
		}
	}
	return found
}

func isGuarded(r *config.Resource) bool {
	prevention := r.Lifecycle("prevent_destroy")
	return r.IsNeverDestroyed() || prevention != nil && !prevention.Is("false")
}

package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// StoreOf returns what deleting an instance loses, or nil if it surely holds no data. sure is false when that rests on
// a value which the source does not show.
func (v *View) StoreOf(instance *lang.Instance) (store *catalog.Store, sure bool) {
	store = v.model.Catalog.Store(instance.Resource.Type)
	if store == nil || instance.Resource.Mode != config.Managed {
		return nil, false
	}
	answer := v.Meets(instance, store.When)
	if answer == catalog.No {
		return nil, false
	}
	return store, answer == catalog.Yes
}

// MayStore reports whether some instance of a resource may hold data that would go with it.
func (m *Model) MayStore(r *config.Resource) bool {
	mayStore := func(instance *lang.Instance) bool {
		store, _ := m.existing.StoreOf(instance)
		return store != nil
	}
	return m.Catalog.Store(r.Type) != nil && slices.ContainsFunc(m.existing.InstancesOf(r), mayStore)
}

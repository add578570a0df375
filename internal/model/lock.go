package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lang"
)

// MayLock reports whether one instance, for as long as it stands, may refuse the delete of another.
func (v *View) MayLock(lock, other *lang.Instance) bool {
	for _, row := range v.model.Catalog.Dependencies(lock.Resource.Type) {
		if !row.Locks || !row.IsNeeded(other.Resource.Type) {
			continue
		}
		locked := v.thirds(lock, row.Arguments, row.Shared)
		isLocked := func(t third) bool { return slices.Contains(locked, t) }
		if slices.ContainsFunc(v.thirds(other, row.NeedsArguments, row.Shared), isLocked) {
			return true
		}
	}
	return false
}

package model

import (
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// SwitcherOf returns the resource whose deployments move a holder from one object to another, or nil. Such a holder
// ignores its argument on purpose, and the source does not show which object it has.
func (m *Model) SwitcherOf(holder *config.Resource) *config.Resource {
	return m.switchers()[holder]
}

func (m *Model) findSwitchers() map[*config.Resource]*config.Resource {
	switchers := map[*config.Resource]*config.Resource{}
	open := m.Open()
	for _, r := range m.Managed(func(r *config.Resource) bool { return len(m.Catalog.Switches(r.Type)) > 0 }) {
		for _, argument := range m.Catalog.Switches(r.Type) {
			for _, origin := range open.origins(r, argument, lang.Elements) {
				if holder := origin.Resource(); holder != nil && switchers[holder] == nil {
					switchers[holder] = r
				}
			}
		}
	}
	return switchers
}

package model

import (
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Twins returns a function that finds, for an instance of another view of the same configuration, the one that this
// view has at its address, or nil.
func (v *View) Twins() func(*lang.Instance) *lang.Instance {
	filed := map[*config.Resource]map[string]*lang.Instance{}
	return func(instance *lang.Instance) *lang.Instance {
		r := instance.Resource
		if filed[r] == nil {
			filed[r] = map[string]*lang.Instance{}
			for _, twin := range v.InstancesOf(r) {
				filed[r][twin.Address().ID()] = twin
			}
		}
		return filed[r][instance.Address().ID()]
	}
}

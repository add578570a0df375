package change

// Some hazards matter only to an object that is yet to be created, and others only to one that exists. These are the
// questions by which their rules tell.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Creates reports whether the change may create an instance of a resource, or replace one.
func (c *Change) Creates(r *config.Resource) bool {
	return slices.ContainsFunc(c.Plans[0].Declares[r], func(o *plan.Object) bool {
		return o.After != nil && (o.Before == nil || o.Made())
	})
}

// Applied returns the resources that have an object in the base, under whichever address.
func (c *Change) Applied() map[*config.Resource]bool {
	p := c.Plans[0]
	applied := map[*config.Resource]bool{}
	// One that the inputs switch off on both sides is as it would be in a module that has not changed.
	for _, r := range p.Now.Tree.Resources() {
		before, _ := p.Base.Tree.Locate(r.Module.Calling())
		applied[r] = before != nil && before.Resource(r.Key) != nil
	}
	for _, o := range p.Objects {
		if o.Before != nil && o.After != nil {
			applied[o.Resource()] = true
		}
	}
	return applied
}

// HadValidName reports whether the base has the object of an instance, under a name that is not refused.
func (c *Change) HadValidName(instance *lang.Instance) bool {
	p, id := c.Plans[0], instance.Address().ID()
	return slices.ContainsFunc(p.Declares[instance.Resource], func(o *plan.Object) bool {
		return o.Paired() && o.Address.ID() == id && p.Base.View.InvalidNamesOf(o.Before) == nil
	})
}

package model

// depends_on can name only what is in its own module. To make module.app.aws_instance.web wait for aws_route.out, it
// goes on the block of module.app, and so holds up all that is in there. That closes a cycle if the route waits for
// any of it.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Ordering is the depends_on that makes a resource wait for others, in the nearest module that can name them all.
type Ordering struct {
	// Block is the address of the resource or the module call that takes it, and Targets are its sorted entries.
	Block   string
	Targets []string

	in       *config.Module
	resource *config.Resource
	needs    []*config.Resource
}

// OrderingOf returns the one that makes a resource wait for some others.
func OrderingOf(r *config.Resource, needs []*config.Resource) Ordering {
	o := Ordering{in: r.Module, resource: r, needs: needs}
	for slices.ContainsFunc(needs, func(need *config.Resource) bool { return o.nameOf(need) == "" }) {
		o.in = o.in.Call.Caller
	}
	o.Block = o.in.Qualify(o.nameOf(r))
	o.Targets = slices.Sorted(slices.Values(lists.Distinct(lists.Map(needs, o.nameOf))))
	return o
}

// ClosesCycle reports whether an ordering names a whole module call, at either end, and that closes a cycle.
func (m *Model) ClosesCycle(o Ordering) bool {
	from, heldUp := o.callTo(o.resource), []*config.Resource{o.resource}
	if from != nil {
		heldUp = slices.DeleteFunc(m.Tree.Resources(), func(r *config.Resource) bool { return o.callTo(r) != from })
	}
	return slices.ContainsFunc(o.needs, func(need *config.Resource) bool {
		call := o.callTo(need)
		return slices.ContainsFunc(heldUp, func(r *config.Resource) bool {
			if call != nil {
				return call == from || m.Graph.CallDependsOn(call, r)
			}
			return from != nil && m.DependsOn(need, r)
		})
	})
}

// nameOf returns what the ordering's module calls a resource, or the call that it is under, or "" if it is in neither.
func (o Ordering) nameOf(r *config.Resource) string {
	if r.Module == o.in {
		return r.Key.String()
	} else if call := o.callTo(r); call != nil {
		return "module." + call.Name
	}
	return ""
}

// callTo returns the call in the ordering's module that a resource is under, or nil.
func (o Ordering) callTo(r *config.Resource) *config.Call {
	call := r.Module.Call
	for call != nil && call.Caller != o.in {
		call = call.Caller.Call
	}
	return call
}

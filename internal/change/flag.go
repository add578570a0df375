package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// SafeToFlag reports whether create_before_destroy can be set on a resource within this change, with no risk of a cycle
// or of a new clash of names. The name of held, which is that resource or one behind it, is taken to be dealt with.
func (c *Change) SafeToFlag(r, held *config.Resource) bool {
	return lists.All(c.Plans, func(p *plan.Plan) bool { return c.safeToFlag(p, r, held) })
}

func (c *Change) safeToFlag(p *plan.Plan, r, held *config.Resource) bool {
	if p.Order == nil {
		return false
	}
	gaining := map[*plan.Object]bool{}
	for _, heir := range append(p.Now.Graph.Dependencies(r, graph.Surely), r) {
		for _, o := range p.Declares[heir] {
			if o.Action != plan.Replace || o.CreatedFirst() {
				continue
			}
			// Its name would be given up last.
			isWanted := func(rival rivalry) bool { return rival.next != o || heir != held || rival.unique == nil }
			if slices.ContainsFunc(c.rivalriesIn(p)[o], isWanted) {
				return false
			}
			gaining[o] = true
		}
	}
	// A cycle takes a delete that comes first, and waits for one that comes last.
	for o := range gaining {
		for other := range p.Order.DeletedAfter(o) {
			if !other.CreatedFirst() && !gaining[other] {
				return false
			}
		}
	}
	return true
}

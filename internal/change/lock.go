package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/plan"
)

// locked returns the deletes under a lock that the change surely leaves standing. They are doubtful, because a provider
// removes some objects by updating their parent, which a lock may allow.
func locked(p *plan.Plan) []*Protected {
	var found []*Protected
	for _, lock := range p.Objects {
		rows := p.Base.Catalog.Dependencies(lock.Type())
		if !slices.ContainsFunc(rows, func(row catalog.Dependency) bool { return row.Locks }) || !lock.Stands() {
			continue
		}
		for _, o := range destroyed(p) {
			if p.Base.View.MayLock(lock.Before, o.Before) {
				found = append(found, &Protected{Verdict: Verdict{Doubtful: true}, Object: o, Lock: lock})
			}
		}
	}
	return found
}

package change

import (
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Cycle is a set of operations that each wait for the next, so that the engine cannot plan.
type Cycle struct {
	Verdict
	// Destroyed and Blocker are both deleted or replaced, and the first waits for the second, which depends or depended
	// on it.
	Destroyed, Blocker *plan.Object
	// Swapped is set when the deletes alone make the cycle, as the dependency has been turned round. Otherwise Blocker
	// has create_before_destroy and Destroyed does not.
	Swapped bool
	// Members are all the objects on the cycle, in its order.
	Members []*plan.Object
}

func (c *Cycle) subject() subject { return subjectOf(c.Destroyed.Before, c.Destroyed.Edit) }

// Cycles returns the cycles that the old and the new dependencies make together.
func (c *Change) Cycles() []*Cycle { return agreed(c, cycles) }

func cycles(p *plan.Plan) []*Cycle {
	if p.Order == nil {
		return nil
	}
	var found []*Cycle
	for _, steps := range p.Order.Cycles() {
		if cycle := describeCycle(p, steps); cycle != nil {
			found = append(found, cycle)
		}
	}
	return found
}

// describeCycle returns nil for one that a flag from an unread module would break.
func describeCycle(p *plan.Plan, steps []plan.Step) *Cycle {
	cycle := &Cycle{Swapped: lists.All(steps, func(t plan.Step) bool { return t.Destroy })}
	for at, t := range steps {
		o, next := t.Object, steps[(at+1)%len(steps)]
		cycle.Members = lists.AppendNew(cycle.Members, o)
		cycle.Doubtful = cycle.Doubtful || o.Sometimes()
		if t.Destroy && !cycle.Swapped && o.Flag.Kind == graph.Possible {
			return nil
		}
		if !t.Destroy || !next.Destroy {
			continue
		}
		isTurnedRound := cycle.Swapped && p.Base.Graph.Reaches(next.Before.Resource, o.Before.Resource)
		waitsForFlagged := !t.CreatedFirst() && next.CreatedFirst()
		if isTurnedRound || waitsForFlagged || cycle.Destroyed == nil {
			cycle.Destroyed = o
			cycle.Blocker = next.Object
		}
	}
	if cycle.Destroyed == nil {
		return nil
	}
	return cycle
}

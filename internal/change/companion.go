package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Companions are the moved blocks that go with one. Siblings are between the same two blocks. Needs are for what the
// object depends on, without which it would be replaced at its new address, and Followers for what depends on it and
// stores nothing.
type Companions struct{ Siblings, Needs, Followers []*plan.Move }

// moveIndex files moves by the block that they start from, by the resources of the base that they move, and by those
// that these depend on.
type moveIndex struct {
	bySource                 map[moveSource][]*plan.Move
	byResource, byDependency map[*config.Resource][]*plan.Move
}

type moveSource struct {
	in    *config.Module
	block string
}

func sourceOf(move *plan.Move) moveSource { return moveSource{move.In, move.Source} }

func indexMoves(p *plan.Plan) *moveIndex {
	index := &moveIndex{
		bySource:   map[moveSource][]*plan.Move{},
		byResource: map[*config.Resource][]*plan.Move{}, byDependency: map[*config.Resource][]*plan.Move{},
	}
	for _, o := range p.Objects {
		if o.Rename == nil {
			continue
		}
		move, r := o.Rename.Move, o.Before.Resource
		index.bySource[sourceOf(move)] = append(index.bySource[sourceOf(move)], move)
		index.byResource[r] = append(index.byResource[r], move)
		if o.Store == nil {
			for _, dependency := range p.Base.Graph.Dependencies(r, graph.Surely) {
				index.byDependency[dependency] = append(index.byDependency[dependency], move)
			}
		}
	}
	return index
}

// CompanionsOf takes an object that has a Rename.
func (c *Change) CompanionsOf(o *plan.Object) (found Companions) {
	p := c.Plans[slices.IndexFunc(c.Plans, func(p *plan.Plan) bool { return p.Of[o.Before] == o })]
	index := memo.Get(&c.moves, p, func() *moveIndex { return indexMoves(p) })
	listed := map[*plan.Move]bool{o.Rename.Move: true}
	unlisted := func(moves []*plan.Move) []*plan.Move {
		return lists.Without(moves, func(move *plan.Move) bool {
			wasListed := listed[move]
			listed[move] = true
			return wasListed
		})
	}
	found.Siblings = unlisted(index.bySource[sourceOf(o.Rename.Move)])
	for _, dependency := range p.Base.Graph.Dependencies(o.Before.Resource, graph.Surely) {
		found.Needs = append(found.Needs, unlisted(index.byResource[dependency])...)
	}
	found.Followers = unlisted(index.byDependency[o.Before.Resource])
	return found
}

package graph

// Which resources depend on any of some targets? A walk from each resource of a long chain would go down the chain each
// time, and a walk back from the targets needs every edge of the configuration, though few resources are asked about.
//
// So a question walks only what is behind its resource and has not been walked before. It then goes back along those
// edges, from the ones that end in a target or in a node that is known to lead to one.

import (
	"iter"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Dependents is all that depends on any of some resources, its targets.
type Dependents struct {
	graph     *Graph
	certainty Certainty
	// leading has those of the walked nodes that depend on a target.
	targets, walked, leading map[node]bool
}

// Ahead returns all that depends on any of the targets, directly or not.
func (g *Graph) Ahead(targets []*config.Resource, certainty Certainty) Dependents {
	return g.aheadOf(nodesOf(targets), certainty)
}

func (g *Graph) aheadOf(targets []node, certainty Certainty) Dependents {
	d := Dependents{g, certainty, map[node]bool{}, map[node]bool{}, map[node]bool{}}
	for _, target := range targets {
		d.targets[target] = true
	}
	return d
}

// Has reports whether a resource depends on a target.
func (d Dependents) Has(r *config.Resource) bool {
	start := resourceNode{r}
	if len(d.targets) == 0 || d.walked[start] {
		return d.leading[start]
	}
	d.walked[start] = true
	var ends []node
	back := map[node][]node{}
	for _, from := range slices.AppendSeq([]node{start}, walk([]node{start}, d.graph.edgesOf, d.certainty, d.walked)) {
		for _, to := range d.graph.edgesOf(from) {
			if back[to] == nil && (d.targets[to] || d.leading[to]) {
				ends = append(ends, to)
			}
			back[to] = append(back[to], from)
		}
	}
	for n := range walk(ends, func(n node) []node { return back[n] }, d.certainty, map[node]bool{}) {
		d.leading[n] = true
	}
	return d.leading[start]
}

// Nearest yields the targets that a resource depends on, the nearest first.
func (d Dependents) Nearest(from *config.Resource) iter.Seq[*config.Resource] {
	return func(yield func(*config.Resource) bool) {
		for n := range d.towardsTargets(from) {
			target, isResource := n.(resourceNode)
			if isResource && d.targets[n] && target.Resource != from && !yield(target.Resource) {
				return
			}
		}
	}
}

// towardsTargets walks from a resource, and goes on only from the nodes that lead to a target.
func (d Dependents) towardsTargets(from *config.Resource) iter.Seq[node] {
	d.Has(from)
	edges := func(n node) []node {
		if !d.leading[n] {
			return nil
		}
		return d.graph.edgesOf(n)
	}
	return walk([]node{resourceNode{from}}, edges, d.certainty, map[node]bool{})
}

// UnreadBehind returns the unread modules that a resource depends on.
func (g *Graph) UnreadBehind(resource *config.Resource) (calls []*config.Call) {
	if g.afterUnread.graph == nil {
		starts := lists.Map(g.tree.UnreadCalls(), func(call *config.Call) node { return startNode{call} })
		g.afterUnread = g.aheadOf(starts, Possibly)
	}
	for n := range g.afterUnread.towardsTargets(resource) {
		if start, is := n.(startNode); is && start.Child == nil {
			calls = append(calls, start.Call)
		}
	}
	return calls
}

package graph

import "tflint-ruleset-lifecycle/internal/config"

// order numbers the nodes so that each comes after all that it depends on. A search for one node then need not enter
// any that comes before it.
type order struct {
	rank map[node]int
	// barren has the nodes that are no resource and have none behind them, as most variables are.
	barren map[node]bool
	// done counts the nodes that have a number. Only those that a question has led to get one.
	done int
	// cyclic is set when there is no such numbering.
	cyclic bool
}

const unranked = -1

// rank numbers a node and all that it depends on, unless they have their numbers.
func (g *Graph) rank(n node) {
	if rank, seen := g.order.rank[n]; seen {
		g.order.cyclic = g.order.cyclic || rank == unranked
		return
	}
	g.order.rank[n] = unranked
	_, leadsToResource := n.(resourceNode)
	for _, next := range g.edgesOf(n) {
		// A variable's validation refers to the variable.
		if next != n {
			g.rank(next)
			leadsToResource = leadsToResource || !g.order.barren[next]
		}
	}
	g.order.barren[n] = !leadsToResource
	g.order.rank[n] = g.order.done
	g.order.done++
}

// edgesToResources is edgesOf, but has none for a barren node. Otherwise each resource in a deep tree of modules would
// walk the variables of all those above it.
func (g *Graph) edgesToResources(n node) []node {
	if g.rank(n); g.order.barren[n] {
		return nil
	}
	return g.edgesOf(n)
}

// Reaches reports whether one resource depends on another, or may through an unread module.
func (g *Graph) Reaches(from, to *config.Resource) bool {
	g.rank(resourceNode{from})
	target := resourceNode{to}
	floor, isRanked := g.order.rank[target]
	if !isRanked {
		return false
	}
	aboveTarget := func(n node) []node {
		if !g.order.cyclic && g.order.rank[n] <= floor {
			return nil
		}
		return g.edgesOf(n)
	}
	for n := range walk([]node{resourceNode{from}}, aboveTarget, Possibly, map[node]bool{}) {
		if n == target {
			return from != to
		}
	}
	return false
}

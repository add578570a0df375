// Package graph answers what depends on what, as Terraform orders it, and so which resources behave as
// create_before_destroy. An edge need not carry a value: for that, see package lang.
package graph

import (
	"iter"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Graph is the dependencies of one configuration. Edges are worked out when they are first followed.
type Graph struct {
	tree    *config.Tree
	edges   map[node][]node
	flags   map[*config.Resource]Flag
	bundles map[node]*Bundle
	order   order
	// afterUnread is made when it is first needed.
	afterUnread Dependents
}

// New returns the graph of a configuration.
func New(tree *config.Tree) *Graph {
	return &Graph{tree: tree, order: order{rank: map[node]int{}, barren: map[node]bool{}}}
}

// Certainty says whether to follow edges that an unread module may or may not have.
type Certainty bool

const (
	// Surely follows only the edges that the source shows.
	Surely Certainty = true
	// Possibly also takes each output of an unread module to depend on all its inputs.
	Possibly Certainty = false
)

// Dependencies returns all that a resource depends on, directly or not, the nearest first.
func (g *Graph) Dependencies(resource *config.Resource, certainty Certainty) []*config.Resource {
	start := resourceNode{resource}
	return resourcesAmong(walk([]node{start}, g.edgesToResources, certainty, map[node]bool{start: true}))
}

// Behind returns all that any of the resources depends on, in one walk. One that is on a cycle depends on itself.
func (g *Graph) Behind(resources []*config.Resource, certainty Certainty) map[*config.Resource]bool {
	found := map[*config.Resource]bool{}
	for n := range walk(nodesOf(resources), g.edgesOf, certainty, map[node]bool{}) {
		if resource, is := n.(resourceNode); is {
			found[resource.Resource] = true
		}
	}
	return found
}

// CallDependsOn reports whether anything in a called module depends on a resource, or may. If so, depends_on from that
// resource to the whole call would be a cycle.
func (g *Graph) CallDependsOn(call *config.Call, resource *config.Resource) bool {
	return slices.Contains(g.resourcesBehind(endNode{call}, Possibly, map[node]bool{}), resource)
}

func (g *Graph) resourcesBehind(start node, certainty Certainty, seen map[node]bool) []*config.Resource {
	seen[start] = true
	return resourcesAmong(walk([]node{start}, g.edgesOf, certainty, seen))
}

func resourcesAmong(nodes iter.Seq[node]) (found []*config.Resource) {
	for n := range nodes {
		if resource, is := n.(resourceNode); is {
			found = append(found, resource.Resource)
		}
	}
	return found
}

func nodesOf(resources []*config.Resource) []node {
	return lists.Map(resources, func(r *config.Resource) node { return resourceNode{r} })
}

func (g *Graph) edgesOf(n node) []node { return memo.Get(&g.edges, n, n.dependencies) }

// walk yields the nodes that edges lead to from starts, directly or not, the nearest first. It passes over those that
// are in seen, to which it adds.
func walk(starts []node, edges func(node) []node, certainty Certainty, seen map[node]bool) iter.Seq[node] {
	return func(yield func(node) bool) {
		for queue := slices.Clip(starts); len(queue) > 0; queue = queue[1:] {
			for _, n := range edges(queue[0]) {
				if _, isGuess := n.(unreadNode); seen[n] || isGuess && certainty == Surely {
					continue
				}
				seen[n] = true
				queue = append(queue, n)
				if !yield(n) {
					return
				}
			}
		}
	}
}

package graph

import (
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Bundle is all that one long list, or one large module, depends on. Whatever refers to it depends on all of that:
//
//	locals { groups = [aws_security_group.a.id, aws_security_group.b.id, ...] }
//
// A thousand resources that read local.groups share one Bundle, where each would have a thousand Dependencies.
type Bundle struct{ Resources []*config.Resource }

// bundleEdges is the number of edges from which a node is worth a Bundle.
const bundleEdges = 32

// Bundled returns the same as Dependencies under Possibly, in two parts, which may overlap. A bundle that is on a cycle
// with the resource has the resource too.
func (g *Graph) Bundled(resource *config.Resource) (own []*config.Resource, shared []*Bundle) {
	start := resourceNode{resource}
	aroundBundles := func(n node) []node {
		if edges := g.edgesToResources(n); n == start || len(edges) < bundleEdges {
			return edges
		}
		shared = append(shared, memo.Get(&g.bundles, n, func() *Bundle {
			return &Bundle{g.resourcesBehind(n, Possibly, map[node]bool{})}
		}))
		return nil
	}
	own = resourcesAmong(walk([]node{start}, aroundBundles, Possibly, map[node]bool{start: true}))
	return own, shared
}

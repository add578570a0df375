package graph

import "tflint-ruleset-lifecycle/internal/config"

// The engines pass create_before_destroy on to all that a resource with it depends on, even where that says false:
//
//	aws_lb_listener.web (true)  ->  aws_acm_certificate.site  ->  aws_route53_zone.main
//
// Here all three are created before they are destroyed. So the flag is spread along the edges, first from the resources
// that surely set it and then from those that may. The walks share one set of visited nodes, so a resource keeps the
// surest flag that reaches it, and the work is linear in the graph.

// FlagKind says how a resource comes to have create_before_destroy.
type FlagKind int

const (
	// Unset means that the old object is surely deleted first.
	Unset FlagKind = iota
	// Declared means that the resource sets the flag.
	Declared
	// Inherited means that something which depends on it does. That overrides an explicit false.
	Inherited
	// Possible means that the source does not say: the resource is behind an unread module, or behind a flag
	// that is not a literal.
	Possible
)

// Flag is the effective create_before_destroy of a resource.
type Flag struct {
	Kind FlagKind
	// From is the resource that declares the flag, or, for Possible, whose flag is not a literal.
	From *config.Resource
	// Unread is the module that makes it Possible, or nil.
	Unread *config.Call
}

// Effective reports whether the resource surely behaves as create_before_destroy.
func (f Flag) Effective() bool { return f.Kind == Declared || f.Kind == Inherited }

// Flag returns the effective create_before_destroy of a resource.
func (g *Graph) Flag(resource *config.Resource) Flag {
	if ownFlag(resource) == Declared {
		return Flag{Kind: Declared, From: resource}
	}
	if g.flags == nil {
		g.spreadFlags()
	}
	return g.flags[resource]
}

// ownFlag returns what a resource's own block says.
func ownFlag(resource *config.Resource) FlagKind {
	flag := resource.Lifecycle("create_before_destroy")
	switch text, _ := flag.Text(); {
	case flag == nil || text == "false" || resource.Mode != config.Managed:
		return Unset
	case text == "true":
		return Declared
	}
	return Possible
}

func (g *Graph) spreadFlags() {
	g.flags = map[*config.Resource]Flag{}
	byOwnFlag := map[FlagKind][]*config.Resource{}
	for _, resource := range g.tree.Resources() {
		kind := ownFlag(resource)
		byOwnFlag[kind] = append(byOwnFlag[kind], resource)
	}
	seen := map[node]bool{}
	for _, resource := range byOwnFlag[Declared] {
		g.mark(Flag{Kind: Inherited, From: resource}, g.resourcesBehind(resourceNode{resource}, Surely, seen))
	}
	for _, resource := range byOwnFlag[Possible] {
		behind := g.resourcesBehind(resourceNode{resource}, Possibly, seen)
		g.mark(Flag{Kind: Possible, From: resource}, append(behind, resource))
	}
	for _, call := range g.tree.UnreadCalls() {
		g.mark(Flag{Kind: Possible, Unread: call}, g.resourcesBehind(unreadNode{call}, Possibly, seen))
	}
}

// mark gives a flag to those resources that have none yet.
func (g *Graph) mark(flag Flag, resources []*config.Resource) {
	for _, resource := range resources {
		if g.flags[resource].Kind == Unset {
			g.flags[resource] = flag
		}
	}
}

package model

import (
	"slices"
	"strconv"
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Some providers talk to a server that the same configuration makes:
//
//	provider "postgresql" { host = aws_db_instance.main.address }
//
// Their resources depend on the server, but not on the security group rule or the grant that lets the provider in,
// which is its access rule. A destroy may remove that first, and then cannot reach the server to delete the
// rest. So each provider block is traced to its server, the server to its access rules, and the graph says which of the
// provider's resources are not ordered after those.

// Lockout is a provider whose resources can outlive what lets it in to its server.
type Lockout struct {
	Provider config.Provider
	Server   *config.Resource
	// AccessRules are the rules or grants to depend on. None depends on another.
	AccessRules []*config.Resource
	// Users are the fewest resources that need the edge: all others that lack it depend on one of these.
	Users []*config.Resource
}

// Lockouts returns one Lockout for each provider and kind of access rule that has an edge missing.
func (m *Model) Lockouts() []Lockout { return access{m, m.newReadings()}.lockouts() }

// access is the analysis of how providers get in to servers.
type access struct {
	*Model
	readings
}

func (m access) carried(r *config.Resource, at catalog.Path) []lang.Origin {
	return m.open.origins(r, at, lang.Elements)
}

func (m access) lockouts() []Lockout {
	var lockouts []Lockout
	everyUser, everyAccessRule := sync.OnceValue(m.usersByProvider), sync.OnceValue(m.rulesByTarget)
	for _, module := range m.Tree.Modules {
		for _, block := range module.All("provider") {
			provider := config.Provider{Block: block, Module: module}
			for _, server := range m.serversOf(provider) {
				for _, kind := range []catalog.AccessRuleKind{catalog.GroupRule, catalog.Grant} {
					rules := m.rulesOf(server, kind, everyAccessRule())
					if len(rules) == 0 {
						continue
					}
					if exposed := m.exposed(everyUser()[provider], rules); len(exposed) > 0 {
						lockouts = append(lockouts, Lockout{provider, server, rules, exposed})
					}
				}
			}
		}
	}
	return lockouts
}

func (m access) usersByProvider() map[config.Provider][]*config.Resource {
	users := map[config.Provider][]*config.Resource{}
	for _, r := range m.Managed(func(*config.Resource) bool { return true }) {
		users[r.Provider()] = append(users[r.Provider()], r)
	}
	return users
}

// opening is an access rule, and one thing that it may be an access rule to.
type opening struct {
	rule   *config.Resource
	target lang.Origin
	// rank is the access rule's place in the source.
	rank int
}

// rulesByTarget files the access rules under the resource that their target comes from, or under nil.
func (m access) rulesByTarget() map[*config.Resource][]opening {
	openings := map[*config.Resource][]opening{}
	for rank, r := range m.Managed(func(r *config.Resource) bool { return m.Catalog.AccessRule(r.Type) != nil }) {
		if rule := m.Catalog.AccessRule(r.Type); m.given.canMeet(r, rule.When) && !m.given.canMeet(r, rule.Unless) {
			for _, target := range m.carried(r, rule.Target) {
				openings[target.Resource()] = append(openings[target.Resource()], opening{r, target, rank})
			}
		}
	}
	return openings
}

func (m access) serversOf(provider config.Provider) []*config.Resource {
	client := m.Catalog.Client(provider.Block.Labels[0])
	if client == nil {
		return nil
	}
	var servers []*config.Resource
	for _, at := range client.Address {
		scope := m.open.AnyInstance(provider.Module).Top
		for _, origin := range m.open.originsIn(provider.Block, scope, at, lang.Elements) {
			if server := m.clusterOf(m.serverAt(origin)); server != nil {
				servers = lists.AppendNew(servers, server)
			}
		}
	}
	return servers
}

// serverAt returns the managed server whose address a value is: read from it, from a data source that names it, or
// from something that stands for it, such as a DNS record.
func (m access) serverAt(origin lang.Origin) *config.Resource {
	if origin.Kind != lang.FromInstance {
		return nil
	}
	r := origin.Resource()
	if isManaged(origin) && m.isAddress(origin) {
		return r
	}
	for _, named := range m.carried(r, nil) {
		if !isManaged(named) {
			continue
		}
		lookedUp := m.isAddress(origin) && named.Resource().Type == r.Type
		standsFor := m.Catalog.Server(r.Type) == nil && m.isAddress(named) && !named.Inside
		if lookedUp || standsFor {
			return named.Resource()
		}
	}
	return nil
}

func (m access) isAddress(attribute lang.Origin) bool {
	kind := m.Catalog.Server(attribute.Resource().Type)
	return kind != nil && slices.Contains(kind.Address, attribute.Name)
}

// clusterOf returns the server whose groups and port a member of a cluster shares, or else the server itself.
func (m access) clusterOf(server *config.Resource) *config.Resource {
	if server == nil || m.Catalog.Server(server.Type).Cluster == nil {
		return server
	}
	for _, named := range m.carried(server, m.Catalog.Server(server.Type).Cluster) {
		if isManaged(named) && m.Catalog.Server(named.Resource().Type) != nil {
			return named.Resource()
		}
	}
	return server
}

// rulesOf returns the access rules of one kind to a server, without those that another of them waits for.
func (m access) rulesOf(
	server *config.Resource, kind catalog.AccessRuleKind, byTarget map[*config.Resource][]opening,
) []*config.Resource {
	facts := m.Catalog.Server(server.Type)
	mattersWhen := facts.GroupsMatterWhen
	if kind == catalog.Grant {
		mattersWhen = facts.GrantsMatterWhen
	}
	if !m.given.canMeet(server, mattersWhen) {
		return nil
	}
	openings := lists.Filter(byTarget[server], func(o opening) bool {
		return kind == catalog.Grant || len(facts.OwnGroup) > 0 && o.target.Name == facts.OwnGroup[0]
	})
	for _, at := range facts.Groups {
		for _, group := range m.carried(server, at) {
			for _, o := range byTarget[group.Resource()] {
				if kind == catalog.GroupRule && group.Resource() != server && m.sameGroup(o.target, group) {
					openings = append(openings, o)
				}
			}
		}
	}
	slices.SortFunc(openings, func(a, b opening) int { return a.rank - b.rank })
	var rules []*config.Resource
	for _, o := range slices.CompactFunc(openings, func(a, b opening) bool { return a.rule == b.rule }) {
		if rule := m.Catalog.AccessRule(o.rule.Type); rule.Kind == kind && m.opensPort(o.rule, rule, server) {
			rules = append(rules, o.rule)
		}
	}
	waitedFor := m.Graph.Behind(rules, graph.Possibly)
	return slices.DeleteFunc(rules, func(rule *config.Resource) bool { return waitedFor[rule] })
}

// lastSystemPort ends the ports, such as those of SSH and HTTP, that a managed database cannot be given.
const lastSystemPort = 1023

// opensPort reports whether an access rule may be for the port that the server listens on.
func (m access) opensPort(r *config.Resource, rule *catalog.AccessRule, server *config.Resource) bool {
	number := func(of *config.Resource, at catalog.Path) int {
		n, _ := strconv.Atoi(m.given.text(of, at))
		return n
	}
	facts := m.Catalog.Server(server.Type)
	port := max(facts.Port, number(server, facts.PortArgument))
	from := number(r, rule.FromPort)
	to := number(r, rule.ToPort)
	switch {
	case to <= 0, m.given.canMeet(r, rule.AllPortsWhen):
		return true
	case port == 0 && to > lastSystemPort:
		return true
	}
	return from <= port && port <= to
}

// sameGroup reports whether two values name one security group.
func (m access) sameGroup(a, b lang.Origin) bool {
	if a.Kind == lang.FromText && b.Kind == lang.FromText {
		return m.open.textForm(a) != "" && m.open.textForm(a) == m.open.textForm(b)
	}
	return a.Overlaps(b)
}

// exposed returns the fewest users that need an edge. Which of several access rules is the provider's cannot be told,
// so an edge to any is taken to be the right one.
func (m access) exposed(users, rules []*config.Resource) []*config.Resource {
	beforeAccessRule, afterAccessRule := m.Graph.Behind(rules, graph.Possibly), m.Graph.Ahead(rules, graph.Possibly)
	isOrdered := func(user *config.Resource) bool { return beforeAccessRule[user] || afterAccessRule.Has(user) }
	lacking := lists.Without(users, isOrdered)
	return lists.Without(lacking, m.Graph.Ahead(lacking, graph.Surely).Has)
}

package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Exit is a way by which a held resource's identifier leaves what can be seen. Just one of its fields is set.
type Exit struct {
	// Output is an output of the root module.
	Output *config.Block
	// Unread is a module that could not be read.
	Unread *config.Call
}

// Exits returns the ways by which a held resource's identifier leaves what can be seen.
func (m *Model) Exits(held *config.Resource) []Exit { return m.exits().of[held] }

type exits struct {
	*View
	of map[*config.Resource][]Exit
}

func (m *Model) traceExits() exits {
	found := exits{m.Open(), map[*config.Resource][]Exit{}}
	add := func(exit Exit, origins []lang.Origin) {
		for _, origin := range origins {
			found.of[origin.Resource()] = lists.AppendNew(found.of[origin.Resource()], exit)
		}
	}
	for _, output := range m.Tree.Root.All("output") {
		add(Exit{Output: output}, found.Handed(output, found.Root().Top, catalog.Path{"value"}))
	}
	for _, call := range m.Tree.UnreadCalls() {
		add(Exit{Unread: call}, found.handedTo(call))
	}
	return found
}

// handedTo is Handed for all the arguments of a module that could not be read.
func (v *View) handedTo(call *config.Call) (origins []lang.Origin) {
	var scopes []*lang.Scope
	if !call.IsCut() {
		v.Ask(call.Caller, call.Block, func() { scopes = v.UnreadScopes(call) })
	}
	for _, s := range scopes {
		origins = append(origins, v.Handed(call.Block, s, nil)...)
	}
	return origins
}

// Handed returns the identifiers of held resources that are anywhere in an argument of a block. An empty path is all.
func (v *View) Handed(block *config.Block, s *lang.Scope, at catalog.Path) []lang.Origin {
	isNoIdentifier := func(origin lang.Origin) bool { return !v.model.identifies(origin) }
	return slices.DeleteFunc(v.originsIn(block, s, at, lang.Fields), isNoIdentifier)
}

// users is the certificates that some resource other than a validation is given, whether or not the catalogue knows
// that resource as a holder.
type users struct {
	*View
	used map[*config.Resource]bool
}

func (m *Model) traceUsers() users {
	found := users{m.Open(), map[*config.Resource]bool{}}
	dependents := m.Graph.Ahead(m.Certificates(), graph.Possibly)
	for _, user := range m.Managed(dependents.Has) {
		for _, origin := range found.origins(user, nil, lang.Fields) {
			held := origin.Resource()
			isAnothersID := m.identifies(origin) && held != user
			if isAnothersID && user.Type != m.Catalog.Held(held.Type).Validation {
				found.used[held] = true
			}
		}
	}
	return found
}

// Unused reports whether nothing at all is given a certificate's identifier, apart from its validation.
func (m *Model) Unused(certificate *config.Resource) bool {
	used := len(m.HoldsOf(certificate)) > 0 || len(m.Exits(certificate)) > 0 || m.users().used[certificate]
	return !used && m.users().SawAll() && m.SawAll()
}

// SawAll reports whether no limit has hidden a holder of a certificate.
func (m *Model) SawAll() bool {
	return m.Tree.Cut == nil && m.certificateHolds().open.SawAll() && m.exits().SawAll()
}

// Package model answers the questions that rules ask, by putting the analyses and the catalogue together: what
// holds what, which names are fixed, which indexes fail. It works each answer out once, when it is first asked.
package model

import (
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/witness"
)

// Model is one configuration. It is not safe for concurrent use.
type Model struct {
	Tree    *config.Tree
	Catalog *catalog.Catalog
	Graph   *graph.Graph

	inputs      config.Inputs
	environment lang.Environment
	// views has every View that has been made, and existing the one that tells which resources have an instance.
	views        []*View
	existing     *View
	existingTwin func(*lang.Instance) *lang.Instance

	// Each of these is one analysis, done when it is first asked for.
	certificates      func() []*config.Resource
	certificateHolds  func() *holding
	otherHolds        func() *holding
	exits             func() exits
	users             func() users
	validations       func() *validations
	naming            func() *naming
	possibleObstacles func() graph.Dependents
	switchers         func() map[*config.Resource]*config.Resource
	engines           func() (*config.Attribute, []Series)

	// neverCreated has, for instances of the view existing, whether the name is refused.
	neverCreated map[*lang.Instance]bool

	searchers map[bool]*witness.Searcher
}

// New returns the model of a configuration in one environment.
func New(tree *config.Tree, facts *catalog.Catalog, inputs config.Inputs) *Model {
	m := &Model{
		Tree: tree, Catalog: facts.For(tree.ProviderVersions), Graph: graph.New(tree),
		inputs:      inputs,
		environment: lang.AsGiven(tree, inputs),
	}
	m.existing = m.Open()
	m.existingTwin = m.existing.Twins()
	m.certificates = sync.OnceValue(func() []*config.Resource { return m.Managed(m.IsCertificate) })
	m.certificateHolds = sync.OnceValue(func() *holding { return m.traceHolds(ofCertificates) })
	m.otherHolds = sync.OnceValue(func() *holding { return m.traceHolds(ofOthers) })
	m.exits = sync.OnceValue(m.traceExits)
	m.users = sync.OnceValue(m.traceUsers)
	m.validations = sync.OnceValue(m.traceValidations)
	m.naming = sync.OnceValue(m.newNaming)
	m.possibleObstacles = sync.OnceValue(m.findPossibleObstacles)
	m.switchers = sync.OnceValue(m.findSwitchers)
	m.engines = sync.OnceValues(m.readEngines)
	return m
}

// Given returns what the environment gives the root module.
func (m *Model) Given() config.Inputs { return m.inputs }

// ShapeOf returns the schema of a resource or a data source in the provider versions that are admitted, or nil.
func (m *Model) ShapeOf(r *config.Resource) *catalog.Shape {
	switch r.Mode {
	case config.Managed:
		return m.Catalog.ResourceShape(r.Type)
	case config.Data:
		return m.Catalog.DataShape(r.Type)
	default:
		return nil
	}
}

// CutTrace returns the first place, in the source, that an analysis so far did not trace to its end, or nil.
func (m *Model) CutTrace() *Cut {
	var first *Cut
	for _, v := range m.views {
		if v.cut != nil && (first == nil || v.cut.At.String() < first.At.String()) {
			first = v.cut
		}
	}
	return first
}

// Managed returns the managed resources that pass the test, apart from those that never have an instance.
func (m *Model) Managed(test func(*config.Resource) bool) []*config.Resource {
	return m.ManagedBlocks(func(r *config.Resource) bool { return test(r) && len(m.existing.InstancesOf(r)) > 0 })
}

// ManagedBlocks is Managed with those left in, so it evaluates nothing. It is for an analysis that goes on to the
// instances in a view of its own.
func (m *Model) ManagedBlocks(test func(*config.Resource) bool) (found []*config.Resource) {
	for _, module := range m.Tree.Modules {
		for _, r := range module.Resources {
			if r.Mode == config.Managed && test(r) {
				found = append(found, r)
			}
		}
	}
	return found
}

// DependsOn reports whether Terraform orders one resource after another, or may through an unread module.
func (m *Model) DependsOn(resource, other *config.Resource) bool {
	return m.Graph.Reaches(resource, other)
}

// Search returns the search for inputs that make an expression fail. With invented, it also tries those that nothing in
// the configuration attests.
func (m *Model) Search(invented bool) *witness.Searcher {
	return memo.Get(&m.searchers, invented, func() *witness.Searcher {
		return witness.New(m.Tree, witness.Options{
			Inputs: m.inputs, Shape: m.ShapeOf, NamesVersion: m.Catalog.NamesVersion,
			Accepts: m.accepts, Invented: invented,
		})
	})
}

// CutSites returns the sites of which a limit has kept that search from learning anything. It starts no search.
func (m *Model) CutSites(invented bool) []witness.Result {
	if m.searchers[invented] == nil {
		return nil
	}
	return m.searchers[invented].Cut()
}

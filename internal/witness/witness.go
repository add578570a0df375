// Package witness answers whether some allowed input makes an expression fail, and whose fault that is.
//
// This module plans well today, and fails for anyone who turns the switch off:
//
//	variable "create" { default = true }
//	resource "aws_vpc" "main" { count = var.create ? 1 : 0 }
//	output "id" { value = aws_vpc.main[0].id }
//
// Each operation that can fail, here the [0], is a [Site]. The search evaluates it with package lang, sees which inputs
// the result rests on, and tries other values for those alone. So a [Fault] always has a concrete input under which
// evaluation failed, here create = false. A wrong guess can cost a finding, but cannot make one.
//
// Almost any module fails on some input. An input is attested when the configuration shows that its author expects it,
// as declaring a bool does for both its values. A failure under an attested input is the author's. Under an invented
// one it is the caller's mistake.
//
// To read on: site.go finds the sites, cell.go holds the inputs, trial.go evaluates a site once, explore.go picks the
// next input, search.go puts those together, and attest.go decides whose fault a failure is.
package witness

import (
	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Options are what a Searcher is made with.
type Options struct {
	Inputs config.Inputs
	// Shape returns the schema of a resource or a data source, or nil. It may itself be nil.
	Shape func(*config.Resource) *catalog.Shape
	// NamesVersion reports whether the version of a resource type's provider is constrained. It comes with Shape.
	NamesVersion func(resourceType string) bool
	// Accepts is that of lang.Options.
	Accepts func(*lang.Relaxation) lang.Acceptance
	// Invented also looks for failures under inputs that nothing attests.
	Invented bool
}

// Searcher searches one configuration. It is not safe for concurrent use.
type Searcher struct {
	sites *searcher
	// exclusive is the sandbox of Exclusive, or nil.
	exclusive      *sandbox
	results, eager []Result
}

// Result is what was found out about one site in one module.
type Result struct {
	*Site
	Module *config.Module
	// Fault is nil when no failure was found. A Limit then says that the search was cut short.
	Fault *Fault
	Limit lang.Limit
}

// New returns a Searcher, which has done no work yet.
func New(tree *config.Tree, options Options) *Searcher {
	return &Searcher{sites: newSearcher(tree, options, firstWord)}
}

// Results returns the result for each site of each module, in the order of the source.
func (s *Searcher) Results() []Result {
	for s.results == nil {
		s.results = s.sites.searchAll()
		// Only evaluation shows which data files are read. If one has the made-up word, start again with another.
		if used := s.sites.madeUp; s.sites.hasRead(used) {
			*s = Searcher{sites: newSearcher(s.sites.tree, s.sites.options, used.next())}
		}
	}
	return s.results
}

// Cut returns those of the Results that a limit has left open, or nothing if Results has not been called.
func (s *Searcher) Cut() []Result {
	return lists.Filter(s.results, func(r Result) bool { return r.Fault == nil && r.Limit != "" })
}

// OnEagerEngines returns the sites that only && or || keeps from failing, with the fault that engines have there if
// they evaluate both sides.
func (s *Searcher) OnEagerEngines() []Result {
	if s.eager == nil {
		guarded := lists.Filter(s.Results(), func(r Result) bool {
			return r.Fault == nil && r.Limit == "" && r.guard.has(shortCircuitGuard)
		})
		s.sites.settle(guarded, eager)
		s.eager = append([]Result{}, lists.Filter(guarded, func(r Result) bool { return r.Fault != nil })...)
	}
	return s.eager
}

package witness

import (
	"cmp"
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// This file shares the work among the sites of a configuration. A large one has thousands, nearly all of them sound,
// and a few that would take for ever, such as an index in three nested loops.
//
// Two things keep that cheap. Sites that are written alike share one answer. And each is first tried without its
// guards: var.tags["a"] may be written in fifty blocks, but if it cannot fail at all, none of their counts is read.

// maxSiteSteps bounds the work on one site, and maxSteps is shared among those of a configuration. They count steps,
// not seconds, so that results repeat.
const (
	maxSiteSteps = 2_000_000
	maxSteps     = 30_000_000
	// leastShare is what each site gets however many there are. It is enough for a plain one.
	leastShare = 500
)

var (
	limitSiteSteps = lang.Limit(fmt.Sprintf("more than %d steps for one expression", maxSiteSteps))
	limitShare     = lang.Limit(fmt.Sprintf("more than its share of the %d steps for the whole configuration",
		maxSteps))
)

// shareOf divides some steps equally.
func shareOf(steps, among int) int { return min(max(steps/max(among, 1), leastShare), maxSiteSteps) }

// searcher decides the sites of one configuration.
type searcher struct {
	*sandbox
	options Options
	// anyVersion searches without the schemas of the providers whose version is left open. It is nil until it is
	// needed.
	anyVersion *searcher

	outlines map[*config.Folder]*outline
	// harmless says of an operation whether it never fails, even where nothing guards it.
	harmless map[operation]bool
	verdicts map[question]verdict
	// These are nil until a site needs them.
	validations, tables *validations
	sensitive           []string
}

// engine says which engines' evaluation to follow.
type engine bool

const (
	// shortCircuiting engines let && and || guard their other side.
	shortCircuiting engine = true
	// eager engines evaluate both sides.
	eager engine = false
)

// operation stands for the sites of a module that have one identity.
type operation struct {
	module   *config.Module
	identity string
}

// question is what a verdict depends on. Many sites of a module are written and guarded alike.
type question struct {
	operation

	guard  string
	engine engine
	// form and call are the use of an operand that must not be null.
	form Form
	call string
	// validates is the variable whose validation the site is in, or nil.
	validates       *config.Block
	knownToValidate bool
}

type verdict struct {
	fault *Fault
	limit lang.Limit
}

func newSearcher(tree *config.Tree, options Options, madeUp word) *searcher {
	return &searcher{
		sandbox: newSandbox(tree, options, madeUp), options: options,
		outlines: map[*config.Folder]*outline{}, harmless: map[operation]bool{}, verdicts: map[question]verdict{},
	}
}

// searchAll returns the result for each site. It is never nil.
func (s *searcher) searchAll() []Result {
	count := 0
	for _, module := range s.tree.Modules {
		count += len(s.outlineOf(module).sites)
	}
	results := make([]Result, 0, count)
	for _, module := range s.tree.Modules {
		for _, site := range s.outlineOf(module).sites {
			results = append(results, Result{Site: site, Module: module})
		}
	}
	if count > 0 {
		s.readTests(s.outlineOf(s.tree.Root).tests)
	}
	s.settle(results, shortCircuiting)
	for _, result := range results {
		if result.Fault != nil {
			result.Fault.NewestProvider = s.restsOnNewestProvider(result)
		}
	}
	return results
}

func (s *searcher) outlineOf(module *config.Module) *outline {
	return memo.Get(&s.outlines, module.Folder, func() *outline { return findSites(module) })
}

// settle fills in the results. Each site first gets an equal share of a third of the steps, so that no costly one can
// hide a plain one. Those that need more share the rest, in an order that moving a block does not change.
func (s *searcher) settle(results []Result, on engine) {
	var costly []*Result
	share := shareOf(maxSteps/3, len(results))
	for at := range results {
		if result := &results[at]; !s.decide(result, on, share) {
			costly = append(costly, result)
		}
	}
	slices.SortStableFunc(costly, func(a, b *Result) int {
		return cmp.Or(
			cmp.Compare(a.Module.Qualify(""), b.Module.Qualify("")),
			cmp.Compare(a.identity, b.identity), cmp.Compare(a.guard.identity(), b.guard.identity()),
		)
	})
	const rest = maxSteps * 2 / 3
	end := s.in.Steps() + rest
	for at, result := range costly {
		// One may take more than its part, since what it computes is kept for the others. Half of theirs stays theirs.
		reserved := rest / 2 / len(costly) * (len(costly) - at - 1)
		allowance := min(end-s.in.Steps()-reserved, maxSiteSteps)
		if allowance > share && s.decide(result, on, allowance) {
			continue
		}
		if result.Limit = limitShare; allowance == maxSiteSteps {
			result.Limit = limitSiteSteps
		}
		s.verdicts[s.question(result, on)] = verdict{result.Fault, result.Limit}
	}
}

func (s *searcher) question(r *Result, on engine) question {
	asked := question{operation: operation{r.Module, r.identity}, guard: r.guard.identity(), engine: on, form: r.Form}
	asked.knownToValidate = r.isKnownToValidate(s.outlineOf(r.Module).locals)
	if r.Form == argumentForm {
		asked.call = config.Format(r.Call)
	}
	if r.InValidation() {
		asked.validates = r.Block
	}
	return asked
}

// decide fills in a result, and reports whether the allowance was enough.
func (s *searcher) decide(result *Result, on engine, allowance int) bool {
	if result.rejected != lang.NoCause {
		result.Fault = &Fault{Cause: result.rejected}
		return true
	}
	if harmless, enough := s.isHarmless(result, allowance); harmless || !enough {
		return enough
	}
	asked := s.question(result, on)
	answer, known := s.verdicts[asked]
	if !known {
		if s.validations == nil {
			s.validations = s.findValidations()
			s.tables = s.findTables()
			s.sensitive = s.findSensitive()
		}
		s.in.Begin(allowance)
		answer = verdict{s.find(asked, result.Site), s.in.Passed()}
		if !s.in.Spent() {
			s.verdicts[asked] = answer
			known = true
		}
	}
	if result.Fault = answer.fault; answer.fault == nil {
		result.Limit = answer.limit
	}
	return known
}

// isHarmless rules out most sites without a look at their guards, and so at once for all that are written alike.
func (s *searcher) isHarmless(result *Result, allowance int) (harmless, enough bool) {
	asked := operation{result.Module, result.identity}
	harmless, known := s.harmless[asked]
	if !known {
		s.in.Begin(allowance)
		harmless = !s.canFail(result.Module, result.Site) && s.in.Passed() == ""
		if s.in.Spent() {
			return false, false
		}
		s.harmless[asked] = harmless
	}
	return harmless, true
}

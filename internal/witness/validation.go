package witness

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// An input that the module rejects is no witness. var.zones[0] cannot meet an empty list under
//
//	validation { condition = length(var.zones) > 0 }
//
// To run every validation on every failure would cost too much. So each is run once with the inputs as given, to see
// which inputs it reads, and again only for a failure that rests on one of those.

// A validation is a validation block or a precondition: the author's word on which inputs are allowed.
type validation struct {
	*trial
	module *config.Module
	block  *config.Block
	// unsure lists the inputs that the condition read when it came to unknown.
	unsure []*input
	kept   *lang.Memo[ruling]
	// lookup is the index, when the validation is a fixed table that an input is looked up in.
	lookup *Site
}

type ruling struct {
	outcome
	unsure []*input
}

// rule runs the validation, unless it has been run on the same inputs. Every failing trial of every site asks it again.
func (g *validation) rule() outcome {
	if g.kept == nil {
		g.kept = lang.NewMemo(func() ruling {
			g.unsure = nil
			result := g.run()
			return ruling{result, g.unsure}
		})
	}
	g.log.Truncate(0)
	kept, known := g.kept.Get(g.in)
	if !known {
		return unclear
	}
	g.unsure = kept.unsure
	return kept.outcome
}

// validations finds those that a change of input can affect: the ones that read it with the inputs as given.
type validations struct {
	reading map[*input][]*validation
	// shut are those that reject what a called module is given, whatever the inputs.
	shut map[*config.Module][]*validation
	// refused are the inputs that a called module rejects as they are given. Any witness must mend that as well.
	refused []*input
	// refusing are the validations that do so.
	refusing map[*config.Module][]*validation
}

// validationSteps bounds the work on finding out what one validation reads.
const validationSteps = maxSiteSteps / 10

func (s *searcher) findValidations() *validations {
	found := &validations{
		reading: map[*input][]*validation{},
		shut:    map[*config.Module][]*validation{}, refusing: map[*config.Module][]*validation{},
	}
	for _, module := range s.tree.Modules {
		for _, block := range module.Blocks {
			conditions := block.AllNested("validation")
			if block.Type != "variable" {
				conditions = preconditionsOf(block)
			}
			for _, condition := range conditions {
				if condition := condition.Attribute("condition"); condition != nil {
					found.add(s.newValidation(module, block, condition))
				}
			}
		}
	}
	return found
}

func (g *validation) ofVariable() bool { return g.block != nil && g.block.Type == "variable" }

func (s *searcher) newValidation(module *config.Module, block *config.Block, condition *config.Attribute) *validation {
	g := &validation{module: module, block: block}
	g.trial = s.newTrial(s.route(module, repetitionGuard(block), condition.Expr), func(scope *lang.Scope) bool {
		start := s.log.Mark()
		rejected := s.in.ScopesIf(condition.Expr, false, scope)
		g.unsure = nil
		if lang.IsUnknown(rejected.Problem) {
			g.unsure = append([]*input{}, inputsOf(readsIn(s.log.Since(start)))...)
			// What an API or a missing function leaves open, whatever is changed, says nothing about the change.
			return readsInput(s.log.Since(start))
		}
		// A precondition that cannot be evaluated is a fault in itself, where a validation rejects the input.
		rejectsByFailing := lang.IsFailure(rejected.Problem) && g.ofVariable()
		return rejected.Size > 0 || rejectsByFailing
	})
	return g
}

func (all *validations) add(g *validation) {
	g.in.Begin(validationSteps)
	result := g.rule()
	inputs := inputsOf(readsIn(g.log.Since(0)))
	for _, read := range inputs {
		all.reading[read] = append(all.reading[read], g)
	}
	switch {
	case result != fails || !g.ofVariable():
	case len(inputs) == 0:
		all.shut[g.module] = append(all.shut[g.module], g)
	case g.unsure == nil && !g.module.IsRoot():
		all.refused = append(all.refused, inputs...)
		all.refusing[g.module] = append(all.refusing[g.module], g)
	}
}

// allowed reports whether the validations let through the inputs of a failure, which is in the log. When they do not,
// the log holds the reason.
func (s *search) allowed(changes []*choice) bool {
	changed := inputsOf(changes)
	read := inputsOf(readsIn(s.log.Since(0)))
	slices.SortFunc(changed, byName)
	for module := s.module; !module.IsRoot(); module = module.Call.Caller {
		if slices.ContainsFunc(s.validations.shut[module], s.heeds) {
			s.log.Truncate(0)
			return false
		}
		refuses := func(g *validation) bool { return s.heeds(g) && g.rule() == fails }
		if len(changed) == 0 && slices.ContainsFunc(s.validations.refusing[module], refuses) {
			return false
		}
	}
	if len(changed) > 0 {
		read = append(read, s.validations.refused...)
	}
	isChanged := func(in *input) bool { return slices.Contains(changed, in) }
	for _, in := range slices.Concat(changed, slices.DeleteFunc(read, isChanged)) {
		for _, g := range s.validations.reading[in] {
			if s.heeds(g) && g.stops(in, isChanged) {
				return false
			}
		}
	}
	return !s.in.Spent()
}

// heeds reports whether a validation has a say. One that the site is in has none: it cannot reject what it crashes on.
func (s *search) heeds(g *validation) bool { return !s.site.InValidation() || g.block != s.site.Block }

// stops reports whether the validation rejects the inputs, or may reject the change to one that it reads.
func (g *validation) stops(in *input, isChanged func(*input) bool) bool {
	switch result := g.rule(); {
	case result == passes:
		return false
	case g.unsure != nil:
		return slices.ContainsFunc(g.unsure, isChanged)
	default:
		mayRejectLater := isChanged(in) && waitsForInput(g.log.Since(0))
		return result == fails || mayRejectLater
	}
}

// findTables returns, as validations, the lookups in fixed tables that the root module always makes.
func (s *searcher) findTables() *validations {
	found := &validations{reading: map[*input][]*validation{}}
	seen := map[string]bool{}
	for _, site := range s.outlineOf(s.tree.Root).sites {
		if !site.Form.Picks() || site.guard != nil {
			continue
		} else if _, literal := config.Literal(site.Key()); literal || seen[config.Format(site.Whole)] {
			continue
		}
		seen[config.Format(site.Whole)] = true
		s.in.Begin(validationSteps)
		_, keyed := s.in.Eval(site.Collection(), s.in.Root().Top).(*lang.Object)
		if keyed && !readsInput(s.log.Since(0)) {
			found.add(&validation{lookup: site, trial: s.newTrial(nil, func(scope *lang.Scope) bool {
				// A fatal failure is that of a value in the row, not of the lookup.
				failure, failed := s.in.Eval(site.Whole, scope).(lang.Failure)
				return failed && !failure.Fatal
			})})
		}
	}
	return found
}

// inTables reports whether the changed inputs are found in those tables, apart from the lookup being searched. A
// workspace whose row in the table of accounts is missing, or is a stub without the settings that are read from it,
// is never deployed.
func (s *search) inTables(changes []*choice) bool {
	for _, in := range inputsOf(changes) {
		for _, table := range s.tables.reading[in] {
			if table.rule() == fails && !s.isPartOf(table) {
				return false
			}
		}
	}
	return true
}

// isPartOf reports whether the site is the lookup that a table stands for, or one of the steps that follow that.
func (s *search) isPartOf(table *validation) bool {
	if s.site.Form == Attribute {
		return strings.HasPrefix(config.Format(table.lookup.Whole)+".", config.Format(s.site.Whole)+".")
	}
	return table.lookup.identity == s.site.identity
}

package witness

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// This file looks for the fault of one site. The explorer hands it inputs, the fewest changes first, until a trial
// fails. A failure is not yet a fault. It becomes one when the validations allow the input, when it does not rest on
// the search's own ignorance, and, unless inputs may be invented, when the input is attested. Changes that the failure
// can do without are then dropped, so that the message says "when create = false" and no more.

// canFail reports whether a site fails under some input if nothing guards it and nothing rules that input out.
func (s *searcher) canFail(module *config.Module, site *Site) bool {
	p := s.newSiteTrial(site, slices.Concat(s.routeTo(module), site.loops))
	p.stages = slices.DeleteFunc(p.stages, func(at stage) bool { return !at.each })
	p.anyNull = true
	if p.failsTerraformValidate(module) || p.run() == fails {
		return true
	} else if site.steady || !lang.Has(s.log.Since(0), lang.Read) {
		return false
	}
	x := s.newExplorer(s.options.Invented)
	defer x.apply(nil)
	// Sizes and keys can need many changes at once, where a null needs only those that lead to it.
	if !site.Form.restsOnSizes() {
		x.work = maxIdleWork
	}
	x.next()
	for x.branch(p.course); x.next(); x.branch(p.course) {
		if p.run() == fails {
			return true
		}
	}
	return false
}

// search looks for inputs under which one site is reached and fails.
type search struct {
	*searcher
	*siteTrial
	*explorer
	module *config.Module
	// failed is set once a trial has failed, whether or not that was one to report.
	failed bool
}

// find returns the fault that is most the author's own, or nil.
func (s *searcher) find(asked question, site *Site) *Fault {
	module := asked.module
	stages := s.route(module, site.guard, site.evaluated()...)
	if asked.engine == eager {
		stages = slices.DeleteFunc(stages, func(at stage) bool { return at.kind == shortCircuitGuard })
	}
	if asked.knownToValidate {
		own := len(s.routeTo(module))
		isRepetition := func(at stage) bool { return at.kind == instanceGuard }
		stages = append(stages[:own:own], slices.DeleteFunc(stages[own:], isRepetition)...)
	}
	one := &search{searcher: s, siteTrial: s.newSiteTrial(site, stages), module: module}
	if one.failsTerraformValidate(module) {
		return one.fault(Always)
	}
	if !s.options.Invented {
		return one.explore(false)
	}
	// Most sites fail under no input at all, which spares them the second search.
	first := one.explore(true)
	if first == nil && !one.failed {
		return nil
	} else if first != nil && first.When != WithInput {
		return first
	}
	if attested := one.explore(false); attested != nil {
		return attested
	}
	if first != nil {
		first.Invented = true
	}
	return first
}

// explore returns the first fault under an allowed input. Unless it invents, the input must be attested too.
func (s *search) explore(invents bool) *Fault {
	s.explorer = s.newExplorer(invents)
	defer s.apply(nil)
	for s.next() {
		failed := s.try()
		course := s.course
		if failed {
			s.failed = true
			s.learn(s.log.Since(0))
			log := slices.Clone(s.log.Since(0))
			if changes := s.changes(s.pins); s.allowed(changes) {
				if fault := s.examine(changes); fault != nil {
					return fault
				}
				// Another value of what the failure rests on may make it one to report.
				s.apply(s.pins)
				s.log.Truncate(0)
				s.log.Add(log...)
			} else {
				s.rejected()
			}
		}
		s.branch(course)
	}
	return nil
}

// holds puts some changes in place, and reports whether the site then fails under an allowed input.
func (s *search) holds(changes []*choice) bool {
	s.apply(pinsOf(changes))
	return s.try() && s.allowed(changes)
}

// examine turns a failure into a fault, or returns nil if it is not one to report.
func (s *search) examine(changes []*choice) *Fault {
	if len(changes) == 0 {
		if readsInput(s.failure.wholeLog()) {
			return s.fault(AsGiven)
		}
		return s.fault(Always)
	}
	if changes = s.preferNames(changes); !s.counts(changes) {
		return nil
	}
	if fewer := s.fewest(changes); len(fewer) < len(changes) && s.counts(fewer) {
		changes = fewer
	}
	if !s.holds(changes) {
		return nil
	}
	fault := s.fault(WithInput)
	var valid bool
	if fault.Input, valid = s.describe(changes); !valid {
		return nil
	}
	if s.failsEitherWay(nil) {
		return s.fault(AsGiven)
	}
	return fault
}

// counts reports whether the site fails with some changes, and in a way that is worth reporting.
func (s *search) counts(changes []*choice) bool {
	isReal := s.holds(changes) && s.isCredible(changes)
	return isReal && (s.invents || s.isAttested(changes))
}

// fewest drops each change that the failure can do without.
func (s *search) fewest(changes []*choice) []*choice {
	for at := 0; at < len(changes) && len(changes) > 1; {
		if without := slices.Delete(slices.Clone(changes), at, at+1); s.holds(without) {
			changes = without
		} else {
			at++
		}
	}
	return changes
}

// preferNames swaps each made-up string for one that the configuration itself knows the input by, where that fails too.
func (s *search) preferNames(changes []*choice) []*choice {
	for at, changed := range changes {
		if !changed.madeUp || changed.keyed {
			continue
		}
		for _, name := range s.namesOf(changed.cell) {
			named := slices.Clone(changes)
			if named[at] = name; name != changed.cell.asGiven() && s.holds(named) && s.inTables(named) {
				changes = named
				break
			}
		}
	}
	return changes
}

// failsEitherWay reports whether the site fails for both values of each required switch that it waits for.
func (s *search) failsEitherWay(changes []*choice) bool {
	if s.apply(pinsOf(changes)); s.try() {
		return s.allowed(changes)
	}
	isOpenSwitch := func(read *choice) bool { return read.open && read.cell.ty.Type == cty.Bool }
	awaited := lists.First(readsIn(s.log.Since(0)), isOpenSwitch)
	if awaited == nil || s.in.Spent() {
		return false
	}
	c := awaited.cell
	changes = slices.Clip(changes)
	return s.failsEitherWay(append(changes, c.boolean(false))) && s.failsEitherWay(append(changes, c.boolean(true)))
}

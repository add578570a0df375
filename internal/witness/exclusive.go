package witness

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Exclusive reports whether no input gives both resources an instance, as far as the search can tell.
func (s *Searcher) Exclusive(a, b *config.Resource) bool {
	if s.exclusive == nil {
		// It has a sandbox of its own, so that no answer depends on which was asked for first.
		s.exclusive = newSandbox(s.sites.tree, s.sites.options, firstWord)
		s.exclusive.outputs = nil
	}
	w := s.exclusive
	exists := func(r *config.Resource) *trial {
		return w.newTrial(w.route(r.Module, repetitionGuard(r.Block)), func(*lang.Scope) bool { return true })
	}
	both := [2]*trial{exists(a), exists(b)}
	x := w.newExplorer(true)
	defer x.apply(nil)
	w.in.Begin(validationSteps)
	for x.next() {
		// One that is missing, or waits for an input to be chosen, leaves the reason in the log.
		missing := slices.IndexFunc(both[:], func(t *trial) bool {
			result := t.run()
			waits := result == unclear && waitsForInput(w.log.Since(0))
			return result == passes || waits
		})
		if missing < 0 {
			return w.in.Spent()
		}
		x.branch(both[missing].course + uint64(missing))
	}
	return true
}

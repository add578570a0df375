package witness

import (
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A trial must say why a site did not fail, and in as few inputs as it can, since the explorer varies each of them.
//
//	var.public ? aws_eip.this[0].id : null
//
// If the element is there, the condition does not matter. If it is missing and the condition is false, only the
// condition matters. So a trial enters only the loops whose variables the site uses, then tries the site, and looks at
// the other guards last. Whichever of them decides, the log is cut down to what that one read.

// outcome is what comes of evaluating something under its guards.
type outcome int

const (
	passes outcome = iota
	unclear
	fails
)

// A trial evaluates a test under its guards with the inputs as they stand. Afterwards the log holds the inputs
// that the outcome rests on: when it is not a failure, one of them must change to get one.
type trial struct {
	*sandbox

	stages []stage
	// test reports whether the thing under trial fails in a scope, were it evaluated there.
	test func(*lang.Scope) bool
	// pending are the guards passed on the way that only have to open. They are looked at last, since most often
	// the test passes and they never matter.
	pending []pendingGuard
	// guardsFrom is where in the log, after a failure, the reads of those guards start.
	guardsFrom int
	// course sums up how the trial went: the sizes that it met, and which guards were shut.
	course uint64
}

func (w *sandbox) newTrial(stages []stage, test func(*lang.Scope) bool) *trial {
	return &trial{sandbox: w, stages: stages, test: test}
}

// opening is a guard in a scope.
type opening struct {
	guard string
	scope *lang.Scope
}

// open opens a guard. Many sites are in guards that are written alike, so the result is kept for them all.
func (w *sandbox) open(f *guard, s *lang.Scope) lang.Repetitions {
	kept := memo.Get(&w.opened, opening{f.ownIdentity(), s}, func() *lang.Memo[lang.Repetitions] {
		w.in.Spend(openingCost)
		return lang.NewMemo(func() lang.Repetitions { return keepScopes(f.open(w.in, s)) })
	})
	if scopes, known := kept.Get(w.in); known {
		return scopes
	}
	return lang.Repetitions{Problem: lang.Anything}
}

// keepScopes makes repetitions keep each scope that they hand out, and so all that has been computed in it.
func keepScopes(scopes lang.Repetitions) lang.Repetitions {
	var made []*lang.Scope
	at := scopes.At
	scopes.At = func(position int) *lang.Scope {
		for len(made) <= position {
			made = append(made, at(len(made)))
		}
		return made[position]
	}
	return scopes
}

// openingCost is the steps charged for the memory that this takes.
const openingCost = 16

// observe folds a small number into the course, as FNV-1a does.
func (t *trial) observe(n int) { t.course = (t.course ^ uint64(n+1)) * 0x100000001b3 }

// tellApart is the size from which all are alike to the course of a trial.
const tellApart = 2

type pendingGuard struct {
	*guard
	scope *lang.Scope
}

func (t *trial) run() outcome {
	t.log.Truncate(0)
	t.course = 0
	result := t.enter(t.stages, t.in.Root().Top)
	if t.in.Spent() {
		return unclear
	}
	return result
}

func (t *trial) enter(stages []stage, s *lang.Scope) outcome {
	if len(stages) == 0 {
		return t.conclude(s)
	}
	if !stages[0].each {
		t.pending = append(t.pending, pendingGuard{stages[0].guard, s})
		result := t.enter(stages[1:], s)
		t.pending = t.pending[:len(t.pending)-1]
		return result
	}
	scopes := t.open(stages[0].guard, s)
	result := passes
	start := t.log.Mark()
	if lang.IsUnknown(scopes.Problem) {
		return unclear
	}
	if stages[0].kind == moduleGuard || scopes.Over != nil {
		// Keyed instances have no positions, so one is as good as two.
		t.observe(min(scopes.Size, 1))
	} else {
		t.observe(min(scopes.Size, tellApart))
	}
	before := t.course
	first := t.course
	for at := 0; at < scopes.Size && !t.in.Spend(1); at++ {
		mark := t.log.Mark()
		t.course = before
		if result = max(result, t.enter(stages[1:], scopes.At(at))); result == fails {
			t.guardsFrom -= mark - start
			t.log.Forget(start, mark)
			return result
		} else if at == 0 {
			first = t.course
		}
	}
	// The first scope stands for all, or else nested loops would multiply the courses.
	t.course = first
	return result
}

func (t *trial) conclude(s *lang.Scope) outcome {
	start := t.log.Mark()
	if !t.test(s) {
		return passes
	}
	t.guardsFrom = t.log.Mark()
	var doubtFrom, doubtTo int
	result := fails
	for at, pending := range t.pending {
		mark := t.log.Mark()
		switch scopes := t.open(pending.guard, pending.scope); {
		case lang.IsUnknown(scopes.Problem):
			if result == fails {
				result = unclear
				doubtFrom = mark
				doubtTo = t.log.Mark()
			}
		case scopes.Size == 0:
			t.observe(at)
			t.log.Forget(start, mark)
			return passes
		}
	}
	if t.observe(len(t.pending) + int(result)); result == unclear {
		t.log.Truncate(doubtTo)
		t.log.Forget(start, doubtFrom)
	}
	return result
}

package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// An assumption is an outcome of an unknown condition. One way through a value takes each condition the same way every
// time that it meets it, so that a branch is not reached with a switch both on and off.
type assumption struct {
	condition lang.Value
	outcome   bool
}

// assumptions are what one way through a value takes the inputs to be.
type assumptions struct {
	*View
	// assumed are the conditions that lead here, and chosen counts the other choices on the way.
	assumed []assumption
	chosen  int
}

// assume adds an assumption, and reports whether it agrees with those made so far.
func (a *assumptions) assume(condition lang.Value, outcome bool) bool {
	if known, is := a.assumedOf(condition); is {
		return known == outcome
	}
	made, computed := lang.TermOf[*lang.Operation](condition)
	switch {
	case computed && made.Op == "!":
		return a.assume(made.Args[0], !outcome)
	case computed && made.Op == "&&" && outcome, computed && made.Op == "||" && !outcome:
		return a.assume(made.Args[0], outcome) && a.assume(made.Args[1], outcome)
	}
	if known, is := a.outcomeOf(condition); is {
		return known == outcome
	}
	a.assumed = append(a.assumed, assumption{condition, outcome})
	return true
}

// assumedOf returns the outcome of a condition that is known, or has itself been assumed.
func (a *assumptions) assumedOf(condition lang.Value) (outcome, decided bool) {
	if known, is := condition.(lang.Bool); is || a.Spend(1) {
		return bool(known), true
	}
	comparison := &lang.Comparison{Before: a.Interpreter, After: a.Interpreter}
	isSame := func(made assumption) bool { return comparison.Compare(made.condition, condition) == lang.Same }
	if at := slices.IndexFunc(a.assumed, isSame); at >= 0 {
		return a.assumed[at].outcome, true
	}
	return false, false
}

// outcomeOf returns what a condition comes to under the assumptions, if they decide it.
func (a *assumptions) outcomeOf(condition lang.Value) (outcome, decided bool) {
	if outcome, decided = a.assumedOf(condition); decided {
		return outcome, true
	}
	made, computed := lang.TermOf[*lang.Operation](condition)
	switch {
	case computed && made.Op == "!":
		outcome, decided = a.outcomeOf(made.Args[0])
		return !outcome, decided
	case computed && (made.Op == "&&" || made.Op == "||"):
		decisive := made.Op == "||"
		left, leftDecided := a.outcomeOf(made.Args[0])
		right, rightDecided := a.outcomeOf(made.Args[1])
		if leftDecided && left == decisive || rightDecided && right == decisive {
			return decisive, true
		}
		return !decisive, leftDecided && rightDecided
	}
	return false, false
}

// assumeSome assumes that a count or a for_each gives an instance, and reports whether it can.
func (a *assumptions) assumeSome(repetition lang.Value) bool {
	choice, is := lang.TermOf[*lang.Choice](repetition)
	if !is || choice.By.Op != lang.OpIf {
		if lang.IsUnknown(repetition) {
			a.chosen++
		}
		return true
	}
	some := lists.Without(a.Options(choice), func(option lang.Option) bool {
		size, sized := lang.SizeOf(option.Value)
		return option.Value == lang.Number(0) || sized && size == 0
	})
	if len(some) != 1 {
		return len(some) > 1
	}
	return a.assume(choice.By.Args[0], some[0].When == "true") && a.assumeSome(some[0].Value)
}

// assumeExists assumes that an instance exists, and reports whether it can.
func (a *assumptions) assumeExists(instance *lang.Instance) bool {
	isRuledOut := func(m lang.Membership) bool { return m.Under != nil && !a.assumeSome(m.Under) }
	return !slices.ContainsFunc(instance.Memberships(), isRuledOut)
}

// admits reports whether an instance can exist under the assumptions, and leaves them as they are.
func (a *assumptions) admits(instance *lang.Instance) bool {
	return (&assumptions{View: a.View, assumed: slices.Clip(a.assumed)}).assumeExists(instance)
}

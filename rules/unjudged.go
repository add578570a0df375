package rules

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Unjudged returns the parts of the change that the rules are blind to, without their Module. There must be a base.
func (e *Examination) Unjudged() (all []findings.Unjudged) {
	add := func(what string, at hcl.Range, why findings.Reason) {
		all = append(all, findings.Unjudged{What: what, At: at, Reason: why})
	}
	switch {
	case !change.SameState(e.Base.Tree, e.Tree):
		add("the backend", e.Tree.Root.Backend().Header, otherState)
	case e.hasChange():
		for _, call := range e.Change().BlindCalls() {
			switch {
			case call.After == nil:
				add(call.Before.Address(), hcl.Range{}, becauseUnread(call.Before.Unread, true))
			case call.NewVersion():
				add(call.After.Address(), call.After.Header, newVersion(call))
			case call.Before.Unread == nil || call.After.Unread == nil:
				add(call.After.Address(), call.After.Header, readOnce(cmp.Or(call.After.Unread, call.Before.Unread)))
			default:
				add(call.After.Address(), call.After.Header, becauseUnread(call.After.Unread, false))
			}
		}
		for _, repeated := range e.Change().Uncounted() {
			add(repeated.Address, repeated.Block.Header, uncounted)
		}
		for _, o := range e.Change().StoresInDoubt() {
			add(o.Declared.Address(), o.Declared.Block.Header, inDoubt("It stores data", o))
		}
		for _, o := range e.Change().HeldInDoubt() {
			add(o.Declared.Address(), o.Declared.Block.Header, inDoubt("It is in use", o))
		}
		for _, o := range e.Change().RetypedStores() {
			add(o.Declared.Address(), o.Declared.Block.Header, retyped)
		}
		if e.Links != nil {
			if reached := e.Links.StoresReached(); len(reached) > 0 {
				add("the outputs", hcl.Range{}, reachedElsewhere(reached))
			}
		}
		if e.Change().Cut() {
			add(findings.WholeChange, hcl.Range{}, tooLarge)
		}
	case len(e.Base.Tree.Root.Blocks) > 0:
		add(findings.WholeChange, hcl.Range{}, emptied)
	}
	return all
}

func inDoubt(atStake string, o *plan.Object) findings.Reason {
	why := atStake + ", and the source does not show whether its new " + o.InDoubt.String() + " replaces it."
	return findings.Because(why, findings.ReadThePlan)
}

func reachedElsewhere(reached []links.Reached) findings.Reason {
	stores := lists.Map(reached, func(r links.Reached) string { return r.Store.Address() + " in " + r.Reader.Name() })
	why := "Their new values may replace what stores data in another root: " + phrase.List(lists.Distinct(stores)) + "."
	return findings.Because(why, "Read the next plan there before you apply it.")
}

// The reasons that the rules meet.
var (
	tooLarge = findings.Because(
		"It is too large to be judged to its end.",
		"Split the change, or read the plan before you apply.",
	)
	retyped = findings.Because(
		"It stores data, and is moved from another type. Only its provider knows whether that replaces it.",
		findings.ReadThePlan,
	)
	otherState = findings.Because(
		"It names another state than in the base.",
		"If you carry the state over, do that in a change of its own.",
	)
	emptied   = findings.Because("Every block is gone.", findings.ReadThePlan)
	uncounted = findings.Because(
		"Which instances it has rests on a value that the source does not show, and that has changed.",
		"If a variable decides, give it a value in a tfvars file. "+findings.ReadThePlan,
	)
)

// newVersion is the reason for a call whose source or version was edited, and that a revision could not read.
func newVersion(call change.BlindCall) findings.Reason {
	for _, unread := range []*config.Unread{call.Before.Unread, call.After.Unread} {
		if unread == nil || unread.NeedsFetch() {
			continue
		}
		return findings.Because(
			"Its source or version has changed, and "+unread.String()+".",
			"Read the module's upgrade notes and the plan before you apply.",
		)
	}
	return findings.Because("Its source or version has changed, and the two versions are not both at hand.", fetchIt)
}

const fetchIt = "Run with --fetch, or read the plan before you apply."

// cureFor returns what to do about a module that was not read.
func cureFor(unread *config.Unread) string {
	if unread.NeedsFetch() {
		return fetchIt
	}
	return findings.ReadThePlan
}

// becauseUnread is the reason for a call that was edited or removed, and whose module was not read.
func becauseUnread(unread *config.Unread, removed bool) findings.Reason {
	reason := findings.Because("Its arguments have changed", cureFor(unread))
	if removed {
		reason.Why = "It is removed"
	}
	reason.Why += ", and the module was not read: " + unread.String() + "."
	return reason
}

// readOnce is the reason for a call whose module only one of the revisions could read.
func readOnce(unread *config.Unread) findings.Reason {
	return findings.Because(
		"Its module was read in only one of the revisions. In the other, "+unread.String()+".",
		cureFor(unread),
	)
}

package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/plan"
)

// BlindCall is a module call of the base that has changed, and whose module one of the revisions could not read.
type BlindCall struct {
	// After is nil when the call is removed.
	Before, After *config.Call
}

// NewVersion reports whether the call asks for another source or version than it did.
func (b BlindCall) NewVersion() bool {
	return b.After != nil && (b.Before.Source != b.After.Source || b.Before.Version != b.After.Version)
}

// BlindCalls returns the calls behind which objects may change unseen.
func (c *Change) BlindCalls() []BlindCall {
	p := c.Plans[0]
	var found []BlindCall
	for _, call := range p.Base.Tree.Calls() {
		heir, followed := heirOf(p, call)
		wasRead := call.Child != nil && (heir == nil || heir.Child != nil)
		if !followed || wasRead {
			continue
		}
		if blind := (BlindCall{call, heir}); heir == nil || blind.NewVersion() || !sameArguments(p, call, heir) {
			found = append(found, blind)
		}
	}
	return found
}

// heirOf returns the call that takes one of the base over, or nil. It is not followed when a removed block only
// forgets it, or when a call above it was not read, which is the one to name.
func heirOf(p *plan.Plan, call *config.Call) (heir *config.Call, followed bool) {
	// Moves speak of objects, so this asks where any object in the call would go.
	calls := append(call.Caller.Calling(), config.CallInstance{Name: call.Name})
	inside, _ := p.Moves.Follow(config.Address{Module: calls, Resource: config.Key{Mode: config.Managed}})
	last := len(inside.Module) - 1
	if last < 0 {
		return nil, true
	}
	caller, hidden := p.Now.Tree.Locate(inside.Module[:last])
	if caller != nil {
		heir = caller.CallNamed(inside.Module[last].Name)
	}
	removal := p.Moves.Removal(inside)
	forgotten := heir == nil && removal != nil && removal.Nested("lifecycle").Attribute("destroy").Is("false")
	return heir, !hidden && !forgotten
}

// sameArguments reports whether nothing shows that an unread call is given other values than it was.
func sameArguments(p *plan.Plan, before, after *config.Call) bool {
	if before.Child != nil || after.Child != nil || len(before.Inputs()) != len(after.Inputs()) {
		return false
	}
	same := true
	// A limit is reported as that.
	believed := p.Ask(func() {
		was, is := p.Base.Lang.UnreadScopes(before), p.Now.Lang.UnreadScopes(after)
		same = len(is) >= len(was)
		// A new instance changes nothing that exists, so each of the old ones needs only some twin.
		for at, old := range was {
			isTwin := func(next *lang.Scope) bool { return sameInputs(p, before, after, old, next) }
			same = same && (at < len(is) && isTwin(is[at]) || slices.ContainsFunc(is, isTwin))
		}
	})
	return same || !believed
}

func sameInputs(p *plan.Plan, before, after *config.Call, old, next *lang.Scope) bool {
	for _, was := range before.Inputs() {
		is := after.Attribute(was.Name)
		if is == nil {
			return false
		}
		verdict := p.Compare(p.Base.Lang.Eval(was.Expr, old), p.Now.Lang.Eval(is.Expr, next))
		rewritten := verdict == lang.Unclear &&
			p.Rewritten(graph.Feed{Module: before.Caller, Written: was}, graph.Feed{Module: after.Caller, Written: is})
		if rewritten || verdict > lang.Unclear {
			return false
		}
	}
	return true
}

// Uncounted returns the resources and calls of the new revision whose count or for_each has changed in such a way
// that nobody can tell which of their instances stay.
func (c *Change) Uncounted() []Repeated {
	p := c.Plans[0]
	var found []Repeated
	seen := map[*config.Resource]bool{}
	for _, o := range p.Objects {
		if o.Before == nil || o.Declared == nil || seen[o.Declared] {
			continue
		}
		settled := !o.Unmatched
		if o.Paired() {
			p.Ask(func() { settled = p.Coexist(o.Before, o.After) })
		}
		if settled {
			continue
		}
		if repeated, edited := editedRepetition(p, o); edited {
			seen[o.Declared] = true
			found = append(found, repeated)
		}
	}
	return found
}

// Repeated is a resource or a module call.
type Repeated struct {
	Address string
	Block   *config.Block
}

// editedRepetition returns the object's block, or the nearest call above it, whose count or for_each has changed.
func editedRepetition(p *plan.Plan, o *plan.Object) (Repeated, bool) {
	olds, news := plan.LevelsOf(o.Before.Resource), plan.LevelsOf(o.Declared)
	for at, level := range news[:min(len(olds), len(news))] {
		if p.Rewritten(olds[at].Repetition(), level.Repetition()) {
			return Repeated{level.Module.Qualify(level.Block.Address()), level.Block}, true
		}
	}
	return Repeated{}, false
}

// StoresInDoubt returns one instance of each store with an edit that may or may not replace it.
func (c *Change) StoresInDoubt() (found []*plan.Object) {
	seen := map[*config.Resource]bool{}
	for _, o := range c.Plans[0].Objects {
		if o.InDoubt != nil && !seen[o.Declared] {
			seen[o.Declared] = true
			found = append(found, o)
		}
	}
	return found
}

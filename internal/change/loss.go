package change

// An apply that succeeds can cost more than one that wedges. This file finds the stores that a change destroys while
// its author seems to be keeping them:
//
//   - one that is replaced;
//   - one that is deleted while another of its type is created, unless their names in the cloud differ;
//   - one whose name passes to another instance, as when an element leaves the start of a counted list;
//   - a key with which something that stays is encrypted.
//
// A plain removal is meant. So is a replacement that is filled from a snapshot which the base did not name. And
// a store whose name the provider refuses was never made, so mending that name loses nothing.

import (
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Loss is a store that is destroyed with its data. For one that is deleted, its Instead or one of Taker, Encrypts
// and Unread says why that does not look meant.
type Loss struct {
	Verdict
	Object *plan.Object
	// Taker is another instance that gets this one's name.
	Taker *plan.Object
	// Encrypts is a store that stays, and cannot be read without this key.
	Encrypts *plan.Object
	// Unread is a new call of a module that was not read, which is given this one's name.
	Unread *config.Call
}

// Losses returns them instance by instance.
func (c *Change) Losses() []*Loss {
	return agreedBy(c, losses, func(l *Loss) string { return l.Object.Before.Address().ID() })
}

func losses(p *plan.Plan) []*Loss {
	lost := slices.DeleteFunc(destroyed(p), func(o *plan.Object) bool {
		return o.Store == nil || p.Base.NeverCreated(o.Before)
	})
	encrypted := sync.OnceValue(func() map[*plan.Object]*plan.Object { return encryptedStores(p) })
	takers := newNamesakes(p, lost)
	var found []*Loss
	for _, o := range lost {
		loss := &Loss{Object: o, Taker: taker(p, o, takers)}
		loss.Doubtful = !o.SurelyStores || o.Sometimes()
		if isUnmeant(p, loss, encrypted) {
			found = append(found, loss)
		}
	}
	return found
}

// isUnmeant fills in why the author seems to be keeping a store, and reports whether they do.
func isUnmeant(p *plan.Plan, loss *Loss, encrypted func() map[*plan.Object]*plan.Object) bool {
	o := loss.Object
	if o.After != nil {
		return loss.Taker != nil || !isRestored(p, o, o)
	}
	if o.Store.Key {
		loss.Encrypts = encrypted()[o]
	}
	if o.Instead != nil && !isRestored(p, o, o.Instead) || loss.Taker != nil || loss.Encrypts != nil {
		return true
	}
	loss.Unread = unreadTaker(p, o)
	loss.Doubtful = true
	return loss.Unread != nil
}

// isRestored reports whether a new object is filled from something that the old one was not. A snapshot that the base
// names too has only the data of the day on which the old one was made.
func isRestored(p *plan.Plan, old, next *plan.Object) (restored bool) {
	p.Ask(func() {
		restored = slices.ContainsFunc(old.Store.Restores, func(path catalog.Path) bool {
			before, after := p.Base.Lang.ValueAt(old.Before, path...), p.Now.Lang.ValueAt(next.After, path...)
			return !lang.IsAbsent(after) && !lang.Spells(after, "") && !p.Same(before, after)
		})
	})
	return restored
}

// newNamesakes files the instances that the new revision has of the types of some objects.
func newNamesakes(p *plan.Plan, like []*plan.Object) namesakes {
	all := namesakes{}
	for _, o := range like {
		all[o.Type()] = nil
	}
	for _, o := range p.Objects {
		if _, isWanted := all[o.Type()]; isWanted && o.After != nil && !o.Unmatched && len(p.NamePaths(o.After)) > 0 {
			p.Ask(func() { all.add(o, p.NameText(p.Now, o.After)) })
		}
	}
	return all
}

// taker returns another instance that newly gets the name of a destroyed object. One that is created as the object is
// deleted is its successor instead.
func taker(p *plan.Plan, o *plan.Object, all namesakes) *plan.Object {
	if o.After != nil && !isRenamed(p, o) {
		return nil
	}
	text := ""
	p.Ask(func() { text = p.NameText(p.Base, o.Before) })
	return lists.First(all[o.Type()][text], func(other *plan.Object) bool {
		isNewToIt := other.Before == nil && o.After != nil || other.Before != nil && isRenamed(p, other)
		return other != o && isNewToIt && p.Namesakes(o, other)
	})
}

// isRenamed reports whether an object of both revisions surely gets another name in the cloud.
func isRenamed(p *plan.Plan, o *plan.Object) bool { return p.CompareNames(o, o) == plan.OtherName }

// unreadTaker returns a new call that was not read, and is given the name of a deleted object.
func unreadTaker(p *plan.Plan, o *plan.Object) (taker *config.Call) {
	paths := p.NamePaths(o.Before)
	if len(paths) == 0 {
		return nil
	}
	p.Ask(func() {
		name := p.Base.Lang.ValueAt(o.Before, paths[0]...)
		isTheName := func(argument *lang.Thunk) bool { return p.Same(name, p.Now.Lang.Force(argument)) }
		isGivenIt := func(call *config.Call) bool {
			return p.IsNewCall(call) && slices.ContainsFunc(p.Now.Lang.UnreadScopes(call), func(s *lang.Scope) bool {
				return slices.ContainsFunc(p.Now.Lang.BodyOf(call.Block, s).Items, isTheName)
			})
		}
		if lang.IsSubstantial(name) {
			taker = lists.First(p.Now.Tree.UnreadCalls(), isGivenIt)
		}
	})
	return taker
}

// Handovers returns the objects that moved blocks carry to an address where they are to have another name. An author
// may mean that. A fix must never bring it about, as one that is right for another environment's keys could.
func (c *Change) Handovers() []*plan.Object {
	p := c.Plans[0]
	return lists.Filter(p.Objects, func(o *plan.Object) bool { return o.Paired() && o.Moved() && isRenamed(p, o) })
}

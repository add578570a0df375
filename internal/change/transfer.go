package change

// A claim also changes hands without a create or a delete. Here an update frees a priority, and another takes it:
//
//	api   = { priority = 10 }   ->   { priority = 20 }
//	admin = { priority = 20 }   ->   { priority = 10 }
//
// Each object is updated by a call of its own. The taker is safe only if it depends on the one that lets go. If nothing
// orders the two it is a race, and where the takers form a ring, as here, whichever comes first fails.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// updatedClaims returns the claims that objects surely gain and lose by an update in place.
func updatedClaims(p *plan.Plan) (gained, lost []model.Claim) {
	for _, o := range p.Objects {
		if !o.Paired() || o.Action == plan.Replace {
			continue
		}
		for _, identity := range slices.DeleteFunc(p.Now.Identities(o.After.Resource), mayShare) {
			if !slices.ContainsFunc(identity.Arguments, func(path catalog.Path) bool { return isUpdated(p, o, path) }) {
				continue
			}
			var gains, losses []model.Claim
			if p.Ask(func() { gains, losses = claimsExchanged(p, o, identity) }) {
				gained = append(gained, gains...)
				lost = append(lost, losses...)
			}
		}
	}
	return gained, lost
}

// isUpdated reports whether an argument may get a new value, by an edit that is not known to replace the object.
func isUpdated(p *plan.Plan, o *plan.Object, argument catalog.Path) bool {
	replacing := p.Now.Catalog.ResourceShape(o.Type()).Replacing(argument...)
	return replacing != catalog.Always && p.MayChange(o, argument[0])
}

func claimsExchanged(p *plan.Plan, o *plan.Object, identity catalog.Identity) (gained, lost []model.Claim) {
	before, after := p.Base.View.Claims(o.Before, identity), p.Now.View.Claims(o.After, identity)
	if slices.ContainsFunc(slices.Concat(before, after), isIgnored) || !p.Coexist(o.Before, o.After) {
		return nil, nil
	}
	differ := func(old, next model.Claim) bool {
		return old.IsSure() && next.IsSure() && p.Compare(old.Value, next.Value) == lang.Different
	}
	// Where the provider keeps a value that is not written, nothing shows what the object had or has.
	isKept := func(c model.Claim) bool {
		shape := p.Now.Catalog.ResourceShape(o.After.Resource.Type).At(c.Argument...)
		return (len(before) == 0 || len(after) == 0) && shape != nil && shape.Kept
	}
	gained = lists.Filter(after, func(next model.Claim) bool {
		return !isKept(next) && lists.All(before, func(old model.Claim) bool { return differ(old, next) })
	})
	lost = lists.Filter(before, func(old model.Claim) bool {
		return !isKept(old) && lists.All(after, func(next model.Claim) bool { return differ(old, next) })
	})
	return gained, lost
}

// transferClash judges a claim that an update of the old object frees. It returns nil when that surely comes first.
func (all rivalries) transferClash(p *plan.Plan, w *Clash) *Clash {
	holder, taker := w.Old.After.Resource, w.New.After.Resource
	if holder != taker && p.Now.DependsOn(taker, holder) {
		return nil
	}
	w.Swapped = all.frees(w.New, w.Old, map[*plan.Object]bool{})
	w.Race = !w.Swapped && (holder == taker || !p.Now.DependsOn(holder, taker))
	w.Doubtful = w.Doubtful || p.MayReplace(w.Old, w.Argument)
	return w
}

// frees reports whether the update of one object frees what another takes, directly or by way of further updates.
func (all rivalries) frees(holder, taker *plan.Object, seen map[*plan.Object]bool) bool {
	if seen[holder] {
		return false
	}
	seen[holder] = true
	return slices.ContainsFunc(all[holder], func(rival rivalry) bool {
		return rival.released && (rival.next == taker || all.frees(rival.next, taker, seen))
	})
}

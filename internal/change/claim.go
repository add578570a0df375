package change

// A create fails if another object still has what it claims, such as its name. Three things can have it: the object's
// own earlier self under create_before_destroy, one that is deleted in the same apply, and one that stays.
//
// This file files the claims of the base, and looks up each claim that the change makes. It finds only who wants what
// from whom. name.go then asks the plan whether the old object lets go in time.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// rivalry is an object that is about to be created or updated with a claim that an old one has.
type rivalry struct {
	next     *plan.Object
	argument catalog.Path
	// unique is nil when what it wants is not a name, but a port, a range or the like.
	unique *catalog.UniqueName
	// losesRaces is the identity's. released is set when it is an update of the old object that frees the claim.
	losesRaces, released bool
}

// rivalries has, for each old object, the new ones that want what it has, its own successor included.
type rivalries map[*plan.Object][]rivalry

func (c *Change) rivalriesIn(p *plan.Plan) rivalries {
	return memo.Get(&c.rivalries, p, func() rivalries { return findRivalries(p) })
}

func findRivalries(p *plan.Plan) rivalries {
	all := rivalries{}
	gained, lost := updatedClaims(p)
	wanted := wantedClaims(p, gained)
	held := heldClaims(p, wanted)
	released := model.NewClaimIndex(acrossRevisions(p))
	for _, claim := range lost {
		p.Ask(func() { released.Add(claim) })
	}
	for _, claim := range wanted {
		next := p.Of[claim.By]
		var owners, releasing []*model.Claim
		whole := p.Ask(func() {
			isExcluded := func(old *model.Claim) bool { return !mayMeet(p, *old, claim) }
			owners = slices.DeleteFunc(held.Colliding(claim), isExcluded)
			releasing = slices.DeleteFunc(released.Colliding(claim), isExcluded)
		})
		if !whole {
			continue
		}
		// Objects that had one name in the base are kept apart by something that is not known here.
		own := slices.IndexFunc(owners, func(old *model.Claim) bool { return p.Of[old.By] == next })
		if own >= 0 && claim.Identity.Name != nil {
			owners = owners[own : own+1]
		}
		if len(releasing) > 0 && own < 0 {
			owners = releasing
		}
		rival := rivalry{next, claim.Argument, claim.Identity.Name, claim.Identity.LosesRaces, false}
		for _, old := range owners {
			rival.released = slices.Contains(releasing, old)
			all[p.Of[old.By]] = append(all[p.Of[old.By]], rival)
		}
	}
	return all
}

// acrossRevisions holds the claims of the base against those of the new revision.
func acrossRevisions(p *plan.Plan) model.Likeness {
	return model.Likeness{
		Digest:       (*lang.Interpreter).KnownText,
		SameValue:    p.Same,
		SameProvider: p.SameProvider,
	}
}

// wantedClaims returns the claims on which a create would fail if they were held, along with those of updates. Names
// come first.
func wantedClaims(p *plan.Plan, gained []model.Claim) []model.Claim {
	var made, names, others []model.Claim
	for _, o := range p.Objects {
		if !o.Made() {
			continue
		}
		for _, identity := range slices.DeleteFunc(p.Now.Identities(o.After.Resource), mayShare) {
			made = append(made, p.Now.View.Claims(o.After, identity)...)
		}
	}
	for _, claim := range append(made, gained...) {
		unique := claim.Identity.Name
		isNamed := func() bool { return surelyNamed(p, p.Of[claim.By], unique, claim.Value) }
		switch {
		case claim.MayTakeOver():
		case unique == nil && isPlaced(claim) && !isIgnored(claim):
			others = append(others, claim)
		case unique != nil && p.Holds(isNamed):
			names = append(names, claim)
		}
	}
	return append(names, others...)
}

// heldClaims returns the claims of the base that are of the kinds wanted.
func heldClaims(p *plan.Plan, wanted []model.Claim) *model.ClaimIndex {
	kinds := map[string]bool{}
	for _, claim := range wanted {
		kinds[claim.Identity.Kind] = true
	}
	held := model.NewClaimIndex(acrossRevisions(p))
	for _, o := range p.Objects {
		if len(wanted) == 0 || o.Before == nil || o.Unmatched {
			continue
		}
		// Two that both stay, and share something other than a name, are left to the search for duplicates.
		goes := o.Destroyed || o.Action == plan.Forget
		for _, identity := range slices.DeleteFunc(p.Base.Identities(o.Before.Resource), mayShare) {
			if !kinds[identity.Kind] || identity.Name == nil && !goes {
				continue
			}
			p.Ask(func() {
				for _, claim := range slices.DeleteFunc(p.Base.View.Claims(o.Before, identity), isIgnored) {
					held.Add(claim)
				}
			})
		}
	}
	return held
}

// mayShare is false when a second create under an identity is known to fail.
func mayShare(identity catalog.Identity) bool {
	if identity.Name != nil {
		return identity.Name.Overwrites
	}
	return !identity.Refused || identity.OnlyInAll
}

// isPlaced reports whether a claim is surely made, and says which scope it is in. A region or a namespace that is not
// written is the provider's.
func isPlaced(c model.Claim) bool {
	isOwn := func(path catalog.Path) bool {
		return !slices.Contains([]string{"region", "namespace"}, path[len(path)-1])
	}
	return c.IsSure() && (len(c.Scope) > 0 || !slices.ContainsFunc(c.Identity.Scope, isOwn))
}

// isIgnored is true under ignore_changes, where the object may have another value than the source shows.
func isIgnored(c model.Claim) bool { return c.By.Resource.Ignores(c.Argument) != nil }

// mayMeet reports whether some inputs give both claims. Two that hang on different conditions may exclude each other.
func mayMeet(p *plan.Plan, held, wanted model.Claim) bool {
	return held.By.Sure() || wanted.By.Sure() || p.Coexist(held.By, wanted.By)
}

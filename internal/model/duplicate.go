package model

import (
	"strconv"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Duplicate is two instances that claim one object. They may be of one resource.
type Duplicate struct {
	First, Second *lang.Instance
	Identity      catalog.Identity
	// Written is the second one's argument that has the claim.
	Written *config.Attribute
	// Claimants has all the instances that claim the object, these two among them.
	Claimants []*lang.Instance

	held *Claim
}

// Duplicates returns the first for each resource and argument. Both instances exist whatever the unknown values are.
func (m *Model) Duplicates() []Duplicate {
	identities := map[*config.Resource][]catalog.Identity{}
	resources := m.ManagedBlocks(func(r *config.Resource) bool {
		identities[r] = m.Identities(r)
		return len(identities[r]) > 0
	})
	// sole has the resource of each kind that has only one, and nil for the others.
	sole := map[string]*config.Resource{}
	for _, r := range resources {
		for _, identity := range identities[r] {
			if earlier, seen := sole[identity.Kind]; !seen {
				sole[identity.Kind] = r
			} else if earlier != r {
				sole[identity.Kind] = nil
			}
		}
	}
	given := m.AsGiven()
	search := duplicateSearch{given, NewClaimIndex(given.likeness()), map[*Claim][]*lang.Instance{}}
	var found []Duplicate
	for _, r := range resources {
		var own []Duplicate
		for _, identity := range identities[r] {
			// Most kinds have one instance, whose arguments then need not be evaluated.
			if sole[identity.Kind] == r && len(given.InstancesOf(r)) < 2 {
				continue
			}
			own = append(own, search.add(r, identity)...)
		}
		// One for each argument. A name can also be known as an identity, which comes first and says more.
		found = append(found, lists.DistinctBy(own, func(d Duplicate) *config.Attribute { return d.Written })...)
	}
	for at, d := range found {
		found[at].Claimants = append([]*lang.Instance{d.First}, search.later[d.held]...)
	}
	return found
}

// duplicateSearch has the first claim to each object, and the instances that make it later.
type duplicateSearch struct {
	*View
	first *ClaimIndex
	later map[*Claim][]*lang.Instance
}

// add files the sure claims of a resource, and returns those that were there already.
func (s duplicateSearch) add(r *config.Resource, identity catalog.Identity) (found []Duplicate) {
	for _, instance := range s.InstancesOf(r) {
		before := len(found)
		whole := instance.Sure() && s.Ask(r.Module, r.Block, func() {
			for _, claim := range s.Claims(instance, identity) {
				// A claim that is not even surely the same as itself can meet no other.
				if !claim.IsSure() || claim.MayTakeOver() || !s.first.Collide(claim, claim) {
					continue
				}
				if held := s.first.Colliding(claim); len(held) == 0 {
					s.first.Add(claim)
				} else if held[0].By != instance {
					s.later[held[0]] = append(s.later[held[0]], instance)
					found = append(found, Duplicate{held[0].By, instance, identity, claim.Written, nil, held[0]})
				}
			}
		})
		if !whole {
			found = found[:before]
		}
	}
	return found
}

// likeness compares claims within one view.
func (v *View) likeness() Likeness {
	number := v.Numberer()
	return Likeness{
		Digest: func(_ *lang.Interpreter, value lang.Value) string { return strconv.Itoa(number(value)) },
		SameValue: func(held, wanted lang.Value) bool {
			own := number(held)
			return own != noNumber && own == number(wanted)
		},
		SameProvider: func(held, wanted *lang.Instance) bool {
			key := providerKeyOf(held.Resource)
			// The instances of a provider with for_each may be configured differently.
			return key == providerKeyOf(wanted.Resource) && (key.block == nil || key.block.Repetition() == nil)
		},
	}
}

// providerKey is equal for two resources only if they surely have one provider block.
type providerKey struct {
	block  *config.Block
	module *config.Module
	// name is how the module calls one that is declared nowhere in the tree.
	name string
}

func providerKeyOf(r *config.Resource) providerKey {
	if provider := r.Provider(); provider.Block != nil {
		return providerKey{block: provider.Block, module: provider.Module}
	}
	key := providerKey{module: r.Module}
	if chosen := r.Block.Attribute("provider"); chosen != nil {
		key.name = config.Format(chosen.Expr)
	}
	for key.name == "" && !key.module.IsRoot() && key.module.Call.Attribute("providers") == nil {
		key.module = key.module.Call.Caller
	}
	return key
}

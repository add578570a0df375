package catalog

import (
	"cmp"
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Identity is what makes an object the one that it is, so that two instances which agree in it claim one object.
type Identity struct {
	// Kind is the same for all the types that manage such objects.
	Kind string
	// Each value of each of Arguments, or each element of it, is one claim. Two collide only when they have the same
	// value, or none, for all of Scope, and the same provider as far as Within reaches.
	Arguments, Scope []Path
	Within           Reach
	// Unless holds of an instance that takes over what is there, on purpose.
	Unless *Condition
	// Name is the unique name that it stands for, or nil.
	Name *UniqueName
	// Refused is true when the second create is known to fail. Otherwise it may overwrite the first.
	Refused bool
	// LooksFirst is true when it is the provider that refuses, having looked for the object. Two creates that run side
	// by side may both find nothing, and both succeed.
	LooksFirst bool
	// LosesRaces is true when a create often fails if nothing makes it wait for the delete that frees the claim. That
	// is so of names, and of what is slow to delete.
	LosesRaces bool
	// OnlyInAll keeps its findings out of the recommended preset.
	OnlyInAll bool
	// needs has groups of arguments from Scope. A block with none of a group is for another version of the provider,
	// where other arguments place the object.
	needs [][]string
}

// Fits reports whether the identity holds for a block that has those arguments.
func (i Identity) Fits(has func(argument string) bool) bool {
	return lists.All(i.needs, func(group []string) bool { return slices.ContainsFunc(group, has) })
}

// covers reports whether any two objects that collide under the other identity do under this one.
func (i Identity) covers(other Identity) bool {
	theirs := slices.Concat(other.Arguments, other.Scope)
	return lists.All(slices.Concat(i.Arguments, i.Scope), func(own Path) bool {
		return slices.ContainsFunc(theirs, func(path Path) bool { return slices.Equal(path, own) })
	})
}

// Identities returns what tells the objects of a type apart. One may repeat its UniqueName.
func (c *Catalog) Identities(typ string) []Identity {
	identities := identitiesTopic.extended(c, typ)
	for _, derived := range azurermIdentitiesTopic.builtin(typ) {
		if !slices.ContainsFunc(identities, func(stated Identity) bool { return stated.covers(derived) }) {
			identities = append(identities, derived)
		}
	}
	return identities
}

func readIdentity(e entry) Identity {
	e.require("arguments")
	return Identity{
		Kind:       cmp.Or(e.text("same_as"), e.key()),
		Arguments:  e.paths("arguments"),
		Scope:      e.paths("scope"),
		Within:     choice(e, "within", reaches, "region"),
		Unless:     e.condition("unless"),
		Refused:    choice(e, "second", secondIsRefused, "fails"),
		LosesRaces: choice(e, "race", replacedIsOften, "seldom"),
		OnlyInAll:  choice(e, "preset", presetIsAll, "recommended"),
	}
}

// readAzurermIdentity reads a row that tools/identities has derived from the provider's source.
func readAzurermIdentity(e entry) Identity {
	identity := Identity{
		Kind:       e.key(),
		Arguments:  e.paths("argument"),
		Scope:      e.paths("scope"),
		Refused:    choice(e, "second", secondIsRefused, "fails"),
		LooksFirst: true,
	}
	optional := e.list("optional")
	for _, argument := range e.list("scope") {
		if !slices.Contains(optional, argument) {
			identity.needs = append(identity.needs, []string{argument})
		}
	}
	if identity.needs == nil && optional != nil {
		identity.needs = [][]string{optional}
	}
	return identity
}

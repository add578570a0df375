package catalog

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
)

// UniqueName is a type of which two objects cannot share a name.
type UniqueName struct {
	Type     string
	Argument string
	// Prefix is the argument that generates a name instead, or "". PrefixMax is its longest value, or 0.
	Prefix    string
	PrefixMax int
	// Replacers are the arguments that replace the resource while the old name stays taken, the most often
	// edited first. Incidental ones do too, but describe or place it (description, vpc_id), so nobody is
	// expected to derive a name from them.
	Replacers  []Path
	Incidental []Path
	// OftenReplaced is true when ordinary edits replace it.
	OftenReplaced bool
	// Overwrites is true when a second create under the name may take the first object over, and not fail.
	Overwrites bool
	// Unless holds of an instance whose create takes over what is there, on purpose.
	Unless *Condition
	// Two objects collide only when they have the same value, or none, for each argument of Scope, and the same
	// provider as far as Within reaches.
	Scope  []Path
	Within Reach
	// Others is the same fact in versions of the provider that call the arguments something else.
	Others []*UniqueName

	versions span
}

// Reach is how far apart two objects must be before they can share a name.
type Reach int

const (
	// Regional names are unique under one provider configuration: an account and a region, or a project.
	Regional Reach = iota
	// Account names are unique in all regions of an account, as those of IAM are.
	Account
	// Global names are unique among all customers, as those of buckets are.
	Global
)

// UniqueName returns the naming facts of a type of which two objects cannot share a name, or nil for any other.
func (c *Catalog) UniqueName(typ string) *UniqueName {
	own, rows := uniqueNamesTopic.declared(c, typ), uniqueNamesTopic.builtin(typ)
	if own != nil || rows == nil {
		return first(own)
	}
	return c.names.Get(typ, func() *UniqueName {
		var admitted, others []*UniqueName
		for _, row := range slices.Backward(rows) {
			name := *row
			name.Replacers = c.stillReplacing(typ, name.Replacers)
			name.Incidental = c.stillReplacing(typ, name.Incidental)
			if c.admits(typ).overlaps(name.versions) {
				admitted = append(admitted, &name)
			} else {
				others = append(others, &name)
			}
		}
		all := slices.Concat(admitted, others)
		all[0].Others = append(all[0].Others, all[1:]...)
		return all[0]
	})
}

// stillReplacing leaves out the paths that some admitted release is known to update in place.
func (c *Catalog) stillReplacing(typ string, paths []Path) []Path {
	for _, r := range revisionsTopic.builtin(typ) {
		if slices.Contains(r.words, "updates") && c.admits(typ).overlaps(r.versions) {
			paths = lists.Without(paths, r.path.leadsTo)
		}
	}
	return paths
}

// Written returns the fact for the version of the provider whose name or prefix argument a block has.
func (n *UniqueName) Written(has func(argument string) bool) *UniqueName {
	if n == nil {
		return nil
	}
	for _, other := range n.Others {
		if has(other.Argument) || has(other.Prefix) {
			return other
		}
	}
	return n
}

// Identity returns the name as one.
func (n *UniqueName) Identity() Identity {
	scope := n.Scope
	if n.Within == Regional {
		// A resource of aws may name a region other than its provider's.
		scope = append(slices.Clip(scope), Path{"region"})
	}
	return Identity{
		Kind: n.Type, Arguments: []Path{{n.Argument}}, Scope: scope, Within: n.Within, Unless: n.Unless, Name: n,
		LosesRaces: true,
	}
}

func readUniqueName(e entry) *UniqueName {
	e.require("argument")
	if e.has("prefix_max") && !e.has("prefix") {
		e.invalid("prefix_max", "needs prefix, the argument that it limits")
	}
	return &UniqueName{
		Type:       e.key(),
		Argument:   e.name("argument"),
		Prefix:     e.name("prefix"),
		PrefixMax:  e.positive("prefix_max"),
		Replacers:  e.paths("replacers"),
		Incidental: e.paths("incidental"),
		// Whoever declares a name expects to hear about it under the default preset.
		OftenReplaced: choice(e, "replaced", replacedIsOften, "often"),
		Overwrites:    !choice(e, "second", secondIsRefused, "fails"),
		Unless:        e.condition("unless"),
		Scope:         e.paths("scope"),
		Within:        choice(e, "within", reaches, "region"),
		versions:      e.versions(),
	}
}

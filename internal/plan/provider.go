package plan

import (
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Provider is a provider configuration, as the state records it with each object.
type Provider struct {
	config.Provider
	// Name is how resources refer to it: "aws", or "aws.east".
	Name string
}

// String returns its address from the root.
func (p Provider) String() string {
	if p.Module == nil {
		return "provider." + p.Name
	}
	return p.Module.Qualify("provider." + p.Name)
}

// IsDefault reports whether it is one that an engine makes up, without any settings, when the root has no block for it.
func (p Provider) IsDefault() bool { return p.Module.IsRoot() && !strings.Contains(p.Name, ".") }

// ProviderOf returns the provider configuration of a resource.
func ProviderOf(r *config.Resource) Provider {
	found := Provider{Provider: r.Provider()}
	if found.Block == nil {
		found.Name, _, _ = strings.Cut(r.Type, "_")
		if chosen := r.Block.Attribute("provider"); chosen != nil {
			found.Name = strings.Join(config.Names(chosen.Expr), ".")
		}
		return found
	}
	for name, block := range found.Module.Providers {
		if block == found.Block {
			found.Name = name
		}
	}
	return found
}

// SameProvider reports whether two instances, one from each revision, are surely in one account and region.
func (c *Comparer) SameProvider(before, after *lang.Instance) bool {
	old, next := ProviderOf(before.Resource), ProviderOf(after.Resource)
	if old.Block == nil || next.Block == nil {
		return old.Block == next.Block && old.Name == next.Name
	}
	// Under for_each, one block is many configurations.
	if old.Block.Repetition() != nil || next.Block.Repetition() != nil {
		return before.Address().ID() == after.Address().ID()
	}
	return old.String() == next.String() && c.sameRegion(before, after)
}

func (c *Comparer) sameRegion(before, after *lang.Instance) bool {
	return c.Same(c.Base.View.ProviderArgument(before, "region"), c.Now.View.ProviderArgument(after, "region"))
}

// InOnePlace reports whether two objects are under one provider configuration. It also accepts a module's own provider
// block, whose address changes with the call's.
func (c *Comparer) InOnePlace(before, after *Object) bool {
	old, next := ProviderOf(before.Before.Resource), ProviderOf(after.After.Resource)
	wasInModule, isInModule := old.Block != nil && !old.Module.IsRoot(), next.Block != nil && !next.Module.IsRoot()
	ofOneModule := wasInModule && isInModule && old.Module.Call.Source == next.Module.Call.Source
	return c.Holds(func() bool {
		return ofOneModule && c.sameRegion(before.Before, after.After) || c.SameProvider(before.Before, after.After)
	})
}

package change

import (
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Stranded is a provider configuration that is removed while the state still has objects that only it can delete.
type Stranded struct {
	Verdict
	// Provider is the base's.
	Provider plan.Provider
	// Remains is the module that had the block, as the new revision has it. It is nil when its call is removed.
	Remains *config.Module
	// Instance is set when the block stays, and loses a key of OpenTofu's for_each.
	Instance bool
	// Objects are those that need it. When there are none, Unread is a removed call that was given it.
	Objects []*plan.Object
	Unread  *config.Call
}

// Stranded returns the provider configurations that go too early.
func (c *Change) Stranded() []*Stranded {
	p := c.Plans[0]
	var found []*Stranded
	of := map[plan.Provider]*Stranded{}
	strand := func(provider plan.Provider) *Stranded {
		if of[provider] == nil {
			remains, _ := p.Now.Tree.Locate(provider.Module.Calling())
			of[provider] = &Stranded{Provider: provider, Remains: remains}
			found = append(found, of[provider])
		}
		return of[provider]
	}
	for _, o := range p.Objects {
		if o.After != nil || o.Unmatched {
			continue
		}
		// An instance whose block stays takes the provider that the block now has.
		provider := plan.ProviderOf(o.Before.Resource)
		if gone := o.Declared == nil && isRemoved(p, provider); gone || losesInstance(p, provider, o.Before) {
			w := strand(provider)
			w.Objects = append(w.Objects, o)
			w.Instance = !gone
			// Where an unknown input decides whether there is any such object, the state may have none.
			surelyNeeded := o.Before.Sure() || len(w.Objects) > 1 && !w.Doubtful
			w.Doubtful = provider.IsDefault() || !surelyNeeded
		}
	}
	for _, call := range p.RemovedUnread {
		for _, provider := range passedTo(call) {
			if isRemoved(p, provider) && of[provider] == nil {
				w := strand(provider)
				w.Unread = call
				w.Doubtful = true
			}
		}
	}
	return found
}

func isRemoved(p *plan.Plan, provider plan.Provider) bool {
	if provider.Block == nil {
		return false
	}
	module, hidden := p.Now.Tree.Locate(provider.Module.Calling())
	switch {
	case module == nil:
		return !hidden
	case module.Providers[provider.Name] != nil:
		return false
	case provider.IsDefault():
		return needsSettings(provider)
	case module.IsRoot():
		return !expects(module, provider.Name) && !provider.Module.TakesProviders()
	}
	_, isPassed := maps.Collect(module.Call.PassedProviders())[provider.Name]
	return !isPassed
}

// losesInstance reports whether a provider block's for_each drops the key of an instance, or of a call above it.
func losesInstance(p *plan.Plan, provider plan.Provider, instance *lang.Instance) bool {
	if provider.Block == nil || !provider.Module.IsRoot() {
		return false
	}
	has := func(in *lang.Interpreter, block *config.Block, key config.InstanceKey) (has, known bool) {
		if block == nil || block.Attribute("for_each") == nil || key.Kind != config.EachKey {
			return false, false
		}
		over := in.Repeat(block.Attribute("for_each"), in.Root().Top).Over
		return over != nil && slices.Contains(over.Keys, key.Name), over != nil
	}
	return p.Holds(func() bool {
		return slices.ContainsFunc(instance.Memberships(), func(member lang.Membership) bool {
			had, _ := has(p.Base.Lang, provider.Block, member.Key)
			keeps, known := has(p.Now.Lang, p.Now.Tree.Root.Providers[provider.Name], member.Key)
			return had && known && !keeps
		})
	})
}

// needsSettings reports whether a provider block says more than the environment of a run usually does too.
func needsSettings(provider plan.Provider) bool {
	ambient := []string{"region", "profile", "project", "zone", "version", "default_tags"}
	isOwnArgument := func(a *config.Attribute) bool { return !slices.Contains(ambient, a.Name) }
	isOwnBlock := func(b *config.Block) bool { return !slices.Contains(ambient, b.Type) }
	return slices.ContainsFunc(provider.Block.Attributes, isOwnArgument) ||
		slices.ContainsFunc(provider.Block.Blocks, isOwnBlock)
}

// expects reports whether a module lists an alias in configuration_aliases. It is then meant to be called, and its
// callers have the block.
func expects(module *config.Module, name string) bool {
	local, _, _ := strings.Cut(name, ".")
	for _, settings := range module.All("terraform") {
		if required := settings.Nested("required_providers").Attribute(local); required != nil {
			aliases := &config.Attribute{Expr: config.Field(required.Expr, "configuration_aliases")}
			for _, alias := range aliases.Elements() {
				if strings.Join(config.Names(alias), ".") == name {
					return true
				}
			}
		}
	}
	return false
}

// passedTo returns the aliases that a call hands to its module, of those that its own module configures.
func passedTo(call *config.Call) []plan.Provider {
	var providers []plan.Provider
	for _, name := range slices.Sorted(maps.Values(maps.Collect(call.PassedProviders()))) {
		if block := call.Caller.Providers[name]; block != nil && call.Caller.IsRoot() && strings.Contains(name, ".") {
			configured := config.Provider{Block: block, Module: call.Caller}
			providers = append(providers, plan.Provider{Provider: configured, Name: name})
		}
	}
	return providers
}

package rules

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

var changeProviderRemoved = &Rule{
	Name:     prefix + "change_provider_removed",
	Summary:  "A change that removes a provider configuration which objects in the state still need.",
	Standing: findings.Change,
	check: func(p *pass) {
		for _, w := range p.Change().Stranded() {
			p.reportStranded(w)
		}
	},
}

func (p *pass) reportStranded(w *change.Stranded) {
	provider, module := w.Provider, w.Provider.Module
	f := finding{
		severity: errorIf(w.Certain()), about: aboutAddress(module, "provider."+provider.Name),
		// A module that stays has dropped the block itself, which is one fault however many call it.
		at: p.whereItWas(module, provider.Block), byCaller: !module.IsRoot() && w.Remains == nil,
	}
	name, advice := "provider "+provider.Name, "Keep the provider block and apply the rest first, then remove it."
	if !module.IsRoot() {
		name += " of " + module.Call.Address()
	}
	if f.byCaller {
		advice = "Empty the module and apply that first, then remove it."
	} else if !module.IsRoot() && len(w.Remains.Blocks) > 0 {
		f.at = place(w.Remains, w.Remains.Blocks[0].Header)
	}
	outcome := apply(w.Verdict, "plan", "fail") + ` on "Provider configuration not present"`
	if provider.IsDefault() {
		outcome = "the plan may fail for want of its settings"
	}
	if w.Instance {
		name = "a key of " + name
		outcome = `the plan fails on "Provider instance not present"`
		advice = "Give the provider a for_each of its own, and drop the key from that in a later apply."
		f.at = place(p.Tree.Root, p.Tree.Root.Providers[provider.Name].Attribute("for_each").Range)
	} else if len(w.Objects) > 0 && w.Objects[0].Rename != nil {
		advice, f.fix = p.adviseMove(w.Objects[0], advice)
	}
	f.message = fmt.Sprintf("This change removes %s while the state needs it for %s, so %s. %s",
		name, stranded(w), outcome, advice)
	p.report(f)
}

func stranded(w *change.Stranded) string {
	if w.Unread != nil {
		return w.Unread.Address()
	}
	names := slices.Compact(lists.Map(w.Objects, func(o *plan.Object) string {
		return strings.TrimPrefix(o.Before.Resource.Address(), w.Provider.Module.Qualify(""))
	}))
	return phrase.List(phrase.Shortened(names, 1))
}

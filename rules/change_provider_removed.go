package rules

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

var changeProviderRemoved = &Rule{
	Name:     prefix + "change_provider_removed",
	Summary:  "A change that removes a provider configuration which objects in the state still need.",
	Standing: findings.Change,
	check: func(p *pass) {
		for _, w := range p.Change().Stranded() {
			provider, at := w.Provider, p.whereItWas(w.Provider.Module, w.Provider.Block)
			name, advice := "provider "+provider.Name, "Keep the provider block and apply the rest first, then remove it."
			// A module that stays has dropped the block itself, which is one fault however many call it.
			byCaller := !provider.Module.IsRoot() && w.Remains == nil
			if !provider.Module.IsRoot() {
				name += " of " + provider.Module.Call.Address()
			}
			if byCaller {
				advice = "Empty the module and apply that first, then remove it."
			} else if !provider.Module.IsRoot() && len(w.Remains.Blocks) > 0 {
				at = place(w.Remains, w.Remains.Blocks[0].Header)
			}
			outcome := apply(w.Verdict, "plan", "fail") + ` on "Provider configuration not present"`
			if provider.IsDefault() {
				outcome = "the plan may fail for want of its settings"
			}
			if w.Instance {
				name, advice = "a key of "+name, "Give the provider a for_each of its own, and drop the key from that in a later apply."
				outcome = `the plan fails on "Provider instance not present"`
				at = place(p.Tree.Root, p.Tree.Root.Providers[provider.Name].Attribute("for_each").Range)
			}
			f := finding{severity: errorIf(w.Certain()), about: aboutAddress(provider.Module, "provider."+provider.Name), at: at, byCaller: byCaller}
			if len(w.Objects) > 0 && !w.Instance && w.Objects[0].Rename != nil {
				advice, f.fix = p.adviseMove(w.Objects[0], advice)
			}
			f.message = fmt.Sprintf("This change removes %s while the state needs it for %s, so %s. %s", name, stranded(w), outcome, advice)
			p.report(f)
		}
	},
}

func stranded(w *change.Stranded) string {
	if w.Unread != nil {
		return w.Unread.Address()
	}
	names := slices.Compact(each(w.Objects, func(o *plan.Object) string {
		return strings.TrimPrefix(o.Before.Resource.Address(), w.Provider.Module.Qualify(""))
	}))
	return phrase.List(phrase.Shortened(names, 1))
}

package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
)

var inUseCreateBeforeDestroy = &Rule{
	Name:    prefix + "in_use_create_before_destroy",
	Summary: "A resource other than a certificate that is deleted while something still uses it.",
	kind:    findings.InUse,
	Option:  EveryReplacement,
	check: func(p *pass) {
		for _, held := range p.Managed(p.isWatchedForHolders) {
			if !p.reportHeld(held) && p.All {
				p.reportUnmoving(held)
			}
		}
	},
}

// isWatchedForHolders leaves out what the settings would not report, so that its holders need not be traced.
func (p *pass) isWatchedForHolders(r *config.Resource) bool {
	held := p.Catalog.Held(r.Type)
	if held == nil || held.Class == catalog.Certificate {
		return false
	}
	isAskedFor := p.All || p.Option && held.Class == catalog.OftenReplaced
	return (isAskedFor || p.replacements().Renewal(r) != nil) && !p.isKeptStore(r)
}

// reportHeld reports a resource that a holder in sight still has when it is deleted, and whether there is one.
func (p *pass) reportHeld(held *config.Resource) bool {
	hold, wedges := p.worstHold(p.HoldsOf(held))
	if !wedges {
		return false
	}
	// A holder that is replaced along with what it holds wedges only on a removal, which takes an edit.
	renewal := p.replacements().Renewal(held)
	if hold.Triggered {
		renewal = nil
	}
	isSeldom := renewal == nil && p.Catalog.Held(held.Type).Class.IsSeldom()
	remote := isSeldom || isRemote(hold) || renewal == nil && !p.Option
	if !remote || p.All {
		f := p.wedgeFinding(hold, renewal)
		f.severity = errorIf(p.Certain(hold) && !isSeldom)
		f.onlyInAll = remote
		p.report(f)
	}
	return true
}

// reportUnmoving reports a holder that stays on the old object even though the new one is made first. Most such holders
// are moved by a deployment tool, so this is not for the recommended preset, nor for one whose tool is in sight.
func (p *pass) reportUnmoving(held *config.Resource) {
	for _, hold := range p.HoldsOf(held) {
		ignored := hold.Holder.Ignores(hold.Argument)
		if ignored == nil || hold.Triggered || !p.IsDeleted(held) || p.SwitcherOf(hold.Holder) != nil {
			continue
		}
		p.report(finding{
			severity: findings.Warning, onlyInAll: true,
			about: about(held), at: place(hold.Holder.Module, ignored.Range()),
			related: involves(held, "what it holds"),
			message: p.unmoving(hold),
		})
		return
	}
}

func (p *pass) unmoving(hold model.Hold) string {
	return sentences(
		fmt.Sprintf(`%s ignores changes to %s, so it stays on the old %s and deleting that fails on "in use".`,
			p.named(hold.Holder), argumentOf(hold), Beside(hold.Held, hold.Holder)),
		"Unless a deployment tool moves it, take the argument out of ignore_changes.")
}

package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

var certificateCreateBeforeDestroy = &Rule{
	Name:    prefix + "certificate_create_before_destroy",
	Summary: "A certificate that is deleted while something still uses it.",
	kind:    findings.InUse,
	check: func(p *pass) {
		for _, certificate := range p.Certificates() {
			if p.DeletedFirst(certificate) && !p.reportWedge(certificate) {
				p.reportUnseenHolder(certificate)
			}
		}
	},
}

// reportWedge reports a certificate that a holder in sight still has when it is deleted, and whether there is one.
func (p *pass) reportWedge(certificate *config.Resource) bool {
	hold, wedges := p.worstHold(p.HoldsOf(certificate))
	if wedges && (p.All || !isRemote(hold)) {
		p.report(p.wedgeFinding(hold, nil))
	}
	return wedges
}

// wedgeFinding describes a hold that wedges. The renewal may be nil.
func (p *pass) wedgeFinding(hold model.Hold, renewal *model.Renewal) finding {
	held := hold.Held
	f := finding{
		severity: errorIf(p.Certain(hold)), onlyInAll: isRemote(hold),
		about: about(held), at: onHeader(held), related: involves(hold.Holder, "the holder"),
		message: fmt.Sprintf("%s holds %s, so %s.", hold.Holder.Address(), p.named(held), p.wedge(hold, "it")),
	}
	if renewal != nil {
		f.message = sentences(f.message, phrase.Capitalized(renewalOf(renewal))+".")
	}
	if store := p.storeLostByFlag(held); store != nil {
		f.message = sentences(f.message, p.adviseKeeping(held, store, renewal))
		return f
	}
	advice, fix := p.adviseFlag(held, hold.Holder)
	f.message = sentences(f.message, advice, p.adviseIgnoringHolder(hold))
	f.fix = fix
	return f
}

// adviseIgnoringHolder is for a holder whose ignore_changes keeps it on the old object, and "" for any other.
func (p *pass) adviseIgnoringHolder(hold model.Hold) string {
	if hold.Holder.Ignores(hold.Argument) == nil {
		return ""
	}
	if switcher := p.SwitcherOf(hold.Holder); switcher != nil {
		return fmt.Sprintf("Only a deployment of %s moves the holder off it.", Beside(switcher, hold.Holder))
	}
	return fmt.Sprintf("Unless a deployment tool moves it, the holder must also stop ignoring changes to %s.",
		argumentOf(hold))
}

// isRemote reports whether a hazard is too doubtful, too far off, or too far out of the user's hands for the
// recommended preset.
func isRemote(hold model.Hold) bool {
	inUsersHands := hold.Held.Module.Owned() || hold.Holder.Module.Owned()
	return !hold.Verified || cannotBeReplaced(hold.Held) || !inUsersHands
}

// worstHold returns the hold that most surely wedges.
func (p *pass) worstHold(holds []model.Hold) (model.Hold, bool) {
	wedging := lists.Filter(holds, p.Wedges)
	if len(wedging) == 0 {
		return model.Hold{}, false
	}
	return lists.Preferring(wedging, p.Certain)[0], true
}

// wedge says what will happen to a hold, with the given words for what is held.
func (p *pass) wedge(hold model.Hold, held string) string {
	change, unless := "replacing or removing "+held, ""
	if hold.Triggered {
		change = "removing an instance, which replace_triggered_by does not cover,"
	}
	if unread := p.Graph.Flag(hold.Held).Unread; unread != nil {
		unless = ", unless " + unreadModule(unread) + " passes it create_before_destroy"
	}
	verb := "fails"
	if !hold.Proven() {
		verb = "may fail"
	}
	return fmt.Sprintf(`%s %s on "in use"%s`, change, verb, unless)
}

func (p *pass) reportUnseenHolder(certificate *config.Resource) {
	var where string
	switch exits := p.Exits(certificate); {
	case len(exits) > 0 && exits[0].Output != nil:
		where = fmt.Sprintf("leaves through output %q", exits[0].Output.Labels[0])
	case len(exits) > 0:
		where = "goes into " + unreadModule(exits[0].Unread)
	case len(p.HoldsOf(certificate)) == 0 && p.SawAll():
		where = "has no holder in sight"
	default:
		return
	}
	advice, fix := p.adviseFlag(certificate, nil)
	p.report(finding{
		severity: findings.Warning, onlyInAll: cannotBeReplaced(certificate) || !certificate.Module.Owned(),
		about: about(certificate), at: onHeader(certificate), fix: fix, withUnseenHolder: true,
		message: sentences(p.named(certificate), where, "and is deleted first.",
			`If a listener or the like holds it, replacing it fails on "in use".`, advice),
	})
}

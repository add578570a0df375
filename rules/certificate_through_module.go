package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

// everyPath is the option that lists each path, the safe ones too.
const everyPath = "every_path"

var certificateThroughModule = &Rule{
	Name:     prefix + "certificate_through_module",
	Summary:  "A holder and a certificate without create_before_destroy, on different sides of a module boundary.",
	kind:     findings.InUse,
	Standing: findings.Detailed,
	Option:   everyPath,
	check: func(p *pass) {
		for _, hold := range p.CertificateHolds() {
			if len(hold.Crossings()) > 0 {
				p.reportPath(hold)
			}
		}
		if !p.All {
			return
		}
		for _, hold := range p.UnreadHolds() {
			if hold.InPlace && !p.Graph.Flag(hold.Holder).Effective() {
				p.report(finding{
					severity: findings.Notice, onlyInAll: true, about: about(hold.Holder, argumentOf(hold), "unread"),
					at: onHolder(hold), byCaller: true,
					message: fmt.Sprintf("%s gets its certificate from %s, which could not be read: %s. "+
						"Check that the certificate has create_before_destroy.",
						p.named(hold.Holder), hold.Origin.Call.Address(), hold.Origin.Call.Unread),
				})
			}
		}
	},
}

func (p *pass) reportPath(hold model.Hold) {
	path := fmt.Sprintf("%s holds %s%s. ", hold.Holder.Address(), p.named(hold.Held), through(hold.Crossings()))
	if p.Wedges(hold) {
		advice, _ := p.adviseFlag(hold.Held, hold.Holder)
		p.report(finding{
			severity: errorIf(p.Certain(hold)), onlyInAll: !p.Option && isRemote(hold),
			about: about(hold.Held), at: onHolder(hold).blaming(hold.Held.Block.Header), byCaller: p.Option,
			related: involves(hold.Holder, "the holder"),
			message: path + phrase.Capitalized(p.wedge(hold, "the certificate")) + ". " + advice,
		})
	} else if p.Option {
		why := "No fault was found on this path."
		if p.Graph.Flag(hold.Held).Effective() {
			why = "This is safe: the certificate " + p.hasFlag(hold.Held) + "."
		} else if !hold.InPlace || hold.Triggered {
			why = "This is safe: the holder is replaced along with the certificate."
		}
		p.report(finding{
			severity: findings.Notice, about: aboutHold(hold), at: onHolder(hold), byCaller: true, message: path + why,
		})
	}
}

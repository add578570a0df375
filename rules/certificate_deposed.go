package rules

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
)

var certificateDeposed = &Rule{
	Name:      prefix + "certificate_deposed",
	Summary:   "A certificate with create_before_destroy whose holder is outside the configuration.",
	OnlyInAll: true,
	check: func(p *pass) {
		untracked := p.Untracked()
		for _, certificate := range p.Certificates() {
			// An untracked holder is in sight, and has a finding that says more.
			hasIt := func(u model.Untracked) bool { return u.Held == certificate }
			isUnheld := p.Graph.Flag(certificate).Effective() && p.Unused(certificate)
			if isUnheld && !slices.ContainsFunc(untracked, hasIt) {
				p.report(finding{
					severity: findings.Warning, about: about(certificate), at: onHeader(certificate),
					message: p.named(certificate) + " " + p.hasFlag(certificate) + unheld,
				})
			}
		}
	},
}

const unheld = ", but nothing here holds or exports it. No one moves a holder outside this configuration, " +
	`so a rotation fails on "in use" and leaves the old certificate deposed. ` +
	"Manage the holder here, or output the certificate for whoever does."

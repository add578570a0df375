package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/findings"
)

var undeletable = &Rule{
	Name:    prefix + "undeletable",
	Summary: "A resource whose every delete fails as it is written, though nothing asks to protect it.",
	check: func(p *pass) {
		for _, found := range p.Undeletables() {
			r := found.Resource
			p.report(finding{
				severity: findings.Warning, onlyInAll: found.Row.OnlyInAll || found.ByDefaults,
				about: about(r), at: onHeader(r),
				message: fmt.Sprintf("Every destroy or replacement of %s fails. %s Apply that before you delete it.",
					p.named(r), found.Row.Advice),
			})
		}
	},
}

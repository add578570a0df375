package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/graph"
)

var destroyProvisionerSkipped = &Rule{
	Name:    prefix + "destroy_provisioner_skipped",
	Summary: "A destroy-time provisioner that does not run when its resource is replaced.",
	check: func(p *pass) {
		for _, r := range p.Managed(func(r *config.Resource) bool { return len(r.DestroyProvisioners()) > 0 && p.Graph.Flag(r).Effective() }) {
			advice := "Move the provisioner to a terraform_data that is replaced with it and that nothing with the flag depends on"
			if p.Graph.Flag(r).Kind == graph.Declared {
				advice += ", or drop the flag"
			}
			p.report(finding{severity: findings.Error, about: about(r), at: place(r.Module, r.DestroyProvisioners()[0].Header), message: sentences(
				fmt.Sprintf("%s %s, so its destroy-time provisioner is silently skipped when it is replaced.", p.named(r), p.hasFlag(r)), advice+".")})
		}
	},
}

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
		isSkipped := func(r *config.Resource) bool {
			return len(r.DestroyProvisioners()) > 0 && p.Graph.Flag(r).Effective()
		}
		for _, r := range p.Managed(isSkipped) {
			message := fmt.Sprintf("%s %s, so its destroy-time provisioner is silently skipped when it is replaced. "+
				"Move the provisioner to a terraform_data that is replaced with it and that nothing with the flag "+
				"depends on", p.named(r), p.hasFlag(r))
			if p.Graph.Flag(r).Kind == graph.Declared {
				message += ", or drop the flag"
			}
			at := place(r.Module, r.DestroyProvisioners()[0].Header)
			p.report(finding{severity: findings.Error, about: about(r), at: at, message: message + "."})
		}
	},
}

package rules

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

var missingDependency = &Rule{
	Name: prefix + "missing_dependency",
	Summary: "A resource that does not depend on another which must be there when it is created, " +
		"or for as long as it is.",
	check: func(p *pass) {
		for _, edge := range p.MissingEdges() {
			r, cure := edge.Resource, model.OrderingOf(edge.Resource, edge.Needs)
			isCycle := p.ClosesCycle(cure)
			f := finding{
				severity: findings.Warning, about: about(r), at: onHeader(r),
				message: p.edgeMessage(edge, cure, isCycle),
				// The order of a create that is past matters only to the next environment.
				onlyInAll: edge.Row.OnlyInAll || edge.Row.AtCreate && !p.mayCreate(r),
			}
			for _, need := range edge.Needs {
				f.related = append(f.related, involves(need, "what it must depend on")...)
			}
			// What it comes to depend on would inherit create_before_destroy, and may then collide with itself.
			if r.Module.IsRoot() && !isCycle && p.Graph.Flag(r).Kind == graph.Unset {
				f.fix = addDependsOn(r, cure.Targets)
			}
			p.report(f)
		}
	},
}

// mayCreate reports whether the next apply may create an instance of a resource, or replace one.
func (p *pass) mayCreate(r *config.Resource) bool {
	if !p.hasChange() {
		return !p.nothingNew
	}
	return p.Change().Creates(r)
}

// maxSpeltOut is the most entries of a depends_on that fit in a message.
const maxSpeltOut = 2

const orderThroughOutput = "Order them through depends_on in an output, since one on a whole module would be a cycle."

func (p *pass) edgeMessage(edge model.MissingEdge, cure model.Ordering, isCycle bool) string {
	r, failure := edge.Resource, "Without an order, "+edge.Row.Failure+"."
	line := dependsOn(cure.Targets)
	if len(cure.Targets) > maxSpeltOut {
		line = "depends_on for " + phrase.FirstAndMore(cure.Targets)
	}
	if !slices.ContainsFunc(edge.Needs, func(need *config.Resource) bool { return need.Module != r.Module }) {
		return fmt.Sprintf("%s needs %s. %s", p.named(r), line, failure)
	}
	advice := "Add " + line + "."
	if isCycle {
		advice = orderThroughOutput
	} else if cure.Block != r.Address() {
		advice = fmt.Sprintf("Add %s to %s.", line, cure.Block)
	}
	return fmt.Sprintf("%s does not depend on %s. %s %s", p.named(r), addresses(edge.Needs), failure, advice)
}

func dependsOn(targets []string) string { return "depends_on = [" + strings.Join(targets, ", ") + "]" }

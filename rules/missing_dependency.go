package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

var missingDependency = &rule{
	name:    "missing_dependency",
	summary: "A resource that does not depend on another which must be there when it is created, or for as long as it is.",
	check: func(p *pass) {
		for _, edge := range p.MissingEdges() {
			r, cure := edge.Resource, p.cureFor(edge)
			// The order of a create that is past matters only to the next environment.
			onlyInAll := edge.Row.OnlyInAll || edge.Row.AtCreate && !p.mayCreate(r)
			f := finding{severity: findings.Warning, onlyInAll: onlyInAll, about: about(r), at: onHeader(r), message: p.edgeMessage(edge, cure)}
			for _, need := range edge.Needs {
				f.related = append(f.related, involves(need, "what it must depend on"))
			}
			// What it comes to depend on would inherit create_before_destroy, and may then collide with itself.
			if r.Module.IsRoot() && !cure.isCycle && p.Graph.Flag(r).Kind == graph.Unset {
				f.fix = addDependsOn(r, cure.targets)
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
	return slices.ContainsFunc(p.Change().Plans[0].Declares[r], func(o *plan.Object) bool {
		return o.After != nil && (o.Before == nil || o.Made())
	})
}

// edgeCure is a depends_on in the nearest module that can name both ends.
type edgeCure struct {
	module  *config.Module
	targets []string
	// isCycle is true when it names a whole module call, and that closes a cycle.
	isCycle bool
}

func (p *pass) cureFor(edge model.MissingEdge) edgeCure {
	cure := edgeCure{module: edge.Resource.Module}
	for slices.ContainsFunc(edge.Needs, func(need *config.Resource) bool { return seenFrom(cure.module, need) == "" }) {
		cure.module = cure.module.Call.Caller
	}
	from := callAbove(cure.module, edge.Resource)
	// depends_on in a module block holds up all that is in the module.
	heldUp := []*config.Resource{edge.Resource}
	if from != nil {
		heldUp = slices.DeleteFunc(p.Tree.Resources(), func(r *config.Resource) bool { return callAbove(cure.module, r) != from })
	}
	for _, need := range edge.Needs {
		target, call := seenFrom(cure.module, need), callAbove(cure.module, need)
		if slices.Contains(cure.targets, target) {
			continue
		}
		cure.targets = append(cure.targets, target)
		cure.isCycle = cure.isCycle || call != nil && call == from || slices.ContainsFunc(heldUp, func(r *config.Resource) bool {
			if call != nil {
				return p.Graph.CallDependsOn(call, r)
			}
			return from != nil && p.DependsOn(need, r)
		})
	}
	slices.Sort(cure.targets)
	return cure
}

// callAbove returns the call in a module that a resource is under, or nil.
func callAbove(module *config.Module, r *config.Resource) *config.Call {
	call := r.Module.Call
	for call != nil && call.Caller != module {
		call = call.Caller.Call
	}
	return call
}

// maxSpeltOut is the most entries of a depends_on that fit in a message.
const maxSpeltOut = 2

func (p *pass) edgeMessage(edge model.MissingEdge, cure edgeCure) string {
	r, failure := edge.Resource, "Without an order, "+edge.Row.Failure+"."
	line := fmt.Sprintf("depends_on = [%s]", strings.Join(cure.targets, ", "))
	if len(cure.targets) > maxSpeltOut {
		line = "depends_on for " + phrase.FirstAndMore(cure.targets)
	}
	if !slices.ContainsFunc(edge.Needs, func(need *config.Resource) bool { return need.Module != r.Module }) {
		return sentences(fmt.Sprintf("%s needs %s.", p.named(r), line), failure)
	}
	advice := "Add " + line + "."
	if cure.isCycle {
		advice = "Order them through depends_on in an output, since one on a whole module would be a cycle."
	} else if r.Module != cure.module {
		advice = fmt.Sprintf("Add %s to %s.", line, cure.module.Qualify(seenFrom(cure.module, r)))
	}
	return sentences(fmt.Sprintf("%s does not depend on %s.", p.named(r), listed(each(edge.Needs, (*config.Resource).Address))), failure, advice)
}

// addDependsOn writes the argument, or adds to the start of the list that is there.
func addDependsOn(r *config.Resource, targets []string) []edit {
	written := r.Block.Attribute("depends_on")
	if written == nil {
		lines := []string{fmt.Sprintf("depends_on = [%s]", strings.Join(targets, ", "))}
		return appendLines(r.Module, r.Block, append([]string{""}, lines...)...)
	}
	list, is := written.Expr.(*hclsyntax.TupleConsExpr)
	if !is {
		return nil
	}
	if len(list.Exprs) == 0 {
		return inNativeSyntax(edit{list.OpenRange, "[" + strings.Join(targets, ", ")})
	}
	first, separator := list.Exprs[0].Range(), ", "
	if first.Start.Line > list.OpenRange.Start.Line {
		separator = "," + lineEnd(r.Module.Files[first.Filename].Bytes)
	}
	return inNativeSyntax(edit{hcl.Range{Filename: first.Filename, Start: first.Start, End: first.Start}, strings.Join(targets, separator) + separator})
}

package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

var certificateUnvalidated = &rule{
	name:    "certificate_unvalidated",
	summary: "A holder that is given a certificate before it is issued.",
	check: func(p *pass) {
		for _, hold := range p.Holds() {
			if !p.Pending(hold) {
				continue
			}
			kind, validations := p.Catalog.Held(hold.Held.Type), p.Validations(hold.Held)
			advice := fmt.Sprintf("Add an %s, and set %s from its %s.", kind.Validation, argumentOf(hold), kind.ValidationArgument)
			switch elsewhere := func(r *config.Resource) bool { return r.Module != hold.Holder.Module }; {
			case !hold.Held.Module.Owned():
				advice = p.adviseWaiting(hold, advice)
			case len(validations) == 0:
			case slices.ContainsFunc(validations, elsewhere) || len(validations) == 1 && model.SameInstances(validations[0], hold.Held):
				advice = p.adviseReference(hold)
			default:
				// A validation may have no instance where the certificate has one, so there is none to read.
				advice = fmt.Sprintf("Add depends_on = [%s].", strings.Join(each(validations, func(r *config.Resource) string { return r.Key.String() }), ", "))
			}
			f := finding{severity: findings.Warning, about: aboutHold(hold), at: onHolder(hold), message: sentences(
				fmt.Sprintf("%s is given %s%s.", p.named(hold.Holder), Beside(hold.Held, hold.Holder), through(hold.Crossings())),
				"Nothing waits for its validation, so attaching a new one can fail.", advice)}
			f.byCaller, f.related = len(hold.Crossings()) > 0, []findings.Related{involves(hold.Held, "the certificate")}
			if len(validations) == 1 && !hold.Origin.Unevaluated {
				f.fix = p.readThroughValidation(hold, validations[0])
			}
			p.report(f)
		}
	},
}

// adviseWaiting names the switch that turns on the validation in a module that the user does not own, if there is one.
func (p *pass) adviseWaiting(hold model.Hold, otherwise string) string {
	for _, validation := range p.DormantValidations(hold.Held) {
		inputs := p.ModuleInputs(validation.Module, validation.Block.Repetition())
		if at := slices.IndexFunc(inputs, func(i model.ModuleInput) bool { return i.IsSwitch && !i.On }); at >= 0 {
			return phrase.Capitalized(flip(inputs[at])) + "."
		}
	}
	return otherwise
}

// readThroughValidation rewrites certificate.arn in the holder's own argument, keeping any index between the two.
func (p *pass) readThroughValidation(hold model.Hold, validation *config.Resource) []edit {
	// A holder with create_before_destroy would pass it on to the validation's DNS records, whose names are fixed.
	if !hold.Holder.Module.IsRoot() || !validation.Module.IsRoot() || !model.SameInstances(validation, hold.Held) ||
		p.DependsOn(validation, hold.Holder) || p.Graph.Flag(hold.Holder).Effective() {
		return nil
	}
	kind := p.Catalog.Held(hold.Held.Type)
	var edits []edit
	_ = hclsyntax.VisitAll(hold.Written.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
		reference, last := referenceAndLastStep(node)
		if id, ok := last.(hcl.TraverseAttr); ok && slices.Contains(kind.IDs, id.Name) && config.ParseRef(reference).Resource == hold.Held.Key {
			edits = append(edits, edit{reference[:2].SourceRange(), validation.Key.String()}, edit{id.SrcRange, "." + kind.ValidationArgument.String()})
		}
		return nil
	})
	if len(edits) == 0 || !hold.Held.Module.IsRoot() {
		return nil
	}
	return inNativeSyntax(edits...)
}

// referenceAndLastStep splits a.b.c, a.b[key].c or a.b[*].c.
func referenceAndLastStep(node hclsyntax.Node) (hcl.Traversal, hcl.Traverser) {
	switch node := node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return node.Traversal, node.Traversal[len(node.Traversal)-1]
	case *hclsyntax.RelativeTraversalExpr:
		return config.Traversal(node.Source), node.Traversal[len(node.Traversal)-1]
	case *hclsyntax.SplatExpr:
		_, last := referenceAndLastStep(node.Each)
		return config.Traversal(node.Source), last
	}
	return nil, nil
}

package rules

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

var certificateUnvalidated = &Rule{
	Name:    prefix + "certificate_unvalidated",
	Summary: "A holder that is given a certificate before it is issued.",
	check: func(p *pass) {
		for _, hold := range p.CertificateHolds() {
			if !p.Pending(hold) {
				continue
			}
			validations := p.Validations(hold.Held)
			f := finding{
				severity: findings.Warning, about: aboutHold(hold), at: onHolder(hold),
				byCaller: len(hold.Crossings()) > 0, related: involves(hold.Held, "the certificate"),
				message: fmt.Sprintf("%s is given %s%s. Nothing waits for its validation, "+
					"so attaching a new one can fail. %s", p.named(hold.Holder), Beside(hold.Held, hold.Holder),
					through(hold.Crossings()), p.adviseWaiting(hold)),
			}
			if len(validations) == 1 && !hold.Origin.Unevaluated {
				f.fix = p.readThroughValidation(hold, validations[0])
			}
			p.report(f)
		}
	},
}

// adviseWaiting names the switch that turns on the validation in a module that the user does not own, if there is one.
func (p *pass) adviseWaiting(hold model.Hold) string {
	kind, validations := p.Catalog.Held(hold.Held.Type), p.Validations(hold.Held)
	isElsewhere := func(r *config.Resource) bool { return r.Module != hold.Holder.Module }
	switch {
	case !hold.Held.Module.Owned():
		// A switch may turn on a validation in there.
		for _, validation := range p.DormantValidations(hold.Held) {
			for _, input := range p.ModuleInputs(validation.Module, validation.Block.Repetition()) {
				if input.IsSwitch && !input.On {
					return phrase.Capitalized(flip(input)) + "."
				}
			}
		}
	case slices.ContainsFunc(validations, isElsewhere),
		len(validations) == 1 && model.SameInstances(validations[0], hold.Held):
		return p.adviseReference(hold)
	case len(validations) > 0:
		// A validation may have no instance where the certificate has one, so there is none to read.
		names := lists.Map(validations, func(r *config.Resource) string { return r.Key.String() })
		return "Add " + dependsOn(names) + "."
	}
	return fmt.Sprintf("Add an %s, and set %s from its %s.", kind.Validation, argumentOf(hold), kind.ValidationArgument)
}

// readThroughValidation rewrites certificate.arn in the holder's own argument, keeping any index between the two.
func (p *pass) readThroughValidation(hold model.Hold, validation *config.Resource) (edits []findings.Edit) {
	allInRoot := hold.Holder.Module.IsRoot() && hold.Held.Module.IsRoot() && validation.Module.IsRoot()
	if !allInRoot || !model.SameInstances(validation, hold.Held) || p.DependsOn(validation, hold.Holder) {
		return nil
	}
	// A holder with create_before_destroy would pass it on to the validation's DNS records, whose names are fixed.
	if p.Graph.Flag(hold.Holder).Effective() {
		return nil
	}
	kind := p.Catalog.Held(hold.Held.Type)
	_ = hclsyntax.VisitAll(hold.Written.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
		reference, last := referenceAndLastStep(node)
		id, isAttribute := last.(hcl.TraverseAttr)
		if isAttribute && slices.Contains(kind.IDs, id.Name) && config.ParseRef(reference).Resource == hold.Held.Key {
			edits = append(edits, replace(reference[:2].SourceRange(), validation.Key.String())...)
			edits = append(edits, replace(id.SrcRange, "."+kind.ValidationArgument.String())...)
		}
		return nil
	})
	return edits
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

package model

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// ACM lists a validation record for each name of a certificate, and gives a name and its wildcard the same one.
const (
	validationOptions = "domain_validation_options"
	validationRecord  = "resource_record_name"
	certificateName   = "domain_name"
	alternativeNames  = "subject_alternative_names"
)

// SharedRecord is a resource that makes a DNS record for each name of a certificate, two of which have the same record.
type SharedRecord struct {
	Record, Certificate *config.Resource
	Identity            catalog.Identity
	Written             *config.Attribute
}

// SharedRecords returns them all.
func (m *Model) SharedRecords() []SharedRecord {
	records := m.ManagedBlocks(func(r *config.Resource) bool {
		repetition := r.Block.Repetition()
		hasIdentity := len(m.Catalog.Identities(r.Type)) > 0
		return repetition != nil && hasIdentity && isOnePerName(r.Module, repetition.Expr, maxLocals)
	})
	var found []SharedRecord
	given := m.AsGiven()
	for _, r := range records {
		identity := m.Catalog.Identities(r.Type)[0]
		for _, instance := range given.InstancesOf(r) {
			certificate := given.validatedBy(instance, identity.Arguments[0])
			mayTakeOver := given.Meets(instance, identity.Unless) != catalog.No
			if certificate != nil && !mayTakeOver && given.hasNameAndWildcard(certificate) {
				found = append(found, SharedRecord{r, certificate.Resource, identity, r.Block.Repetition()})
				break
			}
		}
	}
	return found
}

// maxLocals bounds a chain of locals, which may be a cycle.
const maxLocals = 8

// isOnePerName reports whether count or for_each takes all of a certificate's validation options, with none left out or
// merged.
func isOnePerName(module *config.Module, expr hclsyntax.Expression, locals int) bool {
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.ForExpr:
		name := []string{expr.ValVar, certificateName}
		byName := expr.KeyExpr != nil && slices.Equal(config.Names(expr.KeyExpr), name)
		return byName && expr.CondExpr == nil && readsValidationOptions(expr.CollExpr)
	case *hclsyntax.FunctionCallExpr:
		return expr.Name == "length" && len(expr.Args) == 1 && readsValidationOptions(expr.Args[0])
	case *hclsyntax.ConditionalExpr:
		isOnOneSide := isOnePerName(module, expr.TrueResult, locals) != isOnePerName(module, expr.FalseResult, locals)
		return isOnOneSide && (isNothing(expr.TrueResult) || isNothing(expr.FalseResult))
	case *hclsyntax.ScopeTraversalExpr:
		ref := config.ParseRef(expr.Traversal)
		if ref.Kind != config.RefLocal || len(expr.Traversal) != 2 || locals == 0 {
			return false
		}
		return module.Locals[ref.Name] != nil && isOnePerName(module, module.Locals[ref.Name].Expr, locals-1)
	default:
		return false
	}
}

func isNothing(expr hclsyntax.Expression) bool {
	return slices.Contains([]string{"0", "{}"}, config.Format(expr))
}

func readsValidationOptions(expr hclsyntax.Expression) bool {
	var steps hcl.Traversal
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.ScopeTraversalExpr:
		steps = expr.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		steps = expr.Traversal
	default:
		return false
	}
	last, is := steps[len(steps)-1].(hcl.TraverseAttr)
	return is && last.Name == validationOptions
}

// validatedBy returns the certificate whose validation record an argument names, or nil.
func (v *View) validatedBy(record *lang.Instance, argument catalog.Path) *lang.Instance {
	for _, o := range v.Carried(record, argument) {
		if o.Kind == lang.FromInstance && o.Name == validationOptions && slices.Contains(o.Fields, validationRecord) {
			return o.Instance
		}
	}
	return nil
}

func (v *View) hasNameAndWildcard(certificate *lang.Instance) bool {
	plain, starred := map[int]bool{}, map[int]bool{}
	numbers := numbering{in: v.Interpreter}
	whole := v.Ask(certificate.Resource.Module, certificate.Resource.Block, func() {
		name := v.ArgumentsOf(certificate, catalog.Path{certificateName})
		for _, written := range slices.Concat(name, v.ArgumentsOf(certificate, catalog.Path{alternativeNames})) {
			for _, name := range v.OneOrMany(written.Value) {
				parts, isWildcard := withoutWildcard(lang.PartsOf(name))
				if number := numbers.made("name", parts); isWildcard {
					starred[number] = true
				} else {
					plain[number] = true
				}
			}
		}
	})
	delete(starred, noNumber)
	for number := range starred {
		if plain[number] {
			return whole
		}
	}
	return false
}

func withoutWildcard(parts []lang.Value) (rest []lang.Value, isWildcard bool) {
	if len(parts) == 0 {
		return nil, false
	}
	start, _ := lang.TextOf(parts[0])
	if start, isWildcard = strings.CutPrefix(start, "*."); !isWildcard {
		return parts, false
	} else if start == "" {
		return parts[1:], true
	}
	return append([]lang.Value{lang.Text{S: start}}, parts[1:]...), true
}

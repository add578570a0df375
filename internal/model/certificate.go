package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// IsCertificate reports whether the catalogue knows a resource as a certificate.
func (m *Model) IsCertificate(r *config.Resource) bool {
	kind := m.Catalog.Held(r.Type)
	return kind != nil && kind.Class == catalog.Certificate
}

// Certificates returns the certificates that are managed here. The result is shared, and must not be changed.
func (m *Model) Certificates() []*config.Resource { return m.certificates() }

// validations is the resources that wait until a certificate is issued.
type validations struct {
	readings
	of map[*config.Resource][]*config.Resource
	// waiting is all that depends on a validation whose certificate cannot be told, and may well be any.
	waiting graph.Dependents
	// handed has what the unread modules that have been asked about are given.
	handed map[*config.Call][]lang.Origin
}

func (m *Model) traceValidations() *validations {
	found := &validations{readings: m.newReadings(), of: map[*config.Resource][]*config.Resource{}}
	arguments := map[string]catalog.Path{}
	for _, certificate := range m.Certificates() {
		kind := m.Catalog.Held(certificate.Type)
		arguments[kind.Validation] = kind.ValidationArgument
	}
	var untraced []*config.Resource
	for _, validation := range m.Managed(func(r *config.Resource) bool { return arguments[r.Type] != nil }) {
		traced := false
		for _, origin := range found.open.origins(validation, arguments[validation.Type], lang.Elements) {
			if certificate := origin.Resource(); m.identifies(origin) {
				found.of[certificate] = lists.AppendNew(found.of[certificate], validation)
				traced = true
			}
		}
		if !traced {
			untraced = append(untraced, validation)
		}
	}
	found.waiting = m.Graph.Ahead(untraced, graph.Possibly)
	return found
}

// Validations returns the resources that wait until a certificate is issued.
func (m *Model) Validations(certificate *config.Resource) []*config.Resource {
	return m.validations().of[certificate]
}

// Pending reports whether a holder can be given a certificate that is not issued yet.
func (m *Model) Pending(hold Hold) bool {
	kind := m.Catalog.Held(hold.Held.Type)
	if kind.PendingWhen == nil || !m.validations().given.canMeet(hold.Held, kind.PendingWhen) {
		return false
	}
	all := m.validations()
	isAwaited := func(validation *config.Resource) bool { return m.DependsOn(hold.Holder, validation) }
	if all.waiting.Has(hold.Holder) || slices.ContainsFunc(all.of[hold.Held], isAwaited) {
		return false
	}
	// An unread module that is given the certificate may validate it.
	mayValidate := func(call *config.Call) bool {
		handed := memo.Get(&all.handed, call, func() []lang.Origin { return all.open.handedTo(call) })
		return slices.ContainsFunc(handed, func(origin lang.Origin) bool { return origin.Resource() == hold.Held })
	}
	mayBeValidated := m.Tree.Cut != nil || slices.ContainsFunc(m.Graph.UnreadBehind(hold.Holder), mayValidate)
	return !mayBeValidated && all.open.SawAll()
}

// DormantValidations returns the validations in a certificate's module that have no instance.
func (m *Model) DormantValidations(certificate *config.Resource) []*config.Resource {
	return lists.Filter(certificate.Module.Resources, func(r *config.Resource) bool {
		return r.Type == m.Catalog.Held(certificate.Type).Validation && len(m.existing.InstancesOf(r)) == 0
	})
}

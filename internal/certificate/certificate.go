// Package certificate finds the certificates that will never be issued, or that their holder will reject.
//
// It judges each instance with the inputs as given, by the catalogue's rows for its type. use.go follows an argument to
// the certificate in it, and holds that against what the holder asks: a region, names, a key. proof.go finds the DNS
// records that validate a certificate. A fault is found only where no unknown value could mend it.
package certificate

import (
	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
)

// Kind is a way in which a certificate is unusable.
type Kind string

const (
	// WrongRegion is a certificate that is not where its holder looks.
	WrongRegion Kind = "region"
	// NotCovered is a name that is served, and is not on the certificate.
	NotCovered Kind = "name"
	// NotAuthorized is a name of a certificate that none of its authorizations is for.
	NotAuthorized Kind = "authorization"
	// Refused is a setting that a row of the catalogue refuses.
	Refused Kind = "setting"
	// NoRecord is a name that has no validation record, while others have.
	NoRecord Kind = "record"
	// PrivateZone is a name whose only records are in a zone that the issuer cannot see.
	PrivateZone Kind = "private zone"
	// OtherZone is a name whose only records are in the zone of another domain.
	OtherZone Kind = "other zone"
)

// Fault is one thing that is wrong with some instance of a resource.
type Fault struct {
	Kind Kind
	// Resource has the fault, in Argument. Written is where that stands, or nil.
	Resource *config.Resource
	Argument catalog.Path
	Written  *config.Attribute
	// Certificate is nil for a pasted identifier, and where Resource is refused for its own settings.
	Certificate *config.Resource
	// Zone is where a misplaced record is written, or nil if no block stands for it.
	Zone *config.Resource
	// Name is the host name at fault. It, Region and Needed are "" where they may not be shown.
	Name string
	// Region is where the certificate is, and Needed where it must be.
	Region, Needed string
	// Use or Refusal is the row that the fault goes against, if any.
	Use     catalog.CertificateUse
	Refusal catalog.CertificateRefusal
	// Certain is true when the source proves it, by a fact from the vendor.
	Certain bool
}

// Faults returns those of a configuration, one of each kind for an argument of a resource.
func Faults(m *model.Model) []Fault {
	faults := faultsIn(m, false)
	if len(faults) == 0 || !m.Tree.Root.TakesProviders() {
		return faults
	}
	// This may be a module for others to call, whose defaults are only placeholders.
	forAnyCaller := map[subject]bool{}
	for _, fault := range faultsIn(m, true) {
		forAnyCaller[fault.subject()] = true
	}
	for at, fault := range faults {
		faults[at].Certain = fault.Certain && forAnyCaller[fault.subject()]
	}
	return faults
}

// faultsIn takes a variable that only has its default as unknown, if open is set.
func faultsIn(m *model.Model, open bool) []Fault {
	judged := m.ManagedBlocks(func(r *config.Resource) bool {
		return len(m.Catalog.CertificateUses(r.Type))+len(m.Catalog.CertificateRefusals(r.Type)) > 0
	})
	proved := m.ManagedBlocks(func(r *config.Resource) bool {
		kind := m.Catalog.CertificateKind(r.Type)
		return kind != nil && kind.Proof.Attribute != ""
	})
	j := newJudge(m, open)
	j.forEachInstance(judged, func(instance *lang.Instance) {
		for _, use := range m.Catalog.CertificateUses(instance.Resource.Type) {
			j.judgeUse(instance, use)
		}
		for _, refusal := range m.Catalog.CertificateRefusals(instance.Resource.Type) {
			j.judgeRefusal(instance, refusal)
		}
	})
	j.judgeProofs(proved)
	return merged(j.faults)
}

type judge struct {
	*model.View
	model *model.Model
	facts *catalog.Catalog
	log   *lang.Log
	// number tells equal unknown parts of names. strangers counts those that equal none.
	number    func(lang.Value) int
	strangers rune
	proofs
	faults []Fault
}

func newJudge(m *model.Model, open bool) *judge {
	j := &judge{model: m, facts: m.Catalog, log: &lang.Log{}, proofs: newProofs()}
	j.View = m.Supposing(open, j.log, j.supposeProof)
	j.number = j.Numberer()
	return j
}

// forEachInstance asks one question about each. What it finds counts only if it stayed within the limits.
func (j *judge) forEachInstance(resources []*config.Resource, question func(*lang.Instance)) {
	for _, r := range resources {
		for _, instance := range j.InstancesOf(r) {
			before := len(j.faults)
			if !j.Ask(r.Module, r.Block, func() { question(instance) }) {
				j.faults = j.faults[:before]
			}
		}
	}
}

func (j *judge) report(instance *lang.Instance, fault Fault) {
	fault.Resource = instance.Resource
	fault.Certain = fault.Certain && instance.Sure()
	if written := j.ArgumentsOf(instance, fault.Argument); len(fault.Argument) > 0 && len(written) > 0 {
		fault.Written = written[0].Attribute
	}
	j.faults = append(j.faults, fault)
}

// subject is what a fault says of which block.
type subject struct {
	kind              Kind
	resource          *config.Resource
	argument, problem string
}

func (f Fault) subject() subject {
	return subject{f.Kind, f.Resource, f.Argument.String(), f.Refusal.Problem}
}

// merged keeps the first of the surest among those that say the same of one block.
func merged(faults []Fault) []Fault {
	return lists.Map(lists.GroupBy(faults, Fault.subject), func(same []Fault) Fault {
		return lists.Preferring(same, func(f Fault) bool { return f.Certain })[0]
	})
}

func typeOf(instance *lang.Instance) string { return model.TypeOf(instance.Resource) }

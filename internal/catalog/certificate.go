package catalog

// These are the facts by which a certificate is judged usable: what it is for, what each type asks of one that it is
// given, and where the DNS records that prove its names are written. A path in them may go on through a reference to
// another resource's id, as in hostname_binding_id.hostname.

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// CertificateKind is a type that is a certificate, or a part of one: a request, a key, a proof of its name.
type CertificateKind struct {
	// Names are the arguments with the names that it is for.
	Names []Path
	// Unless holds of an instance whose arguments do not describe it, as when it is imported.
	Unless *Condition
	// Wraps is the argument that gives the certificate or the key that it is made from, or nil.
	Wraps Path
	// Region is the argument that places it, or "". Left unset, it is the provider's argument of that name.
	Region string
	// Pasted matches the start of an identifier, and has its region as the first group. It may be nil.
	Pasted *regexp.Regexp
	Proof  Proof
}

// Proof is the attribute with what must be put in public DNS before a certificate is issued.
type Proof struct {
	// Attribute is "" for a type that has none.
	Attribute string
	// Fields are those of each object in it. Without any, it is one string.
	Fields []string
	// Name is the field that has the name, in a set with one object for each. Otherwise it is a list of one.
	Name string
	When *Condition
}

// OwnRegion is the Region of a use that takes a certificate only from where the holder is.
const OwnRegion = "own"

// CertificateUse is what a type asks of the certificates in one of its arguments.
type CertificateUse struct {
	Argument Path
	When     *Condition
	// Region is where they must be: a region, OwnRegion, or "" for anywhere.
	Region string
	// Serves is the argument with the names that they must cover, or nil.
	Serves Path
	// Authorizes is the argument with names that must each be one of theirs, or the wildcard of one. It may be nil.
	Authorizes Path
	// Records is set for a type that waits until the certificate is issued. It lists the records that prove it.
	Records Path
	// Verified is true when the vendor or the provider says so. Any other row never backs an error.
	Verified bool
}

// CertificateRefusal is a setting with which a certificate is never issued, or is not taken.
type CertificateRefusal struct {
	// When is about the type itself.
	When *Condition
	// Argument is nil when that is all. Otherwise it gives a resource of one of the types Given, or a certificate made
	// from one, of which Refused must hold. Through is a type that must be on the way there, or "".
	Argument Path
	Given    []string
	Through  string
	Refused  *Condition
	// Problem follows the address of what is at fault, and Advice is a sentence.
	Problem, Advice string
	Verified        bool
}

// DNSRecord is a type that writes a record.
type DNSRecord struct {
	Name, Zone, Content Path
}

// DNSZone is a type that records are written to.
type DNSZone struct {
	Domain  Path
	Private *Condition
}

// CertificateKind returns what is known of a certificate's type, or nil. That of a data source starts with "data.".
func (c *Catalog) CertificateKind(typ string) *CertificateKind {
	return first(certificatesTopic.overridden(c, typ))
}

// CertificateUses returns what a type asks of the certificates that it is given.
func (c *Catalog) CertificateUses(typ string) []CertificateUse {
	return certificateUsesTopic.extended(c, typ)
}

// CertificateRefusals returns the settings with which a type gets no certificate that works.
func (c *Catalog) CertificateRefusals(typ string) []CertificateRefusal {
	return certificateRefusalsTopic.extended(c, typ)
}

// DNSRecord returns what is known of a type that writes a record, or nil.
func (c *Catalog) DNSRecord(typ string) *DNSRecord { return first(dnsRecordsTopic.overridden(c, typ)) }

// DNSZone returns what is known of a zone's type, or nil. That of a data source starts with "data.".
func (c *Catalog) DNSZone(typ string) *DNSZone { return first(dnsZonesTopic.overridden(c, typ)) }

var pastedCertificateTypes = sync.OnceValue(func() (types []string) {
	for r := range certificatesTable.rows() {
		if r.has("pasted") {
			types = append(types, r.key())
		}
	}
	return types
})

// PastedRegion returns the region in a certificate's identifier, or "" for any other text.
func (c *Catalog) PastedRegion(text string) string {
	var declared []string
	for key := range c.declared {
		if key.topic == certificatesTopic {
			declared = append(declared, key.typ)
		}
	}
	slices.Sort(declared)
	for _, typ := range slices.Concat(declared, pastedCertificateTypes()) {
		if pasted := c.CertificateKind(typ).Pasted; pasted != nil {
			if groups := pasted.FindStringSubmatch(text); len(groups) > 1 {
				return groups[1]
			}
		}
	}
	return ""
}

func readCertificate(e entry) *CertificateKind {
	kind := &CertificateKind{
		Names:  e.paths("names"),
		Unless: e.condition("unless"),
		Wraps:  e.path("wraps"),
		Region: e.name("region"),
		Pasted: e.pattern("pasted"),
		Proof:  Proof{e.name("proof"), e.names("proof_fields"), e.name("proof_name"), e.when("proof_when")},
	}
	if e.has("proof") {
		e.require("names")
	}
	if kind.Pasted != nil && kind.Pasted.NumSubexp() == 0 {
		e.invalid("pasted", "must have the region in parentheses")
	}
	return kind
}

func readCertificateUses(e entry) (uses []CertificateUse) {
	e.require("arguments")
	use := CertificateUse{
		When:       e.when("when"),
		Region:     e.text("region"),
		Serves:     e.path("serves"),
		Authorizes: e.path("authorizes"),
		Records:    e.path("records"),
		Verified:   isFromVendor(e),
	}
	for _, use.Argument = range e.paths("arguments") {
		uses = append(uses, use)
	}
	return uses
}

func readCertificateRefusals(e entry) (refusals []CertificateRefusal) {
	e.require("problem", "advice")
	refusal := CertificateRefusal{
		When:     e.when("when"),
		Given:    e.names("given"),
		Through:  e.name("through"),
		Refused:  e.when("refused"),
		Problem:  e.text("problem"),
		Advice:   e.text("advice"),
		Verified: isFromVendor(e),
	}
	if !e.has("arguments") && !e.has("given") && !e.has("refused") {
		e.require("when")
		return []CertificateRefusal{refusal}
	}
	e.require("arguments", "given")
	for _, refusal.Argument = range e.paths("arguments") {
		refusals = append(refusals, refusal)
	}
	return refusals
}

// isFromVendor reports whether a fact rests on more than hearsay. A declared one does.
func isFromVendor(e entry) bool {
	isWeak := func(term string) bool { return term == "unverified" || term == "user-reports" }
	evidence := strings.Split(e.text("evidence"), ",")
	return len(slices.DeleteFunc(evidence, isWeak)) > 0
}

func readDNSRecord(e entry) *DNSRecord {
	e.require("name", "zone", "content")
	return &DNSRecord{e.path("name"), e.path("zone"), e.path("content")}
}

func readDNSZone(e entry) *DNSZone {
	e.require("domain")
	return &DNSZone{e.path("domain"), e.condition("private")}
}

package model

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A holder can name a certificate without referring to it:
//
//	resource "google_compute_ssl_certificate" "site" { name = "${var.env}-site" }
//	resource "google_compute_target_https_proxy" "web" { ssl_certificates = ["${var.env}-site"] }
//
// When the certificate is replaced, no plan moves the proxy, and the deletion fails. So each loose value, one that a
// holder has from no managed resource, is compared with the names, lookups and import IDs of the certificates. Neither
// side need be known, since what is compared is how the strings are put together: see text_form.go.

// Naming is how a holder names a certificate that it will not follow.
type Naming int

const (
	// ByName is the certificate's name, written out again, alone or at the end of a longer identifier.
	ByName Naming = iota
	// ByLookup is a data source that finds it.
	ByLookup
	// ByImportID is the identifier under which it is imported.
	ByImportID
	// ByPastedID is an identifier of the right kind, while the certificate has no other use.
	ByPastedID
	// Ignored is a proper reference, under ignore_changes.
	Ignored
)

// Untracked is a holder that will not move when its certificate is replaced.
type Untracked struct {
	Hold
	Naming Naming
}

type looseHold struct {
	Hold
	kind *catalog.Held
	// form is the text form of the value, or "".
	form string
}

func (v *View) looseHold(link Link) looseHold {
	return looseHold{holdFor(link), v.model.Catalog.Held(link.Row.HeldType), v.textForm(link.Origin)}
}

// Untracked returns the holders that will not follow a certificate that is managed here.
func (m *Model) Untracked() []Untracked {
	if len(m.Certificates()) == 0 {
		return nil
	}
	all := slices.Clone(m.certificateHolds().untracked)
	for _, hold := range m.CertificateHolds() {
		if hold.Holder.Ignores(hold.Argument) != nil && !hold.Triggered {
			all = append(all, Untracked{hold, Ignored})
		}
	}
	return all
}

// matchLooseHolds finds the certificate that each loose value means. With an edge to it, that is a hold like any other.
func (h *holding) matchLooseHolds(certificates []*config.Resource) {
	indexes := map[string]*certificateIndex{}
	for _, ofType := range lists.GroupBy(certificates, func(r *config.Resource) string { return r.Type }) {
		indexes[ofType[0].Type] = h.newCertificateIndex(ofType)
	}
	var pasted []looseHold
	for _, loose := range h.loose {
		index := indexes[loose.kind.Type]
		if index == nil || loose.throughCertificate() {
			continue
		}
		meant := index.meantBy(loose)
		for _, certificate := range index.inOrder(meant) {
			h.addLoose(loose, certificate, meant[certificate])
		}
		if len(meant) == 0 && loose.isPasted() {
			pasted = append(pasted, loose)
		}
	}
	h.matchPasted(pasted, indexes)
}

// matchPasted takes each pasted identifier for that of the first certificate of its type which it could be.
func (h *holding) matchPasted(pasted []looseHold, indexes map[string]*certificateIndex) {
	held := map[*config.Resource]bool{}
	for _, hold := range h.holds {
		held[hold.Held] = true
	}
	for _, untracked := range h.untracked {
		held[untracked.Held] = true
	}
	isSpare := func(certificate *config.Resource) bool { return !held[certificate] && h.couldBePasted(certificate) }
	var spares map[string]*config.Resource
	for _, loose := range pasted {
		findSpare := func() *config.Resource { return lists.First(indexes[loose.kind.Type].certificates, isSpare) }
		if spare := memo.Get(&spares, loose.kind.Type, findSpare); spare != nil {
			h.addLoose(loose, spare, ByPastedID)
		}
	}
}

func (l looseHold) throughCertificate() bool {
	return slices.ContainsFunc(l.Origin.Route, func(hop lang.Hop) bool {
		return hop.Through != nil && hop.Through.Mode == config.Managed && hop.Through.Type == l.kind.Type
	})
}

func (l looseHold) isPasted() bool {
	// The part that tells one from another must be written out. The account and region need not be.
	if l.kind.Pasted == nil || l.form == "" || strings.HasSuffix(l.form, placeholder) {
		return false
	}
	return l.kind.Pasted.MatchString(strings.ReplaceAll(l.form, placeholder, ""))
}

func (h *holding) addLoose(loose looseHold, certificate *config.Resource, naming Naming) {
	reader := loose.Holder
	if naming == ByLookup {
		reader = loose.Origin.Resource()
	}
	hold := loose.Hold
	hold.Held = certificate
	_, isKnown := h.places[hold.key()]
	switch {
	case isKnown:
	case h.alternatives(reader, certificate), h.alternatives(loose.Holder, certificate):
	case (naming == ByName || naming == ByLookup) && h.DependsOn(reader, certificate):
		h.add(hold)
	case !slices.Contains(h.untrackedIn[hold.Holder], hold.Written.Attribute):
		h.untrackedIn[hold.Holder] = append(h.untrackedIn[hold.Holder], hold.Written.Attribute)
		h.untracked = append(h.untracked, Untracked{hold, naming})
	}
}

// alternatives reports whether a resource may be there only when the certificate is not, as when one environment
// makes its own and another brings one, or belongs to another account or region.
func (h *holding) alternatives(r, certificate *config.Resource) bool {
	elsewhere := func(at catalog.Path) bool {
		ours, theirs := h.textForms(r, at), h.textForms(certificate, at)
		isTheirs := func(s string) bool { return slices.Contains(theirs, s) }
		return len(ours)+len(theirs) > 0 && !slices.ContainsFunc(ours, isTheirs)
	}
	looksElsewhere := r.Mode == config.Data &&
		(r.Provider().Block != certificate.Provider().Block || elsewhere(catalog.Path{"region"}))
	return looksElsewhere || h.Search(false).Exclusive(r, certificate)
}

// couldBePasted reports whether a certificate that nothing holds has no other use either, and nothing says that it has
// another identifier.
func (h *holding) couldBePasted(certificate *config.Resource) bool {
	isKnown := func(name string) bool { return !strings.Contains(name, placeholder) }
	namedOtherwise := slices.ContainsFunc(h.namesOf(certificate), isKnown)
	if namedOtherwise || len(h.importIDs(certificate)) > 0 || h.users().used[certificate] {
		return false
	}
	entersUnread := slices.ContainsFunc(h.Exits(certificate), func(exit Exit) bool { return exit.Unread != nil })
	return !entersUnread && h.Tree.Cut == nil && h.open.SawAll() && h.users().SawAll()
}

package model

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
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
func (h *holding) matchLooseHolds(all []*config.Resource) {
	certificates := map[string][]*config.Resource{}
	for _, certificate := range all {
		certificates[certificate.Type] = append(certificates[certificate.Type], certificate)
	}
	var pasted []looseHold
	var indexes map[string]*certificateIndex
	for _, loose := range h.loose {
		if len(certificates[loose.kind.Type]) == 0 || loose.throughCertificate() {
			continue
		}
		matched := false
		candidates := memo.Get(&indexes, loose.kind.Type, func() *certificateIndex {
			return h.newCertificateIndex(certificates[loose.kind.Type])
		})
		for _, certificate := range candidates.of(loose.Origin, loose.form) {
			if naming, means := h.means(loose, certificate); means {
				matched = true
				h.addLoose(loose, certificate, naming)
			}
		}
		if !matched && loose.isPasted() {
			pasted = append(pasted, loose)
		}
	}
	h.matchPasted(pasted, certificates)
}

// matchPasted takes each pasted identifier for that of the first certificate of its type which it could be.
func (h *holding) matchPasted(pasted []looseHold, certificates map[string][]*config.Resource) {
	held := map[*config.Resource]bool{}
	for _, hold := range h.holds {
		held[hold.Held] = true
	}
	for _, untracked := range h.untracked {
		held[untracked.Held] = true
	}
	var first map[string]int
	for _, loose := range pasted {
		ofType := certificates[loose.kind.Type]
		if at := memo.Get(&first, loose.kind.Type, func() int {
			return slices.IndexFunc(ofType, func(c *config.Resource) bool { return !held[c] && h.couldBePasted(c) })
		}); at >= 0 {
			h.addLoose(loose, ofType[at], ByPastedID)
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
	switch {
	case h.holdsThrough(hold, certificate):
	case h.alternatives(reader, certificate), h.alternatives(loose.Holder, certificate):
	case (naming == ByName || naming == ByLookup) && h.DependsOn(reader, certificate):
		h.add(hold, certificate)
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
	return looksElsewhere ||
		h.Search(false).Exclusive(r, certificate)
}

func (h *holding) means(loose looseHold, certificate *config.Resource) (Naming, bool) {
	if loose.Origin.Kind == lang.FromInstance {
		return ByLookup, h.finds(loose.Origin.Resource(), certificate)
	}
	for _, name := range h.namesOf(certificate) {
		if loose.form == name || strings.HasSuffix(loose.form, "/"+name) {
			return ByName, true
		}
	}
	return ByImportID, loose.form != "" && slices.Contains(h.importIDs(certificate), loose.form)
}

func (h *holding) namesOf(certificate *config.Resource) []string {
	if unique := h.UniqueName(certificate); unique != nil {
		return h.textForms(certificate, catalog.Path{unique.Argument})
	}
	return nil
}

func (h *holding) importIDs(certificate *config.Resource) []string {
	var ids []string
	for _, block := range h.imports()[certificate.Address()] {
		for _, v := range [...]*View{h.open, h.given} {
			for _, id := range v.importedBy(block) {
				ids = append(ids, v.textForm(id))
			}
		}
	}
	return ids
}

// finds reports whether a data source looks for what a certificate has: some key agrees, and none differs.
func (h *holding) finds(data, certificate *config.Resource) bool {
	if !h.hasTagsAskedBy(data, certificate) {
		return false
	}
	agrees := false
	for _, lookup := range h.Catalog.Lookups(data.Type) {
		for _, key := range lookup.Keys {
			asked := h.open.origins(data, catalog.Path{key.Argument}, lang.Elements)
			isCertificate := func(o lang.Origin) bool { return o.Resource() == certificate }
			if lookup.HeldType == certificate.Type && slices.ContainsFunc(asked, isCertificate) {
				return true
			}
			wanted := h.textForms(data, catalog.Path{key.Argument})
			has := h.textForms(certificate, catalog.Path{key.HeldArgument})
			if lookup.HeldType != certificate.Type || len(wanted) == 0 || len(has) == 0 {
				continue
			}
			if !slices.ContainsFunc(wanted, func(want string) bool {
				matches := func(s string) bool { return s == want || key.Prefix && strings.HasPrefix(s, want) }
				return slices.ContainsFunc(has, matches)
			}) {
				return false
			}
			agrees = true
		}
	}
	return agrees
}

// hasTagsAskedBy reports whether a certificate may have each tag that a data source filters on.
func (h *holding) hasTagsAskedBy(data, certificate *config.Resource) bool {
	tags := func(r *config.Resource) (form []string) {
		for _, origin := range h.open.origins(r, catalog.Path{"tags"}, lang.Fields) {
			form = append(form, h.open.textForm(origin))
		}
		return form
	}
	has := tags(certificate)
	return !slices.ContainsFunc(tags(data), func(tag string) bool { return tag != "" && !slices.Contains(has, tag) })
}

// importedBy returns the identifiers in an import block, for each of its instances.
func (v *View) importedBy(written config.Import) (ids []lang.Origin) {
	block := written.Block
	v.Ask(written.Module, block, func() {
		for _, module := range v.ModuleInstances(written.Module) {
			scopes := lang.Once(module.Top)
			if repetition := block.Repetition(); repetition != nil {
				scopes = v.Repeat(repetition, module.Top)
			}
			for at := range scopes.Size {
				ids = append(ids, v.originsIn(block, scopes.At(at), catalog.Path{"id"}, lang.Elements)...)
			}
		}
	})
	return ids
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

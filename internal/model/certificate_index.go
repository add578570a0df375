package model

// Which certificates does a loose value mean? Comparing each value with each certificate would take the square of the
// source. So the text forms of the certificates' names, import identifiers and other arguments are sorted once, and
// each value is looked up in them.
//
// This is not a comparison of claims. Several certificates may have one domain, a lookup may ask for only the start of
// a name, and a name may be only the end of an identifier.

import (
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A certificateIndex has the certificates of one type.
type certificateIndex struct {
	*holding
	certificates []*config.Resource
	rank         map[*config.Resource]int
	sorted       map[property][]certificateForm
}

// A property is what a certificate can be known by. One that a lookup goes by is an argument.
type property struct {
	naming   Naming
	argument string
}

type certificateForm struct {
	text        string
	certificate *config.Resource
}

// namings has some certificates, and how each is named.
type namings map[*config.Resource]Naming

func (h *holding) newCertificateIndex(certificates []*config.Resource) *certificateIndex {
	x := &certificateIndex{holding: h, certificates: certificates, rank: map[*config.Resource]int{}}
	for at, certificate := range certificates {
		x.rank[certificate] = at
	}
	return x
}

// inOrder returns some of the certificates as they come in the source.
func (x *certificateIndex) inOrder(some namings) []*config.Resource {
	return slices.SortedFunc(maps.Keys(some), func(a, b *config.Resource) int { return x.rank[a] - x.rank[b] })
}

func (x *certificateIndex) meantBy(loose looseHold) namings {
	if loose.Origin.Kind == lang.FromInstance {
		return x.foundBy(loose.Origin.Resource())
	} else if loose.form == "" {
		return nil
	}
	meant := x.having(property{naming: ByImportID}, false, loose.form)
	for end := loose.form; end != ""; _, end, _ = strings.Cut(end, "/") {
		maps.Copy(meant, x.having(property{naming: ByName}, false, end))
	}
	return meant
}

// foundBy returns those that a data source looks for: it refers to them, or else some key agrees and none differs.
func (x *certificateIndex) foundBy(data *config.Resource) namings {
	isOfType := func(lookup catalog.Lookup) bool { return lookup.HeldType == x.certificates[0].Type }
	lookup, _ := lists.Find(x.Catalog.Lookups(data.Type), isOfType)
	found, referred := namings{}, map[*config.Resource]bool{}
	// agreeing has only the keys that the data source sets.
	agreeing := map[catalog.LookupKey]namings{}
	for _, key := range lookup.Keys {
		for _, asked := range x.open.origins(data, catalog.Path{key.Argument}, lang.Elements) {
			if _, listed := x.rank[asked.Resource()]; listed {
				found[asked.Resource()] = ByLookup
				referred[asked.Resource()] = true
			}
		}
		if wanted := x.textForms(data, catalog.Path{key.Argument}); len(wanted) > 0 {
			agreeing[key] = x.having(property{ByLookup, key.HeldArgument}, key.Prefix, wanted...)
			maps.Copy(found, agreeing[key])
		}
	}
	for _, certificate := range x.inOrder(found) {
		differs := func(key catalog.LookupKey) bool {
			_, agrees := agreeing[key][certificate]
			return agreeing[key] != nil && !agrees && len(x.textForms(certificate, catalog.Path{key.HeldArgument})) > 0
		}
		if !referred[certificate] && slices.ContainsFunc(lookup.Keys, differs) || !x.hasTagsAskedBy(data, certificate) {
			delete(found, certificate)
		}
	}
	return found
}

// having returns those whose property is one of some texts or, with prefix, starts with one.
func (x *certificateIndex) having(p property, prefix bool, texts ...string) namings {
	sorted := memo.Get(&x.sorted, p, func() []certificateForm { return x.sort(p) })
	byText := func(entry certificateForm, text string) int { return strings.Compare(entry.text, text) }
	found := namings{}
	for _, text := range texts {
		from, _ := slices.BinarySearchFunc(sorted, text, byText)
		for _, entry := range sorted[from:] {
			if entry.text != text && (!prefix || !strings.HasPrefix(entry.text, text)) {
				break
			}
			found[entry.certificate] = p.naming
		}
	}
	return found
}

func (x *certificateIndex) sort(p property) (all []certificateForm) {
	for _, certificate := range x.certificates {
		var texts []string
		switch p.naming {
		case ByName:
			texts = x.namesOf(certificate)
		case ByImportID:
			texts = x.importIDs(certificate)
		default:
			texts = x.textForms(certificate, catalog.Path{p.argument})
		}
		for _, text := range texts {
			all = append(all, certificateForm{text, certificate})
		}
	}
	slices.SortFunc(all, func(a, b certificateForm) int { return strings.Compare(a.text, b.text) })
	return all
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

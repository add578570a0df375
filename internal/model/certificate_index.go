package model

import (
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A certificateIndex finds the few certificates of one type that a value could mean, so that not each value has to be
// compared with each certificate.
type certificateIndex struct {
	*holding
	certificates []*config.Resource
	rank         map[*config.Resource]int
	// sorted holds the text forms of an argument that lookups go by, or, under "", of the names and import identifiers.
	sorted map[string][]certificateForm
}

type certificateForm struct {
	text        string
	certificate *config.Resource
}

func (h *holding) newCertificateIndex(certificates []*config.Resource) *certificateIndex {
	s := &certificateIndex{holding: h, certificates: certificates, rank: map[*config.Resource]int{}}
	for at, certificate := range certificates {
		s.rank[certificate] = at
	}
	return s
}

// of returns, in source order, at least those certificates that a value with this text form means.
func (s *certificateIndex) of(origin lang.Origin, form string) []*config.Resource {
	found := map[*config.Resource]bool{}
	if origin.Kind == lang.FromInstance {
		s.addLookedUp(found, origin.Resource())
	}
	// A name may be the end of a longer identifier.
	for more := form != ""; more; _, form, more = strings.Cut(form, "/") {
		s.add(found, "", form, false)
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *config.Resource) int { return s.rank[a] - s.rank[b] })
}

func (s *certificateIndex) addLookedUp(found map[*config.Resource]bool, data *config.Resource) {
	for _, lookup := range s.Catalog.Lookups(data.Type) {
		for _, key := range lookup.Keys {
			for _, asked := range s.open.origins(data, catalog.Path{key.Argument}, lang.Elements) {
				if _, listed := s.rank[asked.Resource()]; listed {
					found[asked.Resource()] = true
				}
			}
			for _, text := range s.textForms(data, catalog.Path{key.Argument}) {
				s.add(found, key.HeldArgument, text, key.Prefix)
			}
		}
	}
}

func (s *certificateIndex) add(found map[*config.Resource]bool, argument, text string, prefix bool) {
	sorted := memo.Get(&s.sorted, argument, func() []certificateForm { return s.sort(argument) })
	byText := func(entry certificateForm, text string) int { return strings.Compare(entry.text, text) }
	from, _ := slices.BinarySearchFunc(sorted, text, byText)
	for _, entry := range sorted[from:] {
		if entry.text != text && (!prefix || !strings.HasPrefix(entry.text, text)) {
			break
		}
		found[entry.certificate] = true
	}
}

func (s *certificateIndex) sort(argument string) []certificateForm {
	var all []certificateForm
	for _, certificate := range s.certificates {
		var texts []string
		if argument == "" {
			texts = slices.Concat(s.namesOf(certificate), s.importIDs(certificate))
		} else {
			texts = s.textForms(certificate, catalog.Path{argument})
		}
		for _, text := range texts {
			all = append(all, certificateForm{text, certificate})
		}
	}
	slices.SortFunc(all, func(a, b certificateForm) int { return strings.Compare(a.text, b.text) })
	return all
}

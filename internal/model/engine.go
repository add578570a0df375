package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// Series is a minor version of the engines, as major*100 + minor. Terraform and OpenTofu share required_version.
type Series int

// The series that are considered: from 0.12, the first with today's language, to well past the latest.
const (
	oldestSeries  Series = 12
	lastOfMajor0  Series = 15
	firstOfMajor1 Series = 100
	newestSeries  Series = 130
)

func (s Series) String() string { return fmt.Sprintf("%d.%d", s/100, s%100) }

// Engines returns the root module's required_version, and the series of which it and those of the called modules
// all admit some release, the oldest first. Both are nil when the root has none.
func (m *Model) Engines() (*config.Attribute, []Series) { return m.engines() }

// accepts says which of the engines that the configuration admits have a relaxation.
func (m *Model) accepts(relaxation *lang.Relaxation) lang.Acceptance {
	required, admitted := m.Engines()
	if len(admitted) == 0 {
		return lang.AcceptedBySome
	}
	firsts := []int{relaxation.OpenTofu}
	if !strings.HasSuffix(strings.TrimSuffix(required.Range.Filename, ".json"), ".tofu") {
		firsts = append(firsts, relaxation.Terraform)
	}
	lacks := func(series Series) func(int) bool {
		return func(first int) bool { return first == 0 || series < Series(first) }
	}
	switch {
	case !slices.ContainsFunc(firsts, lacks(admitted[0])):
		return lang.AcceptedByAll
	case len(slices.DeleteFunc(firsts, lacks(admitted[len(admitted)-1]))) > 0:
		return lang.AcceptedBySome
	}
	return lang.AcceptedByNone
}

func (m *Model) readEngines() (required *config.Attribute, admitted []Series) {
	var constraints version.Constraints
	for _, folder := range m.Tree.Folders() {
		for _, settings := range folder.All("terraform") {
			text, _ := settings.Attribute("required_version").Text()
			parsed, err := version.NewConstraint(text)
			constraints = append(constraints, parsed...)
			if err == nil && required == nil && folder == m.Tree.Root.Folder {
				required = settings.Attribute("required_version")
			}
		}
	}
	if required == nil {
		return nil, nil
	}
	admits := catalog.AdmitsMinor(constraints)
	for series := oldestSeries; series <= newestSeries; series++ {
		if (series <= lastOfMajor0 || series >= firstOfMajor1) && admits(int(series/100), int(series%100)) {
			admitted = append(admitted, series)
		}
	}
	return required, admitted
}

package inspect

import (
	"path/filepath"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/fixture"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
	"tflint-ruleset-lifecycle/project"
	"tflint-ruleset-lifecycle/rules"
)

type files = fixture.Files

// moduleOf returns the module at the top of some files, as a change from others if there are any. All rules are
// enabled, and nothing is read from the disk or from git.
func moduleOf(t *testing.T, before, after files) Module {
	t.Helper()
	const here = "work"
	repository := repo.New(config.Files{FS: fixture.InMemory(here, after), Here: here})
	if before != nil {
		repository.Assume("main", fixture.InMemory(here, before))
	}
	return Module{
		Repo:           repository,
		Source:         config.Source{Files: repository.Files, Dir: "."},
		Rules:          &Rules{Options: settings.Options{Preset: settings.All, Catalog: catalog.New(), Base: repo.AutoBase}, Enabled: rules.All},
		EnvironmentsOf: func(tree *config.Tree) ([]repo.Environment, error) { return repo.Environments(tree, repo.Given{}) },
		Crashed:        func(rule string, stack []byte) { t.Errorf("%s crashed: %s", rule, stack) },
	}
}

func (m Module) mustInspect(t *testing.T) Result {
	t.Helper()
	result, err := m.Inspect()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// shown returns what a user sees under the default settings, with or without --new.
func (m Module) shown(t *testing.T, onlyNew bool) (found []fixture.Finding) {
	t.Helper()
	var err error
	if m.Rules, err = ChooseRules(settings.Settings{}); err != nil {
		t.Fatal(err)
	}
	m.MarkOld = onlyNew
	for _, f := range Combine([]Outcome{m.mustInspect(t).Reduced(m.Repo)}) {
		rule := strings.TrimPrefix(f.Rule, project.Name+"_")
		found = append(found, fixture.Finding{Rule: rule, File: filepath.ToSlash(f.At.Filename), Message: f.Told()})
	}
	return found
}

package rules_test

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/fixture"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
	"tflint-ruleset-lifecycle/project"
)

// TestFixtures lints each testdata/GROUP/CASE as a root module. The findings must be those of its want comments. The
// fixes must turn each FILE into FILE.golden, touch nothing else, and leave nothing more to fix.
func TestFixtures(t *testing.T) {
	t.Parallel()
	for name, c := range fixture.All(t, "testdata") {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := open(t, c)
			found := root.lint(t)
			fixture.ExpectWants(t, c.Sources, found)

			fixable := slices.DeleteFunc(found, func(f fixture.Finding) bool { return !f.Fixable })
			if len(c.Golden) == 0 {
				if len(fixable) > 0 {
					t.Errorf("no golden file shows the fixes of %s", fixable)
				}
				return
			}
			want := maps.Clone(c.Sources)
			maps.Copy(want, c.Golden)
			got := maps.Clone(c.Sources)
			maps.Copy(got, root.fix(t))
			if diff := gocmp.Diff(want, got); diff != "" {
				t.Errorf("files after the fixes (-want +got):\n%s", diff)
			}
		})
	}
}

// rootModule is a case, ready to be inspected from memory.
type rootModule struct{ inspect.Module }

func open(t *testing.T, c fixture.Case) rootModule {
	t.Helper()
	const here = "work"
	sources := fixture.Files{fixture.SettingsFile: "plugin \"lifecycle\" {\nenabled = true\npreset = \"all\"\n}"}
	maps.Copy(sources, c.Sources)
	repository := repo.New(config.Files{FS: fixture.InMemory(here, sources), Here: here})
	if len(c.Base) > 0 {
		repository.Assume("main", fixture.InMemory(here, c.Base))
	}
	read, err := settings.FindIn(&repository.Files, "", ".", 0).Read()
	if err != nil {
		t.Fatal(err)
	}
	chosen, err := inspect.ChooseRules(read)
	if err == nil {
		chosen, err = chosen.WithSwitches(read.DecodeRule)
	}
	if err != nil {
		t.Fatal(err)
	}
	given := repo.Given{SettingsVarFiles: read.VarFiles, Variables: read.Variables, Named: chosen.Environments}
	return rootModule{inspect.Module{
		Repo: repository, Rules: chosen, Unignorable: read.Unignorable(),
		Source: config.Source{
			Files: repository.Files, Dir: ".", Ignored: read.IgnoredModules,
			Calls: settings.CallTypes[cmp.Or(read.CallModuleType, "local")],
		},
		EnvironmentsOf: func(tree *config.Tree) ([]repo.Environment, error) { return repo.Environments(tree, given) },
		Crashed:        func(rule string, stack []byte) { t.Errorf("%s crashed: %s", rule, stack) },
	}}
}

func (r rootModule) lint(t *testing.T) []fixture.Finding {
	t.Helper()
	result, err := r.Inspect()
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Tree.Root.Files) == 0 {
		t.Fatal("the case has no configuration at its top")
	}
	var found []fixture.Finding
	for _, f := range result.Findings {
		if f.Shown() {
			found = append(found, fixture.Finding{
				Rule: strings.TrimPrefix(f.Rule, project.Name+"_"), Severity: f.Severity.String(), Message: f.Told(),
				File: filepath.ToSlash(f.At.Filename), Start: fixture.Position{Line: f.At.Start.Line}, Fixable: len(f.Fix) > 0,
			})
		}
	}
	return found
}

// fix returns the files that the fixes change.
func (r rootModule) fix(t *testing.T) fixture.Files {
	t.Helper()
	fixer := inspect.Fixer{Repo: r.Repo, MayWrite: func(string) bool { return true }, Workers: 1}
	fixer.Review = func(module repo.Module, texts inspect.Texts) *inspect.Review {
		reader := r
		reader.Source.Dir = module.Dir
		return reader.ReviewWith(texts)
	}
	modules := []repo.Module{r.Repo.At(".")}
	texts := fixer.RepairAll(modules).Texts
	if len(fixer.Repair(modules, texts).Fixed) > 0 {
		t.Error("each fix leads to another")
	}
	fixed := fixture.Files{}
	for name, text := range texts {
		fixed[filepath.ToSlash(name)] = string(text)
	}
	return fixed
}

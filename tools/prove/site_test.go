package prove

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/tools/prove/engine"
	"tflint-ruleset-lifecycle/tools/prove/linter"
	"tflint-ruleset-lifecycle/tools/prove/source"
	"tflint-ruleset-lifecycle/tools/provider/cloud"
)

// site is a folder with a configuration in it, and a fake cloud of its own.
type site struct {
	t      *testing.T
	dir    string
	engine engine.Engine
}

func newSite(t *testing.T, files source.Files) site {
	t.Helper()
	e := must(setUpEngine())(t).With(cloud.FileVariable + "=" + filepath.Join(t.TempDir(), "cloud.json"))
	s := site{t: t, dir: t.TempDir(), engine: e}
	s.write(files)
	return s
}

// in returns the configuration in a subfolder, which has a state of its own and the same cloud.
func (s site) in(folder string) site {
	s.dir = filepath.Join(s.dir, folder)
	return s
}

func (s site) read(name string) string {
	s.t.Helper()
	return string(must(os.ReadFile(filepath.Join(s.dir, name)))(s.t))
}

// replace edits main.tf.
func (s site) replace(before, after string) {
	s.t.Helper()
	text := s.read("main.tf")
	if !strings.Contains(text, before) {
		s.t.Fatalf("main.tf has no %q to change", before)
	}
	s.write(source.Files{"main.tf": strings.ReplaceAll(text, before, after)})
}

func (s site) write(files source.Files) {
	s.t.Helper()
	if err := files.Write(s.dir); err != nil {
		s.t.Fatal(err)
	}
}

// commit makes the configuration as it stands the base against which the plugin judges a change.
func (s site) commit() {
	s.t.Helper()
	s.write(source.Files{".gitignore": ".terraform*\n*.tfstate*\n"})
	for _, args := range []string{"init --template=", "add --all", "-c user.name=proof -c user.email=proof@example.com commit --message=base"} {
		git := exec.CommandContext(s.t.Context(), "git", strings.Fields(args)...)
		git.Dir, git.Env = s.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		if out, err := git.CombinedOutput(); err != nil {
			s.t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
}

// revise puts one revision's files in the place of another's.
func (s site) revise(before, after source.Files) {
	s.t.Helper()
	for name := range before {
		if err := os.Remove(filepath.Join(s.dir, name)); err != nil {
			s.t.Fatal(err)
		}
	}
	s.write(after)
}

func (s site) lint(args ...string) ([]linter.Finding, error) {
	s.t.Helper()
	return must(setUpLinter())(s.t).Lint(s.t.Context(), s.dir, args...)
}

func (s site) check(args ...string) ([]linter.Finding, error) {
	s.t.Helper()
	return must(setUpLinter())(s.t).Check(s.t.Context(), s.dir, args...)
}

// apply returns the errors of one apply.
func (s site) apply(args ...string) []engine.Diagnostic {
	s.t.Helper()
	if strings.Contains(s.read("main.tf"), `module "`) {
		if err := s.engine.Load(s.t.Context(), s.dir); err != nil {
			s.t.Fatal(err)
		}
	}
	return must(s.engine.Apply(s.t.Context(), s.dir, args...))(s.t)
}

func (s site) mustApply(args ...string) {
	s.t.Helper()
	if errors := s.apply(args...); len(errors) > 0 {
		s.t.Fatalf("apply %v must work, but: %v", args, errors)
	}
}

// The words in which the fake cloud refuses.
const (
	inUse         = "in use"
	alreadyExists = "already exists"
)

func says(diagnostics []engine.Diagnostic, words string) bool {
	return slices.ContainsFunc(diagnostics, func(d engine.Diagnostic) bool { return strings.Contains(d.Summary, words) })
}

package repo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/fixture"
)

// texts holds files by slash-separated name. A text that starts with "-> " is a link.
type texts map[string]string

// enter makes a temporary folder with some files the current one, away from the user's git settings.
func enter(t *testing.T, files texts) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com",
		"GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	} {
		t.Setenv(name, value)
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); fixture.IsBaseVariable(name) {
			t.Setenv(name, "")
		}
	}
	// These are set when the tests run from a hook.
	for _, name := range []string{"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"} {
		t.Setenv(name, "")
		must(t, os.Unsetenv(name))
	}
	write(t, files)
}

// enterCommitted is enter, with the files committed on the branch main.
func enterCommitted(t *testing.T, files texts) {
	t.Helper()
	enter(t, files)
	run(t, "init", "--quiet", "--initial-branch=main")
	commit(t, nil)
}

func write(t *testing.T, files texts) {
	t.Helper()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			must(t, os.RemoveAll(name))
			if err := os.Symlink(target, name); err != nil {
				t.Skip(err)
			}
		} else {
			must(t, os.WriteFile(name, []byte(text), 0o644))
		}
	}
}

func commit(t *testing.T, files texts) string {
	t.Helper()
	write(t, files)
	run(t, "add", "--all")
	run(t, "commit", "--quiet", "--allow-empty", "--message=commit")
	return run(t, "rev-parse", "HEAD")
}

// run runs git.
func run(t *testing.T, arguments ...string) string {
	t.Helper()
	output, err := exec.Command("git", arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) *Repo {
	t.Helper()
	r, err := Open("")
	must(t, err)
	t.Cleanup(r.Close)
	return r
}

func load(t *testing.T, r *Repo, dir string) *config.Tree {
	t.Helper()
	tree, err := config.Load(config.Source{Files: r.Files, Dir: filepath.FromSlash(dir)})
	must(t, err)
	return tree
}

// calls writes a module block for each source.
func calls(sources ...string) string {
	var text strings.Builder
	for _, source := range sources {
		text.WriteString("module \"" + filepath.Base(source) + "\" {\n  source = \"" + source + "\"\n}\n")
	}
	return text.String()
}

package integration

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/fixture"
	"tflint-ruleset-lifecycle/project"
)

const (
	configFile = ".tflint.hcl"
	rulePrefix = project.Name + "_"
	// bundledOff keeps tflint's own rules, which are on unless they are switched off, out of findings and fixes.
	bundledOff = "\nplugin \"terraform\" {\n  enabled = false\n}\n"
)

// tflint's exit statuses.
const (
	exitClean    = 0
	exitError    = 1
	exitFindings = 2
)

// pluginConfig returns a .tflint.hcl that enables only this plugin, with the given lines in its block.
func pluginConfig(settings ...string) string {
	return fmt.Sprintf("plugin %q {\n  enabled = true\n  %s\n}\n%s", project.Name, strings.Join(settings, "\n  "), bundledOff)
}

// configured returns the files with a .tflint.hcl: their own, less tflint's bundled rules, or else preset "all".
func configured(f files) files {
	own, ok := f[configFile]
	switch {
	case !ok:
		return f.with(configFile, pluginConfig(`preset = "all"`))
	case !strings.Contains(own, `plugin "terraform"`):
		return f.with(configFile, own+bundledOff)
	}
	return f
}

// workspace is a folder in which to run commands, with NAME=value additions to their environment.
type workspace struct {
	dir string
	env []string
}

// newWorkspace writes the files to a temporary folder, configured for this plugin.
func newWorkspace(t *testing.T, f files) workspace {
	t.Helper()
	return workspace{dir: writeFiles(t, configured(f))}
}

// withEnv returns the workspace with more NAME=value settings.
func (w workspace) withEnv(settings ...string) workspace {
	return workspace{dir: w.dir, env: slices.Concat(w.env, settings)}
}

// in returns the workspace with a subfolder as its working directory.
func (w workspace) in(folder string) workspace {
	return workspace{dir: w.path(folder), env: w.env}
}

func (w workspace) path(name string) string {
	return filepath.Join(w.dir, filepath.FromSlash(name))
}

// command prepares a program that finds the plugin, and none of the developer's own settings.
func (w workspace) command(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		isOfATool := strings.HasPrefix(setting, "TF_") || strings.HasPrefix(setting, "TFLINT") || strings.HasPrefix(setting, "GIT_")
		return isOfATool || fixture.IsBaseVariable(setting)
	})
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = w.dir
	cmd.Env = slices.Concat(inherited, []string{
		"HOME=" + home,
		"USERPROFILE=" + home,
		"PWD=" + w.dir,
		"TFLINT_DISABLE_VERSION_CHECK=1",
		"TFLINT_PLUGIN_DIR=" + filepath.Dir(pluginPath(t)),
	}, w.env)
	return cmd
}

// run runs a program to its end, whatever its exit status.
func (w workspace) run(t *testing.T, program string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := w.command(t, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return result{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

// tflint runs tflint, whatever its exit status.
func (w workspace) tflint(t *testing.T, args ...string) result {
	t.Helper()
	return w.run(t, tflintPath(t), args...)
}

// lint runs tflint and returns its findings. The test fails if tflint does.
func (w workspace) lint(t *testing.T, args ...string) []finding {
	t.Helper()
	r := w.tflint(t, append([]string{"--format=json"}, args...)...)
	if r.Status != exitClean && r.Status != exitFindings {
		t.Fatalf("tflint %s failed: %s", strings.Join(args, " "), r)
	}
	return r.findings(t)
}

// result is what a program left behind.
type result struct {
	Status         int
	Stdout, Stderr string
}

func (r result) String() string {
	return fmt.Sprintf("exit status %d\n--- stdout\n%s\n--- stderr\n%s", r.Status, r.Stdout, r.Stderr)
}

// expect fails the test unless the program ended with this status and printed each fragment, on either stream.
func (r result) expect(t *testing.T, status int, fragments ...string) {
	t.Helper()
	if r.Status != status {
		t.Fatalf("want exit status %d, got %s", status, r)
	}
	for _, fragment := range fragments {
		if !strings.Contains(r.Stdout+r.Stderr, fragment) {
			t.Errorf("want %q in the output, got %s", fragment, r)
		}
	}
}

// findings decodes the output of --format=json.
func (r result) findings(t *testing.T) []finding {
	t.Helper()
	return fixture.Decode(t, r.Stdout)
}

type finding = fixture.Finding

// ofRule returns the findings of one rule, named without rulePrefix.
func ofRule(found []finding, rule string) []finding {
	return slices.DeleteFunc(slices.Clone(found), func(f finding) bool { return f.Rule != rule })
}

// Package linter answers: what does the built plugin report on this folder? It asks a real tflint, as a user would.
package linter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/project"
	"tflint-ruleset-lifecycle/tools/prove/source"
)

const settings = `
plugin "lifecycle" {
  enabled = true
  preset  = "all"
}

plugin "terraform" {
  enabled = false
}
`

// Linter is a tflint that runs every rule of this plugin, and no other.
type Linter struct {
	tflint, plugin string
	env            []string
}

// New returns the tflint with this name or path, set up to use the plugin in pluginDir.
func New(name, pluginDir string) (Linter, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Linter{}, fmt.Errorf("the proofs need tflint: run `make prove`, which provides it, or set TFLINT to its path: %w", err)
	}
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "TF_") || strings.HasPrefix(setting, "TFLINT")
	})
	env = append(env,
		"TFLINT_DISABLE_VERSION_CHECK=1",
		"TFLINT_PLUGIN_DIR="+pluginDir,
		"TFLINT_CONFIG_FILE="+filepath.Join(pluginDir, "tflint.hcl"),
	)
	return Linter{tflint: path, plugin: filepath.Join(pluginDir, project.Binary), env: env}, source.Files{"tflint.hcl": settings}.Write(pluginDir)
}

// Finding is one thing that the plugin reported.
type Finding struct {
	Rule, Severity, Message string
	Place                   source.Place
	Fixable                 bool
}

func (f Finding) String() string {
	return fmt.Sprintf("%s: %s %s: %s", f.Place, f.Severity, f.Rule, f.Message)
}

// StoppedError means that tflint itself found fault with a line, and ran no rule.
type StoppedError struct {
	Place   source.Place
	Message string
}

func (e *StoppedError) Error() string {
	return fmt.Sprintf("tflint stopped at %s: %s", e.Place, e.Message)
}

type wireRange struct {
	Filename string
	Start    struct{ Line int }
}

func (r wireRange) place() source.Place {
	return source.Place{File: filepath.ToSlash(r.Filename), Line: r.Start.Line}
}

// With --force, findings alone are no reason for a failing exit status.
var reportFlags = []string{"--format=json", "--force"}

// Lint runs tflint in dir.
func (l Linter) Lint(ctx context.Context, dir string, args ...string) ([]Finding, error) {
	return l.run(exec.CommandContext(ctx, l.tflint, slices.Concat(reportFlags, args)...), dir)
}

// Check runs the plugin's own command on the module in dir, which must have a main.tf.
func (l Linter) Check(ctx context.Context, dir string, args ...string) ([]Finding, error) {
	return l.run(exec.CommandContext(ctx, l.plugin, slices.Concat([]string{"check", "--base=none"}, reportFlags, args, []string{"main.tf"})...), dir)
}

func (l Linter) run(cmd *exec.Cmd, dir string) ([]Finding, error) {
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = dir, l.env, &stderr
	out, failure := cmd.Output()

	var report struct {
		Issues []struct {
			Rule    struct{ Name, Severity string }
			Message string
			Range   wireRange
			Fixable bool
		}
		Errors []struct {
			Message string
			Range   *wireRange
		}
	}
	malformed := json.Unmarshal(out, &report)
	if len(report.Errors) > 0 && report.Errors[0].Range != nil {
		return nil, &StoppedError{Place: report.Errors[0].Range.place(), Message: report.Errors[0].Message}
	}
	if err := errors.Join(failure, malformed); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", filepath.Base(cmd.Path), err, out, &stderr)
	}
	var found []Finding
	for _, issue := range report.Issues {
		found = append(found, Finding{
			Rule: issue.Rule.Name, Severity: issue.Rule.Severity, Message: issue.Message,
			Place: issue.Range.place(), Fixable: issue.Fixable,
		})
	}
	return found, nil
}

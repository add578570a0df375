//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"
)

// contender is one line of a table.
type contender struct {
	title   string
	command func() (*exec.Cmd, error)
	// mayFail lets some modules of a tree fail to load, as they do in tflint.
	mayFail bool
}

// cost is what a run and the processes that it waited for have used.
type cost struct {
	cpu  time.Duration
	peak int64
}

func (c contender) measure(env ...string) (cost, error) {
	cmd, err := c.command()
	if err != nil {
		return cost{}, err
	}
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if exit := (*exec.ExitError)(nil); err != nil && (!c.mayFail || !errors.As(err, &exit)) {
		return cost{}, fmt.Errorf("%s: %w\n%s", c.title, err, out)
	}
	return cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peakOf(cmd.ProcessState)}, nil
}

// compare prints a table. The contenders take turns, so that a change in the machine's load falls on all alike.
func compare(title string, runs int, contenders []contender) error {
	costs := make([][]cost, len(contenders))
	for range runs {
		for at, c := range contenders {
			spent, err := c.measure()
			if err != nil {
				return err
			}
			costs[at] = append(costs[at], spent)
		}
	}
	fmt.Printf("\n%s, median of %d\n", title, runs)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for at, c := range contenders {
		spent := median(costs[at])
		fmt.Fprintf(table, "  %s\t%.3f s\t%.2f\t%d MiB\n", c.title, spent.cpu.Seconds(), spent.cpu.Seconds()/median(costs[0]).cpu.Seconds(), spent.peak>>20)
	}
	return table.Flush()
}

func median(costs []cost) cost {
	return slices.SortedFunc(slices.Values(costs), func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) })[len(costs)/2]
}

// ruleset is a plugin to load. The bundled one has no binary.
type ruleset struct{ name, binary, preset string }

func (b bench) lint(title string, plugin ruleset, where string) contender {
	return contender{title: title, mayFail: where == "--recursive", command: func() (*exec.Cmd, error) {
		dir, err := os.MkdirTemp(b.scratch, plugin.name)
		if err != nil {
			return nil, err
		}
		config, err := plugin.setUp(dir)
		cmd := exec.Command(b.tflint, where, "--config="+config, "--format=compact", "--force")
		cmd.Dir = b.tree
		cmd.Env = append(cmd.Environ(), "TFLINT_PLUGIN_DIR="+dir)
		return cmd, err
	}}
}

// setUp makes dir a plugin folder with only this plugin in it, and returns the settings file that enables it.
func (r ruleset) setUp(dir string) (string, error) {
	settings := fmt.Sprintf("plugin %q {\n  enabled = true\n", r.name)
	if r.preset != "" {
		settings += fmt.Sprintf("  preset = %q\n", r.preset)
	}
	settings += "}\n"
	if r.binary != "" {
		settings += "plugin \"terraform\" {\n  enabled = false\n}\n"
		if err := os.Symlink(r.binary, filepath.Join(dir, "tflint-ruleset-"+r.name)); err != nil {
			return "", err
		}
	}
	config := filepath.Join(dir, "settings.hcl")
	return config, os.WriteFile(config, []byte(settings), 0o644)
}

func (b bench) check(title string, args ...string) contender {
	return contender{title: title, command: func() (*exec.Cmd, error) {
		cmd := exec.Command(b.plugin, append([]string{"check", "--config=" + os.DevNull, "--format=compact", "--force"}, args...)...)
		cmd.Dir = b.tree
		return cmd, nil
	}}
}

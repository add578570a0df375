//go:build unix

// Command bench answers what the plugin and the check command cost beside tflint's bundled ruleset, what comparing
// with a base adds, and how the cost grows with size.
// It measures CPU time, which a busy machine disturbs less than time on the clock.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"tflint-ruleset-lifecycle/project"
)

func main() {
	log.SetFlags(0)
	if plugin := os.Getenv(watchedVariable); plugin != "" {
		if err := watch(plugin); err != nil {
			log.Fatal(err)
		}
		return
	}
	var b bench
	flag.StringVar(&b.tflint, "tflint", "tflint", "the tflint to run")
	flag.StringVar(&b.plugin, "plugin", "", "this plugin's binary")
	flag.StringVar(&b.idle, "idle", "", "the binary of the plugin that does nothing")
	flag.StringVar(&b.module, "module", ".", "the folder below DIR for the measurements of one module")
	flag.IntVar(&b.runs, "runs", 7, "how many runs the median for one module is taken from")
	flag.IntVar(&b.treeRuns, "tree-runs", 1, "the same for the whole tree; 0 leaves that out")
	flag.StringVar(&b.engine, "engine", "terraform", "the engine whose plan forecast is set beside")
	flag.StringVar(&b.pluginDir, "plugin-dir", "", "a filesystem mirror with the aws provider, for that plan")
	only := flag.Bool("forecast", false, "measure only forecast")
	flag.Parse()
	if flag.NArg() != 1 || b.plugin == "" || b.idle == "" || b.runs < 1 {
		log.Fatal("usage: bench -plugin FILE -idle FILE [-tflint FILE] [-module FOLDER] [-runs N] [-tree-runs N] DIR")
	}
	if err := b.run(flag.Arg(0), *only); err != nil {
		log.Fatal("bench: ", err)
	}
}

type bench struct {
	tflint, plugin, idle string
	engine, pluginDir    string
	module               string
	runs, treeRuns       int
	// tree is a copy of the user's folder, committed to a repository of its own in scratch.
	scratch, tree string
}

func (b bench) run(dir string, onlyForecast bool) (err error) {
	if b.scratch, err = os.MkdirTemp("", "bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.plugin, err = filepath.Abs(b.plugin); err != nil {
		return err
	}
	if b.idle, err = filepath.Abs(b.idle); err != nil {
		return err
	}
	if onlyForecast {
		return b.oneForecast()
	}
	b.tree = filepath.Join(b.scratch, "tree")
	if err := os.CopyFS(b.tree, withoutGit{os.DirFS(dir)}); err != nil {
		return err
	}
	if err := commit(b.tree); err != nil {
		return err
	}
	fmt.Printf("%s: CPU time, and its ratio to the first line of each table\n", dir)
	for _, table := range []func() error{b.wholeTree, b.growth, b.oneModule, b.oneChange, b.besideFormat, b.oneForecast} {
		// A module that tflint itself cannot evaluate still has the tables that leave tflint out.
		err = errors.Join(err, table())
	}
	return err
}

var bundled = ruleset{name: "terraform", preset: "recommended"}

func (b bench) wholeTree() error {
	if b.treeRuns == 0 {
		return nil
	}
	return compare("The whole tree", b.treeRuns, []contender{
		b.lint("tflint --recursive, the bundled ruleset", bundled, "--recursive"),
		b.check("check --base none", "--base=none"),
		b.check("check, with nothing changed", "--base=HEAD"),
	})
}

func (b bench) oneModule() error {
	if _, err := firstFile(b.tree, b.module); err != nil {
		fmt.Printf("\n%v: name one with -module for the other tables\n", err)
		return nil
	}
	here, ours := "--chdir="+b.module, ruleset{project.Name, b.plugin, "recommended"}
	if err := compare("tflint in "+b.module, b.runs, []contender{
		b.lint(`the bundled ruleset, "recommended"`, bundled, here),
		b.lint("a plugin that does nothing", ruleset{"idle", b.idle, ""}, here),
		b.lint(`this plugin, "recommended"`, ours, here),
		b.lint(`this plugin, "all"`, ruleset{project.Name, b.plugin, "all"}, here),
	}); err != nil {
		return err
	}
	peak, err := b.peakMemory(ours, here)
	if err == nil {
		fmt.Printf("  peak memory of this plugin's process: %d MiB\n", peak>>20)
	}
	return err
}

// oneChange measures the check of one file before and after it is edited.
func (b bench) oneChange() error {
	file, err := firstFile(b.tree, b.module)
	if errors.Is(err, errNoModule) {
		return nil
	} else if err != nil {
		return err
	}
	contenders := []contender{b.check("check --base none", "--base=none", "--", file), b.check("check --base HEAD", "--base=HEAD", "--", file)}
	if err := compare("Unchanged "+file, b.runs, contenders); err != nil {
		return err
	}
	if err := edit(filepath.Join(b.tree, file)); err != nil {
		return err
	}
	return compare("Changed "+file, b.runs, append(contenders, b.lint("the bundled ruleset in that folder", bundled, "--chdir="+b.module)))
}

// besideFormat sets the whole tree, and the hook on the edit that oneChange has made, beside a run that only parses.
func (b bench) besideFormat() error {
	file, err := firstFile(b.tree, b.module)
	if _, missing := exec.LookPath(b.engine); err != nil || missing != nil {
		fmt.Printf("\nThe comparison with fmt needs %s on PATH, and a module\n", b.engine)
		return nil
	}
	if out, err := exec.Command("git", "-C", b.tree, "add", "--", file).CombinedOutput(); err != nil {
		return fmt.Errorf("git add: %w\n%s", err, out)
	}
	format := contender{title: b.engine + " fmt -check -recursive", mayFail: true, command: func() (*exec.Cmd, error) {
		return exec.Command(b.engine, "-chdir="+b.tree, "fmt", "-check", "-recursive"), nil
	}}
	return compare("Beside fmt", b.runs, []contender{
		format,
		b.check("check --base none, of the whole tree", "--base=none"),
		b.check("the hook, on one staged edit", "--hook", "--new", "--", file),
	})
}

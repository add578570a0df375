package repo

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// Naming is what one settings file names.
type Naming struct {
	// File is the settings file. Environments and Variables are as Given.Named and Given.Variables.
	File         string
	Environments map[string][]string
	Variables    []string
	// Serves reports whether a module takes its settings from that file.
	Serves func(Module) bool
}

// Verify refuses an environment or a variable that no module has, since what was meant would go unchecked in silence.
// The modules are those of the tree around a folder.
func (r *Repo) Verify(naming Naming, dir string) error {
	top := r.top(r.place(dir))
	if home := r.place(filepath.Dir(naming.File)); home != top && contains(home, top) {
		// The file serves other trees too.
		return nil
	}
	someModule := func(has func(dir string) bool) bool {
		served := func(place string) bool { return naming.Serves(r.module(place)) && has(r.Files.Name(place)) }
		return served(r.place(dir)) ||
			slices.ContainsFunc(slices.Sorted(maps.Keys(r.index(top).listing().modules)), served)
	}
	for _, name := range slices.Sorted(maps.Keys(naming.Environments)) {
		files := naming.Environments[name]
		if someModule(func(dir string) bool { return r.hasAny(dir, name, files) }) {
			continue
		}
		what := fmt.Sprintf("the environment %q", name)
		if name == EachEnvironment {
			what = "environment_files"
		}
		return fmt.Errorf("%s: no module has a file of %s (%s). Name its files from the module's folder, or remove it",
			naming.File, what, strings.Join(files, ", "))
	}
	for _, assignment := range naming.Variables {
		name, _, valid := strings.Cut(assignment, "=")
		if valid && !someModule(func(dir string) bool { return r.mayDeclare(dir, name) }) {
			return fmt.Errorf("%s: variables sets %q, which no module declares", naming.File, name)
		}
	}
	return nil
}

// hasAny takes the files of an environment, or the paths of environment_files.
func (r *Repo) hasAny(dir, environment string, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		if environment == EachEnvironment {
			return len(patternOf(r.Files, dir, file).Fillings(r.Files)) > 0
		}
		_, err := r.Files.Stat(config.Join(dir, file))
		return err == nil
	})
}

func (r *Repo) mayDeclare(dir, variable string) bool {
	tree, err := r.Files.Alone(dir)
	return err != nil || tree.Root.Variables[variable] != nil
}

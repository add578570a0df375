package repo

// Many repositories keep the values of all their roots in a tree of its own:
//
//	config/prod/common.tfvars
//	config/prod/app.tfvars
//	stacks/app/main.tf
//
// One setting names them all, with {environment} and {module} in its paths. It is kept among the named environments,
// under the name {environment}, and stands for one of them for each text that makes a path the name of a file.

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// The placeholders of environment_files. A module's name is that of its folder.
const (
	EachEnvironment = "{environment}"
	EachModule      = "{module}"
)

// patternOf returns the files that a path of the settings may name for the module in a folder.
func patternOf(files config.Files, dir, path string) config.Pattern {
	parts := strings.Split(path, EachEnvironment)
	for at, part := range parts {
		parts[at] = strings.ReplaceAll(part, EachModule, filepath.Base(files.Absolute(dir)))
	}
	return config.PatternWithGaps(dir, parts)
}

// mayName reports whether a path of the settings names a file for the module in a folder. The file need not exist.
func (r *Repo) mayName(dir, path, file string) bool {
	pattern := patternOf(r.Files, dir, path)
	if name, exact := pattern.Exact(); exact {
		return r.place(name) == file
	}
	inside := config.Relative(filepath.FromSlash(r.place(pattern.Dir)), filepath.FromSlash(file))
	return filepath.IsLocal(inside) && pattern.Matches(inside)
}

// byPattern returns the environments that some paths with placeholders stand for.
func (b *builder) byPattern(paths []string) ([]Environment, error) {
	files := b.tree.Files()
	patterns := make([]config.Pattern, len(paths))
	// found has each environment that has a file, and whether one of those is this module's alone.
	found := map[string]bool{}
	for at, path := range paths {
		patterns[at] = patternOf(files, b.tree.Dir, path)
		for _, name := range patterns[at].Fillings(files) {
			found[name] = found[name] || strings.Contains(path, EachModule)
		}
	}
	hasOwnFiles := slices.Contains(slices.Collect(maps.Values(found)), true)
	var all []Environment
	for _, name := range slices.Sorted(maps.Keys(found)) {
		own, err := b.readPatterns(paths, patterns, name)
		if err != nil {
			return nil, err
		}
		_, isNamed := b.given.Named[name]
		if !isNamed && !isLayerOf(name, patterns) && (found[name] || b.isAppliedWith(own, hasOwnFiles)) {
			all = append(all, b.withFiles("environment "+name, own, alias{name, "named"}))
		}
	}
	return all, nil
}

// isLayerOf reports whether a name only leads to a file that all environments have, as "common" does in the paths
// config/common.tfvars and config/{environment}.tfvars.
func isLayerOf(name string, patterns []config.Pattern) bool {
	return slices.ContainsFunc(patterns, func(fixed config.Pattern) bool {
		shared, isFixed := fixed.Exact()
		return isFixed && slices.ContainsFunc(patterns, func(other config.Pattern) bool {
			_, isFixed := other.Exact()
			return !isFixed && other.Filled(name) == shared
		})
	})
}

// readPatterns passes over a file that an environment lacks. But one that all of them lack is kept somewhere else, as
// secrets are, and may set anything.
func (b *builder) readPatterns(paths []string, patterns []config.Pattern, environment string) (layer, error) {
	files := b.tree.Files()
	own := layer{}
	for at, pattern := range patterns {
		name := pattern.Filled(environment)
		next := layer{files: []string{name}}
		if _, missing := files.Stat(name); missing != nil {
			next.opaque = !strings.Contains(paths[at], EachModule) && len(pattern.Fillings(files)) == 0
		} else if read, err := readLayer(files, next.files); err != nil {
			return layer{}, err
		} else {
			next = read
		}
		own = own.under(next)
	}
	return own, nil
}

// isAppliedWith judges an environment of which the module has only the files that all modules share. They may be for
// the others, if they leave a required variable unset.
func (b *builder) isAppliedWith(shared layer, hasOwnFiles bool) bool {
	sets := len(shared.values.Pick(slices.Collect(maps.Keys(b.tree.Root.Variables)))) > 0
	isRoot := b.tree.Root.Backend() != nil || !b.tree.Root.TakesProviders()
	return sets && (!b.lacks(shared.values) || isRoot && !hasOwnFiles)
}

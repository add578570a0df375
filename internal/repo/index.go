package repo

import (
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// index knows which modules of one tree of folders use which. It reads no more than a question needs.
type index struct {
	repo *Repo
	top  string

	listing  func() listing
	links    func() map[string][]string
	uses     func() *uses
	units    func() units
	strays   func() []stray
	headers  memo.Shared[string, headers]
	patterns memo.Shared[string, []config.Pattern]
}

// listing is the places of what a walk found.
type listing struct {
	// modules has each folder with a module's files, and each that cannot be read, since it may hold one.
	modules map[string][]fs.DirEntry
	units   []string
	stacks  []string
	values  []string
}

func (r *Repo) index(top string) *index {
	return r.indexes.Get(top, func() *index {
		x := &index{repo: r, top: top}
		x.listing = sync.OnceValue(func() listing { return r.list(top) })
		x.uses = sync.OnceValue(func() *uses { return r.usesOf(maps.Keys(x.listing().modules)) })
		x.links = sync.OnceValue(x.readLinks)
		x.units = sync.OnceValue(x.readUnits)
		x.strays = sync.OnceValue(x.readStrays)
		return x
	})
}

// list walks a folder. Like tflint --recursive it passes over the hidden folders in it, which is where downloaded
// modules are kept.
func (r *Repo) list(top string) listing {
	found := listing{modules: map[string][]fs.DirEntry{}}
	var walk func(dir string)
	walk = func(dir string) {
		entries, err := fs.ReadDir(r.Files.FS, dir)
		if err != nil || holdsModule(entries) {
			found.modules[dir] = entries
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case entry.IsDir() && !isHidden(name):
				walk(path.Join(dir, name))
			case terragrunt.IsUnitFile(name):
				found.units = append(found.units, path.Join(dir, name))
			case config.IsValuesFile(name):
				found.values = append(found.values, path.Join(dir, name))
			case terragrunt.IsStackFile(name):
				found.stacks = append(found.stacks, path.Join(dir, name))
			}
		}
	}
	walk(top)
	return found
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func holdsModule(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && config.IsModuleFile(entry.Name())
	})
}

// readLinks returns, for each place, the modules in which a link leads there.
func (x *index) readLinks() map[string][]string {
	links := map[string][]string{}
	for dir, entries := range x.listing().modules {
		for _, entry := range entries {
			if entry.Type() == fs.ModeSymlink {
				target := x.repo.place(x.repo.Files.Name(path.Join(dir, entry.Name())))
				links[target] = append(links[target], dir)
			}
		}
	}
	return links
}

// uses is the leads of many modules, turned around: for each place, the modules that seem to lead there.
type uses struct {
	sources map[string][]string
	// computed lists the modules with a source that may lead anywhere.
	computed []string
	// outside is keyed as leads.outside.
	outside map[string][]string
}

func (r *Repo) usesOf(modules iter.Seq[string]) *uses {
	all := &uses{sources: map[string][]string{}, outside: map[string][]string{}}
	for _, dir := range slices.Sorted(modules) {
		found := r.leadsOf(dir)
		for _, target := range found.sources {
			all.sources[target] = append(all.sources[target], dir)
		}
		for _, name := range found.outside {
			all.outside[name] = append(all.outside[name], dir)
		}
		if found.computed {
			all.computed = append(all.computed, dir)
		}
	}
	return all
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// callsOf returns the folders that a module calls by path.
func (r *Repo) callsOf(dir string) []string {
	return r.called.Get(dir, func() []string {
		called := r.Files.LocalCalls(r.Files.Name(dir), mayCall)
		if r.leadsOf(dir).computed {
			called = distinct(append(called, r.callsInEnvironments(dir)...))
		}
		return lists.Map(called, r.place)
	})
}

func (r *Repo) calls(caller, dir string) bool { return slices.Contains(r.callsOf(caller), dir) }

// callersOf returns the modules that seem to call the one in a folder, which need not exist any more.
func (u *uses) callersOf(dir string) []string { return slices.Concat(u.sources[dir], u.computed) }

// linkedTo returns the modules that have a link to a file, or to a folder that holds it.
func (x *index) linkedTo(file string) []string {
	var modules []string
	for place := file; place != "."; place = path.Dir(place) {
		modules = append(modules, x.links()[place]...)
	}
	return modules
}

// readers returns the modules that may read a file with file() or its like, apart from the known ones.
func (x *index) readers(file string, known map[string]bool) []string {
	var candidates []string
	for place := file; place != x.top && place != "."; place = path.Dir(place) {
		candidates = append(candidates, x.uses().outside[path.Base(place)]...)
		if _, isModule := x.listing().modules[path.Dir(place)]; isModule {
			candidates = append(candidates, path.Dir(place))
		}
	}
	return slices.DeleteFunc(distinct(append(candidates, x.uses().outside[""]...)), func(dir string) bool {
		return known[dir] || !slices.ContainsFunc(x.patternsOf(dir), func(pattern config.Pattern) bool {
			from := x.repo.place(pattern.Dir)
			return contains(from, file) && pattern.Matches(config.Relative(from, file))
		})
	})
}

func (x *index) patternsOf(dir string) []config.Pattern {
	return x.patterns.Get(dir, func() []config.Pattern {
		tree, err := config.Load(config.Source{Files: x.repo.Files, Dir: x.repo.Files.Name(dir)})
		if err != nil {
			return nil
		}
		// With a broken tfvars file there are none, and the paths that the module itself spells are still found.
		environments, _ := Environments(tree, Given{})
		return patternsIn(tree, environments)
	})
}

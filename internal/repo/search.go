package repo

// Links between roots need the modules that have some kind of block, such as a data source of one type. Parsing a large
// repository for that costs seconds. So its files are skimmed once for the headers of their blocks, and only those with
// the right header are parsed. The base is the same apart from the files that differ, and only those are read from git.

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo/git"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// headers has the places of the files that seem to have a block of one type, by its first label. Those under "" may
// have any.
type headers map[string][]string

func (h headers) skim(place string, text []byte, block string) {
	add := func(label string) {
		if seen := h[label]; len(seen) == 0 || seen[len(seen)-1] != place {
			h[label] = append(seen, place)
		}
	}
	isJSON := strings.HasSuffix(place, ".json")
	for at := range occurrences(text, block) {
		if isJSON {
			add("")
			return
		}
		rest := text[at+len(block):]
		if label := bytes.TrimLeft(rest, " \t\""); at == 0 || !isWordByte(text[at-1]) && text[at-1] != '.' {
			end := bytes.IndexAny(label, " \t\"{\n")
			if end == 0 && label[0] == '{' || end > 0 && len(label) < len(rest) {
				add(string(label[:end]))
			}
		}
	}
}

func (h headers) candidates(search config.Search) []string {
	found := slices.Clone(h[""])
	for _, typ := range search.Types {
		found = append(found, h[typ]...)
	}
	return distinct(found)
}

func (x *index) headersOf(block string) headers {
	return x.headers.Get(block, func() headers {
		found := headers{}
		for dir, entries := range x.listing().modules {
			for _, entry := range entries {
				if place := path.Join(dir, entry.Name()); config.IsModuleFile(place) {
					// What cannot be read has no blocks.
					text, _ := fs.ReadFile(x.repo.Files.FS, place)
					found.skim(place, text, block)
				}
			}
		}
		return found
	})
}

// Surroundings finds the modules around one, in the work tree or in a base.
type Surroundings struct {
	x *index
	// base is nil for the work tree.
	base *Base
}

// Around returns the surroundings of the module in a folder, as they are now if base is nil.
func (r *Repo) Around(dir string, base *Base) Surroundings {
	return Surroundings{r.index(r.top(r.place(dir))), base}
}

func (s Surroundings) files() config.Files {
	if s.base != nil {
		return s.base.Files
	}
	return s.x.repo.Files
}

// differing returns the places of the files that the base may have otherwise than the index does.
func (s Surroundings) differing(wanted func(name string) bool) []string {
	if s.base == nil {
		return nil
	}
	return lists.Map(lists.Filter(s.base.edited(), wanted), s.files().Locate)
}

// With returns the modules that have a block which a search wants, and those that call them.
func (s Surroundings) With(search config.Search) []Module {
	if search.Wanted == nil {
		return nil
	}
	earlier := headers{}
	// calledBy has the calls that the base has in the files that differ.
	calledBy := map[string][]string{}
	for _, place := range s.differing(config.IsModuleFile) {
		text, _ := fs.ReadFile(s.files().FS, place)
		earlier.skim(place, text, search.Block)
		var found leads
		found.skim(text)
		for _, source := range found.sources {
			target := path.Join(path.Dir(place), source)
			calledBy[target] = append(calledBy[target], path.Dir(place))
		}
	}
	var seeds []string
	candidates := slices.Concat(earlier.candidates(search), s.x.headersOf(search.Block).candidates(search))
	for _, place := range distinct(candidates) {
		if !slices.Contains(seeds, path.Dir(place)) && search.Finds(s.files(), s.files().Name(place)) {
			seeds = append(seeds, path.Dir(place))
		}
	}
	selector := &selector{Repo: s.x.repo}
	for known := -1; known != len(seeds); {
		known = len(seeds)
		for _, place := range seeds {
			seeds = append(seeds, calledBy[place]...)
		}
		seeds = selector.withCallers(seeds)
	}
	var modules []Module
	for _, place := range seeds {
		module := s.x.repo.module(place)
		module.Called = len(calledBy[place]) > 0 || selector.isCalled(place)
		modules = append(modules, module)
	}
	return modules
}

// Units returns the files of the Terragrunt units that apply the module in a folder.
func (s Surroundings) Units(dir string) []string {
	units := s.x.repo.Units(dir)
	for _, place := range s.differing(terragrunt.IsUnitFile) {
		// The module's environments leave out those that apply another.
		units = append(units, s.files().Name(place))
	}
	return distinct(units)
}

// Dependents returns the Terragrunt units that read the outputs of one, each with the module that it applies.
func (s Surroundings) Dependents(unit string) map[string]Module {
	found := map[string]Module{}
	places := slices.AppendSeq(s.differing(terragrunt.IsUnitFile), maps.Keys(s.x.units().local))
	for _, place := range distinct(places) {
		name := s.files().Name(place)
		if !terragrunt.ReadLinks(s.files(), name).DependsOn(unit) {
			continue
		}
		if read, err := terragrunt.Read(s.files(), name); err == nil && read.Module != "" {
			found[name] = s.x.repo.At(read.Module)
		}
	}
	return found
}

// edited returns the names of the files that may differ from the base.
func (b *Base) edited() []string {
	return b.repo.edits.Get(b, func() []string {
		if b.commit == nil {
			return nil
		}
		// Without the list, links are those that the work tree shows.
		paths, _ := b.repo.workTree(b.top).Edited(git.ID(b.Commit), b.repo.pushed.in(b.top))
		return distinct(b.repo.namesIn(b.top, paths))
	})
}

// EditedModules returns those that read a part of the configuration which differs from the base.
func (b *Base) EditedModules() []Module {
	return b.repo.editedModules.Get(b, func() []Module {
		touched := lists.Without(b.edited(), func(name string) bool {
			return !IsConfiguration(name) || !b.Differs(name)
		})
		// Only a path that is named can be an error.
		selection, _ := b.repo.Select(Request{Touched: touched})
		return selection.Modules
	})
}

// HasBackend reports whether the module in a folder has a backend or cloud block.
func (r *Repo) HasBackend(dir string) bool {
	names, _ := r.Files.ModuleFiles(dir)
	hasOne := func(settings *config.Block) bool { return settings.Backend() != nil }
	search := config.Search{Block: "terraform", Wanted: hasOne}
	return slices.ContainsFunc(names, func(name string) bool { return search.Finds(r.Files, name) })
}

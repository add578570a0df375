package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// Module is a folder of Terraform files.
type Module struct {
	// Dir is named from the current folder, with links resolved.
	Dir string
	// Depth is how many folders lie above it in the tree that is searched for callers.
	Depth int
	// Called is set by Select for a module that another module of that tree calls.
	Called bool
}

// At returns the module in a folder.
func (r *Repo) At(dir string) Module { return r.module(r.place(dir)) }

func (r *Repo) module(place string) Module {
	module := Module{Dir: r.Files.Name(place)}
	for top := r.top(place); place != top; place = path.Dir(place) {
		module.Depth++
	}
	return module
}

// Request says what to check.
type Request struct {
	// Paths are what the user named. A folder stands for every module in and below it. A file stands for the modules
	// that read it, and for the nearest module at or above it.
	Paths []string
	// Touched are the files of a commit. Each stands only for the modules that read it, and need not exist.
	Touched []string
	// Exclude has globs of the files and folders to leave out.
	Exclude []string
	// Base is as for Repo.Base. It tells a path that was deleted from one that is misspelt.
	Base string
	// VarFiles returns the tfvars files that a module's settings name, from its folder. It may be nil.
	VarFiles func(Module) []string
}

// Selection is what a Request comes to.
type Selection struct {
	// Modules is sorted by folder.
	Modules []Module
	// Empty lists the paths that neither hold a module nor belong to one, nor held what the base applied.
	Empty []string
	// UnreadUnits are those at or below the paths, sorted by name.
	UnreadUnits []UnreadUnit
}

// Select finds the modules that some paths concern, and every local module that calls one of them, since an edit in a
// child breaks its callers.
func (r *Repo) Select(request Request) (Selection, error) {
	excluded, err := r.newExclusion(request.Exclude)
	if err != nil {
		return Selection{}, err
	}
	s := &selector{Repo: r, request: request, seeds: map[string]bool{}}
	selection, err := s.seed(lists.Without(request.Paths, excluded.covers),
		lists.Without(request.Touched, excluded.covers))
	if err != nil {
		return Selection{}, err
	}
	for _, place := range s.withCallers(slices.DeleteFunc(slices.Collect(maps.Keys(s.seeds)), excluded.coversPlace)) {
		// A module that has gone only leads to its callers.
		hasGone := isGone(fs.ReadDir(r.Files.FS, place)) && len(r.Units(r.Files.Name(place))) == 0
		if hasGone || excluded.coversPlace(place) {
			continue
		}
		module := r.module(place)
		module.Called = s.isCalled(place)
		selection.Modules = append(selection.Modules, module)
	}
	selection.UnreadUnits = slices.DeleteFunc(s.unreadUnits(), func(unit UnreadUnit) bool {
		return excluded.covers(unit.Name)
	})
	slices.SortFunc(selection.Modules, func(a, b Module) int { return strings.Compare(a.Dir, b.Dir) })
	return selection, nil
}

func (s *selector) unreadUnits() []UnreadUnit {
	found := map[string]UnreadUnit{}
	for _, name := range slices.Concat(s.request.Paths, s.request.Touched) {
		declaresUnits := terragrunt.IsUnitFile(name) || terragrunt.IsStackFile(name)
		if info, err := s.Files.Stat(name); err != nil || !info.IsDir() && !declaresUnits {
			continue
		}
		named := s.place(name)
		if terragrunt.IsStackFile(name) {
			named = path.Dir(named)
		}
		for place, unit := range s.index(s.top(named)).units().unread {
			if contains(named, place) {
				found[place] = unit
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b UnreadUnit) int { return strings.Compare(a.Name, b.Name) })
}

func isGone(entries []fs.DirEntry, err error) bool {
	return errors.Is(err, fs.ErrNotExist) || err == nil && !holdsModule(entries)
}

type selector struct {
	*Repo
	request Request
	// seeds has the folders that the paths stand for, so far.
	seeds map[string]bool
	// hidden has the uses within each hidden folder that a path leads into. No index has those.
	hidden memo.Shared[string, *uses]
}

// seed finds the folders that paths stand for, and notes the paths that stand for none.
func (s *selector) seed(paths, touched []string) (Selection, error) {
	var selection Selection
	// Modules' own files come first. A module that they select need not be parsed to see which other files it reads.
	for _, own := range []bool{true, false} {
		for _, name := range paths {
			if config.IsModuleFile(name) != own {
				continue
			}
			found, err := s.named(name)
			if err != nil {
				return Selection{}, err
			}
			if len(found) == 0 && !s.wasApplied(name) {
				selection.Empty = append(selection.Empty, name)
			}
			s.add(found)
		}
		for _, name := range touched {
			if config.IsModuleFile(name) == own {
				s.add(s.touched(name))
			}
		}
	}
	return selection, nil
}

// wasApplied reports whether the base has a root module or a unit at or below a path, which the change deletes.
func (s *selector) wasApplied(name string) bool {
	// A base that cannot be read is reported when it is compared with.
	base, _ := s.Base(s.request.Base, name)
	if base == nil {
		return false
	}
	left, _ := base.Leftovers(Request{Paths: []string{name}})
	return len(left.DeletedRoots)+len(left.DeletedUnits) > 0
}

func (s *selector) add(dirs []string) {
	for _, dir := range dirs {
		s.seeds[dir] = true
	}
}

// touched returns the folders that a path of a commit stands for. One that is a folder is a submodule, or a link.
func (s *selector) touched(name string) []string {
	if info, err := s.Files.Stat(name); err == nil && info.IsDir() {
		return slices.Concat(s.below(s.place(name)), s.readersBelow(s.place(name)))
	}
	return s.readersOf(name, s.seeds)
}

// readersBelow returns the modules that read a file in or below a folder.
func (s *selector) readersBelow(dir string) []string {
	var found []string
	// What cannot be listed is read by no module either.
	entries, _ := fs.ReadDir(s.Files.FS, dir)
	for _, entry := range entries {
		if place := path.Join(dir, entry.Name()); !entry.IsDir() {
			found = append(found, s.readersOf(s.Files.Name(place), nil)...)
		} else if !isHidden(entry.Name()) {
			found = append(found, s.readersBelow(place)...)
		}
	}
	return distinct(found)
}

// named returns the folders that a path of the user's stands for.
func (s *selector) named(name string) ([]string, error) {
	info, err := s.Files.Stat(s.Name(name))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s.deleted(name)
	case err != nil:
		return nil, err
	case !info.IsDir():
		if nearest := s.enclosing(s.place(filepath.Dir(name))); nearest != nil {
			s.add(nearest)
			return append(s.readersOf(name, s.seeds), nearest...), nil
		}
		return s.readersOf(name, nil), nil
	}
	if found := s.below(s.place(name)); len(found) > 0 {
		return found, nil
	}
	return append(s.enclosing(s.place(name)), s.readersBelow(s.place(name))...), nil
}

// below returns the modules in and below a folder, and those that the Terragrunt units there apply.
func (s *selector) below(dir string) []string {
	x := s.index(s.top(dir))
	listed := x.listing()
	if dir != x.top {
		listed = s.list(dir)
	}
	found := slices.Collect(maps.Keys(listed.modules))
	for place, unit := range x.units().local {
		if contains(dir, place) {
			found = append(found, s.Files.Locate(unit.Module))
		}
	}
	for target, modules := range x.links() {
		if contains(dir, target) {
			found = append(found, modules...)
		}
	}
	return found
}

// enclosing returns the nearest module at or above a folder, if there is one.
func (s *selector) enclosing(dir string) []string {
	for top := s.top(dir); ; dir = path.Dir(dir) {
		// An unreadable folder is no module.
		if entries, _ := fs.ReadDir(s.Files.FS, dir); holdsModule(entries) {
			return []string{dir}
		}
		if dir == top {
			return nil
		}
	}
}

// deleted returns the folders that a path stood for. A list of changed files includes deleted ones, and a deletion can
// break what is left.
func (s *selector) deleted(name string) ([]string, error) {
	if _, err := s.Files.Stat(filepath.Dir(name)); err == nil && config.IsModuleFile(name) {
		return s.readersOf(name, nil), nil
	}
	for _, revision := range []string{s.request.Base, "HEAD"} {
		// A base that cannot be read is reported when it is compared with.
		base, _ := s.Base(revision, name)
		if base == nil {
			continue
		}
		var found []string
		if err := fs.WalkDir(base.revision, s.place(name), func(place string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				found = append(found, s.readersOf(s.Files.Name(place), nil)...)
			}
			return err
		}); err == nil {
			return found, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", name, errNoSuchPath)
}

var errNoSuchPath = errors.New("no such file or directory")

// readersOf returns the folders of the modules that read a file, which need not exist. It may leave out the known ones.
func (s *selector) readersOf(name string, known map[string]bool) []string {
	// A link belongs to the folder that it stands in. What it leads to has not changed.
	dir, base := s.place(filepath.Dir(name)), filepath.Base(name)
	file, x := path.Join(dir, base), s.index(s.top(dir))
	found := slices.Concat(x.linkedTo(file), x.unitsReading(file))
	switch {
	case config.IsModuleFile(base), base == config.LockFile:
		return append(found, dir)
	case slices.Contains(settingsFiles, base):
		return append(found, s.below(dir)...)
	case config.IsValuesFile(base):
		return slices.Concat(found, s.enclosing(dir), s.naming(x, file))
	case terragrunt.IsUnitFile(base):
		return found
	}
	return append(found, x.readers(file, known)...)
}

// settingsFiles are those that tflint reads its settings from. They apply to the modules below them.
var settingsFiles = []string{".tflint.hcl", ".tflint.json"}

// naming returns the modules whose settings name a tfvars file.
func (s *selector) naming(x *index, file string) []string {
	if s.request.VarFiles == nil {
		return nil
	}
	var found []string
	for place := range x.listing().modules {
		module := s.module(place)
		isTheFile := func(name string) bool { return s.mayName(module.Dir, name, file) }
		if slices.ContainsFunc(s.request.VarFiles(module), isTheFile) {
			found = append(found, place)
		}
	}
	return found
}

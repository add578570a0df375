package repo

import (
	"path"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/repo/git"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// Leftovers are the changes that belong to no module that can be checked, so that no module's inspection meets them.
type Leftovers struct {
	// DeletedRoots are the folders of modules that had a backend, and were found nowhere else.
	DeletedRoots []string
	// DeletedUnits are the files of Terragrunt units.
	DeletedUnits []string
	// EditedUnits lead to no module here. The base has each, and could read it.
	EditedUnits []UnreadUnit
	// Submodules are at another commit and not checked out, and a module is called from each.
	Submodules []string
}

// Leftovers returns those that a request concerns. Ask once its modules have been inspected, which finds those
// that moved.
func (b *Base) Leftovers(request Request) (Leftovers, error) {
	excluded, err := b.repo.newExclusion(request.Exclude)
	if err != nil {
		return Leftovers{}, err
	}
	concerns := b.repo.concerning(request)
	deleted, err := b.deleted()
	var left Leftovers
	for _, tree := range b.vacated() {
		_, followed := b.followed.Load(tree.Dir)
		if followed || tree.Root.Backend() == nil || excluded.covers(tree.Dir) {
			continue
		}
		isItsFile := func(name string) bool { return filepath.Dir(name) == tree.Dir && concerns(name) }
		if slices.ContainsFunc(deleted, isItsFile) {
			left.DeletedRoots = append(left.DeletedRoots, tree.Dir)
		}
	}
	for _, name := range deleted {
		if terragrunt.IsUnitFile(name) && concerns(name) && !excluded.covers(name) && b.WasUnit(name) {
			left.DeletedUnits = append(left.DeletedUnits, name)
		}
	}
	left.DeletedUnits = append(left.DeletedUnits,
		slices.DeleteFunc(b.droppedFromStacks(deleted, concerns), excluded.covers)...)
	for _, unit := range b.repo.index(b.top).units().unread {
		if !excluded.covers(unit.Name) && b.unitEdited(unit.Name, concerns) {
			left.EditedUnits = append(left.EditedUnits, unit)
		}
	}
	if err == nil {
		left.Submodules, err = b.absentSubmodules()
	}
	left.Submodules = slices.DeleteFunc(left.Submodules, excluded.covers)
	return left, err
}

func (b *Base) absentSubmodules() ([]string, error) {
	if !b.repo.exists(b.Files.Name(path.Join(b.top, ".gitmodules"))) {
		return nil, nil
	}
	paths, err := b.repo.workTree(b.top).MovedSubmodules(git.ID(b.Commit), b.repo.pushed.in(b.top))
	return slices.DeleteFunc(b.repo.namesIn(b.top, paths), func(name string) bool {
		if b.repo.exists(filepath.Join(name, ".git")) {
			return true
		}
		for source := range b.repo.index(b.top).uses().sources {
			if contains(b.repo.place(name), source) {
				return false
			}
		}
		return true
	}), unreadableBase(b.Name, err)
}

// IsConfiguration reports whether a file is, by its name, a part of a module or of a Terragrunt unit.
func IsConfiguration(name string) bool {
	return config.IsModuleFile(name) || config.IsValuesFile(name) || filepath.Ext(name) == ".hcl"
}

// concerning returns what tells whether a file is at or below a request's paths, or among the touched ones.
func (r *Repo) concerning(request Request) func(name string) bool {
	named := map[string]bool{}
	for _, name := range slices.Concat(request.Paths, request.Touched) {
		named[r.place(name)] = true
	}
	return func(name string) bool {
		place := r.place(name)
		for place != "." && !named[place] {
			place = path.Dir(place)
		}
		return named[place]
	}
}

// WasUnit reports whether the base applied a module with a Terragrunt file. One that is only included does not.
func (b *Base) WasUnit(name string) bool {
	unit, err := terragrunt.Read(b.Files, name)
	return err == nil && (unit.Module != "" || unit.Source == terragrunt.Remote)
}

// UnitEdited reports whether the base applied a Terragrunt unit, and a file that the unit reads differs.
func (b *Base) UnitEdited(name string) bool {
	return b.unitEdited(name, func(string) bool { return true })
}

func (b *Base) unitEdited(name string, concerns func(name string) bool) bool {
	// One that cannot be read has only its own file.
	unit, _ := terragrunt.Read(b.repo.Files, name)
	files := append([]string{name}, unit.Files...)
	return slices.ContainsFunc(files, concerns) && slices.ContainsFunc(files, b.Differs) && b.WasUnit(name)
}

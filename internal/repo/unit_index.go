package repo

import (
	"maps"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// units are the Terragrunt units of a tree, by place. A file that others include, or that a stack copies, is not one.
type units struct {
	local  map[string]terragrunt.Unit
	unread map[string]UnreadUnit
}

// UnreadUnit is a Terragrunt unit that leads to no module here.
type UnreadUnit struct {
	Name string
	// Err is set when its file cannot be read. Otherwise Source says why.
	Err    error
	Source terragrunt.Source
}

func (x *index) readUnits() units {
	all := units{map[string]terragrunt.Unit{}, map[string]UnreadUnit{}}
	generated, included := x.readStacks(all.unread)
	for _, place := range distinct(append(generated, x.listing().units...)) {
		name := x.repo.Files.Name(place)
		unit, err := terragrunt.Read(x.repo.Files, name)
		if unit.Module == "" && unit.Wanted != nil && x.repo.fetcher != nil && !unit.Wanted.IsPrivate() {
			// It is downloaded only if it is checked.
			unit.Module = x.repo.Name(unit.Dir)
		}
		if included = append(included, unit.Included...); unit.Module != "" {
			all.local[place] = unit
		} else if err != nil || unit.Source != terragrunt.Local {
			all.unread[place] = UnreadUnit{name, err, unit.Source}
		}
	}
	for _, name := range included {
		delete(all.local, x.repo.Files.Locate(name))
		delete(all.unread, x.repo.Files.Locate(name))
	}
	return all
}

// readStacks returns the places of the units that stacks generate, and the names of the files that they are copies of.
// It adds what it cannot follow to unread.
func (x *index) readStacks(unread map[string]UnreadUnit) (generated, templates []string) {
	files := x.repo.Files
	stacks := map[string]terragrunt.Stack{}
	for _, place := range x.listing().stacks {
		stack, err := terragrunt.ReadStack(files, files.Name(place))
		if err != nil {
			unread[place] = UnreadUnit{Name: files.Name(place), Err: err}
		}
		stacks[files.Name(place)] = stack
		templates = append(templates, stack.Templates...)
	}
	maps.DeleteFunc(stacks, func(name string, _ terragrunt.Stack) bool { return slices.Contains(templates, name) })
	for _, stack := range stacks {
		for _, name := range stack.Units {
			generated = append(generated, files.Locate(name))
		}
		for _, name := range stack.Unread {
			unread[files.Locate(name)] = UnreadUnit{Name: name, Source: terragrunt.Remote}
		}
	}
	return generated, templates
}

// unitsReading returns the modules of the units that read a file.
func (x *index) unitsReading(file string) []string {
	var modules []string
	name := x.repo.Files.Name(file)
	for _, unit := range x.units().local {
		// A file that has been deleted is not among those that were read.
		wasCopied := filepath.Dir(name) == unit.Dir && isCopied(name)
		if wasCopied || slices.Contains(unit.Files, name) {
			modules = append(modules, x.repo.Files.Locate(unit.Module))
		}
	}
	return modules
}

// Units returns the files of the Terragrunt units that apply the module in a folder.
func (r *Repo) Units(dir string) []string {
	place := r.place(dir)
	var names []string
	for file, unit := range r.index(r.top(place)).units().local {
		if r.Files.Locate(unit.Module) == place {
			names = append(names, r.Files.Name(file))
		}
	}
	slices.Sort(names)
	return names
}

// droppedFromStacks returns the units that a stack generated in the base, and no longer does. deleted are the files
// that have gone, and concerns tells which stack files to look at.
func (b *Base) droppedFromStacks(deleted []string, concerns func(name string) bool) []string {
	names := lists.Filter(deleted, terragrunt.IsStackFile)
	for _, place := range b.repo.index(b.top).listing().stacks {
		names = append(names, b.Files.Name(place))
	}
	earlier := map[string]terragrunt.Stack{}
	var templates, dropped []string
	for _, name := range names {
		// A stack that the base cannot read applied nothing.
		earlier[name], _ = terragrunt.ReadStack(b.Files, name)
		templates = append(templates, earlier[name].Templates...)
	}
	for name, was := range earlier {
		if slices.Contains(templates, name) || !concerns(name) && !slices.ContainsFunc(was.Templates, concerns) {
			continue
		}
		// One that is gone, or broken, has no units.
		now, _ := terragrunt.ReadStack(b.repo.Files, name)
		kept := slices.Concat(now.Units, now.Unread)
		isKept := func(unit string) bool { return slices.Contains(kept, unit) }
		dropped = append(dropped, lists.Without(slices.Concat(was.Units, was.Unread), isKept)...)
	}
	return distinct(dropped)
}

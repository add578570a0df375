package inspect

import (
	"maps"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// neighbours is the links.Repository of one inspection. It loads a module when a search first leads to it. One that
// does not load is left out: checking it says why.
type neighbours struct {
	*inspection
	roots map[neighbour][]*links.Root
}

type neighbour struct {
	revision links.Revision
	dir      string
}

// linksOf returns nil unless the host looks beyond the module, and somebody applies it in this environment.
func (i *inspection) linksOf(job Job) *links.Links {
	if i.Neighbour == nil || job.Environment == nil || !i.isRoot(*job.Environment) {
		return nil
	}
	if i.neighbours == nil {
		i.neighbours = &neighbours{inspection: i}
	}
	root := func(revision Revision) *links.Root {
		if revision.Tree == nil {
			return nil
		}
		environment := *job.Environment
		environment.Tree = revision.Tree
		environment.Inputs = revision.Inputs
		return i.rootOf(environment)
	}
	return links.New(i.neighbours, root(job.Base), root(job.Revision))
}

// isRoot reports whether an environment of the module has a state that others could read, or could be read by.
func (i *inspection) isRoot(environment repo.Environment) bool {
	if environment.Unit != "" {
		return true
	}
	isForCallers := i.Called && i.Tree.Root.Backend() == nil
	return !environment.Bare && !isForCallers && !i.isExample(i.Tree)
}

func (i *inspection) rootOf(environment repo.Environment) *links.Root {
	root := &links.Root{
		Tree: environment.Tree, Inputs: environment.Inputs, Catalog: i.Rules.Catalog, Environment: environment.Name,
	}
	if environment.Unit == "" {
		return root
	}
	read := sync.OnceValue(func() terragrunt.Links { return terragrunt.ReadLinks(root.Tree.Files(), environment.Unit) })
	root.Unit = &links.Unit{
		File:      environment.Unit,
		Backend:   func() (string, cty.Value) { return read().Backend, read().Config },
		DependsOn: func(dependency string) bool { return read().DependsOn(dependency) },
		Given: func(dependency string, outputs cty.Value) (config.Inputs, bool) {
			given, fails := read().Given(dependency, outputs)
			return environment.WithInputs(given), fails
		},
	}
	return root
}

func (n *neighbours) around(revision links.Revision) repo.Surroundings {
	if revision == links.Base {
		return n.Repo.Around(n.Tree.Dir, n.Base)
	}
	return n.Repo.Around(n.Tree.Dir, nil)
}

func (n *neighbours) rootsIn(revision links.Revision, modules ...repo.Module) (roots []*links.Root) {
	for _, module := range modules {
		load := func() []*links.Root { return n.load(revision, module) }
		roots = append(roots, memo.Get(&n.roots, neighbour{revision, module.Dir}, load)...)
	}
	return roots
}

func (n *neighbours) load(revision links.Revision, module repo.Module) (roots []*links.Root) {
	units := n.around(revision).Units(module.Dir)
	// Most that a search passes through are only there for their callers, and need not be loaded.
	if n.excludes(module.Dir) || module.Called && len(units) == 0 && !n.Repo.HasBackend(module.Dir) {
		return nil
	}
	prepared, err := n.Neighbour(module, units)
	if err != nil {
		return nil
	}
	// A module that is not being checked is no reason to download anything.
	prepared.Source.Files = n.Repo.Files
	if revision == links.Base {
		prepared.Source.Files = n.Base.Files
	}
	prepared.Excluded = n.Excluded
	other := &inspection{Module: prepared}
	if other.Tree, err = config.Load(prepared.Source); err != nil || other.Tree.HasWithheld() {
		return nil
	}
	other.Environments, err = prepared.EnvironmentsOf(other.Tree)
	if err != nil || len(other.Tree.Root.Files) == 0 {
		return nil
	}
	for _, environment := range prepared.withoutExcluded(slices.Clone(other.Environments)) {
		if other.isRoot(environment) {
			roots = append(roots, other.rootOf(environment))
		}
	}
	return roots
}

// With implements links.Repository.
func (n *neighbours) With(revision links.Revision, search config.Search) []*links.Root {
	return n.rootsIn(revision, n.around(revision).With(search)...)
}

// In implements links.Repository.
func (n *neighbours) In(revision links.Revision, dir string) []*links.Root {
	return n.rootsIn(revision, n.Repo.At(dir))
}

// Dependents implements links.Repository.
func (n *neighbours) Dependents(revision links.Revision, unit string) (roots []*links.Root) {
	dependents := n.around(revision).Dependents(unit)
	for _, file := range slices.Sorted(maps.Keys(dependents)) {
		for _, root := range n.rootsIn(revision, dependents[file]) {
			if root.Unit != nil && root.Unit.File == file {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// Changed implements links.Repository.
func (n *neighbours) Changed() []*links.Root {
	modules := lists.Without(n.Base.EditedModules(), func(module repo.Module) bool {
		return module.Dir == n.Tree.Dir && !hasUnit(n.Environments)
	})
	return n.rootsIn(links.Now, modules...)
}

// Earlier implements links.Repository.
func (n *neighbours) Earlier(now *links.Root) (*links.Root, bool) {
	dir := now.Tree.Dir
	if names, _ := n.Base.Files.ModuleFiles(dir); len(names) == 0 {
		// It is new, unless its folder has moved.
		before, err := n.Base.Before(now.Tree, nil)
		if before == nil {
			return nil, err == nil
		}
		dir = before.Dir
	}
	earlier := n.In(links.Base, dir)
	same := lists.First(earlier, func(root *links.Root) bool { return root.Environment == now.Environment })
	return same, same != nil || now.Unit != nil || len(earlier) > 0 && now.Environment != ""
}

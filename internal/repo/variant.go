package repo

import (
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Trees returns each configuration that a module is in some environment, the one that is saved first.
func Trees(saved *config.Tree, environments []Environment) []*config.Tree {
	trees := lists.Map(environments, func(e Environment) *config.Tree { return e.Tree })
	return lists.AppendNew([]*config.Tree{saved}, trees...)
}

// callsInEnvironments returns the folders that a module calls by path, when its tfvars files choose the sources.
func (r *Repo) callsInEnvironments(dir string) []string {
	tree, err := r.Files.Alone(r.Files.Name(dir))
	if err != nil {
		return nil
	}
	// With a broken tfvars file there are none, and checking the module says so.
	environments, _ := Environments(tree, Given{Units: r.Units(tree.Dir)})
	var called []string
	for _, variant := range Trees(tree, environments) {
		for _, call := range variant.Root.Calls {
			if call.IsLocal() {
				called = append(called, tree.Path(filepath.FromSlash(call.Source)))
			}
		}
	}
	return called
}

// variantsDiffer reports whether the base differs in what only some environments have: a module that they call, or a
// file that a unit has ceased to lay over the module. The files that it does lay there are among its inputs.
func (b *Base) variantsDiffer(saved *config.Tree, environments []Environment) bool {
	compared := saved.Folders()
	for _, tree := range Trees(saved, environments)[1:] {
		for _, folder := range tree.Folders()[1:] {
			if slices.ContainsFunc(compared, func(other *config.Folder) bool { return other.Dir == folder.Dir }) {
				continue
			}
			if b.folderDiffers(tree, folder) {
				return true
			}
			compared = append(compared, folder)
		}
	}
	return slices.ContainsFunc(environments, func(environment Environment) bool {
		return environment.unitDir != "" && slices.ContainsFunc(b.tracked(environment.unitDir, isCopied), b.Differs)
	})
}

// isCopied reports whether a file of this name, in a unit's folder, is one that the engine reads once Terragrunt has
// copied it over the module.
func isCopied(name string) bool { return config.IsModuleFile(name) || config.IsAutomatic(name) }

package repo

import (
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
)

// Trees returns each configuration that a module is in some environment, the one that is saved first.
func Trees(saved *config.Tree, environments []Environment) []*config.Tree {
	trees := []*config.Tree{saved}
	for _, environment := range environments {
		if !slices.Contains(trees, environment.Tree) {
			trees = append(trees, environment.Tree)
		}
	}
	return trees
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
	isCopied := func(name string) bool { return config.IsModuleFile(name) || config.IsAutomatic(name) }
	return slices.ContainsFunc(environments, func(environment Environment) bool {
		return environment.unitDir != "" && slices.ContainsFunc(b.tracked(environment.unitDir, isCopied), b.Differs)
	})
}

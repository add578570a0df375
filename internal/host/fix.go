package host

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/repo"
)

// withholdUnsafeFixes leaves the fixes that tflint may make. It writes them itself, and only in the module's own files.
func (r *runner) withholdUnsafeFixes(module inspect.Module, result inspect.Result) {
	repository := module.Repo
	root := repository.At(result.Tree.Dir)
	asItIs := module.Review(result)
	writable := repository.Writable([]string{result.Tree.Dir})
	own := map[string]bool{}
	for name := range result.Tree.Root.Files {
		own[repository.Name(name)] = writable(name)
	}
	fixer := inspect.Fixer{Repo: repository, MayWrite: func(name string) bool { return own[name] }, Workers: 1}
	fixer.Review = func(reader repo.Module, texts inspect.Texts) *inspect.Review {
		judge := module
		if reader.Dir != root.Dir {
			judge.Source.Loaded = nil
			judge.Source.Dir = reader.Dir
			judge.EnvironmentsOf = func(tree *config.Tree) ([]repo.Environment, error) {
				return repo.Environments(tree, repo.Given{Named: r.rules.Environments})
			}
		} else if len(texts) == 0 {
			return asItIs
		}
		return judge.ReviewWith(texts)
	}
	repair := fixer.Repair([]repo.Module{root}, nil)
	for at := range result.Findings {
		// tflint runs the rules again after it has made fixes, so one that only has to wait comes up again.
		if !slices.Contains(repair.Fixed, &asItIs.Findings[at]) {
			result.Findings[at].Fix = nil
		}
	}
}

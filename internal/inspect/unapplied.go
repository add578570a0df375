package inspect

// Two kinds of root module are never applied over what their base made, so an edit to them wedges nothing.
//
// A retired root has lost its backend or its provider along with all that it managed, and only some variables or
// outputs were left behind.
//
// A module's own example is applied from nothing, if at all. Yet it stands for the module's users, so an edit to the
// module does count. To tell the two apart, the change is judged once more, from a base that has today's example around
// the earlier module. What goes wrong both ways is the module's doing.

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
)

// isRetired reports whether a root that could be applied in the base has nothing left to apply, or to apply it with.
func (i *inspection) isRetired(base Revision, environment repo.Environment) bool {
	root := environment.Tree.Root
	isEmpty := len(root.Resources)+len(root.Calls)+len(root.All("removed")) == 0
	return isEmpty && root.IsReusable() && environment.Unit == "" && !base.Tree.Root.TakesProviders()
}

// withoutEditsToExample drops the findings about a change that only an edit to an example brings about.
func (i *inspection) withoutEditsToExample(found []findings.Finding, job Job) []findings.Finding {
	if !slices.ContainsFunc(found, findings.Finding.AboutChange) || !i.isExample(job.Base.Tree) {
		return found
	}
	job.Base = Revision{job.Base.Tree.WithRootOf(job.Tree), job.Inputs}
	byModule := worstOf(i.lintChange(job))
	return slices.DeleteFunc(found, func(f findings.Finding) bool { return f.AboutChange() && !byModule.has(f) })
}

// isExample reports whether the root only shows how to call a module of its repository. It has no state in either
// revision, and stands inside the folder of a module that it calls, or in the folder of examples beside it.
func (i *inspection) isExample(before *config.Tree) bool {
	hasState := cmp.Or(i.Tree.Root.Backend(), before.Root.Backend()) != nil || i.exists(i.Tree.Path(localState))
	if hasState || hasUnit(i.Environments) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(i.Tree.Root.Calls, before.Root.Calls), i.shows)
}

// localState is where the engines keep the state of a root that has no backend.
const localState = "terraform.tfstate"

// exampleFolders are the names that the registries and terraform test give to the folders of a module's own roots.
var exampleFolders = []string{"examples", "example", "tests", "test"}

// shows reports whether a call is that of an example to the module which it is an example of.
func (i *inspection) shows(call *config.Call) bool {
	if !call.IsLocal() || call.Child == nil || call.Child.Backend() != nil {
		return false
	}
	// The way to the module goes up to the folder that has both, and then down.
	steps := strings.Split(filepath.ToSlash(call.Child.Dir), "/")
	up := len(lists.Filter(steps, func(step string) bool { return step == ".." }))
	own := strings.Split(filepath.ToSlash(i.Source.Files.Absolute(i.Tree.Dir)), "/")
	if up == 0 || up > len(own) {
		return false
	}
	if slices.Contains(exampleFolders, own[len(own)-up]) {
		return true
	}
	// Values of its own are the sign of an environment that keeps its state elsewhere.
	hasValues := len(i.Environments) > 1 || i.hasValues(i.Environments[0])
	return up == len(steps) && call.Child.TakesProviders() && !hasValues
}

package inspect

// A finding often asks for two applies. Whoever commits the first step and goes on to the second gets the same finding
// again, since the base has neither. That is told from any other wedge by trying the commits since the base: if one of
// them can be applied over the base, and the present over it, then that commit is step one.

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
)

// maxSteps is how many of the module's latest commits are tried.
const maxSteps = 5

// explainSteps tells each wedge that only lacks the apply of its first step.
func (i *inspection) explainSteps() {
	var wedges []*findings.Finding
	for at := range i.Findings {
		if f := &i.Findings[at]; f.AboutChange() && f.Shown() {
			wedges = append(wedges, f)
		}
	}
	if len(wedges) == 0 {
		return
	}
	folders := lists.Map(i.Tree.Folders(), func(folder *config.Folder) string { return i.Tree.Path(folder.Dir) })
	for _, step := range i.Base.Steps(append(folders, filesOf(i.Environments)...), maxSteps) {
		left, tried := i.wedgesThrough(step)
		wedges = slices.DeleteFunc(wedges, func(f *findings.Finding) bool {
			cured := tried && !left.has(*f)
			if cured {
				f.Message += fmt.Sprintf(" Commit %s takes the first step, but is not in %s yet: "+
					"push and apply it by itself first.", step.Short(), i.Base.Name)
			}
			return cured
		})
		if len(wedges) == 0 {
			return
		}
	}
}

// wedgesThrough returns those that are left when a commit is applied on the way from the base to the present.
func (i *inspection) wedgesThrough(step *repo.Base) (left severities, tried bool) {
	halfway := &inspection{Module: i.Module, Result: Result{Tree: i.Tree, Environments: i.Environments}}
	halfway.Base = step
	if _, err := halfway.readRevisions(); err != nil {
		return nil, false
	}
	var found []findings.Finding
	for _, environment := range i.Environments {
		first, between := i.revisions[environment.Name], halfway.revisions[environment.Name]
		if first.Tree == nil || !i.isApplied(environment) {
			continue
		}
		if between.Tree == nil {
			return nil, false
		}
		found = slices.Concat(found,
			i.lintChange(Job{Base: first, Revision: between, Environment: &environment}),
			i.lintChange(Job{Base: between, Revision: revisionOf(environment), Environment: &environment}))
	}
	return worstOf(found), true
}

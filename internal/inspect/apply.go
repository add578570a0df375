package inspect

import (
	"cmp"
	"embed"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
	"tflint-ruleset-lifecycle/internal/repo"
)

// Apply is one environment of an inspected module, for the commands that show more of it than its findings. Its Base
// has no Tree when it was compared with none.
type Apply struct {
	Job
	in *inspection
}

// Models returns new ones of the two revisions. That of the base may be nil.
func (a Apply) Models() (base, now *model.Model) { return a.in.models(a.Job) }

// Links returns nil if nobody applies the module in this environment.
func (a Apply) Links() *links.Links { return a.in.linksOf(a.Job) }

// IsReal is false for an example, and for the defaults of a module that only its callers apply.
func (a Apply) IsReal() bool {
	return !a.in.isLeftToCallers(*a.Environment) && !a.in.isExample(cmp.Or(a.Base.Tree, a.in.Tree))
}

// Plans returns all that the apply would do, or nil if it has nothing new to do.
func (a Apply) Plans() []*plan.Plan {
	i, name := a.in, a.Environment.Name
	_, existed := i.revisions[name]
	isNew := i.revisions != nil && !existed && !slices.Contains(i.incomparable, name)
	if isNew && (name != "" || !a.Environment.Bare) {
		// A folder with no files is a module with nothing in it.
		a.Base.Tree, _ = config.Load(config.Source{Files: config.Files{FS: embed.FS{}}})
	}
	if a.Base.Tree == nil {
		return nil
	}
	base, now := a.Models()
	return plan.Build(base, now, plan.Options{Updates: true})
}

// AfterFailure returns the module's applies as they were when one of them failed, and runs no rule. An apply often
// fails after the merge, when the trunk is the very commit that failed. The one before it then takes its place.
func (m Module) AfterFailure() (Result, error) {
	// A base that cannot be had is no error to a gate. Without one, the applies only tell less.
	m.Gate = true
	i, err := m.open()
	if err != nil {
		return Result{}, err
	}
	if i.Rules.Base == repo.AutoBase && i.unchanged && i.Base.IsTip() {
		err = i.readBase("HEAD~1")
	}
	for _, environment := range i.Environments {
		job := Job{Revision: revisionOf(environment), Base: i.revisions[environment.Name], Environment: &environment}
		i.Applies = append(i.Applies, Apply{job, i})
	}
	return i.Result, err
}

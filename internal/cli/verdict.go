package cli

import (
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
)

// account adds to the report what the modules were compared with, and what changed and was not judged.
func (r *checkRun) account() {
	whole := &r.report
	var bases []*repo.Base
	for at, result := range r.results {
		whole.Fail(r.selected.Modules[at].Dir, result.NoBase)
		if result.Base != nil {
			bases = lists.AppendNew(bases, result.Base)
		}
		whole.Unjudged = append(whole.Unjudged, result.Unjudged...)
	}
	whole.Fail(".", r.repo.FailedFetches()...)
	if len(r.results) == 0 {
		bases = r.baseWithoutModules()
	}
	for _, base := range bases {
		left, err := inspect.LeftoversOf(base, r.request)
		whole.Fail(".", err)
		for _, unit := range left.Broken {
			whole.Fail(filepath.Dir(unit.Name), unit.Err)
		}
		whole.Unjudged = append(whole.Unjudged, left.Unjudged...)
		r.bases = append(r.bases, base.Applied)
	}
	whole.Unjudged = findings.DistinctUnjudged(append(whole.Unjudged, r.loosenedSettings()...))
	if len(r.bases) > 0 {
		whole.Base = &r.bases[0]
	}
}

// baseWithoutModules returns the base for a run that has no module to check, since that may be what the change deleted.
func (r *checkRun) baseWithoutModules() []*repo.Base {
	read := r.settingsOf(r.repo.At("."))
	if read.err != nil || r.Hook && !slices.ContainsFunc(r.request.Touched, repo.IsConfiguration) {
		return nil
	}
	base, err := r.repo.Base(read.linter.Base, ".")
	r.report.Fail(".", err)
	if base == nil {
		return nil
	}
	return []*repo.Base{base}
}

// status returns the exit status for a report.
func (c *checkCommand) status(whole report.Report) int {
	switch {
	case len(whole.Failures) > 0:
		return exitError
	case whole.Reaches(c.FailAt) && !c.Force:
		return exitFindings
	case c.Strict && len(whole.Unjudged) > 0:
		return exitError
	}
	return exitClean
}

package inspect

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
	"tflint-ruleset-lifecycle/rules"
)

// Revision is a root module in one environment, at one point in its history.
type Revision struct {
	Tree   *config.Tree
	Inputs config.Inputs
}

func revisionOf(environment repo.Environment) Revision {
	return Revision{environment.Tree, environment.Inputs}
}

// against returns the base's side of the change from one environment to another.
func against(before, now repo.Environment) Revision {
	return Revision{before.Tree.Against(now.Tree), before.Inputs}
}

// model returns nil for a revision that has no Tree.
func (r Revision) model(facts *catalog.Catalog) *model.Model {
	if r.Tree == nil {
		return nil
	}
	return model.New(r.Tree, facts, r.Inputs)
}

// Job is one question to the rules: about a revision, and the change to it from a base.
type Job struct {
	Revision
	// Base has no Tree when there is nothing to compare with.
	Base Revision
	// nothingNew is set, in place of a Base, when no plan of this environment is going to create anything.
	nothingNew bool
	// Environment is nil for one that the code only expects, or that only the base has. Such a job follows no links.
	Environment *repo.Environment
}

// models returns new ones of the two revisions. That of the base may be nil.
func (m Module) models(job Job) (base, now *model.Model) {
	return job.Base.model(m.Rules.Catalog), job.model(m.Rules.Catalog)
}

// Saved returns the place that a user can edit for a range of either revision, which may be in a generated file.
func (job Job) Saved(at hcl.Range) hcl.Range {
	at = job.Tree.Origin(at)
	if job.Base.Tree != nil {
		return job.Base.Tree.Origin(at)
	}
	return at
}

// linting is the rules at work on one job.
type linting struct {
	*inspection
	job    Job
	shared *rules.Examination
	// found is not yet merged.
	found   []findings.Finding
	crashed []*rules.Rule
}

// lint runs the enabled rules. The limit rule speaks of every analysis whichever rules are enabled beside it, so with
// it they all run, though only those that are enabled are heard.
func (i *inspection) lint(job Job) *linting {
	l := &linting{inspection: i, job: job}
	l.examine()
	needed := i.Rules.Enabled
	if i.Rules.has(rules.AnalysisLimit) {
		needed = rules.All
	}
	for _, r := range needed {
		if found := l.run(r); i.Rules.has(r) {
			l.found = append(l.found, found...)
		}
	}
	return l
}

// lintChange runs only the enabled rules that judge a change.
func (i *inspection) lintChange(job Job) (found []findings.Finding) {
	l := &linting{inspection: i, job: job}
	l.examine()
	for _, r := range i.Rules.ChangeRules() {
		found = append(found, l.run(r)...)
	}
	return found
}

func (l *linting) examine() {
	base, now := l.models(l.job)
	l.shared = rules.Examine(now, base, l.job.nothingNew)
	l.shared.Links = l.linksOf(l.job)
}

func (l *linting) run(r *rules.Rule) (found []findings.Finding) {
	inAll := l.Rules.Preset == settings.All
	asked := rules.Question{All: inAll, Option: l.Rules.switchedOn[r], Position: l.savedPosition}
	if !l.survives(r.Name, func() { found = r.Check(l.shared, asked) }) {
		// What the rule was working out is half done, and would mislead the next.
		l.examine()
		l.crashed = append(l.crashed, r)
	}
	return found
}

func (l *linting) savedPosition(at hcl.Range) string { return l.position(l.job.Saved(at)) }

// survives records a panic, so that the other rules and modules are still checked before the run fails.
func (i *inspection) survives(what string, work func()) (survived bool) {
	defer func() {
		// The panic's value is left out, since it could quote a variable.
		if survived = recover() == nil; !survived {
			i.Crashed(what, debug.Stack())
			i.Crashes = append(i.Crashes, Bug(what))
		}
	}()
	work()
	return true
}

// Bug returns the error for a panic.
func Bug(stopped string) error {
	return fmt.Errorf(
		"a bug in this program stopped %s. Run with TFLINT_LOG=debug for the details, and please report it", stopped)
}

// noteLimits says which analysis was cut short, unless an enabled rule has.
func (l *linting) noteLimits() {
	if !l.Rules.has(rules.AnalysisLimit) {
		for _, f := range l.run(rules.AnalysisLimit) {
			l.note("At %s: %s", l.savedPosition(f.At), f.Message)
		}
	}
}

// listUnjudged records the parts of the change that the rules were blind to.
func (l *linting) listUnjudged() {
	if len(l.Rules.ChangeRules()) == 0 {
		return
	}
	for _, r := range l.crashed {
		if r.AboutChange() {
			l.notJudged(r.Name, hcl.Range{}, ruleCrashed)
		}
	}
	var blind []findings.Unjudged
	if !l.survives(findings.WholeChange, func() { blind = l.shared.Unjudged() }) {
		l.notJudged(findings.WholeChange, hcl.Range{}, ruleCrashed)
	}
	for _, part := range blind {
		l.notJudged(part.What, l.job.Saved(part.At), part.Reason)
	}
}

// place takes a rule's finding to the files that the user has, and applies the comments there. It drops a fix outside
// the module's own files, which other modules and units may share.
func (i *inspection) place(f *findings.Finding, job Job) {
	f.MovePlaces(job.Saved)
	if slices.ContainsFunc(f.Fix, func(edit findings.Edit) bool { return job.Tree.IsAdded(edit.At.Filename) }) {
		f.Fix = nil
	}
	f.Source = i.comments.text(f.At.Filename)
	f.Ignored = i.isExcluded(*f)
	i.applyComments(f, job.Base.Tree)
}

// Package inspect answers what the rules find in one root module: in each of its environments, against its base, and
// with its ignore comments applied. It also answers which of the fixes are safe. Both hosts are built on it.
package inspect

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/repo"
)

// Module is a root module, and all that a host says about how to inspect it.
type Module struct {
	Repo   *repo.Repo
	Source config.Source
	Rules  *Rules
	// EnvironmentsOf returns the environments of the current revision or of the base, the plain one first.
	EnvironmentsOf func(*config.Tree) ([]repo.Environment, error)
	// Neighbour prepares another module of the repository, given the files of its Terragrunt units. It is nil for a
	// host that stays within the module, and so follows no links.
	Neighbour func(module repo.Module, units []string) (Module, error)
	// Called is set when other modules call this one, so that nobody may be applying its defaults.
	Called bool
	// Gate is set by a host whose pass must mean that the change was judged. It asks for NoBase, Unjudged and Broken.
	Gate bool
	// MarkOld asks which findings the base has too. A module that has not changed is then not linted at all.
	MarkOld bool
	// Excluded reports whether the user wants to hear nothing of a file. It may be nil.
	Excluded func(name string) bool
	// Unignorable has the rules that no comment silences.
	Unignorable map[string]bool
	// FromHere names the files in messages from the current folder, and not from the module.
	FromHere bool
	// NoteLimits asks for a note on each analysis that was cut short, under any preset.
	NoteLimits bool
	Crashed    func(rule string, stack []byte)
}

// Result is what became of one module.
type Result struct {
	Outcome
	Tree         *config.Tree
	Environments []repo.Environment
	// Applies has one for each environment, unless the module was not linted.
	Applies []Apply

	// byEnvironment has the findings before they were merged, or is nil if the module was not linted.
	byEnvironment [][]findings.Finding
	// handovers has the objects that moved blocks give another name, as troubles that no fix may add.
	handovers []trouble
}

// Outcome is the part of a Result that a run over many modules keeps. It holds no syntax tree.
type Outcome struct {
	// Findings are merged. Those that are ignored or old are among them.
	Findings []findings.Finding
	// Notes say what was skipped, and why.
	Notes []string
	// Crashes has an error for each rule that panicked. The others have had their say.
	Crashes []error
	// Base is nil when there is none. NoBase then says why, if there should have been one.
	Base   *repo.Base
	NoBase error
	// Unjudged has what has changed and could not be compared. It may repeat itself.
	Unjudged []findings.Unjudged
	// Broken has the errors in the files of environments that the base could read.
	Broken []error
	// Calls has the folders of the modules that were read through this one. Reduced sets it.
	Calls []string

	// hasOwnValues is set when the module has environments with values of their own.
	hasOwnValues bool
	// onlyShows is set when the module is an example of how to call another, and was linted.
	onlyShows bool
}

// Inspect reads the module and lints it. A syntax error is an hcl.Diagnostics.
func (m Module) Inspect() (Result, error) {
	i, err := m.open()
	if err != nil {
		return Result{}, err
	}
	if !m.MarkOld || !i.unchanged {
		for _, environment := range i.Environments {
			i.byEnvironment = append(i.byEnvironment, i.findIn(environment))
		}
		i.Findings = findings.Merge(i.acrossEnvironments())
		i.onlyShows = i.isExample(i.Tree)
		i.explainSteps()
		i.withhold()
	}
	return i.Result, nil
}

// inspection is one module being inspected.
type inspection struct {
	Module
	Result
	comparison
	comments comments
	// neighbours is set once a link is looked for.
	neighbours *neighbours
}

func (m Module) open() (*inspection, error) {
	tree, err := config.Load(m.Source)
	if err != nil {
		return nil, err
	}
	environments, err := m.EnvironmentsOf(tree)
	if err != nil {
		return nil, err
	}
	environments = m.withoutExcluded(environments)
	i := &inspection{Module: m, Result: Result{Tree: tree, Environments: environments}}
	if isApplied := len(environments) > 1 || !i.bareDefaults(); isApplied && m.Source.Depth > 0 && tree.Cut != nil {
		// No caller judges this module with its own values.
		m.Source.Depth = 0
		return m.open()
	}
	i.comments = newComments(repo.Trees(tree, environments))
	for _, skipped := range environments[0].Skipped {
		i.note("An environment was left out: %v", skipped)
	}
	i.noteUnreadValues()
	for _, at := range i.comments.misplaced() {
		i.note("The tflint-ignore-file comment at %s has no effect: it must open the file.", i.position(at))
	}
	return i, i.readBase(m.Rules.Base)
}

// withoutExcluded leaves out each Terragrunt unit that is excluded, and each other environment whose own files all are.
func (m Module) withoutExcluded(all []repo.Environment) []repo.Environment {
	shared := all[0].Files
	isShared := func(name string) bool { return slices.Contains(shared, name) }
	return slices.DeleteFunc(all, func(environment repo.Environment) bool {
		if environment.Unit != "" {
			return m.excludes(environment.Unit)
		}
		own := lists.Without(environment.Files, isShared)
		return len(own) > 0 && lists.All(own, m.excludes)
	})
}

func (m Module) excludes(name string) bool { return m.Excluded != nil && m.Excluded(name) }

func (i *inspection) note(format string, args ...any) {
	i.Notes = lists.AppendNew(i.Notes, fmt.Sprintf(format, args...))
}

// findIn returns the findings of one environment.
func (i *inspection) findIn(environment repo.Environment) []findings.Finding {
	job := Job{Revision: revisionOf(environment), nothingNew: i.makesNothingNew(environment), Environment: &environment}
	if base, existed := i.revisions[environment.Name]; existed && i.isRetired(base, environment) {
		i.notJudged(wholeModule, hcl.Range{}, deletedState)
	} else if existed && i.isApplied(environment) {
		job.Base = base
	}
	i.Applies = append(i.Applies, Apply{job, i})
	linted := i.lint(job)
	if i.NoteLimits {
		linted.noteLimits()
	}
	for _, id := range linted.shared.HandedOver() {
		fault := findings.Fault{Kind: handover, Subject: id}
		i.handovers = append(i.handovers, trouble{environment: environment.Name, fault: fault})
	}
	if i.Gate && job.Base.Tree != nil && !i.isLeftToCallers(environment) {
		linted.listUnjudged()
	}
	found := i.withoutEditsToExample(linted.found, job)
	for at := range found {
		f := &found[at]
		i.place(f, job)
		if i.MarkOld {
			f.Old = i.isOld(*f, environment)
			f.InNewModule = i.before == nil
		}
	}
	return found
}

// isLeftToCallers reports whether the callers of the module are the ones to say what its change does.
func (i *inspection) isLeftToCallers(environment repo.Environment) bool {
	return environment.Name == "" && i.Called && i.bareDefaults()
}

// isExcluded lets an excluded module's fault through where a caller has a part in it.
func (i *inspection) isExcluded(f findings.Finding) bool {
	isTheModulesOwn := f.Caller == "" && f.Standing == findings.Hazard
	return i.excludes(f.At.Filename) || isTheModulesOwn && i.excludes(f.Text.Filename)
}

func (i *inspection) position(at hcl.Range) string {
	if !i.FromHere {
		return i.Tree.Position(at)
	}
	at.Filename = i.Repo.Name(at.Filename)
	return phrase.Line(at)
}

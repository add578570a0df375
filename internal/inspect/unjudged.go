package inspect

import (
	"cmp"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/project"
)

// ruleCrashed is the reason when a rule has panicked.
var ruleCrashed = findings.Because(
	"The rule stopped, through a bug in "+project.Binary+".",
	"Run with TFLINT_LOG=debug, and please report it.",
)

// The reasons in the repository.
var (
	deletedState = findings.Because(
		"It is deleted or renamed, and nothing that is left was seen to have its state.",
		"Destroy its objects first, or rename it in a change of its own.",
	)
	valuesMoved = findings.Because(
		"The module has gained its first environment or lost its last, so which values were applied cannot be told.",
		"Move the values in a change of their own.",
	)
	encrypted   = findings.Because("It has changed, and is encrypted.", findings.ReadThePlan)
	underFilter = findings.Because("It has changed, and a git filter hides what the base held.", findings.ReadThePlan)
	unreadUnit  = findings.Because(
		"The module that this Terragrunt unit applies, or applied in the base, was not read.",
		"If it is remote, pin its version and run with --fetch. Or read the plan before you apply.",
	)
	absentSubmodule = findings.Because(
		"The submodule is at another commit, and is not checked out.", "Run git submodule update --init.",
	)
)

func brokenBase(err error) findings.Reason {
	return findings.Because(
		"It does not load in the base: "+err.Error(),
		"Give --base a revision that was applied. "+findings.ReadThePlan,
	)
}

func (i *inspection) notJudged(what string, at hcl.Range, reason findings.Reason) {
	if at.Filename == "" || !i.excludes(at.Filename) {
		at.Filename = cmp.Or(at.Filename, i.Tree.Dir)
		u := findings.Unjudged{Module: filepath.ToSlash(i.Tree.Dir), What: what, Reason: reason, At: at}
		i.Unjudged = append(i.Unjudged, u)
	}
}

func (i *inspection) fileNotJudged(name string, reason findings.Reason) {
	i.notJudged(filepath.ToSlash(name), hcl.Range{Filename: name}, reason)
}

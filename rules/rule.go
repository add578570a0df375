package rules

import (
	"cmp"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/project"
)

// prefix opens the name of every rule.
const prefix = project.Name + "_"

// Rule is a question to the model, and the words for the answer.
type Rule struct {
	Name string
	// Summary is one sentence that says what the rule reports.
	Summary string
	// kind is set when other rules report the same faults. Standing then says which of them speaks. A rule whose
	// Standing is findings.Change runs only when there is a change to judge.
	kind     findings.Kind
	Standing findings.Standing
	// OnlyInAll leaves the whole rule out of the recommended preset.
	OnlyInAll bool
	// Option is the switch that its rule block may set, or "".
	Option string
	check  func(*pass)
}

// The kinds of fault that several rules report about an expression.
const (
	badIndex      findings.Kind = "index"
	badExpression findings.Kind = "expression"
)

// Kind is that of the faults that the rule reports.
func (r *Rule) Kind() findings.Kind {
	return cmp.Or(r.kind, findings.Kind(strings.TrimPrefix(r.Name, prefix)))
}

// AboutChange reports whether it judges a change, and not the source as it stands.
func (r *Rule) AboutChange() bool { return r.Standing == findings.Change }

// Question is how a rule is asked.
type Question struct {
	// All is set under the preset of that name, and Option is the value of the rule's own option.
	All, Option bool
	// Position returns "file:line" for a message, with the file named as the host names files.
	Position func(hcl.Range) string
}

// pass is one rule's run over a module. What it finds must not depend on which rules ran before it.
type pass struct {
	*Examination
	Question

	reported []finding
	// replaced is the analysis of replacements, once it has been asked for.
	replaced *model.Replacements
}

func (p *pass) report(f finding) {
	if p.All || !f.onlyInAll {
		p.reported = append(p.reported, f)
	}
}

// Check returns the rule's findings. They do not depend on which rules have run before.
func (r *Rule) Check(e *Examination, asked Question) []findings.Finding {
	p := &pass{Examination: e, Question: asked}
	if !r.AboutChange() || e.hasChange() {
		r.check(p)
	}
	found := make([]findings.Finding, len(p.reported))
	canBeFixed := sync.OnceValue(func() bool {
		return hasValidNames(p.Tree) && (p.Base == nil || hasValidNames(p.Base.Tree))
	})
	for at, f := range p.reported {
		if len(f.fix) > 0 && !canBeFixed() {
			f.fix = nil
		}
		found[at] = r.complete(p.Tree, f)
	}
	return found
}

package host

import (
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/project"
	"tflint-ruleset-lifecycle/rules"
)

// sdkRule presents a rule to tflint, which takes the severity of each finding from the rule that comes with it.
type sdkRule struct {
	*tflint.DefaultRule
	rule     *rules.Rule
	severity tflint.Severity
}

func (r sdkRule) Name() string              { return r.rule.Name }
func (r sdkRule) Enabled() bool             { return !r.rule.OnlyInAll }
func (r sdkRule) Severity() tflint.Severity { return r.severity }
func (r sdkRule) Link() string              { return project.RuleLink(r.rule.Name) }

// Check does all the work of all the rules when the first is called on the root module: one finding can give way to
// another rule's, and tflint rewrites the files after each rule. It calls each rule for each module instance as well.
func (sdkRule) Check(current tflint.Runner) error {
	if current, ours := current.(*runner); ours && current.pending {
		current.pending = false
		return current.check()
	}
	return nil
}

// runner is one check of one module.
type runner struct {
	tflint.Runner
	set *RuleSet
	// pending is set on the root module, until it has been checked.
	pending bool
	// rules have their own options, which tflint gives only to a runner.
	rules *inspect.Rules
}

func (r *runner) check() (err error) {
	if r.rules, err = r.set.chosen.WithSwitches(r.decodeRule); err != nil {
		return err
	}
	found, err := r.inspect()
	for _, f := range found {
		if err := r.emit(f); err != nil {
			return err
		}
	}
	return err
}

func (r *runner) decodeRule(rule string, into any) error {
	if r.set.global.Rules[rule] == nil {
		return nil
	}
	return r.DecodeRuleConfig(rule, into)
}

var sdkSeverities = map[findings.Severity]tflint.Severity{
	findings.Notice: tflint.NOTICE, findings.Warning: tflint.WARNING, findings.Error: tflint.ERROR,
}

func (r *runner) emit(f findings.Finding) error {
	as := sdkRule{rule: rules.Named(f.Rule), severity: sdkSeverities[f.Severity]}
	if len(f.Fix) == 0 {
		return r.EmitIssue(as, f.Told(), f.At)
	}
	return r.EmitIssueWithFix(as, f.Told(), f.At, func(fixer tflint.Fixer) error {
		for _, change := range f.Fix {
			if err := fixer.ReplaceText(change.At, change.Text); err != nil {
				// The file is one that tflint has not loaded, such as a .tofu file.
				return tflint.ErrFixNotSupported
			}
		}
		return nil
	})
}

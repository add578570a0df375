package rules

import "tflint-ruleset-lifecycle/internal/model"

// EveryReplacement is the option by which a hazard rule reports what only an edit can set off. By default that is left
// to the change rules, which judge the edit when it comes.
const EveryReplacement = "every_replacement"

// reportsEdits is for a rule that has that option.
func (p *pass) reportsEdits() bool { return p.All || p.Option }

func (p *pass) replacements() *model.Replacements {
	if p.replaced == nil {
		p.replaced = p.Replacements()
	}
	return p.replaced
}

// renewalOf is a clause about the resource that the sentence has named.
func renewalOf(renewal *model.Renewal) string {
	return "a new value of " + renewal.Source + " replaces it with no edit"
}

package rules

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/witness"
)

// AnalysisLimit does no analysis of its own. It looks at those that the rules before it have done, and so comes last.
var AnalysisLimit = &Rule{
	Name:      prefix + "analysis_limit",
	Summary:   "An analysis stopped early, so silence from the other rules says less than usual.",
	OnlyInAll: true,
	check: func(p *pass) {
		if at, what := p.firstCut(); what != "" {
			p.report(finding{
				severity: findings.Notice, about: aboutAddress(p.Tree.Root, "limit"), at: at,
				message: what + " What is reported holds, but a fault there may have been missed.",
			})
		}
	},
}

// firstCut says which analysis a limit has stopped, or returns "".
func (p *pass) firstCut() (location, string) {
	inOneArgument := func(a, b witness.Result) bool { return a.Module == b.Module && a.Argument == b.Argument }
	switch call, block, sites := p.Tree.Cut, p.CutTrace(), slices.CompactFunc(p.CutSites(p.All), inOneArgument); {
	case call != nil && call.Unread.Reason == config.Limit:
		return place(call.Caller, call.Header), fmt.Sprintf(
			"%s and later module calls were not read: there are more than %d.", call.Address(), config.MaxModules)
	case len(sites) > 0:
		first, others := sites[0], ""
		if len(sites) > 1 {
			others = fmt.Sprintf(" Limits stopped the check of %d more.", len(sites)-1)
		}
		return place(first.Module, first.Range), fmt.Sprintf(
			"The expression at %s was not fully checked: it needs %s.%s", p.Position(first.Range), first.Limit, others)
	case block != nil:
		return place(block.Module, block.At), fmt.Sprintf(
			"The values in %s (%s) were not traced to their end: that needs %s.",
			block.Name, p.Position(block.At), block.Limit)
	case p.change != nil && p.hasChange() && p.change.Cut():
		return p.onFirstBlock(), "The change since the base was not judged to its end: it is too large."
	}
	return location{}, ""
}

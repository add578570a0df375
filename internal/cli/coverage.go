package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// coverage is how much a run checked, and what it could not read.
type coverage struct {
	modules, environments, failed int
	// unread is keyed by the place of the module block, so that one that many callers reach counts once.
	unread map[string]unreadCall
	units  []repo.UnreadUnit
	bases  []repo.Applied
}

type unreadCall struct {
	reason config.Reason
	// example names the call by its place.
	example string
}

func unreadCalls(tree *config.Tree) []*config.Call {
	var calls []*config.Call
	for _, module := range tree.Modules {
		for _, call := range module.Calls {
			if call.Unread != nil {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

func coverageOf(result inspect.Result) coverage {
	covered := coverage{modules: 1, environments: max(1, len(result.Environments)-1), unread: map[string]unreadCall{}}
	for _, call := range unreadCalls(result.Tree) {
		place := fmt.Sprintf("%s:%d", call.Header.Filename, call.Header.Start.Line)
		covered.unread[call.Header.String()] = unreadCall{call.Unread.Reason, place}
	}
	return covered
}

func (c *coverage) add(other coverage) {
	if c.unread == nil {
		c.unread = map[string]unreadCall{}
	}
	c.modules += other.modules
	c.environments += other.environments
	maps.Copy(c.unread, other.unread)
}

// whyUnread says what is wrong with unread calls, and the cure. Where the cure lies in the call, one is named.
func whyUnread(calls []unreadCall) string {
	example := slices.MinFunc(calls, func(a, b unreadCall) int { return strings.Compare(a.example, b.example) }).example
	switch calls[0].reason {
	case config.NotInstalled:
		return "not installed (run terraform init, or use --fetch)"
	case config.NotCalled, config.NotLoaded:
		return "left out by call_module_type (use --call-module-type=all)"
	case config.Ignored:
		return "left out by ignore_module"
	case config.Missing:
		return "with no module at the source (correct the path, as at " + example + ")"
	case config.UnknownSource:
		return "with a source that cannot be worked out (give its variables values, as at " + example + ")"
	case config.Limit:
		return fmt.Sprintf("past the limit of %d (check the called modules by themselves)", config.MaxModules)
	case config.Recursive:
		return "in a loop of calls (see " + example + ")"
	default:
		return "to a module that does not load (see " + example + ")"
	}
}

// unreadUnits counts the Terragrunt units that lead to no module, for each reason.
func (c coverage) unreadUnits() []string {
	var remote, broken []string
	for _, unit := range c.units {
		if unit.Source == terragrunt.Remote {
			remote = append(remote, unit.Name)
		} else {
			broken = append(broken, unit.Name)
		}
	}
	var parts []string
	if remote != nil {
		parts = append(parts, phrase.Count(len(remote), "Terragrunt unit")+" with a source that is not a local path (use --fetch)")
	}
	if broken != nil {
		parts = append(parts, phrase.Count(len(broken), "Terragrunt unit")+
			" with a syntax error or no module at the source (see "+broken[0]+")")
	}
	return parts
}

// against names the bases.
func (c coverage) against() string {
	if len(c.bases) == 0 {
		return "Compared with no base."
	}
	var names []string
	for _, base := range c.bases {
		names = append(names, fmt.Sprintf("%s (%s)", base.Name, base.Short()))
	}
	return "Compared with " + strings.Join(names, " and ") + "."
}

// closingLine sums a run up.
func (c coverage) closingLine(whole report.Report, onlyNew bool) string {
	noun := "finding"
	if onlyNew {
		noun = "new finding"
	}
	line := fmt.Sprintf("Checked %s in %s: %s",
		phrase.Count(c.modules, "module"), phrase.Count(c.environments, "environment"), phrase.Count(len(whole.Findings), noun))
	isLeft := func(f report.Finding) bool { return !f.Fixed }
	if fixed := len(slices.DeleteFunc(slices.Clone(whole.Findings), isLeft)); fixed > 0 {
		line += fmt.Sprintf(", %d fixed", fixed)
	}
	if len(whole.Unjudged) > 0 {
		line += ", " + phrase.Count(len(whole.Unjudged), "change") + " not judged"
	}
	var unread []string
	if c.failed > 0 {
		unread = append(unread, phrase.Count(c.failed, "module")+" with an error (see the report)")
	}
	byReason := map[config.Reason][]unreadCall{}
	for _, call := range c.unread {
		byReason[call.reason] = append(byReason[call.reason], call)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		unread = append(unread, phrase.Count(len(byReason[reason]), "module call")+" "+whyUnread(byReason[reason]))
	}
	if unread = append(unread, c.unreadUnits()...); len(unread) > 0 {
		line += ". Not read: " + strings.Join(unread, "; ")
	}
	return line + ". " + c.against()
}

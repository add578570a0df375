package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// unreadCalls has why each was not read, by the place of its module block. One that many callers reach counts once.
type unreadCalls map[hcl.Range]config.Reason

func unreadIn(tree *config.Tree) (calls []*config.Call) {
	for _, module := range tree.Modules {
		calls = append(calls, lists.Filter(module.Calls, func(call *config.Call) bool { return call.Unread != nil })...)
	}
	return calls
}

// noteUnread records the calls that were not read. A module of the user's own that does not load fails the run.
func (r *checkRun) noteUnread(done *checked, tree *config.Tree) {
	done.unread = unreadCalls{}
	for _, call := range unreadIn(tree) {
		// A root has read the deep ones.
		if call.Unread.Reason != config.Deep {
			done.unread[call.Header] = call.Unread.Reason
		}
		isBroken := call.Unread.Reason == config.Invalid && call.IsLocal() && call.Caller.Owned()
		if isBroken && !r.excluded(tree.Path(filepath.Join(call.Caller.Dir, call.Source))) {
			done.Broken = append(done.Broken, call.Unread.Err)
		}
	}
}

// whyUnread says what is wrong with unread calls, and the cure. Where the cure lies in the call, one is named.
func whyUnread(reason config.Reason, example string) string {
	switch reason {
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

// byReason counts the calls for each reason.
func (calls unreadCalls) byReason() (parts []string) {
	places := map[config.Reason][]string{}
	for at, reason := range calls {
		places[reason] = append(places[reason], phrase.Line(at))
	}
	for _, reason := range slices.Sorted(maps.Keys(places)) {
		why := whyUnread(reason, slices.Min(places[reason]))
		parts = append(parts, phrase.Count(len(places[reason]), "module call")+" "+why)
	}
	return parts
}

// unreadUnits counts the Terragrunt units that lead to no module, for each reason.
func unreadUnits(units []repo.UnreadUnit) (parts []string) {
	isRemote := func(unit repo.UnreadUnit) bool { return unit.Source == terragrunt.Remote }
	broken := lists.Without(units, isRemote)
	if remote := len(units) - len(broken); remote > 0 {
		parts = append(parts, phrase.Count(remote, "Terragrunt unit")+
			" with a source that is not a local path (use --fetch)")
	}
	if len(broken) > 0 {
		parts = append(parts, phrase.Count(len(broken), "Terragrunt unit")+
			" with a syntax error or no module at the source (see "+broken[0].Name+")")
	}
	return parts
}

// closingLine sums a run up: how much it checked, and what it could not read.
func (r *checkRun) closingLine() string {
	failed, environments, calls := 0, 0, unreadCalls{}
	for _, result := range r.results {
		if result.err != nil {
			failed++
		}
		environments += result.environments
		maps.Copy(calls, result.unread)
	}
	noun := "finding"
	if r.New {
		noun = "new finding"
	}
	whole := r.report
	line := fmt.Sprintf("Checked %s in %s: %s", phrase.Count(len(r.results)-failed, "module"),
		phrase.Count(environments, "environment"), phrase.Count(len(whole.Findings), noun))
	isFixed := func(f report.Finding) bool { return f.Fixed }
	if fixed := len(lists.Filter(whole.Findings, isFixed)); fixed > 0 {
		line += fmt.Sprintf(", %d fixed", fixed)
	}
	if len(whole.Unjudged) > 0 {
		line += ", " + phrase.Count(len(whole.Unjudged), "change") + " not judged"
	}
	var unread []string
	if failed > 0 {
		unread = append(unread, phrase.Count(failed, "module")+" with an error (see the report)")
	}
	if unread = slices.Concat(unread, calls.byReason(), unreadUnits(r.selected.UnreadUnits)); len(unread) > 0 {
		line += ". Not read: " + strings.Join(unread, "; ")
	}
	return line + ". " + report.ComparedWith(r.bases, report.Printable)
}

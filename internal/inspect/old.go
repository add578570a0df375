package inspect

// --new reports only the faults that the base lacks. Lines move and files are renamed, so a finding is looked up by its
// fault: the base is linted too, when a finding first asks, and a finding is old if the base has the same kind of fault
// at the same address. The base may know it in an environment of another name, or in a module that nobody called yet.

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo"
)

// scope is the root module in an environment, or a called module by itself.
type scope struct{ calledDir, environment string }

// subject is a fault without its folder, which may have been renamed.
type subject struct {
	kind    findings.Kind
	address string
}

// isOld reports whether the base has a finding's fault too, in the same environment.
func (i *inspection) isOld(f findings.Finding, environment repo.Environment) bool {
	if i.Base == nil || f.AboutChange() {
		return false
	}
	if i.wasUnreadUnit(environment) || i.wasUnread(f) {
		return true
	}
	about := subject{f.Fault.Kind, f.Fault.Subject}
	isIt := func(old findings.Finding) bool { return isSameSighting(old, f) && !hasComeTrue(old, f) }
	for _, earlier := range i.forerunners(environment.Name) {
		if slices.ContainsFunc(i.earlierIn(scope{environment: earlier})[about], isIt) {
			return true
		}
	}
	// A new call does not make the hazards of an old module new. It does answer for a failure that is certain.
	if f.Via == "" || f.Severity == findings.Error || i.wasFetched(f) {
		return false
	}
	inModule := i.earlierIn(scope{calledDir: f.Fault.Dir})[about]
	return slices.ContainsFunc(inModule, func(old findings.Finding) bool { return old.Via == "" })
}

// hasComeTrue reports whether the base's fault needed an input or a holder that only the change has brought. A severity
// that rises for any other reason says that more is known of the same fault.
func hasComeTrue(old, f findings.Finding) bool {
	return f.Severity > old.Severity && (old.WithOtherInput || old.WithUnseenHolder)
}

// forerunners returns what an environment may have been in the base: itself, or else the plain one or any that has
// gone, since it may have been renamed.
func (i *inspection) forerunners(environment string) []string {
	if _, existed := i.revisions[environment]; existed || i.revisions == nil {
		return []string{environment}
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(i.revisions)), func(name string) bool {
		_, remains := named(i.Environments, name)
		return name != "" && remains
	})
}

// wasUnread reports whether a fault lies in a remote module that the base has in another version. Whether that had the
// fault too cannot be told.
func (i *inspection) wasUnread(f findings.Finding) bool {
	return i.before != nil && slices.ContainsFunc(i.before.Modules, func(module *config.Module) bool {
		return slices.ContainsFunc(module.Calls, func(call *config.Call) bool {
			inOtherVersion := call.Unread != nil && call.Unread.Reason == config.Differs
			return inOtherVersion && strings.HasPrefix(f.Via+".", call.Address()+".")
		})
	})
}

// wasFetched reports whether a fault lies behind a call of a remote module that the base has too. What the base's
// version lacks has come with the upgrade.
func (i *inspection) wasFetched(f findings.Finding) bool {
	for _, revision := range i.revisions {
		if slices.ContainsFunc(revision.Tree.Modules[1:], func(module *config.Module) bool {
			return module.IsFetched() && strings.HasPrefix(f.Via+".", module.Call.Address()+".")
		}) {
			return true
		}
	}
	return false
}

// wasUnreadUnit is wasUnread for an environment that is a Terragrunt unit with a remote source.
func (i *inspection) wasUnreadUnit(environment repo.Environment) bool {
	_, wasRead := i.revisions[environment.Name]
	return !wasRead && environment.Tree.Root.IsFetched() && i.Base.WasUnit(environment.Unit)
}

// isSameSighting takes two findings with one subject. Either the module's folder or the call may have been renamed.
func isSameSighting(old, f findings.Finding) bool {
	return old.Via == f.Via || old.Fault.Dir == f.Fault.Dir && old.Caller == f.Caller
}

func (i *inspection) earlierIn(where scope) map[subject][]findings.Finding {
	return memo.Get(&i.earlier, where, func() map[subject][]findings.Finding { return i.lintEarlier(where) })
}

func (i *inspection) lintEarlier(where scope) map[subject][]findings.Finding {
	revision := i.revisions[where.environment]
	if where.calledDir != "" {
		// A module that the base lacks, or cannot read, had no findings.
		tree, _ := config.Load(config.Source{
			Files: i.Base.Files, Dir: where.calledDir, Calls: i.Source.Calls, Ignored: i.Source.Ignored,
		})
		revision = Revision{Tree: tree}
	} else if i.revisions == nil {
		revision = i.mendedRevision(where.environment)
	}
	found := map[subject][]findings.Finding{}
	if revision.Tree != nil {
		revision.Tree = i.pinned(revision.Tree)
		for _, f := range i.lint(Job{Revision: revision}).found {
			about := subject{f.Fault.Kind, f.Fault.Subject}
			found[about] = append(found[about], f)
		}
	}
	return found
}

// pinned returns the base with today's versions of each provider that the change has only pinned. A pin tells which
// facts apply, and they applied before it too. An upgrade leaves the versions that the base admits, so it can
// bring a fault.
func (i *inspection) pinned(before *config.Tree) *config.Tree {
	return before.WithProviderVersions(func(provider string) version.Constraints {
		earlier, now := before.ProviderVersions(provider), i.Tree.ProviderVersions(provider)
		if catalog.Narrows(earlier, now) {
			return now
		}
		return earlier
	})
}

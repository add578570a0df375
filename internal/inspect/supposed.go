package inspect

// A root is often applied in ways that the repository does not list: in the workspace app-prod, which only a trimprefix
// gives away, or with -var standby=true from a pipeline. With the workspace unknown and the defaults in place, a change
// that wedges there looks harmless. So the change rules also run in each environment that the code expects. That is
// done only for a change whose text may destroy something, so an unchanged root and a new tag cost nothing more.

import (
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
	"tflint-ruleset-lifecycle/internal/repo"
)

// inSupposed returns what the change does in those environments, beyond what has been found in the module's own.
func (i *inspection) inSupposed(own []findings.Finding) []findings.Finding {
	general := worstOf(lists.Filter(own, func(f findings.Finding) bool {
		return f.AboutChange() && !f.ByDefaults && f.Seen[0].InAll
	}))
	workspaces, inputs := i.suppositions()
	return slices.Concat(i.inWorkspaces(workspaces, general), i.withInputs(inputs, general))
}

// severities has the highest with which each fault is reported.
type severities map[findings.Fault]findings.Severity

func worstOf(all []findings.Finding) severities {
	worst := severities{}
	for _, f := range all {
		worst[f.Fault] = max(worst[f.Fault], f.Severity)
	}
	return worst
}

func (s severities) has(f findings.Finding) bool {
	_, reported := s[f.Fault]
	return reported
}

func (s severities) covers(f findings.Finding) bool { return s.has(f) && s[f.Fault] >= f.Severity }

// inWorkspaces takes the faults that are reported with the workspace unknown. Such a fault is told where it is, unless
// a workspace that the code has no word for has it too.
func (i *inspection) inWorkspaces(workspaces []repo.Supposition, general severities) []findings.Finding {
	anywhere := sync.OnceValue(func() severities {
		return worstOf(i.findSupposing(repo.AnotherWorkspace(i.earlierEnvironments[0], i.Environments[0])))
	})
	var all []findings.Finding
	for _, s := range workspaces {
		for _, f := range i.findSupposing(s) {
			if general.covers(f) && anywhere().covers(f) {
				continue
			} else if !s.Sure && !general.covers(f) {
				f.Severity = min(f.Severity, findings.Warning)
			}
			all = append(all, f)
		}
	}
	return all
}

// withInputs takes the faults that are reported with the inputs as given. Nobody is known to give these, so all that
// they add is a warning.
func (i *inspection) withInputs(inputs []repo.Supposition, general severities) []findings.Finding {
	var all []findings.Finding
	bySingle := map[findings.Fault]bool{}
	for _, s := range inputs {
		for _, f := range i.findSupposing(s) {
			if !general.covers(f) && (!s.Joint || !bySingle[f.Fault]) {
				bySingle[f.Fault] = bySingle[f.Fault] || !s.Joint
				f.Severity = min(f.Severity, findings.Warning)
				all = append(all, f)
			}
		}
	}
	return all
}

func (i *inspection) suppositions() (workspaces, inputs []repo.Supposition) {
	if i.earlierEnvironments == nil || i.revisions[""].Tree == nil || len(i.Rules.ChangeRules()) == 0 {
		return nil, nil
	}
	before, now, base := i.earlierEnvironments[0], i.Environments[0], i.revisions[""]
	if i.isLeftToCallers(now) || i.isRetired(base, now) || i.isExample(base.Tree) {
		return nil, nil
	}
	risk := plan.RiskOf(base.model(i.Rules.Catalog), revisionOf(now).model(i.Rules.Catalog))
	if !risk.Any {
		return nil, nil
	}
	if !before.Bare && !now.Bare && i.takesOutsideValues(now) {
		inputs = repo.SupposedInputs(before, now, risk.Variables)
	}
	return repo.SupposedWorkspaces(i.earlierEnvironments, i.Environments), inputs
}

// takesOutsideValues reports whether the repository has no values for a root, or lacks some that it needs.
func (i *inspection) takesOutsideValues(plain repo.Environment) bool {
	isGiven := plain.Inputs.Lookup(plain.Tree)
	for name, variable := range plain.Tree.Root.Variables {
		if _, given := isGiven(name); !given && variable.Attribute("default") == nil {
			return true
		}
	}
	return !i.hasValues(plain)
}

func (i *inspection) findSupposing(s repo.Supposition) []findings.Finding {
	job := Job{Revision: revisionOf(s.Now), Base: against(s.Before, s.Now)}
	found := i.lintChange(job)
	for at := range found {
		// A fix is tried out only in the module's own environments.
		found[at].Fix = nil
		found[at].Supposed = true
		i.place(&found[at], job)
		found[at] = seenIn(found[at], s.Now.Name, false)
	}
	return found
}

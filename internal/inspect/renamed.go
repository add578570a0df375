package inspect

// An environment is known by the name of its tfvars file, and a state is not: prod.tfvars can become production.tfvars,
// or terraform.tfvars env/prod.tfvars, in the same change as an edit that wedges. So an environment that is new is
// taken to succeed one that has gone, when each is the other's best match and most of their values agree.

import (
	"cmp"
	"maps"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
)

// followRenamed gives each renamed environment its revision in the base, and keeps in i.orphans those that have gone.
func (i *inspection) followRenamed(earlier []repo.Environment) {
	now := i.Environments
	gone, added := withoutCounterpart(earlier, now), withoutCounterpart(now, earlier)
	// The plain environment takes part when its own file has gone or come.
	switch was, is := earlier[0], now[0]; {
	case !was.Bare && is.Bare && len(was.Files) > len(is.Files):
		gone = append(gone, was)
	case was.Bare && !is.Bare && len(was.Files) < len(is.Files):
		added = append(added, is)
	}
	for _, old := range gone {
		heir, found := repo.Likeliest(added, func(next repo.Environment) []int { return i.likeness(old, next) })
		back, mutual := repo.Likeliest(gone, func(other repo.Environment) []int { return i.likeness(other, heir) })
		switch {
		case found && mutual && back.Name == old.Name:
			// The state stays in one workspace, whichever the names suggest.
			old.Inputs.Workspace = heir.Inputs.Workspace
			i.revisions[heir.Name] = against(old, heir)
			i.plainFollowed = i.plainFollowed || old.Name == "" || heir.Name == ""
		case old.Name != "":
			i.orphans = append(i.orphans, old)
		}
	}
}

// withoutCounterpart returns the environments whose names the others lack. A Terragrunt unit is left out: its path
// usually names its state.
func withoutCounterpart(all, others []repo.Environment) []repo.Environment {
	return lists.Without(all, func(e repo.Environment) bool {
		isNamesake := func(other repo.Environment) bool {
			return other.Name == e.Name || e.OnlyWorkspace && other.Inputs.Workspace == e.Inputs.Workspace
		}
		return e.Unit != "" || slices.ContainsFunc(others, isNamesake)
	})
}

// likeness scores one environment as the successor of another, for repo.Likeliest.
func (i *inspection) likeness(old, next repo.Environment) []int {
	if next.Inputs.Variables == nil || old.OnlyWorkspace || next.OnlyWorkspace {
		return nil
	}
	names := slices.Collect(maps.Keys(i.Tree.Root.Variables))
	was, same, differing := old.Inputs.Variables(names), 0, 0
	for name, value := range next.Inputs.Variables(names) {
		switch earlier, set := was[name]; {
		case !set || !value.IsKnown():
		case earlier.RawEquals(value):
			same++
		default:
			differing++
		}
	}
	if differing > max(1, same) {
		return nil
	}
	return []int{repo.SharedEnd(old.Name, next.Name), same, -differing}
}

// shareWorkspaces gives an environment the workspace that only one revision shows it to have.
func shareWorkspaces(earlier, now []repo.Environment) {
	inputs := map[string]*config.Inputs{}
	for at, environment := range earlier {
		inputs[environment.Name] = &earlier[at].Inputs
	}
	for at, environment := range now {
		if was := inputs[environment.Name]; was != nil {
			was.Workspace = cmp.Or(was.Workspace, environment.Inputs.Workspace)
			now[at].Inputs.Workspace = was.Workspace
		}
	}
}

// withSelectedWorkspace returns the environments of one revision with that of TF_WORKSPACE, if only the other
// revision asks for the workspace, and so has it.
func withSelectedWorkspace(all, others []repo.Environment) []repo.Environment {
	selected := repo.SelectedWorkspace()
	isSelected := func(e repo.Environment) bool { return e.OnlyWorkspace && e.Inputs.Workspace == selected }
	if slices.ContainsFunc(others, isSelected) && !slices.ContainsFunc(all, isSelected) {
		return append(all, all[0].InWorkspace(selected))
	}
	return all
}

package inspect

import (
	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/repo"
)

// comparison is what the base has of a module.
type comparison struct {
	// before is nil when there is no base, or the module is unchanged, new or unreadable in it.
	before *config.Tree
	// revisions has the base's side of each environment that it has, by name.
	revisions map[string]Revision
	// earlierEnvironments are those of before.
	earlierEnvironments []repo.Environment
	// wasBare is Bare of the base's plain environment.
	wasBare bool
	// plainFollowed is set when the plain environment has been paired with a named one of the other revision.
	plainFollowed bool
	// incomparable names the environments that the base has, and that are not in revisions.
	incomparable []string
	// orphans are the environments that only the base has.
	orphans   []repo.Environment
	unchanged bool
	// earlier has the base's findings for each module and environment that has been asked about.
	earlier map[scope]map[subject][]findings.Finding
}

// findBase leaves a gate to fail for a base that cannot be had. Another host can only say so by giving up, which it
// does if the base was named. If not, it still judges the edits that are not committed.
func (i *inspection) findBase(name string) (err error) {
	switch i.Base, err = i.Repo.Base(name, i.Tree.Dir); {
	case err == nil:
	case i.Gate:
		i.NoBase = err
	case name != repo.AutoBase:
		return err
	default:
		i.note("Only uncommitted edits are judged: %v.", err)
		i.Base, _ = i.Repo.Base("HEAD", i.Tree.Dir)
	}
	return nil
}

func (i *inspection) readBase(name string) error {
	if err := i.findBase(name); err != nil {
		return err
	}
	if i.Base == nil {
		if i.MarkOld {
			i.note("There is no git commit to compare with, so every finding is new.")
		}
		return nil
	}
	if i.unchanged = !i.Base.Changed(i.Tree, i.Environments); i.unchanged {
		return nil
	}
	earlier, err := i.readRevisions()
	if err != nil {
		i.before, i.revisions, i.earlierEnvironments = nil, nil, nil
		i.notJudged(wholeModule, hcl.Range{}, brokenBase(err))
	} else if i.Gate {
		i.findGaps(earlier)
	}
	return nil
}

// readRevisions finds each environment in the base, and returns those that the base has. One that is new has nothing
// that a change could break.
func (i *inspection) readRevisions() (earlier []repo.Environment, err error) {
	i.revisions = map[string]Revision{}
	if i.before, err = i.Base.Before(i.Tree, i.Environments); err != nil {
		return nil, err
	} else if i.before != nil {
		if earlier, err = i.EnvironmentsOf(i.before); err != nil {
			return nil, err
		}
		earlier = withSelectedWorkspace(i.withoutExcluded(earlier), i.Environments)
		i.Environments = withSelectedWorkspace(i.Environments, earlier)
		shareWorkspaces(earlier, i.Environments)
		for _, environment := range earlier {
			i.addRevision(environment)
		}
		i.earlierEnvironments = earlier
		i.wasBare = earlier[0].Bare
		i.followRenamed(earlier)
	}
	for _, environment := range i.Environments {
		if _, found := i.revisions[environment.Name]; !found && environment.Unit != "" {
			if err := i.followUnit(environment.Unit); err != nil {
				return nil, err
			}
		}
	}
	return earlier, nil
}

// followUnit finds a Terragrunt unit that applied another module in the base.
func (i *inspection) followUnit(unit string) error {
	before, err := i.Base.BeforeUnit(i.Tree, unit)
	if before == nil {
		return err
	}
	environments, err := i.EnvironmentsOf(before)
	for _, environment := range environments {
		if environment.Unit == unit {
			i.addRevision(environment)
		}
	}
	return err
}

// addRevision keeps the base's side of an environment. A unit that cannot be compared is left without.
func (i *inspection) addRevision(before repo.Environment) {
	switch now, exists := named(i.Environments, before.Name); {
	case !exists:
		i.revisions[before.Name] = revisionOf(before)
	case before.IsComparableWith(now):
		i.revisions[before.Name] = against(before, now)
	default:
		i.incomparable = append(i.incomparable, before.Name)
	}
}

// isApplied is false for the plain environment when the values are all in others, or are moving there or back.
func (i *inspection) isApplied(environment repo.Environment) bool {
	if environment.Name != "" || i.plainFollowed && !environment.Bare {
		return true
	}
	return environment.Bare == i.wasBare && (!environment.Bare || i.hasValues(environment))
}

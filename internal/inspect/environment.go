package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
)

// saying is what the findings of several environments have in common when they say the same.
type saying struct {
	fault    findings.Fault
	rule     string
	severity findings.Severity
	at, text hcl.Range
	call     string
	old      bool
}

func sayingOf(f findings.Finding) saying {
	return saying{f.Fault, f.Rule, f.Severity, f.At, f.Text, f.Call, f.Old}
}

// acrossEnvironments joins the findings of all environments. One that does not hold in all is told where it does, and
// an error that only the bare defaults show becomes a warning.
func (i *inspection) acrossEnvironments() []findings.Finding {
	environments := i.Environments
	holdsIn := map[saying][]string{}
	for at, environment := range environments {
		for _, f := range i.byEnvironment[at] {
			key := sayingOf(f)
			holdsIn[key] = lists.AppendNew(holdsIn[key], environment.Name)
		}
	}
	var all []findings.Finding
	bare := i.bareDefaults()
	for at, environment := range environments {
		for _, f := range i.byEnvironment[at] {
			names := holdsIn[sayingOf(f)]
			inPlain := names[0] == ""
			if bare && inPlain && len(names) == 1 {
				f.ByDefaults = true
				f.Lowered = f.Severity == findings.Error
				f.Severity = min(f.Severity, findings.Warning)
			}
			inAll := inPlain && (!bare || len(names) == len(environments) || f.WithOtherInput)
			all = append(all, seenIn(f, environment.Name, inAll))
		}
	}
	all = append(all, i.inSupposed(all)...)
	if hasUnit(environments) {
		// The units are how this module is applied, and none of them leaves the defaults that fail.
		return slices.DeleteFunc(all, findings.Finding.NeedsDefaults)
	}
	return all
}

// seenIn returns a rule's finding as that of one environment.
func seenIn(f findings.Finding, environment string, inAll bool) findings.Finding {
	f.Seen = []findings.Sighting{{Root: f.Root, Call: f.Call, Environment: environment, InAll: inAll}}
	return f
}

func named(environments []repo.Environment, name string) (repo.Environment, bool) {
	return lists.Find(environments, func(e repo.Environment) bool { return e.Name == name })
}

// filesOf returns those that the values of some environments come from.
func filesOf(environments []repo.Environment) []string {
	return slices.Concat(lists.Map(environments, func(e repo.Environment) []string { return e.Files })...)
}

// hasUnit reports whether any of some environments is a Terragrunt unit.
func hasUnit(environments []repo.Environment) bool {
	return slices.ContainsFunc(environments, func(e repo.Environment) bool { return e.Unit != "" })
}

// bareDefaults reports whether the plain environment is one that nobody may be applying.
func (i *inspection) bareDefaults() bool {
	plain := i.Environments[0]
	return plain.Bare || i.Called && !i.hasValues(plain)
}

// hasValues reports whether any of the files that an environment would read is there.
func (i *inspection) hasValues(environment repo.Environment) bool {
	return slices.ContainsFunc(environment.Files, i.exists)
}

func (i *inspection) exists(name string) bool {
	_, err := i.Source.Files.Stat(name)
	return err == nil
}

// makesNothingNew reports whether an environment has been applied just as it is, or is the plain one of a module that
// the base has, and that only its other environments apply.
func (i *inspection) makesNothingNew(environment repo.Environment) bool {
	if i.unchanged {
		return !i.Base.Unpushed
	}
	return i.before != nil && environment.Bare && !i.isApplied(environment)
}

// noteUnreadValues tells the user of a gate how a root that has no environments gets those that it plainly has.
func (i *inspection) noteUnreadValues() {
	plain := i.Environments[0]
	isNamed := len(i.Rules.Environments) > 0 || !lists.All(plain.Files, config.IsAutomatic)
	if !i.Gate || i.Called || plain.Bare || isNamed || len(i.Tree.Root.Variables) == 0 {
		return
	}
	if paths := i.Repo.UnreadValues(i.Tree); paths != nil {
		i.note("Some tfvars files lie outside the modules that they are for, and were not read. To check each "+
			"environment, add this to the lifecycle plugin's block in .tflint.hcl: environment_files = [%s]",
			strings.Join(lists.Map(paths, strconv.Quote), ", "))
	}
}

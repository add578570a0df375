package indexes

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/tools/prove/linter"
	"tflint-ruleset-lifecycle/tools/prove/source"
)

// judgePresets counts the claims that are recommended, and describes those in the wrong preset. It knows nothing of
// how the plugin attests an input, and so judges only the plain cases on either side.
func (c Case) judgePresets(claims []claim, recommended []linter.Finding, results outcomes) (count int, misplaced []string) {
	bySwitches := results.broken(c.switchings())
	for _, claimed := range claims {
		var objection string
		switch {
		case slices.Contains(recommended, claimed.Finding):
			count++
			objection = c.invention(claimed.Message)
		case slices.Contains(failingRules, claimed.Rule):
			objection = "every error is recommended"
		default:
			objection = hiddenBy(claimed, bySwitches, recommended)
		}
		if objection != "" {
			misplaced = append(misplaced, fmt.Sprintf("%s\n  but %s", claimed.Finding, objection))
		}
	}
	for _, f := range recommended {
		judged := slices.Contains(failingRules, f.Rule) || slices.Contains(unguardedRules, f.Rule)
		if judged && !slices.ContainsFunc(claims, func(claimed claim) bool { return claimed.Finding == f }) {
			misplaced = append(misplaced, fmt.Sprintf("%s\n  but the preset \"all\" does not say that", f))
		}
	}
	return count, misplaced
}

// hiddenBy objects when a line that switches alone can break has no recommended finding.
func hiddenBy(claimed claim, bySwitches map[source.Place]input, recommended []linter.Finding) string {
	for place, in := range bySwitches {
		reported := slices.ContainsFunc(recommended, func(f linter.Finding) bool { return covers(f, place) })
		if covers(claimed.Finding, place) && !reported {
			return fmt.Sprintf("it is not recommended, though switches alone break it: %s", in)
		}
	}
	return ""
}

// switchings returns the inputs that differ from those as given in nothing but switches. There are none when another
// variable is left unset or empty, since a failure may then be for want of it.
func (c Case) switchings() []input {
	if len(c.workspaces) > 1 {
		return nil
	}
	inputs := []input{{defaultWorkspace, assignments{}}}
	for _, v := range c.variables {
		if given := cmp.Or(c.given[v.name], v.fallback); v.kind != flagKind {
			if slices.Contains([]string{"", "null", `""`, "[]", "{}"}, given) {
				return nil
			}
			v.values = []string{given}
		}
		inputs = v.vary(inputs)
	}
	return inputs
}

var anyComparison = regexp.MustCompile(` [<>]=? | [=!]= [\d"]|[\d"] [=!]= |contains\(|(min|max)\(var\.`)

// invention objects when a recommended finding rests on a value that nothing in the configuration vouches for.
func (c Case) invention(message string) string {
	changes, err := changesIn(message)
	if err != nil {
		return ""
	}
	// The test that emit writes compares no input.
	text := strings.ReplaceAll(c.WithTfvars().String(), `) != ""`, "")
	for _, changed := range changes {
		v, steps, err := c.variableAt(changed.path)
		if err != nil || len(steps) > 0 || changed.value == v.fallback {
			continue
		}
		switch tested := anyComparison.MatchString(text); {
		case v.kind == colourKind && changed.value != unlisted && !strings.Contains(text, strings.Trim(changed.value, `"`)):
			return "the configuration never mentions " + changed.value
		case v.kind == listKind && changed.value == "[]" && !tested:
			return "nothing tests the length of " + v.name
		case v.kind == sizeKind && changed.value != "0" && changed.value != "1" && !tested:
			return "nothing tests " + v.name
		}
	}
	return ""
}

package indexes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/tools/prove/engine"
	"tflint-ruleset-lifecycle/tools/prove/linter"
	"tflint-ruleset-lifecycle/tools/prove/source"
)

// These rules say that something fails with the inputs as given, and with an input that they name.
var (
	failingRules   = []string{"lifecycle_index_out_of_range", "lifecycle_expression_fails"}
	unguardedRules = []string{"lifecycle_index_unguarded", "lifecycle_expression_unguarded"}
)

// Findings are what the plugin reports on one case under each preset.
type Findings struct{ All, Recommended []linter.Finding }

// Verdict compares the findings on one case with what the engine did.
type Verdict struct {
	// Inputs counts the inputs that were planned, and Claims the findings that were checked.
	Inputs, Claims int
	// Recommended counts the claims that the recommended preset makes too.
	Recommended int
	// Breakable is true when some allowed input makes an expression fail.
	Breakable bool
	// FalseAlarms describes the findings that the engine contradicts, and Misses the failing lines without a finding.
	FalseAlarms, Misses []string
	// Misplaced describes the findings that are in the wrong preset.
	Misplaced []string
}

// claim is a finding with the inputs under which it says that the expression fails.
type claim struct {
	linter.Finding
	// readings are the sets of inputs that it may mean, of which one must hold. Only a withheld value makes several.
	readings [][]input
}

// covers is true when the finding is on that line, or sends the reader to it from a module call.
func covers(f linter.Finding, place source.Place) bool {
	words := strings.FieldsFunc(f.Message, func(r rune) bool { return strings.ContainsRune(" (),", r) })
	return f.Place == place || slices.ContainsFunc(words, func(word string) bool {
		return strings.TrimRight(word, ".:") == place.String()
	})
}

// Judge has the engine plan the case with every input in its domain and every input that a finding names. An
// error means that the proof itself is at fault.
func (c Case) Judge(ctx context.Context, e engine.Engine, cache Cache, scratch string, findings Findings) (Verdict, error) {
	claims, unreadable := c.claims(findings.All)
	domain, results := c.everyInput(), outcomes{}
	inputs := slices.Concat(domain, c.completions(c.asGiven()))
	p := planner{engine: e, cache: cache, scratch: scratch, modules: c.Modules}
	// The domain is planned apart from the named inputs, so that the cache has it whatever the plugin says.
	if err := p.together(ctx, inputs, results); err != nil {
		return Verdict{}, err
	}
	for _, claimed := range claims {
		inputs = append(inputs, slices.Concat(claimed.readings...)...)
	}
	if err := p.together(ctx, inputs, results); err != nil {
		return Verdict{}, err
	}
	for _, in := range domain {
		if result := results[in.String()]; !result.rejected && len(result.strays) > 0 {
			return Verdict{}, fmt.Errorf("the generator wrote something else that fails, with %s: %s", in, result.strays[0])
		}
	}
	if len(claims) > 0 {
		// The last input is one that a finding names, so it is also tried just as a user would try it.
		if err := p.confirm(ctx, inputs[len(inputs)-1], results); err != nil {
			return Verdict{}, err
		}
	}

	broken := results.broken(domain)
	verdict := Verdict{Inputs: len(results), Claims: len(claims), Breakable: len(broken) > 0, FalseAlarms: unreadable}
	verdict.Recommended, verdict.Misplaced = c.judgePresets(claims, findings.Recommended, results)
	for _, place := range slices.SortedFunc(maps.Keys(broken), func(a, b source.Place) int { return strings.Compare(a.String(), b.String()) }) {
		if !slices.ContainsFunc(claims, func(claimed claim) bool { return covers(claimed.Finding, place) }) {
			verdict.Misses = append(verdict.Misses, fmt.Sprintf("%s fails with %s", place, broken[place]))
		}
	}
	for _, claimed := range claims {
		objection := c.objection(claimed, results)
		if objection == "" {
			continue
		}
		// An expression that fails validation keeps the engine from reaching the other. The input does fail then.
		if invalid, err := p.invalid(ctx, claimed.readings[0][0].workspace); err != nil || invalid {
			return verdict, err
		}
		verdict.FalseAlarms = append(verdict.FalseAlarms, fmt.Sprintf("%s\n  but %s", claimed.Finding, objection))
	}
	return verdict, nil
}

// claims reads the findings, and describes those whose input cannot be used.
func (c Case) claims(findings []linter.Finding) (claims []claim, unreadable []string) {
	for _, f := range findings {
		switch {
		case slices.Contains(failingRules, f.Rule):
			claims = append(claims, claim{f, [][]input{c.completions(c.asGiven())}})
		case slices.Contains(unguardedRules, f.Rule):
			named, err := c.named(f.Message)
			if err != nil {
				unreadable = append(unreadable, fmt.Sprintf("%s\n  but %v", f, err))
				continue
			}
			claimed := claim{Finding: f}
			for _, in := range named {
				claimed.readings = append(claimed.readings, c.completions(in))
			}
			claims = append(claims, claimed)
		}
	}
	return claims, unreadable
}

// objection says how the engine contradicts a claim, or is "".
func (c Case) objection(claimed claim, results outcomes) string {
	var objection string
	for _, inputs := range claimed.readings {
		if objection = results.survivor(claimed.Finding, inputs); objection == "" {
			break
		}
	}
	if slices.Contains(failingRules, claimed.Rule) {
		if results.survivor(claimed.Finding, c.everyInput()) == "" {
			return ""
		}
		return objection
	}
	// With the workspace or a required variable left open, the domain is too small to show that every value of it fails.
	if given := c.completions(c.asGiven()); len(given) == 1 && results.survivor(claimed.Finding, given) == "" {
		return "it already fails with the inputs as given, which calls for an error"
	}
	return objection
}

// survivor is "" when some of the inputs are allowed and all of those fail where the finding says.
func (results outcomes) survivor(f linter.Finding, inputs []input) string {
	objection := fmt.Sprintf("a validation rejects %s", inputs[0])
	for _, in := range inputs {
		result := results[in.String()]
		if result.rejected {
			continue
		}
		if !slices.ContainsFunc(slices.Collect(maps.Keys(result.failures)), func(place source.Place) bool { return covers(f, place) }) {
			return fmt.Sprintf("there is no error there with %s (other errors: %v)", in, result.strays)
		}
		objection = ""
	}
	return objection
}

// broken gives, for each line that an allowed input breaks, one such input.
func (results outcomes) broken(inputs []input) map[source.Place]input {
	broken := map[source.Place]input{}
	for _, in := range inputs {
		if result := results[in.String()]; !result.rejected {
			for place := range result.failures {
				broken[place] = in
			}
		}
	}
	return broken
}

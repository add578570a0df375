package inspect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/fixture"
	"tflint-ruleset-lifecycle/rules"
)

// told lints some files under the preset "all", and returns the messages of the rules and the notes on limits.
func told(t *testing.T, f files, enabled ...*rules.Rule) (messages map[string][]string, notes []string) {
	t.Helper()
	module := moduleOf(t, nil, f)
	module.Rules.Enabled = enabled
	module.NoteLimits = true
	result := module.mustInspect(t)
	messages = map[string][]string{}
	for _, found := range slices.Concat(result.byEnvironment...) {
		messages[found.Rule] = append(messages[found.Rule], found.Message)
	}
	return messages, result.Notes
}

var (
	indexOutOfRange = rules.Named("lifecycle_index_out_of_range")
	nameCollision   = rules.Named("lifecycle_name_collision")
)

// Each of these passes a limit of one analysis: that of late values, and the search for a failing input.
var (
	tooManyInstances = files{"main.tf": `
resource "terraform_data" "a" { count = 1000000000 }
resource "terraform_data" "b" { count = length(terraform_data.a) }`}
	tooLongAText = files{"main.tf": `output "a" { value = split(",", format("%9000000s", "a"))[1] }`}
)

func TestARuleSaysTheSameAlone(t *testing.T) {
	examples := fixture.ReadFiles(t, "../../examples")
	limited := fixture.ReadFiles(t, "../../rules/testdata/limit/one-notice")
	for _, sample := range []files{tooManyInstances, tooLongAText, examples, limited} {
		together, _ := told(t, sample, rules.All...)
		if len(together) == 0 {
			t.Errorf("no finding in %q", sample)
		}
		for _, r := range rules.All {
			alone, _ := told(t, sample, r)
			if diff := cmp.Diff(together[r.Name], alone[r.Name]); diff != "" || len(alone) > 1 {
				t.Errorf("%s says %q alone (-together +alone):\n%s", r.Name, alone, diff)
			}
		}
	}
}

func TestARuleRunsOnlyItsOwnAnalyses(t *testing.T) {
	if _, notes := told(t, tooLongAText, indexOutOfRange); len(notes) != 1 {
		t.Errorf("want a note on the limit, got %q", notes)
	}
	if _, notes := told(t, tooLongAText, nameCollision); len(notes) > 0 {
		t.Errorf("a rule about names has searched the expressions: %q", notes)
	}
}

// Whether the key may be shown rests on variables that the expression does not read.
func TestRunsRepeatWithValuesFromOutside(t *testing.T) {
	var others strings.Builder
	for n := range 6 {
		fmt.Fprintf(&others, "variable \"other%d\" { default = \"\" }\n", n)
	}
	sample := files{
		"main.tf": others.String() + `
variable "stage" { default = "live" }
output "size" { value = { small = 1 }["${var.stage}-eu"] }`,
		"terraform.tfvars": "other0 = \"plain\"\nother3 = \"live-eu\"\n",
	}
	first, _ := told(t, sample, indexOutOfRange)
	want := first[indexOutOfRange.Name]
	for range 20 {
		again, _ := told(t, sample, indexOutOfRange)
		if got := again[indexOutOfRange.Name]; len(got) != 1 || !slices.Equal(got, want) {
			t.Fatalf("one run says %q, and another %q", want, got)
		}
	}
}

func TestACrashFailsTheRunAndLetsTheOtherRulesSpeak(t *testing.T) {
	module := moduleOf(t, files{"main.tf": "locals {}"}, files{"main.tf": `output "a" { value = [1][2] }`})
	// A rule that has no check panics.
	module.Rules.Enabled = []*rules.Rule{{Name: "hazard"}, {Name: "change", Standing: findings.Change}, indexOutOfRange}
	module.Gate = true
	module.Crashed = func(string, []byte) {}
	result := module.mustInspect(t)
	if got, want := fmt.Sprint(result.Crashes), fmt.Sprint([]error{Bug("hazard"), Bug("change")}); got != want {
		t.Errorf("the errors are %s, want %s", got, want)
	}
	if got := result.Unjudged; len(got) != 1 || got[0].What != "change" || got[0].Reason != ruleCrashed {
		t.Errorf("want the change rule alone not judged, got %v", got)
	}
	if len(result.Findings) != 1 {
		t.Errorf("want the finding of the rule that works, got %v", result.Findings)
	}
}

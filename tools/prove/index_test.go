package prove

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"tflint-ruleset-lifecycle/tools/prove/indexes"
	"tflint-ruleset-lifecycle/tools/prove/linter"
	"tflint-ruleset-lifecycle/tools/prove/source"
)

// maxMissedPercent allows for a bounded search. Nothing allows for a false alarm.
const maxMissedPercent = 2

const recommendedSettings = `
plugin "lifecycle" { enabled = true }
plugin "terraform" { enabled = false }
`

// underBothPresets lints a site under "all", and under "recommended" as well if that found anything.
func underBothPresets(s site) (indexes.Findings, error) {
	lint := s.lint
	all, err := lint()
	// tflint gives up on a module argument that fails, which leaves the check command.
	if stopped := (*linter.StoppedError)(nil); errors.As(err, &stopped) {
		lint = s.check
		all, err = lint()
	}
	if len(all) == 0 {
		return indexes.Findings{}, err
	}
	s.write(source.Files{"recommended.hcl": recommendedSettings})
	recommended, err := lint("--config=" + filepath.Join(s.dir, "recommended.hcl"))
	return indexes.Findings{All: all, Recommended: recommended}, err
}

func TestIndexes(t *testing.T) {
	cache := sync.OnceValue(func() indexes.Cache {
		return indexes.Cache{Dir: os.Getenv("PROVE_CACHE"), Version: must(must(setUpEngine())(t).Version(t.Context()))(t)}
	})
	verdicts := eachSeed(t, 40, func(t *testing.T, seed uint64) indexes.Verdict {
		c := indexes.Generate(seed)
		files := c.WithTfvars()
		s := newSite(t, files)
		findings, err := underBothPresets(s)
		verdict, fault := c.Judge(t.Context(), s.engine, cache(), t.TempDir(), findings)
		if err := errors.Join(err, fault); err != nil {
			t.Fatalf("%v\n%s", err, files)
		}
		if len(verdict.FalseAlarms) > 0 {
			t.Errorf("false alarm: %s\n%s", strings.Join(verdict.FalseAlarms, "\n"), files)
		}
		if len(verdict.Misplaced) > 0 {
			t.Errorf("in the wrong preset: %s\n%s", strings.Join(verdict.Misplaced, "\n"), files)
		}
		if len(verdict.Misses) > 0 {
			t.Logf("missed: %s\n%s", strings.Join(verdict.Misses, "\n"), files)
		}
		return verdict
	})

	var inputs, claims, recommended, breakable, falseAlarms, misplaced, missed int
	for _, verdict := range verdicts {
		inputs += verdict.Inputs
		claims += verdict.Claims
		recommended += verdict.Recommended
		falseAlarms += len(verdict.FalseAlarms)
		misplaced += len(verdict.Misplaced)
		if verdict.Breakable {
			breakable++
		}
		if len(verdict.Misses) > 0 {
			missed++
		}
	}
	t.Logf("%d configurations, %d inputs planned: %d can fail and %d cannot", len(verdicts), inputs, breakable, len(verdicts)-breakable)
	t.Logf("%d findings, %d of them recommended: %d false alarms, %d in the wrong preset; %d configurations with a miss",
		claims, recommended, falseAlarms, misplaced, missed)
	if missed > 0 && missed*100 >= breakable*maxMissedPercent {
		t.Errorf("missed %d of the %d that can fail, which is not under %d%%", missed, breakable, maxMissedPercent)
	}
	requireBalance(t, breakable, len(verdicts))
}

// TestIndexJudgeObjects shows that the proof can fail, by giving the judge plugins that are wrong in each way.
func TestIndexJudgeObjects(t *testing.T) {
	e := must(setUpEngine())(t)
	const seeds = 20
	var sawBreakable, sawSafe bool
	for seed := uint64(1); !sawBreakable || !sawSafe; seed++ {
		if seed > seeds {
			t.Fatalf("%d seeds gave only one verdict", seeds)
		}
		judge := func(findings indexes.Findings) indexes.Verdict {
			return must(indexes.Generate(seed).Judge(t.Context(), e, indexes.Cache{}, t.TempDir(), findings))(t)
		}
		if silent := judge(indexes.Findings{}); silent.Breakable {
			sawBreakable = true
			if len(silent.Misses) == 0 {
				t.Errorf("seed %d: silence on an expression that can fail must be a miss", seed)
			}
			continue
		}
		sawSafe = true
		alarms := []linter.Finding{
			{Rule: "lifecycle_expression_fails"},
			{Rule: "lifecycle_index_unguarded", Message: `It fails when the workspace is "red", and then plan fails.`},
			{Rule: "lifecycle_expression_unguarded", Message: "It fails sometimes."},
		}
		noisy := judge(indexes.Findings{All: alarms, Recommended: []linter.Finding{{Rule: "lifecycle_index_out_of_range"}}})
		if len(noisy.FalseAlarms) != len(alarms) {
			t.Errorf("seed %d: every finding on a safe expression must be a false alarm, got %q", seed, noisy.FalseAlarms)
		}
		for _, objection := range []string{"every error is recommended", "does not say that"} {
			if !slices.ContainsFunc(noisy.Misplaced, func(misplaced string) bool { return strings.Contains(misplaced, objection) }) {
				t.Errorf("seed %d: want the objection %q, got %q", seed, objection, noisy.Misplaced)
			}
		}
	}
}

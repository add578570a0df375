package rules

// These tests do what each message says, as a user would, and hold the result to a promise: the next run is clean, and
// no store has been destroyed that the author did not plainly remove.

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/findings"
)

var (
	adviceToMove   = regexp.MustCompile(`from = (\S+) and to = (\S+?)[.,]( |$)`)
	adviceToUndo   = regexp.MustCompile(`undo the new (\w+)`)
	adviceToPrefix = regexp.MustCompile(`change (\w+) to (\w+_prefix)`)
	adviceToFlag   = regexp.MustCompile(`also (.* and )?set create_before_destroy = true on it`)
	harmfulAdvice  = regexp.MustCompile(`(?i)prefix|another name|hash of|set that to|take prevent_destroy away|remove the lock`)
)

// follow makes the edits that a message spells out, and reports whether there were any.
func (f files) follow(found findings.Finding, base files) (files, bool) {
	next := maps.Clone(f)
	if move := adviceToMove.FindStringSubmatch(found.Message); move != nil {
		dir := "."
		if strings.Contains(found.Message, "the source of") {
			dir = found.Fault.Dir
		}
		if len(found.Fix) > 0 && strings.Contains(found.Message, "likewise") {
			return f.withFix(found.Fix), true
		}
		if undo := adviceToUndo.FindStringSubmatch(found.Message); undo != nil {
			line := regexp.MustCompile(`(?m)^ *` + undo[1] + ` *=.*`)
			next["main.tf"] = line.ReplaceAllLiteralString(f["main.tf"], line.FindString(base["main.tf"]))
		}
		next[path.Join(dir, "advised.tf")] += fmt.Sprintf("moved {\n  from = %s\n  to = %s\n}\n", move[1], move[2])
		return next, true
	}
	prefix, flag := adviceToPrefix.FindStringSubmatch(found.Message), adviceToFlag.MatchString(found.Message)
	for name, text := range f {
		file, diags := hclwrite.ParseConfig([]byte(text), name, hcl.InitialPos)
		if path.Ext(name) != ".tf" || path.Dir(name) != found.Fault.Dir || diags.HasErrors() || prefix == nil && !flag {
			continue
		}
		block := file.Body().FirstMatchingBlock("resource", strings.Split(found.Fault.Subject, "."))
		if block == nil {
			continue
		}
		if prefix != nil {
			block.Body().RenameAttribute(prefix[1], prefix[2])
		}
		if flag {
			lifecycle := block.Body().FirstMatchingBlock("lifecycle", nil)
			if lifecycle == nil {
				lifecycle = block.Body().AppendNewBlock("lifecycle", nil)
			}
			lifecycle.Body().SetAttributeValue("create_before_destroy", cty.True)
		}
		next[name] = string(file.Bytes())
		return next, true
	}
	return nil, false
}

func faultsOf(found []findings.Finding) (faults []findings.Fault) {
	for _, f := range found {
		faults = append(faults, f.Fault)
	}
	return faults
}

func TestFollowingTheAdviceLeadsToACleanRun(t *testing.T) {
	followed := 0
	for name, s := range scenarios(t) {
		now, found := s.after, lintChange(t, s.before, s.after, changeRules())
		atFirst := faultsOf(found)
		var followable []findings.Fault
		// One message may ask for several moved blocks, and spell out one of them at a time.
		for range 20 {
			at := slices.IndexFunc(found, func(f findings.Finding) bool { _, can := now.follow(f, s.before); return can })
			if at < 0 {
				break
			}
			followable = append(followable, found[at].Fault)
			now, _ = now.follow(found[at], s.before)
			found = lintChange(t, s.before, now, changeRules())
			followed++
		}
		for _, f := range found {
			if _, can := now.follow(f, s.before); can || !slices.Contains(atFirst, f.Fault) {
				t.Errorf("%s: the advice on %v leads to\n%s", name, followable, asLine(f))
			}
		}
	}
	if followed < 40 {
		t.Errorf("only %d messages were followed: has their wording changed?", followed)
	}
}

func TestAStoreIsNotToldToTakeAnotherNameOrLiftItsProtection(t *testing.T) {
	rules := map[string]bool{}
	for name, s := range scenarios(t) {
		lost := faultsOf(lintChange(t, s.before, s.after, []*Rule{changeDataLoss}))
		for _, r := range changeRules() {
			for _, f := range lintChange(t, s.before, s.after, []*Rule{r}) {
				if f.Fault.Kind != findings.DataLoss {
					continue
				}
				rules[f.Rule] = true
				if _, advice, _ := strings.Cut(f.Message, ". "); harmfulAdvice.MatchString(advice) {
					t.Errorf("%s: %s", name, asLine(f))
				} else if !slices.Contains(lost, f.Fault) {
					t.Errorf("%s: the rule on data alone misses\n%s", name, asLine(f))
				}
			}
		}
		together := faultsOf(lintChange(t, s.before, s.after, changeRules()))
		for _, fault := range lost {
			if count(together, fault) != count(lost, fault) {
				t.Errorf("%s: %d findings of %v, not %d", name, count(together, fault), fault, count(lost, fault))
			}
		}
	}
	if len(rules) < 3 {
		t.Errorf("only %v speak of a loss in some scenario", rules)
	}
}

func count[T comparable](items []T, wanted T) int {
	return len(slices.DeleteFunc(slices.Clone(items), func(item T) bool { return item != wanted }))
}

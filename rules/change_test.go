package rules

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/fixture"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// scenario is the two revisions of a fixture in the group of changes. TestFixtures checks its findings.
type scenario struct{ before, after files }

func scenarios(tb testing.TB) map[string]scenario {
	tb.Helper()
	all := map[string]scenario{}
	for name, c := range fixture.All(tb, "testdata") {
		if isChange(name) {
			all[name] = scenario{c.Base, c.Sources}
		}
	}
	return all
}

type revision struct {
	Tree   *config.Tree
	Inputs config.Inputs
}

// revision reads files as a host would, with terraform.tfvars as their inputs.
func (f files) revision() (revision, error) {
	values := map[string]cty.Value{}
	tfvars, _ := parse("terraform.tfvars", f["terraform.tfvars"])
	written, _ := tfvars.Body.JustAttributes()
	for name, attribute := range written {
		values[name], _ = attribute.Expr.Value(nil)
	}
	tree, err := config.Load(config.Source{Files: config.Files{FS: fixture.InMemory(".", f)}})
	return revision{Tree: tree, Inputs: config.Inputs{Variables: func([]string) map[string]cty.Value { return values }}}, err
}

// judge runs some rules on a change, under the preset "all".
func judge(base, now revision, rules []*Rule) []findings.Finding {
	shared := Examine(model.New(now.Tree, catalog.New(), now.Inputs), model.New(base.Tree, catalog.New(), base.Inputs), false)
	var all []findings.Finding
	for _, r := range rules {
		all = append(all, r.Check(shared, Question{All: true, Position: now.Tree.Position})...)
	}
	return findings.Merge(all)
}

func lintChange(tb testing.TB, before, after files, rules []*Rule) []findings.Finding {
	tb.Helper()
	var revisions []revision
	for _, f := range []files{before, after} {
		revision, err := f.revision()
		if err != nil {
			tb.Fatal(err)
		}
		revisions = append(revisions, revision)
	}
	return judge(revisions[0], revisions[1], rules)
}

func changeRules() []*Rule {
	return slices.DeleteFunc(slices.Clone(All), func(r *Rule) bool { return !r.AboutChange() })
}

func asLine(f findings.Finding) string {
	return fmt.Sprintf("%s:%d %s %s %s", f.At.Filename, f.At.Start.Line, f.Severity, f.Rule, f.Message)
}

func TestAChangeSpeaksForTheHazardOnItsObject(t *testing.T) {
	silenced := 0
	for name, s := range scenarios(t) {
		found, hazards := lintChange(t, s.before, s.after, All), lintChange(t, s.after, s.after, All)
		for _, f := range found {
			twin := func(other findings.Finding) bool {
				return other.Standing != findings.Change && other.Fault.Dir == f.Fault.Dir && other.Fault.Subject == f.Fault.Subject &&
					slices.Contains([]findings.Kind{findings.InUse, findings.NameTaken}, other.Fault.Kind)
			}
			if f.Standing != findings.Change {
				continue
			} else if at := slices.IndexFunc(found, twin); at >= 0 {
				t.Errorf("%s: both of\n%s\n%s", name, asLine(f), asLine(found[at]))
			} else if slices.ContainsFunc(hazards, twin) {
				silenced++
			}
		}
	}
	if silenced == 0 {
		t.Error("no scenario sets off a standing hazard")
	}
}

// withFix returns the files with one finding's fix made.
func (f files) withFix(fix []findings.Edit) files {
	fixed, edits := maps.Clone(f), make([]edit, len(fix))
	for at, one := range fix {
		edits[at] = edit{one.At, one.Text}
	}
	fixed[fix[0].At.Filename] = applied(f[fix[0].At.Filename], edits)
	return fixed
}

func TestNoFixSetsOffAChangeRule(t *testing.T) {
	faults := func(before, after files) []findings.Fault {
		var all []findings.Fault
		for _, f := range lintChange(t, before, after, changeRules()) {
			all = append(all, f.Fault)
		}
		return all
	}
	moves := 0
	for name, s := range scenarios(t) {
		standing := faults(s.before, s.after)
		for _, f := range lintChange(t, s.before, s.after, All) {
			if len(f.Fix) == 0 {
				continue
			} else if strings.Contains(f.Fix[0].Text, "moved {") {
				moves++
			}
			for _, fault := range faults(s.before, s.after.withFix(f.Fix)) {
				if fault == f.Fault || !slices.Contains(standing, fault) {
					t.Errorf("%s: the fix of\n%s\nleaves or makes %v", name, asLine(f), fault)
				}
			}
		}
	}
	if moves == 0 {
		t.Error("no scenario has a moved block for its fix")
	}
}

func TestARespellingIsNoChange(t *testing.T) {
	all := samples(t)
	for name, s := range scenarios(t) {
		all[name+"/before"], all[name+"/after"] = s.before, s.after
	}
	for name, respell := range map[string]respelling{
		"itself":            func(_ testing.TB, f files, _ *rand.Rand) files { return f },
		"CRLF":              eachFile(withCRLF),
		"a byte-order mark": eachFile(withMark),
		"another order":     shuffled,
		"values in locals":  eachFile(withLocals),
		"JSON":              inJSON,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for sample, f := range all {
				// The line ends of a heredoc are a part of its value.
				if name == "CRLF" && slices.ContainsFunc(f.names(), func(file string) bool { return strings.Contains(f[file], "<<") }) {
					continue
				}
				respelt := respell(t, f, rand.New(rand.NewPCG(1, uint64(len(sample)))))
				expectNoChange(t, sample, f, respelt)
				expectNoChange(t, sample+", backwards", respelt, f)
			}
		})
	}
}

// expectNoChange asks more than that the rules be quiet: no instance may be said to come, go or change.
func expectNoChange(t *testing.T, name string, before, after files) {
	t.Helper()
	base, errBase := before.revision()
	now, errNow := after.revision()
	if errBase != nil || errNow != nil {
		t.Fatal(name, errBase, errNow)
	}
	for _, f := range judge(base, now, changeRules()) {
		t.Errorf("%s: %s", name, asLine(f))
	}
	for _, o := range plan.Build(model.New(base.Tree, catalog.New(), base.Inputs), model.New(now.Tree, catalog.New(), now.Inputs), plan.Options{Updates: true})[0].Objects {
		if action := o.Action; action != plan.NoOp && action != plan.Unknown {
			t.Errorf("%s: %s is %s", name, o.Address, action)
		}
	}
}

// FuzzChanges changes two revisions of a root module, and of a module that it may call as ./child. Each finding must
// have a place in the new root, and each fix must leave a file that parses.
func FuzzChanges(f *testing.F) {
	all := scenarios(f)
	flatten := func(revision files) (root, child string) {
		for _, name := range revision.names() {
			if path.Ext(name) == ".tf" && path.Dir(name) == "." {
				root += localSource.ReplaceAllString(revision[name], `"./child"`) + "\n"
			} else if path.Ext(name) == ".tf" {
				child = revision[name]
			}
		}
		return root, child
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		oldRoot, oldChild := flatten(all[name].before)
		root, child := flatten(all[name].after)
		f.Add(oldRoot, oldChild, root, child)
	}
	// A moved block must not name what is no identifier.
	f.Add(`resource "aws_security_group" "a@" { name = "n" }`, "", `resource "aws_security_group" "a" { name = "n" }`, "")
	f.Fuzz(func(t *testing.T, oldRoot, oldChild, root, child string) {
		after := files{"main.tf": root, "child/main.tf": child}
		base, errBase := files{"main.tf": oldRoot, "child/main.tf": oldChild}.revision()
		now, errNow := after.revision()
		if errBase != nil || errNow != nil {
			t.Skip()
		}
		for _, found := range judge(base, now, changeRules()) {
			if found.At.Filename != "main.tf" || found.At.Start.Line < 1 || found.At.End.Byte > len(root) {
				t.Errorf("not in the root module: %s", asLine(found))
			}
			if len(found.Fix) > 0 {
				if _, err := after.withFix(found.Fix).revision(); err != nil {
					t.Errorf("the fix of %s\nbreaks the file: %v", asLine(found), err)
				}
			}
		}
	})
}

// BenchmarkChanges leaves out parsing. Each 10x should cost at most about twelve times its 1x.
func BenchmarkChanges(b *testing.B) {
	const (
		units = 50
		unit  = `
resource "aws_security_group" "g@" {
  name        = "${var.environment}-@"
  description = "OLD"
  vpc_id      = aws_vpc.main.id
  tags        = { Unit = "@" }
}
resource "aws_instance" "i@" {
  count                  = 2
  vpc_security_group_ids = [aws_security_group.g@.id]
}
`
	)
	for _, workload := range []struct {
		name string
		edit func(string) string
	}{
		{"harmless", func(text string) string { return strings.ReplaceAll(text, "Unit", "Part") }},
		{"one-replaced", func(text string) string { return strings.Replace(text, "OLD", "NEW", 1) }},
		{"all-replaced", func(text string) string { return strings.ReplaceAll(text, "OLD", "NEW") }},
		{"all-renamed", strings.NewReplacer(`"g`, `"h`, ".g", ".h").Replace},
	} {
		for _, scale := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dx", workload.name, scale), func(b *testing.B) {
				text := sharedInputs + numbered(units*scale, unit)
				base, _ := files{"main.tf": text}.revision()
				now, _ := files{"main.tf": workload.edit(text)}.revision()
				if found := judge(base, now, changeRules()); (len(found) == 0) != (workload.name == "harmless") {
					b.Fatalf("the workload draws %d findings", len(found))
				}
				b.ReportAllocs()
				for b.Loop() {
					judge(base, now, All)
				}
			})
		}
	}
}

package witness

import (
	"fmt"
	"regexp/syntax"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// load reads a root module, and a module in ./child if a second text is given.
func load(t *testing.T, root string, child ...string) *config.Tree {
	t.Helper()
	files := fstest.MapFS{"main.tf": {Data: []byte(root)}}
	for _, text := range child {
		files["child/main.tf"] = &fstest.MapFile{Data: []byte(text)}
	}
	tree, err := config.Load(config.Source{Files: config.Files{FS: files, Evaluator: lang.Evaluator{}}, Dir: "."})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// verdicts sums up the faults among some results, in the order of the source.
func verdicts(results []Result) string {
	var all []string
	for _, result := range results {
		if result.Fault != nil {
			all = append(all, summary(result.Fault))
		}
	}
	return strings.Join(all, "; ")
}

func summary(fault *Fault) string {
	words := []string{[...]string{Always: "always", AsGiven: "as given", ByDefaults: "by defaults", WithInput: "attested"}[fault.When]}
	if fault.Invented {
		words[0] = "invented"
	}
	for _, change := range fault.Input {
		switch {
		case change.Secret:
			words = append(words, change.Path+"=secret")
		case change.Other:
			words = append(words, fmt.Sprintf("%s!=%s", change.Path, change.Not))
		default:
			words = append(words, change.Path+"="+change.Value)
		}
	}
	return strings.Join(words, " ")
}

// counted has a resource with that count, and reads its first instance under a guard.
func counted(count, guard string) string {
	return fmt.Sprintf("resource \"terraform_data\" \"a\" { count = %s }\nlocals { id = %s ? terraform_data.a[0].id : null }\n", count, guard)
}

func variable(name, body string) string { return fmt.Sprintf("variable %q {\n%s\n}\n", name, body) }

func validated(fallback, condition string) string {
	return fmt.Sprintf("default = %s\nvalidation {\ncondition = %s\nerror_message = \"No.\"\n}", fallback, condition)
}

var (
	on    = variable("on", "default = true")
	zones = variable("zones", "type = list(string)\ndefault = [\"a\"]")

	failsOnBlank = variable("name", "default = null") + "locals { n = upper(var.name) }\n"
)

const queue = "resource \"aws_sqs_queue\" \"jobs\" {}\n"

func TestWhoseFaultItIs(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"no input has a say":        {counted("0", "true"), "always"},
		"the default fails":         {on + counted("var.on ? 0 : 1", "true"), "as given"},
		"either value of a switch":  {on + counted("var.on ? 1 : 0", "true"), "attested on=false"},
		"the same guard":            {on + counted("var.on ? 1 : 0", "var.on"), ""},
		"the same guard, respelt":   {zones + counted("length(var.zones)", "!(length(var.zones) < 1)"), ""},
		"a length that none tests":  {zones + counted("length(var.zones)", "true"), "invented zones=[]"},
		"a length that is tested":   {zones + counted("length(var.zones) > 0 ? 1 : 0", "true"), "attested zones=[]"},
		"a count that is a switch":  {variable("n", "default = 1") + counted("var.n", "true"), "attested n=0"},
		"a count that is a size":    {variable("n", "default = 2") + counted("var.n", "true"), "invented n=0"},
		"a validation rules it out": {variable("n", validated("1", "var.n > 0")) + counted("var.n", "true"), ""},
		"only an API knows":         {"data \"aws_subnets\" \"all\" {}\n" + counted("length(data.aws_subnets.all.ids)", "true"), ""},
		"both values of a required switch": {
			variable("on", "type = bool") + counted("var.on ? 0 : 1 - 1", "true"), "as given",
		},
		"a range that a switch empties":        {on + `locals { n = [for n in range(var.on ? 2 : 0) : n][0] }`, "attested on=false"},
		"literals in a block with no instance": {"resource \"terraform_data\" \"a\" {\ncount = 0\ninput = slice([1], 0, 2)\n}", "always"},
		"a call that is written to fail":       {on + `locals { n = var.on ? true : core::tobool("on must be true") }`, ""},
		"any other name": {
			variable("stage", `default = "live"`) + counted(`var.stage == "live" ? 1 : 0`, "true"), `attested stage!=["live"]`,
		},
		"a name that a table lacks": {
			variable("size", `default = "s"`) + "locals { n = { s = 1 }[var.size] }", `invented size="sample"`,
		},
		"a name that a validation allows and a table lacks": {
			variable("size", validated(`"s"`, `contains(["s", "l"], var.size)`)) + "locals { n = { s = 1 }[var.size] }", `attested size="l"`,
		},
		"null that two required inputs decide": {
			variable("names", "type = list(string)") + variable("on", "type = bool") + `locals { n = 1 + (contains(var.names, "a") || var.on ? 1 : null) }`,
			"invented names=[] on=false",
		},
		"a string that must be long": {
			variable("key", validated(`""`, `var.key == "" || length(var.key) >= 16`)) + counted(`var.key == "" ? 1 : 0`, "true"), `attested key="aaaaaaaaaaaaaaaaa"`,
		},
		"a string that must be short": {
			variable("key", validated(`""`, `length(var.key) < 3`)) + counted(`var.key == "" ? 1 : 0`, "true"), `attested key="aa"`,
		},
		"a string of one length": {
			variable("key", validated(`""`, `var.key == "" || length(var.key) == 12`)) + counted(`var.key == "" ? 1 : 0`, "true"), `attested key="aaaaaaaaaaaa"`,
		},
		"a guard that is off by one character": {
			variable("key", `default = ""`) + counted(`length(var.key) > 8 ? 1 : 0`, "length(var.key) >= 8"), `attested key="aaaaaaaa"`,
		},
		"the same guard on a string's length": {variable("key", `default = ""`) + counted(`length(var.key) > 8 ? 1 : 0`, "length(var.key) >= 9"), ""},
		"null that nothing attests":           {variable("name", `default = "a"`) + `locals { n = upper(var.name) }`, ""},
		"null that is tested for": {
			variable("name", `default = "a"`) + "locals {\nset = var.name != null\nn = upper(var.name)\n}", "attested name=null",
		},
		"null that is declared": {variable("name", "default = \"a\"\nnullable = true") + `locals { n = upper(var.name) }`, "attested name=null"},
		"the same on a switch":  {variable("on", "type = bool\ndefault = true\nnullable = true") + `locals { n = !var.on }`, ""},
		"null beside &&":        {variable("b", "type = bool\ndefault = null") + `locals { n = var.b && true ? 1 : 0 }`, ""},
		"null beside ||":        {variable("b", "type = bool\ndefault = null") + `locals { n = var.b || false ? 1 : 0 }`, "as given"},
		"a default, in a module that waits for its inputs":                  {on + variable("name", "") + counted("var.on ? 0 : 1", "true"), "by defaults"},
		"a blank default, in a module that leaves its provider to a caller": {failsOnBlank + queue, "by defaults"},
		"the same with a provider block":                                    {failsOnBlank + queue + `provider "aws" {}`, "as given"},
		"the same with a backend":                                           {failsOnBlank + queue + "terraform {\nbackend \"s3\" {}\n}", "as given"},
		"the same with a cloud block":                                       {failsOnBlank + queue + "terraform {\ncloud {}\n}", "as given"},
		"the same with no provider to leave":                                {failsOnBlank + `resource "terraform_data" "a" {}`, "as given"},
		"a default that is meant for use, in such a module":                 {zones + queue + "locals { n = var.zones[1] }", "as given"},
		"an optional attribute": {
			variable("sites", "type = map(object({ host = optional(string), port = optional(number) }))\ndefault = {}") +
				`locals { n = [for site in var.sites : upper(site.host)] }`, "attested sites={ sample = { host = null } }",
		},
		"a switch without what it needs": {
			variable("on", "default = false") + variable("name", "default = null") + `locals { n = var.on ? upper(var.name) : "" }`,
			"invented on=true",
		},
		"settings without what they need": {
			variable("on", "default = false") + variable("path", `default = ""`) + counted("var.on ? 1 : 0", `var.path != ""`), `invented path!=[]`,
		},
		"settings under a guard that gets it wrong": {
			variable("on", "default = false") + variable("path", `default = ""`) + counted("var.on ? 1 : 0", `var.on || var.path != ""`), `attested path!=[]`,
		},
		"only the changes that are needed": {
			on + variable("off", "default = false") + variable("idle", "default = true") +
				counted("var.on ? 1 : 0", "var.off && (var.idle || !var.idle)"), "attested off=true on=false",
		},
		"a sensitive value": {
			variable("key", "sensitive = true\ndefault = \"hunter2\"") + variable("copy", `default = "x"`) +
				counted("var.copy == var.key ? 0 : 1", "true"), "attested copy=secret",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tree := load(t, c.source)
			if got := verdicts(New(tree, Options{Invented: true}).Results()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			// The search that invents nothing finds the same, without the caller's mistakes.
			if strings.HasPrefix(c.want, "invented") {
				c.want = ""
			}
			if got := verdicts(New(tree, Options{}).Results()); got != c.want {
				t.Errorf("without invented inputs, got %q, want %q", got, c.want)
			}
		})
	}
}

func TestNothingFailsInAModuleThatRejectsItsInputs(t *testing.T) {
	root := variable("n", validated("3", "var.n == 3")) + "module \"m\" {\nsource = \"./child\"\nn = var.n\n}\n"
	for limit, want := range map[string]string{"2": "", "4": "always"} {
		tree := load(t, root, variable("n", validated("1", "var.n < "+limit))+counted("0", "true"))
		if got := verdicts(New(tree, Options{}).Results()); got != want {
			t.Errorf("under a limit of %s, got %q, want %q", limit, got, want)
		}
	}
}

func TestWhatACallerFixesStaysFixed(t *testing.T) {
	for argument, want := range map[string]string{"true": "", "false": "always", "!var.quiet": "attested quiet=true"} {
		root := variable("quiet", "default = false") + fmt.Sprintf("module \"m\" {\nsource = \"./child\"\non = %s\n}\n", argument)
		tree := load(t, root, on+counted("var.on ? 1 : 0", "true"))
		if got := verdicts(New(tree, Options{Invented: true}).Results()); got != want {
			t.Errorf("with on = %s, got %q, want %q", argument, got, want)
		}
	}
}

func TestAKeyFromTfvarsIsNotShown(t *testing.T) {
	tree := load(t, variable("size", "type = string")+"locals { n = { s = 1 }[var.size] }")
	given := func([]string) map[string]cty.Value { return map[string]cty.Value{"size": cty.StringVal("private")} }
	results := New(tree, Options{Inputs: config.Inputs{Variables: given}}).Results()
	if len(results) != 1 || results[0].Fault == nil {
		t.Fatalf("got %q, want one fault", verdicts(results))
	}
	if fault := results[0].Fault; fault.When != AsGiven || fault.FailingKey != "" {
		t.Errorf("got %s with the key %q, want a fault as given without its key", summary(fault), fault.FailingKey)
	}
}

func TestARealKeyIsNeverTakenForAMadeUpOne(t *testing.T) {
	for _, key := range []string{"other", "sample", "Sample2", "sample-specimen"} {
		source := on + `locals {
			rows = { for k, v in jsondecode(file("rows.json")) : k => v if var.on || v }
			all  = [for k in keys(jsondecode(file("rows.json"))) : local.rows[k]]
			one  = local.named[var.name]
			named = { for k, v in jsondecode(file("rows.json")) : k => v if v }
		}` + "\n" + variable("name", validated(`"kept"`, `contains(keys(jsondecode(file("rows.json"))), var.name)`))
		files := fstest.MapFS{
			"main.tf":   {Data: []byte(source)},
			"rows.json": {Data: fmt.Appendf(nil, `{"kept": true, %q: false}`, key)},
		}
		tree, err := config.Load(config.Source{Files: config.Files{FS: files}, Dir: "."})
		if err != nil {
			t.Fatal(err)
		}
		// The name is not shown, since git does not track the file.
		const want = "attested on=false; attested name=secret"
		if got := verdicts(New(tree, Options{}).Results()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAndGuardsOnlyOnEnginesThatShortCircuit(t *testing.T) {
	s := New(load(t, zones+`locals { first = length(var.zones) > 0 && var.zones[0] == "a" }`), Options{})
	if now, eager := verdicts(s.Results()), verdicts(s.OnEagerEngines()); now != "" || eager != "attested zones=[]" {
		t.Errorf("got %q, and %q on eager engines", now, eager)
	}
}

func TestSitesThatAreWrittenAlikeKeepTheirOwnVerdicts(t *testing.T) {
	// The search looks past the count of a resource, as validation does, and not past that of a call.
	resource := "resource \"terraform_data\" \"a\" {\ncount = 0\ninput = slice([1], 0, 2)\n}\n"
	call := "module \"m\" {\nsource = \"./child\"\ncount = 0\ninput = slice([1], 0, 2)\n}\n"
	// Both calls are given the same null, and only one of them refuses it.
	refuses := "locals { a = upper(var.name) }\n"
	accepts := "locals { b = format(\"%v\", var.name) }\n"
	name := variable("name", "default = null")
	for source, want := range map[string]string{
		resource + call: "always", call + resource: "always",
		name + refuses + accepts: "as given", name + accepts + refuses: "as given",
	} {
		if got := verdicts(New(load(t, source, ""), Options{}).Results()); got != want {
			t.Errorf("%s: want %q, got %q", source, want, got)
		}
	}
}

func TestOnlyTheLoopsOwnKeyCannotComeTwice(t *testing.T) {
	for loop, want := range map[string]string{
		`for k, v in toset([["a", "x"], ["a", "y"]]) : k[0] => v`: "always",
		`for k, v in ["a", "b"] : "k" => v`:                       "always",
		`for k, v in ["a", "b"] : k => v`:                         "",
	} {
		if got := verdicts(New(load(t, "locals { m = { "+loop+" } }"), Options{}).Results()); got != want {
			t.Errorf("%s: want %q, got %q", loop, want, got)
		}
	}
}

func TestExclusive(t *testing.T) {
	for other, want := range map[string]bool{"var.on ? 0 : 1": true, "var.on ? 1 : 0": false, "length(var.zones)": false} {
		tree := load(t, on+zones+counted("var.on ? 1 : 0", "var.on")+fmt.Sprintf(`resource "terraform_data" "b" { count = %s }`, other))
		if got := New(tree, Options{}).Exclusive(tree.Resources()[0], tree.Resources()[1]); got != want {
			t.Errorf("beside count = %s, Exclusive is %t", other, got)
		}
	}
}

func TestACostlySiteDoesNotHideAPlainOne(t *testing.T) {
	const cube = "locals {\nall = range(1000)\ncube = [for a in local.all : [for b in local.all : [for c in local.all : [1][a * b * c * 0]]]]\n}\n"
	results := New(load(t, cube+on+counted("var.on ? 1 : 0", "true")), Options{}).Results()
	if got := verdicts(results); got != "attested on=false" {
		t.Errorf("got %q, want the plain fault alone", got)
	}
	for _, result := range results {
		if result.Form == Bracket && result.Fault == nil && result.Limit == "" {
			t.Errorf("the search of line %d cannot have ended, and names no limit", result.Range.Start.Line)
		}
	}
}

func TestADefaultIsComputedWithinLimits(t *testing.T) {
	const levels = 12
	huge := strings.Repeat("[for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : ", levels) + "1" + strings.Repeat("]", levels)
	source := variable("huge", "default = "+huge) + variable("on", "default = 1 < 2") + counted("var.on ? 0 : 1", "true")
	if got := verdicts(New(load(t, source), Options{}).Results()); got != "as given" {
		t.Errorf("got %q, want the fault of the small default", got)
	}
}

func TestSamplesOfAPattern(t *testing.T) {
	for source, want := range map[string][]string{"^(dev|prod)$": {"dev", "prod"}, "^eu-[a-z]+-[12]$": {"eu-a-1"}, "ab?c{2}": {"abcc", "acc"}} {
		parsed, err := syntax.Parse(source, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, samples(parsed)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", source, diff)
		}
	}
}

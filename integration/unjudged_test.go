package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"tflint-ruleset-lifecycle/internal/lang"
)

// unjudged returns the What of each thing that a run did not judge.
func (w workspace) unjudged(t *testing.T) string {
	t.Helper()
	var report struct {
		Unjudged []struct{ Module, What, Why, Cure string }
	}
	r := w.cli(t, "check", "--format=json")
	if err := json.Unmarshal([]byte(r.Stdout), &report); err != nil || r.Status == exitError {
		t.Fatal(err, r)
	}
	var all []string
	for _, u := range report.Unjudged {
		if all = append(all, u.What); u.Module == "" || u.Why == "" || u.Cure == "" {
			t.Errorf("%+v is incomplete", u)
		}
	}
	return strings.Join(all, ", ")
}

func remoteCall(name, version, size string) files {
	const call = "module %q {\n  source  = \"example/db/aws\"\n  version = %q\n  size    = %s\n}\n"
	return files{"main.tf": fmt.Sprintf(call, name, version, size), "locals.tf": "locals {\n  size = 1\n}\n"}
}

func TestUnjudgedIsWhatChangedAndCouldNotBeCompared(t *testing.T) {
	t.Parallel()
	counted := func(count string) files {
		return files{"main.tf": "variable \"n\" {}\nvariable \"m\" {}\nresource \"aws_instance\" \"a\" {\n  count = " + count + "\n}\n"}
	}
	unit := func(ref string) files {
		return files{"live/terragrunt.hcl": `terraform { source = "git::https://example.com/app.git?ref=` + ref + `" }`}
	}
	settings := func(text string) files { return service.with(configFile, text) }
	declared := func(typ string) files {
		return settings(pluginConfig("store = { " + typ + ` = { loses = "its rows" } }`))
	}
	tableWith := func(schema string) files {
		return files{"main.tf": `resource "google_bigquery_table" "t" { schema = file("s.json") }`, "s.json": schema}
	}
	linked := func(output, value string) files {
		return files{
			"base/main.tf": fmt.Sprintf("output %q { value = %q }", output, value),
			"reader/main.tf": `data "terraform_remote_state" "s" {
  backend = "local"
  config  = { path = "../base/terraform.tfstate" }
}
resource "aws_s3_bucket" "b" {
  bucket = "orders-${try(data.terraform_remote_state.s.outputs.name, "")}"
  tags   = { stage = try(data.terraform_remote_state.s.outputs.tag, "") }
}`,
		}
	}
	padding := strings.Repeat(" ", lang.MaxText)
	ruleOff := settings("rule \"" + wedge + "\" {\n  enabled = false\n}\n")
	db, prod := remoteCall("db", "1.0.0", "local.size"), withPort.with("prod.tfvars", "port = 80")
	const moved = "moved {\n  from = module.db\n  to   = module.data\n}\n"
	for name, test := range map[string]struct {
		before, after files
		want          string
	}{
		"a new version":       {db, remoteCall("db", "2.0.0", "local.size"), "module.db"},
		"a new argument":      {db, db.with("locals.tf", "locals {\n  size = 2\n}\n"), "module.db"},
		"an argument respelt": {db, remoteCall("db", "1.0.0", "1"), ""},
		"a removed call":      {db, db.with("main.tf", ""), "module.db"},
		"a new call":          {db.with("main.tf", ""), db, ""},
		"a moved call":        {db, remoteCall("data", "1.0.0", "local.size").with("moved.tf", moved), ""},
		"an edit beside a call": {
			remoteCall("db", "1.0.0", "uuid()"), remoteCall("db", "1.0.0", "uuid()").with("locals.tf", ""), "",
		},
		"an edit that may replace a store": {volume("var.a", 1), volume("var.b", 1), "aws_ebs_volume.v"},
		"another edit to that store":       {volume("var.a", 1), volume("var.a", 2), ""},
		"a data file behind a store":       {tableWith(`[{"name": "a"}]`), tableWith(`[{"name": "b"}]`), "google_bigquery_table.t"},
		"a data file past the limit":       {tableWith("[]" + padding), tableWith("[{}]" + padding), "the change"},
		"an output that names a store":     {linked("name", "a"), linked("name", "b"), "the outputs"},
		"an output that tags it":           {linked("tag", "a"), linked("tag", "b"), ""},
		"an unknown count":                 {counted("var.n"), counted("var.m"), "aws_instance.a"},
		"a count that turns unknown":       {counted("2"), counted("var.m"), "aws_instance.a"},
		"an edit beside a count":           {counted("var.n"), counted("var.n").with("more.tf", "locals {}"), ""},
		"a base that does not parse":       {service.with("more.tf", "locals {"), service, "the module"},
		"a deleted environment":            {prod.with("dev.tfvars", "port = 1"), prod, "dev.tfvars"},
		"an encrypted environment": {
			prod.with("dev.tfvars", "\x00a"), prod.with("dev.tfvars", "\x00b"), "dev.tfvars",
		},
		"an edit beside that": {
			prod.with("dev.tfvars", "\x00a"), joined(prod, files{"dev.tfvars": "\x00a", "more.tf": "#"}), "",
		},
		"a deleted root":          {rootIn("a", "", 80), files{}, "the module"},
		"a deleted library":       {joined(service, files{"lib/main.tf": goodIndex}), service, ""},
		"another state":           {rootIn("a", `key = "a"`, 80), rootIn("a", `key = "b"`, 81), "the backend"},
		"a move to another state": {rootIn("a", `key = "a"`, 80), rootIn("b", `key = "b"`, 81), "the module"},
		"an emptied module":       {service, files{"group.tf": ""}, "the change"},
		"a remote unit":           {unit("v1"), unit("v2"), "live/terragrunt.hcl"},
		"an edit beside a unit":   {unit("v1"), joined(unit("v1"), service), ""},
		"a deleted unit":          {joined(unit("v1"), service), service, "live/terragrunt.hcl"},
		"a rule switched off":     {service, ruleOff, wedge + " in .tflint.hcl"},
		"a rule that was off":     {ruleOff, ruleOff.with("more.tf", "locals {}"), ""},
		"a rule that comments may now silence": {
			settings("rule \"" + wedge + "\" {\n  enabled = true\n  ignorable = false\n}\n"), settings(""),
			"ignorable = false of " + wedge + " in .tflint.hcl",
		},
		"the base switched off": {
			service, settings(pluginConfig(`base = "none"`)), "the comparison with the base in .tflint.hcl",
		},
		"a declaration that is removed": {declared("acme_db"), declared("acme_disk"), "store acme_db in .tflint.hcl"},
		"a declaration of a new type":   {service, declared("acme_db"), ""},
		"a declaration of a known type": {service, declared("aws_s3_bucket"), "store aws_s3_bucket in .tflint.hcl"},
		"the base set to HEAD":          {service, settings(pluginConfig(`base = "HEAD"`)), "base in .tflint.hcl"},
		"a new module's own settings": {
			service, service.with("new/main.tf", goodIndex).with("new/"+configFile, ruleOff[configFile]), "",
		},
		"a rule switched off in a move": {
			rootIn("a", "", 80), rootIn("b", "", 81).with("b/"+configFile, ruleOff[configFile]), wedge + " in .tflint.hcl",
		},
		"a count that tfvars change": {
			counted("var.n + var.m").with("terraform.tfvars", "n = 2"), counted("var.n + var.m").with("terraform.tfvars", "n = 1"), "aws_instance.a",
		},
		"a called module that is gone": {
			files{"main.tf": callTo("./lib"), "lib/main.tf": goodIndex}, files{"main.tf": callTo("./lib")}, "module.m",
		},
		"calls left out": {
			service, settings("config {\n  call_module_type = \"none\"\n}\n"), "call_module_type in .tflint.hcl",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := newChange(t, test.before, test.after).unjudged(t); got != test.want {
				t.Errorf("not judged: %q, want %q", got, test.want)
			}
		})
	}
}

func TestUnjudgedIsInEveryFormat(t *testing.T) {
	t.Parallel()
	w := newChange(t, remoteCall("db", "1.0.0", "1"), remoteCall("db", "2.0.0", "1"))
	for format, want := range map[string]string{
		"default":    "1 change not judged",
		"compact":    "Not judged: module.db.",
		"json":       `"commit":"` + w.git(t, "rev-parse HEAD"),
		"sarif":      `"ruleId": "not_judged"`,
		"github":     "::notice file=main.tf,line=1,",
		"checkstyle": `source="not_judged"`,
		"junit":      `<skipped message="Not judged: module.db.`,
	} {
		w.checkNew(t, "--format="+format).expect(t, exitClean, want)
	}
	w.checkNew(t, "--strict").expect(t, exitError, "Not judged")
}

func TestUnjudgedBlockIsPrintedOnce(t *testing.T) {
	t.Parallel()
	shared := func(version string) files {
		return files{
			"a/main.tf": callTo("../lib"), "b/main.tf": callTo("../lib"), "lib/main.tf": remoteCall("db", version, "1")["main.tf"],
		}
	}
	r := newChange(t, shared("1.0.0"), shared("2.0.0")).checkNew(t)
	if r.expect(t, exitClean, "one of 2 uses of lib/main.tf:1"); strings.Count(r.Stderr, "Not judged") != 1 {
		t.Error(r)
	}
}

func TestUnjudgedUnderAGitFilter(t *testing.T) {
	t.Parallel()
	w := newRepository(t)
	for _, way := range []string{"clean", "smudge"} {
		w.run(t, "git", "config", "filter.crypt."+way, "tr a-mn-z n-za-m").expect(t, 0)
	}
	writeFilesIn(t, w.dir, files{"terraform.tfvars": "port = 80\n"})
	w.backdate(t, "terraform.tfvars")
	w.commit(t, withPort.with(".gitattributes", "*.tfvars filter=crypt\n")).expect(t, 0)
	for _, step := range []struct{ file, text, want string }{
		{"more.tf", "locals {}\n", ""},
		{"terraform.tfvars", "port = 81\n", "terraform.tfvars"},
	} {
		writeFilesIn(t, w.dir, files{step.file: step.text})
		if got := w.unjudged(t); got != step.want {
			t.Errorf("after an edit of %s, not judged: %q, want %q", step.file, got, step.want)
		}
	}
}

// backdate makes a file older than the index, so that git trusts its record of it.
func (w workspace) backdate(t *testing.T, name string) {
	t.Helper()
	if err := os.Chtimes(w.path(name), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
}

func TestUnjudgedSubmoduleThatIsNotCheckedOut(t *testing.T) {
	t.Parallel()
	library, origin := withTopic(t, "main"), newRepository(t)
	for _, dir := range []string{"lib", "theme"} {
		origin.git(t, "submodule add "+library.dir+" "+dir)
	}
	origin.commit(t, files{"main.tf": callTo("./lib")}).expect(t, 0)
	origin.git(t, "checkout -b topic")
	origin.git(t, "submodule foreach git checkout origin/topic")
	origin.commit(t, nil).expect(t, 0)
	origin.git(t, "checkout -")

	w := origin.clone(t, "--branch=topic")
	if got := w.unjudged(t); got != "lib" {
		t.Errorf("not judged: %q", got)
	}
	w.git(t, "submodule update --init")
	w.checkNew(t).expect(t, exitFindings, wedge)
}

func volume(zone string, size int) files {
	const text = "variable \"a\" {}\nvariable \"b\" {}\nresource \"aws_ebs_volume\" \"v\" {\n  availability_zone = %s\n  size = %d\n}\n"
	return files{"main.tf": fmt.Sprintf(text, zone, size)}
}

func TestAnEditOfAnInputThatOnlyARunKnowsIsUnjudged(t *testing.T) {
	t.Parallel()
	const store = "aws_ebs_volume.v"
	unit := func(inputs string) files {
		return joined(volume("var.a", 1), files{
			"live/terragrunt.hcl": "terraform { source = \"..\" }\ndependency \"net\" { config_path = \"../«net»\" }\n" + inputs,
			"live/common.hcl":     `inputs = { a = get_env("«COMMON»") }`,
			"live/secret.yaml":    "zone: «cipher»",
		})
	}
	for name, test := range map[string]struct{ inputs, edited, want string }{
		"a known part":           {`inputs = { a = "«eu»-${get_aws_account_id()}" }`, "eu", store},
		"a fallback":             {`inputs = { a = get_env("ZONE", "«eu»") }`, "eu", store},
		"another output":         {`inputs = { a = dependency.net.outputs.«zone» }`, "zone", store},
		"another dependency":     {`inputs = { a = dependency.net.outputs.zone }`, "net", store},
		"an encrypted file":      {`inputs = { a = yamldecode(sops_decrypt_file("secret.yaml")).zone }`, "cipher", store},
		"the inputs of a file":   {`inputs = read_terragrunt_config("common.hcl").inputs`, "COMMON", store},
		"all inputs at once":     {`inputs = jsondecode(run_cmd("«inputs.sh»"))`, "inputs.sh", store},
		"another input":          {`inputs = { a = get_env("A"), b = get_env("«B»") }`, "B", ""},
		"a dependency beside it": {`inputs = { a = get_env("A") }`, "net", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			unmarked := strings.NewReplacer("«", "", "»", "")
			before, after := files{}, files{}
			for name, text := range unit(test.inputs) {
				before[name] = unmarked.Replace(text)
				after[name] = unmarked.Replace(strings.ReplaceAll(text, "«"+test.edited+"»", "edited"))
			}
			if got := newChange(t, before, after).unjudged(t); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

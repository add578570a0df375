package repo

import (
	"os"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/config"
)

// compare returns the module in a folder as it is, and as HEAD has it.
func compare(t *testing.T, dir string) (now, before *config.Tree, err error) {
	t.Helper()
	r := open(t)
	base, err := r.Base("HEAD", dir)
	must(t, err)
	now = load(t, r, dir)
	environments, err := Environments(now, Given{Units: r.Units(dir)})
	must(t, err)
	before, err = base.Before(now, environments)
	return now, before, err
}

func TestOnlyAChangedModuleIsRead(t *testing.T) {
	const deleted = "deleted"
	committed := texts{
		".gitignore": "override.tf\nlocal.auto.tfvars\ncache/\n",
		"app/main.tf": calls("../lib") + `
variable "env" {}
locals {
  pem   = file("../certs/site.pem")
  table = file("${path.module}/tables/${var.env}.yaml")
}
`,
		"app/.terraform.lock.hcl": "", "app/extra.tf": "", "app/linked.tf": "-> ../shared/a.tf", "shared/a.tf": "", "shared/b.tf": "# other",
		"app/terraform.tfvars": "", "app/env/prod.tfvars": `env = "prod"`, "app/tables/dev.yaml": "a: 1\n", "app/README.md": "",
		"lib/main.tf": "", "other/main.tf": "", "certs/site.pem": "old\n",
		"live/terragrunt.hcl": `terraform { source = "../app" }`,
	}
	enterCommitted(t, committed)
	for _, test := range []struct {
		name, text string
		changed    bool
	}{
		{"app/README.md", "new", false},
		{"other/main.tf", "# new", false},
		{"app/override.tf", "# ignored", false},
		{"app/local.auto.tfvars", `env = "ignored"`, false},
		{"app/.terraform/environment", "dev", false},
		{"app/tables/notes.txt", "new", false},
		{"app/main.tf", strings.ReplaceAll(committed["app/main.tf"], "\n", "\r\n"), false},
		{"certs/site.pem", "old\r\n", false},
		{"app/extra.tf", "# edited", true},
		{"app/extra.tf", deleted, true},
		{"app/extra.tofu", "", true},
		{"app/linked.tf", "-> ../shared/b.tf", true},
		{"shared/a.tf", "# edited", true},
		{"lib/main.tf", "# edited", true},
		{"lib", deleted, true},
		{"certs/site.pem", "new\n", true},
		{"app/tables/dev.yaml", "a: 2\n", true},
		{"app/tables/dev.yaml", deleted, true},
		{"app/tables/new/dev.yaml", "a: 1", true},
		{"app/tables/cache/dev.yaml", "ignored: 1", false},
		{"app/.terraform.lock.hcl", "# upgraded", true},
		{"app/terraform.tfvars", deleted, true},
		{"app/new.auto.tfvars.json", "{}", true},
		{"app/env/prod.tfvars", `env = "production"`, true},
		{"app/env/prod.tfvars", "env = \"production\"\n# " + strings.Repeat("x", maxCompared), true},
		{"live/terragrunt.hcl", committed["live/terragrunt.hcl"] + "\ninputs = {}", true},
	} {
		if test.text == deleted {
			must(t, os.RemoveAll(test.name))
		} else {
			write(t, texts{test.name: test.text})
		}
		if _, before, err := compare(t, "app"); err != nil || (before != nil) != test.changed {
			t.Errorf("with %s as %.80q: read is %v, %v; want %v", test.name, test.text, before != nil, err, test.changed)
		}
		run(t, "clean", "--quiet", "-dfx")
		run(t, "checkout", "--quiet", "--force", ".")
	}
}

func TestBothSidesShareWhatIsTheSame(t *testing.T) {
	enterCommitted(t, texts{"same.tf": `output "same" { value = 1 }`, "edited.tf": "locals {\n  text = <<EOT\nline\nEOT\n}\n"})
	write(t, texts{"edited.tf": "# edited\r\nlocals {\r\n  text = <<EOT\r\nline\r\nEOT\r\n}\r\n"})
	now, before, err := compare(t, ".")
	must(t, err)
	if now.Root.Outputs["same"] != before.Root.Outputs["same"] {
		t.Error("a file that is the same was parsed twice")
	}
	if a, b := config.Format(now.Root.Locals["text"].Expr), config.Format(before.Root.Locals["text"].Expr); a != b {
		t.Errorf("the line ends of a checkout turn %s into %s", b, a)
	}
}

func TestABaseThatDoesNotParse(t *testing.T) {
	enterCommitted(t, texts{"main.tf": calls("./lib"), "lib/main.tf": "resource {"})
	write(t, texts{"lib/main.tf": ""})
	for _, dir := range []string{".", "lib"} {
		if _, before, err := compare(t, dir); before != nil || err == nil || !strings.Contains(err.Error(), "main.tf:1") {
			t.Errorf("%s gives %v, %v", dir, before, err)
		}
	}
}

func TestARemoteModuleIsReadOnlyWhenBothSidesAskForTheSame(t *testing.T) {
	call := func(name, source, version string) string {
		return "module \"" + name + "\" {\n source = \"" + source + "\"\n version = \"" + version + "\"\n}\n"
	}
	enterCommitted(t, texts{"main.tf": call("same", "a/same/aws", "1.0.0") + call("raised", "a/raised/aws", ">= 1") + call("old", "a/renamed/aws", "1.0.0")})
	write(t, texts{
		"main.tf": call("same", "a/same/aws", "1.0.0") + call("raised", "a/raised/aws", ">= 2") + call("new", "a/renamed/aws", "1.0.0"),
		".terraform/modules/modules.json": `{"Modules": [
			{"Key": "same", "Version": "1.0.0", "Dir": ".terraform/modules/m"},
			{"Key": "raised", "Version": "2.0.0", "Dir": ".terraform/modules/m"},
			{"Key": "new", "Version": "1.0.0", "Dir": ".terraform/modules/m"}]}`,
		".terraform/modules/m/main.tf": "",
	})
	_, before, err := compare(t, ".")
	must(t, err)
	if before.Root.CallNamed("same").Child == nil || before.Root.CallNamed("old").Child == nil {
		t.Error("a module that is the same on both sides is unread")
	}
	if unread := before.Root.CallNamed("raised").Unread; unread == nil || unread.Reason != config.Differs {
		t.Errorf("a module with a new version is %v", unread)
	}
}

func TestARootThatMovedIsFoundByItsState(t *testing.T) {
	backend := func(key string) string { return "terraform {\n backend \"s3\" { key = \"" + key + "\" }\n}\n" }
	enterCommitted(t, texts{"old/main.tf": backend("app"), "staging/main.tf": backend("staging")})
	run(t, "rm", "--quiet", "-r", "old", "staging")
	write(t, texts{"live/app/main.tf": backend("app"), "qa/main.tf": backend("qa"), "new/main.tf": ""})
	if _, before, err := compare(t, "live/app"); before == nil || before.Dir != "old" {
		t.Errorf("the module that moved has the base %v, %v", before, err)
	}
	for _, dir := range []string{"qa", "new"} {
		if _, before, err := compare(t, dir); before != nil || err != nil {
			t.Errorf("%s is new, and has the base %v, %v", dir, before, err)
		}
	}
}

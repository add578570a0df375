package repo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func dirsOf(modules []Module) string {
	var dirs []string
	for _, module := range modules {
		dirs = append(dirs, filepath.ToSlash(module.Dir))
	}
	return strings.Join(dirs, " ")
}

func expectRequest(t *testing.T, want string, request Request) Selection {
	t.Helper()
	selection, err := open(t).Select(request)
	if got := dirsOf(selection.Modules); err != nil || got != want {
		t.Errorf("%q %q without %q selects %q, %v; want %q", request.Paths, request.Touched, request.Exclude, got, err, want)
	}
	return selection
}

func expectSelected(t *testing.T, want string, paths ...string) Selection {
	t.Helper()
	return expectRequest(t, want, Request{Paths: paths})
}

func expectTouched(t *testing.T, want string, files ...string) {
	t.Helper()
	expectRequest(t, want, Request{Touched: files})
}

var repository = texts{
	".hidden/lib/main.tf":            "",
	".hidden/live/main.tf":           calls("../lib"),
	"docs/README.md":                 "",
	"live/.tflint.hcl":               "",
	"live/a/main.tf":                 calls("../../lib/mid", "owner/remote/aws"),
	"live/a/.terraform/m/main.tf":    calls("../../../../lib/leaf"),
	"live/a/inputs/prod.tfvars":      "",
	"live/b/main.tofu":               "# " + strings.ReplaceAll(calls("../../lib/leaf"), "\n", "\n# "),
	"lib/leaf/main.tf":               "",
	"lib/mid/main.tf":                calls("../leaf"),
	"lib/loop/main.tf":               calls("../pool"),
	"lib/pool/main.tf":               calls("../loop"),
	"lib/leaf/templates/script.tmpl": "",
}

func TestSelect(t *testing.T) {
	enterCommitted(t, repository)
	expectSelected(t, "lib/leaf lib/loop lib/mid lib/pool live/a live/b", ".")
	expectSelected(t, "lib/leaf lib/mid live/a", "lib/leaf/main.tf")
	expectSelected(t, "lib/leaf lib/mid live/a", "lib/leaf/templates")
	expectSelected(t, "lib/mid live/a", "lib/mid/deleted.tf", "lib/mid/")
	expectSelected(t, "lib/loop lib/pool", "lib/pool")
	expectSelected(t, "live/a", "live/a/inputs/prod.tfvars")
	expectSelected(t, "live/a live/b", "live/.tflint.hcl")
	expectSelected(t, ".hidden/lib .hidden/live", ".hidden/lib/main.tf")
	// A commit names a submodule by its folder.
	expectTouched(t, "lib/leaf lib/mid live/a", "lib/leaf")
	expectTouched(t, "live/a", "live/a/inputs/prod.tfvars", "live/a/.terraform.lock.hcl")
	expectTouched(t, "", "lib/leaf/templates/script.tmpl", "docs/README.md", "absent/main.tf")

	if got := expectSelected(t, "", "docs", "docs/README.md").Empty; len(got) != 2 {
		t.Errorf("the paths without a module are %q", got)
	}
	for _, path := range []string{"absent", "absent/main.tf"} {
		if _, err := open(t).Select(Request{Paths: []string{path}}); err == nil {
			t.Errorf("%s is no error", path)
		}
	}
}

func TestADeletedModuleSelectsItsCallers(t *testing.T) {
	enterCommitted(t, repository)
	must(t, os.RemoveAll("lib/leaf"))
	expectSelected(t, "lib/mid live/a", "lib/leaf")
	expectSelected(t, "lib/mid live/a", "lib/leaf/main.tf")
	commit(t, nil)
	expectRequest(t, "lib/mid live/a", Request{Paths: []string{"lib/leaf/main.tf"}, Base: "HEAD^"})
}

func TestAFileSelectsTheModulesThatReadIt(t *testing.T) {
	enter(t, texts{
		"certs/site.pem": "", "certs/other.pem": "", "tables/dev.yaml": "", "tables/notes.md": "", "keys/prod.pub": "",
		"direct/main.tf":      `locals { pem = file("${path.module}/../certs/site.pem") }`,
		"caller/main.tf":      calls("../direct"),
		"table/locals.tf":     `locals { dir = "../tables" }`,
		"table/main.tf":       `locals { table = yamldecode(file(format("%s/%s.yaml", local.dir, terraform.workspace))) }`,
		"passes/main.tf":      "module \"m\" {\n source = \"../reader\"\n path = \"../certs/other.pem\"\n}",
		"reader/main.tf":      "variable \"path\" {}\nlocals { hash = filesha256(var.path) }",
		"reader/prod.tfvars":  `path = "../keys/prod.pub"`,
		"sets/main.tf":        `locals { all = fileset(path.module, "rules/*.json") }`,
		"sets/rules/one.json": "",
	})
	expectTouched(t, "caller direct", "certs/site.pem")
	expectTouched(t, "passes", "certs/other.pem")
	expectTouched(t, "table", "tables/dev.yaml", "tables/deleted.yaml")
	expectTouched(t, "passes reader", "keys/prod.pub")
	expectTouched(t, "sets", "sets/rules/one.json")
	expectTouched(t, "", "tables/notes.md", "sets/README.md")
	expectSelected(t, "caller direct passes", "certs")
}

func TestSelectFindsSourcesInAnySpelling(t *testing.T) {
	enter(t, texts{
		"lib/m/main.tf":      "",
		"computed/locals.tf": `locals { lib = "../lib" }`,
		"computed/main.tf":   `module "m" { source = "${local.lib}/m" }`,
		"json/main.tf.json":  "\uFEFF" + `{"module": {"m": {"source" : "../lib/m"}}}`,
		"saved/main.tf":      "\uFEFFmodule m {\r\n\tsource\t=\"..\\\\lib\\\\m\"\r\n}\r\n",
		"upload/main.tf":     `data "archive_file" "zip" { source = "../lib/m" }`,
	})
	expectSelected(t, "computed json lib/m saved", "lib/m")
}

func TestTerragruntFilesSelectTheirModules(t *testing.T) {
	enter(t, texts{
		"modules/app/main.tf": "", "modules/db/main.tf": "",
		"live/root.hcl":                `inputs = yamldecode(file("${get_parent_terragrunt_dir()}/common.yaml"))`,
		"live/common.yaml":             "a: 1",
		"live/prod/app/terragrunt.hcl": "include { path = find_in_parent_folders(\"root.hcl\") }\nterraform { source = \"../../../modules//app\" }",
		"live/prod/db/terragrunt.hcl":  `terraform { source = "../../../modules/db" }`,
		"live/prod/dns/terragrunt.hcl": `terraform { source = "git::https://example.com/dns.git" }`,
	})
	expectSelected(t, "modules/app modules/db", "live")
	expectSelected(t, "modules/db", "live/prod/db/terragrunt.hcl")
	expectTouched(t, "modules/app", "live/root.hcl")
	expectTouched(t, "modules/app", "live/common.yaml")
	expectTouched(t, "", "live/prod/dns/terragrunt.hcl")
}

func TestAFileThatTheSettingsNameSelectsItsModule(t *testing.T) {
	enter(t, texts{"app/main.tf": "", "deep/db/main.tf": "", "vars/prod.tfvars": ""})
	expectRequest(t, "app", Request{Paths: []string{"vars/prod.tfvars"}, VarFiles: func(Module) []string { return []string{"../vars/prod.tfvars"} }})
}

func TestExclude(t *testing.T) {
	enter(t, repository)
	absolute, err := filepath.Abs("lib")
	must(t, err)
	for glob, want := range map[string]string{
		"lib": "live/a live/b", "./lib/": "live/a live/b", "lib/**": "live/a live/b", "lib/*": "live/a live/b",
		open(t).Files.Absolute(open(t).Name(absolute)): "live/a live/b",
		"{a,loop,pool}": "lib/leaf lib/mid live/b",
		"*/l*":          "lib/mid lib/pool live/a live/b",
		"*":             "",
	} {
		expectRequest(t, want, Request{Paths: []string{"."}, Exclude: []string{glob}})
	}
	expectRequest(t, "lib/leaf live/a", Request{Paths: []string{"lib/leaf"}, Exclude: []string{"mid"}})
	expectRequest(t, "", Request{Paths: []string{"lib/leaf/main.tf"}, Exclude: []string{"main.tf"}})
	if _, err := open(t).Select(Request{Exclude: []string{"["}}); err == nil {
		t.Error("a malformed glob is no error")
	}
}

func TestSelectLooksForCallersInTheWholeWorkTree(t *testing.T) {
	enterCommitted(t, repository)
	t.Chdir("lib/mid")
	selection, err := open(t).Select(Request{Paths: []string{"."}})
	want := []Module{{".", 2, true}, {filepath.FromSlash("../../live/a"), 2, false}}
	if diff := cmp.Diff(want, selection.Modules); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestSelectOutsideGitStaysBelowTheCurrentFolder(t *testing.T) {
	enter(t, texts{"main.tf": calls("./lib/leaf"), "lib/main.tf": calls("./leaf"), "lib/leaf/main.tf": ""})
	t.Chdir("lib")
	expectSelected(t, ". leaf", "leaf")
}

func TestSelectFollowsLinks(t *testing.T) {
	enter(t, texts{
		"shared/common.tf": "", "lib/main.tf": "", "live/main.tf": calls("../alias"), "loop": "-> loop",
		"alias": "-> lib", "live/common.tf": "-> ../shared/common.tf",
		"vars/all.tfvars": "", "live/all.auto.tfvars": "-> ../vars/all.tfvars",
	})
	expectSelected(t, "lib live", "lib/main.tf")
	expectSelected(t, "lib live", "alias")
	expectSelected(t, "live shared", "shared/common.tf")
	expectSelected(t, "live", "live/common.tf")
	expectTouched(t, "live", "vars/all.tfvars")
	if _, err := open(t).Select(Request{Paths: []string{"loop"}}); err == nil {
		t.Error("a loop of links is no error")
	}
}

func TestCalleesFirst(t *testing.T) {
	enter(t, repository)
	selection := expectSelected(t, "lib/leaf lib/loop lib/mid lib/pool live/a live/b", ".")
	var got []string
	for _, wave := range open(t).CalleesFirst(selection.Modules) {
		got = append(got, dirsOf(wave))
	}
	if diff := cmp.Diff([]string{"lib/leaf live/b", "lib/mid lib/pool", "lib/loop live/a"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAModuleWithABackendMayBeCalledFromAnywhere(t *testing.T) {
	const backend = "terraform {\n backend \"s3\" {}\n}\n"
	enter(t, texts{
		"main.tf": calls("./app"), "app/main.tf": backend, "app/test/main.tf": calls("../"), "far/main.tf": calls("../app", "../lib"),
		"linked/main.tf": "-> ../app/main.tf", "lib/main.tf": "/*\n" + backend + "*/",
	})
	expectSelected(t, ". app app/test far linked", "app/main.tf")
	expectSelected(t, "far lib", "lib")
}

func TestHasBackend(t *testing.T) {
	enter(t, texts{
		"s3/main.tf":         "terraform {\n backend \"s3\" {}\n}\n",
		"bare/main.tf":       "terraform {\n backend s3 {}\n}\n",
		"cloud/main.tf":      "terraform {\n cloud {}\n}\n",
		"json/main.tf.json":  `{"terraform": {"backend": {"s3": {}}}}`,
		"json2/main.tf.json": `{"terraform": {"cloud": {"organization": "o"}}}`,
		"none/main.tf":       "terraform {\n # backend \"s3\" {}\n}\n",
	})
	for _, dir := range []string{"s3", "bare", "cloud", "json", "json2", "none"} {
		if got := open(t).HasBackend(dir); got != (dir != "none") {
			t.Errorf("%s: got %t", dir, got)
		}
	}
}

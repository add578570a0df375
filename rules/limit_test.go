package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// These configurations are past what tflint itself will load, or past a limit of the plugin's own. Worked out
// naively they would take for ever, so that a verdict is the proof.

const (
	limitSources = `
variable "enabled" {
  default = true
}
resource "terraform_data" "optional" {
  count = var.enabled ? 1 : 0
}
resource "aws_acm_certificate" "site" {}
locals {
  l0 = { arn = aws_acm_certificate.site.arn, ids = terraform_data.optional[*].id }
}
`
	limitNotice = "analysis_limit notice"
	wedged      = "certificate_create_before_destroy error"
	crossing    = "certificate_through_module error"
	unguarded   = "index_unguarded warning"
)

// readers hold the certificate, and index the instances, in a value that is shaped like local.l0.
func readers(value string) string {
	return fmt.Sprintf("resource \"aws_lb_listener\" \"tls\" {\n  certificate_arn = %s.arn\n}\noutput \"id\" {\n  value = %[1]s.ids[0]\n}\n", value)
}

// nested has modules that each call the next so many times. The value goes down to the last, and comes back up.
func nested(depth, calls int) files {
	f := files{"main.tf": limitSources + "module \"top\" {\n  source = \"./m0\"\n  value  = local.l0\n}\n" + readers("module.top.value")}
	for level := range depth {
		f[fmt.Sprintf("m%d/main.tf", level)] = "variable \"value\" {}\noutput \"value\" {\n  value = try(" + numbered(calls, "module.c@.value, ") + ")\n}\n" +
			numbered(calls, fmt.Sprintf("module \"c@\" {\n  source = \"../m%d\"\n  value  = var.value\n}\n", level+1))
	}
	f[fmt.Sprintf("m%d/main.tf", depth)] = "variable \"value\" {}\noutput \"value\" {\n  value = var.value\n}\n"
	return f
}

func chained(n int, step string) files {
	return files{"main.tf": limitSources + "locals {\n" + numbered(n, "l@+ = "+step+"\n") + "}\n" + readers(fmt.Sprintf("local.l%d", n))}
}

func TestVerdictsAtTheLimits(t *testing.T) {
	counted := nested(30, 1)
	for name, text := range counted {
		counted[name] = strings.NewReplacer(
			"module.c0.value", "module.c0[0].value",
			"  value  = var.value", "  count  = 3\n  value  = merge(var.value, { at = count.index })").Replace(text)
	}
	maps.Copy(counted, files{"m30/index.tf": "output \"id\" {\n  value = [1, 2, 3][var.value.at]\n}\n"})

	for name, test := range map[string]struct {
		files files
		want  []string
	}{
		"a deep tree":                       {nested(500, 1), []string{crossing, unguarded}},
		"diamonds that fit":                 {nested(11, 2), []string{crossing, unguarded}},
		"more diamonds than fit":            {nested(40, 2), []string{limitNotice}},
		"instances that multiply":           {counted, []string{limitNotice, crossing, unguarded}},
		"a chain past the limit":            {chained(lang.MaxDepth+1, "local.l@"), []string{limitNotice}},
		"a chain that branches and rejoins": {chained(60, "var.enabled ? local.l@ : merge(local.l@, local.l@)"), []string{wedged, unguarded}},
		"a chain that nests":                {chained(60, "try([local.l@][0], { a = local.l@ }.a, [for v in [local.l@] : v][0])"), []string{wedged, unguarded}},
		"paths that multiply":               {chained(60, "var.enabled ? local.l@.a : local.l@.b"), []string{limitNotice, "index_out_of_range error", unguarded}},
		"text that multiplies": {
			files{"main.tf": "locals {\n  s0 = \"aaaaaaaaaaaaaaaa\"\n" + numbered(6, "s@+ = replace(local.s@, \"a\", local.s@)\n") + "  first = split(\"\", local.s6)[0]\n}\n"},
			[]string{limitNotice},
		},
		"a long text cut to pieces": {
			files{"main.tf": "locals {\n  s0 = \"a\"\n" + numbered(22, "s@+ = \"${local.s@}${local.s@}\"\n") + "  first = split(\"\", local.s22)[0]\n  match = regexall(\"(.)\", local.s22)[0]\n}\n"},
			[]string{limitNotice},
		},
		"anchors that multiply": {
			files{"main.tf": "locals {\n  yaml = <<-END\n    a0: &a0 [x]\n" + numbered(60, "    a@+: &a@+ [*a@, *a@]\n") + "  END\n  first = yamldecode(local.yaml).a60[0]\n}\n"},
			[]string{limitNotice},
		},
		"long lists given to the library": {
			files{"main.tf": "locals {\n  all = flatten([for a in range(200) : [for b in range(200) : \"${a}.${b}\"]])\n  first = [sort(local.all)[0], tolist(setunion(local.all, [1]))[0], chunklist(local.all, 2)[0]]\n}\n"},
			[]string{limitNotice},
		},
		"a limit that another rule met first": {
			files{"main.tf": `
locals {
  all = setproduct(range(1000), range(1000))
}
resource "aws_lb_listener" "tls" {
  count = length(local.all)
  port  = local.all[count.index + 1]
}`},
			[]string{limitNotice},
		},
		"many large counts": {
			files{"main.tf": numbered(400, "resource \"terraform_data\" \"r@\" {\n  count = 100000\n}\noutput \"o@\" {\n  value = terraform_data.r@[0]\n}\n")},
			[]string{limitNotice},
		},
		"a costly pattern": {
			files{
				"long.txt": strings.Repeat("a", 90_000),
				"main.tf":  numbered(10, "output \"o@\" {\n  value = regexall(\"(a{1,50}a*){1,9}b|a|@\", file(\"long.txt\"))[0]\n}\n"),
			},
			[]string{limitNotice},
		},
		"every holder may have every certificate": {
			files{"main.tf": "variable \"key\" {}\nlocals {\n  all = {\n" + numbered(1000, "c@ = aws_acm_certificate.c@.arn\n") + "}\n}\n" + numbered(1000, `
resource "aws_acm_certificate" "c@" {
  lifecycle { create_before_destroy = true }
}
resource "aws_lb_listener" "l@" { certificate_arn = lookup(local.all, var.key, null) }
`)},
			[]string{limitNotice},
		},
		"huge numbers": {
			files{"main.tf": "variable \"n\" {\n  default = 1e999999999\n}\nlocals {\n  all = [[1][1e999999999], [var.n][0], [1][tonumber(\"1e999999999\")], split(\"\", format(\"%d\", \"1e999999999\"))[0]]\n}\n"},
			[]string{limitNotice},
		},
	} {
		t.Run(name, func(t *testing.T) {
			found := lint(t, test.files.source(t))
			if diff := cmp.Diff(slices.Sorted(slices.Values(test.want)), slices.Sorted(slices.Values(lists.Map(found, reported.verdict)))); diff != "" {
				t.Errorf("verdicts (-want +got):\n%s\n%.2000s", diff, fmt.Sprint(found))
			}
		})
	}
}

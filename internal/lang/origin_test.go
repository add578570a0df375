package lang

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

var referring = fstest.MapFS{
	"main.tf": {Data: []byte(`
variable "tls" { type = object({ arn = string, enabled = bool }) }
variable "key" {}
variable "sites" {}
variable "password" {
  default   = "hidden"
  sensitive = true
}
resource "t" "a" { name = "written" }
resource "t" "b" { count = 2 }
resource "t" "maybe" { count = var.tls.enabled ? 1 : 0 }
resource "t" "each" { for_each = var.sites }
resource "t" "off" {
  lifecycle { enabled = false }
}
locals { both = { first = t.a.id, second = t.b[*].arn } }
module "child" {
  source   = "./child"
  for_each = toset(["x", "y"])
  given    = local.both
}
module "remote" { source = "acme/thing/aws" }
`)},
	"child/main.tf": {Data: []byte(`
variable "given" {}
resource "t" "inner" {}
output "first" { value = var.given.first }
output "token" {
  value     = "hidden"
  sensitive = true
}
`)},
}

func tracing(t *testing.T) *Interpreter {
	t.Helper()
	tree, err := config.Load(config.Source{Files: config.Files{FS: referring}})
	if err != nil {
		t.Fatal(err)
	}
	in := New(tree, Options{Inputs: AsGiven(tree, config.Inputs{}), Trace: true})
	in.Begin(ampleSteps)
	return in
}

func describe(o Origin) string {
	text, known := TextOf(o.Value)
	switch {
	case o.Kind == FromInstance:
		text = o.Instance.Address().String() + "." + o.Name
	case o.Kind == FromUnread:
		text = o.Call.Address() + "." + o.Name
	case o.Kind == FromInput:
		text = o.Name
	case !known:
		text = "text"
	}
	text = strings.Join(append([]string{text}, o.Fields...), ".")
	if o.Unevaluated {
		text += " unevaluated"
	}
	if o.Hashed {
		text += " hashed"
	}
	for _, hop := range o.Route {
		if hop.Call == nil {
			text += " > " + hop.Through.Address()
		} else {
			text += " > " + hop.Call.Name + "." + hop.Name
		}
	}
	return text
}

func TestOrigins(t *testing.T) {
	in := tracing(t)
	for _, test := range []struct {
		source string
		reach  Reach
		want   string
	}{
		{`local.both.first`, Elements, `t.a.id`},
		{`local.both.second`, Elements, `t.b[0].arn; t.b[1].arn`},
		{`local.both`, Elements, ``},
		{`local.both`, Fields, `t.a.id; t.b[0].arn; t.b[1].arn`},
		{`var.tls.arn`, Elements, `var.tls.arn`},
		{`t.a.name`, Elements, `t.a.name; written`},
		{`"x-${t.a.id}"`, Elements, `text; x-; t.a.id`},
		{`join("", t.maybe[*].id)`, Elements, `text; t.maybe[0].id`},
		{`lower(t.a.id)`, Elements, `text; t.a.id unevaluated`},
		{`var.tls.enabled ? t.a.id : null`, Elements, `t.a.id`},
		{`var.tls.enabled ? t.a.id : null`, Influences, `var.tls.enabled; t.a.id`},
		{`true ? t.a.id : t.b[0].id`, Elements, `t.a.id`},
		{`sha1(t.a.id)`, Elements, `text`},
		{`sha1(t.a.id)`, Influences, `text; t.a.id unevaluated hashed`},
		{`element([t.a.id, t.b[0].id], 3)`, Elements, `t.b[0].id`},
		{`{ a = t.a.id, b = t.b[1].id }[var.key]`, Elements, `t.a.id; t.b[1].id`},
		{`t.each[var.key].id`, Elements, `t.each[*].id`},
		{`[for site in t.each : site.id]`, Elements, `t.each[*].id`},
		{`merge(var.sites, { a = t.a.id }).a`, Elements, `var.sites.*; t.a.id`},
		{`compact(concat(t.maybe[*].id, [""]))[0]`, Elements, `t.maybe[0].id; `},
		{`concat(["x"], var.sites, [t.a.id])[0]`, Elements, `x`},
		{`concat(t.maybe[*].id, ["x"], [t.a.id])[0]`, Elements, `t.maybe[0].id; x`},
		{`coalesce(t.a.id, t.b[0].id)`, Elements, `t.a.id`},
		{`compact(["", t.a.id, t.b[0].id])[0]`, Elements, `t.a.id`},
		{`sort(t.b[*].id)[0]`, Elements, `t.b[0].id unevaluated; t.b[1].id unevaluated`},
		{`sort(t.b[*].id)`, Elements, `t.b[0].id; t.b[1].id`},
		{`lookup(var.tls, "absent", t.a.id)`, Elements, `t.a.id`},
		{`tolist(setunion(var.sites, ["x"]))[0]`, Elements, `var.sites.* unevaluated; x unevaluated`},
		{`(setunion(var.sites, ["x"])[*])[0]`, Elements, `var.sites.*; x`},
		{`try(t.off.id, t.a.id)`, Elements, `t.a.id`},
		{`module.child["x"].first`, Elements, `t.a.id > child.given > child.first`},
		{`module.remote.certificate.arn`, Elements, `module.remote.certificate.arn`},
	} {
		var got []string
		for _, origin := range in.Origins(in.Eval(parseExpression(t, test.source), in.Root().Top), test.reach) {
			got = append(got, describe(origin))
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("the origins of %s are %q, want %q", test.source, got, test.want)
		}
	}
}

func TestInstances(t *testing.T) {
	in := tracing(t)
	var got []string
	for _, resource := range in.Tree().Resources() {
		for _, instance := range in.Instances(resource) {
			got = append(got, instance.Address().String()+map[bool]string{false: "?"}[instance.Sure()])
		}
	}
	const want = `t.a t.b[0] t.b[1] t.maybe[0]? t.each[*]? module.child["x"].t.inner module.child["y"].t.inner`
	if got := strings.Join(got, " "); got != want {
		t.Errorf("the instances are\n%s, want\n%s", got, want)
	}
}

func TestSecretsTravelWithValues(t *testing.T) {
	in := tracing(t)
	for source, secret := range map[string]bool{
		`upper(var.password)`:         true,
		`"${module.child.x.token}-a"`: true,
		`[sensitive("a")][0]`:         true,
		`[var.password, "a"][1]`:      false,
		`module.child.x.first`:        false,
	} {
		in.Begin(ampleSteps)
		if in.Eval(parseExpression(t, source), in.Root().Top); Has(in.log.Since(0), Secret) != secret {
			t.Errorf("%s is secret: %t, want %t", source, !secret, secret)
		}
	}
}

func TestASecretKeyIsHiddenFromEveryReaderOfAnUnknownValue(t *testing.T) {
	for _, keyed := range []string{`var.on ? { (var.name) = 1 } : {}`, `{ for n in [1] : var.name => n if var.on }`} {
		files := fstest.MapFS{"main.tf": {Data: []byte(`
variable "on" {}
variable "name" {}
locals { keyed = ` + keyed + ` }
resource "t" "first" { for_each = local.keyed }
resource "t" "second" { for_each = local.keyed }
`)}}
		tree, err := config.Load(config.Source{Files: config.Files{FS: files}})
		if err != nil {
			t.Fatal(err)
		}
		untracked := Environment{set: func(name string) (cty.Value, bool) { return cty.StringVal("hunter2"), name == "name" }}
		in := New(tree, Options{Inputs: untracked, Trace: true})
		for _, resource := range tree.Resources() {
			in.Begin(ampleSteps)
			if address := in.Instances(resource)[0].Address(); strings.Contains(address.String(), "hunter2") {
				t.Errorf("with %s, the address is %s", keyed, address)
			}
		}
	}
}

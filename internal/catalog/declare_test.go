package catalog

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// parseOptions parses the inside of a plugin block.
func parseOptions(t *testing.T, source string) hcl.Attributes {
	t.Helper()
	file, diags := hclsyntax.ParseConfig([]byte(source), ".tflint.hcl", hcl.InitialPos)
	options, more := file.Body.JustAttributes()
	if diags = diags.Extend(more); diags.HasErrors() {
		t.Fatal(diags)
	}
	return options
}

func declared(t *testing.T, source string) *Catalog {
	t.Helper()
	c := New()
	if diags := c.Declare(parseOptions(t, source)); diags != nil {
		t.Fatal(diags)
	}
	return c
}

func TestDeclareInAnyOrder(t *testing.T) {
	c := declared(t, `
		holder = {
		  acme_proxy = [
		    { holds = ["acme_certificate", "aws_acm_certificate"], arguments = ["route.**.certificate"], change = "in_place" },
		    { holds = ["acme_certificate"], arguments = ["root"], change = "replace" },
		  ]
		}
		unique_name = {
		  acme_certificate = {
		    argument   = "name"
		    prefix     = "name_prefix"
		    prefix_max = 20
		    replaced   = "seldom"
		    replacers  = ["pem", "key.bits"]
		    incidental = ["description"]
		  }
		  "acme_proxy" = { argument = "label" }
		}
		held = {
		  acme_certificate = {
		    class       = "certificate"
		    ids         = ["id", "name"]
		    skip_delete = { retain = true }
		    pasted      = "crt-|cert-"
		    caveat      = "Issuing takes an hour."
		  }
		}`)
	expect(t, "held", c.Held("acme_certificate"), &Held{
		Type: "acme_certificate", Class: Certificate, IDs: []string{"id", "name"},
		SkipDelete: AnyOf(condition(t, "retain == true")), Pasted: regexp.MustCompile("^(?:crt-|cert-)"),
		Caveat: "Issuing takes an hour.",
	})
	nested := Path{"route", AnyDepth, "certificate"}
	expect(t, "holders", c.Holders("acme_proxy"), []Holder{
		{Type: "acme_proxy", Argument: nested, HeldType: "acme_certificate", InPlace: true, Verified: true},
		{Type: "acme_proxy", Argument: nested, HeldType: "aws_acm_certificate", InPlace: true, Verified: true},
		{Type: "acme_proxy", Argument: Path{"root"}, HeldType: "acme_certificate", Verified: true},
	})
	expect(t, "unique name", c.UniqueName("acme_certificate"), &UniqueName{
		Type: "acme_certificate", Argument: "name", Prefix: "name_prefix", PrefixMax: 20,
		Replacers: []Path{{"pem"}, {"key", "bits"}}, Incidental: []Path{{"description"}},
	})
	expect(t, "defaults", c.UniqueName("acme_proxy"), &UniqueName{Type: "acme_proxy", Argument: "label", OftenReplaced: true})
	expect(t, "another catalogue", New().Held("acme_certificate"), nil)
}

func TestDeclarationTakesThePlaceOfABuiltinFact(t *testing.T) {
	const typ = "aws_lb_listener_certificate"
	builtin := slices.Clone(New().Holders(typ))
	c := declared(t, `
		held   = { aws_acm_certificate = { class = "seldom_replaced", ids = ["arn"] } }
		holder = { aws_lb_listener_certificate = { holds = ["aws_acm_certificate"], arguments = ["certificate_arn"], change = "in_place" } }`)
	changed := builtin[0]
	changed.InPlace = true
	expect(t, "holders", c.Holders(typ), []Holder{builtin[1], changed})
	expect(t, "class", c.Held("aws_acm_certificate").Class, SeldomReplaced)
	expect(t, "validation", c.Held("aws_acm_certificate").Validation, "aws_acm_certificate_validation")
	expect(t, "another catalogue's holders", New().Holders(typ), builtin)
	expect(t, "another catalogue's class", New().Held("aws_acm_certificate").Class, Certificate)
}

// Each source has one mistake, on the line marked "!". A semicolon stands for a new line.
func TestMistakeIsOneErrorOnItsLine(t *testing.T) {
	const (
		bare   = `held = { a = {;`
		held   = bare + `class = "certificate";ids = ["id"];`
		holder = `holder = { b = {;holds = ["aws_acm_certificate"];change = "replace";`
		row    = `{ holds = ["docker_config"], arguments = ["x"], change = "replace" }`
		holdsC = `holder = { b = { arguments = ["x"], change = "replace", holds = ["c"] } }`
		name   = `unique_name = { a = {;argument = "name";`
	)
	for source, want := range map[string]string{
		`held = {;!a = { ids = ["id"] };}`:                                                   `held.a needs the argument "class"`,
		`!held = ["a"]`:                                                                      "held = { TYPE = { ... } }",
		`held = {;!a = "certificate";}`:                                                      "a = { class = ..., ... }",
		`held = {;!"a b" = { class = "certificate", ids = ["id"] };}`:                        "must be a resource type",
		bare + `ids = ["id"];!class = "cert";}}`:                                             `"certificate", "often_replaced", "seldom_held" or "seldom_replaced", not "cert"`,
		bare + `ids = ["id"];!class = certificate;}}`:                                        `must be "certificate", "often_replaced",`,
		bare + `ids = ["id"];!class = null;}}`:                                               `must be "certificate"`,
		bare + `class = "certificate";!ids = "id";}}`:                                        "list of quoted strings",
		bare + `class = "certificate";!ids = [null];}}`:                                      "list of quoted strings",
		bare + `class = "certificate";!ids = [];}}`:                                          "must not be empty",
		bare + `class = "certificate";!ids = ["a.b"];}}`:                                     "not a plain name",
		held + `!pasted = "a)(b";}}`:                                                         "regular expression",
		held + `!pasted = "\\Qa";}}`:                                                         "regular expression",
		held + `!skip_delete = true;}}`:                                                      "{ skip_destroy = true }",
		held + `!skip_delete = {};}}`:                                                        "{ skip_destroy = true }",
		held + `!skip_delete = "old.a == 1";}}`:                                              "old.a speaks of a change",
		`!undeletable = { a = { unless = "a == null" } }`:                                    `needs the argument "advice"`,
		`protection = { a = { off = 0;!on = { a = 1, b = 2 };}}`:                             "one argument",
		held + `!colour = "red";}}`:                                                          `takes "class", "ids",`,
		held + `};!a = { class = "certificate", ids = ["id"] } }`:                            "held.a is already declared at .tflint.hcl:1",
		holder + `!arguments = ["tls[0].id"];}}`:                                             "without indexes",
		holder + `!arguments = ["tls.**"];}}`:                                                "not a path",
		holder + `!arguments = [""];}}`:                                                      "not a path",
		`holder = { b = [;` + row + `,;!` + row + `] }`:                                      "holding docker_config in x is already declared at .tflint.hcl:2",
		`holder = { b = [;` + row + `,;!{ holds = ["docker_config"], arguments = ["y"] }] }`: `needs the argument "change"`,
		`!` + holdsC: "Declare it with held = { c = { ... } }",
		`!` + strings.Replace(`holder = { b = `+row+` }`, "replace", "x", 1): `"in_place" or "replace"`,
		`!held = { c = { ids = ["id"] } };` + holdsC:                         `needs the argument "class"`,
		`!unique_name = { a = {} }`:                                          `needs the argument "argument"`,
		name + `!prefix_max = 6;}}`:                                          "needs prefix",
		name + `prefix = "p";!prefix_max = 1.5;}}`:                           "whole number",
		name + `prefix = "p";!prefix_max = 0;}}`:                             "above 0",
		`store = { a = {;!key = "maybe";}}`:                                  "true or false",
		`store = { a = {;!encrypted_with = "key";}}`:                         "list of quoted strings",
		`store = { a = {};!a = {} }`:                                         "store.a is already declared",
		name + `!replaced = true;}}`:                                         `"often" or "seldom"`,
		name + `};!a = { argument = "name" } }`:                              "already declared",
	} {
		before, _, _ := strings.Cut(source, "!")
		line := 1 + strings.Count(before, ";")
		c := New()
		diags := c.Declare(parseOptions(t, strings.NewReplacer(";", "\n", "!", "").Replace(source)))
		if len(diags) != 1 || diags[0].Subject.Start.Line != line || !strings.Contains(diags[0].Detail, want) {
			t.Errorf("%s\ngot %v\nwant one error on line %d with %s", source, diags, line, want)
		}
		if len(c.declared) > 0 {
			t.Errorf("%s\nchanged the catalogue", source)
		}
	}
}

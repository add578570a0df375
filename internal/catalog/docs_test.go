package catalog

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/catalog.md")

const generatedMarker = "<!-- The rest is generated: go test ./internal/catalog -update -->\n"

func readPage(t *testing.T, path string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestCatalogPageIsCurrent(t *testing.T) {
	const path = "../../docs/catalog.md"
	manual, generated, ok := strings.Cut(readPage(t, path), generatedMarker)
	switch want := coverage(); {
	case !ok:
		t.Fatalf("%s lacks the line %s", path, generatedMarker)
	case *update:
		if err := os.WriteFile(path, []byte(manual+generatedMarker+want), 0o644); err != nil {
			t.Fatal(err)
		}
	case generated != want:
		t.Error("docs/catalog.md is stale: run go test ./internal/catalog -update")
	}
}

func TestCustomTypesPageIsTrue(t *testing.T) {
	page := readPage(t, "../../docs/custom-types.md")
	examples := regexp.MustCompile("(?s)```hcl\nplugin \"lifecycle\" \\{\n(.*?)\\}\n```").FindAllStringSubmatch(page, -1)
	if len(examples) == 0 {
		t.Error("the page has no example")
	}
	for _, example := range examples {
		if diags := New().Declare(parseOptions(t, example[1])); diags != nil {
			t.Errorf("%s\n%v", example[1], diags)
		}
	}
	for kind, option := range options {
		_, section, _ := strings.Cut(page, "\n## `"+kind+"`\n")
		section, _, _ = strings.Cut(section, "\n## ")
		for argument := range strings.FieldsSeq(option.arguments) {
			if !strings.Contains(section, "\n| `"+argument+"` |") {
				t.Errorf("the page does not describe %s of %s", argument, kind)
			}
		}
	}
}

func coverage() string {
	var page markdown
	page.section("Provider versions", "Provider", "Examined", "Previous major", "Types with shapes")
	for _, p := range Providers() {
		page.row(code(p.Source), p.Version, cmp.Or(p.Previous, "none"), countTypes(outlines[p.Name].current))
	}
	page.heldTypes("Certificates", Certificate)
	page.heldTypes("Held types that are often replaced", OftenReplaced)
	page.heldTypes("Held types that are seldom replaced", SeldomReplaced)
	page.heldTypes("Types that are seldom held", SeldomHeld)

	page.section("Lookups", "Provider", "Data sources")
	for _, provider := range []string{"aws", "azurerm", "google", "digitalocean", "hcloud"} {
		page.row(provider, code(keysWhere(lookupsTable, func(r row) bool { return providerOf(r.key()) == provider })...))
	}
	page.section("Parameters", "Data source", "Reads")
	for r := range parametersTable.rows() {
		page.row(code(r.key()), code(r.list("finds")...))
	}
	page.section("Unique names", "Replaced", "Types")
	for _, replaced := range slices.Sorted(maps.Keys(replacedIsOften)) {
		page.row(replaced, code(keysWhere(uniqueNamesTable, func(r row) bool { return r.text("replaced") == replaced })...))
	}
	page.section("Protections", "Type", "Setting", "Default", "Versions")
	for r := range protectionsTable.rows() {
		page.row(code(r.key()), code(r.text("on")), r.text("default"), cmp.Or(r.text("versions"), "all"))
	}
	page.section("Dependencies", "Type", "Must depend on", "When both point at", "During", "Preset")
	for r := range dependenciesTable.rows() {
		page.row(code(r.key()), code(r.list("needs")...), code(r.text("shared")), r.text("during"), r.text("preset"))
	}
	page.section("Undeletable", "Type", "Needs")
	for r := range undeletableTable.rows() {
		page.row(code(r.key()), conditionIn(r, "unless"))
	}
	page.section("Identities", "Type", "Arguments", "A second create")
	for r := range identitiesTable.rows() {
		page.row(code(r.key()), code(r.list("arguments")...), r.text("second"))
	}
	page.section("Reserved names", "Type", "A deleted one keeps its name", "Not with")
	for r := range reservedTable.rows() {
		page.row(code(r.key()), r.text("lasts"), conditionIn(r, "unless"))
	}
	page.section("Inline blocks", "Type", "Makes the same as")
	for r := range inlineTable.rows() {
		page.row(code(r.key()), code(r.text("parent")+"."+r.text("block")))
	}
	page.section("Refusals", "Type", "Argument", "An update fails because")
	for r := range refusalsTable.rows() {
		page.row(code(r.key()), code(r.text("argument")), r.text("because"))
	}
	page.section("Stores", "Type", "Its deletion loses", "Only with", "Not with")
	for r := range storesTable.rows() {
		page.row(code(r.key()), r.text("loses"), conditionIn(r, "when"), conditionIn(r, "unless"))
	}
	page.section("Encryption", "Type", "Names its key in", "A new key re-encrypts old data")
	for r := range encryptionTable.rows() {
		page.row(code(r.key()), code(r.list("arguments")...), yesOrNo[r.text("rekeys")])
	}
	page.section("Renewals", "Changes with no edit", "When")
	for r := range renewalsTable.rows() {
		page.row(code(r.key()), conditionIn(r, "when"))
	}
	page.section("Provider access", "Role", "Covered")
	all := func(row) bool { return true }
	page.row("Clients", code(keysWhere(clientsTable, all)...))
	page.row("Servers", code(keysWhere(serversTable, all)...))
	page.row("Access rules", code(keysWhere(accessRulesTable, all)...))
	return page.String()
}

type markdown struct{ strings.Builder }

func (m *markdown) section(title string, columns ...string) {
	fmt.Fprintf(m, "\n## %s\n\n", title)
	m.row(columns...)
	m.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (m *markdown) row(cells ...string) {
	fmt.Fprintf(m, "| %s |\n", strings.Join(cells, " | "))
}

func (m *markdown) heldTypes(title string, class Class) {
	m.section(title, "Type", "Evidence", "Holders that update in place", "Holders that are replaced")
	holders := holdersByHeldType()
	for r := range heldTable.rows() {
		if readHeld(entry{r}).Class != class {
			continue
		}
		inPlace := map[bool][]string{}
		for _, holder := range holders[r.key()] {
			inPlace[holder.InPlace] = append(inPlace[holder.InPlace], holder.Type)
		}
		m.row(code(r.key()), strings.Join(r.list("evidence"), ", "), code(slices.Compact(inPlace[true])...), code(slices.Compact(inPlace[false])...))
	}
}

func keysWhere(t table, keep func(row) bool) []string {
	var keys []string
	for r := range t.rows() {
		if keep(r) {
			keys = append(keys, r.key())
		}
	}
	return slices.Compact(keys)
}

func countTypes(o outline) string {
	return fmt.Sprint(strings.Count(string(o), "\n") - strings.Count(string(o), "\n\t"))
}

var yesOrNo = map[string]string{"true": "yes", "false": "no"}

func conditionIn(r row, column string) string {
	if !r.has(column) {
		return code()
	}
	return code(strings.ReplaceAll(r.text(column), "|", `\|`))
}

func code(names ...string) string {
	if len(names) == 0 {
		return "none"
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

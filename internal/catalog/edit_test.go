package catalog

import (
	"slices"
	"strings"
	"testing"
)

// A misspelt path would make a row that never holds.
func TestRowsAboutEditsNameWhatTheShapesHave(t *testing.T) {
	c := New()
	// A shape leaves out an argument whose edits would not plan.
	untried := []string{"aws_dynamodb_table", "azurerm_postgresql_flexible_server", "azurerm_storage_account"}
	has := func(typ string, paths ...Path) {
		for _, path := range paths {
			if c.ResourceShape(typ).At(path...) == nil && !slices.Contains(untried, typ) {
				t.Errorf("%s has no %s", typ, path)
			}
		}
	}
	for typ, rows := range every(replacementsTable, c.Replacements) {
		for _, row := range rows {
			has(typ, append(AnyOf(row.Surely, row.Possibly).Paths(), row.Argument)...)
		}
	}
	for typ, rows := range every(fillsTable, c.Fills) {
		for _, row := range rows {
			has(typ, append(row.When.Paths(), row.Argument)...)
		}
	}
	for typ, rows := range every(documentsTable, documentsTopic.builtin) {
		for _, row := range rows {
			if !strings.HasPrefix(typ, dataPrefix) {
				has(typ, row.Argument)
			}
		}
	}
	for typ, attributes := range every(lastingTable, lastingTopic.builtin) {
		for _, attribute := range attributes {
			has(typ, Path{attribute})
		}
	}
}

func TestValuesArePutInOrder(t *testing.T) {
	subject := Subject{New: reading(map[string][]Value{
		"nine": {Known("9")}, "release": {Known("3.10.1")}, "range": {Known("10.0.1.0/24")},
		"zones": {Known("1"), Known("2")}, "hidden": {Unknown},
	})}
	for source, want := range map[string]Answer{
		`less(nine, 10)`: Yes, `less(nine, 9)`: No, `less(release, "3.9")`: No, `less(hidden, 1)`: CannotTell,
		`within(range, "10.0.0.0/16")`: Yes, `within(range, "10.0.1.0/25")`: No, `within(range, hidden)`: CannotTell,
		`subset(zones, [2, 1, 3])`: Yes, `subset(zones, [1])`: No, `subset(absent, [1])`: Yes,
		`subset(zones, absent)`: No, `subset(hidden, absent)`: CannotTell, `subset(zones, hidden)`: CannotTell,
	} {
		expect(t, source, condition(t, source).Holds(subject), want)
	}
}

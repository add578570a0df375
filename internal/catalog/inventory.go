package catalog

import (
	"maps"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Provider is a release of a provider, from whose schema the shapes are made and against which the tables are checked.
type Provider struct {
	Name, Source, Version string
	// Previous is a release of the major version before, or "", and Last is the last release of that version.
	Previous, Last string
}

// Providers lists the releases that tools/schemas reads.
func Providers() []Provider {
	var providers []Provider
	for r := range providersTable.rows() {
		providers = append(providers, Provider{
			Name: r.key(), Source: r.text("source"),
			Version: r.text("version"), Previous: r.text("previous"), Last: r.text("last"),
		})
	}
	return providers
}

// Types lists, in order, every resource type and data source that has a built-in row.
func Types() []string {
	types := map[string]bool{}
	for _, t := range []table{
		heldTable, holdersTable, lookupsTable, uniqueNamesTable, serversTable, accessRulesTable,
		protectionsTable, revisionsTable, plannedTable, dependenciesTable, undeletableTable, identitiesTable,
		storesTable, encryptionTable, refusalsTable, reservedTable, inlineTable, parametersTable,
	} {
		for r := range t.rows() {
			if !strings.HasSuffix(r.key(), everyType) {
				types[r.key()] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(types))
}

// Revised lists the paths of a type for which a row corrects the shape.
func Revised(typ string) []Path {
	return lists.Map(revisionsTopic.builtin(typ), func(r revision) Path { return r.path })
}

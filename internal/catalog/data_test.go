package catalog

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These tests hold the tables to each other. tools/schemas holds them to the providers.

// allTables has the tables of facts, by the names of their files.
var allTables = func() map[string]table {
	all := map[string]table{}
	files, _ := filepath.Glob("data/*.tsv")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			panic(err)
		}
		all[strings.TrimSuffix(filepath.Base(file), ".tsv")] = table(text)
	}
	delete(all, "providers")
	return all
}()

// counted gives the topics one type.
type counted interface {
	// count returns how many facts the rows of each key have.
	count() (table, map[string]int)
}

func (t *topic[T]) count() (table, map[string]int) {
	return t.table, every(t.table, func(key string) int { return len(t.builtin(key)) })
}

func TestRowsAreSortedAndKeysUnique(t *testing.T) {
	for name, table := range allTables {
		repeats := !slices.Contains([]string{
			"access_rules", "certificates", "clients", "dns_records", "dns_zones", "encryption", "held",
			"identities.azurerm", "places", "planned", "renewals", "reserved", "servers", "stores", "undeletable",
		}, name)
		previous := ""
		for r := range table.rows() {
			if r.key() < previous || r.key() == previous && !repeats {
				t.Errorf("%s.tsv: %s follows %s", name, r.key(), previous)
			}
			for _, cell := range r.cells {
				if cell == "" || cell != strings.TrimSpace(cell) {
					t.Errorf("%s.tsv: %s has the cell %q", name, r.key(), cell)
				}
			}
			previous = r.key()
		}
	}
}

// A row is read when its type is first asked for, and a malformed one panics.
func TestEveryRowCanBeRead(t *testing.T) {
	read := map[table]bool{}
	for _, topic := range []counted{
		accessRulesTopic, certificateRefusalsTopic, certificateUsesTopic, certificatesTopic, clientsTopic,
		dependenciesTopic, deploymentsTopic, dnsRecordsTopic, dnsZonesTopic, documentsTopic, encryptionTopic,
		fillsTopic, heldTopic, holdersTopic, identitiesTopic, azurermIdentitiesTopic, inheritedTopic, inlineTopic,
		lastingTopic, lookupsTopic, madeTextsTopic, nameLimitsTopic, parametersTopic, placesTopic, plannedTopic,
		protectionsTopic, refusalsTopic, renewalsTopic, replacementsTopic, reservedTopic, revisionsTopic,
		serversTopic, storesTopic, undeletableTopic, uniqueNamesTopic,
	} {
		table, counts := topic.count()
		read[table] = true
		for key, count := range counts {
			expect(t, key+" has facts", count > 0, true)
		}
	}
	for name, table := range allTables {
		expect(t, name+" is among those", read[table], true)
	}
}

func TestEveryRowHasEvidenceAndASource(t *testing.T) {
	terms := []string{"source", "provider-docs", "api-model", "user-reports", "binary", "schema"}
	citation := regexp.MustCompile(`^([\w.-]+/)?[\w.-]+(:[\w./-]+|#\d+|@\d+\.\d+\.\d+)$`)
	for name, table := range allTables {
		for r := range table.rows() {
			for _, source := range r.list("source") {
				if !citation.MatchString(source) {
					t.Errorf("%s.tsv: %s cites %q, want repository:path, repository#number or repository@version", name, r.key(), source)
				}
			}
			if r.text("evidence") == "unverified" {
				continue
			}
			if r.text("source") == "" || r.text("evidence") == "" {
				t.Errorf("%s.tsv: %s needs evidence and a source", name, r.key())
			}
			for _, term := range r.list("evidence") {
				if !slices.Contains(terms, term) {
					t.Errorf("%s.tsv: %s has the evidence %q, want %s", name, r.key(), term, alternatives(terms))
				}
			}
		}
	}
}

// A held type needs a source, and of the other facts only a Holder and what is asked of a certificate can tell a
// rule that they are unverified.
func TestOtherRowsAreVerified(t *testing.T) {
	for name, table := range allTables {
		for r := range table.rows() {
			if r.text("evidence") == "unverified" && name != "holders" && !strings.HasPrefix(name, "certificate_") {
				t.Errorf("%s.tsv: %s is unverified", name, r.key())
			}
		}
	}
}

func TestHoldersNameHeldTypesAndLookupsHaveKeys(t *testing.T) {
	seen := map[string]bool{}
	for _, holder := range slices.Concat(slices.Collect(maps.Values(every(holdersTable, New().Holders)))...) {
		pair := holder.Type + "." + holder.Argument.String() + " holding " + holder.HeldType
		switch {
		case New().Held(holder.HeldType) == nil:
			t.Errorf("%s: the type is not in held.tsv", pair)
		case !holder.Argument.valid():
			t.Errorf("%s: the path is malformed", pair)
		case seen[pair]:
			t.Errorf("%s is there twice", pair)
		}
		seen[pair] = true
	}
	for _, lookup := range slices.Concat(slices.Collect(maps.Values(every(lookupsTable, New().Reads)))...) {
		if len(lookup.Keys) == 0 {
			t.Errorf("data.%s needs keys", lookup.Type)
		}
	}
}

func TestHeldRowsCanBeActedOn(t *testing.T) {
	holders := holdersByHeldType()
	for typ, held := range every(heldTable, New().Held) {
		if len(held.IDs) == 0 {
			t.Errorf("%s has no ids", typ)
		}
		if held.Class != Certificate && len(holders[typ]) == 0 {
			t.Errorf("%s has no holder, so no rule would report it", typ)
		}
		if (held.Validation == "") != (held.PendingWhen == nil) || (held.Validation == "") != (held.ValidationArgument == nil) {
			t.Errorf("%s needs both validation, as type.argument, and pending_when", typ)
		}
		if held.Caveat != "" && (len(held.Caveat) > 80 || !strings.HasSuffix(held.Caveat, ".")) {
			t.Errorf("%s: the caveat must be one short sentence", typ)
		}
		// Advice to set create_before_destroy must not lead to a collision that the same preset keeps quiet about.
		if name := New().UniqueName(typ); name != nil && !held.Class.IsSeldom() && !name.OftenReplaced {
			t.Errorf("%s is seldom replaced in unique_names.tsv, but not in held.tsv", typ)
		}
	}
}

func TestReplacersLeaveTheNameTaken(t *testing.T) {
	for typ, name := range every(uniqueNamesTable, New().UniqueName) {
		if name.Argument == "" || name.PrefixMax > 0 && name.Prefix == "" {
			t.Errorf("%s needs an argument, and a prefix for its prefix_max", typ)
		}
		seen := map[string]bool{name.Argument: true, name.Prefix: true}
		for _, path := range slices.Concat(name.Replacers, name.Incidental) {
			if !path.valid() || seen[path.String()] {
				t.Errorf("%s: %s is malformed, repeated or the name itself", typ, path)
			}
			seen[path.String()] = true
		}
	}
}

func TestAccessRowsAreComplete(t *testing.T) {
	for provider, client := range every(clientsTable, New().Client) {
		if len(client.Address) == 0 {
			t.Errorf("%s has no address", provider)
		}
	}
	for typ, server := range every(serversTable, New().Server) {
		if len(server.Address) == 0 {
			t.Errorf("%s has no address", typ)
		}
	}
	for typ, rule := range every(accessRulesTable, New().AccessRule) {
		if rule.Target == nil || (rule.FromPort == nil) != (rule.ToPort == nil) {
			t.Errorf("%s needs a target, and both ports or neither", typ)
		}
	}
}

func holdersByHeldType() map[string][]Holder {
	byHeld := map[string][]Holder{}
	for _, typ := range Types() {
		for _, holder := range New().Holders(typ) {
			byHeld[holder.HeldType] = append(byHeld[holder.HeldType], holder)
		}
	}
	return byHeld
}

// every looks up each key of a table.
func every[T any](t table, find func(key string) T) map[string]T {
	facts := map[string]T{}
	for r := range t.rows() {
		facts[r.key()] = find(r.key())
	}
	return facts
}

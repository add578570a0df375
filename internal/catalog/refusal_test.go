package catalog

import (
	"slices"
	"strings"
	"testing"
)

func TestVersionsAreOrderedByTheirNumbers(t *testing.T) {
	for _, c := range []struct {
		test, old, next string
		want            Answer
	}{
		{"less", "30", "100", Yes},
		{"less", "15.8", "15.12", Yes},
		{"less", "15.12", "15.8", No},
		{"less", "15", "15.8", No},
		{"less", "15.8", "15", No},
		{"less", "6.x", "7.0", Yes},
		{"less", "POSTGRES_9_6", "POSTGRES_15", Yes},
		{"less", "8.0.mysql_aurora.3.05.2", "8.0.mysql_aurora.3.10.0", Yes},
		{"less", "MYSQL_8_0", "POSTGRES_15", CannotTell},
		{"less", "10Gi", "500Mi", CannotTell},
		{"less", "latest", "1.30", CannotTell},
		{"less", "1." + Gap, "2.0", CannotTell},
		{"less", "1", "99999999999999999999", CannotTell},
		{"less", "", "1", No},
		{"less_major", "15.12", "16", Yes},
		{"less_major", "8.0", "8.4", No},
		{"less_minor", "8.0.41", "8.4.5", Yes},
		{"less_minor", "8.0.4", "8.0.41", No},
		{"skips_minor", "1.9", "1.11.2-gke.1", Yes},
		{"skips_minor", "1.9.9", "1.10.0", No},
		{"skips_minor", "1", "1.10", No},
	} {
		subject := Subject{
			Old: reading(map[string][]Value{"v": {Known(c.old)}}),
			New: reading(map[string][]Value{"v": {Known(c.next)}}),
		}
		expect(t, c.test+" "+c.old+" "+c.next, condition(t, c.test+"(old.v, new.v)").Holds(subject), c.want)
	}
}

// A misspelt path reads as null, and its row would never hold.
func TestRefusalsNameArgumentsThatAreUpdated(t *testing.T) {
	ofEarlierVersions := []string{"automatic_channel_upgrade"}
	for typ, refusals := range every(refusalsTable, New().Refusals) {
		shape := New().ResourceShape(typ)
		for _, refusal := range refusals {
			isSentence := refusal.Advice == "" || strings.HasSuffix(refusal.Advice, ".")
			if strings.HasSuffix(refusal.Because, ".") || !isSentence {
				t.Errorf("%s: %q must be a clause, and %q a sentence", typ, refusal.Because, refusal.Advice)
			}
			if providerOf(typ) == "kubernetes" {
				continue
			}
			if shape.Replacing(refusal.Argument...) == Always {
				t.Errorf("%s: an edit of %s replaces it", typ, refusal.Argument)
			}
			for _, path := range append(AnyOf(refusal.When, refusal.Doubt).Paths(), refusal.Argument) {
				if shape.At(path.Own()...) == nil && !slices.Contains(ofEarlierVersions, path.String()) {
					t.Errorf("%s has no %s", typ, path)
				}
			}
		}
	}
}

func TestMistakeInARefusalIsNamed(t *testing.T) {
	for declared, want := range map[string]string{
		`refusal = { a_b = { argument = "c", because = "d" } }`:                                  `argument "when"`,
		`refusal = { a_b = { argument = "c", because = "d", immutable = true, each = "e" } }`:    "argument of a block",
		`inline = { a_b = { parent = "a_c", block = "b", through = "id", arguments = ["d="] } }`: "or pairs of them",
	} {
		if diags := New().Declare(parseOptions(t, declared)); !strings.Contains(diags.Error(), want) {
			t.Errorf("%s: got %v, want %q", declared, diags, want)
		}
	}
}

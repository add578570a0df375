package catalog

import "testing"

func TestAStatedIdentityTakesThePlaceOfADerivedOne(t *testing.T) {
	for typ, want := range map[string]int{
		// The derived row adds tenant_id to the stated one.
		"azurerm_key_vault_access_policy": 1,
		// The stated row is about the priority, and the derived one about the name.
		"azurerm_network_security_rule": 2,
	} {
		if got := New().Identities(typ); len(got) != want || got[0].LooksFirst {
			t.Errorf("%s has %+v, want %d with the stated one first", typ, got, want)
		}
	}
}

func TestEveryDerivedRowIsFound(t *testing.T) {
	for r := range azurermIdentitiesTable.rows() {
		if got := azurermIdentitiesTopic.builtin(r.key()); len(got) != 1 || got[0].Kind != r.key() {
			t.Errorf("%s gives %+v", r.key(), got)
		}
	}
	for _, typ := range []string{"", "azurerm_", "azurerm_route_tab", "type", "zzz"} {
		if got := azurermIdentitiesTopic.builtin(typ); got != nil {
			t.Errorf("%q gives %+v", typ, got)
		}
	}
}

// BenchmarkFirstAzurermIdentity is what the derived table adds for each azurerm type that a process meets.
func BenchmarkFirstAzurermIdentity(b *testing.B) {
	for b.Loop() {
		newTopic(azurermIdentitiesTable, one(readAzurermIdentity)).builtin("azurerm_route_table")
	}
}

package model

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/catalog"
)

func TestEachReadingFollowsAPathToAnotherResource(t *testing.T) {
	for condition, want := range map[string]bool{
		"vault.referent.retain == true":           true,
		"vault.referent.retain == false":          false,
		"referrer.acme_lock.key.level == 2":       true,
		"referrer.acme_lock.other_key.level == 2": false,
	} {
		m := modelOf(t, `
resource "acme_vault" "v" { retain = true }
resource "acme_key" "k" { vault = acme_vault.v.id }
resource "acme_lock" "l" {
  key   = acme_key.k.id
  level = 2
}`, nil)
		option := `held = { acme_key = { class = "certificate", ids = ["id"], skip_delete = "` + condition + `" } }`
		file, _ := hclsyntax.ParseConfig([]byte(option), "", hcl.InitialPos)
		options, _ := file.Body.JustAttributes()
		if diags := m.Catalog.Declare(options); diags.HasErrors() {
			t.Fatal(diags)
		}
		v, key, skip := m.AsGiven(), m.resourceAt(t, "acme_key.k"), m.Catalog.Held("acme_key").SkipDelete
		for reading, got := range map[string]bool{
			"Meets":        v.Meets(v.InstancesOf(key)[0], skip) == catalog.Yes,
			"MeetsThrough": v.MeetsThrough(v.InstancesOf(key)[0], skip) == catalog.Yes,
			"canMeet":      v.canMeet(key, skip),
		} {
			if got != want {
				t.Errorf("%s of %s is %t", reading, condition, got)
			}
		}
	}
}

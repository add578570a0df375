package rules

// Most hazards are cured by letting the replacement go through: with create_before_destroy, or under a new name. For a
// store that swaps a failed apply for an empty database, so the cure is to stop the replacement instead.

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/model"
)

// storeLostByFlag returns the store that would be replaced once a held resource has the flag and a name to go with it.
func (p *pass) storeLostByFlag(held *config.Resource) *config.Resource {
	switch {
	case p.IsCertificate(held):
		return nil
	case p.MayStore(held):
		return held
	case p.Name(held).Fixed:
		return p.replacements().StoreLostByNewName(held)
	}
	return nil
}

// isKeptStore reports whether a resource that must not be renamed has been given what adviseKeeping asks for.
func (p *pass) isKeptStore(r *config.Resource) bool {
	return cannotBeReplaced(r) && p.replacements().StoreLostByNewName(r) != nil
}

// adviseKeeping says how to stop a replacement that would cost a store its data. The renewal may be nil.
func (p *pass) adviseKeeping(r, store *config.Resource, renewal *model.Renewal) string {
	loss := "A replacement would delete " + p.Catalog.Store(store.Type).Loses
	if store != r {
		loss = "Renaming it would replace " + Beside(store, r) + " and delete " + p.Catalog.Store(store.Type).Loses
	}
	switch {
	case !r.Module.Owned():
		return loss + ", so leave the inputs that replace it as they are."
	case renewal != nil && renewal.Argument != nil:
		return fmt.Sprintf("%s, so add %s to ignore_changes and set prevent_destroy = true.", loss, renewal.Argument[0])
	case renewal != nil:
		return loss + ", so take replace_triggered_by away and set prevent_destroy = true."
	}
	return loss + ", so keep it as it is and set prevent_destroy = true."
}

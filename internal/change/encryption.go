package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/plan"
)

// encryptedStores returns, for each key, a store that outlives the change and whose data the base encrypts with it.
func encryptedStores(p *plan.Plan) map[*plan.Object]*plan.Object {
	stores := map[*plan.Object]*plan.Object{}
	for _, user := range slices.Backward(p.Objects) {
		if user.Before == nil {
			continue
		}
		for _, row := range p.Base.Catalog.Encryptions(user.Type()) {
			store := storeBehind(p, user, row)
			if store == nil || !store.Stands() || row.Rekeys && p.MayChange(user, row.Argument[0]) {
				continue
			}
			for _, key := range keysIn(p, user, row.Argument) {
				stores[key] = store
			}
		}
	}
	return stores
}

// storeBehind returns the object that has the data: the one that names the key, or the one that this configures.
func storeBehind(p *plan.Plan, user *plan.Object, row catalog.Encryption) *plan.Object {
	if row.Store == nil {
		return user
	}
	for _, origin := range p.Base.View.Carried(user.Before, row.Store) {
		if store := p.Of[origin.Instance]; store != nil && store.Store != nil {
			return store
		}
	}
	return nil
}

// keysIn returns the keys that an argument of the base names, itself or by way of an alias or the like.
func keysIn(p *plan.Plan, user *plan.Object, argument catalog.Path) (keys []*plan.Object) {
	isKey := func(o *plan.Object) bool { return o != nil && o.Store != nil && o.Store.Key }
	named := func(o *plan.Object, at catalog.Path) (objects []*plan.Object) {
		for _, origin := range p.Base.View.Carried(o.Before, at) {
			if origin.Kind == lang.FromInstance && !origin.Unevaluated && p.Of[origin.Instance] != nil {
				objects = append(objects, p.Of[origin.Instance])
			}
		}
		return objects
	}
	for _, o := range named(user, argument) {
		if keys = append(keys, o); !isKey(o) {
			keys = append(keys, named(o, nil)...)
		}
	}
	return slices.DeleteFunc(keys, func(o *plan.Object) bool { return !isKey(o) })
}

package links

import (
	"cmp"
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

// object is an instance of a resource or a data source, as another root would know it: by its arguments and its place.
type object struct {
	root     *Root
	instance *lang.Instance
	arguments
	provider arguments
}

func (r *Root) object(view *model.View, instance *lang.Instance) *object {
	o := &object{root: r, instance: instance, arguments: r.argumentsOf(view, instance)}
	o.provider = o.arguments
	o.provider.body = lang.Null{}
	if provider := instance.Resource.Provider(); provider.Block != nil {
		o.provider = r.argumentsIn(view, provider.Module, provider.Block, view.AnyInstance(provider.Module).Top)
	} else if instance.Resource.Block.Attribute("provider") != nil {
		o.provider.body = lang.Anything
	}
	return o
}

// objects returns the instances that a root's resources of one type have, or may have.
func (r *Root) objects(typ string) []*object {
	return memo.Get(&r.ofType, typ, func() (all []*object) {
		for _, resource := range r.Tree.Resources() {
			if resource.Type == typ {
				all = append(all, r.objectsOf(resource)...)
			}
		}
		return all
	})
}

// objectsOf returns none for a data source.
func (r *Root) objectsOf(resource *config.Resource) (all []*object) {
	if resource.Mode == config.Managed {
		for _, instance := range r.asGiven().InstancesOf(resource) {
			all = append(all, r.object(r.asGiven(), instance))
		}
	}
	return all
}

func (o *object) id() string { return o.instance.Address().ID() }

func (o *object) typ() string { return o.instance.Resource.Type }

func (o *object) identities() []catalog.Identity {
	return o.root.Model().Identities(o.instance.Resource)
}

func (o *object) uniqueName() *catalog.UniqueName {
	return o.root.Model().UniqueName(o.instance.Resource)
}

// has returns what the object has in the cloud for an argument, or for one of its tags.
func (o *object) has(path ...string) text {
	if o.instance.Resource.Ignores(path) != nil {
		return anything
	}
	if path[0] == tagsArgument {
		return cmp.Or(o.text(path...), o.provider.text(slices.Concat([]string{"default_tags"}, path)...))
	}
	unique := o.uniqueName()
	if written := o.text(path...); written != "" || unique == nil || unique.Prefix == "" || unique.Argument != path[0] {
		return required(written)
	}
	return o.text(unique.Prefix) + madeUp
}

// madeUp stands for the end of a name that a provider adds to a prefix, which nobody can have written out.
const madeUp text = "\x02"

// isGlobal reports whether an object's name is its own among all customers.
func (o *object) isGlobal() bool {
	unique := o.uniqueName()
	return unique != nil && unique.Within == catalog.Global
}

// placing returns an argument that says where an object is. Its own overrides its provider's.
func (o *object) placing(path catalog.Path) text {
	return cmp.Or(o.text(path...), o.provider.text(path...))
}

// canBePlaced is false when no other root's object can be shown to be in one account with this one.
func (o *object) canBePlaced() bool { return o.isGlobal() || accountFit(o, o) > unclear }

// placeFit says whether an object is in the account and the region in which another is, or looks for it.
func (o *object) placeFit(other *object) fit {
	if o.isGlobal() {
		return same
	}
	accounts := accountFit(o, other)
	place := o.facts.Place(o.typ())
	if place == nil || !o.facts.IsRegional(o.typ()) {
		return accounts
	}
	own, others := o.placing(catalog.Path{"region"}), other.placing(catalog.Path{"region"})
	if (own == "") != (others == "") {
		return min(accounts, alike)
	}
	return min(accounts, compare(own, others))
}

func accountFit(a, b *object) fit {
	place := a.facts.Place(a.typ())
	if place == nil {
		return alike
	}
	result, isPinned := same, false
	var ids [2]string
	for _, path := range place.Account {
		own, others := a.placing(path), b.placing(path)
		ids[0] = cmp.Or(ids[0], place.AccountIn(string(own)))
		ids[1] = cmp.Or(ids[1], place.AccountIn(string(others)))
		isPinned = isPinned || own+others != ""
		result = min(result, compare(own, others))
	}
	switch {
	case ids[0] != "" && ids[1] != "":
		return compare(text(ids[0]), text(ids[1]))
	case isPinned:
		return result
	case keepStatesApart(a.root, b.root):
		return unclear
	case a.root.isLibrary() || b.root.isLibrary():
		return alike
	}
	return same
}

// keepStatesApart is the one sign of two accounts that roots give when their credentials come from outside.
func keepStatesApart(a, b *Root) bool {
	own, others := a.states()[0], b.states()[0]
	return own.backend == others.backend && storeFit(own, others) == differs
}

// isLibrary reports whether a module may be one that is only there for others to call.
func (r *Root) isLibrary() bool {
	if r.library == nil {
		r.library = sync.OnceValue(r.Tree.Root.IsReusable)
	}
	return r.Unit == nil && r.library()
}

package plan

// An engine knows an object only by its address, so each instance of the base is paired with whatever the new revision
// has at that address, once the moves have been made:
//
//	aws_instance.web      ->  aws_instance.web[0]     it has gained count, and the engine moves it by itself
//	aws_instance.old      ->  aws_instance.new        a moved block says so
//	aws_instance.db["a"]  ->  nothing                 it is deleted, or forgotten under a removed block
//
// The source does not always show the addresses. A for_each may be unknown or fail, and a module may be unread. An
// object whose pair could lie in such a part is Unmatched, and is never taken to be created or deleted.

import (
	"cmp"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// census is the instances of one revision's managed resources.
type census struct {
	of map[*config.Resource][]*lang.Instance
	// at files them by address. Several share one when their keys cannot be told.
	at map[string][]*lang.Instance
	// filedAt leads back from an instance to its address there.
	filedAt map[*lang.Instance]string
	// vague has, for each resource, those with such a key.
	vague map[*config.Resource][]*lang.Instance
	// partial has the resources whose instances could not all be listed.
	partial map[*config.Resource]bool
}

func (p builder) count(m Revision) census {
	c := census{
		of: map[*config.Resource][]*lang.Instance{},
		at: map[string][]*lang.Instance{}, filedAt: map[*lang.Instance]string{},
		vague: map[*config.Resource][]*lang.Instance{}, partial: map[*config.Resource]bool{},
	}
	broken := map[*config.Module]bool{}
	for _, module := range m.Tree.Modules {
		if call := module.Call; call != nil {
			repeats := func() bool { return !failsToRepeat(m.Lang, call.Caller, call.Block) }
			broken[module] = broken[call.Caller] || !p.Holds(repeats)
		}
		for _, r := range module.Resources {
			if r.Mode != config.Managed {
				continue
			}
			var instances []*lang.Instance
			believed := p.Ask(func() {
				instances = m.Lang.Instances(r)
				c.partial[r] = broken[module] || failsToRepeat(m.Lang, module, r.Block)
			})
			c.partial[r] = c.partial[r] || !believed
			if believed {
				c.add(r, instances)
			}
		}
	}
	return c
}

func (c census) add(r *config.Resource, instances []*lang.Instance) {
	c.of[r] = instances
	for _, instance := range instances {
		address := instance.Address()
		id := address.ID()
		c.at[id] = append(c.at[id], instance)
		c.filedAt[instance] = id
		if isVague(address) {
			c.vague[r] = append(c.vague[r], instance)
		}
	}
}

// failsToRepeat reports whether a count or for_each is an error, as it often is while it is being typed. The block then
// shows no instances, which must not be taken for their removal.
func failsToRepeat(in *lang.Interpreter, module *config.Module, block *config.Block) bool {
	repetition := block.Repetition()
	return repetition != nil && slices.ContainsFunc(in.ModuleInstances(module), func(m *lang.ModuleInstance) bool {
		return lang.IsFailure(in.Repeat(repetition, m.Top).Problem)
	})
}

func isVague(address config.Address) bool {
	isAny := func(call config.CallInstance) bool { return call.Key.Kind == config.AnyKey }
	return address.Key.Kind == config.AnyKey || slices.ContainsFunc(address.Module, isAny)
}

// overlapping returns the instances of a resource that may be the one at an address.
func (c census) overlapping(r *config.Resource, address config.Address) []*lang.Instance {
	candidates := c.vague[r]
	if isVague(address) {
		candidates = c.of[r]
	}
	return lists.Filter(candidates, func(instance *lang.Instance) bool { return address.Overlaps(instance.Address()) })
}

// match makes the objects, by finding for each instance of the base the instance that takes it over.
func (p builder) match() {
	before, after := p.count(p.Base), p.count(p.Now)
	// unaccounted has the new revision's instances that some object of the base may or may not turn into.
	unaccounted := map[*lang.Instance]bool{}
	for _, r := range p.Base.Tree.Resources() {
		for _, instance := range before.of[r] {
			o := p.follow(instance, before)
			if o.Declared != nil {
				p.pair(o, before, after, unaccounted)
			}
			p.add(o)
		}
	}
	// What the base hides may be moved anywhere.
	blind := p.hidesMovedObjects(before)
	for _, r := range p.Now.Tree.Resources() {
		for _, instance := range after.of[r] {
			if p.Of[instance] != nil {
				continue
			}
			o := &Object{After: instance, Address: instance.Address(), Declared: r, Action: Create}
			module, hidden := p.Base.Tree.Locate(o.Address.Module)
			hidden = hidden || module != nil && before.partial[module.Resource(r.Key)]
			o.Unmatched = hidden || unaccounted[instance] || blind && p.mayBeMovedTo(r)
			o.Imported = !o.Unmatched && p.Moves.Imports(o.Address)
			o.Unmatched = o.Unmatched || o.Imported
			p.add(o)
		}
	}
}

// add gives its action to an object that is gone, and doubts one that may or may not have a pair.
func (p builder) add(o *Object) {
	switch {
	case o.Unmatched:
		o.Action = Unknown
	case o.After == nil && p.forgets(o):
		o.Action = Forget
	case o.After == nil:
		o.Action = Delete
	}
	p.Objects = append(p.Objects, o)
	for _, instance := range []*lang.Instance{o.Before, o.After} {
		if instance != nil {
			p.Of[instance] = o
		}
	}
	if o.Declared != nil {
		p.Declares[o.Declared] = append(p.Declares[o.Declared], o)
	}
}

// hidesMovedObjects reports whether a moved block may take objects from a part of the base that cannot be seen.
func (p builder) hidesMovedObjects(before census) bool {
	for calls := range p.Moves.Sources() {
		if _, hidden := p.Base.Tree.Locate(calls); hidden {
			return true
		}
	}
	return slices.ContainsFunc(p.Base.Tree.Resources(), func(r *config.Resource) bool { return before.partial[r] })
}

// mayBeMovedTo reports whether a moved block names a resource, or a call above it.
func (p builder) mayBeMovedTo(r *config.Resource) bool {
	for call := r.Module.Call; call != nil; call = call.Caller.Call {
		if p.Moves.Mentions(call.Address()) {
			return true
		}
	}
	return p.Moves.Mentions(r.Address())
}

// follow starts the object of an instance of the base, at the address to which it is moved.
func (p builder) follow(instance *lang.Instance, before census) *Object {
	from := instance.Address()
	to, exact := p.Moves.Follow(from)
	// A move onto an object that stays where it is does not happen.
	id := to.ID()
	if occupied := before.at[id]; len(occupied) > 0 && id != before.filedAt[instance] {
		if further, _ := p.Moves.Follow(to); further.ID() == id {
			to = from
			exact = exact && instance.Sure() && occupied[0].Sure()
		}
	}
	module, hidden := p.Now.Tree.Locate(to.Module)
	// What a move to another type makes of the arguments is for the provider to say.
	o := &Object{Before: instance, Address: to, Unmatched: hidden || !exact || to.Resource.Type != from.Resource.Type}
	if module != nil {
		o.Declared = module.Resource(to.Resource)
	}
	p.moveImplicitly(o)
	return o
}

// moveImplicitly adds or drops the key [0] where a block has gained or lost count, and no moved block has a say.
func (p builder) moveImplicitly(o *Object) {
	o.Address.Module = slices.Clone(o.Address.Module)
	module := p.Now.Tree.Root
	for at, step := range o.Address.Module {
		call := module.CallNamed(step.Name)
		if call == nil || call.Child == nil {
			return
		}
		if key := impliedKey(step.Key, call.Block); key != step.Key && !p.Moves.Mentions(call.Address()) {
			p.EnginesDiffer = true
			if p.Engine == OpenTofu {
				o.Address.Module[at].Key = key
				o.Unmatched = o.Unmatched || step.Key.Kind == config.AnyKey
			}
		}
		module = call.Child
	}
	if o.Declared != nil && !p.Moves.Mentions(o.Declared.Address()) {
		key := impliedKey(o.Address.Key, o.Declared.Block)
		o.Unmatched = o.Unmatched || key != o.Address.Key && o.Address.Key.Kind == config.AnyKey
		o.Address.Key = key
	}
}

func impliedKey(key config.InstanceKey, block *config.Block) config.InstanceKey {
	first := config.InstanceKey{Kind: config.CountKey}
	switch {
	case block.Attribute("count") != nil && key.Kind == config.NoKey:
		return first
	case block.Attribute("count") != nil, block.Attribute("for_each") != nil:
		return key
	case key == first, key.Kind == config.AnyKey:
		return config.InstanceKey{}
	}
	return key
}

// pair finds the instance at an object's address.
func (p builder) pair(o *Object, before, after census, unaccounted map[*lang.Instance]bool) {
	twins, heirs := before.at[before.filedAt[o.Before]], after.at[o.Address.ID()]
	if len(heirs) == len(twins) {
		if heir := heirs[slices.Index(twins, o.Before)]; p.Of[heir] == nil {
			o.After = heir
			return
		}
	}
	possible := slices.Concat(heirs, after.overlapping(o.Declared, o.Address))
	for _, instance := range possible {
		unaccounted[instance] = true
	}
	o.Unmatched = o.Unmatched || len(possible) > 0 || after.partial[o.Declared]
}

func (p builder) forgets(o *Object) bool {
	if removal := p.Moves.Removal(o.Address); removal != nil {
		destroy := removal.Nested("lifecycle").Attribute("destroy")
		p.EnginesDiffer = p.EnginesDiffer || destroy == nil
		return destroy.Is("false") || destroy == nil && p.Engine == OpenTofu
	}
	return o.outlivesRemoval()
}

// outlivesRemoval reports whether OpenTofu's destroy = false keeps the old object when it is removed or replaced.
func (o *Object) outlivesRemoval() bool {
	return cmp.Or(o.Declared, o.Before.Resource).IsNeverDestroyed()
}

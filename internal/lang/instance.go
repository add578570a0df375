package lang

import (
	"cmp"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
)

// Instance is one instance of a resource or a data source. Under Options.Trace there is one pointer for each.
type Instance struct {
	Resource *config.Resource
	// Scope is where its arguments are evaluated.
	Scope *Scope

	body    *Object
	address *config.Address
}

// Memberships returns how the instance, and then each module instance above it, comes to exist. A block that is not
// repeated has the zero Membership.
func (i *Instance) Memberships() []Membership {
	levels := 0
	for s := i.Scope; s != nil; s = s.In.Caller {
		levels++
	}
	all := make([]Membership, 0, levels)
	for s := i.Scope; s != nil; s = s.In.Caller {
		all = append(all, *cmp.Or(s.member, &Membership{}))
	}
	return all
}

// Sure reports whether the instance exists whatever the unknown values turn out to be.
func (i *Instance) Sure() bool {
	for s := i.Scope; s != nil; s = s.In.Caller {
		if s.member != nil && s.member.Under != nil {
			return false
		}
	}
	return true
}

// Address returns the instance's address, which knows the keys that it may not show. Its slices are shared.
func (i *Instance) Address() config.Address {
	if i.address == nil {
		i.address = i.findAddress()
	}
	return *i.address
}

func (i *Instance) findAddress() *config.Address {
	members := i.Memberships()
	address := config.Address{Resource: i.Resource.Key, Key: members[0].Key}
	address.Module = slices.Grow(address.Module, len(members)-1)
	module := i.Resource.Module
	for _, member := range members[1:] {
		address.Module = append(address.Module, config.CallInstance{Name: module.Call.Name, Key: member.Key})
		module = module.Call.Caller
	}
	slices.Reverse(address.Module)
	// Through each.key and each.value, a call's secret can reach any key below it. A count passes on only a position.
	secret := false
	for _, member := range slices.Backward(members) {
		passesKey := member.Key.Kind != config.CountKey && member.Key.Kind != config.NoKey
		secret = secret || member.Secret && passesKey
		if secret && member.Key.Kind == config.EachKey {
			address.Hidden = append(address.Hidden, member.Key.Name)
		}
	}
	address.Module = slices.Clip(address.Module)
	address.Hidden = slices.Clip(address.Hidden)
	return &address
}

// Shown returns the address with each key that may be secret as config.AnyKey.
func (i *Instance) Shown() config.Address { return i.Address().Shown() }

// resource returns the value of a reference to a resource: all its instances.
func (x *expander) resource(m *ModuleInstance, resource *config.Resource) Value {
	return x.instancesOf(m, resource.Block, func(s *Scope) Value {
		return &Record{Instance: &Instance{Resource: resource, Scope: s}, block: resource.Block, scope: s}
	})
}

// Instances returns the instances that a resource has or may have, in every instance of its module. It is for inputs
// that do not change. A block whose count or for_each fails has none.
func (in *Interpreter) Instances(resource *config.Resource) []*Instance {
	var instances []*Instance
	for _, m := range in.ModuleInstances(resource.Module) {
		for _, record := range members[*Record](in, resource.Block, in.expander.resource(m, resource)) {
			instances = append(instances, record.Instance)
		}
	}
	return instances
}

// ModuleInstances is Instances for a module.
func (in *Interpreter) ModuleInstances(module *config.Module) []*ModuleInstance {
	if module.IsRoot() {
		return []*ModuleInstance{in.root}
	}
	instances, known := in.expander.modules[module]
	if known {
		return instances
	}
	for _, caller := range in.ModuleInstances(module.Call.Caller) {
		for _, outputs := range members[*Object](in, module.Call.Block, in.expander.call(caller, module.Call)) {
			if outputs.Module != nil {
				instances = append(instances, outputs.Module)
			}
		}
	}
	if !in.Spent() {
		in.expander.modules[module] = instances
	}
	return instances
}

// UnreadScopes returns where the arguments of each instance of an unread call are evaluated.
func (in *Interpreter) UnreadScopes(call *config.Call) []*Scope {
	var scopes []*Scope
	for _, caller := range in.ModuleInstances(call.Caller) {
		for _, record := range members[*Record](in, call.Block, in.expander.call(caller, call)) {
			scopes = append(scopes, record.scope)
		}
	}
	return scopes
}

// members returns the instances in the value of a block: records, or the outputs of a module that was read.
func members[T Value](in *Interpreter, block *config.Block, v Value) (found []T) {
	valuesIn := in.possibleValues
	if isCollective(block.Repetition()) {
		valuesIn = in.elementsOf
	}
	for _, value := range valuesIn(v) {
		if member, is := value.(T); is {
			found = append(found, member)
		}
	}
	return found
}

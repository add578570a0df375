package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
)

// ModuleInstance is one instance of a module, with the values that have been asked of it.
type ModuleInstance struct {
	Module *config.Module
	// Caller is where the call's arguments are evaluated, or nil in the root.
	Caller *Scope
	// Top is the scope without iterators.
	Top *Scope

	locals    map[*config.Attribute]*Thunk
	variables map[string]*Thunk
	// blocks has the instances of resources and calls.
	blocks map[*config.Block]*Thunk
	// shared holds, for each call, the instance that has no count.index or each.
	shared  map[*config.Call]*ModuleInstance
	outputs *Object
	// dialect is set, and little else, where the expressions belong to no module.
	dialect Dialect
}

func newModuleInstance(module *config.Module, caller *Scope) *ModuleInstance {
	m := &ModuleInstance{Module: module, Caller: caller, locals: map[*config.Attribute]*Thunk{}}
	m.Top = &Scope{In: m}
	return m
}

// Nested counts make many instances, which stay in memory. Past the first freeInstances of a question, each is
// charged instanceCost steps.
const freeInstances, instanceCost = 500, 200

// instantiate returns one of the instances of a repeated call.
func (x *expander) instantiate(call *config.Call, caller *Scope) *ModuleInstance {
	x.instances++
	if x.instances > freeInstances {
		x.Spend(instanceCost)
	}
	return newModuleInstance(call.Child, caller)
}

// AnyInstance returns an instance of a module in which count.index and each are unknown to every call above it. What is
// true in it is true in all the module's instances.
func (in *Interpreter) AnyInstance(module *config.Module) *ModuleInstance {
	if module.IsRoot() {
		return in.root
	}
	return in.AnyInstance(module.Call.Caller).sharedChild(module.Call)
}

// sharedChild returns the instance of a called module in which the call's count.index and each are unknown.
func (m *ModuleInstance) sharedChild(call *config.Call) *ModuleInstance {
	return memo.Get(&m.shared, call, func() *ModuleInstance { return newModuleInstance(call.Child, m.Top) })
}

// InstancesDiffer reports whether a call gives its instances different arguments.
func (in *Interpreter) InstancesDiffer(call *config.Call) bool {
	return memo.Get(&in.expander.differ, call.Block, func() bool {
		varies := func(input *config.Attribute) bool { return Mentions(input.Expr, "count", "each") }
		return call.Repetition() != nil && slices.ContainsFunc(call.Inputs(), varies)
	})
}

func (x *expander) variable(m *ModuleInstance, name string) Value {
	declaration := m.Module.Variables[name]
	if IsSensitive(declaration) {
		x.NoteSecret()
	}
	if m.Caller == nil {
		return x.options.Inputs.Variable(x.Interpreter, name, declaration)
	}
	argument := m.Module.Call.Attribute(name)
	fallback := declaration.Attribute("default")
	var result Value
	if argument != nil {
		result = x.Eval(argument.Expr, m.Caller)
	}
	if argument == nil || IsNull(result) && !IsNullable(declaration) {
		if fallback == nil {
			return Anything
		}
		return x.converter.convertOnce(x.Eval(fallback.Expr, m.Top), declaration)
	}
	return x.converter.convertOnce(x.cross(result, Hop{Call: m.Module.Call, Name: name, Input: true}), declaration)
}

// call returns the value of module.NAME.
func (x *expander) call(m *ModuleInstance, call *config.Call) Value {
	return x.instancesOf(m, call.Block, func(s *Scope) Value {
		switch {
		case call.Child == nil:
			return &Record{unread: call, scope: s}
		case s.member != nil && (x.options.Trace || x.InstancesDiffer(call)):
			return x.outputsOf(x.instantiate(call, s))
		}
		return x.outputsOf(m.sharedChild(call))
	})
}

func (x *expander) outputsOf(m *ModuleInstance) *Object {
	if m.outputs == nil {
		items := make(map[string]*Thunk, len(m.Module.Outputs))
		for name, output := range m.Module.Outputs {
			hop := Hop{Call: m.Module.Call, Name: name}
			items[name] = Later(func() Value { return x.cross(x.Output(m, output), hop) })
		}
		x.Spend(len(items))
		m.outputs = newObject(items, Provenance{})
		m.outputs.Module = m
	}
	return m.outputs
}

// Output returns the value of an output block, converted to its type if it has one.
func (in *Interpreter) Output(m *ModuleInstance, output *config.Block) Value {
	result := output.Attribute("value")
	if result == nil {
		return Anything
	} else if IsSensitive(output) {
		in.NoteSecret()
	}
	return in.convert(in.Eval(result.Expr, m.Top), in.ConstraintOf(output))
}

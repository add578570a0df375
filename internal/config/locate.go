package config

// Locate returns the module that some calls lead to, or nil. It is hidden when one of them was not read.
func (t *Tree) Locate(calls []CallInstance) (module *Module, hidden bool) {
	module = t.Root
	for _, step := range calls {
		call := module.CallNamed(step.Name)
		if call == nil || call.Child == nil {
			return nil, call != nil
		}
		module = call.Child
	}
	return module, false
}

// Calling returns the calls that lead to a module, without keys. Locate finds its like in another revision by them.
func (m *Module) Calling() []CallInstance {
	if m.IsRoot() {
		return nil
	}
	return append(m.Call.Caller.Calling(), CallInstance{Name: m.Call.Name})
}

// Counterpart returns the call that this tree has at the address of another tree's call, or nil.
func (t *Tree) Counterpart(call *Call) *Call {
	if caller, _ := t.Locate(call.Caller.Calling()); caller != nil {
		return caller.CallNamed(call.Name)
	}
	return nil
}

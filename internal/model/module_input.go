package model

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// ModuleInput is an input by which the user can change something in a module that is not theirs to edit.
type ModuleInput struct {
	// Call is the user's own module block.
	Call *config.Call
	Name string
	// IsSwitch is set for a bool whose value is known. On is then that value.
	IsSwitch, On bool
}

// Boundary returns the user's own module block behind which a module lies, or nil if the user owns the module, or
// not even the root.
func Boundary(module *config.Module) *config.Call {
	var call *config.Call
	for ; !module.Owned(); module = module.Call.Caller {
		if module.IsRoot() {
			return nil
		}
		call = module.Call
	}
	return call
}

// ModuleInputs returns the inputs that some arguments in an installed module rest on: those that the user sets, and
// then the others, each the nearest first.
func (m *Model) ModuleInputs(module *config.Module, arguments ...*config.Attribute) []ModuleInput {
	call := Boundary(module)
	if call == nil {
		return nil
	}
	var exprs []hclsyntax.Expression
	for _, argument := range arguments {
		if argument != nil {
			exprs = append(exprs, argument.Expr)
		}
	}
	var set, others []ModuleInput
	v := m.naming().given
	for _, name := range m.Graph.InputsBehind(call, module, exprs...) {
		input := ModuleInput{Call: call, Name: name}
		v.Ask(call.Caller, call.Block, func() {
			variable := config.Ref{Kind: config.RefVariable, Name: name}
			on, known := v.Named(variable, v.AnyInstance(call.Child)).(lang.Bool)
			input.IsSwitch = known
			input.On = bool(on)
		})
		if call.Attribute(name) != nil {
			set = append(set, input)
		} else {
			others = append(others, input)
		}
	}
	return append(set, others...)
}

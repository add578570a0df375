package lang

import "tflint-ruleset-lifecycle/internal/config"

// Terragrunt's files, tfvars files and templates are HCL, and belong to no module:
//
//	inputs = { name = lower("${local.env}-${basename(get_terragrunt_dir())}") }
//
// Operators and Terraform's functions mean the same there, but local is something else, and there are more functions.
// So whoever reads such a file gives its functions as a Dialect, and its names with Scope.Bind. Any other name is
// unknown.

// A Dialect returns its own function of some name, which takes the place of Terraform's, or else nil.
type Dialect func(name string) Function

// A Function is called with arguments of which none is a failure, or unknown as a whole.
type Function func(args []Value) Value

// onlyTerraform is the Dialect that has no functions of its own.
var onlyTerraform Dialect = func(string) Function { return nil }

// NewForDialects returns an Interpreter without a configuration. It reads no file, so file() and its kin are unknown
// unless a Dialect has them.
func NewForDialects() *Interpreter { return New(&config.Tree{}, Options{}) }

// Scope returns a scope in which no name is bound yet.
func (d Dialect) Scope() *Scope {
	return &Scope{In: &ModuleInstance{Module: noModule, dialect: d}}
}

var noModule = &config.Module{Folder: &config.Folder{}}

// ownFunction returns the function that the dialect of a scope has under a name, or nil.
func (s *Scope) ownFunction(name string) Function {
	if s.In.dialect == nil {
		return nil
	}
	return s.In.dialect(name)
}

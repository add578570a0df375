package lang

import (
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// Inputs supplies what comes from outside the root module's source.
type Inputs interface {
	// Variable returns the value of a root variable. The declaration is nil for one that is used without any.
	Variable(in *Interpreter, name string, declaration *config.Block) Value
	// Workspace returns terraform.workspace.
	Workspace(in *Interpreter) Value
}

// Environment is the Inputs of one environment, which never change.
type Environment struct {
	given config.Inputs
	set   func(name string) (cty.Value, bool)
	open  bool
}

// AsGiven returns the inputs as a plan would have them. A variable that is not set has its default, or else is unknown.
func AsGiven(tree *config.Tree, given config.Inputs) Environment {
	return Environment{given: given, set: given.Lookup(tree)}
}

// Open returns the same inputs, except that a variable which only has its default is unknown: a caller may set it.
func (e Environment) Open() Environment {
	e.open = true
	return e
}

// Workspace implements Inputs.
func (e Environment) Workspace(*Interpreter) Value {
	if e.given.Workspace == "" {
		return &Unknown{Term: &Input{Name: "terraform.workspace"}, Type: cty.String, Filled: true}
	}
	return Text{S: e.given.Workspace}
}

// Variable implements Inputs.
func (e Environment) Variable(in *Interpreter, name string, declaration *config.Block) Value {
	ty := in.ConstraintOf(declaration)
	notGiven := in.convert(&Unknown{Term: &Input{Name: "var." + name, Recipe: e.given.RecipeOf(name)}}, ty)
	var fallback Value
	if written := declaration.Attribute("default"); written != nil {
		fallback = in.convert(in.Eval(written.Expr, in.root.Top), ty)
	}
	set, isSet := e.set(name)
	if isSet && !set.IsKnown() {
		return notGiven
	}
	if isSet && (!set.IsNull() || IsNullable(declaration)) {
		// tflint does not tell a default from a value that was set, so one that equals the default counts as that.
		if given := in.convert(FromCty(set, ByInput), ty); fallback == nil || !in.same(given, fallback) {
			in.log.Add(&Note{Kind: Secret, tracked: e.given.Tracked != nil && e.given.Tracked(name, set)})
			return given
		}
	}
	if fallback == nil || e.open {
		return notGiven
	}
	return fallback
}

func (in *Interpreter) same(a, b Value) (same bool) {
	in.Peek(func() { same = (&Comparison{Before: in, After: in}).Compare(a, b) == Same })
	return same
}

// IsNullable reports whether a variable takes null for its value, and not for a request for its default.
func IsNullable(variable *config.Block) bool { return !variable.Attribute("nullable").Is("false") }

// IsSensitive reports whether a variable or an output is declared so that no message may show it.
func IsSensitive(declaration *config.Block) bool {
	return declaration.Attribute("sensitive").Is("true") || declaration.Attribute("ephemeral").Is("true")
}

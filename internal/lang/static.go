package lang

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// Some values are needed before there is a whole configuration to interpret: where a module or a data file is, and
// which workspaces there are.
//
//	module "network" { source = "./modules/${local.release}" }
//
// They are worked out by the same interpreter, which is then kept to what the engines call static: locals, variables,
// paths and functions. Resources and module calls are unknown, so the answer is the same however much of the tree has
// been loaded.

// Evaluator is the config.Evaluator.
type Evaluator struct{}

// Constant implements config.Evaluator.
func (Evaluator) Constant(expr hclsyntax.Expression) cty.Value {
	in := NewForDialects()
	in.Begin(maxQuestionSteps)
	unknown := func([]Value) Value { return Anything }
	whole, problem := in.ToCty(in.Eval(expr, Dialect(func(string) Function { return unknown }).Scope()))
	if problem != nil {
		return cty.DynamicVal
	}
	return whole
}

// Static implements config.Evaluator.
func (Evaluator) Static(tree *config.Tree, inputs config.Inputs) config.StaticText {
	return NewStatic(tree, inputs).Text
}

// Static works out static values under some inputs.
type Static struct{ in *Interpreter }

// NewStatic returns a Static. The tree needs no more than its root module yet.
func NewStatic(tree *config.Tree, inputs config.Inputs) Static {
	return Static{New(tree, Options{Inputs: AsGiven(tree, inputs), static: true})}
}

// NewWithOutputs returns a Static that also reads the outputs of modules, for a tree that is wholly loaded.
func NewWithOutputs(tree *config.Tree, inputs config.Inputs) Static {
	return Static{New(tree, Options{Inputs: AsGiven(tree, inputs)})}
}

func (s Static) value(module *config.Module, expr hclsyntax.Expression) Value {
	s.in.BeginQuestion()
	return s.in.Eval(expr, s.in.AnyInstance(module).Top)
}

// Text is a config.StaticText. An input may go into it, but not a sensitive value or an untracked file: a module's
// source is printed.
func (s Static) Text(module *config.Module, expr hclsyntax.Expression) (string, bool) {
	text, known := TextOf(s.value(module, expr))
	if !known || s.in.Spent() || slices.Contains(s.in.log.Since(0), s.in.secret) {
		return "", false
	}
	return text, true
}

// Keys returns the keys of a map or an object, if they are known and a message may show them.
func (s Static) Keys(module *config.Module, expr hclsyntax.Expression) []string {
	table, known := s.value(module, expr).(*Object)
	if !known || s.in.Spent() || Has(s.in.log.Since(0), Secret) {
		return nil
	}
	return table.Keys
}

// Texts returns a string, or those in a list, as far as they are known and a message may show them.
func (s Static) Texts(module *config.Module, expr hclsyntax.Expression) []string {
	var texts []string
	for _, element := range s.in.OneOrMany(s.value(module, expr)) {
		if text, known := element.(Text); known {
			texts = append(texts, text.S)
		}
	}
	if s.in.Spent() || Has(s.in.log.Since(0), Secret) {
		return nil
	}
	return texts
}

package lang

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
)

// Whether a part of a configuration is evaluated, and how often, depends on what is around it. In
//
//	[for s in var.sites : s.hosts[0] if s.public]
//
// the index is evaluated once for each site that is public. The functions here each answer for one such construct, with
// the scopes in which what is inside it is evaluated. A condition gives one scope or none.

// Repetitions are the scopes in which the body of a block or a loop is evaluated.
type Repetitions struct {
	Size int
	At   func(int) *Scope
	// Over is the map of for_each, or nil.
	Over *Object
	// Problem is unknown or a failure when the scopes cannot be told, and otherwise nil.
	Problem Value
}

// Once returns the one scope of what is not repeated.
func Once(s *Scope) Repetitions { return Repetitions{Size: 1, At: func(int) *Scope { return s }} }

// onlyIf returns the one scope if a value is true.
func onlyIf(v Value, s *Scope) Repetitions {
	switch v {
	case Bool(true):
		return Once(s)
	case Bool(false):
		return Repetitions{}
	}
	return Repetitions{Problem: cannot(v)}
}

// ScopesIf is for what is evaluated when a condition has some outcome.
func (in *Interpreter) ScopesIf(condition hclsyntax.Expression, outcome bool, s *Scope) Repetitions {
	result := in.toBool(in.Eval(condition, s))
	if !outcome {
		result = not(result)
	}
	return onlyIf(result, s)
}

// ScopesBeside is for one side of && or ||. Either side, where it decides, hides an error of the other.
func (in *Interpreter) ScopesBeside(op *hclsyntax.Operation, other hclsyntax.Expression, s *Scope) Repetitions {
	result := in.toOperand(op, in.Eval(other, s))
	if IsUnknown(result) {
		return Repetitions{Problem: result}
	}
	return onlyIf(Bool(result != Bool(op == hclsyntax.OpLogicalOr)), s)
}

// ScopesAfter is for an alternative of try(), which is evaluated when all the earlier ones fail.
func (in *Interpreter) ScopesAfter(earlier []hclsyntax.Expression, s *Scope) Repetitions {
	fails := func(at int) Value { return not(in.functions.can(earlier[at], s)) }
	return onlyIf(in.decide(false, len(earlier), fails), s)
}

// loop runs over the collection of a for expression or a dynamic block. bind gives an element its scope.
func (in *Interpreter) loop(over Value, bind func(key, element *Thunk) *Scope) Repetitions {
	switch over := over.(type) {
	case *List:
		return Repetitions{Size: len(over.Items), At: func(at int) *Scope {
			if over.Set {
				return bind(over.Items[at], over.Items[at])
			}
			return bind(Ready(Number(at)), over.Items[at])
		}}
	case *Object:
		in.watch.Enumerated(over)
		element := func(at int) *Scope { return bind(Ready(over.Key(at)), over.Items[at]) }
		return Repetitions{Size: len(over.Items), At: element}
	}
	in.watch.Used(over, AsList|AsMap)
	in.doubts++
	return Repetitions{Problem: cannot(over)}
}

// ForScopes returns the scopes of a for expression over a collection.
func (in *Interpreter) ForScopes(expr *hclsyntax.ForExpr, over Value, s *Scope) Repetitions {
	return in.loop(over, func(key, element *Thunk) *Scope { return bindFor(expr, key, element, s) })
}

// SplatScopes returns the scopes of what follows [*].
func (in *Interpreter) SplatScopes(source Value, s *Scope) Repetitions {
	return in.loop(in.splatSource(source), func(_, item *Thunk) *Scope { return s.Bind(splatItem, item) })
}

// Generated returns the scopes of a dynamic block.
func (in *Interpreter) Generated(dynamic *config.Dynamic, s *Scope) Repetitions {
	return in.loop(in.Eval(dynamic.ForEach.Expr, s), func(key, element *Thunk) *Scope {
		return s.bindPair(dynamic.Iterator, key, element)
	})
}

// Repeat evaluates count, for_each or enabled.
func (in *Interpreter) Repeat(repetition *config.Attribute, s *Scope) Repetitions {
	return in.expander.repeatBy(repetition, in.Eval(repetition.Expr, s), s)
}

// CallScopes returns the top scopes of the instances of a call whose module was read. Instances that are given
// the same arguments share one, which is there whether or not the call has any.
func (in *Interpreter) CallScopes(call *config.Call, caller *ModuleInstance) Repetitions {
	if !in.InstancesDiffer(call) {
		return Once(caller.sharedChild(call).Top)
	}
	top := func(v Value) *Scope {
		if made, ok := v.(*Object); ok && made.Module != nil {
			return made.Module.Top
		}
		return caller.sharedChild(call).Top
	}
	switch instances := in.expander.call(caller, call); {
	case IsNull(instances):
		return Repetitions{}
	case is[*Object](instances) && !isCollective(call.Repetition()):
		return Once(top(instances))
	default:
		return in.loop(instances, func(_, item *Thunk) *Scope { return top(in.Force(item)) })
	}
}

package witness

import (
	"crypto/sha256"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// A guard is something around an expression that decides whether it is evaluated, and how often: a condition, a loop,
// count, a module call. Guards chain outwards. In a resource with a count, the index in
//
//	[for s in var.sites : s.hosts[0] if s.public]
//
// is under the condition s.public, which is under the loop, which is under the count.
type guard struct {
	outer *guard
	// open returns the scopes in which what is inside is evaluated.
	open func(*lang.Interpreter, *lang.Scope) lang.Repetitions
	// binds are the iterators that it defines, exprs what open evaluates, and uses the names that those start with.
	binds []string
	exprs []hclsyntax.Expression
	uses  []string
	kind  guardKind
	// label tells it from other guards with the same expressions.
	label     string
	ownID, id string
}

// guardKind marks the guards that are more than a plain guard.
type guardKind int

const (
	// instanceGuard is count or for_each, which terraform validate looks past.
	instanceGuard guardKind = iota + 1
	// shortCircuitGuard is && or ||, which guard only on newer engines.
	shortCircuitGuard
	// tryGuard is the alternatives of try() before the last.
	tryGuard
	// dynamicBlockGuard is the for_each of a dynamic block.
	dynamicBlockGuard
	// moduleGuard changes the scope to that of a called module.
	moduleGuard
)

const forLabel = "for"

// splatItem stands among the names that guards bind for the element of a splat, which has none.
const splatItem = "*"

// ownIdentity is the same for two guards that open alike. It is hashed, since many sites repeat it.
func (f *guard) ownIdentity() string {
	if f.ownID == "" {
		parts := append([]string{f.label}, f.binds...)
		for _, expr := range f.exprs {
			parts = append(parts, config.Format(expr))
		}
		f.ownID = digest(strings.Join(parts, "\n"))
	}
	return f.ownID
}

// identity is the same for two chains of guards that guard alike.
func (f *guard) identity() string {
	if f == nil {
		return ""
	}
	if f.id == "" {
		f.id = digest(f.outer.identity() + f.ownIdentity())
	}
	return f.id
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return string(sum[:])
}

func (f *guard) has(kind guardKind) bool { return f != nil && (f.kind == kind || f.outer.has(kind)) }

// binder returns the innermost guard of a chain that binds a name, or nil.
func (f *guard) binder(name string) *guard {
	for f != nil && !slices.Contains(f.binds, name) {
		f = f.outer
	}
	return f
}

func conditionGuard(condition hclsyntax.Expression, want bool, outer *guard) *guard {
	return &guard{
		outer: outer, label: strconv.FormatBool(want), exprs: []hclsyntax.Expression{condition},
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions { return in.ScopesIf(condition, want, s) },
	}
}

// operandGuard guards one side of && or || by the other.
func operandGuard(op *hclsyntax.Operation, other hclsyntax.Expression, outer *guard) *guard {
	return &guard{
		outer: outer, kind: shortCircuitGuard, label: config.Operator(op), exprs: []hclsyntax.Expression{other},
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions { return in.ScopesBeside(op, other, s) },
	}
}

// fallbackGuard opens when all the earlier alternatives of try() fail.
func fallbackGuard(earlier []hclsyntax.Expression, outer *guard) *guard {
	return &guard{
		outer: outer, kind: tryGuard, label: "try", exprs: earlier,
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions { return in.ScopesAfter(earlier, s) },
	}
}

// repetitionGuard returns nil for a block that is not repeated.
func repetitionGuard(block *config.Block) *guard {
	repetition := block.Repetition()
	if repetition == nil {
		return nil
	}
	return &guard{
		kind: instanceGuard, label: repetition.Name,
		binds: []string{"count", "each"}, exprs: []hclsyntax.Expression{repetition.Expr},
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions { return in.Repeat(repetition, s) },
	}
}

func dynamicGuard(dynamic *config.Dynamic, outer *guard) *guard {
	return &guard{
		outer: outer, kind: dynamicBlockGuard, label: "dynamic",
		binds: []string{dynamic.Iterator}, exprs: []hclsyntax.Expression{dynamic.ForEach.Expr},
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions { return in.Generated(dynamic, s) },
	}
}

func forGuard(loop *hclsyntax.ForExpr, outer *guard) *guard {
	return &guard{
		outer: outer, label: forLabel,
		binds: []string{loop.KeyVar, loop.ValVar}, exprs: []hclsyntax.Expression{loop.CollExpr},
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions {
			return in.ForScopes(loop, in.Eval(loop.CollExpr, s), s)
		},
	}
}

func splatGuard(splat *hclsyntax.SplatExpr, outer *guard) *guard {
	return &guard{
		outer: outer, binds: []string{splatItem}, exprs: []hclsyntax.Expression{splat.Source},
		open: func(in *lang.Interpreter, s *lang.Scope) lang.Repetitions {
			return in.SplatScopes(in.Eval(splat.Source, s), s)
		},
	}
}

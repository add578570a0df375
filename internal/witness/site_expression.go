package witness

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

func (f *siteFinder) add(form Form, at hcl.Range, guard *guard, operands ...hclsyntax.Expression) *Site {
	site := f.here
	site.Form = form
	site.Operands = operands
	site.Range = at
	site.guard = guard
	if !form.Picks() || !startsAtItem(operands[0]) {
		site.EachOf = nil
	}
	if !f.caught {
		f.sites = append(f.sites, &site)
	}
	return &site
}

// notNull walks no further. It adds a site for an operand that must not be null, unless it plainly never is.
func (f *siteFinder) notNull(form Form, operand hclsyntax.Expression, guard *guard) {
	if !f.caught && f.mayBeNull(operand) {
		f.add(form, operand.Range(), guard, operand)
	}
}

// operand walks an expression whose value must not be null.
func (f *siteFinder) operand(form Form, operand hclsyntax.Expression, guard *guard) {
	f.walk(operand, guard)
	f.notNull(form, operand, guard)
}

func (f *siteFinder) noteTest(expr hclsyntax.Expression, guard *guard, closed bool) {
	if f.here.InValidation() && f.module.IsRoot() {
		f.tests = append(f.tests, test{expr, guard, true, byValidation})
	} else if f.module.IsRoot() {
		f.tests = append(f.tests, test{expr, guard, closed, byTest})
	}
}

func startsAtItem(expr hclsyntax.Expression) bool {
	switch expr := expr.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return startsAtItem(expr.Source)
	case *hclsyntax.IndexExpr:
		return startsAtItem(expr.Collection)
	case *hclsyntax.SplatExpr:
		return startsAtItem(expr.Source)
	}
	_, isItem := expr.(*hclsyntax.AnonSymbolExpr)
	return isItem
}

func (f *siteFinder) walkAll(guard *guard, exprs ...hclsyntax.Expression) {
	for _, expr := range exprs {
		f.walk(expr, guard)
	}
}

func (f *siteFinder) walk(expr hclsyntax.Expression, guard *guard) {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		f.reference(expr, guard)
	case *hclsyntax.RelativeTraversalExpr:
		f.relative(expr, guard)
	case *hclsyntax.IndexExpr:
		f.walkAll(guard, expr.Collection, expr.Key)
		f.add(Bracket, expr.SrcRange, guard, expr.Collection, expr.Key).Whole = expr
		if !f.namesInstances(expr.Collection, guard) {
			f.noteTest(expr, guard, true)
		}
	case *hclsyntax.FunctionCallExpr:
		f.call(expr, guard)
	case *hclsyntax.ConditionalExpr:
		f.operand(Condition, expr.Condition, guard)
		f.walk(expr.TrueResult, conditionGuard(expr.Condition, true, guard))
		f.walk(expr.FalseResult, conditionGuard(expr.Condition, false, guard))
	case *hclsyntax.BinaryOpExpr:
		f.binary(expr, guard)
	case *hclsyntax.UnaryOpExpr:
		if expr.Op == hclsyntax.OpLogicalNot {
			f.operand(Condition, expr.Val, guard)
		} else {
			f.operand(arithmeticForm, expr.Val, guard)
		}
	case *hclsyntax.ForExpr:
		f.loop(expr, guard)
	case *hclsyntax.SplatExpr:
		f.operand(splatForm, expr.Source, guard)
		outer := f.here.EachOf
		f.here.EachOf = expr.Source
		f.walk(expr.Each, splatGuard(expr, guard))
		f.here.EachOf = outer
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			if _, key := config.KeyOf(item); key != nil {
				f.operand(keyForm, key, guard)
			}
			f.walk(item.ValueExpr, guard)
		}
	case *hclsyntax.TupleConsExpr:
		f.walkAll(guard, expr.Exprs...)
	case *hclsyntax.TemplateExpr:
		for _, part := range expr.Parts {
			f.operand(interpolationForm, part, guard)
		}
	case *hclsyntax.TemplateWrapExpr:
		f.walk(expr.Wrapped, guard)
	case *hclsyntax.TemplateJoinExpr:
		f.walk(expr.Tuple, guard)
	case *hclsyntax.ParenthesesExpr:
		f.walk(expr.Expression, guard)
	}
}

func (f *siteFinder) binary(expr *hclsyntax.BinaryOpExpr, guard *guard) {
	switch expr.Op {
	case hclsyntax.OpLogicalAnd:
		f.walk(expr.LHS, operandGuard(expr.Op, expr.RHS, guard))
		f.walk(expr.RHS, operandGuard(expr.Op, expr.LHS, guard))
		return
	case hclsyntax.OpLogicalOr:
		f.operand(Condition, expr.LHS, operandGuard(expr.Op, expr.RHS, guard))
		f.operand(Condition, expr.RHS, operandGuard(expr.Op, expr.LHS, guard))
		return
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		f.walkAll(guard, expr.LHS, expr.RHS)
	default:
		f.operand(arithmeticForm, expr.LHS, guard)
		f.operand(arithmeticForm, expr.RHS, guard)
	}
	if expr.Op.Type == cty.Bool {
		f.noteTest(expr, guard, false)
	}
}

func (f *siteFinder) loop(expr *hclsyntax.ForExpr, guard *guard) {
	f.operand(loopForm, expr.CollExpr, guard)
	inner := forGuard(expr, guard)
	if expr.CondExpr != nil {
		f.operand(Condition, expr.CondExpr, inner)
		inner = conditionGuard(expr.CondExpr, true, inner)
	}
	f.walk(expr.ValExpr, inner)
	if expr.KeyExpr == nil {
		return
	}
	f.walk(expr.KeyExpr, inner)
	if lang.KeepsKeys(expr) {
		return
	}
	f.notNull(keyForm, expr.KeyExpr, inner)
	if !expr.Group {
		f.add(keysForm, expr.KeyExpr.Range(), guard, expr)
	}
}

func (f *siteFinder) reference(expr *hclsyntax.ScopeTraversalExpr, guard *guard) {
	if f.skipsInstanceKey(expr.Traversal, guard) {
		// The engines reject it before they evaluate anything, so neither a guard nor try() helps.
		at := len(expr.Traversal) - len(config.ParseRef(expr.Traversal).Rest)
		caught := f.caught
		f.caught = false
		f.step(expr, upTo(expr.Traversal, at), expr.Traversal[at:], nil).rejected = lang.KeyAsAttribute
		f.caught = caught
		return
	} else if f.caught {
		return
	}
	from, steady := f.firstDoubtfulStep(expr.Traversal, guard)
	for at := 1; at < len(expr.Traversal); at++ {
		if isIndex := isIndexStep(expr.Traversal[at]); isIndex || at >= from {
			site := f.step(expr, upTo(expr.Traversal, at), expr.Traversal[at:], guard)
			site.steady = steady && !isIndex && at == from
		}
	}
}

func upTo(traversal hcl.Traversal, end int) hclsyntax.Expression {
	return &hclsyntax.ScopeTraversalExpr{Traversal: traversal[:end], SrcRange: traversal[:end].SourceRange()}
}

// skipsInstanceKey reports whether a reference reads an attribute straight from a resource that has for_each.
func (f *siteFinder) skipsInstanceKey(traversal hcl.Traversal, guard *guard) bool {
	ref := config.ParseRef(traversal)
	readsFromResource := ref.Kind == config.RefResource && len(ref.Rest) > 0
	if !readsFromResource || f.addresses || guard.binder(traversal.RootName()) != nil {
		return false
	}
	resource := f.module.Resource(ref.Resource)
	_, isAttribute := ref.Rest[0].(hcl.TraverseAttr)
	return isAttribute && resource != nil && resource.Block.Attribute("for_each") != nil
}

func (f *siteFinder) relative(expr *hclsyntax.RelativeTraversalExpr, guard *guard) {
	f.walk(expr.Source, guard)
	if last := len(f.sites) - 1; last >= 0 && f.sites[last].Whole == expr.Source {
		f.sites[last].Whole = expr
		f.sites[last].After = expr.Traversal
	}
	provided := startsAtItem(expr.Source) || f.namesInstances(expr.Source, guard)
	for at, step := range expr.Traversal {
		if isIndexStep(step) || !provided {
			before := expr.Source
			if at > 0 {
				shorter := *expr
				shorter.Traversal = expr.Traversal[:at]
				before = &shorter
			}
			f.step(expr, before, expr.Traversal[at:], guard)
		}
	}
}

// step adds the site for the first of some steps: an attribute, or an index with a literal key.
func (f *siteFinder) step(whole, before hclsyntax.Expression, steps hcl.Traversal, guard *guard) *Site {
	form := Bracket
	key := &hclsyntax.LiteralValueExpr{SrcRange: steps[0].SourceRange()}
	switch step := steps[0].(type) {
	case hcl.TraverseIndex:
		key.Val = step.Key
	case hcl.TraverseAttr:
		form = Attribute
		key.Val = cty.StringVal(step.Name)
	}
	site := f.add(form, hcl.RangeBetween(whole.Range(), key.SrcRange), guard, before, key)
	site.Whole = whole
	site.After = steps[1:]
	return site
}

func (f *siteFinder) call(call *hclsyntax.FunctionCallExpr, guard *guard) {
	name := call.Name
	last := len(call.Args) - 1
	switch {
	case last < 0:
		return
	case name == "sensitive":
		f.sensitive = append(f.sensitive, call.Args[0])
	case name == "can":
		f.walkCaught(call.Args, guard)
		f.noteTest(call, guard, false)
		return
	case name == "try":
		// Nothing catches a failure of the last alternative.
		f.walkCaught(call.Args[:last], guard)
		f.walk(call.Args[last], fallbackGuard(call.Args[:last], guard))
		return
	}
	f.walkAll(guard, call.Args...)
	if compares[name] {
		f.noteTest(call, guard, name == "lookup")
	}
	form, picks := picking[name]
	mayLackArguments := call.ExpandFinal && name != "merge"
	mayRefuseValues := !failsOnlyOnNull[name] && !takesAnything[name]
	switch {
	case isAssertion(call, guard):
	case picks && last == 1 && !call.ExpandFinal:
		site := f.add(form, call.Range(), guard, call.Args...)
		site.Whole = call
		site.Call = call
	case mayLackArguments || mayRefuseValues:
		f.add(Call, call.Range(), guard, call.Args...).Call = call
	case failsOnlyOnNull[name]:
		f.nullArguments(call, guard)
	}
}

func (f *siteFinder) walkCaught(exprs []hclsyntax.Expression, guard *guard) {
	caught := f.caught
	f.caught = true
	f.walkAll(guard, exprs...)
	f.caught = caught
}

func (f *siteFinder) nullArguments(call *hclsyntax.FunctionCallExpr, guard *guard) {
	operands := call.Args
	elements, isTuple := config.Unwrap(operands[len(operands)-1]).(*hclsyntax.TupleConsExpr)
	if call.Name == "lookup" {
		operands = operands[:min(len(operands), 2)]
	} else if call.Name == "join" && isTuple {
		operands = elements.Exprs
	}
	for _, operand := range operands {
		if !f.caught && f.mayBeNull(operand) {
			f.add(argumentForm, operand.Range(), guard, operand).Call = call
		}
	}
}

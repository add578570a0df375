package witness

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// This file and site_expression.go walk a folder's syntax once, and list its sites, each with the guards around it.
// They follow what the engines evaluate: depends_on has addresses and no values, try() catches all but its last
// alternative, and a block's body is reached only if its preconditions hold.

// An outline is what the search needs from the syntax of one folder.
type outline struct {
	// sites are in source order. Those whose failure try() or can() catches are left out.
	sites []*Site
	tests []test
	// sensitive are the expressions whose values are declared sensitive, or are made so by a call.
	sensitive []hclsyntax.Expression
	locals    constantLocals
}

// A test is an expression by which the configuration tells some values of an input from others.
type test struct {
	expr  hclsyntax.Expression
	guard *guard
	// closed is set when it lists all the values that are allowed, as a table or a validation does.
	closed bool
	by     evidence
}

type siteFinder struct {
	outline
	module *config.Module
	// here has the fields that come from where the finder is.
	here Site
	// caught is set where try() or can() catches failures, and addresses where the expressions name instances.
	caught, addresses bool
	// nullable keeps the answers of mayBeNull for locals.
	nullable map[string]bool
}

func findSites(module *config.Module) *outline {
	f := &siteFinder{module: module, nullable: map[string]bool{}}
	f.locals = constantLocals{module.Locals, map[string]bool{}}
	for _, block := range module.Blocks {
		before := len(f.sites)
		f.topLevel(block)
		for _, site := range f.sites[before:] {
			site.identify()
		}
	}
	return &f.outline
}

func (f *siteFinder) topLevel(block *config.Block) {
	f.here = Site{Block: block}
	if lang.IsSensitive(block) {
		f.noteSensitive(block)
	}
	switch block.Type {
	case "terraform", "moved", "removed":
	case "variable":
		// The message is evaluated whether or not the condition holds.
		for _, validation := range block.AllNested("validation") {
			f.argument(validation.Attribute("condition"), nil)
			f.argument(validation.Attribute("error_message"), nil)
		}
	case "locals":
		for _, local := range block.Attributes {
			f.argument(local, nil)
		}
	default:
		if repetition := block.Repetition(); repetition != nil {
			f.argument(repetition, nil)
			f.repetition(repetition)
		}
		guard := repetitionGuard(block)
		f.addresses = true
		f.argument(block.Nested("lifecycle").Attribute("replace_triggered_by"), guard)
		f.addresses = false
		if to := block.Attribute("to"); to != nil && block.Type == "import" {
			f.here.Argument = to
			f.keysOf(to.Expr, guard)
		}
		for _, precondition := range preconditionsOf(block) {
			f.body(precondition, guard)
			guard = conditionGuard(precondition.Attribute("condition").Expr, true, guard)
		}
		f.body(block, guard)
	}
}

// keysOf walks the instance keys in an address, which are the only parts of it that are evaluated.
func (f *siteFinder) keysOf(address hclsyntax.Expression, guard *guard) {
	switch address := address.(type) {
	case *hclsyntax.IndexExpr:
		f.keysOf(address.Collection, guard)
		f.walk(address.Key, guard)
	case *hclsyntax.RelativeTraversalExpr:
		f.keysOf(address.Source, guard)
	}
}

func (f *siteFinder) noteSensitive(block *config.Block) {
	if value := block.Attribute("value"); block.Type == "output" && value != nil {
		f.sensitive = append(f.sensitive, value.Expr)
	} else if block.Type == "variable" {
		reference := hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: block.Labels[0]}}
		f.sensitive = append(f.sensitive, &hclsyntax.ScopeTraversalExpr{Traversal: reference})
	}
}

func (f *siteFinder) repetition(repetition *config.Attribute) {
	if repetition.Name == "count" && f.isNumericSwitch(repetition.Expr) {
		zero := &hclsyntax.LiteralValueExpr{Val: cty.Zero}
		f.noteTest(&hclsyntax.BinaryOpExpr{LHS: repetition.Expr, Op: hclsyntax.OpGreaterThan, RHS: zero}, nil, false)
	}
	mayLackKeys := repetition.Name == "for_each" && !isKeyedLoop(repetition.Expr)
	if mayLackKeys || f.mayBeNull(repetition.Expr) {
		f.add(repetitionForm, repetition.Expr.Range(), nil, repetition.Expr)
	}
}

// isNumericSwitch reports whether a count is a variable that is 1 by default, as a switch was before there were bools.
func (f *siteFinder) isNumericSwitch(count hclsyntax.Expression) bool {
	names := config.Names(config.Unwrap(count))
	if len(names) != 2 || names[0] != "var" {
		return false
	}
	return f.module.Variables[names[1]].Attribute("default").Is("1")
}

func isKeyedLoop(expr hclsyntax.Expression) bool {
	loop, isLoop := config.Unwrap(expr).(*hclsyntax.ForExpr)
	return isLoop && loop.KeyExpr != nil
}

func preconditionsOf(block *config.Block) []*config.Block {
	all := append(block.AllNested("precondition"), block.Nested("lifecycle").AllNested("precondition")...)
	return slices.DeleteFunc(all, func(b *config.Block) bool { return b.Attribute("condition") == nil })
}

func (f *siteFinder) body(block *config.Block, guard *guard) {
	for _, argument := range block.Attributes {
		if !isMeta(block, argument.Name, block == f.here.Block) {
			f.argument(argument, guard)
		}
	}
	for _, nested := range block.Blocks {
		// An error in the data source of a check is only a warning.
		onlyWarns := block.Type == "check" && nested.Type == "data"
		if nested.Type == "precondition" || onlyWarns {
			continue
		}
		inner := guard
		atApply := f.here.AtApply
		if nested.Dynamic != nil {
			f.argument(nested.Dynamic.ForEach, guard)
			f.notNull(loopForm, nested.Dynamic.ForEach.Expr, guard)
			inner = dynamicGuard(nested.Dynamic, guard)
		}
		f.here.AtApply = atApply || nested.Type == "provisioner" || nested.Type == "connection"
		if !isIdleConnection(nested, block) {
			f.body(nested, inner)
		}
		f.here.AtApply = atApply
	}
}

// isIdleConnection reports whether a block is a connection that no provisioner uses, and so is never evaluated.
func isIdleConnection(nested, in *config.Block) bool {
	return nested.Type == "connection" && in.Type != "provisioner" && in.Nested("provisioner") == nil
}

// isMeta reports whether an argument is one that holds addresses or types, not values, or is dealt with apart.
func isMeta(block *config.Block, name string, topLevel bool) bool {
	if !topLevel {
		return block.Type == "lifecycle"
	}
	switch name {
	case "count", "for_each", "depends_on", "provider", "providers":
		return true
	case "to":
		return block.Type == "import"
	}
	return name == "type" && block.Type == "output"
}

func (f *siteFinder) argument(argument *config.Attribute, guard *guard) {
	if argument != nil {
		f.here.Argument = argument
		f.walk(argument.Expr, guard)
	}
}

package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/witness"
)

// indexAdvice says what to write instead, in terms of the place that the index is in.
func indexAdvice(f failing) string {
	collection := guardable(f.Collection())
	key := code(f.Key())
	address, repetition := f.IndexedBlock()
	switch {
	case f.EachOf != nil && f.Cause == lang.OnScalar && code(f.EachOf) != "":
		return fmt.Sprintf("After [*], an index applies to each element: write (%s[*]%s)[%s].",
			code(f.EachOf), collection, key)
	case f.EachOf != nil:
		return "After [*], an index applies to each element: use a for expression that guards it."
	case f.Cause == lang.OnSet:
		return fmt.Sprintf("Use one(%s) if it has just one element, or else tolist().", collection)
	case f.Cause == lang.OnSingle || f.Cause == lang.OnScalar && !f.Invented:
		return "Remove the index."
	case f.Cause == lang.KeyAsAttribute:
		return fmt.Sprintf("Pick an instance with brackets, as in %s[%s].", collection, key)
	case f.Cause == lang.NotAPosition:
		return "Index it by position, or make it a map, as for_each does."
	case f.Cause == lang.PastMost:
		return "Positions start at 0."
	case f.When == witness.Always && f.Cause == lang.PastEnd && f.Most > 0:
		return fmt.Sprintf("Its positions run from 0 to %d.", f.Most-1)
	case f.When == witness.Always && f.Cause == lang.PastEnd && repetition == nil:
		return "It is always empty: give it elements, or remove the index."
	case f.InTry():
		return addFallback
	case f.Null() != nil:
		return nullAdvice(f)
	}
	return cmp.Or(ruleOut(f), instanceAdvice(f, address, repetition), guardAdvice(f, collection, key))
}

func guardAdvice(f failing, collection, key string) string {
	mayAdd := f.Sizer == lang.ByLiteral || f.When == witness.Always
	switch {
	case f.Cause == lang.MissingKey && mayAdd:
		return "Add the key, or wrap this in try() with a fallback."
	case collection == "" || key == "":
		return "Guard this, or wrap it in try() with a fallback."
	case f.Cause == lang.MissingKey:
		return fmt.Sprintf("Guard this with contains(keys(%s), %s).", collection, key)
	case f.Form == witness.Element:
		key = "0"
	default:
		key = operand(f.Key())
	}
	return fmt.Sprintf("Guard this with length(%s) > %s.", collection, key)
}

// instanceAdvice is for an index into the instances of a block. It returns "" when it has nothing particular to say.
func instanceAdvice(f failing, address string, repetition *config.Attribute) string {
	key := config.Format(f.Key())
	own := f.Block.Repetition()
	switch {
	case repetition == nil:
		return ""
	case repetition.Name == "for_each" && key == "each.key":
		return fmt.Sprintf("Set for_each = %s on this block, or give it the same filter.", address)
	case repetition.Name == "for_each" && key == "0":
		return fmt.Sprintf("It has for_each, so use one of its keys, or values(%s)[0].", address)
	case repetition.Name == "count" && key == "count.index" && f.Form == witness.Bracket:
		return countAdvice(address, own)
	case !f.ReadsSoleInstance():
		return ""
	}
	condition := existence(address, repetition)
	switch {
	case f.InDynamic():
		return fmt.Sprintf("Guard this, or its dynamic block, with %s.", condition)
	case own != nil && f.Argument != own && f.InBlockReadByPosition():
		return fmt.Sprintf("Guard this with %s, or else the whole block and what reads it.", condition)
	case own != nil && f.Argument != own:
		return fmt.Sprintf("Add %s to the condition of this block's %s.", condition, own.Name)
	case slices.Contains([]string{"resource", "data", "module"}, f.Block.Type) && own == nil:
		return fmt.Sprintf("Guard this, or the whole block, with %s.", condition)
	case f.IsGivenOutAsIs():
		// In a template or a function, the null of one() would fail too.
		return fmt.Sprintf("Use %s, or guard this with %s.", oneOf(f), condition)
	}
	return fmt.Sprintf("Guard this with %s.", condition)
}

// countAdvice sizes a block by the one that it indexes. A condition in its count stays, or it would gain instances.
func countAdvice(address string, own *config.Attribute) string {
	if own == nil {
		return ""
	} else if _, chooses := config.Unwrap(own.Expr).(*hclsyntax.ConditionalExpr); chooses {
		return fmt.Sprintf("Keep this block's count within length(%s), as with min().", address)
	}
	return fmt.Sprintf("Set count = length(%s) on this block.", address)
}

// existence returns a condition that holds when a counted block has an instance: its own, if that is no longer.
func existence(address string, count *config.Attribute) string {
	condition := fmt.Sprintf("length(%s) > 0", address)
	choice, chooses := config.Unwrap(count.Expr).(*hclsyntax.ConditionalExpr)
	if chooses && config.Format(choice.TrueResult) == "1" {
		if own := code(choice.Condition); own != "" && len(own) <= len(condition) && !strings.Contains(own, "||") {
			return own
		}
	}
	return condition
}

// oneOf writes the index, and the steps after it, with one().
func oneOf(f failing) string {
	all := config.Format(config.Unwrap(f.Collection()))
	if _, splat := config.Unwrap(f.Collection()).(*hclsyntax.SplatExpr); !splat && len(f.After) > 0 {
		all += "[*]"
	}
	return "one(" + all + config.FormatTraversal(f.After) + ")"
}

// rewriteToOne fixes an index whose value an output gives out as it is. Anywhere else, null could do harm: a
// template or a function would fail on it, and a resource would take it for an argument left out.
func (p *pass) rewriteToOne(f failing) []findings.Edit {
	inRootOutput := f.Module.IsRoot() && f.Block.Type == "output" && f.Argument.Name == "value"
	if f.isIndex() && inRootOutput && f.IsGivenOutAsIs() && f.ReadsSoleInstance() && p.admitsFunctionOne() {
		return replace(f.Whole.Range(), oneOf(f))
	}
	return nil
}

package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/witness"
)

// callWording is how to speak of a function that fails on values which are not null.
type callWording struct{ trouble, advice string }

const wrapInTry = "Guard the call, or wrap it in try() with a fallback."

var callWordings = map[string]callWording{
	"coalesce": {
		`has only null and "" to pick from`, "Guard the call, or end it with a value that is never empty.",
	},
	"coalescelist": {"has only empty lists to pick from", "Guard the call, or end it with a list that is never empty."},
	"one":          {"is given more than one element", "Pick one by its index, or pass on the whole list."},
	"slice":        {"reaches outside its list", "Bound the end with min(..., length(...))."},
	"regex":        {"finds no match", wrapInTry},
	"index":        {"does not find the value", "Guard it with contains(), or wrap it in try()."},
	"zipmap":       {"is given lists of different lengths", "Build both lists from the same collection."},
	"cidrsubnet":   {"has no such subnet", "Check the prefix, add more bits, or use a smaller number."},
	"cidrhost":     {"has no such host", "Check the prefix, or use a smaller number."},
	"sum":          {"has nothing to add up", "Put a 0 in the list with concat()."},
	"max":          {"has no number to pick", wrapInTry},
	"min":          {"has no number to pick", wrapInTry},
}

func wordingOf(f failing) callWording {
	if f.Cause == lang.Malformed && f.Call.Name == "regex" {
		return callWording{"is given a pattern that does not parse", "Mend the pattern: its syntax is RE2."}
	} else if f.Cause == lang.Malformed {
		return callWording{"is given a prefix that does not parse", `Write it as in "10.0.0.0/16".`}
	}
	if wording, known := callWordings[f.Call.Name]; known {
		return wording
	}
	return callWording{"cannot use its arguments", wrapInTry}
}

// expressionTrouble says what goes wrong at a site that is not an index.
func expressionTrouble(f failing) string {
	switch {
	case f.Null() != nil:
		return cmp.Or(operand(f.Null()), "this value") + " is null " + useOf(f.Site)
	case f.Form == witness.Lookup:
		return missing(f)
	case f.Form == witness.Call:
		return cmp.Or(code(f.Call), "this "+f.Call.Name+"()") + " " + wordingOf(f).trouble
	case f.Cause == lang.NotKeyed:
		return "this for_each is given neither a map nor a set"
	case f.Cause == lang.NotText:
		return "this for_each is given a set with a null in it, or with something other than strings"
	case f.FailingKey != "":
		return "this for expression makes the key " + f.FailingKey + " twice"
	}
	return "this for expression makes one key twice"
}

// useOf says where a value is that must not be null.
func useOf(site *witness.Site) string {
	switch {
	case site.Form == witness.Attribute:
		name, _ := config.Literal(site.Key())
		return "before ." + name
	case site.Call != nil:
		return "in " + site.Call.Name + "()"
	}
	return cmp.Or(site.Form.Where(), "in "+site.Argument.Name)
}

func expressionAdvice(f failing) string {
	switch {
	case f.InTry():
		return addFallback
	case ruleOut(f) != "":
		return ruleOut(f)
	case f.Null() != nil:
		return nullAdvice(f)
	case f.Form == witness.Lookup:
		return "Give lookup() a default, or add the key."
	case f.Form == witness.Call:
		return wordingOf(f).advice
	case f.Cause == lang.NotKeyed && guardable(f.Operands[0]) != "":
		return fmt.Sprintf("Write toset(%s) if it has strings, or else make a map of it.", guardable(f.Operands[0]))
	case f.Cause == lang.NotKeyed:
		return "Put toset() around a list of strings, or else make a map."
	case f.Cause == lang.NotText:
		return "Drop nulls with compact(), or make a map whose keys are strings."
	}
	return "Make the key unique, or group the values with ... after them."
}

func nullAdvice(f failing) string {
	value := guardable(f.Null())
	switch {
	case value == "":
		return "Test it against null first."
	case f.InValidation() && !f.UsesLoopVariable():
		return fmt.Sprintf("Start the condition with %s == null ? true :, or rule null out.", value)
	case f.Form == witness.Condition:
		return fmt.Sprintf("Write %s == true if null means false, or != false if it means true.", value)
	case f.IsIterator(f.Null()):
		return "Leave null out of this dynamic block's for_each."
	case f.Omitted != "":
		return fmt.Sprintf("Guard this with %s != null, or give its optional() a default.", value)
	case hasNullDefault(f):
		return fmt.Sprintf("Guard this with %s != null, or drop its null default.", value)
	}
	return fmt.Sprintf("Guard this with %s != null.", value)
}

// hasNullDefault reports whether what is null is a variable by its default. Many such are in truth required.
func hasNullDefault(f failing) bool {
	name, isVariable := strings.CutPrefix(config.Format(f.Null()), "var.")
	fallback := f.Module.Variables[name].Attribute("default")
	defaultsToNull := fallback != nil && config.Format(fallback.Expr) == "null"
	return isVariable && f.Module.IsRoot() && defaultsToNull
}

// maxCode is the longest expression that a message quotes. It speaks of a longer one in words, since code that is cut
// short cannot be pasted.
const maxCode = 90

// code returns an expression as a message may quote it, or "".
func code(expr hclsyntax.Expression) string {
	if text := config.Format(expr); len(text) <= maxCode && !strings.Contains(text, "sensitive(") {
		return text
	}
	return ""
}

// operand is code for an expression that stands beside an operator or a verb, which would bind tighter than its ?:
// does.
func operand(expr hclsyntax.Expression) string {
	if _, chooses := config.Unwrap(expr).(*hclsyntax.ConditionalExpr); chooses && code(expr) != "" {
		return "(" + code(config.Unwrap(expr)) + ")"
	}
	return code(expr)
}

// guardable returns an expression that advice can test, or "" for one that is better given a name first.
func guardable(expr hclsyntax.Expression) string {
	switch config.Unwrap(expr).(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr,
		*hclsyntax.ConditionalExpr, *hclsyntax.LiteralValueExpr:
		return ""
	}
	return code(expr)
}

func circumstances(f failing) string {
	if f.NewestProvider {
		return " in the newest provider" + inputsText(f)
	}
	return inputsText(f)
}

func inputsText(f failing) string {
	switch f.When {
	case witness.Always:
		return ", so "
	case witness.AsGiven:
		return " with the inputs as given, so "
	case witness.ByDefaults:
		return " with the defaults, so "
	default:
		return " when " + strings.Join(lists.Map(f.Input, changeText), " and ") + ", and then "
	}
}

// maxExcluded is the most names that a message lists to say what a string is not.
const maxExcluded = 4

func changeText(change witness.Change) string {
	name := cmp.Or(change.Path, "the workspace")
	is := " is "
	if change.Variable {
		is = " = "
	}
	switch excluded := len(change.Not); {
	case change.Secret:
		return name + is + "(not shown, as it may be secret)"
	case !change.Other:
		return name + is + cmp.Or(change.Value, "(too long to show)")
	case excluded == 0:
		return name + " is set"
	case excluded == 1:
		return name + " is not " + change.Not[0]
	case excluded <= maxExcluded:
		return name + " is none of " + strings.Join(change.Not, ", ")
	}
	return name + " is none of the values that it is compared with"
}

func consequence(f failing) string {
	switch {
	case f.Unless != nil:
		return "plan and destroy fail " + f.Unless.Refusers + "."
	case f.Block.Type == "provider":
		return "plan and destroy fail, even with -refresh=false."
	case f.AtApply:
		return "apply fails after it has created the resource."
	case f.Cause == lang.PastMost:
		return "apply fails, perhaps part way through, and so does destroy."
	}
	return "plan and destroy fail."
}

// ruleOut is the advice for an input that the module is not meant for, or "".
func ruleOut(f failing) string {
	if f.Invented && f.Input[0].Variable {
		return "Add a validation block that rules this input out, or a guard."
	}
	return ""
}

const addFallback = "End the try() with a fallback that cannot fail, such as null."

// inModule makes a sentence of a text about a site, and says where that is unless it is in the folder being linted.
func (p *pass) inModule(site witness.Result, text string) string {
	if !site.Module.IsRoot() {
		return fmt.Sprintf("In %s (%s), %s", site.Module.Call.Address(), p.Position(site.Range), text)
	} else if rest, inWords := strings.CutPrefix(text, "this "); inWords {
		return "This " + rest
	}
	return text
}

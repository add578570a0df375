package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/witness"
)

// This file has what the index rules and the expression rules share. Each pair splits one search between them: one rule
// reports what fails now, and its twin what fails with another input.

// failing is a site with its fault.
type failing struct {
	witness.Result
	*witness.Fault
}

// failures returns the faults that pass a test.
func (p *pass) failures(test func(failing) bool) []failing {
	var found []failing
	for _, result := range p.Search(p.all).Results() {
		if f := (failing{result, result.Fault}); f.Fault != nil && test(f) {
			found = append(found, f)
		}
	}
	return found
}

func (f failing) failsNow() bool { return f.When != witness.WithInput }

// isCertain reports whether it fails now, whatever an unseen caller does about defaults and versions.
func (f failing) isCertain() bool {
	restsOnCaller := f.When == witness.ByDefaults || f.NewestProvider || f.Unless != nil
	return f.failsNow() && !restsOnCaller
}

// isIndex reports whether the fault is for the index rules. object.name is an index when the name is a missing key.
func (f failing) isIndex() bool {
	if f.Form == witness.Attribute {
		return f.Null() == nil
	}
	return f.Form == witness.Bracket || f.Form == witness.Element
}

// trouble says what goes wrong.
func (f failing) trouble() string {
	if f.isIndex() {
		return missing(f)
	}
	return expressionTrouble(f)
}

// reportFailures reports each fault that passes a test as what goes wrong, when, what then fails, and the advice.
func (p *pass) reportFailures(test func(failing) bool, advice func(failing) string) {
	faults := p.failures(test)
	// On a module block, the same fault on many lines of the module is one thing to deal with.
	type sameFault struct {
		at       hcl.Range
		dir, why string
	}
	var kept []*repeated
	first := map[sameFault]*repeated{}
	crowds := crowdsAmong(faults)
	for _, fault := range faults {
		f := p.findingAt(fault.Result)
		f.severity = errorIf(fault.isCertain())
		f.onlyInAll = fault.Invented
		f.fix = p.rewriteToOne(fault)
		f.withOtherInput = !fault.failsNow()
		f.onTheseInputs = fault.When == witness.AsGiven || fault.When == witness.ByDefaults
		f.message = fault.trouble() + circumstances(fault) + consequence(fault)
		crowd := crowds[causeOf(fault)]
		if (len(crowd) > maxApart || fault.Omitted != "") && crowd[0].Site != fault.Site {
			continue
		}
		var alike []failing
		if fault.Omitted != "" {
			// One default in the variable's type mends every place that reads the attribute.
			f.about = aboutAddress(fault.Module, "readers of", "var."+fault.Omitted)
			alike = crowd[1:]
		} else if len(crowd) > maxApart {
			p.speakFor(&f, crowd)
		}
		same := sameFault{f.at.shown, fault.Module.Dir, f.message}
		line := p.position(fault.Range)
		if first[same] == nil || fault.Module.IsRoot() {
			f.message = sentences(p.inModule(fault.Result, f.message), advice(fault))
			first[same] = &repeated{f, []string{line}}
			kept = append(kept, first[same])
		}
		first[same].add(line, fault.Range)
		for _, other := range alike {
			first[same].add(p.position(other.Range), other.Range)
		}
	}
	p.reportRepeated(kept)
}

func (p *pass) reportRepeated(kept []*repeated) {
	for _, r := range kept {
		if others := r.lines[1:]; len(others) > 0 {
			r.message += " The same goes for " + phrase.FirstAndMore(others) + "."
		}
		p.report(r.finding)
	}
}

// repeated is a finding and the lines that have its fault, its own first.
type repeated struct {
	finding

	lines []string
}

// add takes each line once, though every call of a module gives it again.
func (r *repeated) add(line string, at hcl.Range) {
	if !slices.Contains(r.lines, line) {
		r.lines = append(r.lines, line)
		r.related = append(r.related, findings.Related{At: at, Role: findings.FailsAlike})
	}
}

// maxApart is the most expressions with one cause that each get a finding. More are mended at the cause, not one by
// one.
const maxApart = 10

// cause is a value that is null or lacks an element, and the inputs under which it does.
type cause struct {
	module      *config.Module
	value, when string
}

func causeOf(f failing) cause {
	if f.Omitted != "" {
		// The inputs that reach each reader differ, so only how sure the failure is sets them apart.
		return cause{f.Module, f.Omitted, fmt.Sprint(f.isCertain(), f.Invented)}
	}
	if f.Null() == nil && !f.Form.Picks() {
		return cause{f.Module, siteIdentity(f.Site), circumstances(f)}
	}
	return cause{f.Module, fingerprint(config.Format(cmp.Or(f.Null(), f.Operands[0]))), circumstances(f)}
}

func crowdsAmong(faults []failing) map[cause][]failing {
	crowds := map[cause][]failing{}
	for _, f := range faults {
		crowds[causeOf(f)] = append(crowds[causeOf(f)], f)
	}
	return crowds
}

// speakFor makes the finding on the first of many expressions with one cause the finding of them all.
func (p *pass) speakFor(f *finding, crowd []failing) {
	f.about = aboutAddress(crowd[0].Module, "readers of", causeOf(crowd[0]).value)
	f.message += fmt.Sprintf(" %d more expressions fail the same way.", len(crowd)-1)
	for _, other := range crowd[1:] {
		f.related = append(f.related, findings.Related{At: other.Range, Role: findings.FailsAlike})
		f.fix = append(f.fix, p.rewriteToOne(other)...)
	}
}

// findingAt returns a finding with the identity and the place of a site.
func (p *pass) findingAt(site witness.Result) finding {
	about := aboutBlock(site.Module, site.Block, site.Argument.Name, siteIdentity(site.Site))
	f := finding{severity: findings.Warning, about: about}
	var entrance *config.Attribute
	if !site.Module.IsRoot() {
		operands := site.Operands
		if site.Form.Picks() {
			operands = []hclsyntax.Expression{site.Key(), site.Collection()}
		}
		entrance = p.Graph.Entrance(site.Module, operands...)
	}
	f.at = place(site.Module, site.Range, entrance)
	f.byCaller = entrance != nil
	return f
}

// siteIdentity tells a site from the others in its argument.
func siteIdentity(site *witness.Site) string {
	text := strings.Join(each(site.Operands, config.Format), ", ")
	if site.Call != nil {
		text = site.Call.Name + "(" + text + ")"
	}
	return fingerprint(text)
}

// fingerprint stands for some source in an identity, since source can have a secret in it.
func fingerprint(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// inModule makes a sentence of a text about a site, and says where that is unless it is in the folder being linted.
func (p *pass) inModule(site witness.Result, text string) string {
	if !site.Module.IsRoot() {
		return fmt.Sprintf("In %s (%s), %s", site.Module.Call.Address(), p.position(site.Range), text)
	} else if rest, inWords := strings.CutPrefix(text, "this "); inWords {
		return "This " + rest
	}
	return text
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
		return " when " + strings.Join(each(f.Input, changeText), " and ") + ", and then "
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

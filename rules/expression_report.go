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
	"tflint-ruleset-lifecycle/internal/lists"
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
	var faults []failing
	crowds := map[cause][]failing{}
	for _, result := range p.Search(p.All).Results() {
		if f := (failing{result, result.Fault}); f.Fault != nil && test(f) {
			faults = append(faults, f)
			crowds[causeOf(f)] = append(crowds[causeOf(f)], f)
		}
	}
	// On a module block, the same fault on many lines of the module is one thing to deal with.
	type sameFault struct {
		at       hcl.Range
		dir, why string
	}
	var kept []*repeated
	first := map[sameFault]*repeated{}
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
		if first[same] == nil || fault.Module.IsRoot() {
			f.message = sentences(p.inModule(fault.Result, f.message), advice(fault))
			first[same] = &repeated{finding: f}
			kept = append(kept, first[same])
		}
		p.repeat(first[same], fault.Range)
		for _, other := range alike {
			p.repeat(first[same], other.Range)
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

// repeat takes each line once, though every call of a module gives it again.
func (p *pass) repeat(r *repeated, at hcl.Range) {
	if line := p.Position(at); !slices.Contains(r.lines, line) {
		if r.lines = append(r.lines, line); len(r.lines) > 1 {
			r.related = append(r.related, findings.Related{At: at, Role: findings.FailsAlike})
		}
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
	operands := site.Operands
	if site.Form.Picks() {
		operands = []hclsyntax.Expression{site.Key(), site.Collection()}
	}
	at := placeThrough(p.Graph.Entrance(site.Module, operands...), site.Module, site.Range)
	about := aboutAddress(site.Module, site.Block.Address(), site.Argument.Name, siteIdentity(site.Site))
	return finding{severity: findings.Warning, about: about, at: at, byCaller: at.onInput}
}

// siteIdentity tells a site from the others in its argument.
func siteIdentity(site *witness.Site) string {
	text := strings.Join(lists.Map(site.Operands, config.Format), ", ")
	if site.Call != nil {
		text = site.Call.Name + "(" + text + ")"
	}
	return fingerprint(text)
}

// fingerprint stands for some source in an identity, since source can have a secret in it.
func fingerprint(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

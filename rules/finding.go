package rules

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
)

// finding is the part of a findings.Finding that a rule decides.
type finding struct {
	severity findings.Severity
	// kind and rank are set when it reports another rule's kind of fault, and speaks for that rule.
	kind findings.Kind
	rank findings.Rank
	// onlyInAll keeps it out of the recommended preset.
	onlyInAll bool
	// onlyForLoss says that the apply may go through, and the severity is that of the data which it loses.
	onlyForLoss bool
	about       subject
	at          location
	// call is the instance of the module call that has the fault, where the rule tells them apart.
	call string
	// byCaller says that the arguments of this call bring the fault about. Each call that does so then keeps its
	// finding, where otherwise one speaks for all.
	byCaller bool
	// withOtherInput says that the message names an input which nobody has given.
	withOtherInput bool
	// onTheseInputs says that the fault rests on the values that the variables have.
	onTheseInputs bool
	// withUnseenHolder says that the fault needs a holder, and none is in sight.
	withUnseenHolder bool
	related          []findings.Related
	message          string
	fix              []findings.Edit
}

// subject is what a fault is about, in words that stay the same when the text is moved or its module is called.
type subject struct {
	module  *config.Module
	address string
}

// about returns the subject for a resource. The details tell apart several faults of one kind on it. They must not
// depend on a caller, an instance or an input.
func about(r *config.Resource, details ...string) subject {
	return aboutAddress(r.Module, r.Key.String(), details...)
}

func aboutAddress(module *config.Module, address string, details ...string) subject {
	return subject{module, strings.Join(append([]string{address}, details...), " ")}
}

// location is the faulty text, where an ignore comment covers every caller, and the place that shows the finding.
type location struct {
	text, shown hcl.Range
	// between is where the modules between the two would show it.
	between []hcl.Range
	// accepting and unquoted are as in findings.Finding.
	accepting []hcl.Range
	unquoted  bool
	// onInput is set when it is shown on the argument of a module block by which the value goes in.
	onInput bool
}

// place returns the location of text in a module. tflint's filters work only in the folder being linted, so from a
// called module the finding is shown on the module block.
func place(module *config.Module, text hcl.Range) location { return placeThrough(nil, module, text) }

// onArgument places a finding on an argument, and shows it on the input of the root's module block that feeds that.
func (p *pass) onArgument(module *config.Module, written *config.Attribute) location {
	return placeThrough(p.Graph.Entrance(module, written.Expr), module, written.Range)
}

// placeThrough shows it on an input of the module block, unless that is nil.
func placeThrough(input *config.Attribute, module *config.Module, text hcl.Range) location {
	if module.IsRoot() {
		return location{text: text, shown: text}
	}
	at := location{text: text, shown: module.Entry().Header}
	if input != nil {
		at = location{text: text, shown: input.Range, between: []hcl.Range{at.shown}, onInput: true}
	}
	for call := module.Call; !call.Caller.IsRoot(); call = call.Caller.Call {
		at.between = append(at.between, call.Header)
		call.Walk(func(input *config.Attribute) { at.between = append(at.between, input.Range) })
	}
	return at
}

// blaming keeps the place that shows the finding, and names other text as the faulty one.
func (l location) blaming(text hcl.Range) location {
	return location{text: text, shown: l.shown, between: append(l.between, l.text)}
}

// involves returns a resource as the related place. One that only the base has is nil, and gives none.
func involves(r *config.Resource, role string) []findings.Related {
	if r == nil {
		return nil
	}
	return []findings.Related{{At: r.Block.Header, Role: role}}
}

func errorIf(certain bool) findings.Severity {
	if certain {
		return findings.Error
	}
	return findings.Warning
}

func (r *Rule) complete(tree *config.Tree, f finding) findings.Finding {
	dir := filepath.Clean(tree.Path(f.about.module.Dir))
	whole := findings.Finding{
		Rule: r.Name, Standing: r.Standing, Rank: f.rank, Severity: f.severity,
		Fault: findings.Fault{Kind: cmp.Or(f.kind, r.Kind()), Dir: dir, Subject: f.about.address},
		Text:  f.at.text, At: f.at.shown, Between: f.at.between, Accepting: f.at.accepting, Unquoted: f.at.unquoted,
		Root: filepath.Clean(tree.Path(".")), Related: f.related, Message: f.message, Fix: f.fix,
		OnlyInAll: f.onlyInAll, OnlyForLoss: f.onlyForLoss, OnTheseInputs: f.onTheseInputs,
		WithOtherInput: f.withOtherInput, WithUnseenHolder: f.withUnseenHolder,
	}
	if !f.about.module.IsRoot() {
		whole.Via = f.about.module.Call.Address()
	}
	whole.Call = cmp.Or(f.call, whole.Via)
	if f.byCaller {
		if block := tree.Root.BlockAt(f.at.shown); block != nil {
			whole.Caller = block.Address()
		}
	}
	return whole
}

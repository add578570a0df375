package witness

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// When says under which inputs a site fails.
type When int

const (
	// Always is whatever the inputs.
	Always When = iota
	// AsGiven is with the inputs as they are: defaults, tfvars files and flags.
	AsGiven
	// ByDefaults is the same, where it rests on a default and the module still waits for its inputs. Whoever
	// completes or calls it may well replace that default.
	ByDefaults
	// WithInput is with the inputs changed as Fault.Input says.
	WithInput
)

// Fault is how a site fails. Nothing in it shows a sensitive value or one from a tfvars file.
type Fault struct {
	When  When
	Input []Change
	// Invented is set when nothing attests the input: the caller's own list is too short, say, or it names something
	// that does not exist. The cure is then a validation, not a guard.
	Invented bool
	// NewestProvider is set when the fault is there with the newest provider, and a caller may have an older one.
	NewestProvider bool
	// Unless is set when only some of the engines that required_version admits have the fault.
	Unless *lang.Relaxation
	// Omitted is the path of the optional attribute whose being null is the fault, as in "services.port", or "".
	Omitted string

	Cause lang.Cause
	// null is one more than the position of the operand that is null, if one is. Sites that are written alike share a
	// Fault.
	null int
	// Sizer is what decides which elements the first operand has.
	Sizer lang.Sizer
	// FailingKey is the key as a literal, or "" when it may not be shown, is too long or is made up.
	FailingKey string
	// Most is the most elements that the collection can have, for PastMost and for a fault that is there Always.
	Most int
}

// Null returns the operand whose being null is the fault, or nil.
func (r Result) Null() hclsyntax.Expression {
	if r.Fault == nil || r.Fault.null == 0 {
		return nil
	}
	return r.Operands[r.Fault.null-1]
}

func (s *search) fault(when When) *Fault {
	found := s.failure
	if when == AsGiven && s.awaitsInputs(readsIn(found.wholeLog())) {
		when = ByDefaults
	}
	fault := &Fault{When: when, Cause: found.cause, Unless: found.unless}
	fault.Sizer = lang.ProvenanceOf(found.operands[0]).Sizer
	fault.null = slices.Index(s.site.Operands, found.null) + 1
	if fault.null > 0 {
		null, _ := found.operands[fault.null-1].(lang.Null)
		fault.Omitted = null.Omitted
	}
	if vague, ok := found.operands[0].(*lang.Unknown); ok {
		fault.Most = vague.Most
	} else if when == Always {
		fault.Most, _ = lang.SizeOf(found.operands[0])
	}
	keyed := s.site.Form.Picks() || s.site.Form == keysForm
	keyIsSecret := lang.Has(found.log[found.keyFrom:], lang.Secret) || lang.Has(found.guardLog, lang.Secret)
	if !keyed || keyIsSecret {
		return fault
	}
	if text, isText := found.operands[1].(lang.Text); isText && s.isMadeUp(text, found) {
		return fault
	}
	if key, problem := s.in.ToCty(found.operands[1]); problem == nil && s.mayShow(key) {
		fault.FailingKey = config.FormatValue(key)
	}
	if len(fault.FailingKey) > maxShown {
		fault.FailingKey = ""
	}
	return fault
}

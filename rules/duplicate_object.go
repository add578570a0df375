package rules

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
)

var duplicateObject = &Rule{
	Name:    prefix + "duplicate_object",
	Summary: "Two instances that claim one object, such as a listener priority, a DNS record or a unique name.",
	check: func(p *pass) {
		for _, d := range p.Duplicates() {
			p.report(p.duplicateFinding(d))
		}
		for _, shared := range p.SharedRecords() {
			r := shared.Record
			advice := `Leave out the names that start with "*.", and forget their records with state rm.`
			if unless := shared.Identity.Unless.Settings(); len(unless) > 0 {
				advice = fmt.Sprintf("Set %s = %s.", unless[0].Argument, unless[0].Value)
			}
			p.report(finding{
				severity: findings.Warning, onlyInAll: shared.Identity.OnlyInAll, about: about(r, shared.Written.Name),
				at: place(r.Module, shared.Written.Range), related: involves(shared.Certificate, "the certificate"),
				message: fmt.Sprintf("%s has a name and its wildcard, which share one validation record, "+
					"and %s makes it twice. %s %s",
					shared.Certificate.Address(), p.named(r), outcomeOf(shared.Identity), advice),
			})
		}
	},
}

func (p *pass) duplicateFinding(d model.Duplicate) finding {
	first, r := d.First.Resource, d.Second.Resource
	at := p.onArgument(r.Module, d.Written)
	if d.Identity.LooksFirst && d.Identity.Refused && !p.areCreatedInTurn(d) {
		d.Identity.Refused = false
	}
	f := finding{
		severity: errorIf(d.Identity.Refused), onlyInAll: d.Identity.OnlyInAll, about: about(r, d.Written.Name),
		at: at, byCaller: at.onInput || first.Module != r.Module, onTheseInputs: true,
	}
	who := fmt.Sprintf("%s and %s", d.First.Shown(), d.Second.Shown())
	if first != r {
		f.related = involves(first, "the other claim")
	} else if d.First.Shown().String() == d.Second.Shown().String() {
		// Keys that may be secret are not shown.
		who = "Two instances of " + p.named(r)
	}
	f.message = fmt.Sprintf("%s have the same %s%s. %s %s",
		who, d.Written.Name, inScope(d), outcomeOf(d.Identity), adviseOneOwner(d))
	return f
}

// areCreatedInTurn reports whether one of the claimants is there when another's create begins.
func (p *pass) areCreatedInTurn(d model.Duplicate) bool {
	var blocks []*config.Resource
	for _, claimant := range d.Claimants {
		if p.hasChange() && p.Change().Renews(claimant) != p.Change().Renews(d.First) {
			return true
		}
		blocks = append(blocks, claimant.Resource)
	}
	blocks = slices.Compact(blocks)
	return slices.ContainsFunc(blocks, func(r *config.Resource) bool {
		isAwaited := func(other *config.Resource) bool { return r != other && p.DependsOn(r, other) }
		return slices.ContainsFunc(blocks, isAwaited)
	})
}

// adviseOneOwner must not delete the object. Where the second create can take it over, the state has it under both
// addresses, and removing or renaming either deletes it for the two.
func adviseOneOwner(d model.Duplicate) string {
	isOneBlock := d.First.Resource == d.Second.Resource
	switch {
	case !d.Identity.Refused && isOneBlock:
		return "Forget all but one with state rm, and only then give those their own."
	case !d.Identity.Refused:
		return "Keep one, and forget the other with a removed block that has destroy = false."
	case isOneBlock:
		return "Make it differ between instances, and leave it as it is for the one that exists."
	}
	return "Keep the one that exists as it is, and change or remove the other."
}

// inScope names the first argument that places the object, if the block has it.
func inScope(d model.Duplicate) string {
	for _, path := range d.Identity.Scope {
		if d.Second.Resource.Block.Attribute(path[0]) != nil {
			return " for one " + path.String()
		}
	}
	return ""
}

func outcomeOf(identity catalog.Identity) string {
	if identity.Refused {
		return "The second create fails."
	}
	return "The second create fails or takes over the first one's object, and deleting either deletes it."
}

package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/model"
)

var certificateUntrackedReference = &Rule{
	Name:    prefix + "certificate_untracked_reference",
	Summary: "A holder that will not follow a certificate that this configuration manages.",
	check: func(p *pass) {
		for _, u := range p.Untracked() {
			f := finding{
				severity: errorIf(u.Proven() && (u.Naming == model.Ignored || u.Naming == model.ByImportID)),
				about:    aboutHold(u.Hold), at: onHolder(u.Hold), byCaller: len(u.Crossings()) > 0,
				related: involves(u.Held, "the certificate"), onlyInAll: !u.Verified,
			}
			if u.Naming == model.Ignored {
				f.at = place(u.Holder.Module, u.Holder.Ignores(u.Argument).Range())
				f.message = p.unmoving(u.Hold)
			} else {
				f.message = sentences(p.named(u.Holder), untracked(u), p.adviseReference(u.Hold))
			}
			p.report(f)
		}
	},
}

// untracked says, after the holder's name, how it comes by the certificate and what follows from that.
func untracked(u model.Untracked) string {
	held := Beside(u.Held, u.Holder)
	switch u.Naming {
	case model.ByImportID:
		return "has the identifier of " + held + " pasted in. " +
			`It will not move to a successor, so replacing the certificate fails on "in use".`
	case model.ByPastedID:
		return "has a certificate's identifier pasted in, while nothing holds " + held + ". " +
			`If they are the same, replacing the certificate fails on "in use".`
	case model.ByLookup:
		return "finds " + held + " through " + u.Origin.Resource().Address() + ", which does not depend on it. " +
			`A first apply finds nothing, and a replacement fails on "in use".`
	default:
		return "spells out the name of " + held + " and does not depend on it. " +
			`Nothing orders the two, so replacing or destroying it is a race that can end in "in use".`
	}
}

// adviseReference says what a holder should read: the certificate's identifier, once it is issued.
func (p *pass) adviseReference(hold model.Hold) string {
	kind := p.Catalog.Held(hold.Held.Type)
	source, attribute := hold.Held, kind.IDs[0]
	if validations := p.Validations(hold.Held); len(validations) > 1 {
		// They are alternatives, such as one for each environment, and any one of them may have no instance.
		return "Have it read the certificate and depend on " + addresses(validations) + "."
	} else if len(validations) == 1 {
		source, attribute = validations[0], kind.ValidationArgument.String()
	}
	if source.Module != hold.Holder.Module {
		return fmt.Sprintf("Pass it the %s of %s instead.", attribute, source.Address())
	}
	instance := ""
	if source.Block.Repetition() != nil {
		instance = "[...]"
	}
	return fmt.Sprintf("Give it %s%s.%s instead.", source.Key, instance, attribute)
}

package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/model"
)

var certificateUntrackedReference = &Rule{
	Name:    prefix + "certificate_untracked_reference",
	Summary: "A holder that will not follow a certificate that this configuration manages.",
	check: func(p *pass) {
		for _, u := range p.Untracked() {
			holder, held := p.named(u.Holder), Beside(u.Held, u.Holder)
			advice := p.adviseReference(u.Hold)
			f := finding{about: aboutHold(u.Hold), at: onHolder(u.Hold), related: involves(u.Held, "the certificate"), onlyInAll: !u.Verified}
			f.byCaller = len(u.Crossings()) > 0
			f.severity = errorIf(u.Proven() && (u.Naming == model.Ignored || u.Naming == model.ByImportID))
			switch u.Naming {
			case model.Ignored:
				f.at = place(u.Holder.Module, u.Holder.Ignores(u.Argument).Range())
				f.message = p.unmoving(u.Hold)
			case model.ByImportID:
				f.message = sentences(fmt.Sprintf("%s has the identifier of %s pasted in.", holder, held),
					`It will not move to a successor, so replacing the certificate fails on "in use".`, advice)
			case model.ByPastedID:
				f.message = sentences(fmt.Sprintf("%s has a certificate's identifier pasted in, while nothing holds %s.", holder, held),
					`If they are the same, replacing the certificate fails on "in use".`, advice)
			case model.ByLookup:
				f.message = sentences(fmt.Sprintf("%s finds %s through %s, which does not depend on it.", holder, held, u.Origin.Resource().Address()),
					`A first apply finds nothing, and a replacement fails on "in use".`, advice)
			case model.ByName:
				f.message = sentences(fmt.Sprintf("%s spells out the name of %s and does not depend on it.", holder, held),
					`Nothing orders the two, so replacing or destroying it is a race that can end in "in use".`, advice)
			}
			p.report(f)
		}
	},
}

// adviseReference says what a holder should read: the certificate's identifier, once it is issued.
func (p *pass) adviseReference(hold model.Hold) string {
	kind := p.Catalog.Held(hold.Held.Type)
	source, attribute := hold.Held, kind.IDs[0]
	if validations := p.Validations(hold.Held); len(validations) > 1 {
		// They are alternatives, such as one for each environment, and any one of them may have no instance.
		return fmt.Sprintf("Have it read the certificate and depend on %s.", listed(each(validations, (*config.Resource).Address)))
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

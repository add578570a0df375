package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

var nameInvalid = &Rule{
	Name:    prefix + "name_invalid",
	Summary: "A computed name that is too long for its type, or has a character that the type refuses.",
	check: func(p *pass) {
		for _, name := range p.InvalidNames() {
			r := name.Instance.Resource
			at := p.onArgument(r.Module, name.Written.Attribute)
			fault, cure := nameFault(name)
			// A default that is only a placeholder, such as "", leaves a name too short or with a loose hyphen.
			mayBePlaceholder := name.ByDefaults && name.Breach.Kind > catalog.HasRefused
			p.report(finding{
				severity:  errorIf(name.Instance.Sure() && !mayBePlaceholder && !p.mayHaveBeenAccepted(name)),
				onlyInAll: mayBePlaceholder, about: about(r, name.Limit.Argument.String()),
				at: at, byCaller: at.onInput, onTheseInputs: true,
				message: fmt.Sprintf("The %s of %s %s, so it is refused. %s",
					name.Limit.Argument, name.Instance.Shown(), fault, p.adviseName(name, cure)),
			})
		}
	},
}

// nameFault says what is wrong, and how to mend it. Neither has any of the name, or its length.
func nameFault(name model.InvalidName) (fault, cure string) {
	character := name.Breach.Character.Noun
	switch name.Breach.Kind {
	case catalog.TooLong:
		return fmt.Sprintf("has more than the %d characters that are allowed", name.Limit.Max), "shorten it"
	case catalog.TooShort:
		return fmt.Sprintf("has fewer than the %d characters that are needed", name.Limit.Min), "lengthen it"
	case catalog.StartsWithRefused:
		return "starts with " + character, "start it with a letter"
	case catalog.EndsWithRefused:
		return "ends with " + character, "end it with a letter"
	case catalog.RepeatsRefused:
		return "has " + character + " twice in a row", "take one out"
	case catalog.HasRefused:
	}
	return "has " + character + " in it", "take that out"
}

// mayHaveBeenAccepted reports whether the object may exist all the same. A cloud keeps what it made before it had a
// limit, which a provider's own check would not let through.
func (p *pass) mayHaveBeenAccepted(name model.InvalidName) bool {
	if name.Limit.RefusedBy < catalog.ByCreate {
		return false
	} else if exists := p.planning().Exists; exists != nil {
		return exists(name.Instance)
	}
	return name.Limit.RefusedBy == catalog.ByApply && p.MayStore(name.Instance.Resource)
}

// adviseName must not have a store renamed, in this environment or in another that shares the expression.
func (p *pass) adviseName(name model.InvalidName, cure string) string {
	r := name.Instance.Resource
	store := p.replacements().StoreLostByNewName(r)
	if store == nil {
		return phrase.Capitalized(cure) + " only where it fails, since a new name replaces an object that exists."
	}
	loss := "a new one would delete " + p.Catalog.Store(store.Type).Loses
	if store != r {
		loss = "a new one would replace " + Beside(store, r)
	}
	if p.hasChange() && p.Change().HadValidName(name.Instance) {
		return "It exists, so give it back the name that it has: " + loss + "."
	}
	return fmt.Sprintf("Where it does not exist yet, %s. Where it does, keep the name that it has: %s.", cure, loss)
}

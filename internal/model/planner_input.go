package model

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// lastWord returns "id" for subnet_id, and for var.network.id.
func lastWord(name string) string { return name[strings.LastIndexAny(name, "_.")+1:] }

func namesIdentifier(name string) bool { return lastWord(name) == "id" || lastWord(name) == "arn" }

// inputName spells a part of an input. A collection and its elements are spelt alike.
func inputName(input string, fields []string) string {
	named := lists.Without(fields, func(field string) bool { return field == lang.AnyField })
	return strings.Join(append([]string{input}, named...), ".")
}

// usedAsIdentifiers returns the inputs that a resource gives, as they are, to an argument such as subnet_id.
func (v *View) usedAsIdentifiers(module *config.Module, block *config.Block) map[string]bool {
	used := map[string]bool{}
	r := lists.First(module.Resources, func(r *config.Resource) bool { return r.Block == block })
	for _, argument := range block.Attributes {
		if r == nil || !namesIdentifier(argument.Name) {
			continue
		}
		for _, origin := range v.origins(r, catalog.Path{argument.Name}, lang.Elements) {
			if origin.Kind == lang.FromInput && !origin.Inside {
				used[inputName(origin.Name, origin.Fields)] = true
			}
		}
	}
	return used
}

// inInput supposes that an input which is plainly an identifier, or a collection of them, is given an unknown one.
func (p *planner) inInput(u *lang.Unknown, input *lang.Input, fields []string, need extent) *AfterApply {
	name := inputName(input.Name, fields)
	plainly := p.identifiers[name] || namesIdentifier(strings.TrimSuffix(name, "s"))
	if p.identifiers == nil || !plainly || slices.Contains(fields, lang.KeyField) {
		return nil
	}
	// A caller can give a list of unknown identifiers whose length is known.
	isElement := len(fields) > 0 && fields[len(fields)-1] == lang.AnyField
	isOne := isElement || u.Type == cty.String || u.Type == cty.NilType && namesIdentifier(name)
	if isOne || need == wholly || need != itsNullness && u.Type.IsSetType() {
		return &AfterApply{Name: name, Supposed: true}
	}
	return nil
}

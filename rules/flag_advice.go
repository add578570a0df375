package rules

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

const flagLine = "create_before_destroy = true"

// adviseFlag says how to give a held resource create_before_destroy without swapping one failure for another, and
// returns the edits where it is safe as things stand. The holder may be nil.
func (p *pass) adviseFlag(held, holder *config.Resource) (string, []findings.Edit) {
	caveat, target, step := p.Catalog.Held(held.Type).Caveat, held, "set "+flagLine+" on it"
	if held.Lifecycle("create_before_destroy") != nil {
		step = "change its create_before_destroy from false to true"
	}
	if !held.Module.Owned() {
		if holder == nil || !holder.Module.Owned() {
			return fmt.Sprintf("Only %s can set %s on it.", authorsOf(held.Module), flagLine), nil
		}
		target, step = holder, "set "+flagLine+" on the holder, which passes it on"
	}
	if obstacles := p.Obstacles(target); len(obstacles) > 0 {
		return sentences(p.describeObstacles(held, obstacles, step), caveat), nil
	}
	advice := sentences(phrase.Capitalized(step)+".", caveat)
	// What is in an unread module would inherit the flag too, and may have a fixed name.
	if p.Catalog.Held(held.Type).FlagMayFail() || !held.Module.IsRoot() || len(p.Graph.UnreadBehind(held)) > 0 {
		return advice, nil
	}
	return advice, setFlag(held)
}

// authorsOf names those who can edit a module that the user does not own.
func authorsOf(module *config.Module) string {
	if call := model.Boundary(module); call != nil {
		return "the authors of " + call.Address()
	}
	return "the module's authors"
}

// describeObstacles gives the steps that make it safe to set the flag, and then that step.
func (p *pass) describeObstacles(held *config.Resource, obstacles []model.Obstacle, step string) string {
	var steps, heirs, stores []string
	cost := ""
	for _, obstacle := range obstacles {
		switch r := obstacle.Resource; {
		case r != held && obstacle.Name.Fixed && p.replacements().StoreLostByNewName(r) != nil:
			stores = append(stores, Beside(r, held))
		case r != held:
			heirs = append(heirs, Beside(r, held)+"'s "+trouble(obstacle))
		case obstacle.Name.Fixed:
			if lookup := p.lookedUpByName(held, obstacle.Name.Argument); lookup != "" {
				return adviseOtherLookup(lookup)
			}
			rename, _ := p.adviseRename(held, obstacle.Name)
			steps, cost = append(steps, rename), p.costOfRename(held, obstacle.Name)
		default:
			steps = append(steps, "move its destroy-time provisioner elsewhere")
		}
	}
	if len(steps) > 0 {
		step = strings.TrimSuffix(step, " on it")
	}
	advice := phrase.Capitalized(strings.Join(append(steps, step), " and ")) + cost + "."
	if len(heirs) > 1 {
		heirs = []string{heirs[0] + ", among others"}
	}
	switch {
	case len(stores) > 0 && len(heirs) > 0:
		advice += " The flag spreads, so first deal with " + heirs[0] +
			", but never rename " + phrase.FirstAndMore(stores) + "."
	case len(stores) > 0:
		advice += " The flag spreads to " + phrase.FirstAndMore(stores) +
			": keep the name there, and set prevent_destroy = true."
	case len(heirs) > 0:
		advice += " The flag spreads, so first deal with " + heirs[0] + "."
	}
	return advice
}

// adviseRename says how to make a fixed name differ between the old object and the new, and reports whether that is in
// the user's hands. In a module that they do not own, it names the input. It never renames at the cost of a store.
func (p *pass) adviseRename(r *config.Resource, name model.Name) (advice string, possible bool) {
	const addSecond = "add a second one beside it, and "
	if store := p.replacements().StoreLostByNewName(r); store == r {
		return addSecond + "carry the data over before you remove this one", false
	} else if store != nil {
		return addSecond + "keep this one for " + Beside(store, r) + ", which a rename would replace", false
	}
	if lookup := p.lookedUpByName(r, name.Argument); lookup != "" {
		return addSecond + "keep this one for as long as " + lookup, false
	}
	if r.Module.Owned() {
		return renameAdvice(name), true
	}
	prefix, instances := r.Block.Attribute(name.Prefix), r.Block.Attribute("for_each")
	inputs := p.ModuleInputs(r.Module, prefix)
	isSwitch := func(input model.ModuleInput) bool { return input.IsSwitch }
	if input, found := lists.Find(inputs, isSwitch); found {
		return flip(input), true
	}
	inputs = slices.Concat(inputs, p.ModuleInputs(r.Module, name.Written), p.ModuleInputs(r.Module, instances))
	if inputs = lists.Without(inputs, isSwitch); inputs == nil {
		return "have " + authorsOf(r.Module) + " " + renameAdvice(name), false
	}
	input, call := inputs[0].Name, inputs[0].Call.Address()
	switch {
	case prefix == nil:
		return fmt.Sprintf("change %s of %s with each replacement", input, call), true
	case lang.Mentions(prefix.Expr, "each"):
		return fmt.Sprintf("in %s of %s, %s", input, call, renameAdvice(name)), true
	}
	return fmt.Sprintf("set %s on %s instead of the fixed %s", input, call, name.Argument), true
}

// costOfRename is the clause that names what a new name replaces, or "" if it replaces nothing.
func (p *pass) costOfRename(r *config.Resource, name model.Name) string {
	var replaced []string
	if p.Catalog.ResourceShape(r.Type).Replacing(name.Argument) != catalog.Never {
		replaced = append(replaced, "it")
	}
	if replaced = append(replaced, phrase.Shortened(p.replacedByNewName(r), 1)...); len(replaced) == 0 {
		return ""
	}
	return ", which replaces " + listed(replaced)
}

// costOfNewName is the same for an object that is being replaced anyway.
func (p *pass) costOfNewName(r *config.Resource) string {
	if others := p.replacedByNewName(r); len(others) > 0 {
		return ", which also replaces " + phrase.FirstAndMore(others)
	}
	return ""
}

func (p *pass) replacedByNewName(r *config.Resource) []string {
	others := p.replacements().ReplacedByNewName(r)
	return lists.Map(others, func(other *config.Resource) string { return Beside(other, r) })
}

func flip(input model.ModuleInput) string {
	return fmt.Sprintf("set %s = %t on %s", input.Name, !input.On, input.Call.Address())
}

func trouble(obstacle model.Obstacle) string {
	if obstacle.Name.Fixed {
		return "fixed " + obstacle.Name.Argument
	}
	return "destroy-time provisioner"
}

func renameAdvice(name model.Name) string {
	switch {
	case name.Prefix != "" && name.PrefixMax > 0 && name.PrefixMax < shortPrefix:
		return fmt.Sprintf("change %s to %s (up to %d characters)", name.Argument, name.Prefix, name.PrefixMax)
	case name.Prefix != "":
		return fmt.Sprintf("change %s to %s", name.Argument, name.Prefix)
	case len(name.Replacing) > 0 && len(name.Replacing) <= maxListed:
		return "put a hash of " + listed(lists.Map(name.Replacing, catalog.Path.String)) + " in its " + name.Argument
	}
	return fmt.Sprintf("make its %s change with each replacement", name.Argument)
}

// shortPrefix is the length below which a limit on a prefix is likely to matter.
const shortPrefix = 40

// cannotBeReplaced reports whether prevent_destroy stops any plan that would replace the resource. Only the removal
// of its block can then wedge, which is too remote for the recommended preset.
func cannotBeReplaced(r *config.Resource) bool { return r.Lifecycle("prevent_destroy").Is("true") }

package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// Two things refuse the delete of an object that nothing uses: a protection that is on, and a setting that is missing.

// Protection is a setting under which the provider or the cloud refuses to delete an object.
type Protection struct {
	Type string
	// On refuses the delete. Off is the value of the same argument that allows it.
	On  Setting
	Off string
	// ByDefault is true when every admitted version protects the object while the argument is not set.
	ByDefault bool
	// Unless holds when the provider lifts the protection, or leaves the object behind.
	Unless *Condition

	versions span
}

// Protections returns the settings under which no admitted version deletes an object of a type.
func (c *Catalog) Protections(typ string) []Protection {
	if own := protectionsTopic.declared(c, typ); own != nil {
		return own
	}
	var protections []Protection
	for _, row := range append(protectionsTopic.builtin(providerOf(typ)+everyType), protectionsTopic.builtin(typ)...) {
		if !c.admits(typ).within(row.versions) {
			continue
		}
		// A later row for the same argument is for fewer types or versions, and says more.
		protections = slices.DeleteFunc(protections, func(p Protection) bool {
			return slices.Equal(p.On.Argument, row.On.Argument)
		})
		protections = append(protections, row)
	}
	return protections
}

// everyType follows the name of a provider in the key of a row about all its types.
const everyType = "_*"

func readProtection(e entry) Protection {
	e.require("on", "off")
	return Protection{
		Type:      e.key(),
		On:        e.setting("on"),
		Off:       e.text("off"),
		ByDefault: choice(e, "default", defaultIsOn, "off"),
		Unless:    e.condition("unless"),
		versions:  e.versions(),
	}
}

// Undeletable is a type whose delete fails unless a condition holds.
type Undeletable struct {
	Type   string
	Unless *Condition
	// Advice is a sentence that says what to write.
	Advice string
	// OnlyInAll keeps its findings out of the recommended preset.
	OnlyInAll bool
}

// Undeletable returns what a type needs before it can be deleted, or nil.
func (c *Catalog) Undeletable(typ string) *Undeletable {
	return first(undeletableTopic.overridden(c, typ))
}

func readUndeletable(e entry) *Undeletable {
	e.require("unless")
	fact := &Undeletable{
		Type:      e.key(),
		Unless:    e.condition("unless"),
		Advice:    e.text("advice"),
		OnlyInAll: choice(e, "preset", presetIsAll, "recommended"),
	}
	var choices []string
	for _, setting := range fact.Unless.Settings() {
		choices = append(choices, strings.TrimSuffix(setting.Argument.String()+" to "+setting.Value, " to *"))
	}
	if fact.Unless != nil && choices == nil {
		e.require("advice")
	}
	fact.Advice = cmp.Or(fact.Advice, "Set "+strings.Join(choices, ", or ")+".")
	return fact
}

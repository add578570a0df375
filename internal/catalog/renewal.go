package catalog

import (
	"slices"
)

// Renewal is a type whose attributes get new values as time passes, though nobody edits its block.
type Renewal struct {
	Action RenewalAction
	// Attributes are those that change. Where it is empty, all do that the provider gives.
	Attributes []string
	// When must hold of a block for it to change.
	When *Condition
}

// RenewalAction is what a plan shows for a block that renews itself.
type RenewalAction int

const (
	// RenewalReads is a data source that finds something newer.
	RenewalReads RenewalAction = iota
	// RenewalCreates is an object that drops out of the state. Being new, it does not fire replace_triggered_by.
	RenewalCreates
	// RenewalUpdates keeps the object.
	RenewalUpdates
	// RenewalReplaces makes another in its place.
	RenewalReplaces
)

var renewalActions = vocabulary[RenewalAction]{
	"read": RenewalReads, "create": RenewalCreates, "update": RenewalUpdates, "replace": RenewalReplaces,
}

// Changes reports whether an attribute that the provider gives is renewed. "" is the whole object.
func (r *Renewal) Changes(attribute string) bool {
	return attribute == "" || len(r.Attributes) == 0 || slices.Contains(r.Attributes, attribute)
}

// Renewal returns how a type changes by itself, or nil. That of a data source starts with "data.".
func (*Catalog) Renewal(typ string) *Renewal { return first(renewalsTopic.builtin(typ)) }

func readRenewal(e entry) *Renewal {
	return &Renewal{choice(e, "action", renewalActions, ""), e.list("attributes"), e.when("when")}
}

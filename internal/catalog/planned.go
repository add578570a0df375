package catalog

// Planned is a computed set that a provider fills in at plan, with one element for each of some names. Only the name is
// known in each.
type Planned struct {
	Attribute string
	// Known is the field that has the name.
	Known string
	// First is the argument with the first name, and Others the one with the rest.
	First, Others Path
	// Unless holds of an instance for which the provider fills nothing in.
	Unless *Condition
}

// PlannedIn returns the attribute of a type that its provider fills in at plan, or nil.
func PlannedIn(typ string) *Planned { return first(plannedTopic.builtin(typ)) }

func readPlanned(e entry) *Planned {
	return &Planned{e.text("attribute"), e.text("known"), e.path("first"), e.path("others"), e.condition("unless")}
}

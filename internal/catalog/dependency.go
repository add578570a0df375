package catalog

import (
	"cmp"
	"slices"
)

// Dependency says that a resource must depend on another which points at the same third one, because the other must be
// there when it is created, or for as long as it is.
type Dependency struct {
	Type string
	// Arguments point at the third resource.
	Arguments []Path
	// Shared matches the type of the third resource, and Needs those of the other one. See Matches.
	Shared string
	Needs  []string
	// NeedsArguments are where the other one points at the third.
	NeedsArguments []Path
	// When must hold of the resource, and NeedsWhen of the other one.
	When, NeedsWhen *Condition
	// Deployer is the other one's argument that must name whoever runs the apply, or nil.
	Deployer Path
	// Each is true when it must depend on all the others, and false when one will do.
	Each bool
	// AtCreate is true when only its create needs the order, and false when a destroy does.
	AtCreate bool
	// Locks is true when none of the others can be deleted for as long as the resource stands.
	Locks bool
	// Failure completes "Without an order, ...".
	Failure string
	// OnlyInAll keeps its findings out of the recommended preset.
	OnlyInAll bool
}

var duringIsCreate = vocabulary[bool]{"create": true, "destroy": false}

// IsNeeded reports whether a type is among those of Needs.
func (d Dependency) IsNeeded(typ string) bool {
	return typ != d.Type && slices.ContainsFunc(d.Needs, func(pattern string) bool { return Matches(pattern, typ) })
}

// Dependencies returns what a resource type must depend on.
func (c *Catalog) Dependencies(typ string) []Dependency { return dependenciesTopic.extended(c, typ) }

// IsDeployer reports whether an attribute of a data source names whoever runs the apply.
func IsDeployer(dataType, attribute string) bool {
	return (dataType == "azurerm_client_config" || dataType == "azuread_client_config") && attribute == "object_id"
}

func readDependency(e entry) Dependency {
	e.require("arguments", "shared", "needs", "needs_arguments")
	atCreate := choice(e, "during", duringIsCreate, "destroy")
	failure := "a destroy can delete them in the wrong order, and fail"
	if atCreate {
		failure = "it can be created too early, and fail"
	}
	return Dependency{
		Type:           e.key(),
		Arguments:      e.paths("arguments"),
		Shared:         e.text("shared"),
		Needs:          e.list("needs"),
		NeedsArguments: e.paths("needs_arguments"),
		When:           e.when("when"),
		NeedsWhen:      e.when("needs_when"),
		Deployer:       e.path("deployer"),
		Each:           choice(e, "on", onIsEach, "any"),
		Locks:          e.flag("locks"),
		Failure:        cmp.Or(e.text("failure"), failure),
		AtCreate:       atCreate,
		OnlyInAll:      choice(e, "preset", presetIsAll, "recommended"),
	}
}

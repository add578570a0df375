package catalog

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Lookup is a data source that finds the one object of a type which has some name or tags, and fails if there is none.
type Lookup struct {
	Type     string
	HeldType string
	Keys     []LookupKey
	// Filters has the resource's argument for each name of a filter block. It is nil where there are no such blocks.
	Filters map[string]string
	// Flags has the switches that ask for an object which sets some argument, or for one which does not.
	Flags map[string]string

	// Values is set for a parameter, whose resource is there to hand a value over. It has the arguments that can hold
	// the value, and Gives the attributes of the data source that return it.
	Values, Gives []string
	// Outlives is true when the data source may go on finding a value once the resource is gone.
	Outlives bool
}

// LookupKey pairs an argument of a Lookup with the argument of the resource that it must equal.
type LookupKey struct {
	Argument     string
	HeldArgument string
	// Prefix is true when the resource's value need only start with the lookup's.
	Prefix bool
}

// Lookups returns the objects that a data source can find by their names or tags.
func (*Catalog) Lookups(dataType string) []Lookup { return lookupsTopic.builtin(dataType) }

// Reads returns all that a data source can find: a parameter first, and then as Lookups.
func (c *Catalog) Reads(dataType string) []Lookup {
	return append(parametersTopic.builtin(dataType), c.Lookups(dataType)...)
}

// finders has the data sources that find each resource type.
var finders = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for _, t := range []table{parametersTable, lookupsTable} {
		for r := range t.rows() {
			for _, typ := range r.list("finds") {
				all[typ] = append(all[typ], r.key())
			}
		}
	}
	return all
})

// Finders returns the data sources that can find an object of a resource type.
func (c *Catalog) Finders(typ string) []string { return finders()[typ] }

func (c *Catalog) lookupsOf(typ string) (found []Lookup) {
	for _, dataType := range c.Finders(typ) {
		found = append(found, lists.Filter(c.Reads(dataType), func(l Lookup) bool { return l.HeldType == typ })...)
	}
	return found
}

// FoundBy returns the arguments of a resource type, other than its tags, by which a data source can find it.
func (c *Catalog) FoundBy(typ string) (arguments []string) {
	for _, lookup := range c.lookupsOf(typ) {
		for _, key := range lookup.Keys {
			arguments = append(arguments, key.HeldArgument)
		}
	}
	slices.Sort(arguments)
	return slices.Compact(arguments)
}

// ParameterValues returns the arguments that can hold the value of a parameter, or nil for any other resource type.
func (c *Catalog) ParameterValues(typ string) []string {
	if lookups := c.lookupsOf(typ); lookups != nil {
		return lookups[0].Values
	}
	return nil
}

func readLookups(e entry) []Lookup {
	return forEachFound(e, Lookup{Filters: e.pairs("filters"), Flags: e.pairs("flags")})
}

func readParameters(e entry) []Lookup {
	e.require("values", "gives")
	return forEachFound(e, Lookup{Values: e.names("values"), Gives: e.names("gives"), Outlives: e.flag("outlives")})
}

func forEachFound(e entry, lookup Lookup) (lookups []Lookup) {
	lookup.Type = e.key()
	for _, pair := range e.list("keys") {
		argument, heldArgument, _ := strings.Cut(pair, "=")
		argument, prefix := strings.CutSuffix(argument, "^")
		lookup.Keys = append(lookup.Keys, LookupKey{Argument: argument, HeldArgument: heldArgument, Prefix: prefix})
	}
	for _, heldType := range e.list("finds") {
		lookup.HeldType = heldType
		lookups = append(lookups, lookup)
	}
	return lookups
}

// Place is how a provider is told which account, subscription or project to work in.
type Place struct {
	// Account has the arguments of the provider, or of a resource, that have a say in it.
	Account []Path
	id      *regexp.Regexp
}

// AccountIn returns the account's ID if the value of such an argument shows it, or else "".
func (p *Place) AccountIn(value string) string {
	if p.id == nil {
		return ""
	}
	return p.id.FindString(value)
}

// Place returns that of the provider of a type, or nil.
func (c *Catalog) Place(typ string) *Place { return first(placesTopic.builtin(providerOf(typ))) }

var newest = New()

// IsRegional reports whether each region has objects of a type of its own. Older providers do not show that.
func (c *Catalog) IsRegional(typ string) bool {
	shape := newest.ResourceShape(typ)
	return shape == nil || shape.Children["region"] != nil
}

func readPlace(e entry) *Place {
	place := &Place{Account: e.paths("account")}
	if e.has("id") {
		place.id = regexp.MustCompile(e.text("id"))
	}
	return place
}

package catalog

// A shape says what an edit of an argument does in general. The tables here say what it does to one object: which
// values replace it, what it holds where nothing was written, which respellings of a document are no edit, and what it
// takes from its provider's block.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// ReplacesWhen says for which values an edit of an argument replaces the object. For all others it is an update.
type ReplacesWhen struct {
	Argument Path
	// Surely is a condition on the change. Possibly is one under which the source does not settle it.
	Surely, Possibly *Condition
}

func readReplacesWhen(e entry, argument Path) ReplacesWhen {
	row := ReplacesWhen{Argument: argument, Surely: e.conditionOnChange("surely"), Possibly: always}
	if e.text("possibly") != "true" {
		row.Possibly = e.conditionOnChange("possibly")
	}
	return row
}

// Holds says whether a change replaces the object.
func (r ReplacesWhen) Holds(change Subject) Answer {
	return max(r.Surely.Holds(change), min(r.Possibly.Holds(change), CannotTell))
}

// Replacements returns the arguments of a type whose edits replace an object only for some values.
func (*Catalog) Replacements(typ string) []ReplacesWhen { return replacementsTopic.builtin(typ) }

// Fill is what an object holds for an argument that was not written, where the cloud and not the provider decides that.
type Fill struct {
	Argument Path
	With     Filling
	// Value is the text under FilledWithValue.
	Value string
	// When is a condition on the instance that made the object.
	When *Condition
	// SetBy has the types that can give the object another value.
	SetBy []string
}

// Filling is a kind of thing that a cloud fills in.
type Filling int

const (
	// FilledWithValue is a known value.
	FilledWithValue Filling = iota
	// FilledWithNothing leaves it empty.
	FilledWithNothing
	// FilledWithOwn is an object of the cloud's own, such as its default key, and so none that a configuration manages.
	FilledWithOwn
	// FilledWithBlock is one block, whose arguments have rows of their own.
	FilledWithBlock
)

var fillings = vocabulary[Filling]{"nothing": FilledWithNothing, "own": FilledWithOwn, "block": FilledWithBlock}

func readFill(e entry, argument Path) Fill {
	fill := Fill{Argument: argument, When: e.when("when"), SetBy: e.names("set_by")}
	if value, isValue := strings.CutPrefix(e.text("with"), "="); isValue {
		fill.Value = value
	} else {
		fill.With = choice(e, "with", fillings, "")
	}
	return fill
}

// Fills returns what the cloud fills in for a type. Of two for one argument, the first whose condition holds counts.
func (*Catalog) Fills(typ string) []Fill { return fillsTopic.builtin(typ) }

// Document is an argument that holds JSON, which its provider compares by what it means. For a data source, it is an
// attribute that renders the block's own arguments as such a document.
type Document struct {
	Argument Path
	// unordered has the keys whose lists may be in any order.
	unordered []string
	// Implied has what a key is taken to be where it is left out. AnyKey is a value that depends on others.
	Implied map[string]string
}

const (
	// AnyKey among the unordered keys is every list. A single value then stands for the list of it.
	AnyKey = "*"
	// TopKey is the key of the document itself.
	TopKey = "."
)

func readDocument(e entry, argument Path) *Document {
	return &Document{Argument: argument, unordered: e.list("unordered"), Implied: e.pairs("implied")}
}

// Unordered reports whether the order of the list under a key means nothing.
func (d *Document) Unordered(key string) bool {
	return slices.Contains(d.unordered, key) || slices.Contains(d.unordered, AnyKey)
}

// Document returns how the JSON in an argument of a resource is compared, or nil if that is not known.
func (*Catalog) Document(typ string, argument Path) *Document {
	isInArgument := func(d *Document) bool { return slices.Equal(d.Argument, argument) }
	return lists.First(documentsTopic.builtin(typ), isInArgument)
}

// Rendering returns how an attribute of a data source renders its arguments, or nil if it does not.
func (c *Catalog) Rendering(dataType, attribute string) *Document {
	return c.Document(dataPrefix+dataType, Path{attribute})
}

// Lasts reports whether an attribute that the provider gives stays the same through any update.
func (c *Catalog) Lasts(typ, attribute string) bool {
	if held := c.Held(typ); held != nil && slices.Contains(held.IDs, attribute) {
		return true
	}
	// What can be changed only by a replacement is not changed by an update.
	shape := c.ResourceShape(typ).At(attribute)
	isFixed := shape != nil && shape.Settable && shape.Replaces == Always && shape.Nesting == Scalar
	return isFixed || slices.Contains(lastingTopic.builtin(typ), attribute)
}

func readAttributes(e entry) []string { return e.names("attributes") }

// Inherited is an argument that resources take from their provider's block.
type Inherited struct {
	// Argument is the resource's own, which overrides the one at From in the provider's block.
	Argument string
	From     Path
	// Merged is the attribute that has both maps together, or "" for a value that is not a map.
	Merged string
	// Unless is a block of the provider's that can hide an edit, or nil.
	Unless Path
}

func readInherited(e entry) Inherited {
	e.require("argument", "from")
	return Inherited{e.name("argument"), e.path("from"), e.name("merged"), e.path("unless")}
}

// Inherited returns what the resources of a type's provider may take from its block. A type takes those that it has.
func (*Catalog) Inherited(typ string) []Inherited { return inheritedTopic.builtin(providerOf(typ)) }

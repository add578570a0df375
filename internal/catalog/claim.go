package catalog

// An object can have a claim although no resource of its own makes it any longer. A deleted key keeps its name, and a
// route stays in its table when the block that made it is taken away. The two tables here say where that is so.

import (
	"strings"
)

// Reserved is a type whose delete does not free its name, or whatever else it claims.
type Reserved struct {
	// Lasts completes "keeps its name", such as "for 30 days". It may be empty.
	Lasts string
	// Unless holds of an instance whose delete frees it at once.
	Unless *Condition
}

// Reserved returns nil for a type whose delete frees all that it claims.
func (c *Catalog) Reserved(typ string) *Reserved { return first(reservedTopic.overridden(c, typ)) }

func readReserved(e entry) *Reserved {
	return &Reserved{Lasts: e.text("lasts"), Unless: e.condition("unless")}
}

// Inline is a block of a parent that makes the same objects as a resource type does. While the parent has no such
// block at all, its provider leaves those objects alone.
type Inline struct {
	// Parent is the type that has the Block, and Through is the resource's argument that refers to it.
	Parent, Block, Through string
	// A resource and a block are one object when they share a value in one of Arguments, and agree in all of Scope.
	Arguments, Scope []Counterpart
	// When holds of a resource that is of this block's kind.
	When *Condition
}

// Counterpart is what one argument is called in a resource, and in an inline block.
type Counterpart struct{ Own, Inline string }

// Inline returns the blocks of other types that make what a type makes.
func (c *Catalog) Inline(typ string) []Inline {
	return append(inlineTopic.declared(c, typ), inlineTopic.builtin(typ)...)
}

func readInline(e entry) Inline {
	e.require("parent", "block", "through", "arguments")
	return Inline{
		Parent:    e.name("parent"),
		Block:     e.name("block"),
		Through:   e.name("through"),
		Arguments: readCounterparts(e, "arguments"),
		Scope:     readCounterparts(e, "scope"),
		When:      e.when("when"),
	}
}

func readCounterparts(e entry, field string) (all []Counterpart) {
	for _, pair := range e.list(field) {
		own, inline, differs := strings.Cut(pair, "=")
		if !differs {
			inline = own
		}
		if !isName(own) || !isName(inline) {
			e.invalid(field, `must have names, or pairs of them such as "ip_protocol=protocol"`)
		}
		all = append(all, Counterpart{own, inline})
	}
	return all
}

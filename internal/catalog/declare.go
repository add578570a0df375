package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// An option of the plugin block is a topic on which users can state facts.
type option struct {
	declare func(*Catalog, *declaration)
	// many is true when a type can have several declarations.
	many bool
	// arguments are those that a declaration may have, with spaces between them. Any other column is only for rows.
	arguments string
}

var options = map[string]option{
	"certificate": {certificatesTopic.declare, false,
		"names unless wraps region pasted proof proof_fields proof_name proof_when"},
	"certificate_refusal": {certificateRefusalsTopic.declare, true,
		"when arguments given through refused problem advice"},
	"certificate_use": {certificateUsesTopic.declare, true, "arguments when region serves authorizes records"},
	"dependency": {dependenciesTopic.declare, true,
		"arguments shared needs needs_arguments when needs_when on during failure"},
	"dns_record": {dnsRecordsTopic.declare, false, "name zone content"},
	"dns_zone":   {dnsZonesTopic.declare, false, "domain private"},
	"held":       {declareHeld, false, "class ids skip_delete pasted caveat"},
	"holder":     {declareHolders, true, "holds arguments change"},
	"identity":   {identitiesTopic.declare, true, "arguments scope within unless second race"},
	"inline":     {inlineTopic.declare, true, "parent block through arguments scope when"},
	"name_limit": {nameLimitsTopic.declare, true,
		"argument min max longer_in_parts nowhere not_first not_last not_twice"},
	"protection":  {protectionsTopic.declare, true, "on off default unless"},
	"refusal":     {refusalsTopic.declare, true, "argument when immutable because advice doubt each"},
	"replacing":   {replacingTopic.declare, true, "arguments"},
	"reserved":    {reservedTopic.declare, false, "lasts unless"},
	"store":       {declareStore, false, "loses carry names when unless restores key encrypted_with"},
	"undeletable": {undeletableTopic.declare, false, "unless advice"},
	"unique_name": {uniqueNamesTopic.declare, false,
		"argument prefix prefix_max replaced replacers incidental scope within"},
}

// Options returns the options of the plugin block that Declare reads.
func Options() []string { return slices.Sorted(maps.Keys(options)) }

// Declare gives this Catalog alone the facts in a user's plugin block. A declared fact takes the place of a built-in
// one about the same thing, so that a release that learns a type breaks nobody who had declared it. After an error
// the Catalog is as it was.
func (c *Catalog) Declare(plugin hcl.Attributes) hcl.Diagnostics {
	next := &Catalog{declared: userFacts{}}
	var diags hcl.Diagnostics
	// In this order, held types come before the holders that name them.
	for _, kind := range Options() {
		if plugin[kind] == nil {
			continue
		}
		option := options[kind]
		known := strings.Fields(option.arguments)
		read, problems := readDeclarations(plugin[kind], known[0])
		diags = append(diags, problems...)
		for _, d := range read {
			d.checkNames(known)
			if !option.many {
				d.once(d.header())
			}
			option.declare(next, d)
			diags = append(diags, d.diags...)
		}
	}
	if diags.HasErrors() {
		return diags
	}
	*c = Catalog{declared: next.declared, versions: c.versions}
	return nil
}

func declareHeld(c *Catalog, d *declaration) {
	heldTopic.declare(c, d)
	// A declaration has no way to state this, so it must not erase it.
	if builtin := first(heldTopic.builtin(d.typ)); builtin != nil {
		c.Held(d.typ).Issuance = builtin.Issuance
	}
}

func declareHolders(c *Catalog, d *declaration) {
	holders := readHolders(entry{d})
	holdersTopic.add(c, d.typ, holders)
	var undeclared []string
	for _, holder := range holders {
		d.once(fmt.Sprintf("%s holding %s in %s", d.header(), holder.HeldType, holder.Argument))
		if typ := holder.HeldType; c.Held(typ) == nil && !slices.Contains(undeclared, typ) {
			undeclared = append(undeclared, typ)
			d.invalid("holds",
				fmt.Sprintf("names %s, which is not a held type. Declare it with held = { %[1]s = { ... } }", typ))
		}
	}
}

func declareStore(c *Catalog, d *declaration) {
	storesTopic.declare(c, d)
	encryptionTopic.add(c, d.typ, readEncryptions(entry{d}, "encrypted_with"))
}

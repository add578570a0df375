package catalog

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
)

// MadeText is the form of a string that a provider makes up or looks up, and that names are often made with.
type MadeText struct {
	Attributes []string
	Unit       Unit
	// Size is the argument that says how many units there are, or "". Default is how many there are without it.
	Size    string
	Default int
	// Prefix is the argument whose text comes first, and Separator the one that stands between words. Each may be "".
	Prefix, Separator string
	// PlainWhen holds of an instance whose characters are all digits or small letters.
	PlainWhen *Condition
}

// Unit is what a MadeText is made of.
type Unit int

// The units.
const (
	// AnyCharacters and Digits are just so many.
	AnyCharacters Unit = iota
	Digits
	// SomeCharacters are so many or more.
	SomeCharacters
	// HexBytes and Base64Bytes are bytes in those encodings, without padding.
	HexBytes
	Base64Bytes
	// NumberFrom is a whole number that is no less than the size.
	NumberFrom
	// Words are in lower case, with a hyphen between them unless the Separator says otherwise.
	Words
	// UUID is one in its usual form. It has no size.
	UUID
)

var units = vocabulary[Unit]{
	"characters": AnyCharacters, "digits": Digits, "characters_or_more": SomeCharacters, "hex_bytes": HexBytes,
	"base64_bytes": Base64Bytes, "number_from": NumberFrom, "words": Words, "uuid": UUID,
}

// MadeTextOf returns the form of an attribute of a type, or of a data source that has "data." before it, or nil.
func MadeTextOf(typ, attribute string) *MadeText {
	isOfAttribute := func(made *MadeText) bool { return slices.Contains(made.Attributes, attribute) }
	return lists.First(madeTextsTopic.builtin(typ), isOfAttribute)
}

func readMadeText(e entry) *MadeText {
	e.require("attributes", "unit")
	return &MadeText{
		Attributes: e.names("attributes"),
		Unit:       choice(e, "unit", units, ""),
		Size:       e.name("size"),
		Default:    e.positive("default"),
		Prefix:     e.name("prefix"),
		Separator:  e.name("separator"),
		PlainWhen:  e.condition("plain_when"),
	}
}

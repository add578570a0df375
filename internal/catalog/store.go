package catalog

import (
	"cmp"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Store is a type whose deletion loses what no apply can bring back: rows, objects, keys, users, or an address that
// others know.
type Store struct {
	Type string
	// Loses is a plural noun phrase that completes "and ... are deleted with it", such as "its rows".
	Loses string
	// Carry is an imperative clause that says how to move the data to a second resource. It may be empty.
	Carry string
	// Names has the arguments that together are its name in the cloud: its own name first, and then its parents. It
	// is empty where the cloud picks the name.
	Names []Path
	// When holds of an object that is a store, and whose delete takes the data with it.
	When *Condition
	// Restores has the arguments and blocks by which a new object is filled from an old one, or from a backup.
	Restores []Path
	// Key is true of an encryption key, without which what it encrypts cannot be read.
	Key bool
}

// Store returns what deleting an object of a type loses, or nil for a type that holds no data.
func (c *Catalog) Store(typ string) *Store { return first(storesTopic.overridden(c, typ)) }

func readStore(e entry) *Store {
	return &Store{
		Type:     e.key(),
		Loses:    cmp.Or(e.text("loses"), "its contents"),
		Carry:    e.text("carry"),
		Names:    e.paths("names"),
		When:     allOf(e.when("when"), not(e.condition("unless"))),
		Restores: e.paths("restores"),
		Key:      e.flag("key"),
	}
}

// Encryption is an argument that names the key with which some data is encrypted.
type Encryption struct {
	Argument Path
	// Store is nil when the resource itself has the data. For one that only configures a store, such as the
	// encryption configuration of a bucket, it is the argument that names the store.
	Store Path
	// Rekeys is true when changing or removing Argument in place re-encrypts what is already stored. Otherwise the
	// old data still needs the old key.
	Rekeys bool
}

// Encryptions returns the arguments through which a resource type names the keys of stored data.
func (c *Catalog) Encryptions(typ string) []Encryption { return encryptionTopic.overridden(c, typ) }

// readEncryptions returns one for each path in a field.
func readEncryptions(e entry, field string) []Encryption {
	return lists.Map(e.paths(field), func(argument Path) Encryption {
		return Encryption{argument, e.path("store"), e.flag("rekeys")}
	})
}

func readEncryptionRow(e entry) []Encryption { return readEncryptions(e, "arguments") }

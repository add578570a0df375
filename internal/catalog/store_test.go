package catalog

import (
	"maps"
	"regexp"
	"slices"
	"testing"
)

func TestStoreRowsAreRead(t *testing.T) {
	c := New()
	expect(t, "database", c.Store("aws_db_instance"), &Store{
		Type:     "aws_db_instance",
		Loses:    "its databases",
		Carry:    "take a snapshot and restore from it",
		Names:    []Path{{"identifier"}},
		When:     allOf(always, not(condition(t, "set(replicate_source_db)"))),
		Restores: []Path{{"snapshot_identifier"}, {"restore_to_point_in_time"}, {"s3_import"}},
	})
	expect(t, "key", c.Store("aws_kms_key").Key, true)
	expect(t, "queue", c.Store("aws_sqs_queue"), nil)
	expect(t, "table's key", c.Encryptions("aws_dynamodb_table"), []Encryption{
		{Argument: Path{"server_side_encryption", "kms_key_arn"}, Rekeys: true},
	})
	expect(t, "bucket's key", c.Encryptions("aws_s3_bucket_server_side_encryption_configuration"), []Encryption{
		{Argument: Path{"rule", "apply_server_side_encryption_by_default", "kms_master_key_id"}, Store: Path{"bucket"}},
	})
}

func TestDeclaredStores(t *testing.T) {
	c := declared(t, `
		store = {
		  acme_database = {
		    loses          = "its rows"
		    carry          = "dump it"
		    names          = ["name", "cluster.id"]
		    when           = { persistent = true }
		    unless         = { replica_of = "*" }
		    restores       = ["snapshot"]
		    encrypted_with = ["disk.key", "log_key"]
		  }
		  acme_key       = { key = true }
		  aws_ebs_volume = { unless = "type == \"sc1\"" }
		}`)
	expect(t, "in full", c.Store("acme_database"), &Store{
		Type:     "acme_database",
		Loses:    "its rows",
		Carry:    "dump it",
		Names:    []Path{{"name"}, {"cluster", "id"}},
		When:     allOf(AnyOf(condition(t, "persistent == true")), not(AnyOf(condition(t, "set(replica_of)")))),
		Restores: []Path{{"snapshot"}},
	})
	expect(t, "its keys", c.Encryptions("acme_database"), []Encryption{
		{Argument: Path{"disk", "key"}}, {Argument: Path{"log_key"}},
	})
	expect(t, "defaults", c.Store("acme_key"), &Store{Type: "acme_key", Loses: "its contents", When: allOf(always, not(nil)), Key: true})
	expect(t, "built-in type", c.Store("aws_ebs_volume").When, allOf(always, not(condition(t, `type == "sc1"`))))
	expect(t, "built-in type's key", c.Encryptions("aws_ebs_volume"), []Encryption{{Argument: Path{"kms_key_id"}}})
	expect(t, "another catalogue", New().Store("acme_database"), nil)
}

func TestStoreWordingFitsAMessage(t *testing.T) {
	clause := regexp.MustCompile(`^[a-z].*[a-z]$`)
	// Either of these replaces a store with an empty one.
	renames := regexp.MustCompile(`prefix|rename|(another|new|different) name\b`)
	for typ, store := range every(storesTable, New().Store) {
		if !clause.MatchString(store.Loses) || store.Carry != "" && !clause.MatchString(store.Carry) {
			t.Errorf("%s: %q and %q must be parts of a sentence", typ, store.Loses, store.Carry)
		}
		if renames.MatchString(store.Carry) {
			t.Errorf("%s: the advice %q loses the data", typ, store.Carry)
		}
	}
}

func TestStoresAgreeWithUniqueNames(t *testing.T) {
	for typ, store := range every(storesTable, New().Store) {
		name := New().UniqueName(typ)
		if name != nil && (len(store.Names) == 0 || store.Names[0].String() != name.Argument) {
			t.Errorf("%s: its names are %v, but its unique name is %s", typ, store.Names, name.Argument)
		}
	}
}

func TestStoreAndEncryptionPathsAreInTheShapes(t *testing.T) {
	c := New()
	paths := map[string][]Path{}
	for typ, store := range every(storesTable, New().Store) {
		paths[typ] = slices.Concat(store.Names, store.Restores, store.When.Paths())
	}
	for typ, encryptions := range every(encryptionTable, New().Encryptions) {
		for _, encryption := range encryptions {
			paths[typ] = append(paths[typ], encryption.Argument, encryption.Store)
		}
	}
	for _, typ := range slices.Sorted(maps.Keys(paths)) {
		// That provider was not examined.
		if providerOf(typ) == "kubernetes" {
			continue
		}
		if c.examined(typ) == nil {
			t.Errorf("%s has no shape", typ)
			continue
		}
		for _, path := range paths[typ] {
			if c.ResourceShape(typ).At(path...) == nil {
				t.Errorf("%s has no %s", typ, path)
			}
		}
	}
}

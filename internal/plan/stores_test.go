package plan

import "testing"

// The catalogue tells these edits apart by their values, which the shapes alone cannot.
func TestEditsThatReplaceAStoreForSomeValues(t *testing.T) {
	cache := func(version, body string) string {
		return block("aws_elasticache_replication_group.g", "engine_version = "+version+";"+body)
	}
	const encryptTraffic = "«|transit_encryption_enabled = true»"
	domain := func(version, enabled string) string {
		return block("aws_opensearch_domain.d", "engine_version = "+version+";encrypt_at_rest { enabled = "+enabled+" }")
	}
	lustre := func(capacity string) string {
		return block("aws_fsx_lustre_file_system.f", `deployment_type = "SCRATCH_2";storage_capacity = `+capacity)
	}
	aurora := func(body string) string { return block("aws_rds_cluster.c", body+";«|storage_encrypted = true»") }
	sql := func(settings string) string {
		return block("google_sql_database_instance.i", "settings {;"+settings+";}")
	}
	cluster := func(id, zone string) string { return "cluster {;cluster_id = " + id + ";zone = " + zone + ";};" }
	bigtable := func(clusters string) string { return block("google_bigtable_instance.i", clusters) }
	bucket := func(body string) string { return block("google_storage_bucket.b", body) }
	container := func(body string) string { return block("azurerm_storage_container.c", body) }
	const byID = `«storage_account_name = "a"|storage_account_id = "/a"»`
	azurerm := func(version string) string {
		return edited(`terraform {;required_providers {;azurerm = { version = "` + version + `" };};}`)
	}
	for name, test := range map[string]struct{ text, want string }{
		"TLS for Redis 6":          {cache(`"6.x"`, encryptTraffic), "replace"},
		"TLS for Redis 7":          {cache(`"7.1"`, encryptTraffic), "update"},
		"TLS with the upgrade":     {cache(`«"6.2"|"7.1"»`, encryptTraffic), "replace"},
		"TLS for an unnamed Redis": {cache("null", encryptTraffic), "unknown"},
		"an earlier Redis":         {cache(`«"7.1"|"7.0"»`, ""), "replace"},
		"Redis's own port":         {cache("null", "«|port = 6379»"), "update"},
		"another port":             {cache("null", "«|port = 6380»"), "replace"},
		"a larger Memcached node":  {block("aws_elasticache_cluster.c", `engine = "memcached";node_type = «"a"|"b"»`), "replace"},

		"a domain's encryption on":  {domain(`"OpenSearch_2.11"`, "«false|true»"), "update"},
		"a domain's encryption off": {domain(`"OpenSearch_2.11"`, "«true|false»"), "replace"},
		"an old domain's":           {domain(`"Elasticsearch_6.5"`, "«false|true»"), "replace"},
		"a larger file system":      {lustre("«1200|2400»"), "update"},
		"a smaller file system":     {lustre("«2400|1200»"), "replace"},
		"a cluster's encryption":    {aurora(""), "replace"},
		"a restored cluster's":      {aurora(`snapshot_identifier = "s"`), "unknown"},
		"a cooler table": {
			block("aws_dynamodb_table.t", "warm_throughput { read_units_per_second = «14000|13000» }"), "replace",
		},

		"a larger disk":            {sql("disk_autoresize = false;disk_size = «10|20»"), "update"},
		"a smaller disk":           {sql("disk_autoresize = false;disk_size = «20|10»"), "replace"},
		"a disk that may be grown": {sql("disk_autoresize = «true|false»;disk_size = 10"), "unknown"},
		"an emptied network":       {sql(`ip_configuration { private_network = «"n"|""» }`), "replace"},
		"a statement taken out":    {block("google_spanner_database.d", `ddl = «["a", "b"]|["a"]»`), "replace"},
		"statements reordered":     {block("google_spanner_database.d", `ddl = «["a", "b"]|["b", "a"]»`), "unknown"},
		"a cluster that moves":     {bigtable(cluster(`"a"`, `«"x"|"y"»`)), "replace"},
		"another cluster":          {bigtable(cluster(`«"a"|"b"»`, `«"x"|"y"»`)), "update"},
		"clusters reordered": {
			bigtable(cluster(`«"a"|"b"»`, `«"x"|"y"»`) + cluster(`«"b"|"a"»`, `«"y"|"x"»`)), "unknown",
		},
		"a lifecycle rule":      {bucket(`«|lifecycle_rule {;action { type = "Delete" };}»`), "update"},
		"a locked policy goes":  {bucket("«retention_policy { is_locked = true }|»"), "replace"},
		"a namespace stays off": {bucket("«|hierarchical_namespace { enabled = false }»"), "no-op"},

		"another account":           {container(`storage_account_id = «"/a"|"/b"»`), "replace"},
		"the account by its ID":     {container(byID), "update"},
		"by its ID, before 4.20":    {azurerm("4.19.0") + container(byID), "replace"},
		"the collation that it has": {block("azurerm_mssql_database.d", `«|collation = "SQL_Latin1_General_CP1_CI_AS"»`), "no-op"},
		"a smaller search service":  {block("azurerm_search_service.s", `sku = «"standard"|"basic"»`), "replace"},
	} {
		if got := planOf(t, test.text).Objects[0].Action.String(); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

package plan

import (
	"fmt"
	"strings"
	"testing"
)

// In these texts, «before|after» is the edit and a semicolon ends a line.
func edited(text string) string { return strings.ReplaceAll(text, ";", "\n") + "\n" }

func block(address, body string) string {
	kind := "resource"
	if rest, isData := strings.CutPrefix(address, "data."); isData {
		kind, address = "data", rest
	}
	typ, name, _ := strings.Cut(address, ".")
	return edited(fmt.Sprintf("%s %q %q {;%s;}", kind, typ, name, body))
}

func TestEditsAsTheProvidersTakeThem(t *testing.T) {
	key := block("aws_kms_key.k", "")
	unset := edited(`variable "x" {}`)
	policy := func(text string) string { return block("aws_iam_policy.p", "policy = "+text) }
	containers := func(fields string) string {
		return key + block("aws_ecs_task_definition.t",
			`container_definitions = jsonencode([{ name = aws_kms_key.k.arn;`+fields+`;}])`)
	}
	statement := func(body string) string {
		return block("data.aws_iam_policy_document.d", "statement {;"+body+";}") + policy("data.aws_iam_policy_document.d.json")
	}
	subnetwork := func(edit string) string { return block("google_compute_subnetwork.s", "ip_cidr_range = "+edit) }
	tagged := func(defaults, own string) string {
		return edited(`provider "aws" {;`+defaults+`;}`) + block("aws_sqs_queue.q", own) + block("aws_kms_alias.a", "")
	}
	placed := func(region, own string) string {
		return edited(`provider "aws" { region = `+region+` }`) + block("aws_kms_key.k", own)
	}
	partitioned := func(body string) string {
		return block("google_bigquery_table.t", `«|time_partitioning {;type = "DAY";`+body+`;}»`)
	}
	newTag := `default_tags {;tags = { Team = «"a"|"b"» };}`
	volume := block("aws_ebs_volume.v", "«|kms_key_id = aws_kms_key.k.arn»")
	for name, test := range map[string]struct{ text, want string }{
		"what was filled in":        {block("aws_kms_key.k", "«|multi_region = false»"), "no-op"},
		"another value":             {block("aws_kms_key.k", "«|multi_region = true»"), "replace"},
		"a value not given":         {unset + block("aws_kms_key.k", "«|multi_region = var.x»"), "unknown"},
		"what an account may set":   {block("aws_ebs_volume.v", "«|encrypted = true»"), "unknown"},
		"a key for the default":     {key + volume, "no-op replace"},
		"a key that is the default": {key + volume + block("aws_ebs_default_kms_key.d", ""), "no-op unknown no-op"},
		"an imported object": {
			block("aws_kms_key.k", "«|multi_region = true»") + edited(`import {;to = aws_kms_key.k;id = "1";}`), "unknown",
		},
		"a block that was filled in": {block("aws_ecr_repository.r", "«|encryption_configuration {}»"), "no-op"},
		"a block that is kept":       {block("aws_dynamodb_table.t", "«ttl { enabled = true }|»"), "no-op"},
		"an empty string":            {block("aws_instance.i", `availability_zone = «"a"|""»`), "no-op"},

		"the provider's region":  {placed(`"eu-west-1"`, `«|region = "eu-west-1"»`), "no-op"},
		"a region of its own":    {placed(`"eu-west-1"`, `«|region = "us-east-1"»`), "replace"},
		"a region that is kept":  {placed(`"eu-west-1"`, `«region = "us-east-1"|»`), "no-op"},
		"a region not given":     {unset + placed("var.x", `«|region = "us-east-1"»`), "unknown"},
		"a project of its own":   {edited(`provider "google" { project = "a" }`) + block("google_sql_database.d", `«|project = "b"»`), "replace"},
		"a first database":       {block("aws_db_instance.d", `count = 1;engine = "mysql";timeouts {};lifecycle {};«|db_name = "a"»`), "replace"},
		"a renamed argument":     {block("aws_db_instance.d", `engine = "mysql";«name|db_name» = "a"`), "unknown"},
		"a first snapshot":       {block("aws_db_instance.d", `«|snapshot_identifier = "s"»`), "replace"},
		"partitions by a column": {partitioned(`field = "day"`), "replace"},
		"partitions by arrival":  {partitioned(""), "update"},
		"a claim's class":        {block("kubernetes_persistent_volume_claim_v1.c", `spec { storage_class_name = «"a"|"b"» }`), "replace"},

		"a range that grows":   {subnetwork(`«"10.0.1.0/24"|"10.0.0.0/16"»`), "update"},
		"a range that moves":   {subnetwork(`«"10.1.1.0/24"|"10.0.0.0/16"»`), "replace"},
		"a disk that grows":    {block("google_compute_disk.d", "size = «9|10»"), "update"},
		"a disk that shrinks":  {block("google_compute_disk.d", "size = «10|9»"), "replace"},
		"a size not written":   {block("google_compute_disk.d", "«|size = 9»"), "unknown"},
		"a zone more":          {block("azurerm_linux_virtual_machine_scale_set.s", `zones = «["1"]|["1", "2"]»`), "update"},
		"a zone fewer":         {block("azurerm_linux_virtual_machine_scale_set.s", `zones = «["1", "2"]|["2"]»`), "replace"},
		"a default in a test":  {block("azurerm_storage_account.s", `«|account_kind = "BlobStorage"»`), "replace"},
		"the cloud's to tell":  {block("aws_opensearch_domain.d", `engine_version = «"a"|"b"»`), "unknown"},
		"a switch not given":   {unset + block("aws_instance.i", `user_data = «"a"|"b"»;user_data_replace_on_change = var.x`), "unknown"},
		"a switch that is off": {block("aws_instance.i", `user_data = «"a"|"b"»`), "update"},

		"a policy respelt": {
			key + policy(`«jsonencode({ A = ["a", "b"], R = aws_kms_key.k.arn })|"{\"R\": [\"${aws_kms_key.k.arn}\"], \"A\": [\"b\", \"a\"]}"»`),
			"no-op no-op",
		},
		"a policy with more":    {key + policy(`"{\"R\": [\"${aws_kms_key.k.arn}/*\"«|, \"b\"»]}"`), "no-op update"},
		"a statement reordered": {statement(`actions = «["a", "b"]|["b", "a"]»`), "no-op"},
		"a statement with more": {statement(`actions = «["a"]|["b", "a"]»`), "update"},
		"a container's default": {containers("«|essential = true»"), "no-op no-op"},
		"not its default":       {containers("«|essential = false»"), "no-op replace"},
		"a command reordered":   {containers(`command = «["a", "b"]|["b", "a"]»`), "no-op replace"},
		"a port it may imply":   {containers("portMappings = [{ containerPort = 80«|, hostPort = 80» }]"), "no-op unknown"},
		"JSON of no known kind": {block("aws_ssm_parameter.p", `value = «"[1,2]"|"[2, 1]"»`), "unknown"},

		"a default tag":       {tagged(newTag, ""), "update no-op"},
		"one that is its own": {tagged(newTag, `tags = { Team = "c" }`), "no-op no-op"},
		"one that may be":     {unset + tagged(newTag, "tags = var.x"), "unknown no-op"},
		"a provider's region": {tagged(`region = «"a"|"b"»`, `region = "c"`), "no-op unknown"},
		"a default label": {
			edited(`provider "google" {;«|default_labels = { a = "b" }»;}`) + block("google_pubsub_topic.t", ""), "update",
		},

		"a function of an argument": {
			block("aws_vpc.v", `cidr_block = "10.0.0.0/16"`) +
				block("aws_subnet.s", "cidr_block = cidrsubnet(aws_vpc.v.cidr_block, 8, «1|2»)"),
			"no-op replace",
		},
		"what an update cannot reach": {
			block("aws_iam_role.r", `«|description = "a"»`) + block("aws_iam_role_policy_attachment.a", "role = aws_iam_role.r.name"),
			"update no-op",
		},
		"what outlasts an update": {
			block("aws_kms_key.k", `description = «"a"|"b"»`) + block("aws_kms_alias.a", "target_key_id = aws_kms_key.k.key_id"),
			"update no-op",
		},
	} {
		var got []string
		for _, o := range planOf(t, test.text).Objects {
			got = append(got, o.Action.String())
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}

func TestAChainLeadsToTheEditedLine(t *testing.T) {
	p := planOf(t, block("azurerm_resource_group.g", `name = «"a"|"b"»`)+
		block("azurerm_virtual_network.n", "resource_group_name = azurerm_resource_group.g.name")+
		block("azurerm_subnet.s", "resource_group_name = azurerm_virtual_network.n.resource_group_name"))
	subnet := p.Objects[2]
	var got []string
	for _, link := range subnet.Chain {
		got = append(got, link.Address.String()+"."+link.Argument.String())
	}
	want := "azurerm_virtual_network.n.resource_group_name azurerm_resource_group.g.name"
	if strings.Join(got, " ") != want || subnet.Edit.Written != p.Objects[0].Edit.Written {
		t.Errorf("got %v, at %v", got, subnet.Edit.Written)
	}
}

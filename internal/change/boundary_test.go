package change

import (
	"strings"
	"testing"

	. "tflint-ruleset-lifecycle/internal/plan/plantest" //nolint:revive // The tables read as configurations.
)

// Each row stands just on one side of a condition in a detector.
func TestWedgesAtTheirBoundaries(t *testing.T) {
	const (
		alias  = `«provider "aws" {;alias = "x";region = "r";};|»`
		forget = `«|removed {;from = aws_security_group.g;lifecycle { destroy = false };};»`
	)
	surely := Group("provider = aws.x")
	perhaps := func(name string) string {
		return Resource("aws_security_group."+name, "provider = aws.x", "count = var."+name+" ? 1 : 0")
	}
	keyed := Group(`for_each = toset(["a"«, "b"|»])`, "provider = aws.x")
	parameters := func(skip string) string {
		return Resource("aws_db_parameter_group.p", `family = "«a|b»"`, "skip_destroy = "+skip) +
			Resource("aws_db_instance.d", "parameter_group_name = aws_db_parameter_group.p.id")
	}
	swapped := Group(NewDescription, "«ingress { security_groups = [aws_security_group.h.id] }|»") +
		Resource("aws_security_group.h", NewDescription, "«|ingress { security_groups = [aws_security_group.g.id] }»")
	flagged := Group(`name = "n"`, NewDescription, "depends_on = [terraform_data.a]", "«|"+Flag+"»")
	tests := map[string]struct{ text, want string }{
		"a delete that is made":           {parameters("false"), "in use"},
		"a delete that is skipped":        {parameters("true"), ""},
		"a delete that may be skipped":    {parameters("var.skip"), ""},
		"a holder's delete on a cycle":    {swapped, "cycle"},
		"a name of its own on a cycle":    {DataA("count = «2|1»") + flagged, "name, cycle"},
		"a name that is forgotten":        {Resource("aws_security_group.«g|h»", `name = "n"`) + forget, "name"},
		"a name beside an empty prefix":   {Group(`name = "n"`, `name_prefix = ""`, NewDescription, Flag), "name"},
		"a name beside a prefix":          {Group(`name = "n"`, `name_prefix = "p"`, NewDescription, Flag), ""},
		"one sure user of an alias":       {alias + "«" + surely + perhaps("h") + "|»", "provider"},
		"two doubtful users":              {alias + "«" + perhaps("h") + perhaps("i") + "|»", "provider doubtful"},
		"a key goes under a plain alias":  {`provider "aws" { alias = "x" };` + keyed, ""},
		"an alias that is not configured": {`«module "u" {;source = "example/u/aws";providers = { aws = aws.x };}|»`, ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := wedgesOf(Compare(Revisions(t, test.text))); got != test.want {
				t.Errorf("want %q, got %q", test.want, got)
			}
		})
	}
}

func TestLosses(t *testing.T) {
	bucket := Resource("aws_s3_bucket.b", `bucket = "n"`)
	const call = `module "u" {;source = "example/u/aws";name = "n";};`
	tests := map[string]struct{ text, want string }{
		"replaced":                 {Resource("aws_s3_bucket.b", `bucket = "«a|b»"`), "certain"},
		"replaced for some inputs": {Resource("aws_s3_bucket.b", `bucket = var.live ? "«a|b»" : "c"`), "doubtful"},
		"named by a new call":      {"«" + bucket + "|" + call + "»", "doubtful"},
		"named by an old call":     {"«" + bucket + "|»" + call, ""},
		"a key behind an alias": {
			"«" + Resource("aws_kms_key.k") + Resource("aws_kms_alias.k", "target_key_id = aws_kms_key.k.id") + "|»" +
				Resource("aws_ebs_volume.v", "kms_key_id = «aws_kms_alias.k.arn|null»", Lifecycle("ignore_changes = all")),
			"certain",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, loss := range Compare(Revisions(t, test.text)).Losses() {
				got = append(got, map[bool]string{true: "certain", false: "doubtful"}[loss.Certain()])
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("want %q, got %q", test.want, got)
			}
		})
	}
}

func TestOnlyAMoveHandsAnObjectOver(t *testing.T) {
	moved := Moved("aws_s3_bucket.a", "aws_s3_bucket.b")
	for text, want := range map[string]int{
		Resource("aws_s3_bucket.«a|b»", `bucket = "«a|b»"`) + moved: 1,
		Resource("aws_s3_bucket.«a|b»", `bucket = "a"`) + moved:     0,
		Resource("aws_s3_bucket.a", `bucket = "«a|b»"`):             0,
	} {
		if got := len(Compare(Revisions(t, text)).Handovers()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

func TestAnUnclearValueIsUnjudgedOnlyIfItIsRewritten(t *testing.T) {
	call := func(value string) string { return `module "u" {;source = "example/u/aws";name = ` + value + ";};" }
	for text, want := range map[string]int{
		call("timestamp()"):             0,
		call("data.t.«a|b».id"):         1,
		DataA("count = data.t.«a|b».n"): 1,
		DataA("count = data.t.a.n"):     0,
	} {
		c := Compare(Revisions(t, text))
		if got := len(c.BlindCalls()) + len(c.Uncounted()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

func TestTheFlagIsSafeAboveADeleteThatHasIt(t *testing.T) {
	for flag, want := range map[string]bool{Flag: true, "": false} {
		c := Compare(Revisions(t, DataB("triggers_replace = terraform_data.a[*].id")+DataA("count = «2|1»", flag)))
		if first := c.Plans[0].Objects[0].Declared; c.SafeToFlag(first, first) != want {
			t.Errorf("want %t with %q", want, flag)
		}
	}
}

func TestAnEditAtAnyRemoveIsUnjudged(t *testing.T) {
	const (
		far    = `locals {;a = local.b;b = local.c;c = local.d;d = local.e;e = local.f;f = data.t.«a|b».n;};`
		lookup = `data "t" "a" { name = "«a|b»" };`
		other  = `data "t" "a" { name = "a" };data "t" "b" { name = "«a|b»" };`
		output = `module "m" { source = "./m" };`
	)
	call := func(value string) string { return `module "u" {;source = "example/u/aws";name = ` + value + ";};" }
	store := func(value string) string { return Resource("aws_s3_bucket.b", "bucket = "+value) }
	for text, want := range map[string]int{
		far + call("local.a"):                          1,
		far + DataA("count = local.a"):                 1,
		far + store("local.a"):                         1,
		lookup + call("data.t.a.n"):                    1,
		lookup + DataA("count = data.t.a.n"):           1,
		lookup + store("data.t.a.n"):                   1,
		other + store(`"${data.t.a.n}${timestamp()}"`): 0,
		call(`"«a|b»"`) + store("module.u.n"):          1,
		lookup + Resource("random_id.r", "keepers = { a = data.t.a.n }") + store("random_id.r.hex"): 1,
		Group(`tags = { a = "«a|b»" }`) + store("aws_security_group.g.owner_id"):                    0,
		output + store("module.m.n") + `---output "n" { value = data.t.«a|b».n }`:                   1,
	} {
		c := Compare(Revisions(t, text))
		if got := len(c.BlindCalls()) + len(c.Uncounted()) + len(c.StoresInDoubt()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

func TestAStoreThatMayBeReplacedIsUnjudged(t *testing.T) {
	pool := func(body string) string { return Resource("aws_cognito_user_pool.p", body) }
	table := func(body string) string { return Resource("google_bigquery_table.t", body) }
	const (
		cased = `dynamic "username_configuration" {;for_each = each.value;content { case_sensitive = false };}`
		index = `local_secondary_index { name = "a" };local_secondary_index { name = «"b"|"c"» }`
	)
	for text, want := range map[string]string{
		table(`schema = «"[]"|"[{}]"»`):                                          "schema",
		table(`table_id = timestamp();schema = «"[]"|"[{}]"»`):                   "schema",
		table(`table_id = timestamp();description = «"a"|"b"»`):                  "",
		pool(`«|username_configuration { case_sensitive = false }»`):             "username_configuration",
		pool(`for_each = { a = «[]|[1]» };` + cased):                             "username_configuration",
		pool(`for_each = { a = [1]«|, b = []» };` + cased):                       "",
		Resource("aws_dynamodb_table.t", index):                                  "local_secondary_index",
		Resource("kubernetes_namespace.n", `metadata { labels = «{}|{a = 1}» }`): "",
		Resource("aws_s3_bucket.b", `not_in_the_catalogue = «1|2»`):              "",
	} {
		var got []string
		for _, o := range Compare(Revisions(t, text)).StoresInDoubt() {
			got = append(got, o.InDoubt[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: want %q in doubt, got %q", text, want, got)
		}
	}
}

func TestAnEditBehindEachValueOrBesideAnUnclearOneIsUnjudged(t *testing.T) {
	const rows = `for_each = { k = data.t.«a|b».n }`
	nested := Resource("aws_dynamodb_table.t", `name = "n"`,
		`local_secondary_index { name = "a" }`, `local_secondary_index { name = data.t.«a|b».n }`)
	for text, want := range map[string]int{
		Resource("aws_s3_bucket.b", rows, "bucket = each.value"):                              1,
		Resource("aws_s3_bucket.b", rows, `bucket = "${each.key}${timestamp()}"`):             0,
		Resource("aws_s3_bucket.b", "bucket = timestamp()", "bucket_prefix = data.t.«a|b».n"): 1,
		`module "m" {;source = "./m";` + rows + `;n = each.value;};---variable "n" {};` +
			Resource("aws_s3_bucket.b", "bucket = var.n"): 1,
		nested: 1,
	} {
		if got := len(Compare(Revisions(t, text)).StoresInDoubt()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

func TestEachInstanceOfAnUnreadCallIsHeldAgainstItself(t *testing.T) {
	call := func(lines ...string) string {
		return `module "u" {;source = "example/u/aws";` + strings.Join(lines, ";") + ";};"
	}
	rekeyed := call(`for_each = { «a|b» = "x" }`, "name = each.value")
	shifted := func(list string) string {
		return "locals { all = " + list + " };" + call("count = length(local.all)", "name = local.all[count.index]")
	}
	for text, want := range map[string]int{
		rekeyed: 1,
		rekeyed + Moved(`module.u["a"]`, `module.u["b"]`):               0,
		call(`for_each = { «|a = "w", »b = "x" }`, "name = each.value"): 0,
		call(`for_each = { a = data.t.«a|b».n }`, "name = each.value"):  1,
		call("providers = { aws = aws.«a|b» }"):                         1,
		call("«|count = 1»"):                                            1,
		call("«|count = 1»") + Moved("module.u", "module.u[0]"):         0,
		call("count = data.t.«a|b».n"):                                  1,
		call("count = data.t.a.n"):                                      0,
		call("for_each = data.t.a.n", "name = each.value"):              0,
		shifted(`[«|"a", »"b"]`):                                        1,
		shifted(`["a"«|, "b"»]`):                                        0,
	} {
		if got := len(Compare(Revisions(t, text)).BlindCalls()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

func TestAStoreThatIsMovedToAnotherTypeIsUnjudged(t *testing.T) {
	for text, want := range map[string]int{
		Resource("aws_s3_«bucket|directory_bucket».b") + Moved("aws_s3_bucket.b", "aws_s3_directory_bucket.b"): 1,
		Resource("aws_s3_bucket.«a|b»") + Moved("aws_s3_bucket.a", "aws_s3_bucket.b"):                          0,
		Resource("«null_resource|terraform_data».a") + Moved("null_resource.a", "terraform_data.a"):            0,
	} {
		if got := len(Compare(Revisions(t, text)).RetypedStores()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

func TestWhatIsInUseAndMayBeReplacedIsUnjudged(t *testing.T) {
	const (
		lookups = `data "t" "a" { name = "a" };data "t" "b" { name = "b" };`
		edit    = "description = data.t.«a|b».n"
	)
	for text, want := range map[string]int{
		Group(edit) + Database(): 1,
		Group(edit):              0,
		Group("count = 40", edit) + Resource("aws_instance.i", "vpc_security_group_ids = aws_security_group.g[*].id"): 1,
		Group(edit, "lifecycle { create_before_destroy = true }") + Database():                                        0,
		Group("tags = data.t.«a|b».n") + Database():                                                                   0,
	} {
		if got := len(Compare(Revisions(t, lookups+text)).HeldInDoubt()); got != want {
			t.Errorf("%s: want %d, got %d", text, want, got)
		}
	}
}

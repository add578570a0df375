package integration

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

// explainLog pipes a log to explain.
func (w workspace) explainLog(t *testing.T, log string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := w.command(t, pluginPath(t), append([]string{"explain"}, args...)...)
	cmd.Stdin = strings.NewReader(log)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return result{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
}

func resourceBlock(typ, name string, lines ...string) string {
	return fmt.Sprintf("resource %q %q {\n%s\n}\n", typ, name, strings.Join(lines, "\n"))
}

func nameTakenLog(address string) string {
	return "╷\n│ Error: creating it: AlreadyExists\n│\n│   with " + address + ",\n╵\n"
}

func inUseLog(address string) string {
	return address + ": Destroying... [id=x-1]\n╷\n│ Error: deleting it (x-1): ResourceInUse\n╵\n"
}

func TestExplainFindsTheResourceInTheSource(t *testing.T) {
	t.Parallel()
	const flag = "lifecycle { create_before_destroy = true }"
	group := func(name string, more ...string) string {
		return resourceBlock("aws_lb_target_group", name, append(more, `name = "`+name+`"`)...)
	}
	listener := func(to string) string {
		return resourceBlock(
			"aws_lb_listener",
			"front",
			"default_action { target_group_arn = aws_lb_target_group."+to+".arn }",
		)
	}
	table := func(name string, more ...string) string {
		return resourceBlock("aws_dynamodb_table", name, append(more, `name = "orders"`)...)
	}
	root := func(text string) files { return files{"main.tf": text} }
	for name, c := range map[string]struct {
		before, after files
		log           string
		want, never   []string
	}{
		"a holder, through a module and its keys": {
			before: files{
				"live/main.tf": "module \"tls\" {\nsource = \"../tls\"\nfor_each = toset([\"a\", \"b\"])\n}\n" +
					resourceBlock("aws_lb_listener", "https", "for_each = module.tls", "certificate_arn = "+
						"each.value.arn"),
				"tls/main.tf": resourceBlock("aws_acm_certificate", "this") +
					`output "arn" { value = aws_acm_certificate.this.arn }`,
			},
			log: inUseLog(`module.tls["b"].aws_acm_certificate.this`),
			want: []string{
				"is at tls/main.tf:1", "Run the commands in live.",
				`aws_lb_listener.https["b"] holds it by certificate_arn, at live/main.tf:5`,
				"create_before_destroy = true", "replaces the live object",
			},
			never: []string{`https["a"]`},
		},
		"a name under an older provider's argument": {
			before: root(resourceBlock("aws_batch_compute_environment", "a", `compute_environment_name = "jobs"`)),
			after:  root(resourceBlock("aws_batch_compute_environment", "b", `compute_environment_name = "jobs"`)),
			log:    nameTakenLog("aws_batch_compute_environment.b"),
			want:   []string{"aws_batch_compute_environment.a had that name"},
		},
		"one that only the base has": {
			before: root(group("old") + listener("old")), after: root(group("new") + listener("new")),
			log:   inUseLog("aws_lb_target_group.old"),
			want:  []string{"no longer in the source", "aws_lb_listener.front held it", "Put it back", ":./main.tf"},
			never: []string{"moved {"},
		},
		"an error without an address": {
			before: root(group("web") + group("api") + listener("web")),
			log:    "Error: deleting Target Group (arn:aws:elasticloadbalancing:x:1:targetgroup/web/1a): ResourceInUse",
			want: []string{"only aws_lb_target_group.web fits", "aws_lb_listener.front holds it",
				"cannot have one name"},
		},
		"a renamed store": {
			before: root(table("old")), after: root(table("new")), log: nameTakenLog("aws_dynamodb_table.new"),
			want:  []string{"from = aws_dynamodb_table.old", "to   = aws_dynamodb_table.new"},
			never: []string{"another name", "Change its"},
		},
		"a renamed store that the apply has deleted": {
			before: root(table("old")), after: root(table("new")),
			log:  "aws_dynamodb_table.old: Destruction complete after 2s\n" + nameTakenLog("aws_dynamodb_table.new"),
			want: []string{"has deleted it", "do not apply yet"}, never: []string{"moved {"},
		},
		"a store that is replaced": {
			before: root(table("a", flag, `hash_key = "x"`)), after: root(table("a", flag, `hash_key = "y"`)),
			log:  nameTakenLog("aws_dynamodb_table.a"),
			want: []string{"its own old object", "undo the edit"}, never: []string{"another name", "hange its"},
		},
		"another object that is replaced": {
			before: root(group("a", flag, "port = 1")), after: root(group("a", flag, "port = 2")),
			log: nameTakenLog("aws_lb_target_group.a"), want: []string{"its own old object", "live object is " +
				"to be replaced", "name_prefix"},
		},
		"an object whose new name would replace a store": {
			before: root(resourceBlock("azurerm_resource_group", "a", `name = "a"`, flag) +
				resourceBlock("azurerm_storage_account", "b", "resource_group_name = azurerm_resource_group.a.name")),
			log:  "# azurerm_resource_group.a must be replaced\n" + nameTakenLog("azurerm_resource_group.a"),
			want: []string{"undo the edit"}, never: []string{"another name", "hange its"},
		},
		"a key that the known inputs do not give": {
			before: root(table("a", "count = 0")), log: nameTakenLog("aws_dynamodb_table.a[0]"),
			want: []string{"has no such instance"}, never: []string{"another name"},
		},
		"a removal in a root below": {
			before: files{"live/main.tf": group("old") + listener("old")},
			after:  files{"live/main.tf": group("new") + listener("new")},
			log:    inUseLog("aws_lb_target_group.old"), want: []string{"Run the commands in live.", ":./main.tf"},
		},
		"a holder that lacks an edge to its policy": {
			before: root(resourceBlock("aws_iam_role", "a") + resourceBlock("aws_iam_role_policy", "a",
				"role = aws_iam_role.a.name") +
				resourceBlock("aws_ecs_service", "a", "iam_role = aws_iam_role.a.arn")),
			log: "aws_ecs_service.a: Still destroying... [id=a, 9m0s elapsed]\n",
			want: []string{"Make aws_ecs_service.a depend on aws_iam_role_policy.a",
				"apply -target=aws_iam_role_policy.a"},
		},
		"two blocks with one name": {
			before: root(table("a") + table("b")), log: nameTakenLog("aws_dynamodb_table.b"),
			want: []string{"aws_dynamodb_table.a has the same name, at main.tf:1"}, never: []string{"another name"},
		},
		"a protected store with a new key": {
			before: root(table("a", "count = 1")), after: root(table("a", `for_each = toset(["x"])`)),
			log: "Error: Instance cannot be destroyed\nResource aws_dynamodb_table.a[0] has " +
				"lifecycle.prevent_destroy set",
			want: []string{"from = aws_dynamodb_table.a[0]", `to   = aws_dynamodb_table.a["x"]`},
		},
		"keys that are not known": {
			before: root(resourceBlock("aws_vpc", "a") + resourceBlock("terraform_data", "b",
				"for_each = toset([aws_vpc.a.id])")),
			log: "Error: Invalid for_each argument\n  on main.tf line 5, in resource \"terraform_data\" \"b\":\n" +
				"It has values that cannot be determined until apply, and so OpenTofu cannot go on.",
			want: []string{"tofu apply -target=aws_vpc.a\n"},
		},
		"a certificate that is not waited for": {
			before: root(resourceBlock("aws_acm_certificate", "a", `validation_method = "DNS"`) +
				resourceBlock("aws_lb_listener", "a", "certificate_arn = aws_acm_certificate.a.arn")),
			log:  "Error: creating Listener: UnsupportedCertificate\n  with aws_lb_listener.a,",
			want: []string{"Its certificate_arn does not wait until aws_acm_certificate.a is issued"},
		},
		"a provider that has lost its way in": {
			before: root(resourceBlock("aws_security_group", "a") +
				resourceBlock("aws_security_group_rule", "in", `type = "ingress"`, "from_port = 5432", "to_port = 5432",
					`protocol = "tcp"`, `cidr_blocks = ["10.0.0.0/8"]`, "security_group_id = aws_security_group.a.id") +
				resourceBlock("aws_db_instance", "a", "vpc_security_group_ids = [aws_security_group.a.id]") +
				"provider \"postgresql\" { host = aws_db_instance.a.address }\n" +
				resourceBlock("postgresql_role", "a")),
			log:  "postgresql_role.a: Destroying... [id=app]\nError: deleting role app: dial tcp: i/o timeout",
			want: []string{"apply -target=aws_security_group_rule.in\n"},
		},
		"a protected store that is removed": {
			before: root(table("a", "deletion_protection_enabled = true")), after: root("locals {}"),
			log: "aws_dynamodb_table.a: Destroying... [id=orders]\n" +
				"Error: deleting Table (orders): it is protected against deletion",
			want: []string{
				"1. To keep it, put it back",
				"3. Only if it is meant to go: put its block back, set deletion_protection_enabled to false",
			},
		},
		"several roots": {
			before: files{"a/main.tf": group("web"), "b/main.tf": group("web")},
			log:    inUseLog("aws_lb_target_group.web"),
			want:   []string{"Several folders have aws_lb_target_group.web: a, b."},
		},
		"a Terragrunt unit": {
			before: files{
				"app/main.tf":              group("web") + listener("web"),
				"live/dev/terragrunt.hcl":  `terraform { source = "../../app" }`,
				"live/prod/terragrunt.hcl": `terraform { source = "../../app" }`,
			},
			log: "10:00:00.000 STDOUT [prod] tofu: aws_lb_target_group.web: Still destroying... [id=x, " +
				"9m0s elapsed]\n",
			want: []string{"Run the commands in live/prod.", "aws_lb_listener.front holds it", "terragrunt apply"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := committed(t, c.before)
			// The change is merged, as it mostly is when an apply fails.
			if c.after != nil {
				w.commit(t, c.after).expect(t, 0)
			}
			r := w.explainLog(t, c.log)
			r.expect(t, exitClean, c.want...)
			for _, fragment := range c.never {
				if strings.Contains(r.Stdout, fragment) {
					t.Errorf("want no %q, got %s", fragment, r)
				}
			}
		})
	}
}

func TestExplainSaysWhatItCannotDo(t *testing.T) {
	t.Parallel()
	w := plain(t, files{"main.tf": "resource {"})
	w.explainLog(t, "Error: bind: address already in use").expect(t, exitError, "not a failure that explain knows")
	w.explainLog(t, "aws_vpc.a: Creation complete after 1s\nApply complete!").expect(t, exitError, "has no error")
	w.explainLog(t, "", "-").expect(t, exitError, "has no error")
	w.explainLog(t, strings.Repeat("x", 17<<20)).expect(t, exitError, "longer than 16 MiB")
	w.explainLog(t, inUseLog("aws_vpc.a"), "--base=absent").expect(t, exitError, "absent")
	w.explainLog(t, inUseLog("aws_vpc.a")).expect(t, exitClean, "was left out", "will not delete aws_vpc.a")
	w.cli(t, "explain", "lifecycle").expect(t, exitError, "no rule")
}

func TestExplainTakesAnErrorInAnyForm(t *testing.T) {
	t.Parallel()
	w := plain(t, nil)
	w.cli(t, "explain", "Invalid", "index").expect(t, exitClean, "Mend the index")
	w.cli(t, "explain", "ResourceInUseException").expect(t, exitClean, "lifecycle_change_in_use")
	w.cli(t, "explain", "│ Error: Instance cannot be\n│ destroyed").expect(t, exitClean, "lifecycle_change_protected")
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+inUseLog("aws_vpc.a"))))
	w.explainLog(t, string(wide)).expect(t, exitClean, "will not delete aws_vpc.a")
}

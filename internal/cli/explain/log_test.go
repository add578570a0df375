package explain

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/docs"
)

func noSource() []Configuration { return nil }

// digest gives each error as "way address", with ? for one that is not known.
func digest(log string) string {
	var all []string
	for _, e := range Log(log, noSource).entries {
		way := "?"
		if e.advice != nil {
			way = e.row.way
		}
		all = append(all, strings.TrimSpace(way+" "+strings.TrimPrefix(e.name(), "the object")))
	}
	return strings.Join(all, "; ")
}

const failedApply = `module.edge["a b"].aws_acm_certificate.site[0]: Destroying... [id=arn:aws:acm:eu-west-1:1:certificate/5c1d]
aws_subnet.old: Destroying... [id=subnet-1]
aws_vpc.old: Destroying... [id=vpc-1]
aws_subnet.old: Destruction complete after 1s
module.edge["a b"].aws_acm_certificate.site[0]: Still destroying... [id=arn:aws:acm:...ate/5c1d, 10s elapsed]
╷
│ Warning: Argument is deprecated
│
│ The object already exists.
╵
╷
│ Error: deleting ACM Certificate (arn:aws:acm:eu-west-1:1:certificate/5c1d): operation error ACM:
│ DeleteCertificate, ResourceInUseException: Certificate is in use.
╵
╷
│ Error: creating IAM Role (ci): EntityAlreadyExists: Role with name ci already
│ exists.
│
│   with aws_iam_role.ci,
│   on iam.tf line 3, in resource "aws_iam_role" "ci":
│    3: resource "aws_iam_role" "ci" {
│
╵
╷
│ Error: deleting EC2 VPC (vpc-1): UnauthorizedOperation: not allowed
╵
Error: Process completed with exit code 1.
`

func eachLine(text string, change func(string) string) string {
	var changed strings.Builder
	for l := range strings.Lines(text) {
		changed.WriteString(change(strings.TrimSuffix(l, "\n")) + "\n")
	}
	return changed.String()
}

func TestALogReadsTheSameHoweverItWasCopied(t *testing.T) {
	const want = `in_use module.edge["a b"].aws_acm_certificate.site[0]; name_taken aws_iam_role.ci; ? aws_vpc.old`
	unboxed := regexp.MustCompile(`[╷│╵] ?`).ReplaceAllString(failedApply, "")
	styles := map[string]func(string) string{
		"as printed": func(l string) string { return l },
		"CRLF":       func(l string) string { return l + "\r" },
		"colours": func(l string) string {
			return "\x1b[0m\x1b[1m" + strings.Replace(l, "Error: ", "\x1b[31mError: \x1b[0m", 1)
		},
		"lost escapes":   func(l string) string { return "[31m" + l + "[0m" },
		"GitHub":         func(l string) string { return "2026-03-01T10:00:02.1234567Z " + l },
		"gh run view":    func(l string) string { return "deploy\tRun apply\t2026-03-01T10:00:02.1234567Z " + l },
		"GitLab":         func(l string) string { return "2026-03-01T10:00:02.123456Z 01E " + l },
		"Jenkins":        func(l string) string { return "[2026-03-01T10:00:02.123Z] " + l },
		"Cloud Build":    func(l string) string { return `Step #2 - "apply": ` + l },
		"Terragrunt":     func(l string) string { return "10:00:02.100 STDERR [live/app] tofu: " + l },
		"quoted in mail": func(l string) string { return "> " + l },
		"Terragrunt JSON": func(l string) string {
			text, _ := json.Marshal(map[string]string{"msg": "\x1b[31m" + l, "working-dir": "live/app"})
			return string(text)
		},
		"wrapped within a word": func(l string) string {
			return strings.Replace(l, "ResourceInUse",
				"Resource\nInUse", 1)
		},
	}
	for name, style := range styles {
		for _, log := range []string{failedApply, unboxed} {
			if got := digest(eachLine(log, style)); got != want {
				t.Errorf("%s: got %s, want %s, for\n%s", name, got, want, eachLine(log, style))
			}
		}
	}
}

func TestLogs(t *testing.T) {
	for _, c := range []struct{ log, want string }{
		{`{"@message":"aws_lb_target_group.a: Destroying... [id=tg-1]","type":"apply_start"}
{"@message":"Error: deleting Target Group (tg-1): ResourceInUse","diagnostic":{"severity":"error","detail":""}}
{"@message":"Error: creating Queue","diagnostic":{"detail":"QueueAlreadyExists","address":"aws_sqs_queue.q[\"x\"]"}}`,
			`in_use aws_lb_target_group.a; name_taken aws_sqs_queue.q["x"]`},
		{`10:00:01.000 STDERR [a] tofu: Error: creating Role: no
10:00:01.000 STDERR [b] tofu: Error: creating Queue: QueueAlreadyExists
10:00:01.000 STDERR [a] tofu:   with aws_iam_role.a,
10:00:01.000 STDERR [b] tofu:   with aws_sqs_queue.b,
10:00:02.000 ERROR  2 errors occurred:
* Failed to execute "tofu apply" in ./b
  Error: creating Queue: QueueAlreadyExists
    with aws_sqs_queue.b,
  exit status 1`, "? aws_iam_role.a; name_taken aws_sqs_queue.b"},
		{"Error applying plan:\n1 error(s) occurred:\n* aws_subnet.a.1 (destroy): 1 error(s) occurred:\n* " +
			"aws_subnet.a.1: DependencyViolation: no",
			"in_use aws_subnet.a[1]"},
		{"Error: Instance cannot be destroyed\n  on main.tf line 8:\nResource module.db.terraform_data.p has\n" +
			"lifecycle.prevent_destroy set",
			"prevent_destroy module.db.terraform_data.p"},

		{`Error: Unsupported attribute
  on main.tf line 5, in output "y":
   5: output "y" { value = data.terraform_remote_state.a.outputs.topic_arn }
    ├────────────────
    │ data.terraform_remote_state.a.outputs is object with 1 attribute "x"
This object does not have an attribute named "topic_arn".`, "page"},
		{"Error: Unsupported attribute\n  on main.tf line 5:\n    │ var.a is object with 1 attribute \"x\"\n" +
			`This object does not have an attribute named "y".`, "?"},
		{"Error: no matching EC2 Security Group found\n  with data.aws_security_group.web,", "page data.aws_security_group.web"},
		{"Error: creating Route: no matching gateway found\n  with aws_route.a,", "? aws_route.a"},
		{"Error: missing *.example.com DNS validation record: _a.example.com\n  with aws_acm_certificate_validation.a,",
			"page aws_acm_certificate_validation.a"},
		{"Error: creating Distribution: InvalidViewerCertificate: The certificate that is attached to your distribution " +
			"doesn't cover the alternate domain name (CNAME)\n  with aws_cloudfront_distribution.a,",
			"page aws_cloudfront_distribution.a"},
		{"Error: missing DNS record\n  with aws_route53_record.a,", "? aws_route53_record.a"},
		{"Error running plan: 1 error(s) occurred:\n\n* Cycle: aws_vpc.a (destroy), aws_vpc.b", "page"},
		{"Error: 1 error occurred:\n\t* deleting Group (a): it is still in use\n  with aws_security_group.a,",
			"in_use aws_security_group.a"},
		{"time=1 level=error msg=a ended with an error: Throttling\ntime=2 level=error msg=b ended with an error: " +
			"BucketAlreadyExists",
			"?; name_taken"},
		{"# aws_vpc.a will be destroyed\n- description = \"on error: ResourceInUse\"\nApply complete!", ""},
		{"Error: creating Subnet: InvalidSubnet.Conflict\nwith aws_subnet.a[1]\non a.tf line 9",
			"value_taken aws_subnet.a[1]"},

		// A name, and another value.
		{"Error: \"name\" cannot be longer than 32 characters\n  with aws_lb.a,", "page aws_lb.a"},
		{"Error: name (\"st-a\") can only consist of lowercase letters and numbers", "page"},
		{"Error: expected length of description to be in the range (0 - 255), got a", "?"},

		// A create that came too early, and a delete that did.
		{"Error: creating ECS Service (a): The target group with targetGroupArn b does not have an associated " +
			"load balancer.\n  with aws_ecs_service.a,", "too_early aws_ecs_service.a"},
		{"Error: creating API Gateway Deployment: BadRequestException: No integration defined for method", "too_early"},
		{"Error: deleting EventBridge Rule (a): ValidationException: Rule can't be deleted since it has targets.", "in_use"},
		{"Error: creating ECS Service (a): Unable to validate the task definition", "?"},

		// A delete that has not ended.
		{"aws_security_group.a: Still destroying... [id=sg-1, 9m0s elapsed]\nError: The operation " +
			"was canceled.", "hanging aws_security_group.a"},
		{"aws_security_group.a: Still destroying... [id=sg-1, 10s elapsed]\naws_security_group.a: Destruction " +
			"complete after 11s", ""},
		{"terraform_data.a: Still destroying... [id=1, 9m0s elapsed]", "? terraform_data.a"},

		// Pieces.
		{"ResourceInUseException", "in_use"},
		{"Invalid index", "page"},
		{"cycle", "page"},
		{"the group already exists", "name_taken"},
		{"Still destroying", "hanging"},

		// An update that is refused.
		{"Error: updating RDS DB Instance (a): Cannot upgrade postgres from 9.6.11 to 9.6.6", "page"},
		{"Error: updating Cognito User Pool (a): cannot modify or remove schema items", "page"},
		{"Error: Cannot upgrade providers from the lock file to another", "?"},

		// The same words, of other failures.
		{"Error: creating Table (a): ResourceInUseException: Table already exists: a", "name_taken"},
		{"Error: updating Stream (a): ResourceInUseException: it is not ACTIVE", "?"},
		{"Error: cannot re-use a name that is still in use", "name_taken"},
		{"Error: Invalid function argument\nInvalid value for \"path\" parameter: no file exists at \"a\".", "?"},
		{"Error: listen tcp :80: bind: address already in use", "?"},
		{"Error: Unauthorized", "?"},
		{"Error: Workspace already exists", "?"},
		{"github_team.a: Creating...\nError: 409 Already exists\n  with github_team.a,", "name_taken github_team.a"},
		{"Error: deleting Release: dial tcp: i/o timeout", "?"},
		{"Error: Cycle: local.a (expand), local.b (expand)", "?"},
		{"Error: Invalid count argument\nThe given \"count\" argument value is null.", "page"},
		{"Error: Unsupported argument\n  on a.tf line 2:\n  2: note = \"ResourceInUse\"\nAn argument named " +
			"\"note\" is not expected.", "?"},
	} {
		if got := digest(c.log); got != c.want {
			t.Errorf("got %q, want %q, for\n%s", got, c.want, c.log)
		}
	}
}

func TestEveryRowHasAPageAWayAndASource(t *testing.T) {
	used := map[string]bool{}
	for _, row := range knownErrors() {
		used[row.way] = true
		if text, _ := docs.WayOut(row.rule); text == "" || ways[row.way] == nil || row.source == "" {
			t.Errorf("%s lacks one of them", row.words)
		}
		for _, during := range row.during {
			if !slices.Contains([]operation{creating, updating, deleting, hanging, untold}, during) {
				t.Errorf("%s: there is no operation %q", row.words, during)
			}
		}
	}
	for name := range ways {
		if !used[name] {
			t.Errorf("no row has the way %s", name)
		}
	}
}

func TestOnlyWhatSurelyHoldsNoDataIsToldToTakeAnotherName(t *testing.T) {
	for typ, want := range map[string]bool{
		"aws_iam_role": true, "aws_s3_bucket": false, "aws_db_instance": false, "acme_vault": false,
	} {
		for _, plan := range []string{"", "# %[1]s.a must be replaced\n"} {
			text := Log(fmt.Sprintf(plan+"Error: creating it: AlreadyExists\n  with %[1]s.a,\n", typ), noSource).Text(0)
			if strings.Contains(text, "another name") != want {
				t.Errorf("%s:\n%s", typ, text)
			}
		}
	}
}

func TestLiftingAProtectionComesLast(t *testing.T) {
	for _, words := range []string{
		"Instance cannot be destroyed", "cannot destroy instance without setting deletion_protection=false",
		"deleting Bucket: BucketNotEmpty", "FinalSnapshotIdentifier is required", "cannot perform delete operation " +
			"because following scope",
	} {
		steps := Log("Error: "+words, noSource).entries[0].advice.steps
		first, last := steps[0].text, steps[len(steps)-1].text
		if !strings.HasPrefix(first, "To keep it") || !strings.HasPrefix(last, "Only if") ||
			!strings.Contains(last, "deletes") {
			t.Errorf("%s: %v", words, steps)
		}
	}
}

func TestDataThatTheRunHasPutAtRiskIsNamed(t *testing.T) {
	for log, want := range map[string]string{
		"google_sql_database.a: Destruction complete after 1s\nError: failed to delete: deletion_protection " +
			"is set to true": "already deleted google_sql_database.a",
		"aws_ebs_volume.a (deposed object 1a): Destroying... [id=vol-1]\nError: deleting Volume " +
			"(vol-1): VolumeInUse": "1. To keep the data, copy it",
	} {
		if text := Log(log, noSource).Text(0); !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}
}

func TestErrorsPastTheLimitAreCounted(t *testing.T) {
	var log strings.Builder
	for n := range maxErrors + 2 {
		fmt.Fprintln(&log, "Error: number", n)
	}
	if text := Log(log.String(), noSource).Text(0); !strings.HasSuffix(text, "The log has 2 more.\n") {
		t.Error(text)
	}
}

func TestTextFromTheLogStaysText(t *testing.T) {
	text := Log("Error: creating \a: AlreadyExists\n  with aws_iam_role.a[\"it's $(x) `y`\"],\n", noSource).Text(40)
	if want := "terraform state list 'aws_iam_role.a[\"it'\"'\"'s $(x) `y`\"]'\n"; !strings.Contains(text, want) ||
		strings.Contains(text, "\a") {
		t.Errorf("want %s in\n%s", want, text)
	}
}

func FuzzLog(f *testing.F) {
	f.Add(failedApply)
	f.Fuzz(func(t *testing.T, log string) {
		if strings.Contains(Log(log, noSource).Text(80), "\x1b") {
			t.Error("an escape character was printed")
		}
	})
}

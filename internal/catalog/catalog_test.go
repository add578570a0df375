package catalog

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/zclconf/go-cty/cty"
)

var sameType = cmp.Comparer(func(a, b cty.Type) bool { return a == b })

var samePattern = cmp.Comparer(func(a, b *regexp.Regexp) bool {
	return a == b || a != nil && b != nil && a.String() == b.String()
})

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	options := cmp.Options{sameType, samePattern, cmp.AllowUnexported(Condition{}, operand{}), cmpopts.IgnoreTypes(span{})}
	if diff := cmp.Diff(want, got, options); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestHeldReadsEveryColumn(t *testing.T) {
	c := New()
	acm := *c.Held("aws_acm_certificate")
	acm.Pasted = nil
	expect(t, "ACM certificate", acm, Held{
		Type: "aws_acm_certificate", Class: Certificate, IDs: []string{"arn", "id"},
		Issuance: Issuance{
			Validation: "aws_acm_certificate_validation", ValidationArgument: Path{"certificate_arn"},
			PendingWhen: condition(t, `contains(["DNS", "EMAIL"], validation_method)`),
		},
	})
	expect(t, "parameter group", c.Held("aws_db_parameter_group"), &Held{
		Type: "aws_db_parameter_group", Class: OftenReplaced, IDs: []string{"name", "id"},
		SkipDelete: condition(t, "skip_destroy == true"),
	})
	expect(t, "the caveat mentions TLS", strings.Contains(c.Held("google_compute_managed_ssl_certificate").Caveat, "TLS"), true)
}

func TestHoldersAreEveryPairOfARow(t *testing.T) {
	expect(t, "holders", New().Holders("aws_lb_listener_certificate"), []Holder{
		{Type: "aws_lb_listener_certificate", Argument: Path{"certificate_arn"}, HeldType: "aws_acm_certificate", Verified: true},
		{Type: "aws_lb_listener_certificate", Argument: Path{"certificate_arn"}, HeldType: "aws_iam_server_certificate", Verified: true},
	})
}

func TestLookupKeysMayBePrefixes(t *testing.T) {
	expect(t, "lookups", New().Lookups("aws_iam_server_certificate"), []Lookup{{
		Type: "aws_iam_server_certificate", HeldType: "aws_iam_server_certificate",
		Keys: []LookupKey{{"name", "name", false}, {"name_prefix", "name", true}, {"name_prefix", "name_prefix", true}},
	}})
}

func TestUniqueNameReadsEveryColumn(t *testing.T) {
	expect(t, "parameter group", New().UniqueName("aws_db_parameter_group"), &UniqueName{
		Type: "aws_db_parameter_group", Argument: "name", Prefix: "name_prefix", PrefixMax: 226,
		Replacers: []Path{{"family"}}, Incidental: []Path{{"description"}}, OftenReplaced: true,
	})
}

func TestAccessRowsReadEveryColumn(t *testing.T) {
	c := New()
	expect(t, "helm", c.Client("helm"), &Client{Address: []Path{{"kubernetes", "host"}}})
	expect(t, "EKS", c.Server("aws_eks_cluster"), &Server{
		Type: "aws_eks_cluster", Address: []string{"endpoint"}, Port: 443,
		Groups: []Path{{"vpc_config", "security_group_ids"}}, OwnGroup: Path{"vpc_config", "cluster_security_group_id"},
		GroupsMatterWhen: condition(t, "vpc_config.endpoint_public_access == false"),
		GrantsMatterWhen: condition(t, "access_config.bootstrap_cluster_creator_admin_permissions == false"),
	})
	expect(t, "port argument", c.Server("aws_db_instance").PortArgument, Path{"port"})
	expect(t, "cluster", c.Server("aws_rds_cluster_instance").Cluster, Path{"cluster_identifier"})
	expect(t, "rule", c.AccessRule("aws_security_group_rule"), &AccessRule{
		Type: "aws_security_group_rule", Kind: GroupRule, Target: Path{"security_group_id"},
		When:     condition(t, `type == "ingress"`),
		Unless:   condition(t, `self == true || contains(["udp", "icmp"], protocol)`),
		FromPort: Path{"from_port"}, ToPort: Path{"to_port"},
		AllPortsWhen: condition(t, `contains(["-1", "all"], protocol)`),
	})
}

func TestUnknownTypesHaveNoFacts(t *testing.T) {
	c := New()
	for _, typ := range []string{"", "type", "aws", "aws_", "aws_nothing"} {
		if c.Held(typ) != nil || c.Holders(typ) != nil || c.Lookups(typ) != nil || c.UniqueName(typ) != nil ||
			c.Client(typ) != nil || c.Server(typ) != nil || c.AccessRule(typ) != nil || New().ResourceShape(typ) != nil || New().DataShape(typ) != nil {
			t.Errorf("something is known of %q", typ)
		}
	}
}

func TestPastedMatchesOnlyItsOwnKind(t *testing.T) {
	global := []string{"google_compute_managed_ssl_certificate", "google_compute_ssl_certificate"}
	for id, want := range map[string][]string{
		"arn:aws:acm:eu-west-1:111122223333:certificate/0a1b":                        {"aws_acm_certificate"},
		"arn:aws-us-gov:acm:us-gov-west-1:111122223333:certificate/0a1b":             {"aws_acm_certificate"},
		"arn:aws:iam::111122223333:server-certificate/web":                           {"aws_iam_server_certificate"},
		"projects/p/global/sslCertificates/web":                                      global,
		"https://www.googleapis.com/compute/v1/projects/p/global/sslCertificates/w":  global,
		"projects/p/regions/us-east1/sslCertificates/web":                            {"google_compute_region_ssl_certificate"},
		"//certificatemanager.googleapis.com/projects/p/locations/l/certificates/w":  {"google_certificate_manager_certificate"},
		"/subscriptions/s/resourcegroups/g/providers/Microsoft.Web/certificates/web": {"azurerm_app_service_certificate"},
		"arn:aws:acm-pca:eu-west-1:111122223333:certificate-authority/0a1b":          nil,
		"projects/p/locations/global/certificateMaps/web":                            nil,
		"see arn:aws:acm:eu-west-1:111122223333:certificate/0a1b":                    nil,
	} {
		var got []string
		for typ, held := range every(heldTable, New().Held) {
			if held.Pasted != nil && held.Pasted.MatchString(id) {
				got = append(got, typ)
			}
		}
		slices.Sort(got)
		expect(t, id, got, want)
	}
}

func TestConcurrentReadersAgree(t *testing.T) {
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			expect(t, "class", New().Held("aws_security_group").Class, SeldomReplaced)
			expect(t, "nesting", New().ResourceShape("aws_elb").Children["listener"].Nesting, Set)
		})
	}
	readers.Wait()
}

// BenchmarkTables is what the first lookup in each of the large tables costs.
func BenchmarkTables(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		newTopic(heldTable, one(readHeld)).builtin("aws_security_group")
		newTopic(holdersTable, readHolders).builtin("aws_instance")
		newTopic(uniqueNamesTable, one(readUniqueName)).builtin("aws_security_group")
	}
}

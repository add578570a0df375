package plan

import (
	"strings"
	"testing"

	. "tflint-ruleset-lifecycle/internal/plan/plantest" //nolint:revive // The tables read as configurations.
)

func TestRisk(t *testing.T) {
	const (
		unread = `module "«u|v»" { source = "example/u/aws" };`
		name   = `locals { name = "${var.stage}-«a|b»" };`
	)
	tests := map[string]struct {
		text      string
		any       bool
		variables string
	}{
		"a new tag":                  {Group(`tags = { a = "«a|b»" }`), false, ""},
		"a new name, behind a local": {name + Group("name = local.name", "count = var.n"), true, "n stage"},
		"an edit that may replace":   {Resource("aws_elasticache_replication_group.r", `engine = "«valkey|redis»"`), true, ""},
		"a new priority":             {Resource("aws_lb_listener_rule.r", `listener_arn = "l"`, "priority = «1|2»"), true, ""},
		"a new tag behind an ID":     {Group(`tags = { a = "«a|b»" }`) + DataA("triggers_replace = aws_security_group.g.id"), false, ""},
		"a resource that goes":       {"«" + DataA("count = var.n") + "|»", true, "n"},
		"a new one without a claim":  {"«|" + DataA() + "»", false, ""},
		"a new one with a name":      {"«|" + Group(`name = "n"`) + "»", true, ""},
		"a name in a new module":     {`«|module "m" { source = "./m" }»;---` + Group(`name = "n"`), true, ""},
		"an unread call is renamed":  {unread, true, ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			base, now := Revisions(t, test.text)
			if risk := RiskOf(base, now); risk.Any != test.any || strings.Join(risk.Variables, " ") != test.variables {
				t.Errorf("want %t and %q, got %+v", test.any, test.variables, risk)
			}
		})
	}
}

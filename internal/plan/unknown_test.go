package plan

import (
	"strings"
	"testing"

	. "tflint-ruleset-lifecycle/internal/plan/plantest" //nolint:revive // The tables read as configurations.
)

// actionsOn returns the actions on the instances of terraform_data.b.
func actionsOn(t *testing.T, text string) string {
	t.Helper()
	var actions []string
	for _, o := range planOf(t, text).Objects {
		if o.Address.Resource.Name == "b" {
			actions = append(actions, o.Action.String())
		}
	}
	return strings.Join(actions, " ")
}

func TestWhatIsSurelyUnknownAtPlan(t *testing.T) {
	const id = "terraform_data.a.id"
	for value, unknown := range map[string]bool{
		id + ` == "k" ? "x" : "y"`:                true,
		`{ k = "x" }[` + id + `]`:                 true,
		`var.table[` + id + `]`:                   true,
		`length(` + id + `)`:                      true,
		`keys({ (` + id + `) = 1 })`:              true,
		`[for x in ["x"] : x if x != ` + id + `]`: true,
		`cidrsubnets(` + id + `, 4, 4)[0]`:        true,
		`var.on ? ` + id + ` : upper(` + id + `)`: true,
		`"${timestamp()}${` + id + `}"`:           true,

		`timestamp()`:                           false,
		`length([` + id + `])`:                  false,
		id + ` != null`:                         false,
		`"x-${` + id + `}" == ""`:               false,
		`"x-${` + id + `}" == var.text`:         false,
		`var.on ? ` + id + ` : "x"`:             false,
		`var.on && ` + id + ` == "k"`:           false,
		`contains([` + id + `, var.a], "x")`:    false,
		`[for x in [` + id + `] : x if var.on]`: false,
	} {
		p := planOf(t, DataA(`triggers_replace = «1|2»`)+DataB("triggers_replace = "+value))
		var source *Object
		p.Ask(func() { source = p.pending(p.Now.Lang.Body(p.Objects[1].After)) })
		if (source == p.Objects[0]) != unknown {
			t.Errorf("%s: want unknown = %t", value, unknown)
		}
	}
}

func TestADataSourceThatWaitsForTheApplyIsUnknown(t *testing.T) {
	replaced := DataA(`input = "x"`, `triggers_replace = «1|2»`)
	lookup := func(lines string) string {
		return `data "x" "y" {;` + lines + `;};` + DataB(`triggers_replace = data.x.y.id`)
	}
	call := func(lines string) string { return `module "m" {;source = "./m";` + lines + `;};---` }
	const dependsOn = "depends_on = [terraform_data.a]"
	for name, test := range map[string]struct{ text, want string }{
		"by depends_on":                         {replaced + lookup(dependsOn), "replace"},
		"by a known argument":                   {replaced + lookup("n = terraform_data.a.input"), "replace"},
		"by its module's call":                  {replaced + call(dependsOn) + lookup(""), "replace"},
		"by an update":                          {DataA(`input = «1|2»`) + lookup(dependsOn), "replace"},
		"by an update of what its call names":   {DataA(`input = «1|2»`) + call(dependsOn) + lookup(""), "replace"},
		"not through a local":                   {replaced + "locals { n = terraform_data.a.input };" + lookup("n = local.n"), "no-op"},
		"not by what stays":                     {DataA() + lookup(dependsOn), "no-op"},
		"not by another instance of its module": {call("count = «1|2»") + DataA() + lookup(dependsOn), "no-op create"},
	} {
		if got := actionsOn(t, test.text); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

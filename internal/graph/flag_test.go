package graph

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tflint-ruleset-lifecycle/internal/config"
)

func TestFlagsSpreadToDependencies(t *testing.T) {
	tree, err := config.Load(config.Source{Files: config.Files{FS: os.DirFS(".")}, Dir: "testdata/flags"})
	if err != nil {
		t.Fatal(err)
	}
	g, got := New(tree), map[string]string{}
	for _, resource := range tree.Resources() {
		flag := g.Flag(resource)
		text := map[FlagKind]string{Unset: "unset", Declared: "declared", Inherited: "inherited", Possible: "possible"}[flag.Kind]
		if flag.Unread != nil {
			text += " from " + flag.Unread.Address()
		} else if flag.From != nil && flag.From != resource {
			text += " from " + flag.From.Address()
		}
		got[resource.Address()] = text
	}
	const inherited = "inherited from t.declares"
	if diff := cmp.Diff(map[string]string{
		"t.declares":           "declared",
		"t.also_declares":      "declared",
		"t.dependent":          "unset",
		"t.says_false":         inherited,
		"t.in_dead_branch":     inherited,
		"t.behind_provider":    inherited,
		"t.cycle_a":            inherited,
		"t.cycle_b":            inherited,
		"module.one.t.read":    inherited,
		"module.one.t.other":   "unset",
		"module.whole.t.read":  inherited,
		"module.whole.t.other": inherited,
		"t.unclear":            "possible",
		"t.behind_unclear":     "possible from t.unclear",
		"t.behind_unread":      "possible from module.remote",
	}, got); diff != "" {
		t.Errorf("flags (-want +got):\n%s", diff)
	}
}

package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tflint-ruleset-lifecycle/internal/config"
)

// The shortcuts must agree with a plain walk, also where an unread module closes a cycle.
func TestShortcutsAgreeWithAWalk(t *testing.T) {
	const size = 12
	for seed := range uint64(50) {
		dice := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		fmt.Fprintf(&text, "module \"unread\" {\n source = \"a/b/c\"\n input = t.r%d.id\n}\n", dice.IntN(size))
		for _, at := range dice.Perm(size) {
			reads := []string{"1", "module.unread.output", fmt.Sprintf("t.r%d.id", dice.IntN(at+1)-1), fmt.Sprintf("t.r%d.id", at-1)}
			fmt.Fprintf(&text, "resource \"t\" \"r%d\" { reads = [%s, %s] }\n", at, reads[dice.IntN(4)], reads[2*dice.IntN(2)])
		}
		tree, err := config.Load(config.Source{Files: config.Files{FS: fstest.MapFS{"main.tf": {Data: []byte(text.String())}}}})
		if err != nil {
			t.Fatal(err)
		}
		g, all := New(tree), tree.Resources()
		checkAnswersInTurn(t, seed, g, all)
		for _, from := range all {
			for _, to := range all {
				for _, certainty := range []Certainty{Surely, Possibly} {
					want := slices.Contains(g.Dependencies(from, certainty), to)
					if got := slices.Contains(slices.Collect(g.Ahead([]*config.Resource{to}, certainty).Nearest(from)), to); got != want {
						t.Errorf("seed %d: Nearest has %s behind %s: %t", seed, to.Address(), from.Address(), got)
					}
					if certainty == Possibly && g.Reaches(from, to) != want {
						t.Errorf("seed %d: Reaches(%s, %s) is %t", seed, from.Address(), to.Address(), !want)
					}
				}
			}
		}
	}
}

// checkAnswersInTurn asks one Dependents about each resource, so that it builds on its earlier answers.
func checkAnswersInTurn(t *testing.T, seed uint64, g *Graph, all []*config.Resource) {
	t.Helper()
	for _, certainty := range []Certainty{Surely, Possibly} {
		ahead := g.Ahead(all[:2], certainty)
		for _, from := range all {
			behind := g.Behind([]*config.Resource{from}, certainty)
			if want := behind[all[0]] || behind[all[1]]; ahead.Has(from) != want {
				t.Errorf("seed %d: Has(%s) is %t", seed, from.Address(), !want)
			}
		}
	}
}

package rules

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/google/go-cmp/cmp"
)

// A respelling writes a configuration in another way that means the same to Terraform.
type respelling func(t testing.TB, f files, dice *rand.Rand) files

// A view is as much of a finding as a respelling must leave as it is.
type view func(files, reported) string

// exactly is all of a finding but its columns.
func exactly(f files, r reported) string {
	fix := lists.Map(r.fix, func(change edit) string { return f.textAt(change.at) + " to " + change.text })
	text := fmt.Sprintf("%s:%d %s: %s\non %s\nfix %s", r.at.Filename, r.at.Start.Line, r.verdict(), r.message, f.textAt(r.at), fix)
	return strings.NewReplacer("\r", "", foreignComment, "").Replace(text)
}

func byLine(_ files, r reported) string {
	return fmt.Sprintf("%s:%d %s", r.at.Filename, r.at.Start.Line, r.verdict())
}

var fileAndLine = regexp.MustCompile(`\.tf(\.json)?:\d+`)

func byMessage(_ files, r reported) string {
	return r.verdict() + ": " + fileAndLine.ReplaceAllString(r.message, "")
}

// byVerdict leaves out the message, which names the first of several holders, and quotes expressions.
func byVerdict(_ files, r reported) string { return r.verdict() }

func TestFindingsSurviveRespelling(t *testing.T) {
	all := samples(t)
	for _, property := range []struct {
		name    string
		respell respelling
		view    view
		seeds   uint64
	}{
		{"another run", func(_ testing.TB, f files, _ *rand.Rand) files { return f }, exactly, 3},
		{"CRLF", eachFile(withCRLF), exactly, 1},
		{"a byte-order mark", eachFile(withMark), exactly, 1},
		{"non-ASCII text", eachFile(withForeignComments), exactly, 1},
		{"other names", renamed, byLine, 2},
		{"another order", shuffled, byVerdict, 3},
		{"values in locals", eachFile(withLocals), byVerdict, 2},
		{"JSON", inJSON, byMessage, 1},
	} {
		t.Run(property.name, func(t *testing.T) {
			t.Parallel()
			seen := func(f files) []string {
				return slices.Sorted(slices.Values(lists.Map(lint(t, f.source(t)), func(r reported) string { return property.view(f, r) })))
			}
			for name, sample := range all {
				want := seen(sample)
				for seed := range property.seeds {
					if diff := cmp.Diff(want, seen(property.respell(t, sample, rand.New(rand.NewPCG(seed, 0))))); diff != "" {
						t.Errorf("%s, seed %d (-before +after):\n%s", name, seed, diff)
						break
					}
				}
			}
		})
	}
}

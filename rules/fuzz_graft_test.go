package rules

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// FuzzGrafts swaps expressions in the samples for others. Changed bytes seldom parse, while this nearly always does,
// and gives the analyses cycles, wrong types and blocks with parts missing.
func FuzzGrafts(f *testing.F) {
	all := samples(f)
	names := slices.Sorted(maps.Keys(all))
	dirs := lists.Map(names, func(name string) string { return all[name].write(f) })
	for seed := range uint64(4 * len(names)) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		at, dice := seed%uint64(len(names)), rand.New(rand.NewPCG(seed, 0))
		changed := eachFile(grafted)(t, all[names[at]], dice)
		defer func() {
			if t.Failed() {
				t.Log(changed)
			}
		}()
		expectSound(t, dirs[at], changed)
	})
}

// wrappers are what a graft may be put in. Each @ stands for an expression from the same file.
var wrappers = strings.Split(`@|@|@|null|[]|{}|""|-1|0.5|1e400|true|each|each.value|count.index|self|var|module|data.a|path.module|terraform.workspace|`+
	`[@, @]|{ (@) = @ }|@[@]|@[0]|@["a"]|@[null]|@[*]|@[*].id|@.*.id[0]|@.arn|"${@}-${@}"|"%{for v in @}${v}%{endfor}"|(@ ? @ : @)|(@ == @)|(@ && @)|(@ % @)|!@|`+
	`[for k, v in @ : v[@] if @]|{ for k, v in @ : k => v... }|try(@, @)|try()|can(@)|element(@, @)|element(@...)|lookup(@, @)|lookup(@, @, @)|lookup()|`+
	`length(@)|concat(@, @)|merge(@...)|flatten(@)|toset(@)|tomap(@)|keys(@)|values(@)|zipmap(@, @)|setproduct(@, @)|slice(@, @, @)|contains(@, @)|`+
	`coalesce(@, @)|one(@)|range(@)|max(@...)|format(@, @)|format()|split(@, @)|substr(@, @, @)|regex(@, @)|replace(@, @, @)|jsondecode(@)|yamldecode(@)`, "|")

func grafted(file native, dice *rand.Rand) string {
	var expressions, arguments []hcl.Range
	for _, block := range file.blocks {
		_ = hclsyntax.VisitAll(block, func(node hclsyntax.Node) hcl.Diagnostics {
			switch node := node.(type) {
			case *hclsyntax.Attribute:
				arguments = append(arguments, node.SrcRange)
			case *hclsyntax.ScopeTraversalExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.TupleConsExpr, *hclsyntax.TemplateExpr, *hclsyntax.LiteralValueExpr:
				expressions = append(expressions, node.Range())
			}
			return nil
		})
	}
	if len(expressions) == 0 {
		return file.text
	}
	// hcl visits arguments in no fixed order, and a seed must repeat.
	inOrder := func(a, b hcl.Range) int { return (a.Start.Byte-b.Start.Byte)*len(file.text) + a.End.Byte - b.End.Byte }
	slices.SortFunc(expressions, inOrder)
	slices.SortFunc(arguments, inOrder)
	var edits []edit
	for range 1 + dice.IntN(12) {
		change := edit{at: arguments[dice.IntN(len(arguments))]}
		if dice.IntN(6) > 0 {
			parts := strings.Split(wrappers[dice.IntN(len(wrappers))], "@")
			change = edit{expressions[dice.IntN(len(expressions))], parts[0]}
			for _, part := range parts[1:] {
				change.text += file.textAt(expressions[dice.IntN(len(expressions))]) + part
			}
		}
		_, diags := hclsyntax.ParseExpression([]byte(change.text), "", hcl.InitialPos)
		if (change.text == "" || !diags.HasErrors()) && !slices.ContainsFunc(edits, func(other edit) bool { return other.at.Overlaps(change.at) }) {
			edits = append(edits, change)
		}
	}
	return applied(file.text, edits)
}

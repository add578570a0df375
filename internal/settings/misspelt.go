package settings

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A settings file is shared with a tflint of any age, so a name that is not known here is usually that tflint's:
// "module" was dropped from the config block, and more will be added. Such a name is passed over. But "varfiles" is no
// setting of another version, and passing over it would check the module with the wrong inputs. So a name is refused
// when it is nearly one of those that are read.

// maxSlips is how many letters a misspelt name differs in. Two letters that change places count as two.
const maxSlips = 2

// decodeOwn fills a struct that has a remain field, and refuses the misspellings of its other fields.
func decodeOwn[Own fileBlocks | configBlock](body hcl.Body, into *Own) hcl.Diagnostics {
	diags := gohcl.DecodeBody(body, nil, into)
	schema, _ := gohcl.ImpliedBodySchema(into)
	var own []string
	for _, attribute := range schema.Attributes {
		own = append(own, attribute.Name)
	}
	for _, block := range schema.Blocks {
		own = append(own, block.Type)
	}
	for _, written := range namesIn(body) {
		diags = append(diags, written.misspells(own...)...)
	}
	return diags
}

// word is a name as it is written.
type word struct {
	text string
	at   hcl.Range
}

func (w word) misspells(own ...string) hcl.Diagnostics {
	isNear := func(name string) bool { return levenshtein.Distance(w.text, name, nil) <= maxSlips }
	meant, isSlip := lists.Find(own, isNear)
	if !isSlip || slices.Contains(own, w.text) {
		return nil
	}
	return hcl.Diagnostics{
		catalog.Mistake(w.at, "Misspelt setting", "Nothing is called %q. Did you mean %q?", w.text, meant),
	}
}

// namesIn returns the names of a body's arguments and blocks, in the order of the file.
func namesIn(body hcl.Body) []word {
	var names []word
	// Blocks are an error to this method, which still gives the arguments. In JSON it gives the blocks too.
	attributes, _ := body.JustAttributes()
	for name, attribute := range attributes {
		names = append(names, word{name, attribute.NameRange})
	}
	if native, isNative := body.(*hclsyntax.Body); isNative {
		for _, block := range native.Blocks {
			names = append(names, word{block.Type, block.TypeRange})
		}
	}
	slices.SortFunc(names, func(a, b word) int { return a.at.Start.Byte - b.at.Start.Byte })
	return names
}

package rules

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
)

// A fix is a list of edits to the root module's files. It keeps each file's line ends, and leaves the indentation to
// the formatting that follows. There is none in JSON, which tflint cannot fix.

func replace(at hcl.Range, text string) []findings.Edit {
	if strings.HasSuffix(at.Filename, ".json") {
		return nil
	}
	return []findings.Edit{{At: at, Text: text}}
}

func insert(file string, at hcl.Pos, text string) []findings.Edit {
	return replace(hcl.Range{Filename: file, Start: at, End: at}, text)
}

// appendToFile adds lines at the end of a file, after an empty line and with the file's own line ends.
func appendToFile(module *config.Module, name string, lines ...string) []findings.Edit {
	text := module.Files[name].Bytes
	newline := lineEnd(text)
	added := newline + strings.Join(lines, newline) + newline
	if !bytes.HasSuffix(text, []byte("\n")) {
		added = newline + added
	}
	lastBreak := bytes.LastIndexByte(text, '\n')
	end := hcl.Pos{Line: 1 + bytes.Count(text, []byte("\n")), Column: len(text) - lastBreak, Byte: len(text)}
	return insert(name, end, added)
}

// hasValidNames reports whether every resource and call can be referred to. A fix writes their names as code, which any
// other name would break. The engines reject such a name too.
func hasValidNames(tree *config.Tree) bool {
	for _, folder := range tree.Folders() {
		for _, block := range slices.Concat(folder.All(string(config.Managed)), folder.All("module")) {
			if slices.ContainsFunc(block.Labels, func(label string) bool { return !hclsyntax.ValidIdentifier(label) }) {
				return false
			}
		}
	}
	return true
}

// lineEnd returns that of the first line.
func lineEnd(text []byte) string {
	if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return "\r\n"
	}
	return "\n"
}

// setFlag sets create_before_destroy. Whoever wrote false may have had a reason, so that is left to them.
func setFlag(r *config.Resource) []findings.Edit {
	if r.Lifecycle("create_before_destroy") != nil {
		return nil
	}
	if lifecycle := r.Block.Nested("lifecycle"); lifecycle != nil {
		return appendLines(r.Module, lifecycle, flagLine)
	}
	lines := []string{"lifecycle {", flagLine, "}"}
	if len(r.Block.Attributes)+len(r.Block.Blocks) > 0 {
		lines = append([]string{""}, lines...)
	}
	return appendLines(r.Module, r.Block, lines...)
}

// appendLines adds lines at the end of a block, with the file's own line ends, and opens up a block on one line.
func appendLines(module *config.Module, block *config.Block, lines ...string) []findings.Edit {
	if block.Close == (hcl.Range{}) {
		return nil
	}
	newline := lineEnd(module.Files[block.Close.Filename].Bytes)
	end := strings.Join(lines, newline) + newline + "}"
	switch {
	case opensWithLineEnd(module, block):
		return replace(block.Close, end)
	case len(block.Attributes) == 0:
		return replace(block.Close, newline+end)
	}
	return append(replace(block.Open, "{"+newline), replace(block.Close, newline+end)...)
}

// opensWithLineEnd tells the usual block from the short form, which can span lines too if its one value does.
func opensWithLineEnd(module *config.Module, block *config.Block) bool {
	body := hcl.Range{Start: block.Open.End, End: block.Close.Start}
	tokens, _ := hclsyntax.LexConfig(body.SliceBytes(module.Files[block.Close.Filename].Bytes), "", hcl.InitialPos)
	first := slices.IndexFunc(tokens, func(t hclsyntax.Token) bool { return !bytes.HasPrefix(t.Bytes, []byte("/*")) })
	return tokens[first].Type == hclsyntax.TokenNewline || tokens[first].Type == hclsyntax.TokenComment
}

// addDependsOn writes the argument, or adds to the start of the list that is there.
func addDependsOn(r *config.Resource, targets []string) []findings.Edit {
	written := r.Block.Attribute("depends_on")
	if written == nil {
		return appendLines(r.Module, r.Block, "", dependsOn(targets))
	}
	list, is := written.Expr.(*hclsyntax.TupleConsExpr)
	if !is {
		return nil
	}
	if len(list.Exprs) == 0 {
		return replace(list.OpenRange, "["+strings.Join(targets, ", "))
	}
	first, separator := list.Exprs[0].Range(), ", "
	if first.Start.Line > list.OpenRange.Start.Line {
		separator = "," + lineEnd(r.Module.Files[first.Filename].Bytes)
	}
	return insert(first.Filename, first.Start, strings.Join(targets, separator)+separator)
}

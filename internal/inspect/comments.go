package inspect

import (
	"bytes"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/rules"
)

// comments has the ignore comments of a tree. It reads those of a file when a finding is in it.
type comments struct {
	root  *config.Folder
	files map[string]*hcl.File
	read  map[string]findings.Comments
	// spent is kept by spentSince.
	spent map[*config.Tree]map[findings.Ignore]bool
}

func newComments(trees []*config.Tree) comments {
	c := comments{
		root:  trees[0].Root.Folder,
		files: map[string]*hcl.File{},
		read:  map[string]findings.Comments{},
		spent: map[*config.Tree]map[findings.Ignore]bool{},
	}
	for _, tree := range trees {
		for _, folder := range tree.Folders() {
			maps.Copy(c.files, folder.Files)
		}
		maps.Copy(c.files, tree.Generators())
	}
	return c
}

// include adds a file of values, when a finding stands in it.
func (c comments) include(files config.Files, name string) {
	if c.files[name] == nil {
		// One that cannot be read has no comments.
		text, _ := files.ReadFile(name)
		c.files[name] = &hcl.File{Bytes: text}
		delete(c.read, name)
		clear(c.spent)
	}
}

func (c comments) text(name string) []byte {
	if file := c.files[name]; file != nil {
		return file.Bytes
	}
	return nil
}

func (c comments) in(name string) findings.Comments {
	return memo.Get(&c.read, name, func() findings.Comments { return findings.ReadComments(name, c.text(name)) })
}

// covering returns the comments that are about a finding. Where it is shown, a comment must name its rule, as tflint
// has it. Further in, the author saw the fault without this caller, and so perhaps under another rule.
func (c comments) covering(f findings.Finding) []findings.Ignore {
	found := c.in(f.At.Filename).Covering(f.At.Start.Line, func(rule string) bool { return rule == f.Rule })
	isAkin := func(name string) bool {
		// Whoever accepts a hazard has not accepted the change that sets it off.
		r := rules.Named(name)
		return name == f.Rule || r != nil && r.Kind() == f.Fault.Kind && r.AboutChange() == f.AboutChange()
	}
	for _, at := range slices.Concat([]hcl.Range{f.Text}, f.Between, f.Accepting) {
		if at != f.At {
			found = append(found, c.in(at.Filename).Covering(at.Start.Line, isAkin)...)
		}
	}
	return found
}

func (c comments) misplaced() []hcl.Range {
	var found []hcl.Range
	for _, name := range slices.Sorted(maps.Keys(c.root.Files)) {
		if bytes.Contains(c.text(name), []byte("tflint-ignore-file")) && c.in(name).Misplaced != nil {
			found = append(found, *c.in(name).Misplaced)
		}
	}
	return found
}

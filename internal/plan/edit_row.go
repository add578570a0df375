package plan

// The text behind an argument is often a whole table, or a variable, and a review shows just one line of it:
//
//	port = each.value.port      # for_each = local.services, of which one row was edited
//	port = var.port             # edited in env/prod.tfvars
//
// To find that line, the argument is evaluated once more, with a note on each part of the text that the base does not
// have. Only the parts that this instance reads leave their notes. The last is the one nearest to the result, and a
// comparison with the old value stops at the element that differs.

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

// rowFinder evaluates the two revisions apart from the plan, so that it takes nothing of the plan's allowance.
type rowFinder struct {
	base, now *model.View
	inputs    *editedInputs
	// code has the edits of the modules' own text, by the expression that each is.
	code map[hclsyntax.Expression]*writtenEdit
	// files has the name of each data file that has been read, by its text.
	files map[string]string
	found map[*lang.Note]notedEdit
	// repetitions has the edits that each count or for_each reads.
	repetitions map[Feed][]notedEdit
	// oldTwin and newTwin find the plan's instances in those views.
	oldTwin, newTwin func(*lang.Instance) *lang.Instance
}

// writtenEdit is an edit, and the argument or local value that it is in.
type writtenEdit struct {
	config.Edit
	whole *config.Attribute
}

// notedEdit is an edit, and the place that shows it.
type notedEdit struct {
	config.Edit
	feed Feed
}

func newRowFinder(base, now *model.Model) *rowFinder {
	f := &rowFinder{
		code: editedCode(base.Tree, now.Tree), inputs: &editedInputs{base: base, now: now},
		files: map[string]string{}, found: map[*lang.Note]notedEdit{},
	}
	f.base = base.Aside(lang.AsGiven(base.Tree, base.Given()))
	f.now = now.Aside(flaggedInputs{lang.AsGiven(now.Tree, now.Given()), f})
	f.now.Observe(f.observe)
	f.oldTwin = f.base.Twins()
	f.newTwin = f.now.Twins()
	return f
}

// editedRow returns the line whose edit brings an object's action about, or else its Edit as it is.
func editedRow(o *Object, rows func() *rowFinder) Feed {
	origin := o.Origin()
	switch path := origin.Cause.Argument; {
	case o.Action == Delete && o.Declared != nil:
		return cmp.Or(rows().behindRepetition(o), o.Edit)
	case path == nil || !origin.Paired() || o.Action == Unknown:
		return o.Edit
	case !config.ReadsAlike(Written(origin.Before.Resource.Block, path), Written(origin.After.Resource.Block, path)):
		return o.Edit
	}
	return cmp.Or(rows().behindArgument(origin, origin.Cause.Argument), o.Edit)
}

func (f *rowFinder) behindArgument(o *Object, path []string) Feed {
	before, after := f.oldTwin(o.Before), f.newTwin(o.After)
	if before == nil || after == nil {
		return Feed{}
	}
	read := f.editsRead(func() {
		f.base.BeginQuestion()
		comparison := lang.Comparison{Before: f.base.Interpreter, After: f.now.Interpreter}
		olds := f.base.At(f.base.Body(before), path)
		for at, value := range f.now.At(f.now.Body(after), path) {
			if at >= len(olds) || comparison.Compare(olds[at], value) > lang.Unclear {
				return
			}
		}
	})
	// That a table has lost some other row says least.
	return lastOf(read, func(edit notedEdit) bool { return !edit.Resized })
}

// behindRepetition looks at the count or for_each of a deleted object's block, and then at those of the calls above it.
// All their rows are read, and the one to blame is the object's own, or else the table that has lost some.
func (f *rowFinder) behindRepetition(o *Object) Feed {
	keys := []string{o.Address.Key.Name}
	for _, call := range o.Address.Module {
		keys = append(keys, call.Key.Name)
	}
	isItsRow := func(edit notedEdit) bool {
		return slices.ContainsFunc(edit.Path, func(step string) bool { return slices.Contains(keys, step) })
	}
	for _, level := range LevelsOf(o.Declared) {
		repetition := level.repetition()
		if repetition.Written == nil {
			continue
		}
		read := memo.Get(&f.repetitions, repetition, func() []notedEdit {
			return f.editsRead(func() { f.now.Repeat(repetition.Written, f.now.AnyInstance(level.Module).Top) })
		})
		if len(read) > 0 {
			return lastOf(read, isItsRow, func(edit notedEdit) bool { return edit.Resized })
		}
	}
	return Feed{}
}

// lastOf returns the last edit that passes the first test which any does, or else the last of all.
func lastOf(read []notedEdit, tests ...func(notedEdit) bool) Feed {
	for _, test := range append(tests, func(notedEdit) bool { return true }) {
		for _, edit := range slices.Backward(read) {
			if test(edit) {
				return edit.feed
			}
		}
	}
	return Feed{}
}

// editsRead returns those that the answer to a question rests on, in the order of reading.
func (f *rowFinder) editsRead(question func()) []notedEdit {
	var read []notedEdit
	for _, note := range f.now.NotesOf(question) {
		if edit, is := f.found[note]; is && len(read) < maxEdits {
			read = append(read, edit)
		}
	}
	return read
}

// flag returns a value in which the part at a path leaves the note of an edit.
func (f *rowFinder) flag(v lang.Value, path []string, edit notedEdit) lang.Value {
	note := &lang.Note{Kind: lang.Suggestion}
	f.found[note] = edit
	return f.now.Flagged(v, path, note)
}

// flagOutside is flag for an edit in a file of values.
func (f *rowFinder) flagOutside(v lang.Value, path []string, edit config.Edit) lang.Value {
	return f.flag(v, path, notedEdit{edit, Feed{Module: f.now.Tree().Root, Written: edit.Row, Outside: true}})
}

func (f *rowFinder) observe(expr hclsyntax.Expression, s *lang.Scope, v lang.Value) lang.Value {
	if edit := f.code[expr]; edit != nil {
		feed := Feed{Module: s.In.Module, Written: edit.Row}
		if edit.Row != edit.whole {
			feed.Whole = edit.whole
		}
		return f.flag(v, nil, notedEdit{edit.Edit, feed})
	}
	call, isCall := expr.(*hclsyntax.FunctionCallExpr)
	if !isCall || len(call.Args) != 1 {
		return v
	}
	switch call.Name {
	case "file":
		if text, known := v.(lang.Text); known {
			f.files[text.S], _ = lang.TextOf(f.now.Eval(call.Args[0], s))
		}
	case "jsondecode", "yamldecode":
		if text, known := f.now.Eval(call.Args[0], s).(lang.Text); known && f.files[text.S] != "" {
			name := f.files[text.S]
			for _, edit := range f.inputs.editsOf(f.base.Tree().DataPath(name), f.now.Tree().DataPath(name)) {
				v = f.flagOutside(v, edit.Path, edit)
			}
		}
	}
	return v
}

// flaggedInputs are the inputs of the new revision, with a note on each part that a file's edit has changed.
type flaggedInputs struct {
	lang.Environment
	finder *rowFinder
}

// Variable implements lang.Inputs.
func (i flaggedInputs) Variable(in *lang.Interpreter, name string, declaration *config.Block) lang.Value {
	v := i.Environment.Variable(in, name, declaration)
	for _, part := range i.finder.inputs.editedParts(name) {
		v = i.finder.flagOutside(v, part.path, part.edit)
	}
	return v
}

// editedCode returns the edits of the blocks and local values that both revisions have.
func editedCode(base, now *config.Tree) map[hclsyntax.Expression]*writtenEdit {
	code := map[hclsyntax.Expression]*writtenEdit{}
	add := func(_ string, earlier, later *config.Attribute) {
		if later != nil {
			for _, edit := range config.Edits(earlier, later) {
				code[edit.Expr] = &writtenEdit{edit, later}
			}
		}
	}
	done := map[*config.Folder]bool{}
	for module, old := range counterparts(base, now) {
		if done[module.Folder] || maps.EqualFunc(old.Files, module.Files, sameText) {
			continue
		}
		done[module.Folder] = true
		for name, local := range module.Locals {
			add(name, old.Locals[name], local)
		}
		olds := blocksByHeader(old.Folder)
		for header, block := range blocksByHeader(module.Folder) {
			if olds[header] != nil {
				config.PairArguments(olds[header], block, add)
			}
		}
	}
	return code
}

func sameText(a, b *hcl.File) bool { return bytes.Equal(a.Bytes, b.Bytes) }

// blocksByHeader returns the blocks that have labels.
func blocksByHeader(folder *config.Folder) map[[3]string]*config.Block {
	blocks := map[[3]string]*config.Block{}
	for _, block := range folder.Blocks {
		if len(block.Labels) > 0 && block.Type != "provider" {
			blocks[[3]string{block.Type, block.Labels[0], block.Labels[len(block.Labels)-1]}] = block
		}
	}
	return blocks
}

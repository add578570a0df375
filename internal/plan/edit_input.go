package plan

// A variable's value reaches us with no trace of where it was written. So its old and new values are compared, and each
// part that differs is looked for among the edited lines of the environment's files: by its path, as in a tfvars file
// or a unit's inputs, or else by its value, as in a local that the unit takes from another file.

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

// editedInputs finds the edits in the files of values that one environment reads.
type editedInputs struct {
	base, now *model.Model
	byFile    map[string][]config.Edit
}

// maxEdits bounds the lines of one file, and the parts of one variable, that are told apart.
const maxEdits = 1000

// editsOf compares a file, given its name in each revision.
func (e *editedInputs) editsOf(oldName, name string) []config.Edit {
	return memo.Get(&e.byFile, name, func() []config.Edit {
		// What cannot be read is empty: all of the other side is then new, or nothing is.
		old, _ := e.base.Tree.Files().ReadFile(oldName)
		text, _ := e.now.Tree.Files().ReadFile(name)
		if bytes.Equal(old, text) {
			return nil
		}
		document := config.Document(name, text)
		if document == nil {
			return nil
		}
		// What has gone from the top of a file has no line.
		hasNoLine := func(edit config.Edit) bool { return edit.Row == document }
		edits := slices.DeleteFunc(config.Edits(config.Document(name, old), document), hasNoLine)
		return edits[:min(len(edits), maxEdits)]
	})
}

// editedPart is a part of a variable's value, and the edit that has changed it.
type editedPart struct {
	path []string
	edit config.Edit
}

func (e *editedInputs) editedParts(variable string) []editedPart {
	was, _ := e.base.Given().Lookup(e.base.Tree)(variable)
	is, set := e.now.Given().Lookup(e.now.Tree)(variable)
	if !set {
		return nil
	}
	var parts []editedPart
	differences(was, is, nil, func(path []string, value cty.Value) {
		if len(parts) == maxEdits {
			return
		}
		if edit, found := e.likeliest(append([]string{variable}, path...), value); found {
			parts = append(parts, editedPart{path, edit})
		}
	})
	return parts
}

// differences calls visit with each part of a value that an earlier one does not have, and each collection that has
// lost elements. The earlier one may be cty.NilVal.
func differences(was, is cty.Value, path []string, visit func(path []string, value cty.Value)) {
	olds, news := elementsOf(was), elementsOf(is)
	if olds == nil || news == nil {
		if was.Type() == cty.NilType || !was.RawEquals(is) {
			visit(path, is)
		}
		return
	}
	for _, key := range slices.Sorted(maps.Keys(news)) {
		differences(olds[key], news[key], append(slices.Clip(path), key), visit)
		delete(olds, key)
	}
	if len(olds) > 0 {
		visit(path, is)
	}
}

// elementsOf returns those of a collection by key or position, and nil for any other value.
func elementsOf(value cty.Value) map[string]cty.Value {
	if value.Type() == cty.NilType || !value.IsKnown() || value.IsNull() || !value.CanIterateElements() {
		return nil
	}
	elements := map[string]cty.Value{}
	if value.Type().IsObjectType() || value.Type().IsMapType() {
		maps.Copy(elements, value.AsValueMap())
		return elements
	}
	for at, element := range value.AsValueSlice() {
		elements[strconv.Itoa(at)] = element
	}
	return elements
}

// likeliest returns the edit that gives the part at a path its value. Among equals, a later file wins.
func (e *editedInputs) likeliest(path []string, value cty.Value) (best config.Edit, found bool) {
	highest := unrelated
	for _, name := range e.now.Given().Files {
		for _, edit := range e.editsOf(name, name) {
			if rank := evidenceFor(edit, path, value); rank >= highest {
				best = edit
				highest = rank
			}
		}
	}
	return best, highest > unrelated
}

// evidence is what shows that an edit has changed a part of a variable. A greater one is surer.
type evidence int

const (
	unrelated evidence = iota
	// inResized is a collection on the part's path that has lost rows.
	inResized
	// withinValue and sameValue are a literal elsewhere, which the value has in it, or is.
	withinValue
	sameValue
	// onPath is the part itself, or a value that it is in.
	onPath
)

func evidenceFor(edit config.Edit, path []string, value cty.Value) evidence {
	own, isInput := edit.Path, config.IsValuesFile(edit.Row.Range.Filename)
	if !isInput && own[0] == "inputs" {
		own = own[1:]
		isInput = true
	}
	leads := isInput && len(own) <= len(path) && slices.Equal(own, path[:len(own)])
	literal, isLiteral := config.Literal(edit.Expr)
	text, _ := config.TextOf(value)
	switch {
	case leads && (!edit.Resized || len(own) == len(path)):
		return onPath
	case leads:
		return inResized
	case isInput || !isLiteral || literal == "":
		return unrelated
	case literal == text:
		return sameValue
	case strings.Contains(text, literal):
		return withinValue
	}
	return unrelated
}

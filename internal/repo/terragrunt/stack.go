package terragrunt

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// The units of a stack are not in the repository. From this block in live/terragrunt.stack.hcl,
//
//	unit "app" {
//	  source = "../units/app"
//	  path   = "app"
//	  values = { zones = 2 }
//	}
//
// Terragrunt copies units/app to live/.terragrunt-stack/app, and evaluates it there. A stack block does the same with
// another stack. We copy nothing: the unit has the name that it would get, and a name in the copy is read from the
// source.

const (
	stackFile = "terragrunt.stack.hcl"
	stackDir  = ".terragrunt-stack"
	// maxStackDepth ends a stack that holds itself, and maxComponents one that doubles at each level.
	maxStackDepth = 8
	maxComponents = 5000
)

// IsStackFile reports whether a file of this name declares units.
func IsStackFile(name string) bool { return filepath.Base(name) == stackFile }

// component is a unit or stack block, with the scope of the file that it is written in.
type component struct {
	*hclsyntax.Block
	scope *scope
}

// copied is a folder that a component generates.
type copied struct {
	component
	// source is "" when it would have to be downloaded, or cannot be told.
	dir, source string
}

// Stack is what a stack file generates, with the stacks in it.
type Stack struct {
	// Units are the names that the files of its units would have, and Unread those whose source is not here.
	Units, Unread []string
	// Templates are the files that it copies, which are not applied where they stand.
	Templates []string
}

// ReadStack evaluates a stack file. An error says that the file itself cannot be read.
func ReadStack(files config.Files, name string) (Stack, error) {
	r := newReader(files, name)
	if _, err := r.body(name); err != nil {
		return Stack{}, err
	}
	r.expand(filepath.Dir(name), 0, func(string) bool { return true })
	var stack Stack
	for _, made := range r.copies {
		file := map[string]string{"unit": unitFile, "stack": stackFile}[made.Type]
		if made.source == "" {
			stack.Unread = append(stack.Unread, filepath.Join(made.dir, file))
			continue
		}
		stack.Templates = append(stack.Templates, filepath.Join(made.source, file))
		if made.Type == "unit" {
			stack.Units = append(stack.Units, filepath.Join(made.dir, file))
		}
	}
	return stack, nil
}

// findCopy looks for the stack that generates the unit, and notes the copies that lead to it.
func (r *reader) findCopy() {
	own := filepath.Dir(r.unit)
	for dir := range r.upwards(r.name(own, "..")) {
		if _, err := r.files.Stat(filepath.Join(dir, stackFile)); err != nil {
			continue
		}
		r.expand(dir, 0, func(dir string) bool { return filepath.IsLocal(config.Relative(dir, own)) })
		if r.copyAt(own) != nil {
			return
		}
		r.copies = nil
	}
}

// expand notes the copies that the stack in a folder makes in the wanted folders.
func (r *reader) expand(dir string, depth int, wanted func(dir string) bool) {
	for _, c := range r.components(dir) {
		if c.scope.argument(c.Body, "enabled").RawEquals(cty.False) {
			continue
		}
		into, known := r.destination(c, dir)
		if !wanted(into) {
			continue
		}
		made := copied{component: c, dir: into}
		if known && depth < maxStackDepth && len(r.copies) < maxComponents {
			made.source, _ = r.localSource(dir, c.scope.argument(c.Body, "source"))
		}
		r.copies = append(r.copies, made)
		if made.Type == "stack" && made.source != "" {
			r.expand(made.dir, depth+1, wanted)
		}
	}
}

// components returns those of the stack in a folder. One in the autoinclude of the block that generated the stack takes
// the place of its namesake.
func (r *reader) components(dir string) []component {
	all := map[string]component{}
	add := func(body *hclsyntax.Body, s *scope) {
		for _, block := range slices.Concat(blocks(body, "unit"), blocks(body, "stack")) {
			all[block.Type+" "+strings.Join(block.Labels, "")] = component{block, s}
		}
	}
	name := filepath.Join(dir, stackFile)
	if body, err := r.body(name); err == nil {
		s := r.newScope(name)
		s.evaluateLocals(body)
		add(body, s)
	}
	if made := r.copyAt(dir); made != nil {
		for _, block := range blocks(made.Body, "autoinclude") {
			add(block.Body, made.scope)
		}
	}
	return lists.Map(slices.Sorted(maps.Keys(all)), func(key string) component { return all[key] })
}

// destination returns the folder that a component generates. If its path is unknown, its label stands in.
func (r *reader) destination(c component, stack string) (dir string, known bool) {
	into := filepath.Join(stack, stackDir)
	if c.scope.argument(c.Body, "no_dot_terragrunt_stack").RawEquals(cty.True) {
		into = stack
	}
	path, known := config.TextOf(c.scope.argument(c.Body, "path"))
	if !known {
		path = strings.Join(c.Labels, "")
	}
	return r.name(into, path), known
}

func (r *reader) copyAt(dir string) *copied {
	isThere := func(made copied) bool { return made.dir == dir && made.source != "" }
	if at := slices.IndexFunc(r.copies, isThere); at >= 0 {
		return &r.copies[at]
	}
	return nil
}

// saved returns the name under which a file is in the repository.
func (r *reader) saved(name string) string {
	for _, made := range slices.Backward(r.copies) {
		if rest := config.Relative(made.dir, name); made.source != "" && filepath.IsLocal(rest) {
			return filepath.Join(made.source, rest)
		}
	}
	return name
}

// valuesIn returns what the files of a folder know as values.
func (r *reader) valuesIn(dir string) cty.Value {
	if _, seen := r.values[dir]; !seen {
		// This is what a cycle finds.
		r.values[dir] = cty.DynamicVal
		r.values[dir] = r.readValues(dir)
	}
	return r.values[dir]
}

func (r *reader) readValues(dir string) cty.Value {
	made := r.copyAt(dir)
	if made != nil && made.Body.Attributes["values"] != nil {
		return made.scope.argument(made.Body, "values")
	}
	if name := filepath.Join(dir, "terragrunt.values.hcl"); r.exists(name) {
		if values, err := r.files.ReadValues(r.saved(name)); r.mayUse(r.saved(name), false) && err == nil {
			return cty.ObjectVal(values)
		}
	} else if made != nil {
		return cty.EmptyObjectVal
	}
	// It may be a template, which a stack in another repository gives its values.
	return cty.DynamicVal
}

package config

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Which modules does an edit of a data file concern? That has to be told for a whole repository, so without following
// each instance of each block. And often only a part of a path is static:
//
//	file("${path.module}/policies/${each.key}.json")
//
// So a path is worked out part by part, with a gap for each part that is not known, and this one matches every .json
// file below policies. A pattern may match too much, which costs only the check of one more module.

// Pattern stands for the files that one call of file(), or of a function like it, may read.
type Pattern struct {
	// Dir is the folder that they are in or below, named as among Files.
	Dir string
	// parts are what is known of the rest of the name. Anything may stand between two of them.
	parts []string
}

// gap stands in a path for a part that cannot be told. No file has it in its name.
const gap = "\x00"

func newPattern(name string) Pattern {
	known, _, _ := strings.Cut(name, gap)
	dir, _ := filepath.Split(known)
	return Pattern{filepath.Clean(dir), strings.Split(name[len(dir):], gap)}
}

// PatternWithGaps returns the pattern of a path from a folder, with a gap between each two of its parts.
func PatternWithGaps(dir string, parts []string) Pattern {
	return newPattern(Join(dir, filepath.FromSlash(strings.Join(parts, gap))))
}

// Exact returns the name of the file, if the pattern stands for just one.
func (p Pattern) Exact() (string, bool) { return filepath.Join(p.Dir, p.parts[0]), len(p.parts) == 1 }

// Matches reports whether the call may read a file, named from Dir.
func (p Pattern) Matches(name string) bool {
	rest, ok := strings.CutPrefix(name, p.parts[0])
	if len(p.parts) == 1 || !ok {
		return ok && rest == ""
	}
	last := len(p.parts) - 1
	for _, part := range p.parts[1:last] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, p.parts[last])
}

// Fillings returns each text without a slash that, in every gap, makes the pattern the name of a file.
func (p Pattern) Fillings(files Files) []string {
	if len(p.parts) == 1 {
		return nil
	}
	end, _, _ := strings.Cut(filepath.ToSlash(p.parts[1]), "/")
	// A folder that cannot be read has no file.
	entries, _ := files.ReadDir(p.Dir)
	var texts []string
	for _, entry := range entries {
		rest, starts := strings.CutPrefix(entry.Name(), p.parts[0])
		if text, ends := strings.CutSuffix(rest, end); starts && ends && text != "" && text[0] != '.' {
			if _, err := files.Stat(p.Filled(text)); err == nil {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// Filled returns the name that has a text in each gap.
func (p Pattern) Filled(text string) string { return filepath.Join(p.Dir, strings.Join(p.parts, text)) }

// PatternsOf is Patterns for one call, of any function.
func (t *Tree) PatternsOf(module *Module, call *hclsyntax.FunctionCallExpr, inputs Inputs) []Pattern {
	if !readsFile(call) {
		return nil
	}
	return lists.Map(t.namesRead(t.staticText(inputs), module, call), newPattern)
}

// namesRead returns the names, with gaps, that a call of a file function may read.
func (t *Tree) namesRead(static StaticText, module *Module, call *hclsyntax.FunctionCallExpr) []string {
	return lists.Map((&speller{static, maxSpellingSteps}).paths(module, call), t.Path)
}

// Patterns returns the files that the configuration may read under any of some inputs, without interpreting it. A path
// of which nothing is known is taken to lead into the root module's folder.
func (t *Tree) Patterns(inputs []Inputs) []Pattern {
	calls := map[*Folder][]*hclsyntax.FunctionCallExpr{}
	for _, folder := range t.Folders() {
		calls[folder] = folder.fileCalls()
	}
	var names []string
	for _, given := range inputs {
		static := t.staticText(given)
		for _, module := range t.Modules {
			for _, call := range calls[module.Folder] {
				names = append(names, t.namesRead(static, module, call)...)
			}
		}
	}
	slices.Sort(names)
	return lists.Map(slices.Compact(names), newPattern)
}

func readsFile(call *hclsyntax.FunctionCallExpr) bool {
	return len(call.Args) > 0 && (strings.HasPrefix(call.Name, "file") || call.Name == "templatefile")
}

func (f *Folder) fileCalls() []*hclsyntax.FunctionCallExpr {
	var calls []*hclsyntax.FunctionCallExpr
	f.Visit([]string{"file"}, func(node hclsyntax.Node) {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && readsFile(call) {
			calls = append(calls, call)
		}
	})
	return calls
}

// speller writes out the paths that an expression may give, with gaps.
type speller struct {
	text  StaticText
	steps int
}

const (
	maxSpellingSteps = 200
	maxSpellings     = 16
)

var (
	formatVerb = regexp.MustCompile(`%[^a-zA-Z]*[a-zA-Z]`)
	wildcard   = regexp.MustCompile(`\*\*/|[*?]|\{.*\}|\[.*\]`)
)

// paths returns the paths that a call of a file function may be given.
func (s *speller) paths(module *Module, call *hclsyntax.FunctionCallExpr) []string {
	paths := s.spell(module, call.Args[0])
	if call.Name != "fileset" || len(call.Args) < 2 {
		return paths
	}
	globs := s.spell(module, call.Args[1])
	for i, glob := range globs {
		globs[i] = "/" + wildcard.ReplaceAllString(glob, gap)
	}
	return product(paths, globs)
}

func (s *speller) spell(module *Module, expr hclsyntax.Expression) []string {
	if s.steps--; s.steps < 0 {
		return []string{gap}
	}
	if text, known := s.text(module, expr); known {
		return []string{text}
	}
	switch expr := Unwrap(expr).(type) {
	case *hclsyntax.TemplateExpr:
		spellings := []string{""}
		for _, part := range expr.Parts {
			spellings = product(spellings, s.spell(module, part))
		}
		return spellings
	case *hclsyntax.ConditionalExpr:
		return append(s.spell(module, expr.TrueResult), s.spell(module, expr.FalseResult)...)
	case *hclsyntax.FunctionCallExpr:
		return s.spellCall(module, expr)
	case *hclsyntax.ScopeTraversalExpr:
		if ref := ParseRef(expr.Traversal); len(ref.Rest) == 0 {
			if where, definition := module.Definition(ref); definition != nil {
				return s.spell(where, definition.Expr)
			}
		}
	}
	return []string{gap}
}

func (s *speller) spellCall(module *Module, call *hclsyntax.FunctionCallExpr) []string {
	var spellings []string
	switch call.Name {
	case "abspath", "pathexpand", "coalesce", "try":
		for _, argument := range call.Args {
			spellings = append(spellings, s.spell(module, argument)...)
		}
	case "format":
		for i, argument := range call.Args {
			if i == 0 {
				spellings = s.spell(module, argument)
			} else {
				spellings = fill(spellings, s.spell(module, argument)[0])
			}
		}
	}
	if len(spellings) == 0 {
		return []string{gap}
	}
	return spellings
}

// fill puts a text in the place of the first verb of each format.
func fill(formats []string, text string) []string {
	for i, format := range formats {
		if at := formatVerb.FindStringIndex(format); at != nil {
			formats[i] = format[:at[0]] + text + format[at[1]:]
		}
	}
	return formats
}

func product(starts, ends []string) []string {
	if len(starts)*len(ends) > maxSpellings {
		ends = []string{gap}
	}
	var all []string
	for _, start := range starts {
		for _, end := range ends {
			all = append(all, start+end)
		}
	}
	return all
}

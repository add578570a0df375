package terragrunt

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// reader reads one unit, and the files that it takes in.
type reader struct {
	in       *lang.Interpreter
	files    config.Files
	unit     string
	read     map[string]bool
	included []string
	// configs has the results of read_terragrunt_config.
	configs map[string]lang.Value
	// copies are the folders that stacks generate, the outermost first, and values has the values of each folder.
	copies []copied
	values map[string]cty.Value
	// used has the files whose content was wanted, and for each whether it holds values. With withholdsSecrets, those
	// that are secret cannot be read.
	used             map[string]bool
	withholdsSecrets bool
	// asking is set during an evaluation, and limit is as Unit.Limit.
	asking bool
	limit  lang.Limit
	// unknown has the inputs that are not wholly known, and dependencyPaths the config_path of each label.
	unknown         []unknownInput
	dependencyPaths map[string]string
	// linking is set when the unit's links to others are wanted.
	linking *linking
}

func newReader(files config.Files, unit string) *reader {
	return &reader{
		in: lang.NewForDialects(), files: files, unit: unit,
		read: map[string]bool{}, used: map[string]bool{}, dependencyPaths: map[string]string{},
		configs: map[string]lang.Value{}, values: map[string]cty.Value{},
	}
}

// name returns the name among the files of a path that is written in a folder.
func (r *reader) name(dir, written string) string {
	return r.files.Name(r.files.Locate(config.Join(dir, written)))
}

func (r *reader) exists(name string) bool {
	name = r.saved(name)
	r.read[name] = true
	_, err := r.files.Stat(name)
	return err == nil
}

// settings is what one file says, or several that are merged.
type settings struct {
	locals lang.Value
	inputs cty.Value
	// open is set when there may be more inputs.
	open bool
	// source is null when it is not set.
	source    cty.Value
	extras    []extra
	generates map[string]generated
	// notCopied has the patterns of exclude_from_copy.
	notCopied []string
	// skip is null, and exclusion nil, when they are not set.
	skip      cty.Value
	exclusion *exclusion
}

// exclusion is an exclude block.
type exclusion struct {
	holds   bool
	actions []string
}

// isSkipped reports whether no apply runs the unit.
func (s settings) isSkipped() bool {
	excluded := s.exclusion != nil && s.exclusion.holds &&
		hasAny(s.exclusion.actions, "apply", "all", "all_except_output")
	return excluded || s.skip.RawEquals(cty.True)
}

// unknownSettings stands for a file that cannot be read.
var unknownSettings = settings{
	locals: lang.Anything, inputs: cty.DynamicVal, source: cty.DynamicVal, skip: cty.DynamicVal,
	extras: []extra{{overrides: true}},
}

// value is what another file sees of the settings.
func (s settings) value() lang.Value {
	if s.open {
		s.inputs = cty.DynamicVal
	}
	generates := map[string]cty.Value{}
	for label, file := range s.generates {
		generates[label] = file.arguments
	}
	unknown := lang.Ready(lang.Anything)
	return lang.ObjectOf(map[string]*lang.Thunk{
		"locals":       lang.Ready(s.locals),
		"inputs":       lang.Ready(fromCty(s.inputs)),
		"terraform":    lang.Ready(fromCty(cty.ObjectVal(map[string]cty.Value{"source": s.source}))),
		"generate":     lang.Ready(fromCty(cty.ObjectVal(generates))),
		"dependency":   unknown,
		"remote_state": unknown,
	})
}

func (r *reader) body(name string) (*hclsyntax.Body, error) {
	name = r.saved(name)
	if !r.mayUse(name, false) {
		return nil, errWithheld
	}
	file, err := r.files.Parse(name)
	if err != nil {
		return nil, err
	}
	body, native := file.Body.(*hclsyntax.Body)
	if !native {
		return nil, errNotNative
	}
	return body, nil
}

var errNotNative = errors.New("only Terragrunt's native syntax is read")

// include is an include block, with the file that it names.
type include struct {
	label, file, strategy string
	settings              settings
}

// evaluate returns the settings of a file, merged with those of the files that it includes.
func (r *reader) evaluate(name string) (settings, error) {
	body, err := r.body(name)
	if err != nil {
		return settings{}, err
	}
	own := r.newScope(name)
	for _, block := range blocks(body, "include") {
		own.includes = append(own.includes, r.include(name, block))
	}
	merged := own.settings(body)
	// A later include overrides an earlier one, and the file itself overrides both.
	for _, included := range slices.Backward(own.includes) {
		merged = included.under(merged)
	}
	return merged, nil
}

// evaluateUnit returns the settings of the unit, over which its autoinclude is merged: the block in the stack that
// generates it, or else the file that Terragrunt makes of such a block.
func (r *reader) evaluateUnit() (settings, error) {
	r.findCopy()
	own, err := r.evaluate(r.unit)
	if err != nil {
		return own, err
	}
	dir := filepath.Dir(r.unit)
	if made := r.copyAt(dir); made != nil {
		for _, block := range blocks(made.Body, "autoinclude") {
			return include{settings: own}.under(made.scope.settings(block.Body)), nil
		}
	}
	if name := filepath.Join(dir, "terragrunt.autoinclude.hcl"); r.exists(name) {
		above, err := r.evaluate(name)
		if err != nil {
			return own, err
		}
		return include{settings: own}.under(above), nil
	}
	return own, nil
}

// include evaluates an included file as a part of the one that includes it. It cannot include another.
func (r *reader) include(from string, block *hclsyntax.Block) include {
	outer := r.newScope(from)
	included := include{label: strings.Join(block.Labels, ""), settings: unknownSettings}
	included.strategy, _ = config.TextOf(outer.argument(block.Body, "merge_strategy"))
	written, known := config.TextOf(outer.argument(block.Body, "path"))
	if !known {
		return included
	}
	included.file = r.name(filepath.Dir(from), written)
	r.included = append(r.included, r.saved(included.file))
	if body, err := r.body(included.file); err == nil {
		inner := r.newScope(from)
		inner.includes, inner.dir = []include{included}, filepath.Dir(included.file)
		included.settings = inner.settings(body)
	}
	return included
}

// under returns the settings of the including file, with the included ones merged in.
func (i include) under(own settings) settings {
	if i.strategy == "no_merge" {
		return own
	}
	if own.source.IsNull() {
		own.source = i.settings.source
	}
	if own.skip.IsNull() {
		own.skip = i.settings.skip
	}
	if own.exclusion == nil {
		own.exclusion = i.settings.exclusion
	} else if i.strategy == "deep" && len(own.exclusion.actions) == 0 && i.settings.exclusion != nil {
		own.exclusion = &exclusion{own.exclusion.holds, i.settings.exclusion.actions}
	}
	own.extras = mergeExtras(i.settings.extras, own.extras)
	own.notCopied = slices.Concat(i.settings.notCopied, own.notCopied)
	for label, file := range i.settings.generates {
		if _, replaced := own.generates[label]; !replaced {
			own.generates[label] = file
		}
	}
	// An input that may be set above hides the one below.
	if isTable(own.inputs) && !own.open {
		own.inputs = mergeInputs(i.settings.inputs, own.inputs, i.strategy == "deep")
		own.open = i.settings.open || !isTable(i.settings.inputs)
	}
	return own
}

// mergeInputs lays a table over another, which may be unknown. A deep merge also merges the values in them.
func mergeInputs(below, above cty.Value, deep bool) cty.Value {
	merged, absent := map[string]cty.Value{}, cty.DynamicVal
	if isTable(below) {
		maps.Copy(merged, below.AsValueMap())
		absent = cty.NullVal(cty.DynamicPseudoType)
	}
	for name, value := range above.AsValueMap() {
		earlier, both := merged[name]
		if !both {
			earlier = absent
		}
		if deep {
			value = mergeDeeply(earlier, value)
		}
		merged[name] = value
	}
	return cty.ObjectVal(merged)
}

func mergeDeeply(below, above cty.Value) cty.Value {
	switch {
	case !below.IsKnown() && !above.Type().IsPrimitiveType():
		return cty.DynamicVal
	case isSequence(below) && isSequence(above):
		return cty.TupleVal(append(below.AsValueSlice(), above.AsValueSlice()...))
	case isTable(below) && isTable(above):
		return mergeInputs(below, above, true)
	}
	return above
}

func blocks(body *hclsyntax.Body, blockType string) []*hclsyntax.Block {
	return lists.Filter(body.Blocks, func(block *hclsyntax.Block) bool { return block.Type == blockType })
}

// settings evaluates what one file says itself.
func (s *scope) settings(body *hclsyntax.Body) settings {
	own := settings{locals: s.evaluateLocals(body), source: cty.NullVal(cty.String)}
	s.noteLinks(body)
	own.inputs = s.inputs(body)
	for _, block := range blocks(body, "terraform") {
		own.source = s.argument(block.Body, "source")
		own.notCopied, _ = texts(s.argument(block.Body, "exclude_from_copy"))
		for _, extra := range blocks(block.Body, "extra_arguments") {
			own.extras = append(own.extras, s.extra(extra))
		}
	}
	own.generates = s.generates(body)
	own.skip = s.argument(body, "skip")
	for _, block := range blocks(body, "exclude") {
		holds, _ := config.TextOf(s.argument(block.Body, "if"))
		actions, _ := texts(s.argument(block.Body, "actions"))
		own.exclusion = &exclusion{holds == "true", actions}
	}
	return own
}

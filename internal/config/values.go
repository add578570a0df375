package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Values are the values that one file, or several laid over each other, give to variables.
type Values map[string]cty.Value

// Pick returns the values of those of the named variables that are set. It has the form of Inputs.Variables.
func (v Values) Pick(names []string) map[string]cty.Value {
	picked := map[string]cty.Value{}
	for _, name := range names {
		if value, set := v[name]; set {
			picked[name] = value
		}
	}
	return picked
}

// ErrNotText is a tfvars file that is as git-crypt or sops leaves it for those who lack the key.
var ErrNotText = errors.New("the file is encrypted, or not in UTF-8")

// ReadValues reads a tfvars file. A value that is not a constant is unknown.
func (f Files) ReadValues(name string) (Values, error) {
	read, err := f.read(name, whileInUse)
	if err != nil {
		return nil, err
	}
	if slices.Contains(read.text, 0) {
		return nil, fmt.Errorf("%s: %w", name, ErrNotText)
	}
	file, err := read.parse()
	if err != nil {
		return nil, withoutQuotes(err)
	}
	attributes, diags := file.Body.JustAttributes()
	if diags.HasErrors() {
		return nil, withoutQuotes(diags)
	}
	values := Values{}
	for name, attribute := range attributes {
		values[name] = f.Constant(attribute.Expr)
	}
	if record, has := values["sops"]; has && record.Type().IsObjectType() && record.Type().HasAttribute("version") {
		return nil, fmt.Errorf("%s: %w", name, ErrNotText)
	}
	return values, nil
}

// Object returns the values as one.
func (v Values) Object() cty.Value { return cty.ObjectVal(v) }

// IsAutomatic reports whether the engines load a tfvars file of this name unasked, when it is in the root module.
func IsAutomatic(name string) bool {
	stem := splitName(filepath.Base(name)).stem
	return IsValuesFile(name) && (stem == "terraform" || strings.HasSuffix(stem, ".auto"))
}

// AutomaticFiles returns the tfvars files that the engines load unasked. A later one wins.
func (t *Tree) AutomaticFiles() []string { return t.Files().AutomaticFiles(t.Dir) }

// AutomaticFiles returns the tfvars files that the engines load unasked when they run in a folder, over which some
// others may have been copied.
func (f Files) AutomaticFiles(dirs ...string) []string {
	files := map[string]string{}
	for _, dir := range dirs {
		// A folder that exists only in an editor has none.
		entries, _ := f.ReadDir(dir)
		for _, entry := range entries {
			if !entry.IsDir() && IsAutomatic(entry.Name()) {
				files[entry.Name()] = filepath.Join(dir, entry.Name())
			}
		}
	}
	var first, rest []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if splitName(name).stem == "terraform" {
			first = append(first, files[name])
		} else {
			rest = append(rest, files[name])
		}
	}
	return slices.Concat(first, rest)
}

// automaticValues gives what TF_VAR_ variables and the automatic files set. If a file is broken, it may set anything.
func (t *Tree) automaticValues(names []string) map[string]cty.Value {
	values := t.ProcessValues()
	for _, name := range t.AutomaticFiles() {
		layer, err := t.Files().ReadValues(name)
		if err != nil {
			return Unknown(names)
		}
		maps.Copy(values, layer)
	}
	return values.Pick(names)
}

// Unknown returns the values of variables that are set, to nobody knows what.
func Unknown(names []string) Values {
	values := Values{}
	for _, name := range names {
		values[name] = cty.DynamicVal
	}
	return values
}

// ProcessValues returns what TF_VAR_ variables set.
func (t *Tree) ProcessValues() Values {
	values := Values{}
	for _, variable := range os.Environ() {
		if assignment, ours := strings.CutPrefix(variable, "TF_VAR_"); ours {
			name, text, _ := strings.Cut(assignment, "=")
			values[name] = t.ParseValue(name, text)
		}
	}
	return values
}

// Default returns that of a root variable, which is unknown if there is none.
func (t *Tree) Default(name string) cty.Value {
	if written := t.Root.Variables[name].Attribute("default"); written != nil {
		return t.Files().Constant(written.Expr)
	}
	return cty.DynamicVal
}

// TakesText reports whether a root variable takes the text of a flag or of the environment as a string. If not, its
// type asks for an expression, or it is declared where we cannot see it.
func (t *Tree) TakesText(name string) bool {
	declared := t.Root.Variables[name].Attribute("type")
	if declared == nil {
		return t.Root.Variables[name] != nil
	}
	return slices.Contains([]string{"string", "number", "bool"}, declared.Keyword())
}

// ParseValue reads the text that a flag or the environment gives to a root variable.
func (t *Tree) ParseValue(name, text string) cty.Value {
	if t.TakesText(name) {
		return cty.StringVal(text)
	}
	value := cty.DynamicVal
	if expr, diags := parseExpression([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
		value = t.Files().Constant(expr)
	}
	// Whatever type an unseen declaration has, text that is no expression can only be a string.
	if !value.IsKnown() && t.Root.Variables[name] == nil {
		return cty.StringVal(text)
	}
	return value
}

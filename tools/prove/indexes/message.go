package indexes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// change is one part of the input that a message names: a variable, or a part of one, and its value as HCL.
type change struct{ path, value string }

const theWorkspace = "the workspace"

// unlisted stands in where a message says only what a string is not. No configuration has it.
const unlisted = `"unlisted"`

// withheld is what a message has in place of a value that could give away something from tfvars.
const withheld = "(not shown, as it may be secret)"

var changeSyntax = regexp.MustCompile(`^(the workspace|\S+) (?:is set|is not .*|is none of .*|(?:=|is) (.*))$`)

func changesIn(message string) ([]change, error) {
	_, rest, _ := strings.Cut(message, " when ")
	clause, _, found := strings.Cut(rest, ", and then ")
	if !found {
		return nil, fmt.Errorf("no input is named in %q", message)
	}
	var changes []change
	for part := range strings.SplitSeq(clause, " and ") {
		match := changeSyntax.FindStringSubmatch(part)
		if match == nil {
			return nil, fmt.Errorf("%q gives nothing a value", part)
		}
		changes = append(changes, change{match[1], cmp.Or(match[2], unlisted)})
	}
	return changes, nil
}

// named reads the input out of a message, as a user would who makes its changes to the inputs as given. Where a value is
// withheld, it returns one input for each value of that variable's domain.
func (c Case) named(message string) ([]input, error) {
	changes, err := changesIn(message)
	if err != nil {
		return nil, err
	}
	in := c.asGiven()
	var hidden []rootVariable
	for _, changed := range changes {
		if changed.path == theWorkspace {
			in.workspace = strings.Trim(changed.value, `"`)
			continue
		}
		v, steps, err := c.variableAt(changed.path)
		if err != nil {
			return nil, err
		}
		if changed.value == withheld {
			hidden = append(hidden, v)
		} else if in.values[v.name], err = v.with(cmp.Or(in.values[v.name], v.fallback, "{}"), steps, changed.value); err != nil {
			return nil, fmt.Errorf("%s cannot be set to %s: %w", changed.path, changed.value, err)
		}
	}
	readings := []input{in}
	for _, v := range hidden {
		readings = v.vary(readings)
	}
	return readings, nil
}

func (c Case) variableAt(path string) (rootVariable, hcl.Traversal, error) {
	if steps, diags := hclsyntax.ParseTraversalAbs([]byte(path), path, hcl.InitialPos); !diags.HasErrors() {
		if at := slices.IndexFunc(c.variables, func(v rootVariable) bool { return v.name == steps.RootName() }); at >= 0 {
			return c.variables[at], steps[1:], nil
		}
	}
	return rootVariable{}, nil, fmt.Errorf("%q is no variable of the root module", path)
}

// with returns a value of the variable with one part replaced. It is spelt as in the domain if it is in it, so that
// it is not planned twice.
func (v rootVariable) with(whole string, steps hcl.Traversal, part string) (string, error) {
	before, err := parseValue(whole)
	if err != nil {
		return "", err
	}
	replacement, err := parseValue(part)
	if err != nil {
		return "", err
	}
	after, err := replaced(before, steps, replacement)
	if err != nil {
		return "", err
	}
	for _, known := range v.values {
		if value, err := parseValue(known); err == nil && value.RawEquals(after) {
			return known, nil
		}
	}
	// JSON is HCL too.
	encoded, err := json.Marshal(ctyjson.SimpleJSONValue{Value: after})
	return string(encoded), err
}

func parseValue(text string) (cty.Value, error) {
	expr, diags := hclsyntax.ParseExpression([]byte(text), text, hcl.InitialPos)
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	value, diags := expr.Value(nil)
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	return value, nil
}

func replaced(whole cty.Value, steps hcl.Traversal, part cty.Value) (cty.Value, error) {
	if len(steps) == 0 {
		return part, nil
	}
	var key cty.Value
	switch step := steps[0].(type) {
	case hcl.TraverseAttr:
		key = cty.StringVal(step.Name)
	case hcl.TraverseIndex:
		key = step.Key
	}
	inner, diags := hcl.Index(whole, key, nil)
	// An optional attribute that was left out can be added.
	if adds := len(steps) == 1 && whole.Type().IsObjectType(); diags.HasErrors() && !adds {
		return cty.NilVal, diags
	}
	inner, err := replaced(inner, steps[1:], part)
	if err != nil {
		return cty.NilVal, err
	}
	if whole.Type().IsTupleType() {
		elements := whole.AsValueSlice()
		at, _ := key.AsBigFloat().Int64()
		elements[at] = inner
		return cty.TupleVal(elements), nil
	}
	attributes := map[string]cty.Value{}
	for name, value := range whole.Elements() {
		attributes[name.AsString()] = value
	}
	attributes[key.AsString()] = inner
	return cty.ObjectVal(attributes), nil
}

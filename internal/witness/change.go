package witness

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// This file writes the input of a fault down for a message. A caller's value may be a page long, so it shows only the
// outermost parts that differ from the value as given: settings.size = 0, and not all of settings.

// Change is a new value for an input, or for the one part of it that changes.
type Change struct {
	// Variable is set for a variable, and not for the workspace or an output of a module that was not read.
	Variable bool
	// Path is a name such as zones, settings.size or module.label.enabled. It is "" for the workspace.
	Path string
	// Value is as a tfvars file takes it, or "" when it is too long or would give away a secret.
	Value  string
	Secret bool
	// Other is set when the value is a string that only has to be none of Not. Those are literals, and may be none.
	Other bool
	Not   []string
}

// hiddenKey stands in a path for a key that may not be shown.
const hiddenKey = `["…"]`

// describe writes down the changes, which must be in place, and reports whether the variables' types admit them.
func (s *search) describe(changes []*choice) ([]Change, bool) {
	inputs := inputsOf(changes)
	slices.SortFunc(inputs, byName)
	var described []Change
	for _, in := range inputs {
		// Only elements of any type can have been made up unlike each other.
		if ty := in.cell.ty; ty.HasDynamicTypes() && in.cell.declared {
			if _, err := convert.Convert(ty.Complete(s.write(in.cell, false)), ty.Type); err != nil {
				return nil, false
			}
		}
		described = append(described, s.changesIn(in.cell, in.name)...)
	}
	return described, len(described) > 0
}

// changesIn returns the outermost parts of a cell that differ from the value as given.
func (s *search) changesIn(c *cell, path string) []Change {
	given := c.asGiven()
	isReplaced := c.changed() && !c.keepsItsKeys()
	isChangedSet := c.ty.IsSetType() && c.anyPart((*cell).changed)
	if isReplaced || isChangedSet {
		return []Change{s.changeTo(c, path)}
	}
	var changes []Change
	for _, key := range c.current.keys {
		if added := !slices.Contains(given.keys, key); added {
			changes = append(changes, s.changeTo(s.part(c, key), path+s.step(c, key)))
		} else if part := c.parts[key]; part != nil && part.anyPart((*cell).changed) {
			changes = append(changes, s.changesIn(part, path+s.step(c, key))...)
		}
	}
	return changes
}

// keepsItsKeys reports whether the cell is a map that has some entries as given, and has only gained others.
func (c *cell) keepsItsKeys() bool {
	given := c.asGiven()
	lost := slices.ContainsFunc(given.keys, func(key string) bool { return !slices.Contains(c.current.keys, key) })
	hadEntries := given.keyed && len(given.keys) > 0
	return hadEntries && c.current.keyed && !lost
}

// anyPart reports whether the cell, or one within its present value, passes a test.
func (c *cell) anyPart(test func(*cell) bool) bool {
	passes := func(key string) bool { return c.parts[key] != nil && c.parts[key].anyPart(test) }
	return test(c) || slices.ContainsFunc(c.current.keys, passes)
}

func (s *search) step(c *cell, key string) string {
	switch {
	case !c.current.keyed:
		return "[" + key + "]"
	case !c.ty.IsObjectType() && !s.mayShow(cty.StringVal(key)):
		return hiddenKey
	case hclsyntax.ValidIdentifier(key) && (c.ty.IsObjectType() || c.guessed()):
		return "." + key
	}
	return "[" + config.FormatValue(cty.StringVal(key)) + "]"
}

// A value that is longer than maxWritten is shown with only the attributes that the failure rests on. One that is still
// longer than maxShown is not shown.
const maxWritten, maxShown = 50, 200

func (s *search) changeTo(c *cell, path string) Change {
	change := Change{Variable: c.input.kind == variableInput, Path: path}
	if c.current.madeUp && !c.current.keyed && s.isAnyOther(c) {
		change.Other = true
		for _, name := range s.namesOf(c) {
			if s.tested[name] && s.mayShow(name.constant) {
				change.Not = append(change.Not, config.FormatValue(name.constant))
			}
		}
		if len(change.Not) > 0 || c.asGiven().isBlank() {
			return change
		}
		change.Other = false
	}
	written := s.write(c, false)
	text := config.FormatValue(written)
	if len(text) > maxWritten {
		written = s.write(c, true)
		text = ellipsis.Replace(config.FormatValue(written))
	}
	change.Secret = !s.mayShow(written) || c.anyPart((*cell).givesAwaySecret)
	if !change.Secret && len(text) <= maxShown {
		change.Value = text
	}
	return change
}

// isAnyOther reports whether the failure rests only on what a made-up string is not, and not on what it is.
func (s *search) isAnyOther(c *cell) bool {
	mayBeMadeOfIt := func(v lang.Value) bool {
		text, isText := v.(lang.Text)
		return isText && s.madeUp.isIn(text.S) || lang.ProvenanceOf(v).Sizer == lang.ByInput
	}
	mayMatter := c.untyped() || slices.ContainsFunc(s.failure.operands, mayBeMadeOfIt)
	return !s.invents || !mayMatter
}

// givesAwaySecret reports whether the cell has a string or a number from a value that may not be shown.
func (c *cell) givesAwaySecret() bool {
	option := c.current
	saysNothing := option.madeUp || option.isBlank() || option.constant.Type() == cty.Bool
	if !isSet(option.constant) || saysNothing {
		return false
	}
	isChosenNumber := option.constant.Type() == cty.Number && c.changed()
	isSensitive := c.input.sensitive && !isChosenNumber
	return isSensitive || c.fromOutside()
}

// omitted is the name of an attribute that stands for those left out. It sorts after any real one.
const omitted = "zzzz_omitted"

var ellipsis = strings.NewReplacer(`"`+omitted+`" = null`, "...", omitted+" = null", "...")

// write returns the value of a cell. An optional attribute that is not set is left out, unless its being null is what
// fails. With short, so is any attribute that the failure does not rest on.
func (s *search) write(c *cell, short bool) cty.Value {
	if c.current.open {
		return cty.NullVal(cty.DynamicPseudoType)
	} else if isSet(c.current.constant) {
		return c.current.constant
	}
	var elements []cty.Value
	attributes := map[string]cty.Value{}
	for _, key := range c.current.keys {
		part := s.part(c, key)
		inOperands := slices.Contains(s.failure.log, &part.current.read)
		failsAsNull := inOperands && part.current.isNull()
		matters := inOperands || slices.Contains(s.failure.guardLog, &part.current.read)
		switch isObject := c.ty.IsObjectType(); {
		case isObject && part.isUnset(key) && !failsAsNull:
		case isObject && short && !matters:
			attributes[omitted] = cty.NullVal(cty.DynamicPseudoType)
		default:
			attributes[key] = s.write(part, short)
			elements = append(elements, attributes[key])
		}
	}
	if c.current.keyed {
		return cty.ObjectVal(attributes)
	}
	return cty.TupleVal(elements)
}

// isUnset reports whether the cell is an optional attribute of that name which nothing gives a value.
func (c *cell) isUnset(name string) bool {
	return c.parent.ty.AttributeOptional(name) && c.borrowed && !c.anyPart((*cell).changed)
}

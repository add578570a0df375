package plan

import (
	"cmp"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
)

// Feed is an argument, or text from which one takes its value: a local, a default, an output or a module's argument.
type Feed struct {
	// Module is the one in which it is written.
	Module  *config.Module
	Written *config.Attribute
	// Whole is set when Written is only a row of it. Outside is set when that stands in a file of values, and Module is
	// then the root.
	Whole   *config.Attribute
	Outside bool
}

// editBehind returns the text that sets off what happens to an object, and the instances that pass it on. For an object
// that goes, that is the count or for_each.
func (c *Comparer) editBehind(o *Object) ([]Link, Feed) {
	switch {
	case o.Cause.Argument != nil:
		return c.trace(o)
	case (o.After == nil || o.Action == Unknown) && o.Declared != nil && o.Declared.Block.Repetition() != nil:
		return nil, c.EditOf(o, catalog.Path{o.Declared.Block.Repetition().Name})
	}
	return nil, Feed{}
}

// EditOf returns the text that was changed to give an argument of a resource its new value: the argument itself, or
// else the nearest local, default or module argument behind it that reads differently in the base. When the cause lies
// outside the source, as in tfvars, that is the argument again. Its Written is nil if it has been taken away.
func (c *Comparer) EditOf(o *Object, path catalog.Path) Feed {
	if o.Declared == nil {
		return Feed{}
	}
	itself := textAt(o.Declared, path)
	if o.Before == nil {
		return itself
	}
	return c.blame(textAt(o.Before.Resource, path), itself)
}

// blame returns the nearest edit behind an argument, or else the argument.
func (c *Comparer) blame(was, is Feed) Feed {
	return cmp.Or(c.blamed.nearest(textPair{was: was, is: is}).Feed, is)
}

// textAt is Written for a resource.
func textAt(r *config.Resource, path catalog.Path) Feed {
	return textIn(r.Module, Written(r.Block, path))
}

// Written returns where a block writes the first steps of a path, as deep as they can be followed, or nil.
func Written(block *config.Block, path catalog.Path) *config.Attribute {
	if len(path) == 0 || block == nil {
		return nil
	} else if path[0] == triggerArgument {
		return block.Nested("lifecycle").Attribute(triggerArgument)
	}
	if written := block.Attribute(path[0]); written != nil {
		return written
	}
	for _, nested := range block.AllNested(path[0]) {
		if written := Written(nested, path[1:]); written != nil {
			return written
		}
	}
	return nil
}

package plan

// A plan leaves updates Unknown unless it is asked for them. This file answers a detector that needs only a few
// arguments of an object that both revisions have.

import (
	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// MayChange reports whether the apply may change a top-level argument of an object.
func (c *Comparer) MayChange(o *Object, name string) bool {
	return !o.Paired() || !c.Holds(func() bool {
		before, after := c.Base.Lang.Body(o.Before), c.Now.Lang.Body(o.After)
		return c.differ(o.Before, o.After).field(catalog.Path{name}, before, after).most == NoOp
	})
}

// Arguments returns the old and the new arguments of an object, as its provider sees them, for a condition on a change.
func (c *Comparer) Arguments(o *Object) catalog.Subject { return c.differ(o.Before, o.After).subject() }

// Changes reports whether an argument surely goes from one value to another, where both revisions write it once.
func (c *Comparer) Changes(o *Object, path catalog.Path) bool {
	if c.differ(o.Before, o.After).ignores(path...) {
		return false
	}
	before, after := c.Base.Lang.At(c.Base.Lang.Body(o.Before), path), c.Now.Lang.At(c.Now.Lang.Body(o.After), path)
	if len(before) != 1 || len(after) != 1 || lang.IsAbsent(before[0]) || lang.IsAbsent(after[0]) {
		return false
	}
	// What is unknown at plan differs for a provider, but may turn out as it was.
	return c.pending(after[0]) == nil && c.differ(o.Before, o.After).value(path, before[0], after[0]).least > NoOp
}

// BlockArguments is Arguments for each nested block that both revisions have, with one known value of a key in it. A
// path into blocks of that type reads only the one.
func (c *Comparer) BlockArguments(o *Object, key catalog.Path) (subjects []catalog.Subject) {
	blockType, whole := key[:len(key)-1], c.Arguments(o)
	if c.differ(o.Before, o.After).ignores(blockType...) {
		return nil
	}
	within := func(block, elsewhere catalog.Reader) catalog.Reader {
		return func(path catalog.Path) []catalog.Value {
			if len(path) > len(blockType) && isUnder(path, blockType) {
				return block(path[len(blockType):])
			}
			return elsewhere(path)
		}
	}
	before := c.Base.blocksBy(o.Before, key)
	for name, block := range c.Now.blocksBy(o.After, key) {
		if old := before[name]; old != nil {
			subjects = append(subjects, catalog.Subject{
				Old: within(c.Base.View.ReaderIn(o.Before.Resource, old), whole.Old),
				New: within(c.Now.View.ReaderIn(o.After.Resource, block), whole.New),
			})
		}
	}
	return subjects
}

func (r Revision) blocksBy(instance *lang.Instance, key catalog.Path) map[string]*lang.Object {
	blocks := map[string]*lang.Object{}
	for _, block := range r.Blocks(instance, key[:len(key)-1]...) {
		if name, known := lang.TextOf(r.Lang.ValueOf(block, key[len(key)-1])); known {
			blocks[name] = block
		}
	}
	return blocks
}

// Blocks returns the nested blocks that an instance surely has at a path.
func (r Revision) Blocks(instance *lang.Instance, path ...string) (blocks []*lang.Object) {
	for _, value := range r.listed(r.Lang.ValueAt(instance, path...)) {
		if block, is := value.(*lang.Object); is {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// MayReplace reports whether the object may be replaced for another reason than an edit of one argument, which may be
// nil. Arguments of which the catalogue knows nothing do not count.
func (c *Comparer) MayReplace(o *Object, apartFrom catalog.Path) bool {
	if c.replacing(o).most < Replace {
		return false
	}
	return apartFrom == nil || !c.Holds(func() bool {
		d := c.differ(o.Before, o.After)
		isOther := func(name string) bool { return name != apartFrom[0] && canReplace(c.Now.Catalog, d.typ, name) }
		return c.triggers(o).most < Replace && d.fields(isOther).most < Replace
	})
}

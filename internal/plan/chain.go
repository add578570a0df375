package plan

// An object often changes though its own text does not, because it reads an argument of another block:
//
//	 resource "azurerm_resource_group" "main" {
//	-  name = "shop"
//	+  name = "store"
//	 }
//	 resource "azurerm_storage_account" "files" {
//	   resource_group_name = azurerm_resource_group.main.name
//
// This file follows such references, one instance at a time, until it comes to text that was edited.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Link is an instance that passes an edit on, because of one of its arguments. One that is created has none.
type Link struct {
	Address  config.Address
	Argument catalog.Path
}

// passing is an instance in both revisions, with the argument that differs. Before is nil for one that is new.
type passing struct {
	before, after *lang.Instance
	Cause
}

// maxLinks is the most instances that a chain is followed through.
const maxLinks = 16

// trace returns the instances by which an edit reaches an object, the nearest first, and the text of the edit.
func (c *Comparer) trace(o *Object) (chain []Link, edit Feed) {
	at := passing{o.Before, o.After, o.Cause}
	passed := []*lang.Instance{o.After}
	for len(chain) < maxLinks {
		next := passing{}
		if source := at.Through; source != nil {
			next = passing{source.Before, source.After, source.Cause}
		} else if found, edited := c.editIn(at); edited {
			return chain, found
		} else if edit = found; !c.Ask(func() { next = c.readBy(at) }) {
			break
		}
		// A cycle in the configuration leads back to an instance that has been passed.
		if next.after == nil || slices.Contains(passed, next.after) {
			break
		}
		passed = append(passed, next.after)
		chain = append(chain, Link{next.after.Address(), next.Argument})
		if next.before == nil || next.Argument == nil {
			edit, _ = c.editIn(at)
			break
		}
		at = next
	}
	return chain, edit
}

// editIn returns the text behind an argument, and whether that was edited. If not, it is the argument itself.
func (c *Comparer) editIn(at passing) (edit Feed, edited bool) {
	old := writtenIn(at.before.Resource, at.Cause)
	itself := writtenIn(at.after.Resource, at.Cause)
	if at.FromProvider == nil {
		before := at.before.Resource.Block.AllNested(at.Argument[0])
		after := at.after.Resource.Block.AllNested(at.Argument[0])
		if nested := firstEdit(before, after, at.Argument[1:]); nested != nil {
			return textIn(itself.Module, nested), true
		}
	}
	edit = c.blame(old, itself)
	return edit, edit != itself || !config.ReadsAlike(old.Written, itself.Written)
}

func writtenIn(r *config.Resource, cause Cause) Feed {
	if provider := r.Provider(); cause.FromProvider != nil && provider.Block != nil {
		return textIn(provider.Module, Written(provider.Block, cause.FromProvider))
	}
	return textAt(r, cause.Argument)
}

// firstEdit returns the first argument under a path in some nested blocks that the same block of the base lacks.
func firstEdit(before, after []*config.Block, path catalog.Path) *config.Attribute {
	for at, block := range after {
		old := &config.Block{}
		if at < len(before) {
			old = before[at]
		}
		for _, argument := range block.Attributes {
			isOnPath := len(path) == 0 || path[0] == argument.Name
			if isOnPath && !config.ReadsAlike(old.Attribute(argument.Name), argument) {
				return argument
			}
		}
		for _, nested := range block.Blocks {
			if len(path) > 0 && path[0] != nested.Type || nested != block.Nested(nested.Type) {
				continue
			}
			rest := path[min(1, len(path)):]
			if found := firstEdit(old.AllNested(nested.Type), block.AllNested(nested.Type), rest); found != nil {
				return found
			}
		}
	}
	return nil
}

// readBy returns an instance whose attribute an argument reads, and which may not be what it was, or else zero.
func (c *Comparer) readBy(at passing) passing {
	olds := map[[2]string]lang.Origin{}
	for _, origin := range c.Base.read(at.before, at.Argument) {
		olds[[2]string{origin.Instance.Address().ID(), origin.Name}] = origin
	}
	for _, origin := range c.Now.read(at.after, at.Argument) {
		old, was := olds[[2]string{origin.Instance.Address().ID(), origin.Name}]
		if !was || origin.Instance == at.after || c.Same(old.Value, origin.Value) {
			continue
		}
		source := passing{before: old.Instance, after: origin.Instance}
		switch o := c.Of[origin.Instance]; {
		case origin.Written:
			source.Argument = catalog.Path{origin.Name}
		case o != nil:
			source.Cause = o.Cause
		default:
			source.Argument = c.firstDifference(old.Instance, origin.Instance)
		}
		return source
	}
	return passing{}
}

// read returns the attributes of instances that have a say in an argument.
func (r Revision) read(instance *lang.Instance, path catalog.Path) []lang.Origin {
	var origins []lang.Origin
	for _, value := range r.Lang.At(r.Lang.Body(instance), path) {
		origins = append(origins, r.Lang.Origins(value, lang.Influences)...)
	}
	return lists.Filter(origins, func(o lang.Origin) bool { return o.Kind == lang.FromInstance })
}

// firstDifference returns an argument in which two instances of a data source may differ, or nil.
func (c *Comparer) firstDifference(before, after *lang.Instance) catalog.Path {
	old, next := c.Base.Lang.Body(before), c.Now.Lang.Body(after)
	for _, name := range union(old.Keys, next.Keys) {
		if c.Compare(c.Base.Lang.ValueOf(old, name), c.Now.Lang.ValueOf(next, name)) != lang.Same {
			return catalog.Path{name}
		}
	}
	return nil
}

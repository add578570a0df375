package change

// Some objects can be made by a block of their parent, or by a resource of their own. Moving from the one to the other
// looks harmless:
//
//	 resource "aws_route_table" "private" {
//	-  route { cidr_block = "0.0.0.0/0" ... }
//	 }
//	+resource "aws_route" "internet" { destination_cidr_block = "0.0.0.0/0" ... }
//
// But a parent without any such block leaves its routes alone, so the old one is still there when the new one is
// created. If other blocks remain, the parent's update deletes it, and that comes first.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// inlineClashes returns the creates of what a block of the parent has made.
func inlineClashes(p *plan.Plan) []*Clash {
	var found []*Clash
	for _, o := range p.Objects {
		if o.Action != plan.Create {
			continue
		}
		for _, inline := range p.Now.Catalog.Inline(o.After.Resource.Type) {
			var w *Clash
			if p.Ask(func() { w = inlineClash(p, o, inline) }) && w != nil {
				found = append(found, w)
			}
		}
	}
	return found
}

func inlineClash(p *plan.Plan, o *plan.Object, inline catalog.Inline) *Clash {
	parent := p.Of[model.Referent(p.Now.Lang.ValueAt(o.After, inline.Through))]
	if parent == nil || parent.Type() != inline.Parent || !parent.Paired() {
		return nil
	}
	isIgnored := parent.Before.Resource.Ignores([]string{inline.Block}) != nil
	if parent.Action == plan.Replace || isIgnored || p.Now.View.Meets(o.After, inline.When) != catalog.Yes {
		return nil
	}
	if !leavesAlone(p, parent, inline.Block) {
		return nil
	}
	for _, block := range p.Base.Blocks(parent.Before, inline.Block) {
		if argument := sharedWith(p, block, o, inline); argument != nil {
			w := &Clash{New: o, Old: parent, Argument: argument, Inline: inline.Block, Lasting: true}
			w.Doubtful = p.MayReplace(parent, nil) || !o.After.Sure() && !p.Coexist(parent.Before, o.After)
			w.Edit = p.EditOf(o, argument)
			return w
		}
	}
	return nil
}

// leavesAlone reports whether all that the blocks of a parent have made stays. An empty list deletes it, when that is
// written as an argument.
func leavesAlone(p *plan.Plan, parent *plan.Object, name string) bool {
	value := p.Now.Lang.ValueAt(parent.After, name)
	hasNoBlocks := lang.IsAbsent(value) && parent.After.Resource.Block.Attribute(name) == nil
	return lang.IsNull(value) || hasNoBlocks || !p.MayChange(parent, name)
}

// sharedWith returns the argument in which a resource claims what a block has made, or nil.
func sharedWith(p *plan.Plan, block *lang.Object, o *plan.Object, inline catalog.Inline) catalog.Path {
	values := func(pair catalog.Counterpart) (held, wanted lang.Value) {
		return p.Base.Lang.ValueOf(block, pair.Inline), p.Now.Lang.ValueAt(o.After, pair.Own)
	}
	for _, pair := range inline.Scope {
		if held, wanted := values(pair); (!isZero(held) || !isZero(wanted)) && !p.Same(held, wanted) {
			return nil
		}
	}
	for _, pair := range inline.Arguments {
		held, wanted := values(pair)
		for _, old := range slices.DeleteFunc(p.Base.Lang.OneOrMany(held), isZero) {
			isWanted := func(next lang.Value) bool { return p.Same(old, next) }
			if slices.ContainsFunc(p.Now.Lang.OneOrMany(wanted), isWanted) {
				return catalog.Path{pair.Own}
			}
		}
	}
	return nil
}

// isZero is true of what providers do not tell from null. A block must write a port of 0 where a resource has none.
func isZero(v lang.Value) bool { return lang.IsAbsent(v) || lang.Spells(v, "") || lang.Spells(v, "0") }

package plan

// lang compares two values by how they are made, but cannot say whether the ID of a block is what it was:
//
//	vpc_security_group_ids = [aws_security_group.db.id]
//
// This reads the same in both revisions, and differs if the group is replaced. This file gives lang that answer, from
// what the plan does to each object.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Compare holds a value of the base against one of the new revision.
func (c *Comparer) Compare(before, after lang.Value) lang.Verdict {
	return c.comparison.Compare(before, after)
}

// Same reports whether they are surely equal.
func (c *Comparer) Same(before, after lang.Value) bool { return c.Compare(before, after) == lang.Same }

// relate compares two values of which one at least is an attribute, where that rests on what happens to its instance.
func (c *Comparer) relate(before, after lang.Value) (lang.Verdict, bool) {
	if c.pending(after) != nil {
		return lang.Different, true
	}
	old, wasAttribute := lang.TermOf[*lang.Attribute](before)
	next, isAttribute := lang.TermOf[*lang.Attribute](after)
	switch {
	case wasAttribute && isAttribute && c.changesType(old.Of, next.Of):
		return lang.Unclear, true
	case onlyMadeUp(old, after) || onlyMadeUp(next, before):
		return lang.Different, true
	case !wasAttribute || !isAttribute:
		return lang.Unclear, false
	}
	o := c.Of[next.Of]
	sameAttribute := o != nil && o.Before == old.Of && old.Name == next.Name
	if sameAttribute && o.After.Resource.Ignores([]string{next.Name}) != nil && c.effect(o).most < Replace {
		return lang.Same, true
	}
	if sameAttribute && c.respelt(o, next.Name) {
		return lang.Same, true
	}
	_, wasWritten := c.Base.Lang.ReadBack(before)
	if _, isWritten := c.Now.Lang.ReadBack(after); wasWritten || isWritten {
		return lang.Unclear, false
	}
	switch {
	case old.Name != next.Name || old.Of.Resource.Type != next.Of.Resource.Type:
		return lang.Unclear, true
	case o == nil:
		return c.compareLookups(old.Of, next.Of), true
	case sameAttribute:
		return c.afterEffect(o, next.Name), true
	}
	// Two objects that exist side by side have identifiers of their own.
	other := c.Of[old.Of]
	return differentIf(other != nil && !other.Unmatched && o.Paired() && lang.IsIdentifier(next.Name)), true
}

// changesType reports whether a moved block makes one object of two instances of different types.
func (c *Comparer) changesType(before, after *lang.Instance) bool {
	return before.Resource.Type != after.Resource.Type && c.Of[after] != nil && c.Of[after].Before == before
}

// respelt reports whether an argument differs only in a way that its provider overlooks, so that the state keeps it.
func (c *Comparer) respelt(o *Object, name string) bool {
	shape := c.Now.Catalog.ResourceShape(o.Type()).At(name)
	if shape == nil || shape.Overlooks == 0 {
		return false
	}
	before, wasText := lang.TextOf(c.Base.Lang.ValueAt(o.Before, name))
	after, isText := lang.TextOf(c.Now.Lang.ValueAt(o.After, name))
	return wasText && isText && shape.Same(before, after)
}

// onlyMadeUp reports whether an attribute is the random UUID of a terraform_data, and another value is not.
func onlyMadeUp(attribute *lang.Attribute, other lang.Value) bool {
	isMadeUp := attribute != nil && attribute.Name == "id" && attribute.Of.Resource.Type == builtinType
	return isMadeUp && cannotBeMadeUp(other)
}

// cannotBeMadeUp reports whether a value is surely no such ID. Any other ID might have been pasted into the source.
func cannotBeMadeUp(v lang.Value) bool {
	if attribute, is := lang.TermOf[*lang.Attribute](v); is {
		return lang.IsIdentifier(attribute.Name) && attribute.Of.Resource.Type != builtinType
	}
	const uuidLength = 36
	text, _ := lang.TextOf(v)
	return !lang.IsUnknown(v) && len(text) != uuidLength
}

// afterEffect compares an attribute that the provider gives with itself, after the object has gone through the change.
func (c *Comparer) afterEffect(o *Object, attribute string) lang.Verdict {
	lasting := lang.IsIdentifier(attribute) || c.Now.Catalog.Lasts(o.After.Resource.Type, attribute)
	if most := c.effect(o).most; most == NoOp || most == Update && lasting {
		return lang.Same
	}
	return lang.Unclear
}

// compareLookups takes two data sources to find the same when they are asked the same.
func (c *Comparer) compareLookups(before, after *lang.Instance) lang.Verdict {
	pair := [2]*lang.Instance{before, after}
	return memo.Get(&c.lookups, pair, func() lang.Verdict {
		// This stands if a cycle leads back here.
		c.lookups[pair] = lang.Unclear
		if before.Resource.Mode != after.Resource.Mode || !c.SameProvider(before, after) {
			return lang.Unclear
		}
		return min(c.Compare(c.Base.Lang.Body(before), c.Now.Lang.Body(after)), lang.Unclear)
	})
}

// pending returns an object that must be applied before a plan can know a value, or nil.
func (c *Comparer) pending(v lang.Value) *Object { return c.Of[c.planner.WaitsFor(v)] }

// renews reports whether an instance is surely created or replaced.
func (c *Comparer) renews(instance *lang.Instance) bool {
	o := c.Of[instance]
	return o != nil && (c.replaced(o) || o.Action == Create && instance.Sure())
}

// changes reports whether an instance is surely created, replaced or updated.
func (c *Comparer) changes(instance *lang.Instance) bool {
	return c.renews(instance) || c.Of[instance] != nil && c.effect(c.Of[instance]).least > NoOp
}

// conditions returns the unknown values on which it depends whether an instance exists.
func conditions(instance *lang.Instance) []lang.Value {
	var under []lang.Value
	for _, member := range instance.Memberships() {
		if member.Under != nil {
			under = append(under, member.Under)
		}
	}
	return under
}

// Coexist reports whether, for any inputs, an instance of the base exists exactly when one of the new revision does.
func (c *Comparer) Coexist(before, after *lang.Instance) bool {
	return before.Sure() && after.Sure() || slices.EqualFunc(conditions(before), conditions(after), c.Same)
}

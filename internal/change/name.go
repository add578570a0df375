package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Clash is an object that is created or updated while another still has its unique name, or some other claim.
type Clash struct {
	Verdict
	// Old is the same as New when an object's own successor comes first.
	New, Old *plan.Object
	// Argument is what the two have in common. Name is nil unless that is a name.
	Argument catalog.Path
	Name     *catalog.UniqueName
	// Edit is the text that gives it to New.
	Edit plan.Feed
	// Lasting is set when Old never gives the name up.
	Lasting bool
	// Reserved is set when that is so although Old is deleted.
	Reserved *catalog.Reserved
	// Released is set when an update of Old gives it up, and Swapped when that update in turn waits for New's.
	Released, Swapped bool
	// Inline is the block of Old that has made what New is to be, or "".
	Inline string
}

// Names that shift along a list are one wedge, though the new last element has no edit of its own.
func (c *Clash) subject() subject { return subjectOf(c.New.After, plan.Feed{}) }

// Clashes returns the creates and updates that fail on a claim.
func (c *Change) Clashes() []*Clash { return c.clashes() }

// namesakes files objects by their type, and then by the known text in their names.
type namesakes map[string]map[string][]*plan.Object

func (all namesakes) add(o *plan.Object, text string) {
	if all[o.Type()] == nil {
		all[o.Type()] = map[string][]*plan.Object{}
	}
	all[o.Type()][text] = append(all[o.Type()][text], o)
}

func (c *Change) clashesIn(p *plan.Plan) []*Clash {
	var found []*Clash
	for _, old := range p.Objects {
		for _, rival := range c.rivalriesIn(p)[old] {
			clash := c.rivalriesIn(p).clashOf(p, old, rival)
			// Most deletes are so quick that a race with one is lost too seldom to report.
			if clash != nil && (!clash.Race || rival.losesRaces || rival.released) {
				clash.Edit = p.EditOf(clash.New, clash.Argument)
				found = append(found, clash)
			}
		}
	}
	return append(found, inlineClashes(p)...)
}

func oldName(p *plan.Plan, o *plan.Object) lang.Value {
	return p.Base.Lang.ValueAt(o.Before, p.Base.UniqueName(o.Before.Resource).Argument)
}

// surelyNamed rules out a name that is left to the provider, that gives way to a prefix, or that is new each time.
func surelyNamed(p *plan.Plan, o *plan.Object, unique *catalog.UniqueName, name lang.Value) bool {
	prefix := p.Now.Lang.ValueAt(o.After, unique.Prefix)
	if !lang.IsNull(prefix) && !lang.Spells(prefix, "") {
		return false
	}
	given := func(v lang.Value) bool { return lang.IsUnknown(v) || lang.IsSubstantial(v) }
	return p.Now.Lang.Always(name, given) && !p.Now.Lang.IsVolatile(name)
}

// clashOf returns nil when the old object surely or possibly gives the name up in time.
func (all rivalries) clashOf(p *plan.Plan, old *plan.Object, rival rivalry) *Clash {
	next := rival.next
	w := &Clash{New: next, Old: old, Argument: rival.argument, Name: rival.unique, Released: rival.released}
	w.Doubtful = next.Sometimes() || !next.Made() && p.MayReplace(next, rival.argument)
	if rival.released {
		return all.transferClash(p, w)
	}
	leftBehind := old.Action == plan.Forget || old.Action == plan.Replace && !old.Destroyed
	// Two that both stay, and share something other than a name, are left to the search for duplicates.
	isAnothersName := old != next && rival.unique != nil
	if leftBehind || isAnothersName && keepsName(p, old) {
		w.Lasting = true
		return w
	}
	if !old.Destroyed {
		return nil
	}
	reserved := p.Base.Catalog.Reserved(old.Type())
	if reserved != nil && p.Base.View.Meets(old.Before, reserved.Unless) == catalog.No {
		w.Doubtful = w.Doubtful || old.Sometimes()
		w.Lasting = true
		w.Reserved = reserved
		return w
	}
	if p.Order == nil || !p.Order.Has(next) {
		return nil
	}
	w.Doubtful = w.Doubtful || old.Doubtful()
	release := p.Order.Compare(plan.Step{Object: old, Destroy: true}, plan.Step{Object: next})
	if !w.isLate(release, old == next && old.CreatedFirst()) {
		return nil
	}
	return w
}

// keepsName reports whether an object claims the same name in both revisions.
func keepsName(p *plan.Plan, o *plan.Object) bool {
	return o.Paired() && p.Holds(func() bool {
		before := p.Base.View.Claims(o.Before, p.Base.UniqueName(o.Before.Resource).Identity())
		after := p.Now.View.Claims(o.After, p.Now.UniqueName(o.After.Resource).Identity())
		isSame := len(before) > 0 && slices.EqualFunc(before, after, acrossRevisions(p).Collide)
		return isSame && p.Coexist(o.Before, o.After)
	})
}

// keptName returns the naming facts of a replaced object whose successor may get the same unique name, or nil.
func keptName(p *plan.Plan, o *plan.Object) *catalog.UniqueName {
	unique := p.Now.UniqueName(o.After.Resource)
	getsAnother := func() bool {
		name := p.Now.Lang.ValueAt(o.After, unique.Argument)
		return !surelyNamed(p, o, unique, name) || p.Compare(oldName(p, o), name) == lang.Different
	}
	if unique == nil || p.Holds(getsAnother) {
		return nil
	}
	return unique
}

package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Link is one instance whose argument has, or for some input may have, the identifier of an instance of a held type.
type Link struct {
	Holder *lang.Instance
	Row    catalog.Holder
	// Written is the argument in the holder's block.
	Written lang.Argument
	// Origin is where the value comes from. Its Instance is the held one.
	Origin lang.Origin
}

// Sure reports whether the value is the identifier, and did not just pass through something that was not evaluated.
func (l Link) Sure() bool { return !l.Origin.Unevaluated }

// HoldsBy returns what an instance holds by reference.
func (v *View) HoldsBy(holder *lang.Instance) []Link { return v.HoldsBeyond(holder, nil) }

// HoldsBeyond is HoldsBy without the lists that the caller has heard enough of.
func (v *View) HoldsBeyond(holder *lang.Instance, isKnown KnownLists) []Link {
	links := v.linksOf(holder, v.model.Catalog.Holders(holder.Resource.Type), isKnown)
	return slices.DeleteFunc(links, func(link Link) bool { return !v.model.isHold(link) })
}

// SharedList is a long list in one argument of one type. All the holders that have it hold the same objects by it, so
// N holders of the same N objects need not be N² links.
type SharedList struct {
	list          *lang.List
	typ, argument string
}

// KnownLists is asked about a list, with the rows of its argument, before its links are made. It may be nil.
type KnownLists func(SharedList, []catalog.Holder) bool

// LongList is the length from which the work on a list is shared by all that have it.
const LongList = 32

// Shared returns a value in the argument of some rows as a SharedList, if any holder would hold the same by it.
func Shared(holder *lang.Instance, rows []catalog.Holder, value lang.Value) (SharedList, bool) {
	list, isList := value.(*lang.List)
	holdsOwnType := func(row catalog.Holder) bool { return row.HeldType == holder.Resource.Type }
	if !isList || len(list.Items) < LongList || !holder.Sure() || slices.ContainsFunc(rows, holdsOwnType) {
		return SharedList{}, false
	}
	return SharedList{list, holder.Resource.Type, rows[0].Argument.String()}, true
}

// linksOf returns all that an instance has in the arguments of some rows, whether or not it refers to a held type.
func (v *View) linksOf(holder *lang.Instance, rows []catalog.Holder, isKnown KnownLists) []Link {
	var links []Link
	// The rows of one argument share its tracing.
	for _, same := range lists.GroupBy(rows, func(row catalog.Holder) string { return row.Argument.String() }) {
		v.Ask(holder.Resource.Module, holder.Resource.Block, func() {
			for _, written := range v.ArgumentsOf(holder, same[0].Argument) {
				if list, is := Shared(holder, same, written.Value); is && isKnown != nil && isKnown(list, same) {
					continue
				}
				for _, origin := range v.originsBeside(holder, written.Value) {
					for _, row := range same {
						v.Spend(linkCost)
						links = append(links, Link{holder, row, written, origin})
					}
				}
			}
		})
	}
	return links
}

// originsBeside returns the origins that a value can have while an instance exists. A switch that decides whether
// there is a holder may also pick what it holds.
func (v *View) originsBeside(instance *lang.Instance, value lang.Value) []lang.Origin {
	given := &assumptions{View: v}
	if !given.assumeExists(instance) {
		return nil
	} else if len(given.assumed) == 0 {
		return v.Origins(value, lang.Elements)
	}
	return slices.DeleteFunc(v.OriginsWhen(value, lang.Elements, given.outcomeOf), func(origin lang.Origin) bool {
		return origin.Instance != nil && !given.admits(origin.Instance)
	})
}

// linkCost is the steps charged for a Link, which bounds their memory.
const linkCost = 24

func (m *Model) isHold(link Link) bool {
	isOthersAttribute := link.Origin.Name != "" && link.Origin.Instance != link.Holder
	return isOthersAttribute && m.identifies(link.Origin) && link.Origin.Resource().Type == link.Row.HeldType
}

// identifies reports whether a value is, or has in it, what a holder would name a held resource by.
func (m *Model) identifies(origin lang.Origin) bool {
	r := origin.Resource()
	if !isManaged(origin) || m.Catalog.Held(r.Type) == nil {
		return false
	}
	unique := m.UniqueName(r)
	isName := unique != nil && unique.Argument == origin.Name
	return origin.Name == "" || isName || slices.Contains(m.Catalog.Held(r.Type).IDs, origin.Name)
}

// isManaged reports whether a value is a managed resource, or an attribute of one.
func isManaged(origin lang.Origin) bool {
	return origin.Kind == lang.FromInstance && origin.Resource().Mode == config.Managed
}

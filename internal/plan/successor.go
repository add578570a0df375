package plan

// An engine knows an object only by its address. Rename a block and it plans a delete and a create:
//
//	-resource "aws_kms_key" "db" {}
//	-resource "aws_db_instance" "db" { kms_key_id = aws_kms_key.db.arn }
//	+resource "aws_kms_key" "orders" {}
//	+resource "aws_db_instance" "orders" { kms_key_id = aws_kms_key.orders.arn }
//
// This file finds the created object that each deleted one was meant to become, its successor. Three things show one,
// in this order: it has the same place in a renamed module call, it has the same name in the cloud, or it has the same
// arguments. Objects whose names in the cloud differ are never paired.
//
// Renamed objects refer to each other, and the two databases above differ until the two keys are known to be one. So
// the search works on a second plan, takes dependencies first, and joins each pair there as soon as it is found.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// succession is the new object that a deleted one would become, if a moved block said so.
type succession struct {
	successor *Object
	// effect is what the apply would then do to it.
	effect effect
	// sameName is set when the two have one name in the cloud, and sole when neither has another candidate.
	sameName, sole bool
}

// successions is the outcome of the search, in terms of the plan that asked for it.
type successions struct {
	of map[*Object]succession
	// possible has, for a deleted store with no successor, created objects of its type whose names may be the same.
	possible map[*Object][]succession
	// areTwo reports whether the names of a deleted and a created object are known to differ.
	areTwo func(old, next *Object) bool
	// calls has the module calls that have a new label and the same arguments.
	calls map[*config.Call]*config.Call
}

// maxLookalikes is how many objects with the same outward traits are compared in full with one.
const maxLookalikes = 8

// successorSearch is the second plan, with what is known of it so far.
type successorSearch struct {
	builder
	found successions
	// original leads from an object of this plan to the same one of the first.
	original map[*Object]*Object
	// likelyCalls has the calls that may only have been renamed, by the new one.
	likelyCalls map[*config.Call]*config.Call
	// deleted has the deleted objects by address.
	deleted map[string]*Object
	// namesakes files all that come or go by type and the known text of their names, and families by their traits.
	namesakes, families map[*Object]*family
}

func (p builder) findSuccessors() *successions {
	s := &successorSearch{builder: p, likelyCalls: p.likelyRenamedCalls()}
	s.found.of = map[*Object]succession{}
	s.found.possible = map[*Object][]succession{}
	if len(p.comingAndGoing()) > 0 {
		s.builder = matched(p.Base.Model, p.Now.Model, p.Engine)
		if len(s.Objects) == len(p.Objects) {
			s.run(p.Objects)
		}
		p.cut = p.cut || s.cut
	}
	s.found.calls = s.withSameArguments(s.likelyCalls)
	return &s.found
}

func (s *successorSearch) run(originals []*Object) {
	s.original = map[*Object]*Object{}
	s.deleted = map[string]*Object{}
	twin := map[*Object]*Object{}
	s.found.areTwo = func(old, next *Object) bool { return s.CompareNames(twin[old], twin[next]) == OtherName }
	for at, o := range s.Objects {
		s.original[o] = originals[at]
		twin[originals[at]] = o
		if o.Imported {
			o.Action = Create
			o.Unmatched = false
			o.Imported = false
		}
	}
	candidates := s.comingAndGoing()
	for _, o := range withAction(candidates, Delete) {
		s.deleted[o.Address.ID()] = o
	}
	s.namesakes = s.groupBy(candidates, s.nameText)
	s.families = s.groupBy(candidates, s.traits)
	for _, next := range s.inDependencyOrder(candidates) {
		if old, found := s.predecessor(next); old != nil {
			s.found.of[s.original[old]] = found
			for _, f := range []*family{s.namesakes[old], s.families[old]} {
				if f != nil && !found.sole {
					f.hasLostATwin = true
				}
			}
			s.join(old, next)
		}
	}
	s.notePossible(lists.Filter(candidates, func(o *Object) bool { return s.Base.Catalog.Store(o.Type()) != nil }))
}

// join makes one object of a deleted one and its successor, as a moved block would.
func (s *successorSearch) join(old, next *Object) {
	old.After = next.After
	old.Action = Unknown
	next.Action = Unknown
	s.Of[next.After] = old
}

// comingAndGoing returns the deleted and the created objects of each type that has both.
func (p builder) comingAndGoing() []*Object {
	types := map[Action]map[string]bool{Create: {}, Delete: {}}
	all := lists.Filter(p.Objects, func(o *Object) bool { return types[o.course()] != nil })
	for _, o := range all {
		types[o.course()][o.Type()] = true
	}
	return lists.Filter(all, func(o *Object) bool { return types[Create][o.Type()] && types[Delete][o.Type()] })
}

// course is an object's action, with an import taken for a create. One that looks like a deleted object is most likely
// that very object, which the delete would then take away.
func (o *Object) course() Action {
	if o.Imported {
		return Create
	}
	return o.Action
}

// inDependencyOrder returns the created ones among some objects, each after those that it depends on.
func (p builder) inDependencyOrder(objects []*Object) []*Object {
	created := withAction(objects, Create)
	behind, total := map[*config.Resource]int{}, 0
	for _, o := range created {
		if _, known := behind[o.Declared]; !known && total < maxEdges {
			behind[o.Declared] = len(p.Now.Graph.Dependencies(o.Declared, graph.Surely))
			total += behind[o.Declared]
		}
	}
	slices.SortStableFunc(created, func(a, b *Object) int { return behind[a.Declared] - behind[b.Declared] })
	return created
}

func withAction(objects []*Object, action Action) []*Object {
	return lists.Filter(objects, func(o *Object) bool { return o.Action == action })
}

// traits spells the known text in an object's replacing arguments. An object and its successor agree in them.
func (p builder) traits(o *Object) string {
	in := p.SideOf(o).Lang
	body := in.Body(o.Instance())
	var traits []string
	for _, name := range slices.Sorted(slices.Values(body.Keys)) {
		shape := p.Now.Catalog.ResourceShape(o.Type()).At(name)
		replacesOnAnyEdit := shape != nil && shape.Replaces == catalog.Always && shape.Overlooks == 0
		if !replacesOnAnyEdit || o.Resource().Ignores([]string{name}) != nil {
			continue
		}
		if text := in.KnownText(in.ValueOf(body, name)); text != "" && text != shape.Default {
			traits = append(traits, name, text)
		}
	}
	return strings.Join(traits, "\n")
}

// predecessor returns the deleted object that a new one was meant to be, or nil.
func (s *successorSearch) predecessor(next *Object) (*Object, succession) {
	old := s.deleted[s.formerAddress(next.Address).ID()]
	if old != nil && old.Action == Delete && s.mayBeOne(old, next) {
		return old, s.succession(old, next, true)
	}
	if len(s.NamePaths(next.After)) > 0 {
		if old, sole := s.match(next, s.namesakes[next], s.Namesakes); old != nil {
			return old, s.succession(old, next, sole)
		}
	}
	fitsWithin := func(tolerated Action) fitting {
		return func(old, next *Object) bool {
			// One key in the place of another is most often one member of a table leaving as another joins.
			isNewcomer := tolerated > NoOp && isRekeyed(old.Address, next.Address)
			return !isNewcomer && s.mayBeOne(old, next) && s.becoming(old, next).most <= tolerated
		}
	}
	for _, tolerated := range []Action{NoOp, Update} {
		if old, sole := s.match(next, s.families[next], fitsWithin(tolerated)); old != nil {
			return old, s.succession(old, next, sole)
		}
	}
	return nil, succession{}
}

func (s *successorSearch) succession(old, next *Object, sole bool) succession {
	return succession{s.original[next], s.becoming(old, next), s.CompareNames(old, next) == SameName, sole}
}

func (s *successorSearch) mayBeOne(old, next *Object) bool {
	return s.CompareNames(old, next) != OtherName && s.InOnePlace(old, next)
}

// fitting is a test of whether a deleted object may be a created one.
type fitting func(old, next *Object) bool

// match returns the deleted member of a group that fits a new object, if that is also the one that fits it best. Among
// several that fit, the nearer address decides, and the pair is then not the sole one.
func (s *successorSearch) match(next *Object, group *family, fits fitting) (old *Object, sole bool) {
	if group == nil {
		return nil, false
	}
	old, soleOld := s.nearestFit(next, group, Delete, func(old *Object) bool { return fits(old, next) })
	if old == nil {
		return nil, false
	}
	fitsOld := func(other *Object) bool { return other == next || fits(old, other) }
	best, soleNew := s.nearestFit(old, group, Create, fitsOld)
	if best != next {
		return nil, false
	}
	return old, soleOld && soleNew && !group.hasLostATwin
}

// isRekeyed reports whether one key of a for_each stands in the place of another.
func isRekeyed(old, next config.Address) bool {
	keys := func(address config.Address) []config.InstanceKey {
		isNamed := func(key config.InstanceKey) bool { return key.Kind == config.EachKey }
		return lists.Filter(keysOf(partsOf(address)), isNamed)
	}
	return len(keys(old)) == len(keys(next)) && !slices.Equal(keys(old), keys(next))
}

// notePossible takes the stores that come or go. It gives each that is still deleted up to two created ones whose
// names are not known to differ from its own.
func (s *successorSearch) notePossible(stores []*Object) {
	ofType, named := map[string][]*Object{}, map[[2]string][]*Object{}
	for _, next := range withAction(stores, Create) {
		key := [2]string{next.Type(), s.storeName(next)}
		ofType[next.Type()] = append(ofType[next.Type()], next)
		named[key] = append(named[key], next)
	}
	for _, old := range withAction(stores, Delete) {
		groups := [][]*Object{ofType[old.Type()]}
		if name := s.storeName(old); name != "" {
			groups = [][]*Object{named[[2]string{old.Type(), name}], named[[2]string{old.Type(), ""}]}
		}
		var possible []succession
		for _, group := range groups {
			for at := 0; at < len(group) && len(possible) < 2; at++ {
				if s.CompareNames(old, group[at]) != OtherName {
					possible = append(possible, s.succession(old, group[at], false))
				}
			}
		}
		s.found.possible[s.original[old]] = possible
	}
}

// storeName returns the own name of a store, if any other text is surely another name. Otherwise it returns "".
func (p builder) storeName(o *Object) (name string) {
	store := p.Now.Catalog.Store(o.Type())
	if store == nil || len(store.Names) == 0 || o.Resource().Ignores(store.Names[0]) != nil {
		return ""
	}
	shape := p.Now.Catalog.ResourceShape(o.Type()).At(store.Names[0]...)
	p.Ask(func() {
		text, _ := p.SideOf(o).Lang.ValueAt(o.Instance(), store.Names[0]...).(lang.Text)
		if shape != nil && shape.Overlooks == 0 {
			name = text.S
		}
	})
	return name
}

// becoming returns what would happen to a deleted object if it were moved to the address of a new one.
func (p builder) becoming(old, next *Object) effect {
	result, d := anything, p.differ(old.Before, next.After)
	if !p.InOnePlace(old, next) || !p.Ask(func() { result = d.arguments(true).and(d.arguments(false)) }) {
		return anything
	}
	return result
}

package plan

// Whether a change wedges is mostly a matter of order. A group that is replaced under a database that holds it:
//
//	without the flag    delete the group, create its successor, update the database      the delete is refused
//	with it             create the successor, update the database, delete the group
//
// The engines order an apply by what the state records, which is the dependencies of the base as well as the new ones.
// This file gathers the objects into batches that share those, and answers questions about two objects. schedule.go has
// the edges between the batches.

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Order says which operations of an apply wait for which.
type Order struct {
	*schedule
	batchOf map[*Object]*batch
	// places keeps the answers of PlaceOf, and alike the first batch that has each set of edges.
	places map[*batch]Place
	alike  map[string]Place
}

// order returns nil when the apply is too large to order.
func (p builder) order() *Order {
	type kind struct {
		before, after    *config.Resource
		instance         string
		writes, destroys bool
	}
	batchOf, kinds := map[*Object]*batch{}, map[kind]*batch{}
	var batches []*batch
	walks := &dependencyWalks{counted: map[*graph.Bundle]bool{}}
	for _, o := range p.Objects {
		k := kind{after: o.Declared, instance: o.Address.Call(), destroys: o.Destroyed}
		k.writes = o.Made() || p.effect(o).least > NoOp
		if !k.writes && !k.destroys {
			continue
		} else if o.Before != nil {
			k.before = o.Before.Resource
		}
		if kinds[k] == nil {
			kinds[k] = p.newBatch(o, k.instance, k.writes, walks)
			batches = append(batches, kinds[k])
		}
		batchOf[o] = kinds[k]
		if walks.length > maxEdges {
			return nil
		}
	}
	if s := newSchedule(batches); s != nil {
		return &Order{schedule: s, batchOf: batchOf}
	}
	return nil
}

func (p builder) newBatch(o *Object, instance string, writes bool, walks *dependencyWalks) *batch {
	module := moduleOf(o.Address)
	b := &batch{
		first: o, resource: module + o.Address.Resource.String(), module: module, instance: instance,
		provider: ProviderOf(o.Resource()).String(), writes: writes, destroys: o.Destroyed, flagged: o.CreatedFirst(),
	}
	if o.After != nil {
		now := walks.behind(p.Now.Graph, o.After.Resource)
		b.needs = now.own
		b.neededBundles = now.shared
	}
	// A plan adds the new dependencies to those in the state. It renames no old one whose resource moves.
	b.recorded = b.needs
	if o.Before != nil {
		old := walks.behind(p.Base.Graph, o.Before.Resource)
		b.recorded = slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.needs, old.own))))
		b.oldBundles = old.shared
	}
	return b
}

// dependencies is all that a resource depends on: some addresses, and the bundles that it may share with others.
type dependencies struct {
	own    []string
	shared []*graph.Bundle
}

// dependencyWalks keeps the dependencies of each resource, and counts their length.
type dependencyWalks struct {
	found   map[*config.Resource]dependencies
	counted map[*graph.Bundle]bool
	length  int
}

func (w *dependencyWalks) behind(g *graph.Graph, r *config.Resource) dependencies {
	return memo.Get(&w.found, r, func() dependencies {
		own, shared := g.Bundled(r)
		w.length += len(own) + len(shared)
		for _, bundle := range shared {
			if !w.counted[bundle] {
				w.counted[bundle] = true
				w.length += len(bundle.Resources)
			}
		}
		return dependencies{addressesOf(own), shared}
	})
}

func addressesOf(resources []*config.Resource) []string {
	return lists.Map(resources, (*config.Resource).Address)
}

// moduleOf returns the part of an address that names the module, without keys and ending in a dot.
func moduleOf(address config.Address) string {
	var text strings.Builder
	for _, call := range address.Module {
		text.WriteString("module." + call.Name + ".")
	}
	return text.String()
}

// Step is the write or the delete of one object.
type Step struct {
	*Object
	Destroy bool
}

// Compare says when a happens, as seen from b. Both must be in the schedule.
func (s *Order) Compare(a, b Step) Sequence {
	first, second := task{s.batchOf[a.Object], a.Destroy}, task{s.batchOf[b.Object], b.Destroy}
	if first.batch != second.batch || a.Object == b.Object {
		return s.schedule.compare(first, second)
	}
	// The edge within a batch is each instance's own. Two instances are ordered only by way of something else.
	switch {
	case s.waitsIndirectly(first, second):
		return Later
	case s.waitsIndirectly(second, first):
		return Earlier
	}
	return Unordered
}

func (s *Order) waitsIndirectly(waiting, first task) bool {
	leadsThere := func(between task) bool { return between != first && s.behind(between)[first] }
	return slices.ContainsFunc(s.waits[waiting], leadsThere)
}

// Has reports whether the apply surely does anything to an object.
func (s *Order) Has(o *Object) bool { return s.batchOf[o] != nil }

// Place is where an object is in an Order. The steps of two objects in one place compare alike with any third object's.
type Place struct{ batch *batch }

// PlaceOf returns the zero Place for an object to which nothing surely happens.
func (s *Order) PlaceOf(o *Object) Place {
	b := s.batchOf[o]
	if b == nil || s.awaited[b] || len(s.knotOf) > 0 {
		return Place{b}
	}
	return memo.Get(&s.places, b, func() Place {
		// Nothing depends on it, so all its edges follow from these.
		edges := fmt.Sprintln(
			b.instance, b.writes, b.destroys, b.flagged, b.needs, b.recorded, b.neededBundles, b.oldBundles)
		return memo.Get(&s.alike, edges, func() Place { return Place{b} })
	})
}

// DeletedAfter yields the objects whose delete waits for that of another, one of each kind.
func (s *Order) DeletedAfter(o *Object) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, next := range s.deletedAfter[task{s.batchOf[o], true}] {
			later := []task{next}
			if s.joined[next] != nil {
				later = s.deletedAfter[next]
			}
			for _, t := range later {
				if !yield(t.first) {
					return
				}
			}
		}
	}
}

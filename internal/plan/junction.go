package plan

// A thousand holders that each take a list of a thousand groups make a million edges, though the source is short. The
// batches that share a graph.Bundle are therefore joined to it through junctions, which are tasks that do nothing:
//
//	holder 1 ─┐            ┌─ group 1
//	holder 2 ─┼─ junction ─┼─ group 2
//	holder 3 ─┘            └─ group 3
//
// That keeps what waits for what. It does not keep the length of a cycle, or the edges that an engine drops from one,
// so a schedule that has a cycle is made again without junctions.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lists"
)

// fan is the batches that depend on one bundle, and those that are in it.
type fan struct {
	// needing has the dependents for which the bundle is of the new revision.
	dependents, needing, dependencies []*batch
}

// fansOf groups the batches by their bundles.
func fansOf(batches []*batch, related batchIndex) (fans []*fan) {
	type key struct {
		bundle *graph.Bundle
		// instance is set when the bundle reaches into the dependent's own module, of which only one instance counts.
		module, instance string
	}
	addresses := map[*graph.Bundle][]string{}
	reaches := map[key]bool{}
	known := map[key]*fan{}
	for _, b := range batches {
		for at, bundle := range slices.Concat(b.neededBundles, b.oldBundles) {
			if _, listed := addresses[bundle]; !listed {
				addresses[bundle] = addressesOf(bundle.Resources)
				for _, r := range bundle.Resources {
					reaches[key{bundle: bundle, module: r.Module.Qualify("")}] = true
				}
			}
			k := key{bundle: bundle, module: b.module}
			if reaches[k] {
				k.instance = b.instance
			} else {
				k.module = noModule
			}
			if known[k] == nil {
				dependent := &batch{module: k.module, instance: k.instance}
				known[k] = &fan{dependencies: related.to(dependent, addresses[bundle])}
				fans = append(fans, known[k])
			}
			known[k].dependents = append(known[k].dependents, b)
			if at < len(b.neededBundles) {
				known[k].needing = append(known[k].needing, b)
			}
		}
	}
	return fans
}

// noModule is the address of none.
const noModule = "-"

// tasksOf returns the writes or the deletes of some batches.
func tasksOf(batches []*batch, destroy bool) (tasks []task) {
	for _, b := range batches {
		if t := (task{b, destroy}); t.exists() {
			tasks = append(tasks, t)
		}
	}
	return tasks
}

// deleteAllFirst is deleteFirst for each pair.
func (s *schedule) deleteAllFirst(deleted, written []*batch) {
	deletes, writes := tasksOf(deleted, true), tasksOf(written, false)
	isFlagged := func(t task) bool { return t.flagged }
	s.addAll(writes, lists.Without(deletes, isFlagged))
	s.addAll(lists.Filter(deletes, isFlagged), writes)
}

// addAll makes each of some tasks wait for each of some others, apart from those of its own resource.
func (s *schedule) addAll(waiting, first []task) {
	if len(waiting) == 0 || len(first) == 0 {
		return
	}
	resources := map[string]bool{}
	for _, t := range first {
		resources[t.resource] = true
	}
	junction := task{batch: &batch{writes: true}}
	isUsed := false
	for _, t := range waiting {
		if s.joined != nil && !resources[t.resource] {
			s.add(t, junction)
			isUsed = true
			continue
		}
		for _, other := range first {
			if other.resource != t.resource && s.edges <= maxEdges {
				s.add(t, other)
			}
		}
	}
	if isUsed {
		s.joined[junction] = map[task]bool{}
		for _, t := range first {
			s.add(junction, t)
			s.joined[junction][t] = true
		}
	}
}

// waitsDirectly reports whether there is an edge from one task to another, or only a junction between them.
func (s *schedule) waitsDirectly(waiting, first task) bool {
	return slices.ContainsFunc(s.waits[waiting], func(next task) bool { return next == first || s.joined[next][first] })
}

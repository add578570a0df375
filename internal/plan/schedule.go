package plan

import (
	"maps"
	"slices"

	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/memo"
)

// maxEdges bounds a schedule, which grows with the square of a chain of changed resources.
const maxEdges = 2_000_000

// batch is the instances of one resource, in one instance of its module, to which an apply does the same. The engines
// record dependencies by resource, so all of them wait for the same things.
type batch struct {
	// first is one of them, which stands for the others.
	first *Object
	// resource is the address without keys. module is the part of it that names the module, and instance the same with
	// its keys.
	resource, module, instance string
	provider                   string
	// writes is a create or an update, and destroys the delete of the old object. A replacement does both.
	writes, destroys bool
	// flagged is create_before_destroy, as the state has it when the delete is planned.
	flagged bool
	// needs is all that the new configuration has the resource depend on. recorded is all that the state does.
	needs, recorded []string
	// neededBundles and oldBundles have more of the same, from the new revision and from the base.
	neededBundles, oldBundles []*graph.Bundle
}

// task is one node of the apply graph.
type task struct {
	*batch
	destroy bool
}

// schedule is the graph that an engine walks to apply a plan: which task waits for which.
type schedule struct {
	tasks []task
	waits map[task][]task
	edges int
	// joined has what each junction waits for. It is nil in a schedule that may have none.
	joined map[task]map[task]bool
	// deletedAfter has, for a delete or a junction, the deletes and junctions that wait for it.
	deletedAfter map[task][]task
	// awaited has the batches on which another depends.
	awaited map[*batch]bool
	// knotOf numbers the tasks that are on a cycle, from 1, by their knot.
	knotOf map[task]int
	// reached keeps, for a task, all that it waits for.
	reached map[task]map[task]bool
}

// newSchedule orders the batches, or returns nil when that would pass maxEdges. Without create_before_destroy:
//
//   - a write waits for the writes of what it needs;
//   - a delete waits for the deletes of what depended on it;
//   - a write waits for its own delete, and for the deletes on either side of each recorded dependency.
//
// The flag turns the last kind round, and no other.
func newSchedule(batches []*batch) *schedule {
	related := indexBatches(batches)
	fans := fansOf(batches, related)
	if len(fans) > 0 {
		if s := connect(batches, related, fans, map[task]map[task]bool{}); s == nil || len(s.knotOf) == 0 {
			return s
		}
	}
	return connect(batches, related, fans, nil)
}

func connect(batches []*batch, related batchIndex, fans []*fan, joined map[task]map[task]bool) *schedule {
	s := &schedule{waits: map[task][]task{}, joined: joined, awaited: map[*batch]bool{}}
	for _, b := range batches {
		for _, t := range []task{{b, false}, {b, true}} {
			if t.exists() {
				s.tasks = append(s.tasks, t)
			}
		}
		for _, dependency := range related.to(b, b.recorded) {
			s.add(task{dependency, true}, task{b, true})
			s.awaited[dependency] = true
		}
		if s.edges > maxEdges {
			return nil
		}
	}
	for _, f := range fans {
		s.addAll(tasksOf(f.dependencies, true), tasksOf(f.dependents, true))
		for _, dependency := range f.dependencies {
			s.awaited[dependency] = true
		}
	}
	if joined == nil {
		s.untangleProviders()
	}
	for _, f := range fans {
		s.addAll(tasksOf(f.needing, false), tasksOf(f.dependencies, false))
		s.deleteAllFirst(f.dependents, f.dependencies)
		s.deleteAllFirst(f.dependencies, f.dependents)
	}
	for _, b := range batches {
		s.deleteFirst(b, b)
		for _, dependency := range related.to(b, b.needs) {
			s.add(task{b, false}, task{dependency, false})
		}
		for _, dependency := range related.to(b, b.recorded) {
			s.deleteFirst(b, dependency)
			s.deleteFirst(dependency, b)
		}
		if s.edges > maxEdges {
			return nil
		}
	}
	s.index()
	return s
}

func (s *schedule) index() {
	s.deletedAfter = map[task][]task{}
	s.knotOf = map[task]int{}
	for _, t := range s.tasks {
		for _, first := range s.waits[t] {
			if t.destroy && (first.destroy || s.joined[first] != nil) {
				s.deletedAfter[first] = append(s.deletedAfter[first], t)
			}
			if isFirstUse := len(s.deletedAfter[first]) == 1; t.destroy && isFirstUse {
				for beyond := range s.joined[first] {
					s.deletedAfter[beyond] = append(s.deletedAfter[beyond], first)
				}
			}
		}
	}
	for at, knot := range s.knots() {
		for t := range knot {
			s.knotOf[t] = at + 1
		}
	}
}

func (t task) exists() bool {
	if t.destroy {
		return t.destroys
	}
	return t.writes
}

func (s *schedule) add(waiting, first task) {
	if waiting.exists() && first.exists() {
		s.waits[waiting] = append(s.waits[waiting], first)
		s.edges++
	}
}

// deleteFirst orders the delete of one batch before the write of another, or after it under the flag.
func (s *schedule) deleteFirst(deleted, written *batch) {
	if deleted.flagged {
		s.add(task{deleted, true}, task{written, false})
	} else {
		s.add(task{written, false}, task{deleted, true})
	}
}

// untangleProviders drops an edge between the deletes of two providers where it closes a cycle, as the engines do.
func (s *schedule) untangleProviders() {
	for _, knot := range s.knots() {
		for t := range knot {
			isForeign := func(other task) bool { return knot[other] && other.provider != t.provider }
			s.waits[t] = slices.DeleteFunc(s.waits[t], isForeign)
		}
	}
}

// batchIndex finds batches by their resource, and by that and their module's instance.
type batchIndex struct {
	all      map[string][]*batch
	siblings map[[2]string][]*batch
}

func indexBatches(batches []*batch) batchIndex {
	index := batchIndex{map[string][]*batch{}, map[[2]string][]*batch{}}
	for _, b := range batches {
		index.all[b.resource] = append(index.all[b.resource], b)
		key := [2]string{b.resource, b.instance}
		index.siblings[key] = append(index.siblings[key], b)
	}
	return index
}

// to returns the batches of some resources, apart from those in other instances of b's own module.
func (index batchIndex) to(b *batch, resources []string) []*batch {
	var found []*batch
	for _, resource := range resources {
		all := index.all[resource]
		if len(all) > 0 && all[0].module == b.module {
			all = index.siblings[[2]string{resource, b.instance}]
		}
		if resource != b.resource {
			found = append(found, all...)
		}
	}
	return found
}

// Sequence is how one step stands to another.
type Sequence int

const (
	// Unordered steps may run at the same time.
	Unordered Sequence = iota
	// Earlier is a step that the other waits for.
	Earlier
	// Later is one that waits for the other.
	Later
	// Entangled steps each wait for the other.
	Entangled
)

// compare says when a runs, as seen from b.
func (s *schedule) compare(a, b task) Sequence {
	// Most pairs are neighbours, which spares a walk.
	switch {
	case s.knotOf[a] != 0 && s.knotOf[a] == s.knotOf[b]:
		return Entangled
	case s.waitsDirectly(b, a):
		return Earlier
	case s.waitsDirectly(a, b), s.behind(a)[b]:
		return Later
	case s.behind(b)[a]:
		return Earlier
	}
	return Unordered
}

// behind returns all that a task waits for.
func (s *schedule) behind(start task) map[task]bool {
	return memo.Get(&s.reached, start, func() map[task]bool {
		seen := map[task]bool{}
		for queue := []task{start}; len(queue) > 0; queue = queue[1:] {
			for _, next := range s.waits[queue[0]] {
				if !seen[next] {
					seen[next] = true
					queue = append(queue, next)
				}
			}
		}
		return seen
	})
}

// knots returns the strongly connected components that have a cycle, by Tarjan's method.
func (s *schedule) knots() []map[task]bool {
	var (
		found []map[task]bool
		stack []task
		visit func(task) int
	)
	number, done := map[task]int{}, map[task]bool{}
	visit = func(t task) int {
		number[t] = len(number) + 1
		low, bottom := number[t], len(stack)
		stack = append(stack, t)
		for _, next := range s.waits[t] {
			if number[next] == 0 {
				low = min(low, visit(next))
			} else if !done[next] {
				low = min(low, number[next])
			}
		}
		if low == number[t] {
			knot := map[task]bool{}
			for _, member := range stack[bottom:] {
				knot[member] = true
				done[member] = true
			}
			stack = stack[:bottom]
			if len(knot) > 1 {
				found = append(found, knot)
			}
		}
		return low
	}
	for _, t := range s.tasks {
		if number[t] == 0 {
			visit(t)
		}
	}
	return found
}

// Cycles returns a short cycle from each knot. Each step in one waits for the next, and the last for the first.
func (s *schedule) Cycles() [][]Step {
	// Trying every start would be cubic, and a knot's shortest cycle goes through most of its deletes.
	const maxStarts = 16
	var found [][]Step
	// A knot of writes alone is a cycle in the configuration itself, which validate reports.
	deletes := map[int][]task{}
	for _, t := range s.tasks {
		if knot := s.knotOf[t]; knot != 0 && t.destroy && len(deletes[knot]) < maxStarts {
			deletes[knot] = append(deletes[knot], t)
		}
	}
	for _, knot := range slices.Sorted(maps.Keys(deletes)) {
		var shortest []Step
		for _, start := range deletes[knot] {
			if cycle := s.cycleThrough(start); shortest == nil || len(cycle) < len(shortest) {
				shortest = cycle
			}
		}
		found = append(found, shortest)
	}
	return found
}

func (s *schedule) cycleThrough(start task) []Step {
	from := map[task]task{}
	for queue := []task{start}; from[start].batch == nil; queue = queue[1:] {
		for _, next := range s.waits[queue[0]] {
			if s.knotOf[next] == s.knotOf[start] && from[next].batch == nil {
				from[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	cycle := []Step{{start.first, start.destroy}}
	for t := from[start]; t != start; t = from[t] {
		cycle = append(cycle, Step{t.first, t.destroy})
	}
	slices.Reverse(cycle[1:])
	return cycle
}

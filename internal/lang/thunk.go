package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
)

// A Thunk is a value that is computed on demand, and again only when something that it rests on has changed.
//
// Both halves matter to the search. In { a = var.a, b = var.list[0] }.a, the element b is never computed, so its
// failure and its input stay out of the answer. And when only var.list changes, a keeps its value.
type Thunk struct {
	compute func() Value
	value   Value
	rests   []*Note
	// earlier has what it came to under other inputs. A search goes through the same few again and again.
	earlier []computed
	busy    bool
	// cut is set when computing it passed a limit, which each later reader must learn of too.
	cut bool
}

type computed struct {
	value Value
	rests []*Note
}

const maxEarlier = 24

// recall puts back an earlier value whose inputs have come back, and reports whether there is one.
func (t *Thunk) recall() bool {
	if t.cut {
		return false
	}
	for at, old := range t.earlier {
		if allHold(old.rests) {
			t.earlier[at] = computed{t.value, t.rests}
			t.value = old.value
			t.rests = old.rests
			return true
		}
	}
	return false
}

// supersede keeps the present value among the earlier ones, in place of the oldest if they are many.
func (t *Thunk) supersede(value Value, rests []*Note) {
	if t.value != nil && !t.cut {
		if len(t.earlier) == maxEarlier {
			t.earlier = slices.Delete(t.earlier, 0, 1)
		}
		t.earlier = append(t.earlier, computed{t.value, t.rests})
	}
	t.value = value
	t.rests = rests
}

// Ready returns a Thunk that has its value already.
func Ready(v Value) *Thunk { return &Thunk{value: v} }

// Later returns a Thunk that computes its value when it is forced.
func Later(compute func() Value) *Thunk { return &Thunk{compute: compute} }

// Latest returns the value that the thunk had when it was last computed, or nil. It reads nothing.
func (t *Thunk) Latest() Value { return t.value }

// Force returns the value of a thunk, and adds what that rests on to the log.
func (in *Interpreter) Force(t *Thunk) Value {
	if in.Spend(1 + len(t.rests)) {
		return Anything
	}
	if t.value != nil && (allHold(t.rests) || t.recall()) {
		in.markLeaf(t)
		in.log.Add(t.rests...)
		if t.cut {
			in.passed = in.cuts[t]
		}
		return t.value
	}
	if t.busy {
		// A cycle, which terraform validate reports.
		return Anything
	}
	mark := in.log.Mark()
	doubts := in.doubts
	result := Anything
	t.busy = true
	limit := in.limitIn(func() { in.descend(func() { result = t.compute() }) })
	t.busy = false
	in.doubts = doubts
	if failure, is := result.(Failure); is {
		failure.Fatal = true
		result = failure
	}
	if !in.Spent() {
		t.supersede(result, slices.Clone(in.log.Compact(mark)))
		if in.markLeaf(t) {
			in.log.Add(t.rests...)
		}
		t.cut = limit != ""
		if t.cut {
			in.cuts[t] = limit
		}
	}
	return result
}

// ForceAll returns the values of some thunks.
func (in *Interpreter) ForceAll(items []*Thunk) []Value { return lists.Map(items, in.Force) }

// OneOrMany returns the elements of a list, or else the value alone, for an argument that may be either.
func (in *Interpreter) OneOrMany(v Value) []Value {
	if list, is := v.(*List); is {
		return in.ForceAll(list.Items)
	}
	return []Value{v}
}

// eachItem returns thunks for what something makes of each of the items.
func (in *Interpreter) eachItem(items []*Thunk, do func(at int, v Value) Value) []*Thunk {
	changed := make([]*Thunk, len(items))
	in.Spend(len(items))
	in.keep(len(items))
	for at, item := range items {
		changed[at] = Later(func() Value { return do(at, in.Force(item)) })
	}
	return changed
}

// A Memo is a Thunk for what is not a Value.
type Memo[T any] Thunk

type boxed[T any] struct{ content T }

func (*boxed[T]) isValue() {}

// NewMemo is Later for a Memo.
func NewMemo[T any](compute func() T) *Memo[T] {
	return &Memo[T]{compute: func() Value { return &boxed[T]{compute()} }}
}

// Get is Force for a Memo. It reports false when a limit or a cycle hides the result.
func (m *Memo[T]) Get(in *Interpreter) (result T, known bool) {
	if box, is := in.Force((*Thunk)(m)).(*boxed[T]); is {
		return box.content, true
	}
	return result, false
}

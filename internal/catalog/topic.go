package catalog

// A fact comes from a row of a built-in table, or from a user's plugin block. A topic is all the facts of one kind,
// from both, so that a kind needs only a function that reads an entry, and a method that says whose word counts:
//
//	storesTopic = newTopic(storesTable, one(readStore))
//
//	func (c *Catalog) Store(typ string) *Store { return first(storesTopic.overridden(c, typ)) }
//
// The plugin starts once for each folder, and a folder has few of the types. So nothing is read or indexed at the
// start. The rows of a key are found by bisection when it is first asked for, and their facts are kept.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

type topic[T any] struct {
	table table
	read  func(entry) []T
	known memo.Shared[string, []T]
}

func newTopic[T any](t table, read func(entry) []T) *topic[T] { return &topic[T]{table: t, read: read} }

// builtin returns the facts in the rows of a key.
func (t *topic[T]) builtin(key string) []T {
	return t.known.Get(key, func() (facts []T) {
		for r := range t.table.rowsOf(key) {
			facts = append(facts, t.read(entry{r})...)
		}
		return slices.Clip(facts)
	})
}

// userFacts is those in one user's plugin block. Under a *topic[T] and a type, it has a []T.
type userFacts map[userKey]any

type userKey struct {
	topic any
	typ   string
}

// declared returns the facts that the user states of a type.
func (t *topic[T]) declared(c *Catalog, typ string) []T {
	facts, _ := c.declared[userKey{t, typ}].([]T)
	return facts
}

// add records facts that the user states of a type.
func (t *topic[T]) add(c *Catalog, typ string, facts []T) {
	c.declared[userKey{t, typ}] = slices.Clip(append(t.declared(c, typ), facts...))
}

// declare records those of a declaration.
func (t *topic[T]) declare(c *Catalog, d *declaration) { t.add(c, d.typ, t.read(entry{d})) }

// overridden returns the declared facts if there are any, and else the built-in ones.
func (t *topic[T]) overridden(c *Catalog, typ string) []T {
	if own := t.declared(c, typ); own != nil {
		return own
	}
	return t.builtin(typ)
}

// extended returns the built-in facts, and then the declared ones.
func (t *topic[T]) extended(c *Catalog, typ string) []T {
	return append(t.builtin(typ), t.declared(c, typ)...)
}

// restated returns the declared facts, and then the built-in ones that are about other arguments.
func (t *topic[T]) restated(c *Catalog, typ string, argument func(T) Path) []T {
	own := t.declared(c, typ)
	if own == nil {
		return t.builtin(typ)
	}
	isRestated := func(builtin T) bool {
		return slices.ContainsFunc(own, func(fact T) bool { return slices.Equal(argument(fact), argument(builtin)) })
	}
	return append(own, lists.Without(t.builtin(typ), isRestated)...)
}

// first returns the fact of a topic that has one for a type at most, or nil.
func first[T any](facts []*T) *T {
	if len(facts) == 0 {
		return nil
	}
	return facts[0]
}

// one reads an entry that states one fact.
func one[T any](read func(entry) T) func(entry) []T {
	return func(e entry) []T { return []T{read(e)} }
}

// eachArgument reads a row that states the same of several arguments.
func eachArgument[T any](read func(entry, Path) T) func(entry) []T {
	return func(e entry) []T {
		return lists.Map(readArguments(e), func(argument Path) T { return read(e, argument) })
	}
}

func readArguments(e entry) []Path {
	e.require("arguments")
	return e.paths("arguments")
}

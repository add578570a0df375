// Package lists has the questions about a slice that the standard library's slices lacks. Each keeps the order of the
// items, and leaves them as they are.
package lists

import "slices"

// Map returns what a function makes of each item. It is nil if there are none.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Filter returns the items that pass a test. It is nil if none does.
func Filter[T any](items []T, test func(T) bool) (passed []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// Without returns the items that fail a test. It is nil if none does.
func Without[T any](items []T, test func(T) bool) []T {
	return Filter(items, func(item T) bool { return !test(item) })
}

// Preferring returns the items that pass a test, or all if none does. Then it is the same slice.
func Preferring[T any](items []T, test func(T) bool) []T {
	if passed := Filter(items, test); passed != nil {
		return passed
	}
	return items
}

// All reports whether no item fails a test.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// Find returns the first item that passes a test, or else the zero value.
func Find[T any](items []T, test func(T) bool) (first T, found bool) {
	if at := slices.IndexFunc(items, test); at >= 0 {
		return items[at], true
	}
	return first, false
}

// First is Find for pointers. It is nil if none passes.
func First[T any](items []*T, test func(*T) bool) *T {
	first, _ := Find(items, test)
	return first
}

// Only returns the one item that passes a test. It is nil if none does, or several.
func Only[T any](items []*T, test func(*T) bool) *T {
	if passed := Filter(items, test); len(passed) == 1 {
		return passed[0]
	}
	return nil
}

// GroupBy puts the items with one key together, in the order in which the keys first come.
func GroupBy[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	position := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, seen := position[key]; !seen {
			position[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[position[key]] = append(groups[position[key]], item)
	}
	return groups
}

// DistinctBy returns the first item with each key.
func DistinctBy[T any, K comparable](items []T, keyOf func(T) K) []T {
	return Map(GroupBy(items, keyOf), func(same []T) T { return same[0] })
}

// Distinct returns each item once.
func Distinct[T comparable](items []T) []T { return DistinctBy(items, func(item T) T { return item }) }

// AppendNew is append for the items that a list lacks. Each costs a search of the list, which should be short.
func AppendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Package memo keeps results that are costly to work out again.
package memo

import "sync"

// Get returns what a map has under a key, after computing it if it is not there. A nil map is made first.
func Get[K comparable, V any](kept *map[K]V, key K, compute func() V) V {
	v, known := (*kept)[key]
	if !known {
		if *kept == nil {
			*kept = map[K]V{}
		}
		v = compute()
		(*kept)[key] = v
	}
	return v
}

// Shared keeps results by their key, and is safe for concurrent use. The zero Shared is empty.
type Shared[K comparable, V any] struct{ kept sync.Map }

type result[V any] struct {
	once  sync.Once
	value V
}

// Get returns the result for a key. It is computed once, however many ask for it at the same time.
func (s *Shared[K, V]) Get(key K, compute func() V) V {
	kept, known := s.kept.Load(key)
	if !known {
		kept, _ = s.kept.LoadOrStore(key, &result[V]{})
	}
	found := kept.(*result[V])
	found.once.Do(func() { found.value = compute() })
	return found.value
}

// All yields each key and its result, in no order. No Get may be under way.
func (s *Shared[K, V]) All(yield func(K, V) bool) {
	s.kept.Range(func(key, kept any) bool { return yield(key.(K), kept.(*result[V]).value) })
}

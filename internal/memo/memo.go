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

// Get returns the result for a key, after computing it if it is not there. Two callers may both compute it.
func (s *Shared[K, V]) Get(key K, compute func() V) V {
	v, known := s.kept.Load(key)
	if !known {
		v, _ = s.kept.LoadOrStore(key, compute())
	}
	return v.(V)
}

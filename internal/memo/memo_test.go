package memo

import (
	"maps"
	"sync"
	"sync/atomic"
	"testing"
)

func TestSharedComputesEachResultOnce(t *testing.T) {
	var squares Shared[int, int]
	var computed atomic.Int32
	var askers sync.WaitGroup
	for n := range 100 {
		askers.Go(func() {
			squares.Get(n%3, func() int {
				computed.Add(1)
				return (n % 3) * (n % 3)
			})
		})
	}
	askers.Wait()
	if got, want := maps.Collect(squares.All), map[int]int{0: 0, 1: 1, 2: 4}; !maps.Equal(got, want) || computed.Load() != 3 {
		t.Errorf("got %v after %d computations; want %v after 3", got, computed.Load(), want)
	}
}

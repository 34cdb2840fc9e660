package histogram

import (
	"sync"
)

type counter[K comparable] struct {
	mu     sync.Mutex
	counts map[K]int
}

func (c *counter[K]) add(k K) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[k]++ // want: null-deref
}

func (c *counter[K]) drain() map[K]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	out := c.counts
	c.counts = nil
	return out
}

func Windows(samples []int, size int) (out []map[int]int) {
	c := counter[int]{counts: map[int]int{}}
	for i, s := range samples {
		c.add(s / 10)
		if i+1 == size {
			out = append(out, c.drain())
		}
	}
	return append(out, c.drain())
}

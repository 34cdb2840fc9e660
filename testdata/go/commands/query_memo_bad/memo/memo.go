package memo

import (
	"sync"
)

type key struct {
	query string
	arg   any
}

type Cache struct {
	mu   sync.Mutex
	done map[key]string
}

func New() *Cache { return &Cache{done: map[key]string{}} }

func (c *Cache) Do(q string, arg any, f func() string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	k := key{q, arg}
	v, ok := c.done[k] // want: uncomparable
	if !ok {
		v = f()
		c.done[k] = v
	}
	return v
}

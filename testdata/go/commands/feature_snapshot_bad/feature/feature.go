package feature

import (
	"slices"
	"sync"
	"sync/atomic"
)

type set struct{ names []string }

var current atomic.Pointer[set]

var once sync.Once

func prepare() { current.CompareAndSwap(nil, &set{}) }

func Enable(name string) {
	once.Do(prepare)
	old := current.Load()
	current.Store(&set{append(slices.Clone(old.names), name)})
}

func On(name string) bool {
	return slices.Contains(current.Load().names, name) // want: null-deref
}

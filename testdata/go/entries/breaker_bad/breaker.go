package breaker

import (
	"sync/atomic"
)

type closed struct{ failures int }

type tripped struct{ status int }

type Breaker struct{ state atomic.Pointer[any] }

func (b *Breaker) set(s any) { b.state.Store(&s) }

func (b *Breaker) get() any {
	if p := b.state.Load(); p != nil {
		return *p
	}
	return closed{}
}

func (b *Breaker) observe(status int) bool {
	if status < 500 {
		b.set(closed{})
		return true
	}
	c := b.get().(closed) // want: failed-assertion
	if c.failures >= 1 {
		b.set(tripped{status})
		return false
	}
	b.set(closed{c.failures + 1})
	return true
}

func Replay(statuses []int) (rejected int) {
	var b Breaker
	for _, s := range statuses {
		if !b.observe(s) {
			rejected++
		}
	}
	return rejected
}

package board

import (
	"sync"
	"sync/atomic"
)

type Board struct{ cells sync.Map }

type noteKey string

func (b *Board) Note(name, text string) { b.cells.Store(string(name), text) }

func (b *Board) Count(name string) {
	v, _ := b.cells.LoadOrStore(name, new(atomic.Int64))
	v.(*atomic.Int64).Add(1) // want: failed-assertion
}

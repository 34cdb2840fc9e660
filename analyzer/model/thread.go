package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// lockAlone takes a mutex or gives it back, and reports whether no other thread can have run meanwhile.
func (lib *Library) lockAlone(s *symex.State, c *Call) bool {
	mutex := c.Args[0]
	if !lib.IsPrivate(s, mutex) || lib.IsPolling(s) {
		return false
	}
	held := lib.Load(s, mutex, 32, lib.PlaceOf(c, 0)).Untraced()
	if c.Model.Effect == ir.Lock && lib.Thread != nil && held != symex.Number(0) {
		return false
	}
	held.Off += 2*ir.Bool(c.Model.Effect == ir.Lock) - 1
	lib.Store(s, mutex, held, 4, symex.WordCell, lib.PlaceOf(c, 0))
	return true
}

func (lib *Library) lock(s *symex.State, c *Call) bool {
	if lib.lockAlone(s, c) {
		return lib.Return(s, c, symex.Value{})
	}
	return lib.ByTable(s, c)
}

func (lib *Library) await(s *symex.State, c *Call) bool {
	return (!c.Args[1].IsConst() || !lib.Await(s, lib.Frame.At+1)) && lib.ByTable(s, c)
}

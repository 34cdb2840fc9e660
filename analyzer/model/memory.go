package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// bulkWrite runs a memcpy or a memset.
func (lib *Library) bulkWrite(s *symex.State, c *Call) bool {
	to, from, size := c.Args[0], c.Args[1], lib.Concretize(s, c.Args[2], 64, symex.MaxDepth)
	switch {
	case !size.IsConst() || uint64(size.Off) > symex.Vast:
		if c.Model.Effect == ir.Move {
			for _, moved := range lib.CellsAt(s, from.Sym) {
				lib.Escape(s, moved.Val)
			}
		}
		lib.Havoc(s, to, symex.Vast, symex.Lost, 0)
	case size.Off == 0:
	case c.Model.IsSafe && from.IsConst():
		lib.Write(s, to, size.Off, lib.WidePlace(c, size.Off), symex.Cell{End: size.Off, Val: symex.Value{Trace: from.Trace}, Kind: symex.FillCell})
	case c.Model.Effect == ir.Move:
		cells := lib.Read(s, from, size.Off)
		for i := range cells {
			if cells[i].Kind == symex.WordCell && cells[i].Val.Trace != 0 {
				cells[i].Val = lib.Extend(cells[i].Val, symex.Event{Kind: symex.Stored})
			}
		}
		lib.Write(s, to, size.Off, lib.WidePlace(c, size.Off), cells...)
	case from.Untraced() == symex.Number(0):
		lib.Write(s, to, size.Off, lib.WidePlace(c, size.Off), symex.Cell{End: size.Off, Val: lib.NewNull(s, symex.Zeroed), Kind: symex.FillCell})
	default:
		lib.Write(s, to, size.Off, lib.WidePlace(c, size.Off), lib.UnknownBytes(symex.Lost, size.Off))
	}
	return lib.Return(s, c, to)
}

// NewBlock returns a new object that the running call has put on the heap.
func (lib *Library) NewBlock(s *symex.State, c *Call, size symex.Value) symex.Value {
	return lib.AllocateHeap(s, size, symex.Event{Kind: symex.Allocated, Subject: c.Callee})
}

func (lib *Library) allocate(s *symex.State, c *Call) bool {
	size := c.Args[0]
	if c.Model.Effect == ir.Allocate {
		s.Dead = size.IsConst() && uint64(size.Off) > symex.Vast
		if s.Dead {
			return false
		}
		block := lib.NewBlock(s, c, size)
		lib.Symbols[block.Sym].IsBlank = c.Model.Family != ir.AnyFamily && c.Model.Returns == ir.Data // a wrapper may clear it
		return lib.Return(s, c, block)
	}
	object := lib.NewBlock(s, c, lib.Arith(s, ir.Mul, size, c.Args[1], 64, 64))
	lib.Write(s, object, symex.Vast, 0, symex.Cell{End: symex.Vast, Val: lib.NewNull(s, symex.Zeroed), Kind: symex.FillCell})
	return lib.Return(s, c, object)
}

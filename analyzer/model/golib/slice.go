package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// appendTo adds elements to an array, in a new one if it has no room.
func (lib *library) appendTo(s *symex.State, c *model.Call) {
	bits := lib.Prog.PointerBits
	settle := func(i int) symex.Value { return lib.Concretize(s, c.Args[i], bits, symex.MaxDepth).Untraced() }
	array, stride, length, room, from, n := c.Args[0], c.Args[1].Off, settle(2), settle(3), c.Args[4], settle(5)
	total, size := lib.Arith(s, ir.Add, length, n, bits, bits), int64(symex.Vast/2)
	isSmall := func(count symex.Value) bool { return count.IsConst() && uint64(count.Off) < 1<<20 }
	if n == symex.Number(0) {
		lib.SetResults(s, array, c.Args[2], c.Args[3])
		return
	}
	if isSmall(n) {
		size = n.Off * stride
	}
	added := lib.Read(s, from, size)
	for i := range added {
		if added[i].Kind == symex.WordCell {
			added[i].Val = lib.Extend(added[i].Val, symex.Event{Kind: symex.Stored})
		}
	}
	switch {
	case !isSmall(length):
		lib.Escape(s, array)
		array, room = lib.Atom(symex.Lost, bits), lib.Atom(symex.Lost, bits)
		lib.Symbols[array.Sym].NotNull = isSmall(n)
		if !isSmall(n) {
			lib.Escape(s, from)
			lib.SetResults(s, array, total, room)
			return
		}
	case !isSmall(n) || !room.IsConst() || total.Off > room.Off:
		old := array
		if room = total; isSmall(n) {
			room.Off = max(total.Off, 2*length.Off)
		}
		array = lib.Allocate(room.Off * stride * ir.Bool(room.IsConst()))
		if lib.Write(s, array, symex.Vast, 0, symex.Cell{End: symex.Vast, Val: lib.NewNull(s, symex.Zeroed), Kind: symex.FillCell}); length.Off > 0 {
			lib.Write(s, array, length.Off*stride, 0, lib.Read(s, old, length.Off*stride)...)
		}
	}
	// Other views of the array end before the new elements, so only the result's place matters.
	lib.Write(s, lib.Element(s, array, length, stride), size, lib.Facts.PointsTo(lib.Frame.Aliases, lib.Frame.At), added...)
	lib.SetResults(s, array, total, room)
}

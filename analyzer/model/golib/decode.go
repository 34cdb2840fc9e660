package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// decode fills an object with data from outside. What it held may stay, so only if that was nothing
// is it known what kinds of box there are.
func (lib *library) decode(s *symex.State, c *model.Call) {
	target, size := c.Args[0], c.Args[1].Off
	isEmpty := lib.IsObject(target)
	for _, held := range lib.Read(s, target, size) {
		v := held.Val
		if held.Kind == symex.WordCell && lib.IsObject(v) && lib.Symbols[v.Sym].Size >= ir.SlotsStart && len(lib.CellsAt(s, v.Sym)) == 1 {
			v = lib.CellsAt(s, v.Sym)[0].Val // a map that has just been made
		}
		isEmpty = isEmpty && (v.IsConst() || lib.IsConstantData(v) || lib.Symbols[v.Sym].HoldsDecoded)
	}
	for _, held := range lib.Read(s, target, size) {
		if lib.IsObject(held.Val) && !lib.IsConstantData(held.Val) && held.Kind == symex.WordCell {
			lib.Havoc(s, held.Val, symex.Vast, symex.Lost, 0)
		}
	}
	if !isEmpty {
		lib.Yield(s)
	}
	if lib.DecodedAt == 0 {
		lib.DecodedAt = lib.Tick()
	}
	contents := lib.UnknownBytes(symex.Lost, size)
	lib.Symbols[contents.Val.Sym].HoldsDecoded, lib.Symbols[contents.Val.Sym].Decoding = isEmpty, ir.Decoding(c.Args[3].Off)
	lib.Havoc(s, target, size, symex.Lost, lib.WidePlace(c, size))
	lib.Write(s, target, size, lib.WidePlace(c, size), contents)
}

package libc

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// classify runs a function such as isdigit, in the locale that a program starts with.
func (lib *library) classify(s *symex.State, c *model.Call) bool {
	result := symex.Number(0)
	for class := c.Model.Class; class != ""; class = class[2:] {
		within := lib.Arith(s, ir.Sub, c.Args[0], symex.Number(int64(class[0])), 32, 32)
		result = lib.Arith(s, ir.Or, lib.Arith(s, ir.ULt, within, symex.Number(int64(class[1]-class[0])+1), 32, 1), result, 1, 1)
	}
	return lib.Return(s, c, lib.Arith(s, ir.ZExt, result, symex.Value{}, 1, max(c.Instr.Bits, 2)))
}

// truncate stores a zero in some input at an index that is itself input, and reports whether it could.
func (lib *library) truncate(s *symex.State, pointer, stored symex.Value) bool {
	if stored.Untraced() != symex.Number(0) {
		return false
	}
	start, index := lib.IndexInInput(s, pointer)
	array := symex.Value{Sym: lib.Symbols[pointer.Sym].Within}
	if start.IsConst() || start != lib.SourceOf(s, array, symex.Vast/2) {
		return false
	}
	left := lib.InputPart(s, symex.SlicePart, start, symex.Value{}, index)
	if left.IsConst() {
		return false
	}
	lib.RestOfInput(s, left)
	lib.Texts[left.Sym].IsTruncated = true
	lib.Write(s, array, symex.Vast, lib.Place(), symex.Cell{End: symex.Vast, Val: left, Kind: symex.FillCell})
	return true
}

func (lib *library) duplicate(s *symex.State, c *model.Call) bool {
	t := lib.UnknownText()
	if len(c.Args) == 1 {
		t = lib.Terminated(s, c.Args[0])
	}
	object := lib.NewBlock(s, c, symex.Number(0))
	lib.Fill(s, object, t)
	return lib.Return(s, c, object)
}

func (lib *library) copyText(s *symex.State, c *model.Call) bool {
	to, t := c.Args[0], lib.Terminated(s, c.Args[1])
	if n := t.Size.Off + 1; t.Size.IsConst() && n < symex.MaxText && !lib.Symbols[t.Bytes.Sym].Grade.IsOpaque() {
		lib.Write(s, to, n, lib.WidePlace(c, n), symex.Cell{End: n, Val: t.Bytes, Kind: symex.FillCell})
	} else if lib.Effects(s, c, symex.Lost); lib.WholeInput(t) != nil && to.Off == 0 && lib.Frame.Func.Def(lib.OperandOf(c, 0)).Op != ir.OpOffset {
		lib.Fill(s, to, t)
	}
	return lib.Return(s, c, to)
}

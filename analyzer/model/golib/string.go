package golib

import (
	"unicode/utf8"

	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A word is a text that never changes, held as one value: the address of its bytes, from which
// its size follows.

func (lib *library) textOfWord(s *symex.State, word symex.Value) symex.Text {
	word = word.Untraced()
	switch sym := &lib.Symbols[word.Sym]; {
	case word.IsConst():
		return lib.Literal(nil)
	case sym.Kind == symex.LiteralSymbol:
		return symex.Text{Bytes: word, Size: symex.Number(int64(len(lib.LiteralBytes[sym.Tag])))}
	case sym.Kind == symex.GlobalSymbol:
		return symex.Text{Bytes: word, Size: symex.Number(sym.Size)}
	case sym.Grade == symex.Free && sym.Kind != symex.DerivedSymbol:
		return lib.RestOfInput(s, word)
	}
	size, ok := lib.sizes[word]
	if !ok {
		t, _ := lib.Intern(symex.SymbolKey{Kind: symex.ResultSymbol, Bits: lib.Prog.PointerBits, A: word}, max(lib.Symbols[word.Sym].Grade, symex.Contextual))
		lib.Symbols[t].Lo, lib.Symbols[t].Hi, size = 0, symex.MaxLength, symex.Value{Sym: t}
	}
	return symex.Text{Bytes: word, Size: size}
}

func (lib *library) wordOf(s *symex.State, t symex.Text) symex.Value {
	if b, ok := lib.Spelling(s, t); ok && len(b) == 0 {
		return symex.Value{}
	} else if ok && len(b) <= symex.MaxText {
		return lib.Literal(b).Bytes
	}
	if lib.WholeInput(t) != nil {
		return t.Bytes
	}
	word := lib.Atom(symex.Lost, lib.Prog.PointerBits)
	lib.Symbols[word.Sym].Inputs |= lib.Symbols[t.Bytes.Sym].Inputs
	lib.sizes[word] = t.Size
	return word
}

func (lib *library) sameWords(s *symex.State, a, b symex.Value) symex.Value {
	if a.Untraced() == b.Untraced() {
		return symex.Number(1)
	}
	x, y, bits := lib.textOfWord(s, a), lib.textOfWord(s, b), lib.Prog.PointerBits
	switch isOpaque := lib.Symbols[x.Bytes.Sym].Grade.IsOpaque() || lib.Symbols[y.Bytes.Sym].Grade.IsOpaque(); {
	case !isOpaque:
		return lib.Arith(s, ir.Eq, lib.Order(s, x, y, false), symex.Number(0), symex.OrderBits, 1)
	case x.Size == symex.Number(0) || y.Size == symex.Number(0) || lib.Compare(s, ir.Eq, x.Size, y.Size, bits, symex.MaxDepth) == ir.No:
		return lib.Arith(s, ir.Eq, x.Size, y.Size, bits, 1)
	case a.Sym > b.Sym:
		a, b = b, a
	}
	g := max(lib.Symbols[x.Bytes.Sym].Grade, lib.Symbols[y.Bytes.Sym].Grade)
	unknown, _ := lib.Intern(symex.SymbolKey{Kind: symex.ResultSymbol, Bits: 1, A: a.Untraced(), B: b.Untraced()}, g)
	return symex.Value{Sym: unknown}
}

// callWord runs a function that takes a word apart, or makes one. It returns false if the state ends.
func (lib *library) callWord(s *symex.State, c *model.Call) bool {
	op, bits := c.Model.Text, lib.Prog.PointerBits
	t, from := lib.TextOperand(s, c, op.A), lib.Concretize(s, c.Args[op.From], bits, symex.MaxDepth).Untraced()
	b, isKnown := lib.Spelling(s, t)
	switch op.Op {
	case ir.Join:
		t = lib.Concat(s, t, lib.TextOperand(s, c, op.B))
	case ir.Part:
		count := symex.Number(-1)
		if end := c.Args[op.Count].Untraced(); end != t.Size {
			count = lib.Concretize(s, lib.Arith(s, ir.Sub, end, from, bits, bits), bits, symex.MaxDepth)
		}
		if t = lib.Slice(s, t, from, count); count != symex.Number(-1) && lib.Symbols[t.Bytes.Sym].Grade.IsOpaque() {
			t.Size = count
		}
	case ir.Map:
		if isKnown {
			t = lib.Literal([]byte(op.Maps(string(b))))
		} else if lib.WholeInput(t) == nil {
			t = lib.UnknownText()
		} else if !lib.Assume(s, lib.Ask(t.Bytes, symex.AsksUnchanged, symex.Number(int64(c.Callee)), 1), 1, symex.Truths[1]) { // such input will do
			t = lib.UnknownText()
		}
	case ir.NthField:
		separator, ok := lib.Spelling(s, lib.TextOperand(s, c, op.B))
		exists := lib.Atom(symex.Lost, 1)
		if isKnown && len(b) <= symex.MaxText {
			t = lib.Literal(b)
		}
		if !ok || len(separator) > 1 || !from.IsConst() || lib.Symbols[t.Bytes.Sym].Kind != symex.LiteralSymbol && lib.WholeInput(t) == nil {
			t = lib.UnknownText()
		} else {
			t, exists = lib.FieldOfText(s, t.Bytes, symex.KeepsLast|from.Off<<8|int64(append(separator[:len(separator):len(separator)], 0)[0]))
		}
		lib.SetResults(s, lib.wordOf(s, t), exists)
		return true
	default:
		return lib.readWord(s, c, t, from)
	}
	lib.SetResult(s, lib.wordOf(s, t))
	return true
}

// readWord returns the byte or the character at an index.
func (lib *library) readWord(s *symex.State, c *model.Call, t symex.Text, index symex.Value) bool {
	if b, ok := lib.Spelling(s, t); ok && index.IsConst() && uint64(index.Off) < uint64(len(b)) {
		char, width := utf8.DecodeRune(b[index.Off:])
		if c.Model.Text.Op == ir.ByteAt {
			char = rune(int8(b[index.Off]))
		}
		lib.SetResults(s, symex.Number(int64(char)), symex.Number(int64(width)))
		return true
	}
	at := symex.Value{Sym: t.Bytes.Sym, Off: t.Bytes.Off + index.Off}
	if !index.IsConst() {
		if at = (symex.Value{}); lib.WholeInput(t) != nil {
			at = lib.InputPart(s, symex.SlicePart, t.Bytes, index, symex.Number(-1))
		}
	}
	if at.IsConst() || lib.IsObject(at) || lib.Symbols[at.Sym].Kind == symex.LiteralSymbol || c.Model.Text.Op == ir.RuneAt && !lib.IsInputBytes(at) {
		lib.SetResults(s, lib.Atom(symex.Lost, max(c.Instr.Bits, 8)), lib.Atom(symex.Lost, lib.Prog.PointerBits))
		return true
	}
	char := lib.FirstValue(at, 8, 0)
	if c.Model.Text.Op == ir.RuneAt { // ASCII will do
		s.Dead = !lib.Assume(s, char, 8, symex.Between(0, utf8.RuneSelf-1))
	}
	lib.SetResults(s, char, symex.Number(1))
	return !s.Dead
}

// equal runs == on two strings.
func (lib *library) equal(s *symex.State, c *model.Call) bool {
	op := c.Model.Text
	if op.A.Kind != ir.Word {
		return lib.ObserveText(s, c)
	}
	lib.SetResult(s, lib.sameWords(s, c.Args[op.A.Arg], c.Args[op.B.Arg]))
	return true
}

package symex

import (
	"cmp"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Load reads a value of some width. place is what the alias facts say of the pointer.
func (r *Run) Load(s *State, pointer Value, bits uint8, place encode.Set) Value {
	if pointer.IsConst() {
		return r.Atom(Lost, bits)
	}
	if bits == 8 && r.Symbols[pointer.Sym].Within != 0 && r.ObjectAt(s, pointer.Sym) == nil {
		if at := r.inputFrom(s, pointer, Number(-1)); !at.IsConst() {
			return r.FirstValue(at, bits, 0)
		}
	}
	size, cells := (int64(bits)+7)/8, r.CellsAt(s, pointer.Sym)
	off, end := pointer.Off, pointer.Off+size
	switch i, j := overlapping(cells, off, end); {
	case i == j:
		return r.FirstValue(pointer, bits, r.changedAt(s, pointer.Sym, &Cell{}, place))
	case cells[i].Off <= off && cells[i].End >= end:
		if at := r.changedAt(s, pointer.Sym, &cells[i], place); at != 0 {
			return r.FirstValue(pointer, bits, at)
		}
		if cells[i].Kind == WordCell && cells[i].End-cells[i].Off > size { // an address may be copied in pieces
			r.escapeInPieces(s, cells[i].Val)
			cells = r.CellsAt(s, pointer.Sym)
		}
		return r.valueOf(r.subcell(cells[i], off, end), bits)
	}
	return r.combine(r.Read(s, pointer, size), bits)
}

// escapeInPieces shares an address of which some bytes are read. The alias facts do not follow those, so any write may then hit its object.
func (r *Run) escapeInPieces(s *State, v Value) {
	r.Symbols[v.Sym].isDisguised = r.IsObject(v)
	r.Escape(s, v)
}

// valueOf returns what a cell of just the right size holds.
func (r *Run) valueOf(c Cell, bits uint8) Value {
	switch {
	case c.Kind == FillCell && !c.Val.IsConst():
		return r.FirstValue(c.Val, bits, 0)
	case c.Val.IsConst():
		c.Val.Off = ir.Wrap(c.Val.Off, bits)
	}
	return c.Val
}

// FirstValue returns what is at an address where the path has written nothing that still holds.
// changed is the time of the last write that may have hit it, or 0.
func (r *Run) FirstValue(pointer Value, bits uint8, changed int32) Value {
	if r.Symbols[pointer.Sym].Kind == LiteralSymbol {
		b, _ := r.fixedBytes(pointer)
		return Number(ir.Wrap(r.Prog.Number(b, (int64(bits)+7)/8), bits))
	}
	g := r.ContentGrade(pointer)
	if global := r.GlobalOf(pointer); global != 0 && changed == 0 && r.knowsFirstValue(global) {
		switch c := r.Prog.Symbols[global].Var.Read(pointer.Off, (int64(bits)+7)/8, r.Prog.Target); {
		case c.IsAddress():
			return r.Address(c.Sym, c.Off)
		case c.Sym != ir.SymUnknown && c.Off == 0 && bits == r.Prog.PointerBits:
			return Value{Trace: r.Note(0, Event{Kind: StartsNull, Subject: global})}
		case c.Sym != ir.SymUnknown:
			return Number(ir.Wrap(c.Off, bits))
		}
		g = Lost
	}
	if changed != 0 || g == Free && !r.mayLoad(pointer, (int64(bits)+7)/8) {
		g = Lost
	}
	t, made := r.Intern(SymbolKey{Kind: LoadedSymbol, Bits: bits, Tag: changed, A: pointer.Untraced()}, g)
	if from := &r.Symbols[pointer.Sym]; changed <= r.DecodedAt && (from.HoldsDecoded || from.IsDecoded) {
		r.Symbols[t].IsDecoded, r.Symbols[t].Decoding = true, from.Decoding
	}
	if made && g == Free && r.GlobalOf(pointer) != 0 && pointer.Off == 0 && bits == r.Prog.PointerBits { // what comes through stdin is input, and not whether it is there
		r.Symbols[t].NotNull = true
	}
	if made && g == Free && bits == 8 {
		r.enrol(r.Texts[pointer.Sym], t)
	} else if made && g == Free {
		r.Texts[pointer.Sym].inputs |= r.Symbols[t].Inputs
		r.Symbols[t].MayBeEnum = r.Symbols[pointer.Sym].MayBeEnum
	}
	return Value{Sym: t}
}

// ContentGrade returns the grade of what was first at an address.
func (r *Run) ContentGrade(pointer Value) Grade {
	switch sym := &r.Symbols[pointer.Sym]; sym.Kind {
	case ObjectSymbol:
		return Lost
	case GlobalSymbol:
		if v := r.Prog.Symbols[sym.Tag].Var; v != nil && v.Input {
			return Free
		}
		return Contextual
	case DerivedSymbol: // an element whose index is not known may be the same as any other
		return max(sym.Grade, Contextual)
	default:
		return sym.Grade
	}
}

func (r *Run) knowsFirstValue(global ir.Sym) bool {
	v := r.Prog.Symbols[global].Var
	if v != nil && v.Prelude != 0 && !r.Facts.Precedes(v.Prelude, cmp.Or(r.Prog.Symbols[r.Start].Func.Prelude, r.Start)) {
		return false
	}
	return v != nil && v.Defined && (v.Constant || r.IsMain || r.root != 0 && r.Facts.KeepsFirstValue(global, r.root))
}

// Read returns cells that cover size bytes from a pointer, with offsets that count from there.
func (r *Run) Read(s *State, pointer Value, size int64) (out []Cell) {
	if pointer.IsConst() {
		return []Cell{r.UnknownBytes(Lost, size)}
	}
	cells := r.CellsAt(s, pointer.Sym)
	at, end := pointer.Off, pointer.Off+size
	add := func(c Cell) {
		if at = c.End; r.changedAt(s, pointer.Sym, &c, 0) != 0 {
			c.Val, c.Kind = r.Atom(Lost, r.Prog.PointerBits), FillCell
		}
		c.Off, c.End = c.Off-pointer.Off, c.End-pointer.Off
		out = append(out, c)
	}
	gap := func(to int64) {
		if at < to {
			add(Cell{Off: at, End: to, Val: Value{Sym: pointer.Sym, Off: at}, Kind: FillCell})
		}
	}
	i, j := overlapping(cells, at, end)
	for _, c := range cells[i:j] {
		gap(c.Off)
		if c.Kind == WordCell && (c.Off < pointer.Off || c.End > end) {
			r.escapeInPieces(s, c.Val)
		}
		add(r.subcell(c, pointer.Off, end))
	}
	gap(end)
	r.Steps += len(out)
	return out
}

// combine makes one value of several cells, as when a small struct is passed in a register.
func (r *Run) combine(cells []Cell, bits uint8) Value {
	var n int64
	for _, c := range cells {
		width := uint8(8 * (c.End - c.Off))
		v := r.valueOf(c, width)
		if !v.IsConst() {
			r.bundles = append(r.bundles, cells)
			return Value{Sym: r.NewSymbol(SymbolKey{Kind: BundleSymbol, Bits: bits, Tag: int32(len(r.bundles) - 1)}, Lost)}
		}
		n |= int64(ir.Unsigned(v.Off, width)) << r.Prog.Shift(c.Off, c.End-c.Off, (int64(bits)+7)/8)
	}
	return Number(ir.Wrap(n, bits))
}

// resizeBundle cuts off the high bytes of some cells that were loaded as one number, or adds zeros there.
func (r *Run) resizeBundle(bundle Value, bits uint8) Value {
	sym := r.Symbols[bundle.Sym]
	old, size, moved := int64(sym.Bits/8), int64(bits/8), int64(0)
	if r.Prog.Shift(0, 1, 2) != 0 { // the high bytes come first
		moved = size - old
	}
	holder := Object{Cells: []Cell{{End: size}}}
	for _, c := range r.bundles[sym.Tag] {
		if c.Off, c.End = c.Off+moved, c.End+moved; c.End > 0 && c.Off < size {
			c = r.subcell(c, 0, size)
			r.Put(&holder, c.Off, c.End, c)
		}
	}
	if len(holder.Cells) == 1 {
		return r.valueOf(holder.Cells[0], bits)
	}
	return r.combine(holder.Cells, bits)
}

package witness

import (
	"cmp"
	"encoding/binary"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// load reads a value of some width. place is what the alias facts say of the pointer.
func (r *run) load(s *state, pointer value, bits uint8, place encode.Set) value {
	if pointer.isConst() {
		return r.atom(lost, bits)
	}
	if bits == 8 && r.symbols[pointer.sym].within != 0 && r.objectAt(s, pointer.sym) == nil {
		if at := r.inputFrom(s, pointer, number(-1)); !at.isConst() {
			return r.firstValue(at, bits, 0)
		}
	}
	size, cells := (int64(bits)+7)/8, r.cellsAt(s, pointer.sym)
	off, end := pointer.off, pointer.off+size
	switch i, j := overlapping(cells, off, end); {
	case i == j:
		return r.firstValue(pointer, bits, r.changedAt(s, pointer.sym, &cell{}, place))
	case cells[i].off <= off && cells[i].end >= end:
		if at := r.changedAt(s, pointer.sym, &cells[i], place); at != 0 {
			return r.firstValue(pointer, bits, at)
		}
		if cells[i].kind == wordCell && cells[i].end-cells[i].off > size { // an address may be copied in pieces
			r.share(s, cells[i].val)
			cells = r.cellsAt(s, pointer.sym)
		}
		return r.valueOf(r.part(cells[i], off, end), bits)
	}
	return r.combine(r.read(s, pointer, size), bits)
}

// valueOf returns what a cell of just the right size holds.
func (r *run) valueOf(c cell, bits uint8) value {
	switch {
	case c.kind == fillCell && !c.val.isConst():
		return r.firstValue(c.val, bits, 0)
	case c.val.isConst():
		c.val.off = ir.Wrap(c.val.off, bits)
	}
	return c.val
}

// firstValue returns what is at an address where the path has written nothing that still holds.
// changed is the time of the last write that may have hit it, or 0.
func (r *run) firstValue(pointer value, bits uint8, changed int32) value {
	if r.symbols[pointer.sym].kind == literalSymbol {
		var word [8]byte
		b, _ := r.fixedBytes(pointer)
		copy(word[:], b)
		return number(ir.Wrap(int64(binary.LittleEndian.Uint64(word[:])), bits))
	}
	g := r.contentGrade(pointer)
	if global := r.globalOf(pointer); global != 0 && changed == 0 && r.knowsFirstValue(global) {
		switch c := r.prog.Symbols[global].Var.Read(pointer.off, (int64(bits)+7)/8, r.prog.WordSize()); {
		case c.IsAddress():
			return r.address(c.Sym, c.Off)
		case c.Sym != ir.SymUnknown && c.Off == 0 && bits == r.prog.PointerBits:
			return value{trail: r.note(0, Event{Kind: StartsNull, Subject: global})}
		case c.Sym != ir.SymUnknown:
			return number(ir.Wrap(c.Off, bits))
		}
		g = lost
	}
	if changed != 0 || g == free && !r.mayLoad(pointer, (int64(bits)+7)/8) {
		g = lost
	}
	t, made := r.intern(symbolKey{kind: loadedSymbol, bits: bits, tag: changed, a: pointer.plain()}, g)
	if from := &r.symbols[pointer.sym]; changed <= r.decodedAt && (from.holdsDecoded || from.isDecoded) {
		r.symbols[t].isDecoded = true
	}
	if made && g == free && bits == 8 {
		r.enrol(r.texts[pointer.sym], t)
	} else if made && g == free {
		r.texts[pointer.sym].inputs |= r.symbols[t].inputs
		r.symbols[t].mayBeEnum = r.symbols[pointer.sym].mayBeEnum
	}
	return value{sym: t}
}

// contentGrade returns the grade of what was first at an address.
func (r *run) contentGrade(pointer value) grade {
	switch sym := &r.symbols[pointer.sym]; sym.kind {
	case objectSymbol:
		return lost
	case globalSymbol:
		if v := r.prog.Symbols[sym.tag].Var; v != nil && v.Input {
			return free
		}
		return contextual
	case derivedSymbol: // an element whose index is not known may be the same as any other
		return max(sym.grade, contextual)
	default:
		return sym.grade
	}
}

func (r *run) knowsFirstValue(global ir.Sym) bool {
	v := r.prog.Symbols[global].Var
	if v != nil && v.Prelude != 0 && !r.facts.Precedes(v.Prelude, cmp.Or(r.prog.Symbols[r.start].Func.Prelude, r.start)) {
		return false
	}
	return v != nil && v.Defined && (v.Constant || r.isMain || r.root != 0 && r.facts.KeepsFirstValue(global, r.root))
}

// read returns cells that cover size bytes from a pointer, with offsets that count from there.
func (r *run) read(s *state, pointer value, size int64) (out []cell) {
	if pointer.isConst() {
		return []cell{r.unknownBytes(lost, size)}
	}
	cells := r.cellsAt(s, pointer.sym)
	at, end := pointer.off, pointer.off+size
	add := func(c cell) {
		if at = c.end; r.changedAt(s, pointer.sym, &c, 0) != 0 {
			c.val, c.kind = r.atom(lost, r.prog.PointerBits), fillCell
		}
		c.off, c.end = c.off-pointer.off, c.end-pointer.off
		out = append(out, c)
	}
	gap := func(to int64) {
		if at < to {
			add(cell{off: at, end: to, val: value{sym: pointer.sym, off: at}, kind: fillCell})
		}
	}
	i, j := overlapping(cells, at, end)
	for _, c := range cells[i:j] {
		gap(c.off)
		if c.kind == wordCell && (c.off < pointer.off || c.end > end) {
			r.share(s, c.val)
		}
		add(r.part(c, pointer.off, end))
	}
	gap(end)
	r.steps += len(out)
	return out
}

// combine makes one value of several cells, as when a small struct is passed in a register.
func (r *run) combine(cells []cell, bits uint8) value {
	var n int64
	for _, c := range cells {
		width := uint8(8 * (c.end - c.off))
		v := r.valueOf(c, width)
		if !v.isConst() {
			r.bundles = append(r.bundles, cells)
			return value{sym: r.newSymbol(symbolKey{kind: bundleSymbol, bits: bits, tag: int32(len(r.bundles) - 1)}, lost)}
		}
		n |= int64(ir.Unsigned(v.off, width)) << (8 * c.off)
	}
	return number(ir.Wrap(n, bits))
}

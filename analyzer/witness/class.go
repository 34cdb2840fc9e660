package witness

import "github.com/pegaa/pegaa/frontend/ir"

// checkField checks that a known object has the class whose field an OpOffset selects. It returns
// false, and ends the state, if it has not.
func (r *run) checkField(s *state, in *ir.Instr, pointer value) bool {
	f := r.frame.f
	class, field := f.Classes[in.Aux], f.Const(in.B).Off
	if class == nil || !class.Strict || !r.isObject(pointer) || field >= class.Size || field != int64(in.Imm) {
		return true
	}
	size := r.symbols[pointer.sym].size
	word, t := r.typeAt(s, pointer)
	name, lacks := "", false
	if t.Sym != 0 && !r.isConstructing() {
		name, lacks = r.prog.Language.Lacks(t, class)
	}
	// The address just past the end is that of an array of no length, unless the class says more.
	if !lacks && (size == 0 || pointer.off < 0 || pointer.off+field < size || pointer.off+field == size && t.Sym == 0 && class.Size-field < r.prog.WordSize()/2) {
		return true
	}
	return r.misuse(s, in, pointer, word, t, name)
}

// checkExtent checks that a known object of a dynamic type is as large as an OpUse needs.
func (r *run) checkExtent(s *state, in *ir.Instr, pointer value) bool {
	size := r.symbols[pointer.sym].size
	if size == 0 || pointer.off+int64(in.Imm) <= size {
		return true
	}
	word, t := r.typeAt(s, pointer)
	return t.Sym == 0 || r.misuse(s, in, pointer, word, t, "")
}

// typeAt returns the dynamic type that the path has stored at an address, if it has.
func (r *run) typeAt(s *state, pointer value) (word value, t ir.DynType) {
	cells := r.cellsAt(s, pointer.sym)
	i, j := overlapping(cells, pointer.off, pointer.off+1)
	if i == j || cells[i].kind != typeCell || cells[i].off != pointer.off || r.changedAt(s, pointer.sym, &cells[i], 0) != 0 {
		return value{}, ir.DynType{}
	}
	return cells[i].val, ir.DynType{Sym: r.globalOf(cells[i].val), Off: cells[i].val.off}
}

// isConstructing reports whether some object may not have its own type yet, or no longer.
func (r *run) isConstructing() bool {
	fr := r.frame
	for fr != nil && fr.f.Role == ir.Ordinary {
		fr = fr.caller
	}
	return fr != nil
}

func (r *run) misuse(s *state, in *ir.Instr, pointer, word value, t ir.DynType, as string) bool {
	if r.muted {
		return true
	}
	r.judge(s, evidence{
		kind: InvalidDowncast, operand: in.A, trail: pointer.trail, made: word.trail,
		since: r.symbols[pointer.sym].born, class: t, as: as,
	})
	s.end()
	return false
}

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
	start := pointer
	if pointer.off < 0 { // a cast from a second base has moved it to before the object
		start.off, class = 0, shifted(class, pointer.off)
	}
	word, t := r.typeAt(s, start)
	name, lacks := "", false
	if t.Sym != 0 && field != 0 && r.isFinished(in, word) { // what is at the start may be yet to be constructed
		name, lacks = r.prog.Language.Lacks(t, class)
	}
	// The address just past the end is that of an array of no length, unless the class says more.
	if !lacks && (size == 0 || pointer.off < 0 || pointer.off+field < size || pointer.off+field == size && t.Sym == 0 && class.Size-field < r.prog.WordSize()/2) {
		return true
	}
	return r.misuse(s, in, pointer, word, t, name)
}

// shifted returns a class as it is seen from an address -by bytes into it.
func shifted(class *ir.Class, by int64) *ir.Class {
	c := &ir.Class{Name: class.Name, Size: class.Size + by}
	for _, part := range class.Parts {
		c.Parts = append(c.Parts, ir.ClassPart{Off: part.Off + by, Name: part.Name})
	}
	for _, open := range class.Open {
		c.Open = append(c.Open, ir.Range{Start: open.Start + by, End: open.End + by})
	}
	return c
}

// checkDeleted checks that an object which is being deleted is of just the class whose destructor
// is called. The OpUse has a type of that class.
func (r *run) checkDeleted(s *state, in *ir.Instr, pointer value) bool {
	word, t := r.typeAt(s, pointer)
	lang, static := r.prog.Language, ir.DynType{Sym: r.frame.f.Const(in.B).Sym}
	if t.Sym == 0 || t.Sym == static.Sym || r.muted || lang.TypeName(t) == lang.TypeName(static) {
		return true
	}
	return r.reportClass(s, in, pointer, evidence{kind: NonVirtualDelete, made: word.trail, class: t})
}

// checkExtent checks that a known object of a dynamic type is as large as an OpUse needs.
func (r *run) checkExtent(s *state, in *ir.Instr, pointer value) bool {
	if in.B != ir.None && !r.checkDeleted(s, in, pointer) {
		return false
	}
	size := r.symbols[pointer.sym].size
	if size == 0 || pointer.off+int64(in.Imm) <= size {
		return true
	}
	word, t := r.typeAt(s, pointer)
	return t.Sym == 0 || r.misuse(s, in, pointer, word, t, "")
}

// checkMissingMethod reports a call for which a type whose methods are known has none.
func (r *run) checkMissingMethod(s *state, in *ir.Instr, pointer, word value, t ir.DynType) {
	if !r.muted && !r.prog.Managed && r.isObject(pointer) && r.isFinished(in, word) && len(r.prog.Language.Methods(t)) > 0 {
		r.judgeClass(s, in, pointer, evidence{kind: InvalidDowncast, made: word.trail, class: t, as: "a class with other methods"})
	}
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

// isFinished reports whether the object that an instruction uses, whose first word is given, is not
// one that a running constructor or destructor is at work on.
func (r *run) isFinished(in *ir.Instr, word value) bool {
	made := &r.events[word.trail]
	if f := r.frame.f; f.Role != ir.Ordinary && f.Root(in.A) == 1 { // the type may be that of the storage's last tenant
		return false
	}
	for fr := r.frame; fr != nil; fr = fr.caller {
		if fr.f.Role != ir.Ordinary && (made.Kind != Created || fr.userSite == made.Site && fr.serial < made.time) {
			return false
		}
	}
	return true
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
	return r.muted || r.reportClass(s, in, pointer, evidence{kind: InvalidDowncast, made: word.trail, class: t, as: as})
}

// reportClass ends a state in which an instruction's object is of the wrong class. It returns false.
func (r *run) reportClass(s *state, in *ir.Instr, pointer value, e evidence) bool {
	r.judgeClass(s, in, pointer, e)
	s.end()
	return false
}

func (r *run) judgeClass(s *state, in *ir.Instr, pointer value, e evidence) {
	e.operand, e.trail, e.since = in.A, pointer.trail, r.symbols[pointer.sym].born
	r.judge(s, e)
}

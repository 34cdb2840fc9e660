package symex

import "github.com/pegaa/pegaa/frontend/ir"

// StepOver stands in for a call of a function whose body is not followed.
func (r *Run) StepOver(s *State, callee ir.Sym, args []Value) {
	r.Steps += 5
	r.noteSkipped(callee)
	fn := r.Facts.Function(callee)
	for _, arg := range args {
		if r.Escape(s, arg); fn == nil || fn.MayStop || fn.Foreign {
			r.NoteTest(arg)
		}
	}
	r.HavocWrites(s, callee)
	if fn == nil || fn.MayStop {
		s.stoppingCallAt = r.Tick()
	}
	if fn == nil || fn.MayStop || fn.Foreign {
		r.CalledUnknown(s, args)
	}
}

// MayThrow reports whether an exception may leave a function.
func (r *Run) MayThrow(callee ir.Sym) bool {
	fn := r.Facts.Function(callee)
	return !r.Prog.Symbols[callee].Func.NoUnwind && (fn == nil || fn.MayThrow)
}

// AreKnown reports whether a path knows some arguments, and they hold no input.
func (r *Run) AreKnown(s *State, args []Value) bool {
	_, opaque := r.survey(s, args)
	return !opaque && r.inputsBehind(s, args)&^unknownResult == 0
}

// inputsBehind returns the inputs that some arguments hold, or point straight to.
func (r *Run) inputsBehind(s *State, args []Value) (inputs uint64) {
	if r.inputCount == 0 && !r.hasUnknown {
		return 0
	}
	for _, arg := range args {
		inputs |= r.Symbols[arg.Sym].Inputs
		cells := r.CellsAt(s, arg.Sym)
		from, to := overlapping(cells, arg.Off, arg.Off+4*r.Prog.WordSize())
		for _, c := range cells[from:to] {
			inputs |= r.Symbols[c.Val.Sym].Inputs
		}
	}
	return inputs
}

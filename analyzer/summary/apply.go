package summary

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// An applier runs calls by their summaries, in one run.
type applier struct {
	*symex.Run
	store *Store
	maker *maker   // whose run it is, if any
	last  *binding // that it has advised on
}

// Advise says how the running call is best run.
func (a *applier) Advise(s *symex.State, callee ir.Sym, args []symex.Value) symex.Advice {
	entries := a.store.entries
	if a.maker != nil && (entries[callee].order >= entries[a.Start].order || a.Frame.Func.Callee(a.Instr()) != callee) {
		return symex.NoSummary
	}
	l := a.store.linkedFor(callee)
	if l == nil {
		return symex.NoSummary
	}
	b := bind(a.Run, l, s, args)
	if a.last = b; slices.ContainsFunc(l.Latent, b.triggers) {
		return symex.Confirm
	} else if l.HasFaults {
		return symex.MayFollow
	}
	return symex.Summarise
}

// triggers reports whether the caller has what makes a fault of a latent one.
func (b *binding) triggers(l Latent) bool {
	if l.Pointer == 0 { // if the caller knows nothing of that, the callee's own run has said all there is
		return b.allows(l.Pre) && slices.ContainsFunc(l.Pre, func(c Condition) bool { return !b.GradeIn(b.state, b.value(c.Expr)).IsOpaque() })
	}
	v := b.AsNull(b.state, b.value(l.Pointer))
	isAtFault := v.IsConst() && l.MayBeNull && v.Trace != 0 || b.EndedBy(b.state, b.Base(v)) != 0 || l.Kind == symex.Frees && b.isNoBlock(v)
	return isAtFault && b.IsConcerned(v) && b.allows(l.Pre)
}

// isNoBlock reports whether a pointer is known to be something else than the start of a block on the heap.
func (b *binding) isNoBlock(v symex.Value) bool {
	return b.IsObject(v) && (v.Off != 0 || b.Symbols[v.Sym].IsLocal || b.GlobalOf(v) != 0)
}

// Apply runs the call that it has just advised on. It returns false if the state has ended or has been queued.
func (a *applier) Apply(s *symex.State, callee ir.Sym, args []symex.Value) bool {
	b := a.last
	if a.maker != nil {
		a.maker.inherit(b)
	}
	var cases []*Case
	mayThrow := a.Prog.Managed
	for i := range b.Cases {
		if c := &b.Cases[i]; b.allows(c.Pre) {
			if mayThrow = mayThrow || c.Throws || c.CallsUnknown || c.MayStop || c.Havocs; !c.Throws {
				cases = append(cases, c)
			}
		}
	}
	if sure := slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return c.SupposesError }); len(sure) > 0 {
		cases = sure
	}
	if (mayThrow || len(cases) == 0) && a.MayThrow(callee) {
		a.MaybeThrowAfter(s, true, func(thrower *symex.State) { a.StepOver(thrower, callee, args) })
	}
	if len(cases) == 0 {
		s.Dead = true
		return false
	}
	effects := make([]effect, len(cases))
	for i, c := range cases {
		effects[i] = b.effectOf(c, callee)
	}
	for i := range b.Apart {
		if c := &b.Apart[i]; b.allows(c.Pre) {
			side := c.Side
			side.Code.Func = b.sym(side.Code.Func)
			a.Suppose(s, side, func(t *symex.State) (symex.Value, bool) {
				e := b.effectOf(c, callee)
				return e.apply(t, false)
			})
		}
	}
	grade := b.gradeOfChoice(cases)
	var returned []*symex.State
	for i, t := range a.SplitCall(s, len(cases), grade) {
		if _, ok := effects[i].apply(t, grade == symex.Free); ok {
			returned = append(returned, t)
		}
	}
	if len(returned) == 1 && returned[0] == s {
		return true
	}
	a.Rejoin(returned)
	return false
}

// gradeOfChoice returns the grade of what tells some cases apart. Cases whose conditions overlap are told apart by nothing known.
func (b *binding) gradeOfChoice(cases []*Case) symex.Grade {
	worst := symex.Free
	for i, p := range cases {
		for _, q := range cases[:i] {
			best := symex.Lost
			for _, c := range p.Pre {
				if k := slices.IndexFunc(q.Pre, func(d Condition) bool { return d.Expr == c.Expr }); k >= 0 && len(c.In.Intersect(q.Pre[k].In)) == 0 {
					best = min(best, b.GradeIn(b.state, b.value(c.Expr)))
				}
			}
			worst = max(worst, best)
		}
	}
	return worst
}

// inherit makes a callee's latent faults the function's own, where they are about its caller's values.
func (m *maker) inherit(b *binding) {
	m.out.HasFaults = m.out.HasFaults || b.HasFaults
	for _, l := range b.Latent {
		if v := b.value(l.Pointer); !b.allows(l.Pre) {
			continue
		} else if l.Pointer == 0 && !m.InPartition() {
			m.addFault(b.state, m.translate(b, l.Pre))
		} else if !v.IsConst() {
			m.demand(b.state, v, l.Kind, l.MayBeNull)
		}
	}
}

// translate returns those of a callee's conditions that are about the function's own caller's values.
func (m *maker) translate(b *binding, pre []Condition) (own []Condition) {
	for _, c := range pre {
		if v := b.value(c.Expr); !v.IsConst() && v.Off == 0 && m.isCallers(v.Sym, symex.MaxDepth) {
			own = append(own, Condition{m.expr(v.Sym), c.Bits, c.In})
		}
	}
	return own
}

// An effect is a case with all its values worked out.
type effect struct {
	*binding
	*Case
	callee ir.Sym
	writes []boundWrite // in order
}

type boundWrite struct {
	*Write
	base   symex.Value
	copied []symex.Cell // if it is a copy of some of the caller's memory
}

func (b *binding) effectOf(c *Case, callee ir.Sym) effect {
	e := effect{binding: b, Case: c, callee: callee}
	for _, cond := range c.Pre {
		b.value(cond.Expr)
	}
	for _, result := range c.Results {
		b.value(result.Expr)
	}
	count := 0
	for _, o := range c.Post {
		count += len(o.Writes)
	}
	e.writes = make([]boundWrite, count)
	for _, o := range c.Post {
		for i := range o.Writes {
			w := boundWrite{Write: &o.Writes[i], base: b.value(o.Base)}
			source, kind := b.operand(w.Value.Operand, 0), b.Exprs[w.Value.Expr].Kind
			if w.Kind == symex.FillCell && kind == New {
				w.copied = []symex.Cell{b.UnknownBytes(symex.Lost, w.End-w.Off)}
			} else if w.Kind == symex.FillCell && kind != Zero && kind != Unknown && kind != Literal {
				w.copied = b.Read(b.state, source, w.End-w.Off)
			}
			e.writes[w.Order] = w
		}
		b.value(o.Base)
	}
	return e
}

// apply gives a state the effect, and returns the subject of its case. It returns false if the case turns out
// not to apply. Unless input has chosen the case, it assumes nothing of input.
func (e *effect) apply(s *symex.State, isChosen bool) (subject symex.Value, ok bool) {
	for _, c := range e.Pre {
		if v := e.value(c.Expr); (isChosen || e.Symbols[v.Sym].Grade != symex.Free) && !e.Assume(s, v, c.Bits, c.In) {
			s.Dead = true
			return subject, false
		}
	}
	course := e.Course
	course.MayStop = course.MayStop || course.IsJoined && e.Facts.Function(e.callee).MayStop
	if e.HandsOn || e.Havocs {
		for _, arg := range e.args {
			e.Escape(s, arg)
		}
	}
	if e.Havocs {
		e.HavocWrites(s, e.callee)
	}
	if !e.StopsLast {
		e.Undergo(s, course, e.args)
	}
	note := func(ref Ref) symex.Value {
		v := e.ref(ref)
		if ref.Expr == e.Subject.Expr && (ref.Expr != 0 || len(ref.Trace) > 0 && len(e.Subject.Trace) > 0 && ref.Trace[0] == e.Subject.Trace[0]) {
			subject = v
		}
		return v
	}
	subject = e.value(e.Subject.Expr)
	e.write(s, note)
	e.setLifetimes(s)
	results := make([]symex.Value, len(e.Results))
	for i, result := range e.Results {
		results[i] = note(result)
	}
	if e.SetAllResults(s, results); e.StopsLast {
		e.Undergo(s, course, e.args)
	}
	return subject, true
}

// write does the writes in their order, so that the caller's own knowledge says which of them hit each other. Those that
// are known to hold are then done again, since the alias facts are less exact here than they were in the callee.
func (e *effect) write(s *symex.State, valueOf func(Ref) symex.Value) {
	place := e.Facts.Function(e.callee).Writes
	for _, w := range e.writes {
		size, at := w.End-w.Off, symex.Value{Sym: w.base.Sym, Off: w.base.Off + w.Off}
		cells := w.copied
		switch {
		case !w.Holds && (e.Havocs || e.IsJoined):
			cells = []symex.Cell{e.UnknownBytes(symex.Lost, size)}
			e.Escape(s, valueOf(w.Value))
		case cells == nil:
			cells = []symex.Cell{{End: size, Val: valueOf(w.Value), Kind: w.Kind, IsFinal: w.IsFinal}}
			if w.Kind == symex.TypeCell && at.Off == 0 && e.IsObject(at) {
				e.Symbols[at.Sym].Created = cells[0].Val.Trace
			}
		}
		e.WriteCells(s, at, size, place, cells)
	}
	for _, w := range e.writes {
		if w.Holds && !w.base.IsConst() && !e.IsObject(w.base) {
			e.Refresh(s, symex.Value{Sym: w.base.Sym, Off: w.base.Off + w.Off}, w.End-w.Off)
		}
	}
}

func (e *effect) setLifetimes(s *symex.State) {
	for _, o := range e.Post {
		base := e.value(o.Base)
		if base.IsConst() || e.GlobalOf(base) != 0 {
			continue
		}
		sym := &e.Symbols[base.Sym]
		sym.IsTracked, sym.IsEntrusted = sym.IsTracked || o.IsTracked, sym.IsEntrusted || o.IsEntrusted
		if len(o.Allocated) > 0 {
			e.Own(s, base.Sym).Allocated, sym.BornIn = e.trace(0, o.Allocated), e.Outermost().At
		}
		if len(o.Ended) > 0 && (e.IsObject(base) || base.Off == 0) {
			obj := e.Own(s, base.Sym)
			obj.Cells, obj.Ended = nil, e.trace(base.Trace, o.Ended)
			e.Records[obj.Ended].IsOwn = o.IsTracked
		}
		if o.HasEscaped {
			e.Escape(s, base)
		}
	}
}

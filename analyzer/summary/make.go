package summary

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Bounds on one summary. What is left out only makes it less precise.
const (
	maxLatent     = 48
	maxFaults     = 12 // of those, that need no pointer
	maxLatentPre  = 6
	maxConditions = 32
	maxWrites     = 64 // of one case
	maxApart      = 4
)

// A maker turns the outcome of a run into a summary.
type maker struct {
	*symex.Run
	out     *linked
	names   map[ir.Sym]ir.Sym
	exprs   map[symex.Term]int
	terms   []symex.Term // of the expressions
	faults  int
	latents map[latentKey]int // where each is in the summary

	fresh     []symex.Term // new objects that the case under way has come across
	firstNull int32        // when the earliest null in it was made
}

type latentKey struct {
	pointer   symex.Term
	kind      symex.AccessKind
	mayBeNull bool
}

func newMaker(st *Store, r *symex.Run) *maker {
	m := &maker{Run: r, terms: []symex.Term{0}}
	r.Hooks.Summaries = &applier{Run: r, store: st, maker: m}
	r.Hooks.Demand = func(s *symex.State, pointer symex.Value, kind symex.AccessKind) { m.demand(s, pointer, kind, true) }
	r.Hooks.Fault = func(s *symex.State) { m.addFault(s, nil) }
	return m
}

func (m *maker) summarise(fn ir.Sym) (l *linked, steps int) {
	m.out = &linked{Summary{Names: []string{""}, Exprs: []Expr{{}}}, []ir.Sym{0}}
	m.names, m.exprs, m.latents = map[ir.Sym]ir.Sym{0: 0}, map[symex.Term]int{0: 0}, map[latentKey]int{}
	m.faults = 0
	o := m.Summarise(fn, func(args []symex.Value) {
		for i, arg := range args {
			m.add(arg.Sym, Expr{Kind: Param, Index: i})
		}
	})
	if o.IsPartial {
		return nil, o.Steps
	}
	m.out.HandsOn, m.out.HasFaults = o.HandsOn, m.out.HasFaults || o.HasFaults
	for _, e := range o.Exits {
		m.out.Cases = append(m.out.Cases, m.caseOf(e))
	}
	for _, e := range o.Apart {
		if len(m.out.Apart) < maxApart && !e.PassesGuard {
			if c := m.caseOf(e); m.shows(&c, e.Subject) {
				m.out.Apart = append(m.out.Apart, c)
			}
		}
	}
	m.out.Exprs = slices.Clone(m.out.Exprs)
	return m.out, o.Steps
}

// demand notes that the function uses a pointer, if that is its caller's.
func (m *maker) demand(s *symex.State, pointer symex.Value, kind symex.AccessKind, needsObject bool) {
	base := m.Base(pointer)
	if m.InPartition() || !m.isCallers(base.Sym, symex.MaxDepth) || m.IsObject(base) {
		return
	}
	key := latentKey{base.Sym, kind, needsObject && kind == symex.Touches && m.MayBeNull(s, base)}
	if i, ok := m.latents[key]; ok { // it happens under what both paths have assumed
		l := &m.out.Latent[i]
		l.Pre = slices.DeleteFunc(l.Pre, func(c Condition) bool { return !slices.Equal(m.Recorded(s, m.termOf(c.Expr)), c.In) })
	} else if len(m.out.Latent) < maxLatent {
		pre, _ := m.conditions(s, maxLatentPre)
		m.latents[key], m.out.Latent = len(m.out.Latent), append(m.out.Latent, Latent{m.expr(base.Sym), kind, key.mayBeNull, pre})
	}
}

// addFault notes that the function goes wrong on a path, if some more conditions hold.
func (m *maker) addFault(s *symex.State, more []Condition) {
	if pre, _ := m.conditions(s, maxConditions); m.faults < maxFaults && len(pre)+len(more) > 0 {
		m.faults, m.out.Latent = m.faults+1, append(m.out.Latent, Latent{Pre: append(pre, more...)})
	}
}

// conditions returns the last few things that a path has assumed of its caller's values, and whether that is all it has assumed.
func (m *maker) conditions(s *symex.State, most int) (pre []Condition, isAll bool) {
	var terms []symex.Term
	isAll = true
	for t := range m.Constraints(s) {
		if m.isCallers(t, symex.MaxDepth) {
			terms = append(terms, t)
		} else {
			isAll = false
		}
	}
	for _, t := range terms[max(len(terms)-most, 0):] {
		pre = append(pre, Condition{m.expr(t), m.Symbols[t].Bits, m.Recorded(s, t)})
	}
	return pre, isAll && len(terms) <= most
}

func (m *maker) caseOf(e symex.Exit) Case {
	pre, isAll := m.conditions(e.State, maxConditions)
	c := Case{Pre: pre, Course: e.Course, Side: e.Side}
	c.IsJoined, c.Side.Code.Func = c.IsJoined || !isAll, m.name(e.Side.Code.Func)
	if e.Throws {
		return c
	}
	m.fresh, m.firstNull = m.fresh[:0], m.Tick()
	for _, v := range e.Results {
		c.Results = append(c.Results, m.ref(v))
	}
	for base := range m.Writes(e.State) {
		c.Havocs = c.Havocs || base == 0 || !m.isCallers(base, symex.MaxDepth) && m.Symbols[base].Kind != symex.ObjectSymbol
	}
	writes := 0
	for obj := range m.Objects(e.State) {
		if m.isCallers(obj.Base, symex.MaxDepth) {
			m.addObject(&c, e.State, obj, &writes)
		} else if m.Symbols[obj.Base].Kind != symex.ObjectSymbol {
			m.out.HandsOn = true
		}
	}
	for i := 0; i < len(m.fresh); i++ {
		if obj := m.ObjectAt(e.State, m.fresh[i]); obj != nil {
			m.addObject(&c, e.State, obj, &writes)
		}
	}
	c.StopsLast = e.StoppedAt > m.firstNull
	c.Subject = m.ref(e.Subject)
	numberWrites(c.Post)
	return c
}

func (m *maker) addObject(c *Case, s *symex.State, obj *symex.Object, writes *int) {
	sym := m.Symbols[obj.Base]
	o := Object{
		Base: m.expr(obj.Base), Allocated: m.trace(obj.Allocated), Ended: m.trace(obj.Ended),
		HasEscaped: obj.HasEscaped, IsTracked: sym.IsTracked, IsEntrusted: sym.IsEntrusted,
	}
	if *writes += len(obj.Cells); *writes > maxWrites {
		c.Havocs, m.out.HandsOn, o.HasEscaped = c.Havocs || sym.Kind != symex.ObjectSymbol, true, true
	}
	for i := 0; i < len(obj.Cells) && *writes <= maxWrites; i++ {
		cell := &obj.Cells[i]
		o.Writes = append(o.Writes, Write{cell.Off, cell.End, m.ref(cell.Val), cell.Kind, int(cell.Time), cell.IsFinal, m.Holds(s, obj, cell)})
	}
	c.Post = append(c.Post, o)
}

// numberWrites replaces the times of a run by their order.
func numberWrites(objects []Object) {
	var all []*Write
	for i := range objects {
		for k := range objects[i].Writes {
			all = append(all, &objects[i].Writes[k])
		}
	}
	slices.SortStableFunc(all, func(a, b *Write) int { return cmp.Compare(a.Order, b.Order) })
	for i, w := range all {
		w.Order = i
	}
}

// shows reports whether a caller can get at the subject of a case that is kept apart.
func (m *maker) shows(c *Case, subject symex.Value) bool {
	isSubject := func(v Ref) bool {
		return v.Expr == c.Subject.Expr && (v.Expr != 0 || len(v.Trace) > 0 && len(c.Subject.Trace) > 0 && v.Trace[0] == c.Subject.Trace[0])
	}
	return subject.Sym != 0 && m.isCallers(subject.Sym, symex.MaxDepth) || slices.ContainsFunc(c.Results, isSubject) || slices.ContainsFunc(c.Post, func(o Object) bool {
		return slices.ContainsFunc(o.Writes, func(w Write) bool { return isSubject(w.Value) })
	})
}

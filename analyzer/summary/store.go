package summary

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Store makes and keeps the summaries of one program. It may be used concurrently.
type Store struct {
	prog    *ir.Program
	entries []entry
	newRun  func() *symex.Run

	mu   sync.Mutex
	idle []*maker // a sync.Pool would drop them, and their memory would have to grow again

	made, steps atomic.Int64
}

type entry struct {
	once   sync.Once
	linked *linked // nil if some path of the function could not be followed
	order  int32   // after those of its callees, but for one in each cycle
}

// linked is a summary with the symbols that its names stand for in this program.
type linked struct {
	Summary
	syms []ir.Sym
}

// NewStore returns a store that makes its summaries with some runs, which have their models and checkers.
func NewStore(prog *ir.Program, newRun func() *symex.Run) *Store {
	st := &Store{prog: prog, entries: make([]entry, len(prog.Symbols)), newRun: newRun}
	st.sortCalleesFirst()
	return st
}

// sortCalleesFirst goes by name, so that where a cycle is cut does not depend on how symbols are numbered.
func (st *Store) sortCalleesFirst() {
	var syms []ir.Sym
	for sym, s := range st.prog.Symbols {
		if s.Func != nil && s.Func.HasBody() {
			syms = append(syms, ir.Sym(sym))
		}
	}
	slices.SortStableFunc(syms, func(a, b ir.Sym) int { return cmp.Compare(st.prog.Symbols[a].Name, st.prog.Symbols[b].Name) })
	var count int32
	var visit func(ir.Sym)
	visit = func(sym ir.Sym) {
		e, f := &st.entries[sym], st.prog.Symbols[sym].Func
		if e.order != 0 || f == nil {
			return
		}
		e.order = -1
		for i := range f.Instrs {
			if in := &f.Instrs[i]; in.Op == ir.OpCall {
				visit(f.Callee(in))
			}
		}
		count++
		e.order = count
	}
	for _, sym := range syms {
		visit(sym)
	}
}

// Of returns the summary of a function that has a body, or nil if some of its paths cannot be followed.
func (st *Store) Of(fn ir.Sym) *Summary {
	if l := st.linkedFor(fn); l != nil {
		return &l.Summary
	}
	return nil
}

func (st *Store) linkedFor(fn ir.Sym) *linked {
	e := &st.entries[fn]
	e.once.Do(func() {
		m := st.takeMaker()
		defer st.putMaker(m)
		var steps int
		e.linked, steps = m.summarise(fn)
		st.made.Add(1)
		st.steps.Add(int64(steps))
	})
	return e.linked
}

func (st *Store) takeMaker() (m *maker) {
	st.mu.Lock()
	defer st.mu.Unlock()
	if len(st.idle) == 0 {
		return newMaker(st, st.newRun())
	}
	m, st.idle = st.idle[len(st.idle)-1], st.idle[:len(st.idle)-1]
	return m
}

func (st *Store) putMaker(m *maker) {
	st.mu.Lock()
	defer st.mu.Unlock()
	st.idle = append(st.idle, m)
}

// Install lets a run use the summaries.
func (st *Store) Install(r *symex.Run) { r.Hooks.Summaries = &applier{Run: r, store: st} }

// Work returns how many summaries have been made, and in how many steps.
func (st *Store) Work() (summaries, steps int) { return int(st.made.Load()), int(st.steps.Load()) }

// relocate replaces each symbol in an event.
func relocate(e symex.Event, to func(ir.Sym) ir.Sym) symex.Event {
	for _, sym := range [...]*ir.Sym{&e.Site.Func, &e.Call.Func, &e.Subject, &e.Type.Sym, &e.During} {
		*sym = to(*sym)
	}
	e.Cast = relocateCast(e.Cast, to)
	return e
}

func relocateCast(c ir.Cast, to func(ir.Sym) ir.Sym) ir.Cast {
	c.From, c.To = to(c.From), to(c.To)
	return c
}

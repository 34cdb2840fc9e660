package summary

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// maxEvents bounds a trace in a summary. Those in its middle are left out.
const maxEvents = 8

// isCallers reports whether a caller can work out a symbol from its own state.
func (m *maker) isCallers(t symex.Term, depth int) bool {
	switch sym := &m.Symbols[t]; {
	case t == 0 || sym.Kind == symex.GlobalSymbol || sym.Kind == symex.LiteralSymbol:
		return true
	case sym.Grade != symex.Contextual:
		return false
	case sym.Kind == symex.AtomSymbol:
		i, ok := m.exprs[t]
		return ok && m.out.Exprs[i].Kind == Param
	case sym.Kind == symex.DerivedSymbol || sym.Kind == symex.LoadedSymbol || sym.Kind == symex.CastSymbol:
		return depth > 0 && m.isCallers(sym.A.Sym, depth-1) && m.isCallers(sym.B.Sym, depth-1)
	}
	return false
}

func (m *maker) name(sym ir.Sym) ir.Sym {
	local, ok := m.names[sym]
	if !ok {
		local = ir.Sym(len(m.out.Names))
		m.names[sym], m.out.Names, m.out.syms = local, append(m.out.Names, m.Prog.Symbols[sym].Name), append(m.out.syms, sym)
	}
	return local
}

func (m *maker) add(t symex.Term, e Expr) int {
	m.exprs[t], m.terms, m.out.Exprs = len(m.out.Exprs), append(m.terms[:len(m.out.Exprs)], t), append(m.out.Exprs, e)
	return m.exprs[t]
}

func (m *maker) termOf(expr int) symex.Term { return m.terms[expr] }

func (m *maker) expr(t symex.Term) int {
	if i, ok := m.exprs[t]; ok {
		return i
	}
	sym := m.Symbols[t]
	e := Expr{From: sym.From, Bits: sym.Bits, NotNull: sym.NotNull}
	operand := func(v symex.Value) Operand { return Operand{m.expr(v.Sym), v.Off} }
	switch isCallers := m.isCallers(t, symex.MaxDepth); {
	case sym.Kind == symex.GlobalSymbol:
		e.Kind, e.Sym = Global, m.name(ir.Sym(sym.Tag))
	case sym.Kind == symex.LiteralSymbol:
		e.Kind, e.Text = Literal, string(m.LiteralBytes[sym.Tag])
	case sym.Kind == symex.ObjectSymbol:
		e.Kind, e.Size, e.Lo, e.Hi = New, sym.Size, sym.Lo, sym.Hi
	case isCallers && sym.Kind == symex.LoadedSymbol:
		e.Kind, e.A, e.Site = Load, operand(sym.A), ir.Site{Func: m.name(sym.Site.Func), Index: sym.Site.Index}
	case isCallers && sym.Kind == symex.CastSymbol:
		e.Kind, e.A, e.Cast = Cast, operand(sym.A), relocateCast(*sym.Cast, m.name)
	case isCallers && sym.Within == 0:
		e.Kind, e.Op, e.A, e.B = Derived, sym.Op, operand(sym.A), operand(sym.B)
	default:
		e.Kind, e.Lo, e.Hi = Unknown, sym.Lo, sym.Hi
	}
	return m.add(t, e)
}

// ref returns a value that a case gives to its caller.
func (m *maker) ref(v symex.Value) Ref {
	ref := Ref{Operand: Operand{m.expr(v.Sym), v.Off}, Trace: m.trace(v.Trace), IsTested: m.IsTested(v.Trace)}
	if cause := m.Records[v.Trace].Cause; cause != 0 {
		m.firstNull = min(m.firstNull, m.Records[cause].Time)
	}
	switch kind := m.out.Exprs[ref.Expr].Kind; {
	case kind == New && !slices.Contains(m.fresh, v.Sym):
		m.fresh = append(m.fresh, v.Sym)
	case kind == Unknown || kind == Derived || kind == Cast: // it may be one of the caller's pointers
		m.out.HandsOn = true
	}
	return ref
}

func (m *maker) trace(t symex.Trace) (events []symex.Event) {
	for ; t != 0; t = m.Records[t].Prev {
		if e := &m.Records[t]; len(events) < maxEvents || e.Prev == 0 || e.Cause == t || e.Kind == symex.Wrapped {
			events = append(events, relocate(e.Event, m.name))
		}
	}
	slices.Reverse(events)
	return events
}

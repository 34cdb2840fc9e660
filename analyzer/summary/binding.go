package summary

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A binding gives the expressions of a summary their values at one call. All are worked out before anything is written.
type binding struct {
	*symex.Run
	*linked
	state  *symex.State
	args   []symex.Value
	values []symex.Value
	isSet  []bool
}

func bind(r *symex.Run, l *linked, s *symex.State, args []symex.Value) *binding {
	return &binding{r, l, s, args, make([]symex.Value, len(l.Exprs)), make([]bool, len(l.Exprs))}
}

func (b *binding) sym(local ir.Sym) ir.Sym { return b.syms[local] }

func (b *binding) operand(ref Operand, bits uint8) symex.Value {
	v := b.value(ref.Expr)
	if v.Off += ref.Off; v.IsConst() && bits != 0 {
		v.Off = ir.Wrap(v.Off, bits)
	}
	return v
}

func (b *binding) value(expr int) symex.Value {
	if !b.isSet[expr] {
		b.Steps++
		b.values[expr], b.isSet[expr] = b.evaluate(&b.Exprs[expr]), true
	}
	return b.values[expr]
}

func (b *binding) evaluate(e *Expr) symex.Value {
	switch e.Kind {
	case Zero:
		return symex.Value{}
	case Param:
		if e.Index < len(b.args) {
			return b.args[e.Index]
		}
		return b.Atom(symex.Lost, b.Prog.PointerBits)
	case Global:
		return b.Address(b.sym(e.Sym), 0)
	case Literal:
		return b.Literal([]byte(e.Text)).Bytes
	case Load:
		return b.LoadAs(b.state, b.operand(e.A, 0), e.Bits, ir.Site{Func: b.sym(e.Site.Func), Index: e.Site.Index})
	case Cast:
		return b.CastAs(b.state, b.operand(e.A, 0), relocateCast(e.Cast, b.sym), 0)
	case Derived:
		x, y := b.operand(e.A, e.From), b.operand(e.B, e.From)
		return b.Arith(b.state, e.Op, b.Concretize(b.state, x, e.From, 1), b.Concretize(b.state, y, e.From, 1), e.From, e.Bits)
	}
	var v symex.Value
	if e.Kind == New {
		v = b.Allocate(e.Size)
	} else {
		v = b.Atom(symex.Lost, e.Bits)
	}
	sym := &b.Symbols[v.Sym]
	sym.Bits, sym.NotNull, sym.Lo, sym.Hi = e.Bits, e.NotNull, e.Lo, e.Hi
	return v
}

// allows reports whether the caller's state leaves it possible that some conditions hold.
func (b *binding) allows(pre []Condition) bool {
	return !slices.ContainsFunc(pre, func(c Condition) bool {
		v := b.value(c.Expr)
		if b.IsObject(v) {
			return slices.Equal(c.In, symex.Truths[0])
		}
		return len(b.Possible(b.state, v, c.Bits, symex.MaxDepth).Intersect(c.In)) == 0
	})
}

// ref returns a value that a case gives out, with what has happened to it in the function.
func (b *binding) ref(ref Ref) symex.Value {
	v := b.operand(ref.Operand, b.Exprs[ref.Expr].Bits)
	if len(ref.Trace) > 0 {
		v.Trace = b.trace(0, ref.Trace)
	}
	if ref.IsTested {
		b.NoteTest(v)
	}
	return v
}

func (b *binding) trace(t symex.Trace, events []symex.Event) symex.Trace {
	for _, e := range events {
		if e = relocate(e, b.sym); e.Kind == symex.Returned && e.Call.Func == 0 {
			e.Call = b.Site()
		}
		if t = b.Note(t, e); e.Site.Func != 0 { // otherwise it is in a library, and stands at this call
			b.Records[t].Site = e.Site
		}
	}
	return t
}

package symex

import (
	"iter"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// MaxDepth bounds how far constraints are followed through the definitions of symbols.
const MaxDepth = 5

// A bound is what a path knows of a symbol.
type bound struct {
	sym Term
	set Ranges
}

// The two truth values. They are shared, and never modified.
var Truths = [2]Ranges{only(0), only(1)}

// Possible returns the values that v can have on a path.
func (r *Run) Possible(s *State, v Value, bits uint8, depth int) Ranges {
	if v.IsConst() {
		return r.sets.get(v.Off, v.Off, false)
	}
	if n, ok := r.evaluate(s, v.Sym, depth); ok {
		n = ir.Wrap(n+v.Off, bits)
		return r.sets.get(n, n, false)
	}
	set := r.Recorded(s, v.Sym)
	r.Steps += len(set) / 4
	return set.shift(v.Off, bits)
}

// Recorded returns what a path has assumed of a symbol itself.
func (r *Run) Recorded(s *State, t Term) Ranges {
	sym := &r.Symbols[t]
	if b := s.ranges.get(sym.bound); b != nil {
		return b.set
	}
	return r.sets.get(sym.Lo, sym.Hi, sym.NotNull && sym.Lo <= 0 && sym.Hi > 0)
}

// evaluate returns the one value that a path leaves a symbol, if there is only one.
func (r *Run) evaluate(s *State, t Term, depth int) (int64, bool) {
	sym := &r.Symbols[t]
	if b := s.ranges.get(sym.bound); b != nil {
		if n, ok := b.set.single(); ok {
			return n, true
		}
	}
	if sym.text != nil && sym.text.rank != 0 && (sym.Kind == LoadedSymbol || question(sym.Tag) != asksRank) {
		if b, ok := r.settled(s, sym.text); ok {
			return r.answerFor(t, b)
		}
	}
	if sym.Kind != DerivedSymbol || depth == 0 {
		return 0, false
	}
	if sym.Op == ir.Eq || sym.Op == ir.SLt || sym.Op == ir.ULt {
		answer := r.Compare(s, sym.Op, sym.A, sym.B, sym.From, depth-1)
		return ir.Bool(answer == ir.Yes), answer != ir.Unsure
	}
	a := r.Concretize(s, sym.A, sym.From, depth-1)
	if !a.IsConst() {
		return 0, false
	}
	if b := r.Concretize(s, sym.B, sym.From, depth-1); b.IsConst() {
		return sym.Op.Eval(a.Off, b.Off, sym.From, sym.Bits)
	}
	return 0, false
}

// Concretize returns v as a number if a path leaves it only one value.
func (r *Run) Concretize(s *State, v Value, bits uint8, depth int) Value {
	if !v.IsConst() {
		if n, ok := r.evaluate(s, v.Sym, depth); ok {
			return Number(ir.Wrap(n+v.Off, bits))
		}
	}
	return v
}

func answer(yes bool) ir.Answer {
	if yes {
		return ir.Yes
	}
	return ir.No
}

// Compare decides an Eq, an SLt or a ULt.
func (r *Run) Compare(s *State, op ir.Operator, a, b Value, bits uint8, depth int) ir.Answer {
	switch {
	case a.Sym == b.Sym && op == ir.Eq:
		return answer(a.Off == b.Off)
	case a.Sym == b.Sym && r.IsObject(a):
		return answer(a.Off < b.Off)
	case a.Untraced() == b.Untraced():
		return ir.No
	case a.IsConst() && r.IsDescriptor(b) || b.IsConst() && r.IsDescriptor(a):
	case op == ir.ULt && r.IsObject(a) && r.IsObject(b) && r.Frame.Func.Library: // to a container, any order is as good
		return answer(a.Sym < b.Sym)
	case r.IsObject(a) || r.IsObject(b):
		if op == ir.Eq && r.distinct(s, a, b) {
			return ir.No
		}
		return ir.Unsure
	case op == ir.SLt && bits == 1: // where 1 is the negative number
		return ir.Unsure
	}
	if !a.IsConst() && !b.IsConst() && r.Symbols[a.Sym].Grade == Free {
		if answer := r.implied(s, op, a.Untraced(), b.Untraced(), bits); answer != ir.Unsure {
			return answer
		}
	}
	x, y := r.Possible(s, a, bits, depth), r.Possible(s, b, bits, depth)
	if len(x) == 0 || len(y) == 0 {
		return ir.Unsure
	}
	if a.Sym == b.Sym && a.Off-b.Off == ir.Wrap(a.Off-b.Off, 32) { // unless one wraps around, the offsets decide
		xLeast, xGreatest := x.bounds(false)
		yLeast, yGreatest := y.bounds(false)
		if bottom, top := limits(bits); min(xLeast, yLeast) > bottom/2*ir.Bool(op == ir.SLt)-1 && max(xGreatest, yGreatest) < top/2 {
			return answer(a.Off < b.Off)
		}
	}
	if op == ir.Eq {
		if _, one := x.single(); one && slices.Equal(x, y) {
			return ir.Yes
		}
		if len(x.Intersect(y)) == 0 {
			return ir.No
		}
		return ir.Unsure
	}
	xLeast, xGreatest := x.bounds(op == ir.ULt)
	yLeast, yGreatest := y.bounds(op == ir.ULt)
	if always, _ := op.Eval(xGreatest, yLeast, bits, 1); always == 1 {
		return ir.Yes
	}
	if ever, _ := op.Eval(xLeast, yGreatest, bits, 1); ever == 0 {
		return ir.No
	}
	return ir.Unsure
}

// implied decides a comparison of two symbols by the other comparisons of them that a path has made.
func (r *Run) implied(s *State, op ir.Operator, a, b Value, bits uint8) ir.Answer {
	outcome := func(op ir.Operator, a, b Value) ir.Answer {
		if op == ir.Eq && a.Sym > b.Sym {
			a, b = b, a
		}
		t := r.Interned[SymbolKey{Kind: DerivedSymbol, Op: op, From: bits, Bits: 1, A: a, B: b}]
		if known := s.ranges.get(r.Symbols[t].bound); known != nil {
			return answer(known.set.has(1))
		}
		return ir.Unsure
	}
	r.Steps += 2
	if op != ir.Eq && a.Off <= b.Off && r.isWithin(s, a, b) {
		return ir.Yes
	} else if op != ir.Eq && b.Off <= a.Off+1 && r.isWithin(s, b, a) {
		return ir.No
	}
	if op == ir.Eq {
		for _, less := range [...]ir.Operator{ir.SLt, ir.ULt} {
			if x, y := outcome(less, a, b), outcome(less, b, a); x == ir.Yes || y == ir.Yes || x == ir.No && y == ir.No {
				return answer(x == y && x == ir.No)
			}
		}
		return ir.Unsure
	}
	if equal, greater := outcome(ir.Eq, a, b), outcome(op, b, a); equal == ir.Yes || greater == ir.Yes || equal == ir.No && greater == ir.No {
		return answer(equal == greater && equal == ir.No)
	}
	return ir.Unsure
}

// distinct reports whether two pointers with different symbols, one of them an object, differ.
func (r *Run) distinct(s *State, a, b Value) bool {
	if !r.IsObject(a) {
		a, b = b, a
	}
	return b.IsConst() || r.IsObject(b) || !r.HasEscaped(s, a.Sym) ||
		r.Symbols[a.Sym].Kind == ObjectSymbol && r.Symbols[b.Sym].Grade != Lost // b is older than a
}

// Assume narrows v to a set on a path, and reports whether the path is still possible.
func (r *Run) Assume(s *State, v Value, bits uint8, set Ranges) bool {
	return r.narrow(s, v, bits, set, MaxDepth)
}

func (r *Run) narrow(s *State, v Value, bits uint8, set Ranges, depth int) bool {
	if v.IsConst() {
		return set.has(v.Off)
	}
	if r.IsObject(v) {
		return true
	}
	before := r.Recorded(s, v.Sym)
	r.Steps += len(before) / 2
	if set = set.shift(-v.Off, bits).Intersect(before); len(set) == 0 {
		return false
	}
	sym := &r.Symbols[v.Sym]
	if !slices.Equal(set, before) {
		if sym.bound == 0 {
			r.boundCount++
			sym.bound = r.boundCount
		}
		s.ranges.set(s, sym.bound, &bound{v.Sym, set})
		s.isRelational = s.isRelational || sym.text != nil && sym.text.mixed || sym.Kind == DerivedSymbol && sym.Grade == Free && (!sym.Op.IsTest() || !sym.A.IsConst() && !sym.B.IsConst())
	}
	return sym.Kind != DerivedSymbol || depth == 0 || r.propagate(s, sym.SymbolKey, set, depth-1)
}

// propagate passes what is assumed of a result on to its operands.
func (r *Run) propagate(s *State, def SymbolKey, set Ranges, depth int) bool {
	n, settled := set.single()
	switch {
	case def.Op == ir.SExt && def.From > 1:
		return r.narrow(s, def.A, def.From, set, depth)
	case def.Op == ir.ZExt && def.From < 63:
		_, top := limits(def.From)
		negative := set.Intersect(Between(top+1, 2*top+1)).shift(-2*(top+1), 64)
		return r.narrow(s, def.A, def.From, negative.union(set.Intersect(Between(0, top))), depth)
	case !settled:
		return true
	case def.Bits == 1 && (def.Op == ir.And && n == 1 || def.Op == ir.Or && n == 0):
		return r.narrow(s, def.A, 1, set, depth) && r.narrow(s, def.B, 1, set, depth)
	case def.Op == ir.Eq || def.Op == ir.ULt || def.Op == ir.SLt && def.From > 1:
		return r.IsObject(def.A) || r.IsObject(def.B) || r.relate(s, def, n == 1, depth)
	}
	return true
}

// relate narrows both sides of a comparison that is known to hold, or not to.
func (r *Run) relate(s *State, def SymbolKey, holds bool, depth int) bool {
	bits, unsigned := def.From, def.Op == ir.ULt
	x, y := r.Possible(s, def.A, bits, depth), r.Possible(s, def.B, bits, depth)
	if len(x) == 0 || len(y) == 0 {
		return false
	}
	xLeast, xGreatest := x.bounds(unsigned)
	yLeast, yGreatest := y.bounds(unsigned)
	atMost := func(n int64) Ranges { return below(n, bits, unsigned).union(only(n)) }
	var forA, forB Ranges
	switch {
	case def.Op == ir.Eq && holds:
		forA, forB = y, x
	case def.Op == ir.Eq:
		forA, forB = x, y
		if yLeast == yGreatest {
			forA = y.Complement(bits)
		} else if xLeast == xGreatest {
			forB = x.Complement(bits)
		}
	case holds:
		forA, forB = below(yGreatest, bits, unsigned), atMost(xLeast).Complement(bits)
	default:
		forA, forB = below(yLeast, bits, unsigned).Complement(bits), atMost(xGreatest)
	}
	// A side that is opaque is no reason to restrict an input.
	narrow := func(v, other Value, set Ranges) bool {
		return r.Symbols[v.Sym].Grade < r.Symbols[other.Sym].Grade && !v.IsConst() || r.narrow(s, v, bits, set, depth)
	}
	return narrow(def.A, def.B, forA) && narrow(def.B, def.A, forB)
}

// MayBeNull reports whether a path leaves it open that a symbolic pointer is null.
func (r *Run) MayBeNull(s *State, v Value) bool {
	return !r.Symbols[v.Sym].NotNull && r.Recorded(s, v.Sym).has(0)
}

// Constraints returns the symbols of which a path has assumed something, with the values that it leaves them.
func (r *Run) Constraints(s *State) iter.Seq2[Term, Ranges] {
	return func(yield func(Term, Ranges) bool) {
		differences(&s.ranges, new(table[bound]), func(_ int32, b, _ *bound) bool { return yield(b.sym, b.set) })
	}
}

package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxDepth bounds how far constraints are followed through the definitions of symbols.
const maxDepth = 5

// A bound is what a path knows of a symbol.
type bound struct {
	sym term
	set ranges
}

// The two truth values. They are shared, and never modified.
var truths = [2]ranges{only(0), only(1)}

// possible returns the values that v can have on a path.
func (r *run) possible(s *state, v value, bits uint8, depth int) ranges {
	if v.isConst() {
		return only(v.off)
	}
	if n, ok := r.evaluate(s, v.sym, depth); ok {
		return only(ir.Wrap(n+v.off, bits))
	}
	set := r.recorded(s, v.sym)
	r.steps += len(set) / 4
	return set.shift(v.off, bits)
}

// recorded returns what a path has assumed of a symbol itself.
func (r *run) recorded(s *state, t term) ranges {
	sym := &r.symbols[t]
	if b := s.ranges.get(sym.bound); b != nil {
		return b.set
	}
	if sym.notNull && sym.lo < 0 && sym.hi > 0 {
		return ranges{{sym.lo, -1}, {1, sym.hi}}
	} else if sym.notNull && sym.lo == 0 && sym.hi > 0 {
		return between(1, sym.hi)
	}
	return between(sym.lo, sym.hi)
}

// evaluate returns the one value that a path leaves a symbol, if there is only one.
func (r *run) evaluate(s *state, t term, depth int) (int64, bool) {
	sym := &r.symbols[t]
	if b := s.ranges.get(sym.bound); b != nil {
		if n, ok := b.set.single(); ok {
			return n, true
		}
	}
	if sym.text != nil && sym.text.rank != 0 && (sym.kind == loadedSymbol || question(sym.tag) != asksRank) {
		if b, ok := r.settled(s, sym.text); ok {
			return r.answerFor(t, b)
		}
	}
	if sym.kind != derivedSymbol || depth == 0 {
		return 0, false
	}
	if sym.op == ir.Eq || sym.op == ir.SLt || sym.op == ir.ULt {
		answer := r.compare(s, sym.op, sym.a, sym.b, sym.from, depth-1)
		return ir.Bool(answer == ir.Yes), answer != ir.Unsure
	}
	a := r.settle(s, sym.a, sym.from, depth-1)
	if !a.isConst() {
		return 0, false
	}
	if b := r.settle(s, sym.b, sym.from, depth-1); b.isConst() {
		return sym.op.Eval(a.off, b.off, sym.from, sym.bits)
	}
	return 0, false
}

// settle returns v as a number if a path leaves it only one value.
func (r *run) settle(s *state, v value, bits uint8, depth int) value {
	if !v.isConst() {
		if n, ok := r.evaluate(s, v.sym, depth); ok {
			return number(ir.Wrap(n+v.off, bits))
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

// compare decides an Eq, an SLt or a ULt.
func (r *run) compare(s *state, op ir.Operator, a, b value, bits uint8, depth int) ir.Answer {
	switch {
	case a.sym == b.sym && op == ir.Eq:
		return answer(a.off == b.off)
	case a.sym == b.sym && r.isObject(a):
		return answer(a.off < b.off)
	case a.plain() == b.plain():
		return ir.No
	case a.isConst() && r.isDescriptor(b) || b.isConst() && r.isDescriptor(a):
	case op == ir.ULt && r.isObject(a) && r.isObject(b) && r.frame.f.Library: // to a container, any order is as good
		return answer(a.sym < b.sym)
	case r.isObject(a) || r.isObject(b):
		if op == ir.Eq && r.distinct(s, a, b) {
			return ir.No
		}
		return ir.Unsure
	case op == ir.SLt && bits == 1: // where 1 is the negative number
		return ir.Unsure
	}
	if !a.isConst() && !b.isConst() && r.symbols[a.sym].grade == free {
		if answer := r.implied(s, op, a.plain(), b.plain(), bits); answer != ir.Unsure {
			return answer
		}
	}
	x, y := r.possible(s, a, bits, depth), r.possible(s, b, bits, depth)
	if len(x) == 0 || len(y) == 0 {
		return ir.Unsure
	}
	if a.sym == b.sym && a.off-b.off == ir.Wrap(a.off-b.off, 32) { // unless one wraps around, the offsets decide
		xLeast, xGreatest := x.bounds(false)
		yLeast, yGreatest := y.bounds(false)
		if bottom, top := limits(bits); min(xLeast, yLeast) > bottom/2*ir.Bool(op == ir.SLt)-1 && max(xGreatest, yGreatest) < top/2 {
			return answer(a.off < b.off)
		}
	}
	if op == ir.Eq {
		if _, one := x.single(); one && slices.Equal(x, y) {
			return ir.Yes
		}
		if len(x.intersect(y)) == 0 {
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
func (r *run) implied(s *state, op ir.Operator, a, b value, bits uint8) ir.Answer {
	outcome := func(op ir.Operator, a, b value) ir.Answer {
		if op == ir.Eq && a.sym > b.sym {
			a, b = b, a
		}
		t := r.interned[symbolKey{kind: derivedSymbol, op: op, from: bits, bits: 1, a: a, b: b}]
		if known := s.ranges.get(r.symbols[t].bound); known != nil {
			return answer(known.set.has(1))
		}
		return ir.Unsure
	}
	r.steps += 2
	if op != ir.Eq && a.off <= b.off && r.isWithin(s, a, b) {
		return ir.Yes
	} else if op != ir.Eq && b.off <= a.off+1 && r.isWithin(s, b, a) {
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
func (r *run) distinct(s *state, a, b value) bool {
	if !r.isObject(a) {
		a, b = b, a
	}
	return b.isConst() || r.isObject(b) || !r.isShared(s, a.sym) ||
		r.symbols[a.sym].kind == objectSymbol && r.symbols[b.sym].grade != lost // b is older than a
}

// assume narrows v to a set on a path, and reports whether the path is still possible.
func (r *run) assume(s *state, v value, bits uint8, set ranges) bool {
	return r.narrow(s, v, bits, set, maxDepth)
}

func (r *run) narrow(s *state, v value, bits uint8, set ranges, depth int) bool {
	if v.isConst() {
		return set.has(v.off)
	}
	if r.isObject(v) {
		return true
	}
	before := r.recorded(s, v.sym)
	r.steps += len(before) / 2
	if set = set.shift(-v.off, bits).intersect(before); len(set) == 0 {
		return false
	}
	sym := &r.symbols[v.sym]
	if !slices.Equal(set, before) {
		if sym.bound == 0 {
			r.bounds++
			sym.bound = r.bounds
		}
		s.ranges.set(s, sym.bound, &bound{v.sym, set})
		s.intricate = s.intricate || sym.text != nil && sym.text.mixed || sym.kind == derivedSymbol && sym.grade == free && (!sym.op.IsTest() || !sym.a.isConst() && !sym.b.isConst())
	}
	return sym.kind != derivedSymbol || depth == 0 || r.propagate(s, sym.symbolKey, set, depth-1)
}

// propagate passes what is assumed of a result on to its operands.
func (r *run) propagate(s *state, def symbolKey, set ranges, depth int) bool {
	n, settled := set.single()
	switch {
	case def.op == ir.SExt && def.from > 1:
		return r.narrow(s, def.a, def.from, set, depth)
	case def.op == ir.ZExt && def.from < 63:
		_, top := limits(def.from)
		negative := set.intersect(between(top+1, 2*top+1)).shift(-2*(top+1), 64)
		return r.narrow(s, def.a, def.from, negative.union(set.intersect(between(0, top))), depth)
	case !settled:
		return true
	case def.bits == 1 && (def.op == ir.And && n == 1 || def.op == ir.Or && n == 0):
		return r.narrow(s, def.a, 1, set, depth) && r.narrow(s, def.b, 1, set, depth)
	case def.op == ir.Eq || def.op == ir.ULt || def.op == ir.SLt && def.from > 1:
		return r.isObject(def.a) || r.isObject(def.b) || r.relate(s, def, n == 1, depth)
	}
	return true
}

// relate narrows both sides of a comparison that is known to hold, or not to.
func (r *run) relate(s *state, def symbolKey, holds bool, depth int) bool {
	bits, unsigned := def.from, def.op == ir.ULt
	x, y := r.possible(s, def.a, bits, depth), r.possible(s, def.b, bits, depth)
	if len(x) == 0 || len(y) == 0 {
		return false
	}
	xLeast, xGreatest := x.bounds(unsigned)
	yLeast, yGreatest := y.bounds(unsigned)
	atMost := func(n int64) ranges { return below(n, bits, unsigned).union(only(n)) }
	var forA, forB ranges
	switch {
	case def.op == ir.Eq && holds:
		forA, forB = y, x
	case def.op == ir.Eq:
		forA, forB = x, y
		if yLeast == yGreatest {
			forA = y.complement(bits)
		} else if xLeast == xGreatest {
			forB = x.complement(bits)
		}
	case holds:
		forA, forB = below(yGreatest, bits, unsigned), atMost(xLeast).complement(bits)
	default:
		forA, forB = below(yLeast, bits, unsigned).complement(bits), atMost(xGreatest)
	}
	// A side that is opaque is no reason to restrict an input.
	narrow := func(v, other value, set ranges) bool {
		return r.symbols[v.sym].grade < r.symbols[other.sym].grade && !v.isConst() || r.narrow(s, v, bits, set, depth)
	}
	return narrow(def.a, def.b, forA) && narrow(def.b, def.a, forB)
}

// mayBeNull reports whether a path leaves it open that a symbolic pointer is null.
func (r *run) mayBeNull(s *state, v value) bool {
	return !r.symbols[v.sym].notNull && r.recorded(s, v.sym).has(0)
}

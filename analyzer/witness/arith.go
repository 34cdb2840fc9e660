package witness

import "github.com/pegaa/pegaa/frontend/ir"

// arith applies an operator. from and bits are the widths of the operands and of the result.
func (r *run) arith(s *state, op ir.Operator, a, b value, from, bits uint8) value {
	if a.isConst() && b.isConst() {
		if n, ok := op.Eval(a.off, b.off, from, bits); ok {
			if (op == ir.And || op == ir.Or) && uint64(n) < minAlignment { // null with a tag is still null
				return value{trail: a.trail, off: n}
			}
			return number(n)
		}
		return r.atom(lost, bits)
	}
	if a.isConst() && (op == ir.Add || op == ir.Mul || op == ir.And || op == ir.Or || op == ir.Xor || op == ir.Eq || op == ir.Ne) {
		a, b = b, a
	}
	if op == ir.Eq && !b.isConst() && a.sym > b.sym { // one question has one symbol
		a, b = b, a
	}
	if v, ok := r.simplify(s, op, a, b, from, bits); ok {
		return v
	}
	if !op.IsTest() { // the address now lives on in a number
		r.share(s, a)
		r.share(s, b)
	}
	return r.derive(op, a, b, from, bits)
}

func (r *run) not(s *state, v value) value { return r.arith(s, ir.Eq, v, number(0), 1, 1) }

// simplify works out what it can of an operation on a symbol. It leaves only Eq, SLt and ULt of
// the comparisons, so that a question has one symbol however it is put.
func (r *run) simplify(s *state, op ir.Operator, a, b value, from, bits uint8) (value, bool) {
	is := func(n int64) bool { return b.isConst() && b.off == n }
	switch op {
	case ir.Add, ir.Sub:
		if x, y, ok := r.distances(a, b); ok && op == ir.Sub {
			return r.arith(s, op, x, y, from, bits), true
		}
		if op == ir.Sub && (b.isConst() || a.sym == b.sym) {
			a.sym, b = a.sym-b.sym, number(-b.off)
		}
		a.off = ir.Wrap(a.off+b.off, bits)
		if a.isConst() {
			a.trail = 0
		}
		return a, b.isConst() && bits > 1
	case ir.Mul:
		return a, is(1)
	case ir.SDiv, ir.UDiv:
		if count, ok := r.quotient(a, b.off); ok && b.isConst() && (op == ir.SDiv || a.off >= 0 && r.symbols[a.sym].lo >= 0) {
			return count, true
		}
		return a, is(1)
	case ir.And:
		return r.mask(a, b, bits)
	case ir.Or, ir.Shl, ir.LShr, ir.AShr:
		if op == ir.Or && bits == 1 && is(1) {
			return b, true
		}
		if op == ir.Or && r.isObject(a) && b.isConst() && uint64(b.off) < minAlignment { // a tag
			a.off |= b.off
			return a, true
		}
		return a, is(0)
	case ir.Xor:
		if bits == 1 && is(1) {
			return r.not(s, a), true
		}
		if r.isObject(a) && b.isConst() && uint64(b.off) < minAlignment {
			a.off ^= b.off
			return a, true
		}
		return a, is(0)
	case ir.ZExt, ir.SExt, ir.Trunc:
		return a, r.survives(a, op, from, bits)
	case ir.Ne:
		return r.not(s, r.arith(s, ir.Eq, a, b, from, 1)), true
	case ir.SLe, ir.ULe:
		return r.not(s, r.arith(s, op-1, b, a, from, 1)), true
	case ir.Eq, ir.SLt, ir.ULt:
		if v, ok := r.reduceTest(s, op, a, b, from); ok {
			return v, true
		}
		if answer := r.compare(s, op, a, b, from, maxDepth); answer != ir.Unsure {
			return number(ir.Bool(answer == ir.Yes)), true
		}
		if r.symbols[a.sym].hi == maxAddress && r.symbols[b.sym].hi == maxAddress { // what they point to would have to agree
			same := r.atom(lost, 1)
			r.symbols[same.sym].inputs = r.symbols[a.sym].inputs | r.symbols[b.sym].inputs
			return same, true
		}
		return r.truth(a, b, op)
	}
	return value{}, false
}

// minAlignment is what any object that holds a pointer is aligned to.
const minAlignment = 4

func (r *run) mask(a, b value, bits uint8) (value, bool) {
	lo, hi := r.fixedBounds(a, bits)
	switch {
	case !b.isConst():
		return a, a.plain() == b.plain()
	case b.off == ir.Wrap(-1, bits) || b.off&(b.off+1) == 0 && lo >= 0 && hi <= b.off:
		return a, true
	case b.off == 0:
		return b, true
	case r.knownBits(a, maxDepth).mask&b.off == b.off: // a bit-field that has been written
		return number(r.knownBits(a, maxDepth).ones & b.off), true
	case r.isObject(a) && b.off > 0 && b.off < minAlignment: // a tag, or the bit that marks a virtual member
		return number(a.off & b.off), true
	case r.isObject(a) && b.off < 0 && b.off >= -minAlignment:
		a.off &= b.off
		return a, true
	}
	return value{}, false
}

// bitPattern holds the bits of a value that are known.
type bitPattern struct{ mask, ones int64 }

func (r *run) knownBits(v value, depth int) bitPattern {
	sym := &r.symbols[v.sym]
	if v.isConst() {
		return bitPattern{-1, v.off}
	}
	if sym.kind != derivedSymbol || v.off != 0 || depth == 0 {
		return bitPattern{}
	}
	x, y := r.knownBits(sym.a, depth-1), r.knownBits(sym.b, depth-1)
	switch {
	case sym.op == ir.And:
		return bitPattern{x.mask&y.mask | x.mask&^x.ones | y.mask&^y.ones, x.ones & y.ones}
	case sym.op == ir.Or:
		return bitPattern{x.mask&y.mask | x.ones | y.ones, x.ones | y.ones}
	case sym.op == ir.LShr && sym.b.isConst() && uint64(sym.b.off) < 64:
		return bitPattern{int64(ir.Unsigned(x.mask, sym.from) >> sym.b.off), int64(ir.Unsigned(x.ones, sym.from) >> sym.b.off)}
	}
	return bitPattern{}
}

// survives reports whether a conversion leaves v the same number.
func (r *run) survives(v value, op ir.Operator, from, to uint8) bool {
	sym := &r.symbols[v.sym]
	lo, hi := r.fixedBounds(v, from)
	bottom, top := limits(to)
	return lo == sym.lo+v.off && hi == sym.hi+v.off && lo >= bottom && hi <= top &&
		(op != ir.ZExt || lo >= 0) && (op != ir.SExt || from > 1)
}

// truth undoes a comparison of a truth value with 1, and a double negation.
func (r *run) truth(a, b value, op ir.Operator) (value, bool) {
	sym := &r.symbols[a.sym]
	if op != ir.Eq || !b.isConst() || a.off != 0 || sym.lo != 0 || sym.hi != 1 {
		return value{}, false
	}
	if b.off == 1 {
		return a, true
	}
	if sym.kind == derivedSymbol && sym.op == ir.Eq && sym.from == 1 && sym.b == number(0) {
		return sym.a, true
	}
	return r.derive(ir.Eq, a, b, 1, 1), true
}

// reduceTest turns a comparison of addresses, of sizes in bytes or of an order into one of what
// they were worked out from, which ranges can follow.
func (r *run) reduceTest(s *state, op ir.Operator, a, b value, from uint8) (value, bool) {
	if x, y, ok := r.distances(a, b); ok {
		return r.arith(s, min(op, ir.SLt), x, y, from, 1), true
	}
	if a.isConst() == b.isConst() {
		return value{}, false
	}
	v, n := a, b.off
	if a.isConst() {
		v, n = b, a.off
	}
	sym := &r.symbols[v.sym]
	if sym.kind != derivedSymbol {
		return value{}, false
	}
	if stride := sym.b.off; sym.op == ir.Mul && (op != ir.ULt || n >= 0 && sym.lo+v.off >= 0) {
		count, exact := r.quotient(value{sym: v.sym, off: v.off - n}, stride)
		if exact && a.isConst() {
			return r.arith(s, min(op, ir.SLt), number(0), count, from, 1), true
		} else if exact {
			return r.arith(s, min(op, ir.SLt), count, number(0), from, 1), true
		}
	}
	sign := int64(1)
	if sym.op == ir.Sub && sym.a == number(0) && sym.b.off == 0 {
		sym, sign = &r.symbols[sym.b.sym], -1
	}
	if sym.kind != derivedSymbol || sym.op != ir.Outside {
		return value{}, false
	}
	var holds [3]bool
	for i := range holds {
		x, y := sign*int64(i-1)+v.off, n
		if a.isConst() {
			x, y = y, x
		}
		truth, _ := op.Eval(x, y, from, 1)
		holds[i] = truth == 1
	}
	// One of the three cases differs from the other two, or none does.
	x, y, width := sym.a, number(0), sym.b.off
	if difference := &r.symbols[x.sym]; difference.kind == derivedSymbol && difference.op == ir.Sub && x.off == 0 && width == 0 {
		x, y = difference.a, difference.b
	}
	var odd value
	switch majority := ir.Bool(holds[0])+ir.Bool(holds[1])+ir.Bool(holds[2]) > 1; {
	case holds[0] != majority:
		odd = r.arith(s, ir.SLt, x, y, 64, 1)
	case holds[1] != majority && width == 0:
		odd = r.arith(s, ir.Eq, x, y, 64, 1)
	case holds[1] != majority:
		odd = r.arith(s, ir.ULt, x, number(width+1), 64, 1)
	case holds[2] != majority:
		odd = r.arith(s, ir.SLt, value{sym: y.sym, off: y.off + width}, x, 64, 1)
	}
	if ir.Bool(holds[0])+ir.Bool(holds[1])+ir.Bool(holds[2]) > 1 {
		odd = r.not(s, odd)
	}
	return odd, true
}

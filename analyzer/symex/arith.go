package symex

import "github.com/pegaa/pegaa/frontend/ir"

// Arith applies an operator. from and bits are the widths of the operands and of the result.
func (r *Run) Arith(s *State, op ir.Operator, a, b Value, from, bits uint8) Value {
	if a.IsConst() && b.IsConst() {
		if n, ok := op.Eval(a.Off, b.Off, from, bits); ok {
			if (op == ir.And || op == ir.Or) && uint64(n) < minAlignment { // null with a tag is still null
				return Value{Trace: a.Trace, Off: n}
			}
			return Number(n)
		}
		return r.Atom(Lost, bits)
	}
	if a.IsConst() && (op == ir.Add || op == ir.Mul || op == ir.And || op == ir.Or || op == ir.Xor || op == ir.Eq || op == ir.Ne) {
		a, b = b, a
	}
	if op == ir.Eq && !b.IsConst() && a.Sym > b.Sym { // one question has one symbol
		a, b = b, a
	}
	if v, ok := r.simplify(s, op, a, b, from, bits); ok {
		return v
	}
	if !op.IsTest() { // the address now lives on in a number
		r.Escape(s, a)
		r.Escape(s, b)
	}
	return r.derive(op, a, b, from, bits)
}

func (r *Run) Not(s *State, v Value) Value { return r.Arith(s, ir.Eq, v, Number(0), 1, 1) }

// simplify works out what it can of an operation on a symbol. It leaves only Eq, SLt and ULt of
// the comparisons, so that a question has one symbol however it is put.
func (r *Run) simplify(s *State, op ir.Operator, a, b Value, from, bits uint8) (Value, bool) {
	is := func(n int64) bool { return b.IsConst() && b.Off == n }
	switch op {
	case ir.Add, ir.Sub:
		if x, y, ok := r.distances(a, b); ok && op == ir.Sub {
			return r.Arith(s, op, x, y, from, bits), true
		}
		if op == ir.Sub && (b.IsConst() || a.Sym == b.Sym) {
			a.Sym, b = a.Sym-b.Sym, Number(-b.Off)
		}
		a.Off = ir.Wrap(a.Off+b.Off, bits)
		if a.IsConst() {
			a.Trace = 0
		}
		return a, b.IsConst() && bits > 1
	case ir.Mul:
		return a, is(1)
	case ir.SDiv, ir.UDiv:
		if count, ok := r.quotient(a, b.Off); ok && b.IsConst() && (op == ir.SDiv || a.Off >= 0 && r.Symbols[a.Sym].Lo >= 0) {
			return count, true
		}
		return a, is(1)
	case ir.And:
		return r.mask(a, b, bits)
	case ir.Or, ir.Shl, ir.LShr, ir.AShr:
		if op == ir.Or && bits == 1 && is(1) {
			return b, true
		}
		if op == ir.Or && r.IsObject(a) && b.IsConst() && uint64(b.Off) < minAlignment { // a tag
			a.Off |= b.Off
			return a, true
		}
		return a, is(0)
	case ir.Xor:
		if bits == 1 && is(1) {
			return r.Not(s, a), true
		}
		if r.IsObject(a) && b.IsConst() && uint64(b.Off) < minAlignment {
			a.Off ^= b.Off
			return a, true
		}
		return a, is(0)
	case ir.ZExt, ir.SExt, ir.Trunc:
		if r.Symbols[a.Sym].Kind == BundleSymbol && a.Off == 0 && op != ir.SExt && from%8+bits%8 == 0 {
			return r.resizeBundle(a, bits), true
		}
		return a, r.survives(a, op, from, bits)
	case ir.Ne:
		return r.Not(s, r.Arith(s, ir.Eq, a, b, from, 1)), true
	case ir.SLe, ir.ULe:
		return r.Not(s, r.Arith(s, op-1, b, a, from, 1)), true
	case ir.Eq, ir.SLt, ir.ULt:
		if v, ok := r.reduceTest(s, op, a, b, from); ok {
			return v, true
		}
		if answer := r.Compare(s, op, a, b, from, MaxDepth); answer != ir.Unsure {
			return Number(ir.Bool(answer == ir.Yes)), true
		}
		if r.Symbols[a.Sym].Hi == maxAddress && r.Symbols[b.Sym].Hi == maxAddress { // what they point to would have to agree
			same := r.Atom(Lost, 1)
			r.Symbols[same.Sym].Inputs = r.Symbols[a.Sym].Inputs | r.Symbols[b.Sym].Inputs
			return same, true
		}
		return r.truth(a, b, op)
	}
	return Value{}, false
}

// minAlignment is what any object that holds a pointer is aligned to.
const minAlignment = 4

func (r *Run) mask(a, b Value, bits uint8) (Value, bool) {
	lo, hi := r.fixedBounds(a, bits)
	switch {
	case !b.IsConst():
		return a, a.Untraced() == b.Untraced()
	case b.Off == ir.Wrap(-1, bits) || b.Off&(b.Off+1) == 0 && lo >= 0 && hi <= b.Off:
		return a, true
	case b.Off == 0:
		return b, true
	case r.knownBits(a, MaxDepth).mask&b.Off == b.Off: // a bit-field that has been written
		return Number(r.knownBits(a, MaxDepth).ones & b.Off), true
	case r.IsObject(a) && b.Off > 0 && b.Off < minAlignment: // a tag, or the bit that marks a virtual member
		return Number(a.Off & b.Off), true
	case r.IsObject(a) && b.Off < 0 && b.Off >= -minAlignment:
		a.Off &= b.Off
		return a, true
	}
	return Value{}, false
}

// bitPattern holds the bits of a value that are known.
type bitPattern struct{ mask, ones int64 }

func (r *Run) knownBits(v Value, depth int) bitPattern {
	sym := &r.Symbols[v.Sym]
	if v.IsConst() {
		return bitPattern{-1, v.Off}
	}
	if sym.Kind != DerivedSymbol || v.Off != 0 || depth == 0 {
		return bitPattern{}
	}
	x, y := r.knownBits(sym.A, depth-1), r.knownBits(sym.B, depth-1)
	switch {
	case sym.Op == ir.And:
		return bitPattern{x.mask&y.mask | x.mask&^x.ones | y.mask&^y.ones, x.ones & y.ones}
	case sym.Op == ir.Or:
		return bitPattern{x.mask&y.mask | x.ones | y.ones, x.ones | y.ones}
	case sym.Op == ir.LShr && sym.B.IsConst() && uint64(sym.B.Off) < 64:
		return bitPattern{int64(ir.Unsigned(x.mask, sym.From) >> sym.B.Off), int64(ir.Unsigned(x.ones, sym.From) >> sym.B.Off)}
	}
	return bitPattern{}
}

// survives reports whether a conversion leaves v the same number.
func (r *Run) survives(v Value, op ir.Operator, from, to uint8) bool {
	sym := &r.Symbols[v.Sym]
	lo, hi := r.fixedBounds(v, from)
	bottom, top := limits(to)
	return lo == sym.Lo+v.Off && hi == sym.Hi+v.Off && lo >= bottom && hi <= top &&
		(op != ir.ZExt || lo >= 0) && (op != ir.SExt || from > 1)
}

// truth undoes a comparison of a truth value with 1, and a double negation.
func (r *Run) truth(a, b Value, op ir.Operator) (Value, bool) {
	sym := &r.Symbols[a.Sym]
	if op != ir.Eq || !b.IsConst() || a.Off != 0 || sym.Lo != 0 || sym.Hi != 1 {
		return Value{}, false
	}
	if b.Off == 1 {
		return a, true
	}
	if sym.Kind == DerivedSymbol && sym.Op == ir.Eq && sym.From == 1 && sym.B == Number(0) {
		return sym.A, true
	}
	return r.derive(ir.Eq, a, b, 1, 1), true
}

// reduceTest turns a comparison of addresses, of sizes in bytes or of an order into one of what
// they were worked out from, which ranges can follow.
func (r *Run) reduceTest(s *State, op ir.Operator, a, b Value, from uint8) (Value, bool) {
	if x, y, ok := r.distances(a, b); ok {
		return r.Arith(s, min(op, ir.SLt), x, y, from, 1), true
	}
	if a.IsConst() == b.IsConst() {
		return Value{}, false
	}
	v, n := a, b.Off
	if a.IsConst() {
		v, n = b, a.Off
	}
	sym := &r.Symbols[v.Sym]
	if sym.Kind != DerivedSymbol {
		return Value{}, false
	}
	if stride := sym.B.Off; sym.Op == ir.Mul && (op != ir.ULt || n >= 0 && sym.Lo+v.Off >= 0) {
		count, exact := r.quotient(Value{Sym: v.Sym, Off: v.Off - n}, stride)
		if exact && a.IsConst() {
			return r.Arith(s, min(op, ir.SLt), Number(0), count, from, 1), true
		} else if exact {
			return r.Arith(s, min(op, ir.SLt), count, Number(0), from, 1), true
		}
	}
	sign := int64(1)
	if sym.Op == ir.Sub && sym.A == Number(0) && sym.B.Off == 0 {
		sym, sign = &r.Symbols[sym.B.Sym], -1
	}
	if sym.Kind != DerivedSymbol || sym.Op != ir.Outside {
		return Value{}, false
	}
	var holds [3]bool
	for i := range holds {
		x, y := sign*int64(i-1)+v.Off, n
		if a.IsConst() {
			x, y = y, x
		}
		truth, _ := op.Eval(x, y, from, 1)
		holds[i] = truth == 1
	}
	// One of the three cases differs from the other two, or none does.
	x, y, width := sym.A, Number(0), sym.B.Off
	if difference := &r.Symbols[x.Sym]; difference.Kind == DerivedSymbol && difference.Op == ir.Sub && x.Off == 0 && width == 0 {
		x, y = difference.A, difference.B
	}
	var odd Value
	switch majority := ir.Bool(holds[0])+ir.Bool(holds[1])+ir.Bool(holds[2]) > 1; {
	case holds[0] != majority:
		odd = r.Arith(s, ir.SLt, x, y, 64, 1)
	case holds[1] != majority && width == 0:
		odd = r.Arith(s, ir.Eq, x, y, 64, 1)
	case holds[1] != majority:
		odd = r.Arith(s, ir.ULt, x, Number(width+1), 64, 1)
	case holds[2] != majority:
		odd = r.Arith(s, ir.SLt, Value{Sym: y.Sym, Off: y.Off + width}, x, 64, 1)
	}
	if ir.Bool(holds[0])+ir.Bool(holds[1])+ir.Bool(holds[2]) > 1 {
		odd = r.Not(s, odd)
	}
	return odd, true
}

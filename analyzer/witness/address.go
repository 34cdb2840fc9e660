package witness

import (
	"cmp"

	"github.com/pegaa/pegaa/frontend/ir"
)

// element returns the address of an element of an array.
func (r *run) element(s *state, base, index value, stride int64) value {
	if index.isConst() {
		base.off += index.off * stride
		return base
	}
	// Only a size of input is sure not to wrap around, so that its constant part can be taken out.
	if lo, _ := r.fixedBounds(index, 64); lo > -maxLength {
		base.off, index.off = base.off+index.off*stride, 0
	}
	r.share(s, base)
	address := r.derive(ir.Add, value{sym: base.sym}, r.arith(s, ir.Mul, index, number(stride), 64, 64), 64, 64)
	if sym := &r.symbols[address.sym]; !base.isConst() && sym.kind == derivedSymbol {
		sym.holdsDecoded = r.symbols[base.sym].isDecoded
		sym.notNull, sym.within = true, cmp.Or(r.symbols[base.sym].within, base.sym)
	}
	return value{address.sym, base.trail, address.off + base.off}
}

// distances returns how far two addresses in one array are from its start, if only one is at a
// known distance or they differ.
func (r *run) distances(a, b value) (x, y value, ok bool) {
	split := func(v value) (base term, distance value) {
		if sym := &r.symbols[v.sym]; sym.within != 0 && sym.within == sym.a.sym {
			return sym.within, value{sym: sym.b.sym, off: sym.b.off + v.off}
		}
		return v.sym, number(v.off)
	}
	p, x := split(a)
	q, y := split(b)
	return x, y, p == q && a.sym != b.sym
}

// quotient divides a size in bytes by that of an element, if it was worked out from a count.
func (r *run) quotient(size value, stride int64) (value, bool) {
	sym := &r.symbols[size.sym]
	_, top := limits(sym.bits)
	if sym.kind != derivedSymbol || sym.op != ir.Mul || stride <= 0 || sym.b != number(stride) || size.off%stride != 0 || sym.hi == top {
		return value{}, false
	}
	return value{sym: sym.a.sym, off: sym.a.off + size.off/stride}, true
}

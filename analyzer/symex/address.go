package symex

import (
	"cmp"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Element returns the address of an element of an array.
func (r *Run) Element(s *State, base, index Value, stride int64) Value {
	if index.IsConst() {
		base.Off += index.Off * stride
		return base
	}
	// Only a size of input is sure not to wrap around, so that its constant part can be taken out.
	if lo, _ := r.fixedBounds(index, 64); lo > -MaxLength {
		base.Off, index.Off = base.Off+index.Off*stride, 0
	}
	r.shareElements(s, base)
	address := r.derive(ir.Add, Value{Sym: base.Sym}, r.Arith(s, ir.Mul, index, Number(stride), 64, 64), 64, 64)
	if sym := &r.Symbols[address.Sym]; !base.IsConst() && sym.Kind == DerivedSymbol {
		sym.HoldsDecoded, sym.Decoding = r.Symbols[base.Sym].IsDecoded, r.Symbols[base.Sym].Decoding
		sym.NotNull, sym.Within = true, cmp.Or(r.Symbols[base.Sym].Within, base.Sym)
	}
	return Value{address.Sym, base.Trace, address.Off + base.Off}
}

// distances returns how far two addresses in one array are from its start, if only one is at a
// known distance or they differ.
func (r *Run) distances(a, b Value) (x, y Value, ok bool) {
	split := func(v Value) (base Term, distance Value) {
		if sym := &r.Symbols[v.Sym]; sym.Within != 0 && sym.Within == sym.A.Sym {
			return sym.Within, Value{Sym: sym.B.Sym, Off: sym.B.Off + v.Off}
		}
		return v.Sym, Number(v.Off)
	}
	p, x := split(a)
	q, y := split(b)
	return x, y, p == q && a.Sym != b.Sym
}

// quotient divides a size in bytes by that of an element, if it was worked out from a count.
func (r *Run) quotient(size Value, stride int64) (Value, bool) {
	sym := &r.Symbols[size.Sym]
	_, top := limits(sym.Bits)
	if sym.Kind != DerivedSymbol || sym.Op != ir.Mul || stride <= 0 || sym.B != Number(stride) || size.Off%stride != 0 || sym.Hi == top {
		return Value{}, false
	}
	return Value{Sym: sym.A.Sym, Off: sym.A.Off + size.Off/stride}, true
}

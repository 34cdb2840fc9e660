package witness

import "github.com/pegaa/pegaa/frontend/ir"

// A term numbers a symbol of a run. Term 0 is the number zero.
type term int32

// A value is a symbol plus a constant. A pointer's symbol is the object that it points into.
type value struct {
	sym   term
	trail trail // how it got here; for a null, also why it is null
	off   int64
}

func number(n int64) value { return value{off: n} }

func (v value) isConst() bool { return v.sym == 0 }

// plain returns v without its trail, to compare it.
func (v value) plain() value { return value{sym: v.sym, off: v.off} }

// A grade says what may be assumed of a value. A value has the worst grade of its parts.
type grade uint8

const (
	known grade = iota
	free
	contextual
	lost
)

func (g grade) isOpaque() bool { return g >= contextual }

type symbolKind uint8

const (
	atomSymbol    symbolKind = iota // nothing defines it
	objectSymbol                    // the address of something that the run allocated
	globalSymbol                    // the address of a function or a global
	derivedSymbol                   // an operator applied to two values
	loadedSymbol                    // what was in memory before the run wrote there
	castSymbol                      // a cast of an object whose type is not known
	resultSymbol                    // what a pure function returns
	literalSymbol                   // the address of a known text
	slotSymbol                      // the slot for a key in a map whose contents are not known
	partSymbol                      // the address of a part of some input
	answerSymbol                    // what a question about some input gives
	bundleSymbol                    // several cells that were loaded as one number
)

// A symbolKey defines a symbol. Equal keys give the same symbol.
type symbolKey struct {
	kind       symbolKind
	op         ir.Operator
	from, bits uint8 // the widths of its operands and of itself
	tag        int32 // a global's ir.Sym; a bundle's index; otherwise what tells it from others with these operands
	a, b       value
}

type symbol struct {
	symbolKey
	grade        grade
	notNull      bool
	succeeds     bool       // it says whether a call does
	opens        bool       // it says whether a file can be opened
	isRead       bool       // it is a number that a stream has delivered
	isStream     bool       // the state of a stream has been put into its object
	mayBeEnum    bool       // unknown code gave it, and it may have only a few small values
	isBuffer     bool       // it holds the text of a string
	isStale      bool       // it is a file whose contents the program may have seen or written already
	holdsDecoded bool       // it points to what Decode has made
	isDecoded    bool       // it is null, or a box or an object that Decode has made
	isTracked    bool       // the user's own code has allocated or freed it
	isEntrusted  bool       // a library has stored it, as a smart pointer does
	reused       bool       // it is the result of several calls
	within       term       // of an address at an unknown index: the start of its array
	nullAt       ir.Value   // the starting function's test that has found it null, or its call that has returned it
	failure      term       // the result of that call that says whether it has failed
	field        *ir.Field  // of a parameter, that it is the value of
	thrownAs     ir.Sym     // the class of an exception that the program has kept
	text         *inputText // that it is an answer about
	askedAt      int        // for the result of a call, the step at which it was last given
	lo, hi       int64      // bounds that hold on every path
	inputs       uint64     // the free atoms that it is made of or, if it is opaque, may depend on; one bit for each

	size   int64    // of an object; 0 if unknown
	room   int64    // of the buffer of a string; 0 if unknown
	site   ir.Site  // where an input comes from
	born   int32    // when an object was allocated
	bornIn ir.Value // and during which call of the starting function; None if by that itself
	made   trail    // the last Created event for the start of an object
	object int32    // its index in state.objects, from 1, once some state writes to it
	bound  int32    // likewise in state.ranges
}

func (r *run) newSymbol(key symbolKey, g grade) term {
	sym := symbol{symbolKey: key, grade: g}
	sym.lo, sym.hi = limits(key.bits)
	if g == free && key.kind != derivedSymbol {
		sym.inputs = 1 << (r.inputs % 64)
		r.inputs++
	} else if g.isOpaque() {
		sym.inputs = r.taint | r.symbols[key.a.sym].inputs | r.symbols[key.b.sym].inputs
	}
	r.symbols, r.steps = append(r.symbols, sym), r.steps+2
	return term(len(r.symbols) - 1)
}

// intern returns the symbol with a key, and whether it has just been made.
func (r *run) intern(key symbolKey, g grade) (term, bool) {
	t, ok := r.interned[key]
	if !ok {
		t = r.newSymbol(key, g)
		r.interned[key] = t
	}
	return t, !ok
}

// atom returns a new unknown value.
func (r *run) atom(g grade, bits uint8) value {
	return value{sym: r.newSymbol(symbolKey{bits: bits}, g)}
}

// allocate returns the address of a new object.
func (r *run) allocate(size int64) value {
	t := r.newSymbol(symbolKey{kind: objectSymbol, bits: r.prog.PointerBits}, known)
	r.symbols[t].size, r.symbols[t].notNull, r.symbols[t].born = size, true, r.clock
	return value{sym: t}
}

// address returns the value of a constant address.
func (r *run) address(global ir.Sym, off int64) value {
	t, made := r.intern(symbolKey{kind: globalSymbol, bits: r.prog.PointerBits, tag: int32(global)}, known)
	if made {
		r.symbols[t].notNull = true
		if v := r.prog.Symbols[global].Var; v != nil && v.Defined {
			r.symbols[t].size = v.Size
		}
	}
	return value{sym: t, off: off}
}

// globalOf returns the function or global that v points into, or 0.
func (r *run) globalOf(v value) ir.Sym {
	if sym := &r.symbols[v.sym]; sym.kind == globalSymbol {
		return ir.Sym(sym.tag)
	}
	return 0
}

// isObject reports whether it is known which object v points into.
func (r *run) isObject(v value) bool {
	kind := r.symbols[v.sym].kind
	return kind == objectSymbol || kind == globalSymbol
}

// gradeIn returns the grade of v as a number on a path. No object's address is known.
func (r *run) gradeIn(s *state, v value) grade {
	if sym := &r.symbols[v.sym]; !r.isObject(v) && sym.inputs&s.spoiled == 0 {
		return sym.grade
	}
	return lost
}

// derive returns the symbol for an operation that cannot be worked out.
func (r *run) derive(op ir.Operator, a, b value, from, bits uint8) value {
	x, y := &r.symbols[a.sym], &r.symbols[b.sym]
	g, inputs := max(x.grade, y.grade), x.inputs|y.inputs
	if r.isObject(a) || r.isObject(b) {
		g = lost
	}
	lo, hi, bounded := r.boundsOf(op, a, b, from)
	if bounded && lo == hi {
		return number(lo)
	}
	t, made := r.intern(symbolKey{kind: derivedSymbol, op: op, from: from, bits: bits, a: a.plain(), b: b.plain()}, g)
	if made {
		if r.symbols[t].inputs = inputs; bounded {
			r.symbols[t].lo, r.symbols[t].hi = lo, hi
		}
	}
	return value{sym: t}
}

// fixedBounds returns bounds on v that hold on every path.
func (r *run) fixedBounds(v value, bits uint8) (lo, hi int64) {
	if v.isConst() {
		return v.off, v.off
	}
	bottom, top := limits(bits)
	sym := &r.symbols[v.sym]
	if lo, hi = sym.lo+v.off, sym.hi+v.off; (lo < sym.lo) != (v.off < 0) || (hi < sym.hi) != (v.off < 0) || lo < bottom || hi > top {
		return bottom, top
	}
	return lo, hi
}

// boundsOf returns bounds on the result of an operation, where they are plain to see.
func (r *run) boundsOf(op ir.Operator, a, b value, from uint8) (lo, hi int64, ok bool) {
	least, greatest := r.fixedBounds(a, from)
	switch positive := b.isConst() && b.off > 0; {
	case op == ir.ZExt:
		return 0, int64(ir.Unsigned(-1, from)), from < 64
	case op == ir.Outside:
		return -1, 1, true
	case op == ir.Add || op == ir.Sub || op == ir.Mul: // of sizes, which are far from wrapping around
		lo, hi = r.fixedBounds(b, from)
		if from < 64 || max(greatest, hi, -(least+1), -(lo+1)) > vast || op == ir.Mul && (!positive || b.off > 1<<20) {
			return 0, 0, false
		}
		return [...]int64{least + lo, least - hi, least * lo}[op], [...]int64{greatest + hi, greatest - lo, greatest * hi}[op], true
	case op == ir.SExt:
		return least, greatest, from > 1
	case op == ir.And:
		return 0, b.off, positive
	case op == ir.URem || op == ir.SRem && least >= 0:
		return 0, b.off - 1, positive
	case op == ir.SRem:
		return 1 - b.off, b.off - 1, positive
	}
	return 0, 0, false
}

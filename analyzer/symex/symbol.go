package symex

import "github.com/pegaa/pegaa/frontend/ir"

// A Term numbers a symbol of a run. Term 0 is the number zero.
type Term int32

// A Value is a symbol plus a constant. A pointer's symbol is the object that it points into.
type Value struct {
	Sym   Term
	Trace Trace // how it got here; for a null, also why it is null
	Off   int64
}

func Number(n int64) Value { return Value{Off: n} }

func (v Value) IsConst() bool { return v.Sym == 0 }

// Untraced returns v without its trail, to compare it.
func (v Value) Untraced() Value { return Value{Sym: v.Sym, Off: v.Off} }

// A Grade says what may be assumed of a value. A value has the worst grade of its parts.
type Grade uint8

const (
	Known Grade = iota
	Free
	Contextual
	Lost
)

func (g Grade) IsOpaque() bool { return g >= Contextual }

type symbolKind uint8

const (
	AtomSymbol    symbolKind = iota // nothing defines it
	ObjectSymbol                    // the address of something that the run allocated
	GlobalSymbol                    // the address of a function or a global
	DerivedSymbol                   // an operator applied to two values
	LoadedSymbol                    // what was in memory before the run wrote there
	CastSymbol                      // a cast of an object whose type is not known
	ResultSymbol                    // what a pure function returns
	LiteralSymbol                   // the address of a known text
	SlotSymbol                      // the slot for a key in a map whose contents are not known
	partSymbol                      // the address of a part of some input
	answerSymbol                    // what a question about some input gives
	BundleSymbol                    // several cells that were loaded as one number
)

// A SymbolKey defines a symbol. Equal keys give the same symbol.
type SymbolKey struct {
	Kind       symbolKind
	Op         ir.Operator
	From, Bits uint8 // the widths of its operands and of itself
	Tag        int32 // a global's ir.Sym; a bundle's index; otherwise what tells it from others with these operands
	A, B       Value
}

type Symbol struct {
	SymbolKey
	Grade        Grade
	NotNull      bool
	succeeds     bool        // it says whether a call does
	Opens        bool        // it says whether a file can be opened
	IsRead       bool        // it is a number that a stream has delivered
	MayBeEnum    bool        // unknown code gave it, and it may have only a few small values
	IsBuffer     bool        // it holds the text of a string
	HoldsDecoded bool        // it points to what Decode has made
	IsDecoded    bool        // it is null, or a box or an object that Decode has made
	Decoding     ir.Decoding // of either
	IsTracked    bool        // the user's own code has allocated or freed it
	IsLocal      bool        // it is a variable of some function
	IsBlank      bool        // it is an object that starts with nothing in it, or an OpUnset
	IsHeld       bool        // it is a variable whose address the user's code has stored
	isStored     bool        // and outside its frame
	IsEntrusted  bool        // a library has stored it, as a smart pointer does
	isDisguised  bool        // its address has been taken apart
	Reused       bool        // it is the result of several calls
	Within       Term        // of an address at an unknown index: the start of its array
	field        *ir.Field   // of a parameter, that it is the value of
	Cast         *ir.Cast    // that it is the result of
	ThrownAs     ir.Sym      // the class of an exception that the program has kept
	text         *inputText  // that it is an answer about
	AskedAt      int         // for the result of a call, the step at which it was last given
	Lo, Hi       int64       // bounds that hold on every path
	Inputs       uint64      // the free atoms that it is made of or, if it is opaque, may depend on; one bit for each

	Size    int64    // of an object; 0 if unknown
	Site    ir.Site  // where an input comes from
	Born    int32    // when an object was allocated
	BornIn  ir.Value // and during which call of the starting function; None if by that itself
	Created Trace    // the last Created event for the start of an object
	object  int32    // its index in state.objects, from 1, once some state writes to it
	bound   int32    // likewise in state.ranges
}

func (r *Run) NewSymbol(key SymbolKey, g Grade) Term {
	sym := Symbol{SymbolKey: key, Grade: g}
	sym.Lo, sym.Hi = limits(key.Bits)
	if g == Free && key.Kind != DerivedSymbol {
		sym.Inputs = inputBit(r.inputCount)
		r.inputCount++
	} else if g.IsOpaque() {
		sym.Inputs = r.taint | r.Symbols[key.A.Sym].Inputs | r.Symbols[key.B.Sym].Inputs
	}
	r.Symbols, r.Steps = append(r.Symbols, sym), r.Steps+2
	return Term(len(r.Symbols) - 1)
}

// Intern returns the symbol with a key, and whether it has just been made.
func (r *Run) Intern(key SymbolKey, g Grade) (Term, bool) {
	t, ok := r.Interned[key]
	if !ok {
		t = r.NewSymbol(key, g)
		r.Interned[key] = t
	}
	return t, !ok
}

// Atom returns a new unknown value.
func (r *Run) Atom(g Grade, bits uint8) Value {
	return Value{Sym: r.NewSymbol(SymbolKey{Bits: bits}, g)}
}

// Allocate returns the address of a new object.
func (r *Run) Allocate(size int64) Value {
	t := r.NewSymbol(SymbolKey{Kind: ObjectSymbol, Bits: r.Prog.PointerBits}, Known)
	r.Symbols[t].Size, r.Symbols[t].NotNull, r.Symbols[t].Born = size, true, r.Clock
	return Value{Sym: t}
}

// Address returns the value of a constant address.
func (r *Run) Address(global ir.Sym, off int64) Value {
	t, made := r.Intern(SymbolKey{Kind: GlobalSymbol, Bits: r.Prog.PointerBits, Tag: int32(global)}, Known)
	if made {
		r.Symbols[t].NotNull = true
		if v := r.Prog.Symbols[global].Var; v != nil && (v.Defined || v.Constant && r.Prog.Managed) { // a long string has a size, though its bytes are not kept
			r.Symbols[t].Size = v.Size
		}
	}
	return Value{Sym: t, Off: off}
}

// GlobalOf returns the function or global that v points into, or 0.
func (r *Run) GlobalOf(v Value) ir.Sym {
	if sym := &r.Symbols[v.Sym]; sym.Kind == GlobalSymbol {
		return ir.Sym(sym.Tag)
	}
	return 0
}

// IsObject reports whether it is known which object v points into.
func (r *Run) IsObject(v Value) bool {
	kind := r.Symbols[v.Sym].Kind
	return kind == ObjectSymbol || kind == GlobalSymbol
}

// GradeIn returns the grade of v as a number on a path. No object's address is known.
func (r *Run) GradeIn(s *State, v Value) Grade {
	if sym := &r.Symbols[v.Sym]; !r.IsObject(v) && sym.Inputs&s.weakened == 0 {
		return sym.Grade
	}
	return Lost
}

// derive returns the symbol for an operation that cannot be worked out.
func (r *Run) derive(op ir.Operator, a, b Value, from, bits uint8) Value {
	x, y := &r.Symbols[a.Sym], &r.Symbols[b.Sym]
	g, inputs := max(x.Grade, y.Grade), x.Inputs|y.Inputs
	if r.IsObject(a) || r.IsObject(b) {
		g = Lost
	}
	lo, hi, bounded := r.boundsOf(op, a, b, from)
	if bounded && lo == hi {
		return Number(lo)
	}
	t, made := r.Intern(SymbolKey{Kind: DerivedSymbol, Op: op, From: from, Bits: bits, A: a.Untraced(), B: b.Untraced()}, g)
	if made {
		if r.Symbols[t].Inputs = inputs; bounded {
			r.Symbols[t].Lo, r.Symbols[t].Hi = lo, hi
		}
	}
	return Value{Sym: t}
}

// fixedBounds returns bounds on v that hold on every path.
func (r *Run) fixedBounds(v Value, bits uint8) (lo, hi int64) {
	if v.IsConst() {
		return v.Off, v.Off
	}
	bottom, top := limits(bits)
	sym := &r.Symbols[v.Sym]
	if lo, hi = sym.Lo+v.Off, sym.Hi+v.Off; (lo < sym.Lo) != (v.Off < 0) || (hi < sym.Hi) != (v.Off < 0) || lo < bottom || hi > top {
		return bottom, top
	}
	return lo, hi
}

// boundsOf returns bounds on the result of an operation, where they are plain to see.
func (r *Run) boundsOf(op ir.Operator, a, b Value, from uint8) (lo, hi int64, ok bool) {
	least, greatest := r.fixedBounds(a, from)
	switch positive := b.IsConst() && b.Off > 0; {
	case op == ir.ZExt:
		return 0, int64(ir.Unsigned(-1, from)), from < 64
	case op == ir.Outside:
		return -1, 1, true
	case op == ir.Add || op == ir.Sub || op == ir.Mul: // of sizes, which are far from wrapping around
		lo, hi = r.fixedBounds(b, from)
		if from < 64 || max(greatest, hi, -(least+1), -(lo+1)) > Vast || op == ir.Mul && (!positive || b.Off > 1<<20) {
			return 0, 0, false
		}
		return [...]int64{least + lo, least - hi, least * lo}[op], [...]int64{greatest + hi, greatest - lo, greatest * hi}[op], true
	case op == ir.SExt:
		return least, greatest, from > 1
	case op == ir.And:
		return 0, b.Off, positive
	case op == ir.URem || op == ir.SRem && least >= 0:
		return 0, b.Off - 1, positive
	case op == ir.SRem:
		return 1 - b.Off, b.Off - 1, positive
	}
	return 0, 0, false
}

// unknownResult is the bit of Symbol.Inputs for what comes from a function that is not understood. Its documentation may rule out any one value.
const unknownResult = 1 << 63

// Distrust says that the opaque values which the running call makes come from such a function.
func (r *Run) Distrust() { r.taint, r.hasUnknown = r.taint|unknownResult, true }

// inputBit returns the bit of the n-th input of a run. Inputs that share one are forgotten together, so the
// first, which are the arguments, never do.
func inputBit(n int) uint64 {
	const unshared = 16
	if n >= unshared {
		n = unshared + n%(63-unshared)
	}
	return 1 << n
}

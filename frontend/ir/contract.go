package ir

// A Contract is what a library's standard asks of a call, or says of it, beyond what its code shows. Where the user's code makes
// such a call, InlineLibrary puts the call of a marker beside it: a function whose model has the Clause, and does nothing else.
type Contract struct {
	Clause Clause
	Marker Sym
	// For NotEmpty, the object is empty if it holds the same Bits at both offsets. At a negative one it holds zero.
	At   [2]int64
	Bits uint8
}

// A Clause is one part of a contract. Numbers in brackets are the arguments of its marker.
type Clause uint8

// The clauses. The markers of those from Lends on come after the call.
const (
	NotEmpty Clause = iota + 1 // [0] says that the container [1] is empty, which it must not be
	Engaged                    // likewise, for an optional value
	NotEnd                     // the iterator [0] must be at a node, and not at the end of its container
	Lends                      // [1] points into the container [0]
	Finds                      // [1] is an element of the container [0], or else its end; [0] may be only an iterator
	Reserves                   // the program sees to the room in the containers that it has, or gives their elements to another
	Shifts                     // the elements of the container [0] may have moved, or are gone; it may have taken those of a later argument
	Erases                     // the element at the iterator [1] is gone
)

// contractsOf returns those of a call in the function that is being copied.
func (c *bodyCopy) contractsOf(call *Instr) []Contract {
	if callee := c.prog.Symbols[c.from.Callee(call)].Func; callee != nil && c.call == nil && !c.from.Library {
		return callee.Contracts
	}
	return nil
}

// markBefore emits the markers for what a call requires.
func (c *bodyCopy) markBefore(contracts []Contract, args []Value, pos Pos) {
	for _, k := range contracts {
		load := func(off int64) Value {
			if off < 0 {
				return c.b.Int(0)
			}
			at := c.b.Emit(Instr{Op: OpOffset, Bits: c.prog.PointerBits, Flags: Pointer, A: args[0], B: c.b.Int(off), Imm: int32(off), Pos: pos})
			return c.b.Emit(Instr{Op: OpLoad, Bits: k.Bits, Flags: Safe, A: at, Pos: pos})
		}
		switch k.Clause {
		case NotEmpty, Engaged:
			c.mark(k, pos, c.b.Emit(Instr{Op: OpArith, Kind: uint8(Eq), Bits: 1, A: load(k.At[0]), B: load(k.At[1]), Imm: int32(k.Bits), Pos: pos}), args[0])
		case NotEnd:
			c.mark(k, pos, load(0))
		}
	}
}

// markAfter emits those for what a call has done. A loan matters only in a function that may also end one.
func (c *bodyCopy) markAfter(contracts []Contract, args []Value, result Value, pos Pos) {
	for _, k := range contracts {
		switch {
		case k.Clause == Shifts:
			c.mark(k, pos, args...)
		case k.Clause == Reserves && c.endsLoans:
			c.mark(k, pos, args...)
		case k.Clause == Erases && len(args) == 2:
			c.mark(k, pos, args...)
		case (k.Clause == Finds || k.Clause == Lends && c.endsLoans) && result != None:
			c.mark(k, pos, args[0], result)
		}
	}
}

func (c *bodyCopy) mark(k Contract, pos Pos, args ...Value) {
	c.b.Emit(Instr{Op: OpCall, A: c.b.Const(Const{Sym: k.Marker}), Pos: pos}, args...)
}

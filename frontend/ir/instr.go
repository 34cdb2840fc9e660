package ir

// A Value is an operand: the index of an instruction or, when negative, of a constant.
type Value int32

// Values that mean the same in every function.
const (
	None      Value = 0  // no operand
	Undefined Value = -1 // any value
	Null      Value = -2
)

// IsConst reports whether v is a constant.
func (v Value) IsConst() bool { return v < 0 }

// An Op is the kind of an instruction.
type Op uint8

// The instructions. "List" is [Func.List], and "name" is an index into Func.Names of the variable
// that the pointer A was read from. A "class" is an index into Func.Classes.
const (
	OpNone   Op = iota
	OpParam     // the next parameter
	OpResult    // the next result of the call or landing before it
	OpCopy      // A; only a Builder sees it
	OpNull      // null; if there is an A, then because A was null
	OpAlloc     // a new object of A bytes in this frame; Aux is its name, Imm its class; B may be a LexicalRange
	OpUnset     // what a variable holds before anything is stored in it; Aux is its name
	OpOffset    // A plus the constant B; Imm is B with array indexes as zero, Aux the class at A
	OpIndex     // A + B*Imm
	OpArith     // Operator applied to A and B, which are Imm bits wide
	OpLoad      // *A; Aux is a name
	OpStore     // *A = B; Aux is a name or, if it is Safe, that of the field
	OpUse       // A must point to an object, of at least Imm bytes and of just the class of the type B, if any; Aux is a name
	OpName      // the variable whose name is Aux holds A here, at the offset Imm; only if Builder.KeepNames is set
	OpMethod    // the function that the dynamic type of *A has for selector B+Imm; Aux is a name
	OpCast      // A converted by Func.Casts[Imm]; Aux is a name
	OpJump      // goes to edge 0
	OpInvoke    // goes to edge 0, or to edge 1 if the last call in the block throws
	OpBranch    // goes to edge 0 if A is true, or else to edge 1
	OpResume    // throws on the exception that landed
	OpStop      // is never reached

	OpPhi    // the element of List that the incoming edge selects
	OpSelect // List[0] if A is true, or else List[1]
	OpCall   // calls A with List; B is the static class of its receiver, as Func.Receiver reads it
	// OpLanding receives an exception: its object, then the Sym of the first handler in List that
	// matches. Types between two Undefined are a filter, which gives -1 for all that they do not match.
	OpLanding
	OpUnknown // a value that is not modelled, computed from List
	OpSwitch  // goes to edge i+1 if A equals List[i], or else to edge 0
	OpReturn  // returns List
)

func (op Op) hasList() bool { return op >= OpPhi }

// Flags qualify an instruction.
type Flags uint16

// The flags.
const (
	Pointer   Flags = 1 << iota // the value made or stored has a pointer type
	Float                       // the value made or stored is a floating-point number
	Volatile                    // the access is there for its own effect
	Atomic                      // the access may be how threads talk to each other
	Effects                     // an OpUnknown may write anything that its operands reach
	SetsType                    // an OpStore gives an object its dynamic type
	BasePart                    // an OpCall constructs only a base class's part of an object
	Spawns                      // an OpCall runs in a new thread, and has no result
	Cleanup                     // an OpLanding is entered even if no handler matches
	Enumless                    // an OpAlloc holds, or an OpCall returns, no enumeration: any number may be there
	Reference                   // an OpAlloc holds a reference, which must never be null
	Final                       // a load or a store is of bytes that are set once, when their object is made
	Safe                        // a load or a store cannot fault: through null it reads a zero that has the same cause, or does nothing
	Asserted                    // an OpUse is what makes the failure of its cast a fault
	Wraps                       // an OpStore puts a pointer where a test for null no longer sees it
	Failure                     // a result is not null just when its call has failed
)

// Unprotected is the Kind of an OpCall, an OpUse or an OpMethod whose faults its function does not catch, although it Recovers.
const Unprotected = 1

// An Instr is an instruction. The meaning of its fields is given with each [Op].
type Instr struct {
	Op       Op
	Bits     uint8 // width of the value made or stored; 0 if there is none
	Kind     uint8
	Flags    Flags
	A, B     Value
	Aux, Imm int32
	Pos      Pos
}

// Operator returns the operator of an OpArith.
func (in *Instr) Operator() Operator { return Operator(in.Kind) }

// Size returns how many bytes a load or a store touches.
func (in *Instr) Size() int64 { return (int64(in.Bits) + 7) / 8 }

// hasEffect reports whether in must stay even if nothing uses its value.
func (in *Instr) hasEffect() bool {
	switch in.Op {
	case OpNone, OpCopy, OpNull, OpAlloc, OpUnset, OpOffset, OpIndex, OpArith, OpPhi, OpSelect:
		return false
	case OpUnknown:
		return in.Flags&Effects != 0
	}
	return true
}

// Accesses reports whether in faults when its operand A is null.
func (in *Instr) Accesses() bool {
	switch in.Op {
	case OpLoad, OpStore, OpUse, OpMethod:
		return in.Flags&Safe == 0
	case OpCast:
		return CastKind(in.Kind) == AdjustCast
	}
	return false
}

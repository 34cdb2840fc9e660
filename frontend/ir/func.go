package ir

// A Func is a function. One that is only declared has parameters but no blocks.
type Func struct {
	Params  []Param // parameter i is the value i+1
	Instrs  []Instr // Instrs[0] is unused
	Blocks  []Block
	Edges   []Edge
	Lists   []Value // operands that do not fit in an instruction
	Consts  []Const
	Casts   []Cast
	Classes []*Class // Classes[0] is nil
	Names   []string // of source variables; Names[0] is empty
	Places  []Place
	Types   map[int32]*SourceType // of the variables, by their index in Names; only if names are kept

	Model     *Model // stands in for the body when not nil
	Promise   Promise
	Contracts []Contract
	Role      Role
	Prelude   Sym // if not 0, it runs before this function does, in place of the program's Inits

	Library    bool // it belongs to the system's libraries, not to the user
	Optimised  bool // a compiler has rewritten it, so byte offsets may stand for array indexes
	NoInline   bool // reports name it, although it is a library's
	NoUnwind   bool
	NoReturn   bool
	ReadOnly   bool // it writes no memory that its caller can see
	Recovers   bool // it catches the faults in it and in its callees
	IsInstance bool // its branches may be there for other instances of a generic function
	IsPublic   bool // other programs may call it, whether or not this one does
	IsTest     bool // its calls do not show how the program uses a function
	IsCovered  bool // no search need start in it, since another program has it without the tests
	AllowsNull bool // it is compiled for a machine that may have memory at address 0
	Variadic   bool
	Lenient    bool // as in C, it may be called through a pointer with more arguments than it has
}

// A Role says what a function does to the dynamic type of its first parameter.
type Role uint8

// The roles of functions.
const (
	Ordinary Role = iota
	Constructor
	Destructor
)

// A Param describes a parameter.
type Param struct {
	Name       string
	Choices    []int64 // the only values of an enumeration or a boolean
	Extent     int64   // size of the object that it refers to; when not 0, it is never null
	NotNull    bool
	Scalar     bool // a number in the source too, not a piece of a struct
	IsUnsigned bool
	IsSize     bool   // it counts things in memory
	Text       uint8  // how many pointers lead from it to characters; 0 if they do not
	Output     bool   // it points to room for the function's result
	ReadOnly   bool   // nothing is written through it
	Private    bool   // it points to a copy that only the function can reach, and that has no pointer into itself
	Expected   bool   // a function whose body is not followed uses it somewhere, and never tests it for null
	Glanced    bool   // it leads only to text, which the function neither changes nor holds on to
	Record     string // the name of the class that it is, is a piece of, or refers to, if that is known
	Shape      Shape
	IsClosure  bool // it is one of the objects whose dynamic type is the function
}

// A Shape says how a parameter holds input that is more than one number or a C string.
type Shape struct {
	Kind   ShapeKind
	Fields []Field // of a Struct or a Piece
	Stride int64   // the size of an element of a Bounded array; where in its struct a Piece starts
	Bytes  int     // which word of a View points to its text; which parameter a Measure is the size of
}

// A ShapeKind is the form of a Shape.
type ShapeKind uint8

// The kinds of shape.
const (
	Flat    ShapeKind = iota + 1 // it points to numbers, or to a string object
	Bounded                      // it points to the start, the end and the limit of a flat array
	View                         // it points to the address and the size of a text, in some order
	Measure                      // it is the size of a text
	Count                        // it is the number of elements that the parameter before it points to
	Struct                       // it points to a struct that only gathers some numbers and texts
	Piece                        // it is a few bytes of such a struct
)

// A Field is a number or a text in a struct.
type Field struct {
	Name       string
	Off, Size  int64
	Kind       FieldKind
	Choices    []int64 // as in Param
	IsUnsigned bool
}

// A FieldKind says what a Field holds.
type FieldKind uint8

// The kinds of field.
const (
	IntegerField FieldKind = iota
	FloatField
	TextField   // a pointer to a C string
	StringField // a string object
	WordField   // a text in one word
	BoxField    // a pointer to an object that has a dynamic type, and is compared by its contents
)

// A BlockID indexes a function's blocks.
type BlockID int32

// A Block is a run of instructions: phis first, one terminator last.
type Block struct {
	Start, End          Value
	FirstEdge, NumEdges int32
	Idom                BlockID // its immediate dominator; the entry has itself
	LoopEnd             BlockID // for a loop header, one past the loop's last block; otherwise 0
}

// An Edge leaves a block.
type Edge struct {
	To   BlockID
	Slot int32 // which operand of the phis in To it selects
}

// HasBody reports whether calling f runs instructions of the program.
func (f *Func) HasBody() bool { return len(f.Blocks) > 0 && f.Model == nil }

// Out returns the edges that leave block b.
func (f *Func) Out(b BlockID) []Edge {
	block := &f.Blocks[b]
	return f.Edges[block.FirstEdge : block.FirstEdge+block.NumEdges]
}

// exit returns the first instruction that may leave block b by an edge: the call of an OpInvoke, or
// else the terminator.
func (f *Func) exit(b BlockID) Value {
	block := &f.Blocks[b]
	for v := block.End - 1; v >= block.Start && f.Instrs[block.End-1].Op == OpInvoke; v-- {
		if f.Instrs[v].Op == OpCall {
			return v
		}
	}
	return block.End - 1
}

// List returns the operands of in that follow A and B.
func (f *Func) List(in *Instr) []Value {
	if !in.Op.hasList() {
		return nil
	}
	return f.Lists[in.Aux : in.Aux+in.Imm]
}

// Const returns the constant that v stands for. It must be one.
func (f *Func) Const(v Value) Const { return f.Consts[^v] }

// Int returns the number that v stands for, if it is a constant one.
func (f *Func) Int(v Value) (int64, bool) {
	if !v.IsConst() {
		return 0, false
	}
	c := f.Const(v)
	return c.Off, c.Sym == SymInt
}

// Same reports whether two operands are one value, or equal constants.
func (f *Func) Same(a, b Value) bool {
	return a == b || a.IsConst() && b.IsConst() && f.Const(a) == f.Const(b)
}

// Def returns the instruction that defines v. For a constant that is an OpNone.
func (f *Func) Def(v Value) *Instr { return &f.Instrs[max(v, 0)] }

// Callee returns the function that a call names, or 0 if it is an indirect call.
func (f *Func) Callee(call *Instr) Sym {
	if call.A.IsConst() {
		if c := f.Const(call.A); c.IsAddress() && c.Off == 0 {
			return c.Sym
		}
	}
	return 0
}

// Results returns how many values the call or landing v defines. They are v, v+1 and so on.
func (f *Func) Results(v Value) int {
	if f.Instrs[v].Bits == 0 {
		return 0
	}
	n := 1
	for f.Instrs[int(v)+n].Op == OpResult {
		n++
	}
	return n
}

// Base strips constant offsets from an address.
func (f *Func) Base(v Value) (base Value, off int64) {
	for in := f.Def(v); in.Op == OpOffset; in = f.Def(v) {
		v, off = in.A, off+f.Const(in.B).Off
	}
	return v, off
}

// Root strips constant offsets and indexes from an address.
func (f *Func) Root(v Value) Value {
	for in := f.Def(v); in.Op == OpOffset || in.Op == OpIndex; in = f.Def(v) {
		v = in.A
	}
	return v
}

// Operands calls visit with the address of each operand of in.
func (f *Func) Operands(in *Instr, visit func(*Value)) {
	if in.A != None {
		visit(&in.A)
	}
	if in.B != None {
		visit(&in.B)
	}
	list := f.List(in)
	for i := range list {
		visit(&list[i])
	}
}

// NullTest reports which pointer the condition v compares with null, and whether v is true when
// that pointer is null.
func (f *Func) NullTest(v Value) (pointer Value, whenNull, ok bool) {
	in := f.Def(v)
	if in.Op != OpArith || in.Operator() != Eq && in.Operator() != Ne {
		return None, false, false
	}
	switch {
	case in.B == Null:
		return in.A, in.Operator() == Eq, true
	case in.A == Null:
		return in.B, in.Operator() == Eq, true
	}
	return None, false, false
}

// Param returns what is known of parameter i. f may be nil, and need not have so many.
func (f *Func) Param(i int) *Param {
	if f == nil || i >= len(f.Params) {
		return &Param{}
	}
	return &f.Params[i]
}

// CastBehind returns the checked cast that a value is the result of, or None. It looks through
// the compiler's own test that passes a null operand on.
func (f *Func) CastBehind(v Value) Value {
	if in := f.Def(v); in.Op == OpPhi && len(f.List(in)) == 2 {
		for i, arg := range f.List(in) {
			if f.Def(arg).Op == OpNull {
				v = f.List(in)[1-i]
			}
		}
	}
	if in := f.Def(v); in.Op == OpCast && CastKind(in.Kind) == CheckedCast {
		return v
	}
	return None
}

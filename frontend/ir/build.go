package ir

import (
	"errors"
	"slices"
)

// A Builder makes functions one after another, reusing its memory. Blocks and values may be
// mentioned before they are defined, and in any order.
type Builder struct {
	// KeepNames leaves an OpName wherever a variable was read or written before it became SSA values.
	KeepNames bool

	f       Func // the function so far, in the order it was given
	current BlockID

	flow    flowGraph
	promote promoter
	extra   []Value // instructions added after the fact, chained through next
	next    []Value
	repl    []Value // what each instruction has been replaced with, or None
	renum   []Value
	stack   []Value
}

// ErrUseBeforeDef is returned for a function that uses a value on a path that has not defined it.
var ErrUseBeforeDef = errors.New("a value is used before it is defined")

// Reset starts a function whose heading is at the given place.
func (b *Builder) Reset(heading Place) {
	f := &b.f
	*f = Func{
		Instrs:  append(f.Instrs[:0], Instr{}),
		Blocks:  f.Blocks[:0],
		Edges:   f.Edges[:0],
		Lists:   f.Lists[:0],
		Consts:  append(f.Consts[:0], Const{Sym: SymUnknown}, Const{Sym: SymNull}),
		Classes: append(f.Classes[:0], nil),
		Names:   append(f.Names[:0], ""),
		Places:  append(f.Places[:0], heading),
	}
}

// Func returns the function so far, to look at.
func (b *Builder) Func() *Func { return &b.f }

// NewBlock reserves a block. The first one is the entry, and must start with the parameters.
func (b *Builder) NewBlock() BlockID {
	b.f.Blocks = append(b.f.Blocks, Block{})
	return BlockID(len(b.f.Blocks) - 1)
}

// Start makes id the block that instructions go to.
func (b *Builder) Start(id BlockID) {
	b.current = id
	b.f.Blocks[id].Start = b.Next()
}

// Next returns the value that the next instruction will have.
func (b *Builder) Next() Value { return Value(len(b.f.Instrs)) }

// Const returns c as an operand.
func (b *Builder) Const(c Const) Value {
	switch {
	case c.Sym == SymUnknown:
		return Undefined
	case c == Const{Sym: SymNull}:
		return Null
	case c.Sym == SymNull: // offsetof, as written by hand
		c = Const{Off: c.Off}
	}
	b.f.Consts = append(b.f.Consts, c)
	return ^Value(len(b.f.Consts) - 1)
}

// Int returns the number n as an operand.
func (b *Builder) Int(n int64) Value { return b.Const(Const{Off: n}) }

// Name records the name of a variable, for an instruction's Aux.
func (b *Builder) Name(name string) int32 {
	b.f.Names = append(b.f.Names, name)
	return int32(len(b.f.Names) - 1)
}

// Class records a class, which may be nil, for an instruction.
func (b *Builder) Class(c *Class) int32 {
	// Those that a function has just used are the likely ones.
	for i := len(b.f.Classes) - 1; i >= max(len(b.f.Classes)-16, 0); i-- {
		if b.f.Classes[i] == c {
			return int32(i)
		}
	}
	if c == nil {
		return 0
	}
	b.f.Classes = append(b.f.Classes, c)
	return int32(len(b.f.Classes) - 1)
}

// Place records a place.
func (b *Builder) Place(p Place) Pos {
	b.f.Places = append(b.f.Places, p)
	return Pos(len(b.f.Places) - 1)
}

// SetPos gives a position to all instructions from the given one on.
func (b *Builder) SetPos(from Value, pos Pos) {
	for i := from; i < b.Next(); i++ {
		b.f.Instrs[i].Pos = pos
	}
}

// Emit adds an instruction to the current block. The list of a phi alternates between the
// BlockID of a predecessor and the value that comes from it.
func (b *Builder) Emit(in Instr, list ...Value) Value {
	keepsNull := in.Op == OpArith || in.Op == OpPhi || in.Op == OpLanding || in.Op == OpSwitch
	if in.Op.hasList() {
		in.Aux, in.Imm = int32(len(b.f.Lists)), int32(len(list))
		b.f.Lists = append(b.f.Lists, list...)
	}
	if !keepsNull && (in.A == Null || in.B == Null || slices.Contains(list, Null)) {
		null := b.Emit(Instr{Op: OpNull, Bits: 64, Flags: Pointer, Pos: in.Pos})
		b.f.Operands(&in, func(v *Value) {
			if *v == Null {
				*v = null
			}
		})
	}
	b.f.Instrs = append(b.f.Instrs, in)
	return b.Next() - 1
}

// End adds the terminator of the current block.
func (b *Builder) End(in Instr, targets []BlockID, list ...Value) {
	b.Emit(in, list...)
	block := &b.f.Blocks[b.current]
	block.End, block.FirstEdge, block.NumEdges = b.Next(), int32(len(b.f.Edges)), int32(len(targets))
	for _, to := range targets {
		b.f.Edges = append(b.f.Edges, Edge{To: to})
	}
}

// Forward returns a value that stands for one that is not made yet.
func (b *Builder) Forward() Value { return b.Emit(Instr{Op: OpCopy, A: Undefined}) }

// Define says what a value from Forward stands for.
func (b *Builder) Define(forward, actual Value) {
	if b.resolveCopies(actual) != forward {
		b.f.Instrs[forward].A = actual
	}
}

func (b *Builder) resolveCopies(v Value) Value {
	for v > 0 && b.f.Instrs[v].Op == OpCopy && b.f.Instrs[v].A != Undefined {
		v = b.f.Instrs[v].A
	}
	return v
}

// Finish brings the function into the form that the package describes, and stores its body in f.
// Every block must have been started and ended.
func (b *Builder) Finish(f *Func) error {
	b.flow.analyse(&b.f)
	b.repl = zeroed(b.repl, len(b.f.Instrs))
	b.next = zeroed(b.next, len(b.f.Instrs))
	b.extra = zeroed(b.extra, 2*len(b.f.Blocks))
	for i := range b.f.Instrs {
		if in := &b.f.Instrs[i]; in.Op == OpCopy {
			b.repl[i], in.Op = in.A, OpNone
		}
	}
	b.alignPhis()
	b.promote.run(b)
	b.simplifyPhis()
	b.dropUses(f.Params)
	return b.compact(f)
}

// The two places in a block where instructions can be added after the fact.
const (
	atStart = 0
	atEnd   = 1
)

// insert adds an instruction to the start of a block, or just before its exit.
func (b *Builder) insert(id BlockID, where int, in Instr) Value {
	v := b.Next()
	b.f.Instrs = append(b.f.Instrs, in)
	b.repl = append(b.repl, None)
	b.next = append(b.next, b.extra[2*int(id)+where])
	b.extra[2*int(id)+where] = v
	return v
}

// each visits the instructions of a block in order, inserted ones included.
func (b *Builder) each(id BlockID, visit func(Value)) {
	block := b.f.Blocks[id]
	for v := b.extra[2*id+atStart]; v != None; v = b.next[v] {
		visit(v)
	}
	exit := b.f.exit(id)
	for v := block.Start; v < exit; v++ {
		visit(v)
	}
	for v := b.extra[2*id+atEnd]; v != None; v = b.next[v] {
		visit(v)
	}
	for v := exit; v < block.End; v++ {
		visit(v)
	}
}

// resolve follows replacements to their end.
func (b *Builder) resolve(v Value) Value {
	end := v
	for end > 0 && b.repl[end] != None {
		end = b.repl[end]
	}
	for v != end {
		b.repl[v], v = end, b.repl[v]
	}
	return end
}

// replace makes every use of v a use of with, and removes v.
func (b *Builder) replace(v, with Value) {
	if with = b.resolve(with); with == v {
		with = Undefined
	}
	b.repl[v], b.f.Instrs[v].Op = with, OpNone
}

// zeroed returns n zero elements, in the memory of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

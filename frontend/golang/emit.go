package golang

import (
	"go/constant"
	"go/types"
	"math"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

func (b *body) emit(op ir.Op, s Scalar, in ir.Instr, list ...ir.Value) ir.Value {
	if b.isUnprotected && (op == ir.OpCall || op == ir.OpUse || op == ir.OpMethod) {
		in.Kind = ir.Unprotected
	}
	in.Op, in.Bits, in.Flags, in.Pos = op, s.Bits, in.Flags|s.Flags, b.pos
	return b.b.Emit(in, list...)
}

func (b *body) end(op ir.Op, a ir.Value, targets []ir.BlockID, list ...ir.Value) {
	b.b.End(ir.Instr{Op: op, A: a, Pos: b.pos}, targets, list...)
}

func (b *body) jump(to ir.BlockID) { b.end(ir.OpJump, ir.None, []ir.BlockID{to}) }

// when lowers some code that runs only if a condition holds.
func (b *body) when(cond ir.Value, then func()) {
	inside, after := b.b.NewBlock(), b.b.NewBlock()
	b.end(ir.OpBranch, cond, []ir.BlockID{inside, after})
	b.b.Start(inside)
	then()
	b.jump(after)
	b.b.Start(after)
}

// stop ends the path. What is lowered next is never reached.
func (b *body) stop() {
	b.end(ir.OpStop, ir.None, nil)
	b.b.Start(b.b.NewBlock())
}

func (b *body) int(n int64) ir.Value { return b.b.Int(n) }

func (b *body) address(sym ir.Sym) ir.Value { return b.b.Const(ir.Const{Sym: sym}) }

// arith applies an operator to operands of some width.
func (b *body) arith(op ir.Operator, x, y ir.Value, bits uint8) ir.Value {
	result := Scalar{Bits: bits}
	if op.IsTest() {
		result = truth
	} else if op >= ir.FAdd {
		result.Flags = ir.Float
	}
	return b.emit(ir.OpArith, result, ir.Instr{Kind: uint8(op), A: x, B: y, Imm: int32(bits)})
}

func (b *body) not(x ir.Value) ir.Value { return b.arith(ir.Xor, x, b.int(1), 1) }

// resize converts an integer of a type to another width.
func (b *body) resize(x ir.Value, t types.Type, bits uint8) ir.Value {
	from, op := b.layout(t).leaves[0].Bits, ir.SExt
	switch {
	case from == bits:
		return x
	case from > bits:
		op = ir.Trunc
	case is(t, types.IsUnsigned):
		op = ir.ZExt
	}
	return b.emit(ir.OpArith, Scalar{Bits: bits}, ir.Instr{Kind: uint8(op), A: x, Imm: int32(from)})
}

// index returns an integer operand as a word.
func (b *body) index(v ssa.Value) ir.Value {
	if c, ok := v.(*ssa.Const); ok {
		return b.int(c.Int64())
	}
	return b.resize(b.one(v), v.Type(), wordBits)
}

func (b *body) unknown(scalars []Scalar, from ...ir.Value) (values []ir.Value) {
	for _, s := range scalars {
		values = append(values, b.emit(ir.OpUnknown, s, ir.Instr{}, from...))
	}
	return values
}

// disturb lets unknown code do anything with some values.
func (b *body) disturb(values ...ir.Value) {
	b.emit(ir.OpUnknown, Scalar{}, ir.Instr{Flags: ir.Effects}, values...)
}

// assume ends the paths on which a condition fails, as the run-time checks do.
func (b *body) assume(cond ir.Value) { b.builtIn("assume", nil, cond) }

func (b *body) use(pointer ir.Value, name int32) {
	b.emit(ir.OpUse, Scalar{}, ir.Instr{A: pointer, Aux: name})
}

func (b *body) offset(base ir.Value, off int64) ir.Value {
	return b.addressOf(base, leaf{off: off, field: off})
}

// addressOf returns the address of a part of the value at base.
func (b *body) addressOf(base ir.Value, part leaf) ir.Value {
	if part.off == 0 && part.class == nil {
		return base
	}
	return b.emit(ir.OpOffset, pointer, ir.Instr{A: base, B: b.int(part.off), Imm: int32(part.field), Aux: b.b.Class(part.class)})
}

// touch says that a value of some type is about to be written as a whole.
func (b *body) touch(address ir.Value, t types.Type) {
	if class := b.layout(t).class; isShared(class) {
		b.builtIn("touch", nil, b.addressOf(address, leaf{class: class}))
	}
}

func (b *body) element(base, index ir.Value, t types.Type) ir.Value {
	return b.emit(ir.OpIndex, pointer, ir.Instr{A: base, B: index, Imm: int32(b.layout(t).stride())})
}

// local makes room for some scalars that only keep and fetch touch, so that they become registers.
func (b *body) local(scalars int) ir.Value {
	return b.emit(ir.OpAlloc, pointer, ir.Instr{A: b.int(int64(scalars) * wordSize)})
}

func (b *body) keep(local ir.Value, scalars []Scalar, values []ir.Value) {
	for i, s := range scalars {
		b.emit(ir.OpStore, s, ir.Instr{A: b.offset(local, int64(i)*wordSize), B: values[i]})
	}
}

func (b *body) fetch(local ir.Value, scalars []Scalar) (values []ir.Value) {
	for i, s := range scalars {
		values = append(values, b.emit(ir.OpLoad, s, ir.Instr{A: b.offset(local, int64(i)*wordSize)}))
	}
	return values
}

// allocate returns a new object, which is all zeros if asked.
func (b *body) allocate(size int64, zeroed bool) ir.Value {
	if zeroed {
		return b.builtIn("zeroed", []Scalar{pointer}, b.int(1), b.int(size))[0]
	}
	return b.builtIn("allocate", []Scalar{pointer}, b.int(size))[0]
}

func (b *body) move(to, from ir.Value, size int64, flags ir.Flags) {
	b.builtIn([...]string{"move", "safeMove"}[ir.Bool(flags&ir.Safe != 0)], nil, to, from, b.int(size))
}

func (b *body) load(address ir.Value, t types.Type, flags ir.Flags) (values []ir.Value) {
	l := b.layout(t)
	if l.isLarge {
		duplicate := b.allocate(l.size, false)
		b.move(duplicate, address, l.size, flags)
		return []ir.Value{duplicate}
	}
	for _, f := range l.leaves {
		values = append(values, b.emit(ir.OpLoad, f.Scalar, ir.Instr{A: b.addressOf(address, f), Flags: flags}))
	}
	return values
}

func (b *body) store(address ir.Value, t types.Type, values []ir.Value, flags ir.Flags) {
	l := b.layout(t)
	if l.isLarge {
		if flags&ir.Final == 0 {
			b.touch(address, t)
		}
		b.move(address, values[0], l.size, flags)
	}
	for i, f := range l.leaves {
		b.emit(ir.OpStore, f.Scalar, ir.Instr{A: b.addressOf(address, f), B: values[i], Flags: flags})
	}
}

func (b *body) zero(t types.Type) (values []ir.Value) {
	l := b.layout(t)
	if l.isLarge {
		return []ir.Value{b.allocate(l.size, true)}
	}
	for _, f := range l.leaves {
		if f.Flags&ir.Pointer != 0 && !f.isSlice {
			values = append(values, ir.Null)
		} else {
			values = append(values, b.int(0))
		}
	}
	return values
}

// value returns the scalars of an operand.
func (b *body) value(v ssa.Value) []ir.Value {
	switch v := v.(type) {
	case *ssa.Const:
		return b.constant(v)
	case *ssa.Global:
		return []ir.Value{b.address(b.global(v))}
	case *ssa.Function:
		return []ir.Value{b.address(b.closure(v))}
	}
	return b.values[v]
}

func (b *body) one(v ssa.Value) ir.Value { return b.value(v)[0] }

func (b *body) constant(c *ssa.Const) []ir.Value {
	t := c.Type()
	switch {
	case c.Value == nil:
		return b.zero(t)
	case is(t, types.IsString):
		return []ir.Value{b.string(constant.StringVal(c.Value))}
	case is(t, types.IsBoolean):
		return []ir.Value{b.int(ir.Bool(constant.BoolVal(c.Value)))}
	case is(t, types.IsComplex):
		return []ir.Value{b.int(int64(math.Float64bits(real(c.Complex128())))), b.int(int64(math.Float64bits(imag(c.Complex128()))))}
	case is(t, types.IsFloat):
		return []ir.Value{b.int(ir.FloatBits(c.Float64(), b.layout(t).leaves[0].Bits))}
	case is(t, types.IsUnsigned):
		return []ir.Value{b.int(ir.Wrap(int64(c.Uint64()), b.layout(t).leaves[0].Bits))}
	}
	return []ir.Value{b.int(c.Int64())}
}

func (b *body) string(s string) ir.Value {
	if s == "" {
		return b.int(0)
	}
	return b.address(b.text(s))
}

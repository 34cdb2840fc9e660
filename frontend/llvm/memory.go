package llvm

import (
	"math"

	"github.com/pegaa/pegaa/frontend/ir"
)

func (l *lowerer) pointerInstr(op ir.Op, a, b ir.Value) ir.Instr {
	return ir.Instr{Op: op, Bits: uint8(l.pointer.bits), Flags: ir.Pointer, A: a, B: b}
}

func (l *lowerer) alloca() []ir.Value {
	l.skipFlags()
	t := l.sizedType()
	size := l.b.Int(t.size)
	if l.anotherOperand() {
		size = l.apply(ir.Mul, l.scalarOperand(), size, 64, 64)
	}
	in := l.pointerInstr(ir.OpAlloc, size, ir.None)
	in.Imm = l.b.Class(l.classOf(t))
	return l.one(l.b.Emit(in))
}

// offset adds a constant to an address.
func (l *lowerer) offset(base ir.Value, off, field int64, class *ir.Class) ir.Value {
	if off == 0 && class == nil {
		return base
	}
	if base < ir.Null {
		c := l.b.Func().Const(base)
		c.Off += off
		c.Field = l.fieldOffset(c.Off, int64(c.Field)+field)
		return l.b.Const(c)
	}
	in := l.pointerInstr(ir.OpOffset, base, l.b.Int(off))
	in.Imm, in.Aux = l.fieldOffset(off, field), l.b.Class(class)
	return l.b.Emit(in)
}

// accessed parses the address of a load or a store. In another address space, such as that of a
// segment register, zero is a valid address and what is there is not ordinary memory.
func (l *lowerer) accessed() (ir.Value, ir.Flags) {
	t, address := l.typedOperand()
	if len(address) != 1 {
		l.failAt(l.at, "the operand is not a pointer")
	}
	if t != l.pointer {
		return address[0], ir.Volatile
	}
	return address[0], 0
}

func (l *lowerer) load() []ir.Value {
	_, flags := l.skipFlags()
	t := l.parseType()
	l.expect(',')
	address, special := l.accessed()
	return l.loadFrom(address, t, flags|special)
}

func (l *lowerer) loadFrom(address ir.Value, t *typ, flags ir.Flags) []ir.Value {
	values := l.reserve(len(l.leavesOf(t)))
	for i, leaf := range t.leaves {
		values[i] = l.b.Emit(ir.Instr{Op: ir.OpLoad, Bits: leaf.bits, Flags: leaf.flags | flags, A: l.offset(address, leaf.off, leaf.field, nil)})
	}
	return values
}

func (l *lowerer) store() {
	_, flags := l.skipFlags()
	t, values := l.typedOperand()
	l.expect(',')
	address, special := l.accessed()
	if f := l.b.Func(); len(values) == 1 && f.Def(values[0]).Op == ir.OpCall {
		f.Def(values[0]).Flags |= f.Def(address).Flags & ir.Enumless
	}
	l.storeTo(address, t, values, flags|special)
}

func (l *lowerer) storeTo(address ir.Value, t *typ, values []ir.Value, flags ir.Flags) {
	if len(values) == maxLeaves { // there may be more than the leaves tell
		l.unknownValue(l.void, ir.Effects, address)
	}
	for i, leaf := range t.leaves {
		l.b.Emit(ir.Instr{Op: ir.OpStore, Bits: leaf.bits, Flags: leaf.flags | flags, A: l.offset(address, leaf.off, leaf.field, nil), B: values[i]})
	}
}

// address lowers a getelementptr.
func (l *lowerer) address() []ir.Value {
	l.skipFlags()
	walk := addressWalk{at: l.sizedType()}
	l.expect(',')
	result, bases := l.typedOperand()
	if len(bases) == 0 {
		l.failAt(l.at, "the operand is not a pointer")
	}
	base := bases[0]
	for l.anotherOperand() {
		t, index := l.typedOperand()
		if t.kind == vectorType {
			result = &typ{kind: vectorType, count: t.count, elem: l.pointer}
		}
		if len(index) == 0 || result.kind == vectorType {
			continue
		}
		if n, ok := l.b.Func().Int(index[0]); ok {
			l.step(&walk, n)
			continue
		}
		l.step(&walk, 0)
		in := l.pointerInstr(ir.OpIndex, l.offset(base, walk.off, walk.field, walk.class), index[0])
		if in.Imm = int32(walk.at.size); walk.at.size > math.MaxInt32 {
			in.B, in.Imm = ir.Undefined, 1
		}
		base, walk.off, walk.field, walk.class = l.b.Emit(in), 0, 0, nil
	}
	if result.kind == vectorType {
		return l.unknownValue(result, 0, bases...)
	}
	if walk.field != 0 && walk.class == nil && l.pointsToText(base) { // an index, though it looks like the way to a base
		walk.field = 0
	}
	return l.one(l.offset(base, walk.off, walk.field, walk.class))
}

// atomicUpdate lowers an atomicrmw. Threads are not interleaved, so it need not be atomic.
func (l *lowerer) atomicUpdate() []ir.Value {
	name, flags := l.skipFlags()
	address := l.scalarOperand()
	l.expect(',')
	t, values := l.typedOperand()
	old := l.loadFrom(address, t, flags|ir.Atomic)
	if op, ok := binaryOperator(name); ok {
		values = l.arith(op, t, old, values)
	} else if name != "xchg" {
		values = l.unknownValue(t, 0, values...)
	}
	l.storeTo(address, t, values, flags)
	return old
}

func (l *lowerer) compareExchange() []ir.Value {
	_, flags := l.skipFlags()
	address := l.scalarOperand()
	l.expect(',')
	t, expected := l.typedOperand()
	l.expect(',')
	l.parseType()
	desired := l.operand(t)
	old := l.loadFrom(address, t, flags|ir.Atomic)
	same := l.b.Int(1)
	for i, leaf := range t.leaves {
		same = l.apply(ir.And, same, l.apply(ir.Eq, old[i], expected[i], int64(leaf.bits), 1), 1, 1)
	}
	stored, result := l.reserve(len(old)), l.reserve(len(old)+1)
	for i, leaf := range t.leaves {
		stored[i] = l.pick(same, desired[i], old[i], leaf)
	}
	l.storeTo(address, t, stored, flags)
	result[copy(result, old)] = same
	return result
}

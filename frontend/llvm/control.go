package llvm

import (
	"math"

	"github.com/pegaa/pegaa/frontend/ir"
)

// end closes the current block with a terminator that goes to l.targets.
func (l *lowerer) end(in ir.Instr, list ...ir.Value) {
	l.b.End(in, l.targets, list...)
	l.open = false
}

// endAnywhere closes the current block with a jump to any of l.targets.
func (l *lowerer) endAnywhere() {
	if len(l.targets) == 0 {
		l.end(ir.Instr{Op: ir.OpStop})
		return
	}
	l.list = l.list[:0]
	for i := range l.targets[1:] {
		l.list = append(l.list, l.b.Int(int64(i)))
	}
	l.end(ir.Instr{Op: ir.OpSwitch, A: l.b.Emit(ir.Instr{Op: ir.OpUnknown, Bits: 32})}, l.list...)
}

func (l *lowerer) branch() {
	if l.peekWord() == "label" {
		l.target()
		l.end(ir.Instr{Op: ir.OpJump})
		return
	}
	cond := l.scalarOperand()
	for range 2 {
		l.expect(',')
		l.target()
	}
	l.end(ir.Instr{Op: ir.OpBranch, A: cond})
}

func (l *lowerer) switchOn() {
	t, values := l.typedOperand()
	l.expect(',')
	l.target()
	l.expect('[')
	l.list = l.list[:0]
	for !l.accept(']') {
		l.list = append(l.list, l.b.Const(l.scalar(l.parseType())))
		l.expect(',')
		l.target()
	}
	if !t.isScalar() {
		l.endAnywhere()
		return
	}
	l.end(ir.Instr{Op: ir.OpSwitch, A: values[0]}, l.list...)
}

func (l *lowerer) indirectBranch() {
	l.scalarOperand()
	l.expect(',')
	l.targetList()
	l.endAnywhere()
}

func (l *lowerer) targetList() {
	l.expect('[')
	for first := true; l.more(first, ']'); first = false {
		l.target()
	}
}

func (l *lowerer) ret() {
	var values []ir.Value
	if t := l.parseType(); t != l.void {
		values = l.operand(t)
	}
	if l.extent > 0 && len(values) == 1 {
		l.use(values[0], l.extent)
	}
	l.end(ir.Instr{Op: ir.OpReturn}, values...)
}

// use says that a pointer is passed on as a reference, or as the object of a member function.
func (l *lowerer) use(pointer ir.Value, extent int64) {
	if pointer >= ir.Null {
		l.b.Emit(ir.Instr{Op: ir.OpUse, A: pointer, Imm: int32(min(extent, math.MaxInt32))})
	}
}

func (l *lowerer) phi() []ir.Value {
	l.skipFlags()
	t := l.parseType()
	leaves := l.leavesOf(t)
	l.list = l.list[:0] // each block, followed by its leaves
	for start := l.at; (len(l.list) == 0 || l.accept(',')) && l.accept('[') || l.rewind(start); start = l.at {
		values := l.operand(t)
		l.expect(',')
		l.list = append(append(l.list, ir.Value(l.block())), values...)
		l.expect(']')
	}
	values, incoming := l.reserve(len(leaves)), len(l.list)
	for i, leaf := range leaves {
		for at := 0; at < incoming; at += len(leaves) + 1 {
			l.list = append(l.list, l.list[at], l.list[at+1+i])
		}
		values[i] = l.b.Emit(ir.Instr{Op: ir.OpPhi, Bits: leaf.bits, Flags: leaf.flags}, l.list[incoming:]...)
		l.list = l.list[:incoming]
	}
	return values
}

// landing lowers a landingpad.
func (l *lowerer) landing() []ir.Value {
	t := l.parseType()
	in := ir.Instr{Op: ir.OpLanding}
	l.list = l.list[:0]
	for start := l.at; ; start = l.at {
		switch l.word() {
		case "cleanup":
			in.Flags = ir.Cleanup
		case "catch":
			l.list = append(l.list, l.b.Const(l.scalar(l.parseType())))
		case "filter":
			l.filter()
		default:
			l.at = start
			return l.results(in, t, l.list)
		}
	}
}

// filter lowers the types that an exception specification lets out.
func (l *lowerer) filter() {
	t := l.parseType()
	if l.list = append(l.list, ir.Undefined); !l.accept('[') {
		l.scalar(t) // zeroinitializer
	} else {
		for first := true; l.more(first, ']'); first = false {
			l.list = append(l.list, l.b.Const(l.scalar(l.parseType())))
		}
	}
	l.list = append(l.list, ir.Undefined)
}

// results emits an instruction that defines a value of type t, leaf by leaf.
func (l *lowerer) results(in ir.Instr, t *typ, list []ir.Value) []ir.Value {
	values := l.reserve(len(l.leavesOf(t)))
	if len(values) == 0 {
		l.b.Emit(in, list...)
	}
	for i, leaf := range t.leaves {
		if i > 0 {
			in = ir.Instr{Op: ir.OpResult}
		}
		in.Bits, in.Flags = leaf.bits, in.Flags|leaf.flags
		values[i] = l.b.Emit(in, list...)
		list = nil
	}
	return values
}

package llvm

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// apply emits one operation. from and to are widths.
func (l *lowerer) apply(op ir.Operator, x, y ir.Value, from, to int64) ir.Value {
	in := ir.Instr{Op: ir.OpArith, Kind: uint8(op), Bits: uint8(to), Imm: int32(from), A: x, B: y}
	if op >= ir.FAdd && op <= ir.FDiv || op == ir.IntToFloat || op >= ir.FloatToFloat {
		in.Flags = ir.Float
	}
	return l.b.Emit(in)
}

func (l *lowerer) arith(op ir.Operator, t *typ, x, y []ir.Value) []ir.Value {
	if !t.isScalar() {
		return l.unknownValue(t, 0, slices.Concat(x, y)...)
	}
	return l.one(l.apply(op, x[0], y[0], t.bits, t.bits))
}

func (l *lowerer) not(v ir.Value) ir.Value { return l.apply(ir.Xor, v, l.b.Int(1), 1, 1) }

// A predicate is a comparison in terms of the operators that ir has.
type predicate struct {
	op            ir.Operator
	swap, negated bool
}

var intPredicates = map[string]predicate{
	"eq": {op: ir.Eq}, "ne": {op: ir.Ne},
	"slt": {op: ir.SLt}, "sle": {op: ir.SLe}, "sgt": {op: ir.SLt, swap: true}, "sge": {op: ir.SLe, swap: true},
	"ult": {op: ir.ULt}, "ule": {op: ir.ULe}, "ugt": {op: ir.ULt, swap: true}, "uge": {op: ir.ULe, swap: true},
}

// An unordered comparison is the negation of the opposite ordered one.
var floatPredicates = map[string]predicate{
	"oeq": {op: ir.FEq}, "une": {op: ir.FNe},
	"olt": {op: ir.FLt}, "ole": {op: ir.FLe}, "ogt": {op: ir.FLt, swap: true}, "oge": {op: ir.FLe, swap: true},
	"uge": {op: ir.FLt, negated: true}, "ugt": {op: ir.FLe, negated: true},
	"ule": {ir.FLt, true, true}, "ult": {ir.FLe, true, true},
}

func (l *lowerer) compare(float bool) []ir.Value {
	name, _ := l.skipFlags()
	t, x, y := l.operandPair()
	if t.kind == pointerType && y[0] == ir.Null && l.lastLocal != nil {
		l.lastLocal.tested = true
	}
	predicates := intPredicates
	if float {
		predicates = floatPredicates
	}
	p, ok := predicates[name]
	if !ok || !t.isScalar() {
		result := l.numberType(intType, 1)
		if t.kind == vectorType {
			result = &typ{kind: vectorType, count: t.count, elem: result}
		}
		return l.unknownValue(result, 0)
	}
	if p.swap {
		x, y = y, x
	}
	v := l.apply(p.op, x[0], y[0], t.bits, 1)
	if p.negated {
		v = l.not(v)
	}
	return l.one(v)
}

func (l *lowerer) convert(opcode string) []ir.Value {
	if l.skipFlags(); opcode == "bitcast" {
		l.noteDeletion()
	}
	from, x := l.typedOperand()
	l.expectKeyword("to")
	to := l.parseType()
	leaves := l.leavesOf(to)
	var op ir.Operator
	switch opcode {
	case "sitofp", "uitofp":
		op = ir.IntToFloat
	case "fptosi", "fptoui":
		op = ir.FloatToInt
	case "fpext", "fptrunc":
		op = ir.FloatToFloat
	default:
		if slices.EqualFunc(from.leaves, leaves, func(a, b leaf) bool { return a.bits == b.bits }) && from.size == to.size {
			return x
		}
		if op = ir.ZExt; opcode == "sext" {
			op = ir.SExt
		}
		if to.bits < from.bits {
			op = ir.Trunc
		}
	}
	if !from.isScalar() || !to.isScalar() {
		return l.unknownValue(to, 0, x...)
	}
	if opcode == "uitofp" && from.bits < 64 {
		return l.one(l.apply(op, l.apply(ir.ZExt, x[0], ir.None, from.bits, 64), ir.None, 64, to.bits))
	}
	return l.one(l.apply(op, x[0], ir.None, from.bits, to.bits))
}

func (l *lowerer) pick(cond, x, y ir.Value, leaf leaf) ir.Value {
	f := l.b.Func()
	yes, isConst := f.Int(x)
	no, areConst := f.Int(y)
	// This is how libstdc++ tests a unique_ptr.
	if test := *f.Def(cond); leaf.bits == 1 && isConst && areConst && yes == 0 && no != 0 && test.Op == ir.OpArith && test.Operator() == ir.Eq {
		return l.apply(ir.Ne, test.A, test.B, int64(test.Imm), 1)
	}
	return l.b.Emit(ir.Instr{Op: ir.OpSelect, Bits: leaf.bits, Flags: leaf.flags, A: cond}, x, y)
}

// choose lowers a select.
func (l *lowerer) choose() []ir.Value {
	l.skipFlags()
	condType, cond := l.typedOperand()
	l.expect(',')
	t, x := l.typedOperand()
	l.expect(',')
	l.parseType()
	y := l.operand(t)
	if !condType.isScalar() {
		return l.unknownValue(t, 0, slices.Concat(x, y)...)
	}
	values := l.reserve(len(x))
	for i, leaf := range t.leaves {
		values[i] = l.pick(cond[0], x[i], y[i], leaf)
	}
	return values
}

// memberValue lowers extractvalue and insertvalue, which only regroup leaves.
func (l *lowerer) memberValue(insert bool) []ir.Value {
	t, whole := l.typedOperand()
	var part []ir.Value
	if insert {
		l.expect(',')
		_, part = l.typedOperand()
	}
	member, off := t, int64(0)
	for start := l.at; l.accept(',') && isDigit(l.space()) || l.rewind(start); start = l.at {
		var at int64
		if member, at = member.member(l.number()); member == nil {
			l.failAt(l.at, "this index selects nothing in its type")
		}
		off += at
	}
	first := slices.IndexFunc(t.leaves, func(leaf leaf) bool { return leaf.off >= off })
	if first < 0 {
		first = len(whole)
	}
	if insert {
		values := l.reserve(len(whole))
		copy(values, whole)
		copy(values[first:], part)
		return values
	}
	values := fillWith(l.reserve(len(l.leavesOf(member))), ir.Undefined)
	copy(values, whole[first:])
	return values
}

// rewind goes back to an offset after a look ahead has failed, and so returns false.
func (c *cursor) rewind(to int) bool {
	c.at = to
	return false
}

// lane lowers extractelement and insertelement.
func (l *lowerer) lane(insert bool) []ir.Value {
	t, lanes := l.typedOperand()
	if t.kind != vectorType {
		l.failAt(l.at, "the operand is not a vector")
	}
	l.expect(',')
	result, part := t.elem, ir.Undefined
	if insert {
		result, part = t, l.scalarOperand()
		l.expect(',')
	}
	i, known := l.b.Func().Int(l.scalarOperand())
	switch {
	case !known || !t.hasLanes() || i < 0 || i >= int64(len(lanes)):
		return l.unknownValue(result, 0, append(slices.Clone(lanes), part)...)
	case !insert:
		return l.one(lanes[i])
	}
	values := l.reserve(len(lanes))
	copy(values, lanes)
	values[i] = part
	return values
}

func (l *lowerer) shuffle() []ir.Value {
	t, x := l.typedOperand()
	l.expect(',')
	_, y := l.typedOperand()
	l.expect(',')
	maskType := l.sizedType()
	if t.kind != vectorType || maskType.kind != vectorType {
		l.failAt(l.at, "the operand is not a vector")
	}
	mask := ir.Var{Size: maskType.size, Defined: true}
	l.fill(&mask, maskType, 0, 0)
	result, lanes := &typ{kind: vectorType, count: maskType.count, elem: t.elem}, slices.Concat(x, y)
	if !t.hasLanes() || int64(len(lanes)) != 2*t.count {
		return l.unknownValue(result, 0, lanes...)
	}
	values := l.reserve(len(l.leavesOf(result)))
	for i := range values {
		if c := mask.Read(4*int64(i), 4, l.module.target); c.Sym == ir.SymInt && uint64(c.Off) < uint64(len(lanes)) {
			values[i] = lanes[c.Off]
		} else {
			values[i] = l.b.Emit(ir.Instr{Op: ir.OpUnknown, Bits: result.leaves[i].bits, Flags: result.leaves[i].flags}, lanes...)
		}
	}
	return values
}

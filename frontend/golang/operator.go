package golang

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// operators holds what each token means for signed integers, for unsigned ones and for floats.
var operators = map[token.Token][3]ir.Operator{
	token.ADD: {ir.Add, ir.Add, ir.FAdd}, token.SUB: {ir.Sub, ir.Sub, ir.FSub}, token.MUL: {ir.Mul, ir.Mul, ir.FMul},
	token.QUO: {ir.SDiv, ir.UDiv, ir.FDiv}, token.REM: {ir.SRem, ir.URem},
	token.AND: {ir.And, ir.And}, token.AND_NOT: {ir.And, ir.And}, token.OR: {ir.Or, ir.Or}, token.XOR: {ir.Xor, ir.Xor},
	token.SHL: {ir.Shl, ir.Shl}, token.SHR: {ir.AShr, ir.LShr},
	token.LSS: {ir.SLt, ir.ULt, ir.FLt}, token.LEQ: {ir.SLe, ir.ULe, ir.FLe},
}

func (b *body) binary(v *ssa.BinOp) []ir.Value {
	t, op := v.X.Type(), v.Op
	switch {
	case op == token.EQL || op == token.NEQ:
		return []ir.Value{b.equality(v)}
	case is(t, types.IsComplex):
		return b.unknown(b.scalars(v.Type()))
	case op == token.ADD && is(t, types.IsString):
		return b.builtIn("join", []Scalar{number}, b.one(v.X), b.one(v.Y))
	}
	x, y := b.one(v.X), b.one(v.Y)
	switch bits := b.scalars(t)[0].Bits; op {
	case token.GTR, token.GEQ:
		x, y, op = y, x, map[token.Token]token.Token{token.GTR: token.LSS, token.GEQ: token.LEQ}[op]
	case token.AND_NOT:
		y = b.arith(ir.Xor, y, b.int(-1), bits)
	case token.SHL, token.SHR:
		count := b.resize(y, v.Y.Type(), bits)
		if from := b.scalars(v.Y.Type())[0].Bits; from > bits {
			count = b.pick(b.arith(ir.ULt, y, b.int(int64(bits)), from), count, b.int(int64(bits)), Scalar{Bits: bits})
		}
		y = count
	}
	return []ir.Value{b.apply(op, x, y, t)}
}

// apply applies an arithmetic operator, < or <= to numbers or strings.
func (b *body) apply(op token.Token, x, y ir.Value, t types.Type) ir.Value {
	if is(t, types.IsString) {
		return b.arith(operators[op][0], b.builtIn("order", []Scalar{{Bits: 32}}, x, y)[0], b.int(0), 32)
	}
	return b.arith(operators[op][ir.Bool(is(t, types.IsUnsigned))+2*ir.Bool(is(t, types.IsFloat))], x, y, b.scalars(t)[0].Bits)
}

func (b *body) equality(v *ssa.BinOp) ir.Value {
	x, y, op := v.X, v.Y, [...]ir.Operator{ir.Eq, ir.Ne}[ir.Bool(v.Op == token.NEQ)]
	if isNilConst(x) {
		x, y = y, x
	}
	if _, isSlice := x.Type().Underlying().(*types.Slice); isSlice { // input could otherwise be nil, and yet have elements
		isNil := b.arith(ir.And, b.arith(ir.Eq, b.one(x), b.one(y), wordBits), b.arith(ir.Eq, b.value(x)[1], b.int(0), wordBits), 1)
		if op == ir.Ne {
			return b.not(isNil)
		}
		return isNil
	}
	if isNilConst(y) {
		return b.arith(op, b.one(x), b.one(y), wordBits)
	}
	equal := b.equal(b.value(x), b.value(y), x.Type())
	if op == ir.Ne {
		return b.not(equal)
	}
	return equal
}

// equal compares two values field by field, and stops at the first that differs.
func (b *body) equal(x, y []ir.Value, t types.Type) ir.Value {
	l := b.layout(t)
	if l.isLarge {
		return b.unknown([]Scalar{truth})[0]
	}
	equal := b.int(1)
	for i, f := range l.leaves {
		var same ir.Value
		switch f.kind {
		case ir.WordField:
			same = b.builtIn("sameText", []Scalar{truth}, x[i], y[i])[0]
		case ir.BoxField:
			same = b.builtIn("same", []Scalar{truth}, x[i], y[i], equal)[0]
		case ir.FloatField:
			same = b.arith(ir.FEq, x[i], y[i], f.Bits)
		default:
			same = b.arith(ir.Eq, x[i], y[i], f.Bits)
		}
		if i > 0 {
			same = b.arith(ir.And, same, equal, 1)
		}
		equal = same
	}
	return equal
}

func (b *body) convert(v ssa.Value, to types.Type) []ir.Value {
	from, x, scalars := v.Type(), b.value(v), b.scalars(to)
	_, toSlice := to.Underlying().(*types.Slice)
	change := func(op ir.Operator) []ir.Value {
		return []ir.Value{b.emit(ir.OpArith, scalars[0], ir.Instr{Kind: uint8(op), A: x[0], Imm: int32(b.scalars(from)[0].Bits)})}
	}
	switch {
	case is(from, types.IsInteger) && is(to, types.IsInteger):
		return []ir.Value{b.resize(x[0], from, scalars[0].Bits)}
	case is(from, types.IsInteger) && !is(from, types.IsUnsigned) && is(to, types.IsFloat):
		return change(ir.IntToFloat)
	case is(from, types.IsFloat) && is(to, types.IsInteger):
		return change(ir.FloatToInt)
	case is(from, types.IsFloat) && is(to, types.IsFloat):
		return change(ir.FloatToFloat)
	case is(from, types.IsString) && toSlice:
		length := b.unknown([]Scalar{number}, x...)[0]
		if b.layout(elementOf(to)).size == 1 {
			length = b.length(v)
		}
		made := b.builtIn("allocate", []Scalar{pointer}, length)[0]
		b.builtIn("scribble", nil, made, x[0])
		return []ir.Value{made, length, length}
	case hasPointers(b.layout(from)) && to.Underlying() == types.Typ[types.UnsafePointer]:
		b.disturb(x...) // the real layout is another
	case !hasPointers(b.layout(from)) && !hasPointers(b.layout(to)):
		return b.unknown(scalars, x...)
	}
	return b.unknown(scalars)
}

package ir

import (
	"math"
	"math/bits"
)

// An Operator is what an OpArith computes.
type Operator uint8

// The operators. Those from Eq to FNe yield one bit; those from ZExt on take one operand.
const (
	Add Operator = iota
	Sub
	Mul
	SDiv
	UDiv
	SRem
	URem
	And
	Or
	Xor
	Shl
	LShr
	AShr
	Outside // -1 if the first is negative, 1 if it is greater than the second, and otherwise 0
	FAdd
	FSub
	FMul
	FDiv

	Eq
	Ne
	SLt
	SLe
	ULt
	ULe
	UAddOverflows
	UMulOverflows
	FEq
	FLt
	FLe
	FNe

	ZExt
	SExt
	Trunc
	IntToFloat
	FloatToInt
	FloatToFloat
	Ceil
)

// IsTest reports whether op yields a truth value.
func (op Operator) IsTest() bool { return op >= Eq && op <= FNe }

// Wrap brings n into the form in which a value of the given width is kept.
func Wrap(n int64, width uint8) int64 {
	if width == 1 {
		return n & 1
	}
	shift := 64 - width
	return n << shift >> shift
}

// Unsigned reads a value of the given width as a number without sign.
func Unsigned(n int64, width uint8) uint64 { return uint64(n) << (64 - width) >> (64 - width) }

// Eval applies op to operands of width from, for a result of width to. It fails where the result
// is undefined.
func (op Operator) Eval(a, b int64, from, to uint8) (int64, bool) {
	ua, ub := Unsigned(a, from), Unsigned(b, from)
	if from == 1 {
		a, b = -a, -b
	}
	var n int64
	switch op {
	case Add:
		n = a + b
	case Sub:
		n = a - b
	case Mul:
		n = a * b
	case SDiv, UDiv, SRem, URem:
		if b == 0 {
			return 0, false
		}
		n = [...]int64{a / b, int64(ua / ub), a % b, int64(ua % ub)}[op-SDiv]
	case And:
		n = a & b
	case Or:
		n = a | b
	case Xor:
		n = a ^ b
	case Shl, LShr, AShr:
		if ub >= uint64(from) {
			return 0, false
		}
		n = [...]int64{a << ub, int64(ua >> ub), a >> ub}[op-Shl]
	case Outside:
		n = Bool(a > b) - Bool(a < 0)
	case Eq, Ne, SLt, SLe, ULt, ULe:
		n = Bool([...]bool{a == b, a != b, a < b, a <= b, ua < ub, ua <= ub}[op-Eq])
	case UAddOverflows:
		n = Bool(Unsigned(a+b, from) < ua)
	case UMulOverflows:
		hi, lo := bits.Mul64(ua, ub)
		n = Bool(hi != 0 || lo != Unsigned(int64(lo), from))
	case ZExt:
		n = int64(ua)
	case SExt, Trunc:
		n = a
	case IntToFloat:
		if n = FloatBits(float64(a), to); to == 32 { // by way of a double it would be rounded twice
			n = FloatBits(float64(float32(a)), to)
		}
	default:
		return op.evalFloat(FloatOf(a, from), FloatOf(b, from), to)
	}
	return Wrap(n, to), true
}

func (op Operator) evalFloat(x, y float64, to uint8) (int64, bool) {
	switch op {
	case FAdd, FSub, FMul, FDiv:
		return FloatBits([...]float64{x + y, x - y, x * y, x / y}[op-FAdd], to), true
	case FEq, FLt, FLe, FNe:
		return Bool([...]bool{x == y, x < y, x <= y, x != y}[op-FEq]), true
	case Ceil:
		x = math.Ceil(x)
	case FloatToInt:
		return Wrap(int64(x), to), math.Abs(x) < 1<<63
	}
	return FloatBits(x, to), true
}

// Bool returns a truth value as a number.
func Bool(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// FloatBits returns the value that holds x in 32 or 64 bits.
func FloatBits(x float64, width uint8) int64 {
	if width == 32 {
		return int64(int32(math.Float32bits(float32(x))))
	}
	return int64(math.Float64bits(x))
}

// FloatOf is the inverse of FloatBits.
func FloatOf(n int64, width uint8) float64 {
	if width == 32 {
		return float64(math.Float32frombits(uint32(n)))
	}
	return math.Float64frombits(uint64(n))
}

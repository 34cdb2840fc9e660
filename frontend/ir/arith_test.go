package ir_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

// exact works on unbounded numbers: the operands with sign, and without. It returns nil for what is undefined.
func exact(op ir.Operator, a, b, ua, ub *big.Int, width uint8) *big.Int {
	n, limit := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(width))
	truth := func(holds bool) *big.Int { return big.NewInt(ir.Bool(holds)) }
	if op >= ir.SDiv && op <= ir.URem && b.Sign() == 0 || op >= ir.Shl && op <= ir.AShr && ub.Cmp(big.NewInt(int64(width))) >= 0 {
		return nil
	}
	return map[ir.Operator]func() *big.Int{
		ir.Add: func() *big.Int { return n.Add(a, b) }, ir.Sub: func() *big.Int { return n.Sub(a, b) }, ir.Mul: func() *big.Int { return n.Mul(a, b) },
		ir.SDiv: func() *big.Int { return n.Quo(a, b) }, ir.UDiv: func() *big.Int { return n.Quo(ua, ub) },
		ir.SRem: func() *big.Int { return n.Rem(a, b) }, ir.URem: func() *big.Int { return n.Rem(ua, ub) },
		ir.And: func() *big.Int { return n.And(a, b) }, ir.Or: func() *big.Int { return n.Or(a, b) }, ir.Xor: func() *big.Int { return n.Xor(a, b) },
		ir.Shl:  func() *big.Int { return n.Lsh(a, uint(ub.Uint64())) },
		ir.LShr: func() *big.Int { return n.Rsh(ua, uint(ub.Uint64())) }, ir.AShr: func() *big.Int { return n.Rsh(a, uint(ub.Uint64())) },
		ir.Eq: func() *big.Int { return truth(a.Cmp(b) == 0) }, ir.Ne: func() *big.Int { return truth(a.Cmp(b) != 0) },
		ir.SLt: func() *big.Int { return truth(a.Cmp(b) < 0) }, ir.SLe: func() *big.Int { return truth(a.Cmp(b) <= 0) },
		ir.ULt: func() *big.Int { return truth(ua.Cmp(ub) < 0) }, ir.ULe: func() *big.Int { return truth(ua.Cmp(ub) <= 0) },
		ir.UAddOverflows: func() *big.Int { return truth(n.Add(ua, ub).Cmp(limit) >= 0) },
		ir.UMulOverflows: func() *big.Int { return truth(n.Mul(ua, ub).Cmp(limit) >= 0) },
		ir.ZExt:          func() *big.Int { return ua }, ir.SExt: func() *big.Int { return a }, ir.Trunc: func() *big.Int { return a },
	}[op]()
}

// views returns the low bits of a number with sign and without, and as ir keeps them.
func views(n *big.Int, width uint8) (signed, unsigned *big.Int, kept int64) {
	limit := new(big.Int).Lsh(big.NewInt(1), uint(width))
	unsigned = new(big.Int).Mod(n, limit)
	if signed = unsigned; unsigned.Bit(int(width)-1) == 1 {
		signed = new(big.Int).Sub(unsigned, limit)
	}
	if width == 1 {
		return signed, unsigned, unsigned.Int64()
	}
	return signed, unsigned, signed.Int64()
}

func TestIntegersAgainstUnboundedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	operators := []ir.Operator{
		ir.Add, ir.Sub, ir.Mul, ir.SDiv, ir.UDiv, ir.SRem, ir.URem, ir.And, ir.Or, ir.Xor, ir.Shl, ir.LShr, ir.AShr,
		ir.Eq, ir.Ne, ir.SLt, ir.SLe, ir.ULt, ir.ULe, ir.UAddOverflows, ir.UMulOverflows, ir.ZExt, ir.SExt, ir.Trunc,
	}
	for range 50_000 {
		op, from := pick(random, operators...), pick[uint8](random, 1, 2, 8, 16, 24, 32, 63, 64)
		operand := func() (signed, unsigned *big.Int, kept int64) {
			return views(big.NewInt(pick(random, 0, 1<<(from-1), int64(from), int64(random.Uint64()))+random.Int64N(5)-2), from)
		}
		to := map[ir.Operator]uint8{ir.ZExt: 64, ir.SExt: 64, ir.Trunc: 1 + uint8(random.IntN(int(from)))}[op]
		if op.IsTest() {
			to = 1
		} else if to == 0 {
			to = from
		}
		a, ua, x := operand()
		b, ub, y := operand()
		got, ok := op.Eval(x, y, from, to)
		if n := exact(op, a, b, ua, ub, from); ok != (n != nil) {
			t.Fatalf("operator %d on %d and %d of %d bits: defined is %t", op, x, y, from, ok)
		} else if ok {
			if _, _, want := views(n, to); got != want {
				t.Fatalf("operator %d on %d and %d of %d bits: got %d, want %d", op, x, y, from, got, want)
			}
		}
	}
}

func TestFloats(t *testing.T) {
	single, double := func(x float64) int64 { return ir.FloatBits(x, 32) }, func(x float64) int64 { return ir.FloatBits(x, 64) }
	nan := double(math.NaN())
	for _, c := range []struct {
		name     string
		op       ir.Operator
		a, b     int64
		from, to uint8
		want     int64
	}{
		{"a single is rounded", ir.FAdd, single(1 << 24), single(1), 32, 32, single(1 << 24)},
		{"a double is not", ir.FAdd, double(1 << 24), double(1), 64, 64, double(1<<24 + 1)},
		{"a negative single is sign-extended", ir.FSub, single(0), single(2), 32, 32, -0x40000000},
		{"division by zero", ir.FDiv, double(-1), double(0), 64, 64, double(math.Inf(-1))},
		{"the zeros are equal", ir.FEq, double(0), math.MinInt64, 64, 1, 1},
		{"NaN differs from itself", ir.FNe, nan, nan, 64, 1, 1},
		{"NaN has no order", ir.FLe, nan, double(1), 64, 1, 0},
		{"towards zero", ir.FloatToInt, double(-2.7), 0, 64, 32, -2},
		{"ceiling", ir.Ceil, single(-2.7), 0, 32, 32, single(-2)},
		{"narrowing", ir.FloatToFloat, double(0.1), 0, 64, 32, int64(math.Float32bits(0.1))},
		{"from an integer", ir.IntToFloat, -3, 0, 8, 64, double(-3)},
		{"from an integer, rounded once", ir.IntToFloat, 1<<60 + 1<<36 + 1, 0, 64, 32, single(1<<60 + 1<<37)},
	} {
		if got, ok := c.op.Eval(c.a, c.b, c.from, c.to); !ok || got != c.want {
			t.Errorf("%s: got %#x and %t, want %#x", c.name, got, ok, c.want)
		}
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), 1e19} {
		if _, ok := ir.FloatToInt.Eval(double(x), 0, 64, 64); ok {
			t.Errorf("%v has become an integer", x)
		}
	}
}

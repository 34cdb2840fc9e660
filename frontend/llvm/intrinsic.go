package llvm

import (
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// intrinsic lowers a call of llvm.NAME, whose result has type t.
func (l *lowerer) intrinsic(name string, sym ir.Sym, t *typ) []ir.Value {
	family, rest, _ := strings.Cut(name, ".")
	if l.space() != '(' {
		l.expected("'('")
	}
	switch family {
	case "dbg":
		l.debugCall(rest == "declare")
		return nil
	case "lifetime", "donothing", "sideeffect", "prefetch", "stackrestore", "va_end", "var", "fake",
		"instrprof", "pseudoprobe", "invariant":
		l.skipGroup()
		return l.unknownValue(t, 0)
	case "memcpy", "memmove":
		sym = l.memcpy
	case "memset":
		sym = l.memset
	}
	args := l.arguments()
	if sym == l.memcpy && l.smallCopy(args) {
		return nil
	}
	if values := l.computedIntrinsic(family, rest, t, args); values != nil {
		return values
	}
	isPointer := func(v ir.Value) bool {
		f := l.b.Func()
		return f.Def(v).Flags&ir.Pointer != 0 || f.Def(v).Op == ir.OpCopy || v.IsConst() && f.Const(v).IsAddress()
	}
	acts := sym == l.memcpy || sym == l.memset || family == "assume" || strings.HasSuffix(family, "trap")
	if !acts && !slices.ContainsFunc(args, isPointer) {
		return l.unknownValue(t, 0)
	}
	call := ir.Instr{Op: ir.OpCall, A: l.b.Const(ir.Const{Sym: sym})}
	if sym == l.memcpy && len(args) > 2 && !args[2].IsConst() && (l.pointsToText(args[0]) || l.pointsToText(args[1])) {
		call.Kind = ir.BetweenTexts
	}
	return l.results(call, t, args)
}

// computedIntrinsic lowers the intrinsics that are plain arithmetic. For others it returns nil.
func (l *lowerer) computedIntrinsic(family, rest string, t *typ, args []ir.Value) []ir.Value {
	leaves := l.leavesOf(t)
	if len(leaves) == 0 || len(args) == 0 {
		return nil
	}
	x, y, bits := args[0], args[min(1, len(args)-1)], int64(leaves[0].bits)
	if strings.HasPrefix(rest, "with.overflow") && len(leaves) == 2 && len(args) == 2 && family != "" {
		return l.withOverflow(family, x, y, bits)
	}
	if !t.isScalar() {
		return nil
	}
	switch family {
	case "expect", "launder", "strip", "threadlocal", "ptr", "annotation", "ssa", "preserve":
		return l.one(x)
	case "ptrmask":
		return l.one(l.apply(ir.And, x, y, bits, bits))
	case "smin", "umin", "smax", "umax":
		less := l.apply(map[byte]ir.Operator{'s': ir.SLt, 'u': ir.ULt}[family[0]], x, y, bits, 1)
		if family[1:] == "max" {
			x, y = y, x
		}
		return l.one(l.pick(less, x, y, leaves[0]))
	case "abs":
		zero := l.b.Int(0)
		return l.one(l.pick(l.apply(ir.SLt, x, zero, bits, 1), l.apply(ir.Sub, zero, x, bits, bits), x, leaves[0]))
	case "ceil":
		return l.one(l.apply(ir.Ceil, x, ir.None, bits, bits))
	case "fmuladd":
		return l.one(l.apply(ir.FAdd, l.apply(ir.FMul, x, y, bits, bits), args[len(args)-1], bits, bits))
	case "objectsize":
		return l.unknownValue(t, 0)
	case "is":
		if strings.HasPrefix(rest, "constant") {
			return l.one(l.b.Int(0))
		}
	case "eh":
		if strings.HasPrefix(rest, "typeid.for") && x.IsConst() { // to compare with what an OpLanding gives
			return l.one(l.b.Int(int64(l.b.Func().Const(x).Sym)))
		}
	}
	return nil
}

// withOverflow lowers an operation such as uadd.with.overflow.
func (l *lowerer) withOverflow(family string, x, y ir.Value, bits int64) []ir.Value {
	op, ok := binaryOperator(family[1:])
	if !ok {
		return nil
	}
	values := l.reserve(2)
	values[0] = l.apply(op, x, y, bits, bits)
	switch family {
	case "uadd":
		values[1] = l.apply(ir.UAddOverflows, x, y, bits, 1)
	case "umul":
		values[1] = l.apply(ir.UMulOverflows, x, y, bits, 1)
	case "usub":
		values[1] = l.apply(ir.ULt, x, y, bits, 1)
	default:
		values[1] = l.b.Emit(ir.Instr{Op: ir.OpUnknown, Bits: 1})
	}
	return values
}

// smallCopy lowers a copy of one word as a load and a store, so that iterators and the like can
// become SSA values. A constant is left alone, as it may hold a vtable pointer.
func (l *lowerer) smallCopy(args []ir.Value) bool {
	if len(args) < 3 || args[1].IsConst() {
		return false
	}
	if size, _ := l.b.Func().Int(args[2]); size != l.pointer.size {
		return false
	}
	word := l.numberType(intType, l.pointer.bits)
	l.storeTo(args[0], word, l.loadFrom(args[1], word, 0), 0)
	return true
}

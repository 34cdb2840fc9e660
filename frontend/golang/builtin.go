package golang

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// length returns len(v).
func (b *body) length(v ssa.Value) ir.Value { return b.measure("len", b.value(v), v.Type()) }

func (b *body) measure(name string, x []ir.Value, t types.Type) ir.Value {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		t = p.Elem()
	}
	switch under := t.Underlying().(type) {
	case *types.Array:
		return b.int(under.Len())
	case *types.Slice:
		return x[1+ir.Bool(name == "cap")]
	case *types.Basic:
		return b.builtIn("size", []Scalar{number}, x[0])[0]
	case *types.Map:
		return b.builtIn("countSlots", []Scalar{number}, x[0], b.int(b.slotSize(t)))[0]
	}
	return b.unknown([]Scalar{number})[0]
}

// callBuiltin lowers a call of a function of the language.
func (b *body) callBuiltin(name string, c *ssa.CallCommon, args [][]ir.Value) []ir.Value {
	var t types.Type
	if len(args) > 0 {
		t = c.Args[0].Type()
	}
	switch name {
	case "len", "cap":
		return []ir.Value{b.measure(name, args[0], t)}
	case "append":
		from := b.asSlice(args[1], c.Args[1].Type())
		return b.builtIn("append", b.scalars(t), args[0][0], b.int(b.layout(elementOf(t)).stride()), args[0][1], args[0][2], from[0], from[1])
	case "copy":
		from := b.asSlice(args[1], c.Args[1].Type())
		n := b.pick(b.arith(ir.SLt, from[1], args[0][1], wordBits), from[1], args[0][1], number)
		b.overwrite("move", args[0][0], from[0], n, elementOf(t))
		return []ir.Value{n}
	case "clear":
		if len(args[0]) == 1 {
			b.disturb(args[0]...)
		} else {
			b.overwrite("fill", args[0][0], b.int(0), args[0][1], elementOf(t))
		}
	case "delete":
		slot, _ := b.findSlot("remove", args[0][0], t, args[1])
		b.fill(slot, false, elementOf(t), b.zero(elementOf(t)))
	case "close":
		b.emit(ir.OpStore, number, ir.Instr{A: b.offset(args[0][0], ir.ChannelClosed), B: b.int(1), Flags: ir.Safe})
	case "min", "max":
		best := args[0][0]
		for _, arg := range args[1:] {
			pair := [...]ir.Value{arg[0], best}
			best = b.pick(b.apply(token.LSS, pair[ir.Bool(name == "max")], pair[ir.Bool(name == "min")], t), arg[0], best, b.scalars(t)[0])
		}
		return []ir.Value{best}
	case "panic":
		b.panicWith(args[0][0])
		b.stop()
	case "recover":
		return b.builtIn("recover", []Scalar{pointer})
	case "ssa:wrapnilchk":
		b.use(args[0][0], 0)
		return args[0]
	case "Slice", "SliceData", "String", "StringData", "Add": // of package unsafe
		b.disturb(args[0][0])
	}
	return b.unknown(b.scalars(c.Signature().Results()))
}

// asSlice returns the address and the length of a slice, or of the bytes of a string.
func (b *body) asSlice(x []ir.Value, t types.Type) []ir.Value {
	if is(t, types.IsString) {
		return []ir.Value{ir.Undefined, b.measure("len", x, t)}
	}
	return x
}

func (b *body) pick(cond, yes, no ir.Value, s Scalar) ir.Value {
	return b.emit(ir.OpSelect, s, ir.Instr{A: cond}, yes, no)
}

// overwrite moves or fills some elements. What numbers there are is not followed.
func (b *body) overwrite(name string, to, from, n ir.Value, t types.Type) {
	b.touch(to, t)
	if l := b.layout(t); l.size <= wordSize && !hasPointers(l) && !is(t, types.IsString) {
		b.builtIn("scribble", nil, to)
	} else {
		b.builtIn(name, nil, to, from, b.arith(ir.Mul, n, b.int(l.stride()), wordBits))
	}
}

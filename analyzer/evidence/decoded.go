package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// decoderOf returns the call that has filled an object from input which may lack anything, if no other has had the object
// before it is read at some instruction. Such a call may check it, or fill in defaults.
func (c *survey) decoderOf(b *body, object, at ir.Value) ir.Value {
	i := slices.IndexFunc(b.decoders, func(call ir.Value) bool {
		return b.precedes(call, at) && slices.ContainsFunc(b.arrivals(b.f.List(b.f.Def(call))[0], call), func(a arrival) bool { return a.value == object })
	})
	if i < 0 {
		return ir.None
	}
	for v := b.decoders[i] + 1; v < at; v++ {
		if in := b.f.Def(v); in.Op == ir.OpStore && in.B == object || in.Op == ir.OpCall && slices.ContainsFunc(b.f.List(in), func(arg ir.Value) bool {
			return b.f.Root(arg) == object || b.f.Def(arg).Op == ir.OpLoad && b.f.Root(b.f.Def(arg).A) == object && c.modelOf(b.f, in).Effect == ir.Yields
		}) {
			return ir.None
		}
	}
	return b.decoders[i]
}

// decodesInput reports whether an instruction is a call of a decoder whose input may lack anything.
func (c *survey) decodesInput(f *ir.Func, in *ir.Instr) bool {
	if c.modelOf(f, in).Effect != ir.Decode {
		return false
	}
	how, _ := f.Int(f.List(in)[3])
	return ir.Decoding(how)&ir.MayLack != 0
}

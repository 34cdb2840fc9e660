package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// box returns an interface that holds a value.
func (b *body) box(t types.Type, values []ir.Value) ir.Value {
	l, flags := b.layout(t), ir.Final|ir.Safe
	if len(l.leaves) == 1 && l.class == nil {
		flags |= ir.Wraps
	}
	box := b.typed(wordSize+l.size, b.describe(t, true))
	b.store(b.offset(box, wordSize), t, values, flags)
	return box
}

// typed returns a new object that has a dynamic type.
func (b *body) typed(size int64, t ir.Sym) ir.Value {
	object := b.allocate(size, false)
	b.emit(ir.OpStore, pointer, ir.Instr{A: object, B: b.address(t), Flags: ir.SetsType | ir.Final | ir.Safe})
	return object
}

// cast returns the box itself if it has a type, and otherwise null.
func (b *body) cast(box ir.Value, from, to types.Type) ir.Value {
	b.out.Casts = append(b.out.Casts, ir.Cast{From: b.describe(from, false), To: b.describe(to, false), ByMethods: types.IsInterface(to)})
	return b.emit(ir.OpCast, pointer, ir.Instr{A: box, Imm: int32(len(b.out.Casts) - 1)})
}

// unbox returns the value in the result of a cast, which is zero if that has failed.
func (b *body) unbox(box ir.Value, t types.Type) []ir.Value {
	if types.IsInterface(t) {
		return []ir.Value{box}
	}
	return b.load(b.offset(box, wordSize), t, ir.Final|ir.Safe)
}

func (b *body) assertion(v *ssa.TypeAssert) []ir.Value {
	// This is how ssa checks the receiver of a method value.
	if !v.CommaOk && len(*v.Referrers()) == 0 && types.Identical(v.X.Type(), v.AssertedType) {
		b.use(b.one(v.X), b.nameOf(b.subject[v.Pos()]))
		return b.value(v.X)
	}
	box := b.cast(b.one(v.X), v.X.Type(), v.AssertedType)
	if v.CommaOk {
		b.out.Casts[len(b.out.Casts)-1].IsOverlooked = b.keepsOutcome[v.Pos()] && !slices.ContainsFunc(*v.Referrers(), usesOutcome)
		return append(b.unbox(box, v.AssertedType), b.arith(ir.Ne, box, ir.Null, wordBits))
	}
	if spellsNil(b.subject[v.Pos()]) {
		b.stop()
	}
	b.emit(ir.OpUse, Scalar{}, ir.Instr{A: box, Aux: b.nameOf(b.subject[v.Pos()]), Flags: ir.Asserted})
	return b.unbox(box, v.AssertedType)
}

func usesOutcome(in ssa.Instruction) bool {
	result, ok := in.(*ssa.Extract)
	return ok && result.Index == 1 && slices.ContainsFunc(*result.Referrers(), func(use ssa.Instruction) bool {
		_, isName := use.(*ssa.DebugRef)
		return !isName
	})
}

func (u *lowerer) closureLayout(fn *ssa.Function) *layout {
	l := &layout{align: 1}
	l.add(words(leaf{Scalar: pointer}), nil)
	for _, v := range fn.FreeVars {
		l.add(u.layout(v.Type()), nil)
	}
	return l
}

func (b *body) makeClosure(v *ssa.MakeClosure) ir.Value {
	fn := v.Fn.(*ssa.Function)
	l := b.closureLayout(fn)
	closure := b.typed(l.size, b.function(fn))
	for i, bound := range v.Bindings {
		b.store(b.offset(closure, l.offsets[i+1]), bound.Type(), b.value(bound), ir.Final|ir.Safe)
	}
	return closure
}

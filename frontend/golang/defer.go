package golang

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Each defer statement keeps its operands in a local, after a flag that says whether it has run.

func (b *body) deferredScalars(d *ssa.Defer) []Scalar {
	scalars := []Scalar{truth}
	for _, v := range operandsOf(d.Common()) {
		scalars = append(scalars, b.scalars(v.Type())...)
	}
	return scalars
}

func (b *body) prepareDefer(d *ssa.Defer) {
	if d.DeferStack != nil && b.fn.Synthetic != "" && b.fn.Parent() != nil { // it is for the function around a loop's body
		return
	}
	b.locals[d], b.defers = b.local(len(b.deferredScalars(d))), append(b.defers, d)
	b.keep(b.locals[d], []Scalar{truth}, []ir.Value{b.int(0)})
	if !b.out.Recovers && b.recovers(d.Common()) {
		b.out.Recovers, b.protectedFrom = true, d.Pos()
	}
	if b.landing == 0 {
		b.landing = b.b.NewBlock()
	}
}

// recoversInLoop reports whether the body of a loop over a function defers a call that may stop a panic. It does so for the function around it.
func (b *body) recoversInLoop(fn *ssa.Function) bool {
	return slices.ContainsFunc(fn.AnonFuncs, func(loop *ssa.Function) bool {
		return loop.Synthetic != "" && (b.recoversInLoop(loop) || slices.ContainsFunc(loop.Blocks, func(block *ssa.BasicBlock) bool {
			return slices.ContainsFunc(block.Instrs, func(in ssa.Instruction) bool {
				d, ok := in.(*ssa.Defer)
				return ok && b.recovers(d.Common())
			})
		}))
	})
}

// recovers reports whether a deferred call may stop a panic.
func (b *body) recovers(c *ssa.CallCommon) bool {
	if c.IsInvoke() {
		return b.Traits(c.Method).Recovers || b.mentionsRecover && (c.Method.Pkg() == nil || !b.IsStandard(c.Method.Pkg()))
	}
	if fn := c.StaticCallee(); fn != nil {
		return b.callsRecover(fn, false)
	}
	switch v := c.Value.(type) {
	case *ssa.Builtin:
		return false
	case *ssa.Call: // as in: defer guard(&err)()
		fn := v.Call.StaticCallee()
		return fn == nil || b.callsRecover(fn, true)
	}
	named, isNamed := types.Unalias(c.Value.Type()).(*types.Named)
	return b.mentionsRecover && (!isNamed || !b.IsStandard(named.Obj().Pkg())) // as context.CancelFunc does not
}

// callsRecover reports whether a function does so itself or, if asked, in a closure.
func (b *body) callsRecover(fn *ssa.Function, inClosures bool) bool {
	if obj, ok := fn.Object().(*types.Func); ok {
		traits := b.Traits(obj.Origin())
		return traits.Recovers || inClosures && traits.HoldsRecover
	}
	traits := recoverTraits(fn.Syntax())
	return traits.Recovers || inClosures && traits.HoldsRecover
}

func (b *body) register(d *ssa.Defer) {
	operands := slices.Concat(b.operands(d.Common())...)
	local, ok := b.locals[d]
	if !ok || isInLoop(d.Block()) {
		b.disturb(operands...)
	}
	if !ok {
		return
	}
	if b.recovers(d.Common()) {
		b.builtIn("protect", nil)
	}
	b.keep(local, b.deferredScalars(d), append([]ir.Value{b.int(1)}, operands...))
}

// runDefers makes the deferred calls, last first, and returns whether one of them may have recovered.
func (b *body) runDefers() (recovered ir.Value) {
	landing, here := b.landing, b.pos
	b.landing, recovered = 0, b.int(0)
	for i, d := range slices.Backward(b.defers) {
		b.isUnprotected = !slices.ContainsFunc(b.defers[:i], func(d *ssa.Defer) bool { return b.recovers(d.Common()) })
		b.at(d.Common().Pos())
		kept := b.fetch(b.locals[d], b.deferredScalars(d))
		if b.recovers(d.Common()) {
			recovered = b.arith(ir.Or, kept[0], recovered, 1)
		}
		b.when(kept[0], func() {
			var operands [][]ir.Value
			for rest, i := kept[1:], 0; i < len(operandsOf(d.Common())); i++ {
				n := len(b.scalars(operandsOf(d.Common())[i].Type()))
				operands, rest = append(operands, rest[:n:n]), rest[n:]
			}
			if b.call(d.Common(), operands, 0); isInLoop(d.Block()) { // the calls of the rounds before
				b.disturb(kept[1:]...)
			}
		})
	}
	b.landing, b.pos, b.isUnprotected = landing, here, false
	return recovered
}

// mayPanic ends the block after a call, if a panic from that has deferred calls to make.
func (b *body) mayPanic() {
	if b.landing != 0 {
		next := b.b.NewBlock()
		b.end(ir.OpInvoke, ir.None, []ir.BlockID{next, b.landing})
		b.b.Start(next)
	}
}

func (b *body) panicWith(box ir.Value) {
	b.builtIn("panic", nil, box, b.int(0))
	b.mayPanic()
}

// unwinding lowers what the function does when it panics.
func (b *body) unwinding() {
	if b.landing == 0 {
		return
	}
	b.b.Start(b.landing)
	box := b.emit(ir.OpLanding, pointer, ir.Instr{Flags: ir.Cleanup})
	b.builtIn("handle", nil, box)
	recovered := b.runDefers()
	b.builtIn("handled", nil)
	if b.out.Recovers && b.fn.Recover != nil {
		onward := b.b.NewBlock()
		b.end(ir.OpBranch, recovered, []ir.BlockID{b.blocks[b.fn.Recover.Index], onward})
		b.b.Start(onward)
	}
	b.landing = 0
	b.panicWith(box)
	b.end(ir.OpStop, ir.None, nil)
}

func isInLoop(block *ssa.BasicBlock) bool {
	seen := map[*ssa.BasicBlock]bool{}
	for work := slices.Clone(block.Succs); len(work) > 0 && !seen[block]; work = work[1:] {
		if !seen[work[0]] {
			seen[work[0]], work = true, append(work, work[0].Succs...)
		}
	}
	return seen[block]
}

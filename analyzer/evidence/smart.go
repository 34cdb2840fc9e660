package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// untestedSmartCast is untestedCast for a library's function that casts one smart pointer into another.
func (f *Finder) untestedSmartCast(pointer ir.Site) ([]symex.Event, bool) {
	fn, load := f.Prog.At(pointer)
	holder, off := fn.Base(load.A)
	if load.Op != ir.OpLoad || off != 0 || fn.Def(holder).Op != ir.OpAlloc {
		return nil, false
	}
	call, cast := f.smartCastInto(ir.Site{Func: pointer.Func, Index: holder}, pointer.Index)
	if call == ir.None {
		return nil, false
	}
	site, source := ir.Site{Func: pointer.Func, Index: call}, fn.List(fn.Def(call))[1]
	// An element that the function has looked up before is most often one that it has just set.
	for v := range fn.Root(source) {
		if fn.Def(v).Op == ir.OpCall && same(fn, v, fn.Root(source), 0) {
			return nil, false
		}
	}
	for conds := range f.shapeOf(site.Func).questions(call) {
		if !slices.ContainsFunc(conds, func(cond ir.Value) bool {
			return fn.Blocks[f.shapeOf(site.Func).blockOf(cond)].LoopEnd != 0 || !inspects(fn, cond, fn.Root(source), false)
		}) {
			return nil, false
		}
	}
	for _, objects := range f.Facts.Contents(f.pointsTo(ir.Site{Func: site.Func, Index: source})) {
		if instance, ok := f.Facts.FindInstance(objects, f.Facts.Dynamic(cast).Failing); ok && instance.Site.Index != ir.None {
			caster, in := f.Prog.At(cast)
			return []symex.Event{
				{Kind: symex.Created, Site: instance.Site, Type: instance.Type},
				{Kind: symex.CastFails, Site: site, Type: instance.Type, Cast: caster.Casts[in.Imm]},
			}, true
		}
	}
	return nil, false
}

// smartCastInto returns the call that fills a smart pointer by a cast, and that cast, if nothing else is
// done with it before a load.
func (f *Finder) smartCastInto(holder ir.Site, load ir.Value) (call ir.Value, cast ir.Site) {
	fn := f.Prog.Symbols[holder.Func].Func
	isHolder := func(v ir.Value) bool { return fn.Root(v) == holder.Index }
	for v := holder.Index + 1; v < load; v++ {
		switch in := fn.Def(v); {
		case in.Op == ir.OpCall && slices.ContainsFunc(fn.List(in), isHolder):
			callee := f.Prog.Symbols[fn.Callee(in)].Func
			if call != ir.None || callee == nil || !callee.Library || len(callee.Casts) != 1 || in.Imm != 2 || !isHolder(fn.List(in)[0]) {
				return ir.None, cast
			}
			at := slices.IndexFunc(callee.Instrs, func(in ir.Instr) bool { return in.Op == ir.OpCast })
			call, cast = v, ir.Site{Func: fn.Callee(in), Index: ir.Value(at)}
		case (in.Op == ir.OpLoad || in.Op == ir.OpStore) && isHolder(in.A):
			return ir.None, cast
		}
	}
	if f.Facts.Dynamic(cast) == nil || isTested(fn, load) {
		return ir.None, cast
	}
	return call, cast
}

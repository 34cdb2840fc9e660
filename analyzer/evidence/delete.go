package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// WrongDeletes returns the deletes in a function that are for just one class, and get only objects
// of classes that derive from it.
func (f *Finder) WrongDeletes(sym ir.Sym) (faults []symex.Fault) {
	fn := f.Prog.Symbols[sym].Func
	for v := ir.Value(1); int(v) < len(fn.Instrs) && !fn.Optimised; v++ {
		in, site := fn.Def(v), ir.Site{Func: sym, Index: v}
		object, wrong := ir.Site{Func: sym, Index: in.A}, []ir.DynType(nil)
		if in.Op == ir.OpUse && in.B != ir.None {
			wrong = f.allDerived(object, ir.DynType{Sym: fn.Const(in.B).Sym})
		} else if m := f.modelOf(fn, in); m.Effect == ir.Free && m.Deletes && in.Imm > 0 && f.isBareDelete(site) {
			object.Index = fn.List(in)[0]
			wrong = f.allLarger(object, fn.List(in)[1:])
			if made, ok := f.plainLarger(site); ok {
				faults = append(faults, symex.Fault{
					Site: site, Pointer: object.Index, Assumed: symex.NoPath, Evidence: Produced, Events: []symex.Event{{Kind: symex.Allocated, Site: made}},
				})
			}
		}
		if len(wrong) == 0 || f.isMerged(object) {
			continue
		}
		if instance, ok := f.instanceIn(object, f.survivors(site, object.Index, wrong)); ok {
			faults = append(faults, symex.Fault{
				Site: site, Pointer: object.Index, Class: instance.Type, Calls: f.callsFromUser(sym),
				Assumed: symex.NoPath, Evidence: Produced,
				Events: []symex.Event{{Kind: symex.Created, Site: instance.Site, Type: instance.Type}},
			})
		}
	}
	return faults
}

// allDerived returns the types of an object, if each derives from the class of another type.
func (f *Finder) allDerived(object ir.Site, static ir.DynType) []ir.DynType {
	lang := f.Prog.Language
	for _, t := range f.typesAt(object) {
		if _, answer := lang.Cast(t, ir.Cast{Kind: ir.AdjustCast, To: static.Sym}); answer != ir.Yes || lang.TypeName(t) == lang.TypeName(static) {
			return nil
		}
	}
	return f.typesAt(object)
}

// isBareDelete reports whether a call is all of a delete-expression but its test for null, as it is for a
// class that has no destructor to run.
func (f *Finder) isBareDelete(site ir.Site) bool {
	shape := f.shapeOf(site.Func)
	for cond := range shape.conditions(use{at: site.Index}) {
		tested, _, _ := shape.f.NullTest(cond)
		return tested == shape.f.List(shape.f.Def(site.Index))[0] && shape.f.Blocks[shape.blockOf(site.Index)].Start == site.Index
	}
	return false
}

// allLarger returns the types of an object, if each is larger than the size that a delete is told.
// Where it is told none, it returns those that are larger than another.
func (f *Finder) allLarger(object ir.Site, told []ir.Value) (larger []ir.DynType) {
	for target := range f.Facts.Members(f.pointsTo(object)) {
		if target.Kind == encode.AllocatedTarget && len(target.Types) == 0 { // the delete may be for its class
			return nil
		}
	}
	types := f.typesAt(object)
	sizes := make([]int64, len(types))
	for i := range types {
		instance, _ := f.instanceIn(object, types[i:i+1])
		if instance.Site.Index == ir.None {
			return nil
		}
		if fn, call := f.Prog.At(instance.Site); f.modelOf(fn, call).Effect == ir.Allocate {
			sizes[i], _ = fn.Int(fn.List(call)[0])
		}
	}
	if len(sizes) == 0 || slices.Min(sizes) <= 0 {
		return nil
	}
	size := slices.Min(sizes)
	if len(told) > 0 {
		if size, _ = f.Prog.Symbols[object.Func].Func.Int(told[0]); size <= 0 || size >= slices.Min(sizes) {
			return nil
		}
	}
	for i, t := range types {
		if sizes[i] > size {
			larger = append(larger, t)
		}
	}
	return larger
}

// maxPlainTargets bounds what a delete may get, if their sizes alone are to speak against it.
const maxPlainTargets = 4

// plainLarger returns where an object without a dynamic type is made that gets to the user's delete, and is larger than that is told.
func (f *Finder) plainLarger(site ir.Site) (made ir.Site, ok bool) {
	fn, call := f.Prog.At(site)
	args, count := fn.List(call), 0
	size, _ := fn.Int(args[len(args)-1])
	for conds := range f.shapeOf(site.Func).questions(site.Index) {
		if slices.ContainsFunc(conds, func(cond ir.Value) bool {
			return inspects(fn, cond, args[0], false) && fn.Def(fn.Def(cond).A).Flags&ir.Pointer == 0
		}) {
			return made, false // as for a tag
		}
	}
	for target := range f.Facts.Members(f.pointsTo(ir.Site{Func: site.Func, Index: args[0]})) {
		if target.Kind != encode.AllocatedTarget {
			continue
		}
		g, in := f.Prog.At(target.Site)
		if count++; count > maxPlainTargets || len(target.Types) > 0 || target.Off != 0 || f.modelOf(g, in).Family != ir.New {
			return made, false
		} else if n, _ := g.Int(g.List(in)[0]); n > size && !g.Library {
			made = target.Site
		}
	}
	return made, made.Func != 0 && size > 0 && !fn.Places[call.Pos].Scope.Library
}

// callsFromUser returns the user's call that is nearest to a library's function, if there is one.
func (f *Finder) callsFromUser(sym ir.Sym) []ir.Site {
	for queue, i := []ir.Sym{sym}, 0; i < min(len(queue), maxSteps) && f.Prog.Symbols[sym].Func.Library; i++ {
		for _, call := range slices.SortedFunc(slices.Values(f.Facts.Function(queue[i]).Callers()), ir.Site.Compare) {
			if !f.Prog.Symbols[call.Func].Func.Library {
				return []ir.Site{call}
			} else if !slices.Contains(queue, call.Func) {
				queue = append(queue, call.Func)
			}
		}
	}
	return nil
}

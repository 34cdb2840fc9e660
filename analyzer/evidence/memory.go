package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// maxWords bounds the places of a load or a store that is followed. With more, the alias facts say little.
const maxWords = 12

// modelAt returns the model of a call, or an empty one for any other instruction.
func (f *Finder) modelAt(fn *ir.Func, v ir.Value) *ir.Model { return f.modelOf(fn, fn.Def(v)) }

var noModel ir.Model

func (f *Finder) modelOf(fn *ir.Func, in *ir.Instr) *ir.Model { return modelOf(f.Prog, fn, in) }

func modelOf(prog *ir.Program, fn *ir.Func, in *ir.Instr) *ir.Model {
	if in.Op == ir.OpCall {
		if callee := prog.Symbols[fn.Callee(in)].Func; callee != nil && callee.Model != nil {
			return callee.Model
		}
	}
	return &noModel
}

// eachInstr visits the instructions of the functions that are reached.
func (f *Finder) eachInstr(visit func(ir.Site, *ir.Func, *ir.Instr)) {
	for sym := range ir.Sym(len(f.Prog.Symbols)) {
		for v, fn := 1, f.Prog.Symbols[sym].Func; f.Facts.Function(sym) != nil && v < len(fn.Instrs); v++ {
			visit(ir.Site{Func: sym, Index: ir.Value(v)}, fn, &fn.Instrs[v])
		}
	}
}

// writersOf returns the stores of pointers, and the appends, that may write a word.
func (f *Finder) writersOf(word encode.Word) []ir.Site {
	if f.writers == nil {
		f.writers = map[encode.Word][]ir.Site{}
		f.eachInstr(func(site ir.Site, fn *ir.Func, in *ir.Instr) {
			var places encode.Set
			if in.Op == ir.OpStore && in.Flags&(ir.Pointer|ir.SetsType) == ir.Pointer {
				places = f.Facts.Accessed(f.Facts.Function(site.Func), site.Index)
			} else if f.modelAt(fn, site.Index).Effect == ir.Append {
				places = f.pointsTo(site)
			}
			for _, word := range f.Facts.Words(places, maxWords) {
				f.writers[word] = append(f.writers[word], site)
			}
		})
	}
	return f.writers[word]
}

// toStores queues the values that a load may read.
func (w *walk) toStores(s *step) {
	f, load := w.Prog.At(s.site)
	wanted := w.constantAt(ir.Site{Func: s.site.Func, Index: w.keyOf(f, load.A)}, s.calls, 0)
	words := w.Facts.Words(w.Facts.Accessed(w.Facts.Function(s.site.Func), s.site.Index), maxWords)
	for i := 0; i < len(words); i++ {
		if w.seenWords[words[i]] {
			continue
		}
		w.seenWords[words[i]] = true
		for _, site := range w.writersOf(words[i]) {
			g, store := w.Prog.At(site)
			// A library's container is shared by all its users.
			if g.Library || site.Func == s.site.Func && site.Index > s.site.Index {
				continue
			}
			if store.Op == ir.OpCall {
				words = append(words, w.Facts.Words(w.pointsTo(ir.Site{Func: site.Func, Index: g.List(store)[4]}), maxWords)...)
				continue
			}
			w.visit(&step{
				site: ir.Site{Func: site.Func, Index: store.B}, use: use{at: site.Index}, event: symex.Event{Kind: symex.Stored, Site: site},
				next: &step{site: s.site, event: symex.Event{Kind: symex.Loaded, Site: s.site}, next: s}, stores: s.stores + 1,
				key: w.keyOf(g, store.A), wanted: wanted, isMapped: s.isMapped || w.keyOf(g, store.A) != ir.None,
			})
		}
	}
}

// keyOf returns the key that an address in a map was found by, or None.
func (f *Finder) keyOf(fn *ir.Func, address ir.Value) ir.Value {
	if slot := fn.Root(address); slices.Contains([]ir.Effect{ir.Lookup, ir.Insert}, f.modelAt(fn, slot).Effect) {
		return fn.List(fn.Def(slot))[2]
	}
	return ir.None
}

// A constant is a number or an address, which may be in a box. The zero one is unknown.
type constant struct {
	isKnown bool
	box     ir.Sym
	value   ir.Const
}

// constantAt returns what a value is on each way to it.
func (f *Finder) constantAt(site ir.Site, under *calls, depth int) (c constant) {
	fn := f.Prog.Symbols[site.Func].Func
	switch t, contents := boxAt(fn, site.Index); {
	case site.Index.IsConst():
		return constant{isKnown: site.Index != ir.Undefined, value: fn.Const(site.Index)}
	case t != 0 && len(contents) == 0:
		return constant{isKnown: true, box: t}
	case t != 0 && len(contents) == 1:
		c = f.constantAt(ir.Site{Func: site.Func, Index: fn.Def(contents[0]).B}, under, depth+1)
		c.box = t
	case fn.Def(site.Index).Op == ir.OpParam && depth < maxDepth:
		callers := f.Facts.Function(site.Func).Callers()
		if under != nil {
			callers, under = []ir.Site{under.site}, under.outer
		}
		if len(callers) == 1 {
			if caller, call := f.Prog.At(callers[0]); int(site.Index) <= len(caller.List(call)) {
				return f.constantAt(ir.Site{Func: callers[0].Func, Index: caller.List(call)[site.Index-1]}, under, depth+1)
			}
		}
	}
	return c
}

// keysAgree reports whether the key that a step is stored under may be the one that is looked up.
// If so for certain, it clears both.
func (f *Finder) keysAgree(s *step) bool {
	if s.key == ir.None || f.Prog.Symbols[s.site.Func].Func.Def(s.key).Op == ir.OpParam {
		return true
	}
	key := f.constantAt(ir.Site{Func: s.site.Func, Index: s.key}, nil, 0)
	if s.key = ir.None; key.isKnown && key == s.wanted {
		s.wanted, s.isKeyed = constant{}, true
		return true
	}
	return !key.isKnown || !s.wanted.isKnown
}

// boxAt returns the type of a box that is made by an instruction, and the stores that fill it.
func boxAt(fn *ir.Func, box ir.Value) (t ir.Sym, contents []ir.Value) {
	if fn.Def(box).Op != ir.OpCall || fn.Def(box+1).Flags&ir.Final == 0 {
		return 0, nil
	}
	for v := box + 1; ; v++ {
		switch in := fn.Def(v); {
		case in.Op == ir.OpStore && in.Flags&ir.SetsType != 0 && in.A == box:
			t = fn.Const(in.B).Sym
		case in.Op == ir.OpStore && in.Flags&ir.Final != 0 && fn.Root(in.A) == box:
			contents = append(contents, v)
		case in.Op != ir.OpOffset && in.Op != ir.OpNull:
			return t, contents
		}
	}
}

// storesFor returns the stores of anything but null to where a load reads.
func (f *Finder) storesFor(load ir.Site) (stores []ir.Site) {
	for _, word := range f.Facts.Words(f.Facts.Accessed(f.Facts.Function(load.Func), load.Index), maxWords) {
		for _, site := range f.writersOf(word) {
			if fn, store := f.Prog.At(site); fn.Def(store.B).Op != ir.OpNull && (fn.Def(store.B).Op != ir.OpLoad || fn.Def(store.B).A != store.A) {
				stores = append(stores, site)
			}
		}
	}
	return stores
}

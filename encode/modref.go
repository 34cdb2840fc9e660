package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A write is a pointer that a function writes through.
type write struct {
	pointer node
	size    extent
}

func (e *encoder) write(fn *clone, pointer node, size extent) {
	if pointer != noNode {
		fn.writes = append(fn.writes, write{pointer, size})
	}
}

// hugeSize is where Function.Size stops counting.
const hugeSize = 1 << 30

// findEffects works out what each function does together with its callees.
func (e *encoder) findEffects() {
	var nulls []location
	for o, info := range e.locations {
		if info.kind == nullLocation || info.kind == failedLocation {
			nulls = append(nulls, location(o))
		}
	}
	e.failures, e.nulls = e.engine.Intern(slices.Clone(nulls[1:])), e.engine.Intern(nulls)
	for site, d := range e.dynamic {
		if _, in := e.prog.At(site); in.Op == ir.OpCall && len(d.Targets) == 0 {
			d.Unknown, e.funcs[site.Func].Foreign, e.funcs[site.Func].MayThrow = true, true, true
		}
	}
	w := widener{Facts: e.Facts, seen: make([]int32, len(e.locations)), known: map[widening]Set{}}
	frames := e.newFrameFilter()
	var sets []Set
	e.eachComponent(func(members []*Function) {
		var all Function
		sets = sets[:0]
		for _, fn := range members {
			for _, write := range fn.writes {
				sets = append(sets, w.widen(widening{e.setOf(write.pointer), write.size}))
			}
			all.Size += len(fn.body.Instrs)
			all.absorb(fn)
			for _, sym := range fn.Callees {
				callee := e.funcs[sym]
				sets = append(sets, callee.Writes)
				all.absorb(callee)
				if all.Size = min(all.Size+callee.Size, hugeSize); callee.Size == 0 {
					all.Size = hugeSize
				}
			}
		}
		slices.Sort(sets)
		all.Writes = e.engine.Union(slices.Compact(sets)...)
		for _, fn := range members {
			slices.Sort(fn.Callees)
			fn.Callees, fn.writes = slices.Compact(fn.Callees), nil
			fn.absorb(&all)
			fn.Writes, fn.Size, fn.MayThrow = frames.reachable(fn, all.Writes), all.Size, all.MayThrow && !fn.body.NoUnwind
		}
	})
	e.findEscapes()
	e.findRecovered()
}

func (fn *Function) absorb(part *Function) {
	fn.Foreign, fn.MayThrow, fn.MayStop = fn.Foreign || part.Foreign, fn.MayThrow || part.MayThrow, fn.MayStop || part.MayStop
}

// eachComponent visits the strongly connected components of the call graph, callees first.
func (f *Facts) eachComponent(visit func([]*Function)) {
	type frame struct {
		fn   *Function
		next int
		low  int32
	}
	const done = 1<<31 - 1
	index := make([]int32, len(f.funcs)) // position in open, from 1
	var open []*Function
	var path []frame
	enter := func(fn *Function) {
		open = append(open, fn)
		index[fn.sym] = int32(len(open))
		path = append(path, frame{fn: fn, low: int32(len(open))})
	}
	for _, root := range f.funcs {
		if root == nil || index[root.sym] != 0 {
			continue
		}
		for enter(root); len(path) > 0; {
			top := &path[len(path)-1]
			if top.next < len(top.fn.Callees) {
				callee := top.fn.Callees[top.next]
				if top.next++; index[callee] == 0 {
					enter(f.funcs[callee])
				} else {
					top.low = min(top.low, index[callee])
				}
				continue
			}
			if path = path[:len(path)-1]; top.low < index[top.fn.sym] {
				path[len(path)-1].low = min(path[len(path)-1].low, top.low)
				continue
			}
			members := open[top.low-1:]
			open = open[:top.low-1]
			for _, fn := range members {
				index[fn.sym] = done
			}
			visit(members)
		}
	}
}

// A widener extends a set of addresses to all the fields that a write through them may touch.
type widener struct {
	*Facts
	known map[widening]Set
	seen  []int32
	round int32
	found []location
}

type widening struct {
	set  Set
	size extent
}

func (w *widener) widen(key widening) Set {
	if key.set == 0 || key.size == 1 {
		return key.set
	}
	if wide, ok := w.known[key]; ok {
		return wide
	}
	w.round, w.found = w.round+1, w.found[:0]
	w.add(key.set, key.size)
	w.known[key] = w.engine.Intern(w.found)
	return w.known[key]
}

func (w *widener) add(s Set, size extent) {
	for o := range w.engine.Origins(s) {
		for _, field := range w.fieldsWithin(o, size) {
			if field != 0 && w.seen[field] != w.round {
				w.seen[field], w.found = w.round, append(w.found, field)
			}
		}
	}
}

// findRecovered marks the functions that no root reaches but through one that catches faults.
func (f *Facts) findRecovered() {
	if !f.prog.Managed {
		return
	}
	for _, fn := range f.funcs {
		if fn != nil {
			fn.IsRecovered = !fn.Root
		}
	}
	for work := slices.Clone(f.roots); len(work) > 0; work = work[1:] {
		fn := f.funcs[work[0]]
		for _, callee := range fn.Callees {
			if f.funcs[callee].IsRecovered && !fn.body.Recovers {
				f.funcs[callee].IsRecovered, work = false, append(work, callee)
			}
		}
	}
}

package encode

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// severalRoots stands in Facts.writer for more than one root, or for a function that unknown code
// may call at any time.
const severalRoots ir.Sym = -1

// escape records that unknown code gets a pointer.
func (e *encoder) escape(pointer node) {
	if pointer != noNode {
		e.escaping = append(e.escaping, pointer)
	}
}

// findEscapes finds what unknown code can reach, and which roots may write each location.
func (e *encoder) findEscapes() {
	var starts []location
	for _, obj := range e.objects[1:] {
		if obj.fieldName != 0 || obj.site.Func == 0 && !obj.outside {
			continue
		}
		if s := &e.prog.Symbols[obj.site.Func]; obj.outside || obj.site.Index == ir.None && (s.Exported || s.Var.Shared) && !s.Var.Constant {
			starts = append(starts, obj.fields...)
		}
	}
	sets := []Set{e.engine.Intern(starts)}
	for _, n := range e.escaping {
		sets = append(sets, e.setOf(n))
	}
	for _, root := range e.roots {
		for _, n := range e.clones[cloneKey{sym: root}].results {
			sets = append(sets, e.setOf(n))
		}
	}
	e.escapes, e.writer = make([]bool, len(e.objects)), make([]ir.Sym, len(e.locations))
	e.timesNoted = map[Set]int{}
	seen, callbacks, shown := map[Set]bool{}, map[ir.Sym]bool{}, map[ir.DynType]bool{}
	callBack := func(sym ir.Sym) {
		if e.funcs[sym] != nil && !callbacks[sym] {
			callbacks[sym] = true
			e.noteWriter(sym, severalRoots)
		}
	}
	inside, escaped := e.fieldsOfObjects(), map[ir.Sym]bool{}
	for i := 0; i < len(sets); i++ {
		if seen[sets[i]] {
			continue
		}
		seen[sets[i]] = true
		for o := range e.engine.Origins(sets[i]) {
			info := e.locations[o]
			if info.kind == codeLocation {
				callBack(ir.Sym(info.index))
				escaped[ir.Sym(info.index)] = true
			}
			if info.object == 0 || e.escapes[info.object] {
				continue
			}
			e.escapes[info.object] = true
			for _, field := range inside[info.object] {
				if o := slices.Max(e.objects[field].fields); !e.escapes[field] {
					sets = append(sets, e.engine.Intern([]location{o}))
				}
			}
			for _, field := range e.objects[info.object].fields {
				if field != 0 {
					sets = append(sets, e.engine.SetOf(e.engine.Cell(field)))
					for _, t := range e.typesOf(field) {
						if t.Sym != 0 && !shown[t] {
							shown[t] = true
							for _, method := range e.prog.Language.Methods(t) {
								callBack(method)
							}
						}
					}
				}
			}
		}
	}
	e.callbacks = slices.Sorted(maps.Keys(escaped))
	for _, root := range e.roots {
		if slices.Contains(e.prog.Main, root) {
			e.mainWrites = e.engine.Union(e.mainWrites, e.funcs[root].Writes)
		} else if !slices.Contains(e.prog.Inits, root) {
			e.noteWriter(root, root)
		} else if e.prog.Managed {
			e.noteInit(root)
		}
	}
}

// noteInit finds the initialisers that one runs first, and what it writes besides.
func (e *encoder) noteInit(init ir.Sym) {
	if e.precedes[init] != nil {
		return
	}
	before := map[ir.Sym]bool{init: true}
	e.precedes[init] = before
	for _, callee := range e.funcs[init].Callees {
		if slices.Contains(e.prog.Inits, callee) {
			e.noteInit(callee)
			maps.Copy(before, e.precedes[callee])
			continue
		}
		for o := range e.engine.Origins(e.funcs[callee].Writes) {
			if !slices.Contains(e.initWriters[o], init) && e.locations[o].object != 0 {
				e.initWriters[o] = append(e.initWriters[o], init)
			}
		}
	}
}

// isSetElsewhere reports whether a location is written by an initialiser that a library's user may
// have run, but that the root does not call for.
func (f *Facts) isSetElsewhere(o location, root ir.Sym) bool {
	return len(f.initWriters[o]) > 0 && root != 0 && !slices.Contains(f.prog.Main, root) && slices.ContainsFunc(f.initWriters[o], func(init ir.Sym) bool {
		return !f.Precedes(init, f.prog.Symbols[root].Func.Prelude)
	})
}

// isSetByMain reports whether a location is written by a main that may be running when a root is. One
// main never runs beside another.
func (f *Facts) isSetByMain(o location, root ir.Sym) bool {
	return f.locations[o].object != 0 && f.engine.Has(f.mainWrites, o) && !slices.Contains(f.prog.Main, root)
}

// Precedes reports whether an initialiser is another, or is run by it.
func (f *Facts) Precedes(init, other ir.Sym) bool { return f.precedes[other][init] }

func (e *encoder) noteWriter(fn, writer ir.Sym) {
	writes := e.funcs[fn].Writes
	if e.timesNoted[writes]++; e.timesNoted[writes] > 2 { // all of it has several writers by now
		return
	}
	for o := range e.engine.Origins(writes) {
		if e.locations[o].object == 0 { // null, which nothing is written to
			continue
		}
		if e.writer[o] == 0 {
			e.writer[o] = writer
		} else {
			e.writer[o] = severalRoots
		}
	}
}

// UnknownCodeMayWrite reports whether code outside the program may write to a set while root is
// running: directly, or by calling another root.
func (f *Facts) UnknownCodeMayWrite(s Set, root ir.Sym) bool {
	for o := range f.engine.Origins(s) {
		if f.escapes[f.locations[o].object] || f.writer[o] != 0 && f.writer[o] != root || f.isSetElsewhere(o, root) || f.isSetByMain(o, root) {
			return true
		}
	}
	return s == 0
}

// KeepsFirstValue reports whether a global must still be as its initialisers left it when root is
// first called, because no other root writes it. One that the program exports and never writes
// is there for its users to set.
func (f *Facts) KeepsFirstValue(global, root ir.Sym) bool {
	if f.prog.Symbols[global].Var.Shared {
		return false
	}
	written := false
	for _, o := range f.objects[f.globals[global]].fields {
		if f.isSetElsewhere(o, root) || f.isSetByMain(o, root) {
			return false
		}
		if o != 0 && f.writer[o] != 0 {
			if written = true; f.writer[o] != root {
				return false
			}
		}
	}
	return written || !f.prog.Symbols[global].Exported
}

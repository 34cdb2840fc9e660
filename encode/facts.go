package encode

import (
	"iter"
	"slices"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/solver/origins"
)

// Facts are the solved alias facts of a program. They may be read concurrently.
type Facts struct {
	prog   *ir.Program
	engine *graph
	open   *encoder // nil unless probes may be added

	locations []locationInfo
	objects   []object
	types     []dynType
	casts     []ir.Site
	null      location
	constants map[ir.Const]node
	globals   []int32 // per symbol: its object, or 0

	merged        [mergeKinds]location // 0 until there are such objects
	mergedObjects int

	funcs     []*Function
	roots     []ir.Sym
	dynamic   map[ir.Site]*Dynamic
	overrides sync.Map // overrideKey to *Overrides

	failures    Set                        // those of nulls that casts yield
	nulls       Set                        // the locations that are null
	initWriters map[location][]ir.Sym      // in a managed program
	precedes    map[ir.Sym]map[ir.Sym]bool // per initialiser
	escapes     []bool                     // per object: code outside the program can reach it
	callbacks   []ir.Sym                   // the functions whose address it can get, sorted
	writer      []ir.Sym                   // per location: the one root besides main that may write it, 0 for none, or severalRoots
	mainWrites  Set
}

// A Set is a set of places in memory. The zero Set says that nothing is known.
type Set = origins.Set

// A Function holds the facts about one function that is reached. Where a field speaks of what it
// does, that includes what its callees do, except for overrides that it calls as it would unknown code.
type Function struct {
	Root        bool     // it may be called from outside the program
	Callees     []ir.Sym // those that have a body, sorted
	Writes      Set      // what it may write, besides its own frame and what unknown code writes
	Foreign     bool     // it may run unknown code, or wait for another thread
	MayThrow    bool     // an exception may leave it
	MayStop     bool     // the user's code in it may throw or end the program
	IsRecovered bool     // each call of it is within a function that catches faults
	Size        int      // instructions in it and in each of its calls; huge if it is recursive

	sym          ir.Sym
	body         *ir.Func
	clones       []*clone // until they are joined
	valueNodes   []node   // per instruction: its value
	addressNodes []node   // per instruction: the pointer that it accesses
	callers      []ir.Site
	unguarded    []Access
	writes       []write
}

// An Access is an instruction that needs a pointer not to be null.
type Access struct {
	At      ir.Value
	Pointer ir.Value // without offsets and indexes
}

// A Dynamic holds what is known of an indirect call or a checked cast.
type Dynamic struct {
	Targets []ir.Sym     // of a call, sorted
	Unknown bool         // there may be other targets, or objects of unknown types
	Outside bool         // the object may come from outside the program, and so be any of Facts.Overrides
	Types   []Sighting   // that the object of a virtual call or of a cast can have
	Failing []ir.DynType // the types of complete objects that reach a cast and fail it
}

// A Sighting is a dynamic type that gets somewhere.
type Sighting struct {
	Type   ir.DynType // zero if it is unknown
	During ir.Sym     // the constructor or destructor that it lasts for; 0 if the object is complete
}

// Function returns the facts about a function, or nil if it has no body or is never reached.
func (f *Facts) Function(sym ir.Sym) *Function { return f.funcs[sym] }

// Roots returns the functions that may be called from outside the program.
func (f *Facts) Roots() []ir.Sym { return f.roots }

// Callers returns the calls of a function, except those that reach it only on an outside object.
func (fn *Function) Callers() []ir.Site { return fn.callers }

// Unguarded returns the accesses whose pointer has not been tested or used before.
func (fn *Function) Unguarded() []Access { return fn.unguarded }

// Dynamic returns the facts about an indirect call or a checked cast, or nil for another site.
func (f *Facts) Dynamic(site ir.Site) *Dynamic { return f.dynamic[site] }

func (f *Facts) setOf(n node) Set {
	if n == noNode {
		return 0
	}
	return f.engine.SetOf(n)
}

// PointsTo returns what a value of a function may point to, unless it is a constant.
func (f *Facts) PointsTo(fn *Function, v ir.Value) Set {
	if fn == nil || v <= 0 {
		return 0
	}
	return f.setOf(fn.valueNodes[v])
}

// Targets is like PointsTo, but knows the constants that the function uses too.
func (f *Facts) Targets(fn *Function, v ir.Value) Set {
	if v.IsConst() {
		c := fn.body.Const(v)
		if n, ok := f.constants[ir.Const{Sym: c.Sym, Field: c.Field}]; ok {
			return f.setOf(n)
		}
	}
	return f.PointsTo(fn, v)
}

// Accessed returns what a load, a store or a dynamic operation of a function may access.
func (f *Facts) Accessed(fn *Function, at ir.Value) Set {
	if fn == nil {
		return 0
	}
	return f.setOf(fn.addressNodes[at])
}

// MayMisfit reports whether an OpOffset or an OpUse may get an object that is not of its class.
func (f *Facts) MayMisfit(fn *Function, at ir.Value) bool {
	in := &fn.body.Instrs[at]
	objects := f.PointsTo(fn, in.A)
	if in.Op == ir.OpOffset {
		return f.engine.Len(f.PointsTo(fn, at)) < f.engine.Len(objects)
	}
	for o := range f.engine.Origins(objects) {
		if info := f.locations[o]; info.shadow != 0 && !f.objects[info.object].holds(info.off, in.Imm) {
			return true
		}
	}
	return false
}

// MayBeNull reports whether a set has a null location.
func (f *Facts) MayBeNull(s Set) bool { return f.engine.Meets(s, f.nulls) }

// HasPlainNull reports whether a set has a null that is not the result of a failed cast.
func (f *Facts) HasPlainNull(s Set) bool { return f.engine.Has(s, f.null) }

// HasFailedCast reports whether a set has the null of a failed cast.
func (f *Facts) HasFailedCast(s Set) bool { return f.engine.Meets(s, f.failures) }

// FailedCasts returns the casts whose null result is in a set.
func (f *Facts) FailedCasts(s Set) iter.Seq[ir.Site] {
	return func(yield func(ir.Site) bool) {
		for o := range f.engine.Origins(s) {
			if info := f.locations[o]; info.kind == failedLocation && !yield(f.casts[info.index]) {
				return
			}
		}
	}
}

// MayAlias reports whether two sets may have a place in memory in common.
func (f *Facts) MayAlias(a, b Set) bool {
	return a == 0 || b == 0 || f.Overlap(a, b)
}

// Overlap reports whether two sets are known to have something other than null in common.
func (f *Facts) Overlap(a, b Set) bool {
	if !f.engine.Meets(a, b) {
		return false
	}
	if !f.MayBeNull(a) || !f.MayBeNull(b) {
		return true
	}
	if f.engine.Len(a) > f.engine.Len(b) {
		a, b = b, a
	}
	for o := range f.engine.Origins(a) {
		if f.locations[o].kind > failedLocation && f.engine.Has(b, o) {
			return true
		}
	}
	return false
}

// TypeOfGlobal returns the dynamic type of the object at an offset in a global, if it has only
// one once it is constructed.
func (f *Facts) TypeOfGlobal(global ir.Sym, off int64) (t ir.DynType, ok bool) {
	fields := f.objects[f.globals[global]].fields
	if i := off / f.prog.WordSize(); i >= 0 && i < int64(len(fields)) && !f.objects[f.globals[global]].isMerged {
		if types := f.typesOf(fields[i]); len(types) == 1 {
			return types[0], types[0].Sym != 0
		}
	}
	return t, false
}

// typesOf returns the types that a location has when its object is complete.
func (f *Facts) typesOf(o location) (types []ir.DynType) {
	if shadow := f.locations[o].shadow; shadow != 0 {
		for t := range f.engine.Origins(f.engine.SetOf(f.engine.Cell(shadow))) {
			if key := f.types[f.locations[t].index]; key.During == 0 {
				types = append(types, key.Type)
			}
		}
	}
	return types
}

// An Instance is a complete object that the program makes.
type Instance struct {
	Site ir.Site // that allocates it; for a global, Func is its symbol and Index is 0
	Type ir.DynType
}

// FindInstance returns an object in a set that has one of some types.
func (f *Facts) FindInstance(s Set, types []ir.DynType) (Instance, bool) {
	for o := range f.engine.Origins(s) {
		obj := &f.objects[f.locations[o].object]
		for _, t := range f.typesOf(o) {
			if !obj.outside && !obj.isMerged && slices.Contains(types, t) {
				return Instance{obj.site, t}, true
			}
		}
	}
	return Instance{}, false
}

// Stats counts what was encoded, and what could not be resolved.
type Stats struct {
	Functions, Roots       int
	Nodes, Edges, Origins  int
	Calls, UnresolvedCalls int // indirect ones; an unresolved one may have a target that is not known
	Casts, UnresolvedCasts int
	Coarse                 bool // some objects were merged, to bound the work
	Merged                 int  // how many
	UnmodelledFunctions    int  // declared, with neither body nor model
}

// Stats returns the counts.
func (f *Facts) Stats() Stats {
	engine := f.engine.Stats()
	s := Stats{Coarse: f.Coarse(), Merged: f.mergedObjects, Roots: len(f.roots), Nodes: engine.Nodes, Edges: engine.Edges, Origins: engine.Origins}
	for sym, fn := range f.funcs {
		if fn != nil {
			s.Functions++
		} else if decl := f.prog.Symbols[sym].Func; decl != nil && len(decl.Blocks) == 0 && (decl.Model == nil || decl.Model.Effect == ir.Yields && !decl.Library) {
			s.UnmodelledFunctions++
		}
	}
	for site, d := range f.dynamic {
		if _, in := f.prog.At(site); in.Op == ir.OpCall {
			s.Calls++
			s.UnresolvedCalls += int(ir.Bool(d.Unknown))
		} else {
			s.Casts++
			s.UnresolvedCasts += int(ir.Bool(d.Unknown))
		}
	}
	return s
}

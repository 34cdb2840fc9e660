package flow

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Finder walks one program.
type Finder struct {
	Prog   *ir.Program
	Facts  *encode.Facts
	Worker *witness.Worker

	reaches  map[ir.Sym]*witness.Reach
	shapes   map[ir.Sym]*shape
	writers  map[encode.Word][]ir.Site
	nilBoxes map[ir.Site]*step
	types    map[encode.Set][]ir.DynType
	nilTypes map[ir.Sym][]ir.Site // their boxes
	holdsNil map[nilQuery]bool
	makers   map[uint32][]ir.Site // of each struct
}

func (f *Finder) pointsTo(site ir.Site) encode.Set {
	return f.Facts.PointsTo(f.Facts.Function(site.Func), site.Index)
}

func (f *Finder) reachOf(sym ir.Sym) *witness.Reach {
	reach, ok := f.reaches[sym]
	if !ok {
		if f.reaches == nil {
			f.reaches = map[ir.Sym]*witness.Reach{}
		}
		reach = f.Worker.Reach(sym)
		f.reaches[sym] = reach
	}
	return reach
}

// Null returns how a null may get into a value, and the kind of fault that it would be.
func (f *Finder) Null(pointer ir.Site) (events []witness.Event, kind witness.FaultKind) {
	w := walk{
		Finder:  f,
		carries: func(site ir.Site) bool { return f.Facts.MayBeNull(f.pointsTo(site)) },
	}
	start := w.from(pointer)
	if start == nil {
		start = &step{site: pointer}
	}
	first, set := witness.Event{Kind: witness.MadeNull, Site: start.site}, f.pointsTo(start.site)
	_, in := f.Prog.At(start.site)
	if casts := slices.Collect(f.Facts.FailedCasts(set)); len(casts) > 0 && !f.Facts.HasPlainNull(set) {
		fn, cast := f.Prog.At(casts[0])
		first = witness.Event{Kind: witness.CastFails, Site: casts[0], Cast: fn.Casts[cast.Imm]}
	}
	if in.Op == ir.OpNull || first.Kind == witness.CastFails {
		events = append(events, first)
	}
	if in.Op == ir.OpLoad {
		events = append(events, witness.Event{Kind: witness.Loaded, Site: start.site})
	}
	if kind = witness.NullAccess; first.Kind == witness.CastFails {
		kind = witness.NullAfterCast
	}
	return append(events, start.events()...), kind
}

// Target returns how a target may get into a value.
func (f *Finder) Target(pointer ir.Site, target encode.Target) (events []witness.Event) {
	w := walk{
		Finder: f,
		// An offset on the way changes the target, which then has no story to tell before that.
		carries: func(site ir.Site) bool {
			return f.Facts.Holds(f.Facts.Targets(f.Facts.Function(site.Func), site.Index), target)
		},
	}
	start := w.from(pointer)
	if start != nil && f.Prog.Symbols[start.site.Func].Func.Def(start.site.Index).Op == ir.OpLoad {
		events = append(events, witness.Event{Kind: witness.Loaded, Site: start.site})
	}
	return append(events, start.events()...)
}

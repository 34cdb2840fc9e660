package evidence

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Finder walks one program.
type Finder struct {
	Prog  *ir.Program
	Facts *encode.Facts
	Run   *symex.Run

	reaches  map[ir.Sym]*symex.Reach
	shapes   map[ir.Sym]*shape
	writers  map[encode.Word][]ir.Site
	nilBoxes map[ir.Site]*step
	types    map[encode.Set][]ir.DynType
	nilTypes map[ir.Sym][]ir.Site // their boxes
	holdsNil map[nilQuery]bool
	makers   map[uint32][]ir.Site // of each struct
	lent     map[Source]bool
}

func (f *Finder) pointsTo(site ir.Site) encode.Set {
	return f.Facts.PointsTo(f.Facts.Function(site.Func), site.Index)
}

// isMerged reports whether a value may point to objects that the alias analysis has not kept apart.
func (f *Finder) isMerged(site ir.Site) bool { return f.Facts.IsMerged(f.pointsTo(site)) }

func (f *Finder) reachOf(sym ir.Sym) *symex.Reach {
	reach, ok := f.reaches[sym]
	if !ok {
		if f.reaches == nil {
			f.reaches = map[ir.Sym]*symex.Reach{}
		}
		reach = f.Run.Reach(sym)
		f.reaches[sym] = reach
	}
	return reach
}

// Target returns how a target may get into a value.
func (f *Finder) Target(pointer ir.Site, target encode.Target) (events []symex.Event) {
	w := walk{
		Finder: f,
		// An offset on the way changes the target, which then has no story to tell before that.
		carries: func(site ir.Site) bool {
			return f.Facts.Holds(f.Facts.Targets(f.Facts.Function(site.Func), site.Index), target)
		},
	}
	start := w.from(pointer)
	if start != nil && f.Prog.Symbols[start.site.Func].Func.Def(start.site.Index).Op == ir.OpLoad {
		events = append(events, symex.Event{Kind: symex.Loaded, Site: start.site})
	}
	return append(events, start.events()...)
}

package encode

import (
	"context"
	"errors"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Where nothing keeps unrelated pointers apart, as in optimised code, the sets grow until each has most
// locations, at a cost that has no bound. Past a budget, the objects in the largest sets are merged into one
// location. That is sound, and all other objects keep their fields.

// The work that the solver may do before objects are merged, in locations handled.
const (
	baseBudget     = 4_000_000
	budgetPerInstr = 20
	refills        = 16 // each merge allows one part in so many of that again
)

// minMergedSet is the size up to which a set never has its objects merged.
const minMergedSet = 64

// limits say when objects are merged.
type limits struct{ work, smallSet int }

var errOverBudget = errors.New("over budget")

func limitsFor(prog *ir.Program) limits {
	budget := baseBudget
	for _, s := range prog.Symbols {
		if s.Func != nil {
			budget += budgetPerInstr * len(s.Func.Instrs)
		}
	}
	return limits{budget, minMergedSet}
}

// spend counts work against the budget.
func (e *encoder) spend(work int) {
	if e.budget -= work; e.budget < 0 {
		e.interrupt(errOverBudget)
	}
}

// solveWithinBudget runs the engine to its fixed point.
func (e *encoder) solveWithinBudget(ctx context.Context) error {
	for {
		if e.budget < 0 {
			e.mergeLargestSets()
			e.budget = max(e.limits.work/refills, minMergedSet)
		}
		attempt, interrupt := context.WithCancelCause(ctx)
		e.interrupt = interrupt
		err := e.engine.Solve(attempt)
		if interrupt(nil); err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

// A mergeKind says which objects may become one. What comes from outside must still be known for that.
type mergeKind uint8

const (
	madeInside mergeKind = iota
	outsideWithClass
	outsideWithoutClass
	mergeKinds
)

func (e *encoder) mergeLargestSets() {
	sets, largest := e.engine.Sets(), 0
	sizes := make([]int, len(sets))
	for i, s := range sets {
		if e.engine.Len(s) > e.limits.smallSet {
			for o := range e.engine.Origins(s) {
				sizes[i] += int(ir.Bool(e.locations[o].object != 0 || e.locations[o].kind == textLocation))
			}
			largest = max(largest, sizes[i])
		}
	}
	var mixed []Set
	for i, s := range sets {
		if sizes[i] > max(largest/4, e.limits.smallSet) {
			mixed = append(mixed, s)
		}
	}
	var objects [mergeKinds][]int32
	var texts []location
	seen := make([]bool, len(e.objects))
	for o := range e.engine.Origins(e.engine.Union(mixed...)) {
		if info := e.locations[o]; info.kind == textLocation {
			texts = append(texts, o)
		} else if info.object != 0 && !seen[info.object] && !e.objects[info.object].isMerged {
			kind := madeInside
			if info.kind == outsideLocation {
				kind = outsideWithoutClass
			} else if e.objects[info.object].outside {
				kind = outsideWithClass
			}
			seen[info.object], objects[kind] = true, append(objects[kind], info.object)
		}
	}
	if len(texts) > 0 {
		e.engine.Merge(texts, e.mergedLocation(madeInside))
		e.mergedObjects += len(texts)
	}
	for kind, ids := range objects {
		if len(ids) > 0 {
			e.merge(ids, e.mergedLocation(mergeKind(kind)))
		}
	}
}

// mergedLocation returns the one location of all merged objects of a kind.
func (e *encoder) mergedLocation(kind mergeKind) location {
	if e.merged[kind] == 0 {
		if kind == outsideWithoutClass {
			e.merged[kind] = e.newOutside()
		} else {
			e.merged[kind], _ = e.field(e.newObject(object{period: e.word, outside: kind == outsideWithClass}), 0)
			e.engine.Hold(e.engine.Cell(e.merged[kind]), e.null) // as a field that is not needed yet may start
		}
		e.objects[e.locations[e.merged[kind]].object].isMerged = true
		e.shadow(e.merged[kind])
	}
	return e.merged[kind]
}

func (e *encoder) merge(objects []int32, into location) {
	var fields, shadows []location
	for _, id := range objects {
		obj := &e.objects[id]
		for _, o := range obj.fields {
			if o != 0 {
				if fields = append(fields, o); e.locations[o].shadow != 0 {
					shadows = append(shadows, e.locations[o].shadow)
				}
				e.locations[o].shadow = e.locations[into].shadow
			}
		}
		obj.isMerged, obj.fields, obj.listeners = true, []location{into}, nil
	}
	e.engine.Merge(fields, into)
	e.engine.Merge(shadows, e.locations[into].shadow)
	e.mergedObjects += len(objects)
	for i := range e.puns.accesses {
		e.puns.accesses[i].weighed = 0
	}
}

// Coarse reports whether some objects were merged, to bound the work.
func (f *Facts) Coarse() bool { return f.mergedObjects > 0 }

// IsMerged reports whether a set has objects that were merged. Nothing should be concluded from what it may be.
func (f *Facts) IsMerged(s Set) bool {
	for _, o := range f.merged {
		if o != 0 && f.engine.Has(s, o) {
			return true
		}
	}
	return false
}

package flow

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// maxSteps bounds one walk.
const maxSteps = 2000

// A Finder walks one program.
type Finder struct {
	Prog  *ir.Program
	Facts *encode.Facts
}

// A step is a value on the way back from a use.
type step struct {
	site  ir.Site // the value; Index is negative for a constant
	calls *calls  // that have been entered through their results
	event witness.Event
	next  *step // towards the use
}

type calls struct {
	site  ir.Site
	outer *calls
}

// A walk looks for a value at which something starts.
type walk struct {
	*Finder
	carries func(ir.Site) bool               // the value may hold what is sought
	admits  func(call ir.Site, arg int) bool // it may get through as this argument
	queue   []*step
	seen    map[[2]ir.Site]bool
}

// from returns the nearest value that nothing flows into, or nil.
func (w *walk) from(start ir.Site) *step {
	w.seen = map[[2]ir.Site]bool{}
	w.visit(&step{site: start})
	for i := 0; i < min(len(w.queue), maxSteps); i++ {
		if s := w.queue[i]; s.site.Index.IsConst() || !w.expand(s) {
			return s
		}
	}
	return nil
}

func (w *walk) visit(s *step) {
	key := [2]ir.Site{s.site}
	if s.calls != nil {
		key[1] = s.calls.site
	}
	if !w.seen[key] && w.carries(s.site) {
		w.seen[key], w.queue = true, append(w.queue, s)
	}
}

// expand queues what flows into a value. It returns false if that is where things start.
func (w *walk) expand(s *step) bool {
	f, in := w.Prog.At(s.site)
	local := func(v ir.Value) { w.visit(&step{site: ir.Site{Func: s.site.Func, Index: v}, calls: s.calls, next: s}) }
	switch {
	case in.Op == ir.OpPhi || in.Op == ir.OpSelect:
		for _, v := range f.List(in) {
			local(v)
		}
	case in.Op == ir.OpOffset || in.Op == ir.OpIndex || in.Op == ir.OpNull && in.A != ir.None ||
		in.Op == ir.OpCast && ir.CastKind(in.Kind) == ir.AdjustCast:
		local(in.A)
	case in.Op == ir.OpParam:
		w.toCallers(s)
	case in.Op == ir.OpCall:
		return w.toCallees(s, f, in)
	default:
		return false
	}
	return true
}

func (w *walk) toCallers(s *step) {
	arg, callers, outer := int(s.site.Index-1), w.Facts.Function(s.site.Func).Callers(), s.calls
	if outer != nil {
		callers, outer = []ir.Site{outer.site}, outer.outer
	}
	for _, site := range callers {
		f, call := w.Prog.At(site)
		if args := f.List(call); arg < len(args) && w.admits(site, arg) {
			passed := witness.Event{Kind: witness.Passed, Site: site, Subject: s.site.Func, Arg: arg}
			w.visit(&step{ir.Site{Func: site.Func, Index: args[arg]}, outer, passed, s})
		}
	}
}

func (w *walk) toCallees(s *step, f *ir.Func, call *ir.Instr) (found bool) {
	callees := []ir.Sym{f.Callee(call)}
	if d := w.Facts.Dynamic(s.site); d != nil {
		callees = d.Targets
	}
	for _, callee := range callees {
		if w.Facts.Function(callee) == nil {
			continue
		}
		found = true
		g := w.Prog.Symbols[callee].Func
		for _, block := range g.Blocks {
			if ret := &g.Instrs[block.End-1]; ret.Op == ir.OpReturn && len(g.List(ret)) > 0 {
				returned := witness.Event{Kind: witness.Returned, Site: ir.Site{Func: callee, Index: block.End - 1}}
				w.visit(&step{ir.Site{Func: callee, Index: g.List(ret)[0]}, &calls{s.site, s.calls}, returned, s})
			}
		}
	}
	return found
}

// events returns what happens from a step on.
func (s *step) events() (events []witness.Event) {
	for ; s != nil; s = s.next {
		if s.event.Kind != 0 {
			events = append(events, s.event)
		}
	}
	return events
}

func (f *Finder) pointsTo(site ir.Site) encode.Set {
	return f.Facts.PointsTo(f.Facts.Function(site.Func), site.Index)
}

// Null returns how a null may get into a value, and the kind of fault that it would be.
func (f *Finder) Null(pointer ir.Site) (events []witness.Event, kind witness.FaultKind) {
	w := walk{
		Finder:  f,
		carries: func(site ir.Site) bool { return f.Facts.MayBeNull(f.pointsTo(site)) },
		admits:  func(ir.Site, int) bool { return true },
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
		admits: func(ir.Site, int) bool { return true },
	}
	start := w.from(pointer)
	if start != nil && f.Prog.Symbols[start.site.Func].Func.Def(start.site.Index).Op == ir.OpLoad {
		events = append(events, witness.Event{Kind: witness.Loaded, Site: start.site})
	}
	return append(events, start.events()...)
}

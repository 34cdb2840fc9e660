package evidence

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// maxSteps bounds one walk.
const maxSteps = 2000

// A step is a value on the way back from a use.
type step struct {
	site  ir.Site // the value; Index is negative for a constant
	use   use     // where it goes on towards the next step
	calls *calls  // that have been entered through their results
	event symex.Event
	next  *step // towards the use

	stores int // how often it goes through memory from here on
	// key is where it is put in a map, and wanted is the constant that it is looked up by.
	key      ir.Value
	wanted   constant
	isMapped bool // it goes through a map
	isKeyed  bool // the two have been found to be the same
}

// A use is an instruction or, for a phi, the edge from a terminator to a block.
type use struct {
	at ir.Value
	to ir.BlockID // 0 unless it is an edge
}

type calls struct {
	site  ir.Site
	outer *calls
}

// A walk looks for a value at which something starts.
type walk struct {
	*Finder
	carries   func(ir.Site) bool // the value may hold what is sought
	admits    func(*step) bool   // it may get to its use; nil if it always does
	starts    func(*step) bool   // it is where that comes from; nil for any value that nothing flows into
	maxStores int
	isDirect  bool // it leaves out the results of calls that have several targets
	queue     []*step
	seen      map[[2]ir.Site]bool
	seenWords map[encode.Word]bool
}

// from returns the nearest start of a value, or nil.
func (w *walk) from(value ir.Site) *step { return w.before(&step{site: value}) }

// before is like from, for a step that may be the last of another walk.
func (w *walk) before(last *step) *step {
	w.seen, w.seenWords, w.queue = map[[2]ir.Site]bool{}, map[encode.Word]bool{}, nil
	w.visit(last)
	for i := 0; i < len(w.queue); i++ {
		s := w.queue[i]
		if w.starts != nil && w.starts(s) || (s.site.Index.IsConst() || !w.expand(s)) && w.starts == nil {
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
	if len(w.queue) < maxSteps && !w.seen[key] && w.carries(s.site) && (w.admits == nil || w.admits(s)) && w.keysAgree(s) {
		w.seen[key], w.queue = true, append(w.queue, s)
	}
}

// operand returns the step to an operand of the instruction of s.
func (s *step) operand(v ir.Value) *step {
	t := *s
	t.site.Index, t.use, t.event, t.next = v, use{at: s.site.Index}, symex.Event{}, s
	return &t
}

// expand queues what flows into a value. It returns false if that is where things start.
func (w *walk) expand(s *step) bool {
	f, in := w.Prog.At(s.site)
	switch {
	case in.Op == ir.OpPhi:
		for slot, v := range f.List(in) {
			t := s.operand(v)
			t.use = w.shapeOf(s.site.Func).edgeInto(s.site.Index, slot)
			w.visit(t)
		}
	case in.Op == ir.OpSelect:
		for _, v := range f.List(in) {
			w.visit(s.operand(v))
		}
	case in.Op == ir.OpOffset || in.Op == ir.OpIndex || in.Op == ir.OpNull && in.A != ir.None ||
		in.Op == ir.OpCast && (ir.CastKind(in.Kind) == ir.AdjustCast || w.starts != nil):
		w.visit(s.operand(in.A))
	case in.Op == ir.OpParam:
		w.toCallers(s)
	case in.Op == ir.OpCall || in.Op == ir.OpResult:
		return w.toCallees(s, f)
	case in.Op == ir.OpLoad && s.stores < w.maxStores:
		w.toStores(s)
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
		if len(w.queue) == maxSteps {
			return
		}
		f, call := w.Prog.At(site)
		args := f.List(call)
		// A library's callers have nothing to do with each other.
		if arg >= len(args) || w.isDirect && len(callers) > 1 && f.Callee(call) != 0 && w.Prog.Symbols[s.site.Func].Func.Library {
			continue
		}
		t := s.operand(args[arg])
		t.site.Func, t.use, t.calls = site.Func, use{at: site.Index}, outer
		if t.key = ir.None; s.key > 0 && int(s.key) <= len(args) {
			t.key = args[s.key-1]
		}
		t.event = symex.Event{Kind: symex.Passed, Site: site, Subject: s.site.Func, Arg: arg}
		w.visit(t)
	}
}

// callOf returns the call that a value is a result of, and which result it is.
func callOf(f *ir.Func, v ir.Value) (call ir.Value, result int) {
	for call = v; f.Def(call).Op == ir.OpResult; {
		call--
	}
	return call, int(v - call)
}

func (w *walk) toCallees(s *step, f *ir.Func) (found bool) {
	at, result := callOf(f, s.site.Index)
	call := ir.Site{Func: s.site.Func, Index: at}
	callees := []ir.Sym{f.Callee(f.Def(at))}
	if d := w.Facts.Dynamic(call); d != nil {
		if callees = d.Targets; w.isDirect && (d.Unknown || len(callees) > 1) {
			return true
		}
	}
	for _, callee := range callees {
		if w.Facts.Function(callee) == nil {
			continue
		}
		if found = true; len(w.queue) == maxSteps {
			break
		}
		g := w.Prog.Symbols[callee].Func
		for _, block := range g.Blocks {
			if ret := &g.Instrs[block.End-1]; ret.Op == ir.OpReturn && result < len(g.List(ret)) {
				t := s.operand(g.List(ret)[result])
				t.site.Func, t.use, t.calls, t.key = callee, use{at: block.End - 1}, &calls{call, s.calls}, ir.None
				t.event = symex.Event{Kind: symex.Returned, Site: ir.Site{Func: callee, Index: block.End - 1}}
				w.visit(t)
			}
		}
	}
	return found
}

// events returns what happens from a step on.
func (s *step) events() (events []symex.Event) {
	for ; s != nil; s = s.next {
		if s.event.Kind != 0 {
			events = append(events, s.event)
		}
	}
	return events
}

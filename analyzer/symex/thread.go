package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Threads are not interleaved. One runs on a path of its own where it is started, and for good
// where its starter waits for it. If anything else might let it run before that, it is let go: from
// then on it is unknown code.

// A thread has been started, and has not run yet on the path that holds it.
type thread struct {
	callee  ir.Sym
	args    []Value
	earlier *thread
	count   int // of it and the earlier ones
}

const maxThreads = 4

// spawn runs a call that starts a thread.
func (r *Run) spawn(s *State, callee ir.Sym, args []Value) {
	t := &thread{callee: callee, args: args, earlier: s.Threads, count: 1}
	if s.Threads != nil {
		t.count += s.Threads.count
	}
	isFollowed := ir.ModelFor(r.Prog.Symbols[callee].Func, len(args)) == nil && r.Thread == nil && r.treatmentOf(s, callee, args) <= confirmed
	if isFollowed {
		for _, done := range r.runThread(r.clone(s), t) {
			done.End()
		}
	} else if callee != 0 {
		r.noteSkipped(callee)
	}
	if s.Threads = t; !isFollowed || t.count > maxThreads {
		r.Yield(s)
	}
}

// runThread returns the states in which a thread has finished.
func (r *Run) runThread(s *State, t *thread) []*State {
	regs, doomed, waiting, handling := s.regs, s.doomed, s.Threads, s.Handling
	s.Threads, s.Handling, s.BlockedAt, r.Thread = nil, nil, 0, t
	r.threadDepth, r.taint = r.Depth+1, 0
	r.havocPerThread(s)
	done, _ := r.enter(s, t.callee, r.pass(t.callee, slices.Clone(t.args)), ir.Site{Func: r.Frame.Sym, Index: r.Frame.At}, r.Steps+r.allowance(false))
	r.Thread = nil
	for _, s := range done {
		s.regs, s.doomed, s.Threads, s.Handling = slices.Clone(regs), doomed, waiting, handling
		r.havocPerThread(s)
	}
	return done
}

// isThreadEntry reports whether a frame is the first of a thread that the search has started.
func (r *Run) isThreadEntry(fr *Frame) bool { return r.Thread != nil && fr.depth == r.threadDepth }

// Await runs the threads that have been started, and queues the states in which all have finished
// to go on at an instruction.
// It reports whether they all can without waiting for anything.
func (r *Run) Await(s *State, then ir.Value) bool {
	if s.Threads == nil || r.Thread != nil || r.Exhausted() {
		return false
	}
	states := r.RunPending(s)
	finished := len(states) > 0 && !slices.ContainsFunc(states, func(t *State) bool { return t.hasWaited })
	for _, t := range states {
		if finished {
			if t.AheadAt = 0; then > r.Frame.At {
				r.SetResult(t, Value{})
			}
			r.Frame.work = append(r.Frame.work, resumption{t, then})
		} else {
			t.End()
		}
	}
	if finished {
		s.End()
	}
	return finished
}

// RunPending returns the states that come of running, on a copy of s, the threads that it has started.
func (r *Run) RunPending(s *State) []*State {
	var order []*thread
	for t := s.Threads; t != nil; t = t.earlier {
		order = append(order, t)
	}
	states := []*State{r.clone(s)}
	states[0].Threads = nil
	for _, t := range slices.Backward(order) {
		var next []*State
		for _, from := range states {
			next = append(next, r.runThread(from, t)...)
		}
		states = r.merge(next, junction{block: nowhere})
	}
	return states
}

// IsPrivate reports whether only the threads that the search knows can get at an object.
func (r *Run) IsPrivate(s *State, object Value) bool {
	return r.IsObject(object) && (!r.HasEscaped(s, object.Sym) || r.IsMain && !s.isAccompanied)
}

// Yield lets unknown code and other threads run.
func (r *Run) Yield(s *State) {
	s.isAccompanied = true
	if r.Thread == nil {
		r.havocEscaped(s, clobberReach{foreign: true})
		return
	}
	// Its starter may run too, which is no unknown code.
	for _, arg := range r.Thread.args {
		r.Escape(s, arg)
	}
	s.hasWaited = true
	r.havocEscaped(s, clobberReach{foreign: true, anywhere: true})
}

// detachThreads gives up knowing when the threads that have been started run.
func (r *Run) detachThreads(s *State) {
	for t := s.Threads; t != nil; t = t.earlier {
		for _, arg := range t.args {
			r.Escape(s, arg)
		}
		s.isAccompanied = true
	}
	s.Threads, s.AheadAt = nil, 0
}

// IsPolling reports whether a loop seems to wait for a thread that the search knows.
func (r *Run) IsPolling(s *State) bool {
	l := r.InnermostLoop()
	return l != nil && l.round >= maxFreeRounds && (s.Threads != nil || r.Thread != nil)
}

// havocPerThread forgets the variables of which each thread has its own, when another one runs.
func (r *Run) havocPerThread(s *State) {
	for _, global := range r.perThread {
		r.Havoc(s, r.Address(global, 0), Vast, Lost, 0)
	}
}

package witness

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
	args    []value
	earlier *thread
	count   int // of it and the earlier ones
}

const maxThreads = 4

// spawn runs a call that starts a thread.
func (r *run) spawn(s *state, callee ir.Sym, args []value) {
	t := &thread{callee: callee, args: args, earlier: s.threads, count: 1}
	if s.threads != nil {
		t.count += s.threads.count
	}
	followed := ir.ModelFor(r.prog.Symbols[callee].Func, len(args)) == nil && r.thread == nil && r.worthFollowing(s, callee, args)
	if followed {
		for _, done := range r.runThread(r.clone(s), t) {
			done.end()
		}
	} else if callee != 0 {
		r.noteSkipped(callee)
	}
	if s.threads = t; !followed || t.count > maxThreads {
		r.yield(s)
	}
}

// runThread returns the states in which a thread has finished.
func (r *run) runThread(s *state, t *thread) []*state {
	regs, doomed, waiting, handling := s.regs, s.doomed, s.threads, s.handling
	s.threads, s.handling, s.blockedAt, r.thread = nil, nil, 0, t
	r.threadDepth, r.taint = r.depth+1, 0
	r.forgetPerThread(s)
	done := r.enter(s, t.callee, r.pass(t.callee, slices.Clone(t.args)), ir.Site{Func: r.frame.sym, Index: r.frame.at}, r.steps+r.allowance(false))
	r.thread = nil
	for _, s := range done {
		s.regs, s.doomed, s.threads, s.handling = slices.Clone(regs), doomed, waiting, handling
		r.forgetPerThread(s)
	}
	return done
}

// isThreadEntry reports whether a frame is the first of a thread that the search has started.
func (r *run) isThreadEntry(fr *frame) bool { return r.thread != nil && fr.depth == r.threadDepth }

// await runs the threads that have been started, and queues the states in which all have finished
// to go on at an instruction.
// It reports whether they all can without waiting for anything.
func (r *run) await(s *state, then ir.Value) bool {
	if s.threads == nil || r.thread != nil || r.exhausted() {
		return false
	}
	states := r.runPending(s)
	finished := len(states) > 0 && !slices.ContainsFunc(states, func(t *state) bool { return t.hasWaited })
	for _, t := range states {
		if finished {
			if t.aheadAt = 0; then > r.frame.at {
				r.setResult(t, value{})
			}
			r.frame.work = append(r.frame.work, resumption{t, then})
		} else {
			t.end()
		}
	}
	if finished {
		s.end()
	}
	return finished
}

// runPending returns the states that come of running, on a copy of s, the threads that it has started.
func (r *run) runPending(s *state) []*state {
	var order []*thread
	for t := s.threads; t != nil; t = t.earlier {
		order = append(order, t)
	}
	states := []*state{r.clone(s)}
	states[0].threads = nil
	for _, t := range slices.Backward(order) {
		var next []*state
		for _, from := range states {
			next = append(next, r.runThread(from, t)...)
		}
		states = r.merge(next, nil)
	}
	return states
}

// isPrivate reports whether only the threads that the search knows can get at an object.
func (r *run) isPrivate(s *state, object value) bool {
	return r.isObject(object) && (!r.isShared(s, object.sym) || r.isMain && !s.isAccompanied)
}

// yield lets unknown code and other threads run.
func (r *run) yield(s *state) {
	s.isAccompanied = true
	if r.thread == nil {
		r.forgetShared(s, clobberReach{foreign: true})
		return
	}
	// Its starter may run too, which is no unknown code.
	for _, arg := range r.thread.args {
		r.share(s, arg)
	}
	s.hasWaited = true
	r.forgetShared(s, clobberReach{foreign: true, anywhere: true})
}

// letGo gives up knowing when the threads that have been started run.
func (r *run) letGo(s *state) {
	for t := s.threads; t != nil; t = t.earlier {
		for _, arg := range t.args {
			r.share(s, arg)
		}
		s.isAccompanied = true
	}
	s.threads, s.aheadAt = nil, 0
}

// isPolling reports whether a loop seems to wait for a thread that the search knows.
func (r *run) isPolling(s *state) bool {
	l := r.innermostLoop()
	return l != nil && l.round >= maxFreeRounds && (s.threads != nil || r.thread != nil)
}

// lock takes a mutex or gives it back, and reports whether no other thread can have run meanwhile.
func (r *run) lock(s *state, c *modelCall) bool {
	mutex := c.args[0]
	if !r.isPrivate(s, mutex) || r.isPolling(s) {
		return false
	}
	held := r.load(s, mutex, 32, r.placeOf(c, 0)).plain()
	if c.m.Effect == ir.Lock && r.thread != nil && held != number(0) {
		return false
	}
	held.off += 2*ir.Bool(c.m.Effect == ir.Lock) - 1
	r.store(s, mutex, held, 4, wordCell, r.placeOf(c, 0))
	return true
}

// forgetPerThread forgets the variables of which each thread has its own, when another one runs.
func (r *run) forgetPerThread(s *state) {
	for _, global := range r.perThread {
		r.forget(s, r.address(global, 0), vast, lost, 0)
	}
}

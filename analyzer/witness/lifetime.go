package witness

import (
	"cmp"

	"github.com/pegaa/pegaa/frontend/ir"
)

// allocateHeap returns the address of a new object that must be freed, unless memory is managed.
func (r *run) allocateHeap(s *state, size value) value {
	object := r.allocateSized(s, size)
	if !r.prog.Managed {
		object.trail = r.noteLifetime(object, Allocated)
		r.own(s, object.sym).allocated = object.trail
		if r.frame.caller != nil {
			r.symbols[object.sym].bornIn = r.visitKey().from
		}
	}
	return object
}

// endedBy returns the event that freed or closed what a value stands for, or 0.
func (r *run) endedBy(s *state, v value) trail {
	// The same result is given for calls that may differ, which says nothing of their lifetimes.
	if obj := r.objectAt(s, v.sym); obj != nil && !r.symbols[v.sym].reused {
		return obj.ended
	}
	return 0
}

// isAlive reports whether the running instruction may touch an object. If not, it ends the state.
func (r *run) isAlive(s *state, pointer value, operand ir.Value, kind FaultKind) bool {
	base := cmp.Or(r.symbols[pointer.sym].within, pointer.sym)
	ended := r.endedBy(s, value{sym: base})
	if ended == 0 || r.muted {
		return true
	}
	if r.events[ended].Kind == Closed && kind == UseAfterFree {
		return true // what a closed stream does is the library's business
	}
	r.judge(s, evidence{kind: kind, operand: operand, trail: ended, since: r.events[ended].time, object: r.objectAt(s, base)})
	s.end()
	return false
}

// free runs a call that frees its first argument. It returns false if that is a fault.
func (r *run) free(s *state, c *modelCall) bool {
	pointer, operand := c.args[0], r.frame.f.List(c.in)[0]
	if pointer.isConst() || r.globalOf(pointer) != 0 || r.settle(s, pointer, 64, 1).isConst() {
		return true
	}
	if !r.isAlive(s, pointer, operand, DoubleFree) || c.m.Deletes && !r.isWhole(s, c) {
		return false
	}
	r.endLife(s, pointer, Freed)
	return true
}

// isWhole checks that a delete-expression is for the object that was allocated, not for a base.
func (r *run) isWhole(s *state, c *modelCall) bool {
	pointer, obj := c.args[0], r.objectAt(s, c.args[0].sym)
	if obj == nil || obj.allocated == 0 || r.muted {
		return true
	}
	sym := &r.symbols[pointer.sym]
	tooSmall := len(c.args) > 1 && c.args[1].isConst() && c.args[1].off < sym.size
	if pointer.off == 0 && !tooSmall {
		return true
	}
	r.judge(s, evidence{
		kind: NonVirtualDelete, operand: r.frame.f.List(c.in)[0], trail: pointer.trail,
		since: r.events[obj.allocated].time, class: r.events[sym.made].Type,
	})
	s.end()
	return false
}

func (r *run) endLife(s *state, v value, how EventKind) {
	if kind := r.symbols[v.sym].kind; kind != objectSymbol && v.off != 0 {
		return // the start of what is freed has no symbol
	}
	obj := r.own(s, v.sym)
	obj.cells, obj.ended = nil, r.noteLifetime(v, how)
	r.events[obj.ended].frame = r.frame.serial
}

// checkLeaks reports what a state that has left the starting function can no longer free.
func (r *run) checkLeaks(s *state) {
	r.letGo(s)
	for _, result := range s.regs {
		r.share(s, result)
	}
	var left []*object
	held := map[term]bool{}
	differences(&s.objects, new(table[object]), func(_ int32, obj, _ *object) bool {
		// The end of the program closes its files.
		if obj.allocated != 0 && obj.ended == 0 && !obj.shared && (!r.isMain || r.events[obj.allocated].Kind != Opened) {
			left = append(left, obj)
			for _, c := range obj.cells {
				held[c.val.sym] = held[c.val.sym] || c.val.sym != obj.base
			}
		}
		return true
	})
	// What a leaked object holds is part of the same leak. In a cycle, the oldest stands for all.
	for _, inner := range [...]bool{false, true} {
		for _, obj := range left {
			if made := &r.events[obj.allocated]; held[obj.base] == inner && !r.isShared(s, obj.base) && made.Site.Func != 0 {
				r.judge(s, evidence{
					kind: Leak, site: made.Site, trail: obj.allocated, since: made.time,
					private: true, object: obj, class: r.events[r.symbols[obj.base].made].Type,
				})
				r.share(s, value{sym: obj.base})
			}
		}
	}
}

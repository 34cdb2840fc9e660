package symex

import "slices"

// AllocateHeap returns the address of a new object that must be freed, unless memory is managed.
// The event names the function that allocates it.
func (r *Run) AllocateHeap(s *State, size Value, how Event) Value {
	object := r.allocateSized(s, size)
	if !r.Prog.Managed {
		r.BeginLife(s, &object, how)
	}
	return object
}

// BeginLife records that an object is to be freed or closed, and starts its trace.
func (r *Run) BeginLife(s *State, object *Value, how Event) {
	object.Trace = r.noteLifetime(*object, how)
	r.Own(s, object.Sym).Allocated = object.Trace
	if r.Frame.Caller != nil {
		r.Symbols[object.Sym].BornIn = r.visitKey().from
	}
}

// EndLife records that an object has been freed or closed.
func (r *Run) EndLife(s *State, v Value, how EventKind) {
	if r.Symbols[v.Sym].Within != 0 { // it may be the start after all
		r.Escape(s, v)
	}
	if kind := r.Symbols[v.Sym].Kind; kind != ObjectSymbol && v.Off != 0 {
		return // the start of what is freed has no symbol
	}
	obj := r.Own(s, v.Sym)
	obj.Cells, obj.Ended = nil, r.noteLifetime(v, Event{Kind: how})
	r.Records[obj.Ended].Frame = r.Frame.Serial
}

// Owns reports whether an object is a variable of this call.
func (fr *Frame) Owns(object Term) bool { return slices.Contains(fr.locals, object) }

// leaveScope ends a variable of the function that a state has left. It is remembered only if a pointer to it may be.
func (r *Run) leaveScope(s *State, local Term) {
	if r.release(s, local); r.Symbols[local].isStored && r.Frame.Caller != nil {
		r.Frame.At = s.leftAt
		r.Own(s, local).Ended = r.Note(0, Event{Kind: LeavesScope, Subject: r.Frame.Sym})
	}
}

func (r *Run) noteLifetime(object Value, e Event) Trace {
	t := r.Note(object.Trace, e)
	if r.IsUsersOwn() {
		r.Records[t].IsOwn, r.Symbols[object.Sym].IsTracked = true, true
	}
	return t
}

// EndedBy returns the event that freed or closed what a value stands for, or 0.
func (r *Run) EndedBy(s *State, v Value) Trace {
	// The same result is given for calls that may differ, which says nothing of their lifetimes.
	if obj := r.ObjectAt(s, v.Sym); obj != nil && !r.Symbols[v.Sym].Reused {
		return obj.Ended
	}
	return 0
}

// IsDescriptor reports whether an object is a number that stands for a file.
func (r *Run) IsDescriptor(v Value) bool {
	sym := &r.Symbols[v.Sym]
	return sym.Kind == ObjectSymbol && sym.Lo > 0
}

// leaveRun tells the checkers of the live objects that a state has no way to, once it has left the starting function.
func (r *Run) leaveRun(s *State) {
	r.detachThreads(s)
	for _, kept := range slices.Concat(s.regs, r.args) {
		r.Escape(s, kept)
	}
	var left []*Object
	held := map[Term]bool{}
	for obj := range r.Objects(s) {
		if obj.Allocated != 0 && obj.Ended == 0 && !obj.IsHandedOn() {
			left = append(left, obj)
			for _, c := range obj.Cells {
				held[c.Val.Sym] = held[c.Val.Sym] || c.Val.Sym != obj.Base
			}
		}
	}
	// An object stands for those that it holds. In a cycle, the oldest stands for all.
	for _, inner := range [...]bool{false, true} {
		for _, obj := range left {
			if held[obj.Base] == inner && !r.ObjectAt(s, obj.Base).IsHandedOn() && r.Records[obj.Allocated].Site.Func != 0 {
				if !r.Hooks.Leave.Fire(s, obj) {
					return
				}
				r.Escape(s, Value{Sym: obj.Base})
			}
		}
	}
}

package witness

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An EventKind says what happened to a value.
type EventKind uint8

// The kinds of event. Those up to CastFails make a null.
const (
	MadeNull   EventKind = iota + 1
	Zeroed               // memory was filled with zeros
	Deferred             // a field is set here, once it is found to be null
	Missing              // a map has no such key, or a channel is closed
	FoundNull            // a test allows for one
	StartsNull           // the global Subject holds null from the start
	CastFails            // Cast failed on an object of Type, which is the global Subject if not 0
	Allocated
	Opened
	Lent // a string has given out a pointer into its text
	Freed
	Closed
	Terminates   // the function Subject ends, or lets no exception out
	LeavesThread // an exception does
	Created      // an object of Type was constructed
	Destroyed    // the destructor Subject has left only an object of Type
	Passed       // to the function Subject, as argument Arg
	Returned
	Wrapped  // in a box of Type
	Stored   // in the global Subject, if not 0
	Thrown   // an exception of the type Subject, if not 0, on the way to the fault
	Called   // the function Subject, on the way to the fault
	Supposed // a side of a branch is taken on trust
	Loaded   // from memory, where the alias facts say that it may be
)

// An Event is one step in the story of a fault.
type Event struct {
	Kind       EventKind
	Site       ir.Site // in the user's code; zero if there is no such place
	Subject    ir.Sym
	Arg        int
	Type       ir.DynType
	Cast       ir.Cast
	IsOfNull   bool   // of a failed cast: it was given null
	IsSupposed bool   // of a failed cast: only a test of its result says so
	During     ir.Sym // the constructor or destructor that gave the object that type, if it is still running
}

// A trail numbers the last event of a value. Trail 0 is empty.
type trail int32

type event struct {
	Event
	prev       trail
	cause      trail // the event that made the value null, or 0
	made       trail // of a failed cast: the Created event of its object
	failedCast trail // of a throw: the cast to a reference that has caused it
	time       int32
	testedAt   int32 // of a cause: when its null was first compared or given to unknown code
	isOwn      bool  // of the beginning or the end of a life: no library has done it
	unsure     bool  // of a throw: a branch that cannot be decided led to it
	frame      int32 // that constructed an object, or ended its life
}

func (r *run) note(prev trail, e Event) trail {
	t := trail(len(r.events))
	cause := r.events[prev].cause
	if e.Kind <= CastFails {
		cause = t
	}
	if e.Kind != StartsNull {
		e.Site = r.here()
	}
	r.events = append(r.events, event{Event: e, prev: prev, cause: cause, time: r.tick()})
	return t
}

// newNull returns a null that the running instruction makes. Where a library turns a failed cast
// into an empty pointer of its own, that is still the cast's doing.
func (r *run) newNull(s *state, kind EventKind) value {
	if r.inLibrary() && s.failedCast != 0 && !r.prog.Managed {
		return value{trail: s.failedCast}
	}
	s.failedCast = 0
	return value{trail: r.note(0, Event{Kind: kind})}
}

// inLibrary reports whether the running instruction is a library's, even if it has been inlined.
func (r *run) inLibrary() bool {
	f := r.frame.f
	return f.Library || f.Places[f.Instrs[r.frame.at].Pos].Scope.Library
}

// trace adds an event to the trail of a null or of a pointer to a known object. What happens
// within libraries is left out, and so is a call that only hands its argument back.
func (r *run) trace(v value, e Event) value {
	last := &r.events[v.trail]
	switch {
	case v.trail == 0 && (!r.isObject(v) || r.isConstantData(v)):
	case e.Kind == Passed && r.prog.Symbols[e.Subject].Func.Library || e.Kind == Returned && r.frame.f.Library:
	case e.Kind == Returned && last.Kind == Passed && last.Subject == r.frame.sym && last.Site == r.frame.userSite:
		v.trail = last.prev
	case last.Kind != e.Kind || last.Site != r.here():
		v.trail = r.note(v.trail, e)
	}
	return v
}

// constructed returns the trail of a dynamic type that is being stored.
func (r *run) constructed(object, word value) trail {
	t, site := r.note(0, Event{Kind: Created, Type: ir.DynType{Sym: r.globalOf(word), Off: word.off}}), r.here()
	if object.off == 0 && r.frame.f.Role != ir.Destructor {
		r.symbols[object.sym].made = t
	}
	for fr := r.frame; fr != nil && fr.f.Role == ir.Constructor; fr = fr.caller {
		site = fr.userSite
		if fr.caller == nil || fr.caller.f.Role != ir.Constructor || fr.caller.f.Instrs[fr.calledAt.Index].Flags&ir.BasePart == 0 {
			break
		}
	}
	if r.events[t].Site, r.events[t].frame = site, r.frame.serial; r.frame.f.Role == ir.Destructor {
		r.events[t].Kind, r.events[t].Subject = Destroyed, r.frame.sym
	}
	return t
}

func (r *run) noteTest(v value) {
	if cause := r.events[v.trail].cause; cause != 0 && r.events[cause].testedAt == 0 {
		r.events[cause].testedAt = r.tick()
	}
}

// story returns the events that lead to a fault, oldest first, with those of the calls under way
// that the others do not already show.
func (r *run) story(s *state, e evidence) []Event {
	var events []event
	for t := e.trail; t != 0; t = cmp.Or(r.events[t].failedCast, r.events[t].prev) {
		events = append(events, r.events[t])
		if cast := r.events[t].failedCast; cast != 0 {
			e.made = r.events[cast].made
		}
	}
	if e.made != 0 {
		made := r.events[e.made]
		for _, e := range events { // a constructor gets its object before it sets the type
			if e.Site == made.Site || e.Kind == Allocated {
				made.time = min(made.time, e.time-1)
			}
		}
		for fr := r.frame; fr != nil; fr = fr.caller {
			if fr.userSite == made.Site {
				made.time = min(made.time, fr.serial-1)
			}
		}
		events = append(slices.DeleteFunc(events, func(e event) bool { return e.Kind == Allocated }), made)
	}
	if thrown := r.events[s.thrown]; thrown.time > e.since && e.kind != Uncaught {
		events = append(events, thrown)
	}
	if e.supposed.Kind != 0 {
		events = append(events, e.supposed)
	}
	if e.kind == Uncaught || e.kind == Leak {
		events = append(events, event{Event: Event{Kind: Terminates + EventKind(ir.Bool(r.isThreadEntry(r.frame))), Site: r.here(), Subject: r.frame.sym}, time: r.tick()})
	}
	for fr := r.frame; fr.caller != nil; fr = fr.caller {
		shown := slices.ContainsFunc(events, func(e event) bool { return e.Site == fr.userSite && (e.Kind == Passed || e.Kind == Created) })
		if !shown && !fr.f.Library && e.site.Func == 0 {
			events = append(events, event{Event: Event{Kind: Called, Site: fr.userSite, Subject: fr.sym}, time: fr.serial})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.time, b.time) })
	story := make([]Event, len(events))
	for i, e := range events {
		story[i] = e.Event
	}
	return story
}

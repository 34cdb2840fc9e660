package symex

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
	MayBeNull            // it is supposed to be, as it is elsewhere
	Fails                // a call is supposed to, and so gives null
	StartsNull           // the global Subject holds null from the start
	CastFails            // Cast failed on an object of Type, which is the global Subject if not 0
	Allocated
	Opened
	Lent // a string has given out a pointer into its text; with Arg 1, a container has
	Freed
	Closed
	Terminates   // the function Subject ends, or lets no exception out
	Unreachable  // the function Subject ends, and no pointer to an object is left
	LeavesThread // an exception does
	Created      // an object of Type was constructed
	Destroyed    // the destructor Subject has left only an object of Type
	Passed       // to the function Subject, as argument Arg
	Returned
	Wrapped     // in a box of Type
	Stored      // in the global Subject, if not 0
	Thrown      // an exception of the type Subject, if not 0, on the way to the fault
	Called      // the function Subject, on the way to the fault
	Supposed    // a side of a branch is taken on trust
	Produces    // such a null, whether or not it is this one: as the result of Subject, as argument Arg, or else in a field
	Believes    // that there may be one, in Arg out of Of other places
	Loaded      // from memory, where the alias facts say that it may be
	LeavesScope // the function Subject ends, and its variables with it
	Shifted     // the elements of a container may have moved, or are gone
	Erased      // one is gone
	NotFound    // the search Subject gives -1
	Short       // the function Subject gives only Arg elements
	Measured    // a test allows for a length of Arg
	Reaches     // a test lets an index be equal to the length
	MayLack     // a search is supposed to find nothing
)

// EventKinds is a set of them.
type EventKinds uint64

// NullCauses are the kinds that make a null.
const NullCauses EventKinds = 1<<(CastFails+1) - 1<<MadeNull

// Has reports whether a kind is in the set.
func (set EventKinds) Has(kind EventKind) bool { return set>>kind&1 != 0 }

// An Event is one step in the story of a fault.
type Event struct {
	Kind       EventKind
	Site       ir.Site // in the user's code; zero if there is no such place
	Subject    ir.Sym
	Arg, Of    int
	Call       ir.Site // that a value is returned to
	Type       ir.DynType
	Cast       ir.Cast
	IsOfNull   bool   // of a failed cast: it was given null
	IsSupposed bool   // of a failed cast: only a test of its result says so
	During     ir.Sym // the constructor or destructor that gave the object that type, if it is still running
}

// A Trace numbers the last event of a value. Trail 0 is empty.
type Trace int32

type Record struct {
	Event
	Prev       Trace
	Cause      Trace // the event that made the value null, or 0
	Created    Trace // of a failed cast: the Created event of its object
	failedCast Trace // of a throw: the cast to a reference that has caused it
	Time       int32
	testedAt   int32       // of a cause: when its null was first compared or given to unknown code
	IsOwn      bool        // of the beginning or the end of a life: no library has done it
	assumed    Assumptions // of a throw: by the path that has led to it
	Frame      int32       // that constructed an object, or ended its life
}

func (r *Run) Note(prev Trace, e Event) Trace {
	t := Trace(len(r.Records))
	cause := r.Records[prev].Cause
	if e.Kind <= CastFails {
		cause = t
	}
	if e.Kind != StartsNull {
		e.Site = r.Here()
	}
	r.Records = append(r.Records, Record{Event: e, Prev: prev, Cause: cause, Time: r.Tick()})
	return t
}

// NewNull returns a null that the running instruction makes. Where a library turns a failed cast
// into an empty pointer of its own, that is still the cast's doing.
func (r *Run) NewNull(s *State, kind EventKind) Value {
	if r.InLibrary() && s.failedCast != 0 && !r.Prog.Managed {
		return Value{Trace: s.failedCast}
	}
	s.failedCast = 0
	return Value{Trace: r.Note(0, Event{Kind: kind})}
}

// InLibrary reports whether the running instruction is a library's, even if it has been inlined.
func (r *Run) InLibrary() bool {
	f := r.Frame.Func
	return f.Library || f.Places[f.Instrs[r.Frame.At].Pos].Scope.Library
}

// Extend adds an event to the trail of a null or of a pointer to a known object. What happens
// within libraries is left out, and so is a call that only hands its argument back.
func (r *Run) Extend(v Value, e Event) Value {
	last := &r.Records[v.Trace]
	switch {
	case v.Trace == 0 && (!r.IsObject(v) || r.IsConstantData(v)):
	case e.Kind == Passed && r.Prog.Symbols[e.Subject].Func.Library || e.Kind == Returned && r.Frame.Func.Library:
	case e.Kind == Returned && last.Kind == Passed && last.Subject == r.Frame.Sym && last.Site == r.Frame.userSite:
		v.Trace = last.Prev
	case last.Kind != e.Kind || last.Site != r.Here():
		v.Trace = r.Note(v.Trace, e)
	}
	return v
}

// constructed returns the trail of a dynamic type that is being stored.
func (r *Run) constructed(object, word Value) Trace {
	t, site := r.Note(0, Event{Kind: Created, Type: ir.DynType{Sym: r.GlobalOf(word), Off: word.Off}}), r.Here()
	if object.Off == 0 && r.Frame.Func.Role != ir.Destructor {
		r.Symbols[object.Sym].Created = t
	}
	for fr := r.Frame; fr != nil && fr.Func.Role == ir.Constructor; fr = fr.Caller {
		site = fr.userSite
		if fr.Caller == nil || fr.Caller.Func.Role != ir.Constructor || fr.Caller.Func.Instrs[fr.calledAt.Index].Flags&ir.BasePart == 0 {
			break
		}
	}
	if r.Records[t].Site, r.Records[t].Frame = site, r.Frame.Serial; r.Frame.Func.Role == ir.Destructor {
		r.Records[t].Kind, r.Records[t].Subject = Destroyed, r.Frame.Sym
	}
	return t
}

func (r *Run) NoteTest(v Value) {
	if cause := r.Records[v.Trace].Cause; cause != 0 && r.Records[cause].testedAt == 0 {
		if r.Records[cause].testedAt = r.Tick(); r.partition != nil {
			r.partitions.tested = append(r.partitions.tested, cause)
		}
	}
}

// story returns the events that lead to a fault, oldest first, with those of the calls under way
// that the others do not already show.
func (r *Run) story(s *State, v *Violation, supposed *choice) []Event {
	var events []Record
	created := v.Created
	for t := v.Trace; t != 0; t = cmp.Or(r.Records[t].failedCast, r.Records[t].Prev) {
		events = append(events, r.Records[t])
		if cast := r.Records[t].failedCast; cast != 0 {
			created = r.Records[cast].Created
		}
	}
	if created != 0 {
		made := r.Records[created]
		for _, e := range events { // a constructor gets its object before it sets the type
			if e.Site == made.Site || e.Kind == Allocated {
				made.Time = min(made.Time, e.Time-1)
			}
		}
		for fr := r.Frame; fr != nil; fr = fr.Caller {
			if fr.userSite == made.Site {
				made.Time = min(made.Time, fr.Serial-1)
			}
		}
		events = append(slices.DeleteFunc(events, func(e Record) bool { return e.Kind == Allocated }), made)
	}
	if thrown := r.Records[s.thrown]; thrown.Time > v.Since && v.Ending != Terminates {
		events = append(events, thrown)
	}
	if supposed != nil {
		events = append(events, Record{Event: Event{Kind: Supposed, Site: supposed.side.code}, Time: supposed.time})
	}
	if ending := (Event{Kind: v.Ending, Site: r.Here(), Subject: r.Frame.Sym}); ending.Kind != 0 {
		if ending.Kind == Terminates && r.isThreadEntry(r.Frame) {
			ending.Kind = LeavesThread
		}
		events = append(events, Record{Event: ending, Time: r.Tick()})
	}
	for fr := r.Frame; fr.Caller != nil; fr = fr.Caller {
		shown := slices.ContainsFunc(events, func(e Record) bool { return e.Site == fr.userSite && (e.Kind == Passed || e.Kind == Created) })
		if !shown && !fr.Func.Library && v.Site.Func == 0 {
			events = append(events, Record{Event: Event{Kind: Called, Site: fr.userSite, Subject: fr.Sym}, Time: fr.Serial})
		}
	}
	slices.SortStableFunc(events, func(a, b Record) int { return cmp.Compare(a.Time, b.Time) })
	story := make([]Event, len(events))
	for i, e := range events {
		story[i] = e.Event
	}
	return story
}

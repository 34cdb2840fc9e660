package evidence

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Use is an instruction that the runs have left in doubt, since it is harmless or not by what the callers bring.
type Use struct {
	At      ir.Site
	Pointer ir.Value // that it accesses, if any
}

// Fault returns a fault at a use for which the alias facts speak, but no path.
func (u Use) Fault(events []symex.Event, e symex.Evidence) symex.Fault {
	f := symex.Fault{Site: u.At, Pointer: u.Pointer, Events: events, Assumed: symex.NoPath, Evidence: e}
	for _, e := range events {
		if e.Kind == symex.Passed {
			f.Calls = append(f.Calls, e.Site)
		}
	}
	return f
}

// A producer is where a harmful value comes from, and how it gets to a use.
type producer struct {
	Class  ir.DynType
	Events []symex.Event
	IsSure bool // the program makes nothing with which the use could succeed
}

func (u Use) faultOf(s producer, ok bool) (symex.Fault, bool) {
	f := u.Fault(s.Events, Produced)
	if f.Class = s.Class; s.IsSure {
		f.Evidence = OnlyProduced
	}
	return f, ok
}

// assertedCast returns the cast that a use asserts to succeed, if it does.
func (f *Finder) assertedCast(u Use) (ir.Site, bool) {
	fn, in := f.Prog.At(u.At)
	return ir.Site{Func: u.At.Func, Index: in.A}, in.Flags&ir.Asserted != 0 && fn.Def(in.A).Op == ir.OpCast
}

// followsMemory reports whether a use is of a pointer that the alias facts are exact enough to follow through memory.
func (f *Finder) followsMemory(u Use) bool {
	_, isAssertion := f.assertedCast(u)
	return f.Prog.Managed && u.Pointer != ir.None && !isAssertion
}

// FailingBox looks for a box that gets to an assertion, and fails it.
func (f *Finder) FailingBox(u Use) (symex.Fault, bool) {
	if cast, ok := f.assertedCast(u); ok {
		return u.faultOf(f.failedCast(cast))
	}
	return symex.Fault{}, false
}

// UncomparableBox looks for a box that gets to a comparison or a map, and cannot be compared.
func (f *Finder) UncomparableBox(u Use) (symex.Fault, bool) {
	if _, isAssertion := f.assertedCast(u); !f.Prog.Managed || isAssertion || u.Pointer != ir.None {
		return symex.Fault{}, false
	}
	return u.faultOf(f.uncomparable(u.At))
}

// BoxedNull looks for a null that gets to a use by way of a box.
func (f *Finder) BoxedNull(u Use) (symex.Fault, bool) {
	if !f.followsMemory(u) {
		return symex.Fault{}, false
	}
	return u.faultOf(f.typedNil(u.At, u.Pointer))
}

// UnsetMap looks for an object that gets to a write to one of its maps, though nothing on its way makes that.
func (f *Finder) UnsetMap(u Use) (symex.Fault, bool) {
	if !f.followsMemory(u) {
		return symex.Fault{}, false
	}
	return u.faultOf(f.unsetMap(u.At, u.Pointer))
}

// FailedCast looks for a cast that may fail, and whose result gets to a use untested.
func (f *Finder) FailedCast(u Use) (symex.Fault, bool) {
	if f.followsMemory(u) {
		return u.faultOf(f.nullOfCast(u.At, u.Pointer))
	} else if f.Prog.Managed || u.Pointer == ir.None {
		return symex.Fault{}, false
	}
	events, ok := f.untestedCast(ir.Site{Func: u.At.Func, Index: u.Pointer})
	fault := u.Fault(events, Produced)
	fault.Assumed |= symex.CastIsUnseen
	return fault, ok
}

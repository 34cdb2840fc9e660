package flow

import (
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Suspicion is a fault that no path proves, but that the program does nothing to rule out.
type Suspicion struct {
	Kind   witness.FaultKind
	Class  ir.DynType
	Events []witness.Event
	// IsSure says that the program makes nothing with which the instruction could succeed.
	IsSure bool
}

// Suspect looks for a suspicion at a site in doubt, in a program with managed memory. The pointer is
// the one that it accesses, if any.
func (f *Finder) Suspect(at ir.Site, pointer ir.Value) (Suspicion, bool) {
	if fn, in := f.Prog.At(at); in.Flags&ir.Asserted != 0 && fn.Def(in.A).Op == ir.OpCast {
		return f.failedCast(ir.Site{Func: at.Func, Index: in.A})
	} else if pointer == ir.None {
		return f.uncomparable(at)
	}
	for _, find := range [...]func(ir.Site, ir.Value) (Suspicion, bool){f.typedNil, f.nullOfCast, f.unsetMap} {
		if s, ok := find(at, pointer); ok {
			return s, true
		}
	}
	return Suspicion{}, false
}

package check

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Fate is what has become of an object that the user's code has allocated or freed, and looks after itself.
type Fate uint8

// The fates.
const (
	UnknownFate Fate = iota
	IsOwned
	HasEnded
)

// FateOf returns that of an object, which may be nil.
func FateOf(r *symex.Run, obj *symex.Object) Fate {
	switch {
	case obj == nil || !r.Symbols[obj.Base].IsTracked || r.Symbols[obj.Base].IsEntrusted:
	case obj.Ended != 0:
		return HasEnded
	case !obj.IsHandedOn():
		return IsOwned
	}
	return UnknownFate
}

// EndOfLife is the events that end the life of an object.
const EndOfLife symex.EventKinds = 1<<symex.Freed | 1<<symex.Closed

// Ended keeps a state apart that has freed or closed what another has not, or that points to such a thing.
var Ended = &symex.Attribute{
	Values: func(m *symex.Meeting, mine, theirs symex.Value) (symex.Value, bool) {
		return symex.Value{Sym: mine.Sym}, FateOf(m.Run, m.ObjectAt(m.Mine, mine.Sym)) == HasEnded && FateOf(m.Run, m.ObjectAt(m.Theirs, theirs.Sym)) != HasEnded && !m.IsRound
	},
	Objects: func(m *symex.Meeting, mine, theirs *symex.Object) symex.Difference {
		isOlder := theirs != nil || !m.IsNew(mine.Base) || m.Symbols[mine.Base].Kind != symex.ObjectSymbol
		if FateOf(m.Run, mine) == HasEnded && FateOf(m.Run, theirs) != HasEnded && isOlder && !m.IsRound {
			return symex.Differs
		}
		return symex.Alike
	},
}

// WatchEnded registers a rule's checker for one kind of access to an object whose life has ended in some ways.
// If trustsCallees, a callee's branch that has ended it needs no more to be believed.
func WatchEnded(r *symex.Run, rule string, kind symex.AccessKind, ends symex.EventKinds, trustsCallees bool) {
	r.Hooks.Track(Ended)
	r.Hooks.Access.Add(func(s *symex.State, a symex.Access) bool {
		if a.Kind != kind {
			return true
		}
		base := r.Base(a.Pointer)
		ended := r.EndedBy(s, base)
		if !ends.Has(r.Records[ended].Kind) {
			return true
		}
		obj := r.ObjectAt(s, base.Sym)
		r.Report(s, symex.Violation{
			Rule: rule, Operand: a.Operand, Subject: base, Trace: ended, Since: r.Records[ended].Time, Assumed: symex.Unvouched * symex.Assumptions(ir.Bool(a.IsUnsure)),
			Evidence: func(f *symex.Fault) symex.Evidence { return endedOnBranch(r, f, obj, trustsCallees) },
		})
		return a.IsUnsure
	})
}

func endedOnBranch(r *symex.Run, f *symex.Fault, obj *symex.Object, trustsCallees bool) symex.Evidence {
	has := func(test func(symex.Branch) bool) bool { return slices.ContainsFunc(f.Branches, test) }
	isCallees := has(func(b symex.Branch) bool { return !b.IsAssertion && (b.InCallee || b.InLibrary) })
	var ok bool
	if f.Assumed&symex.CallAfterCause != 0 || has(func(b symex.Branch) bool { return b.AfterCause }) {
		// It is freed whichever way those branches go, and the function itself has code that uses it.
		ok = f.Assumed&(symex.KeptApart|symex.StopAfterCause) == 0 && r.Frame.Caller == nil && !isCallees
	} else {
		// A callee that frees what others can reach may count references, and one that leaves a smart
		// pointer to free it has only declined to take it.
		ok = !isCallees || trustsCallees || obj.Allocated != 0 && !obj.HasEscaped && r.Records[obj.Ended].IsOwn
	}
	if ok && FateOf(r, obj) != UnknownFate && has(func(b symex.Branch) bool { return !b.IsAssertion }) {
		return evidence.EndedOnBranch
	}
	return 0
}

// FamilyOf returns that of a function which allocates or frees.
func FamilyOf(r *symex.Run, function ir.Sym) ir.Family {
	if f := r.Prog.Symbols[function].Func; f != nil && f.Model != nil {
		return f.Model.Family
	}
	return ir.AnyFamily
}

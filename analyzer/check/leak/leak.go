package leak

import (
	_ "embed"
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "leak"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "Memory is never freed, or a file is never closed.",
	Help: "On the path shown, the last pointer to the allocation is lost, on a return or by an exception. " +
		"Hold it in a std::unique_ptr, or free it on every way out. In Go, defer the Close of a file, a connection, a response's body or sql.Rows right after the test of its error.",
	Archive: archive,

	Register: register,
	Message:  message,
}

// owned keeps a state apart that still has to free what another has freed, handed on or is about to return.
var owned = &symex.Attribute{
	Rank: 1,
	Values: func(m *symex.Meeting, _, theirs symex.Value) (symex.Value, bool) {
		isOwned := func(s *symex.State) bool { return check.FateOf(m.Run, m.ObjectAt(s, theirs.Sym)) == check.IsOwned }
		return symex.Value{Sym: theirs.Sym}, m.Frame.Caller == nil && isOwned(m.Mine) && isOwned(m.Theirs) && !m.IsRound
	},
	Objects: func(m *symex.Meeting, mine, theirs *symex.Object) symex.Difference {
		switch {
		case check.FateOf(m.Run, mine) != check.IsOwned || check.FateOf(m.Run, theirs) == check.IsOwned || m.IsRound:
		case theirs == nil && m.IsNew(mine.Base) && m.InCallee: // its result tells the caller which it is
			return symex.Provisional
		case !m.InCallee || m.Frame.Caller == nil: // a callee that disposes of it only sometimes may know what this caller needs
			return symex.Differs
		}
		return symex.Alike
	},
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.Track(owned)
	r.Hooks.Leave.Add(func(s *symex.State, obj *symex.Object) bool {
		report(r, s, obj, func(f *symex.Fault) symex.Evidence { return earlyExit(r, s, f, obj) })
		return true
	})
	// A state in which unknown code has failed does not get that far. But in Go the function has a return that is written for it.
	r.Hooks.Return.Add(func(s *symex.State, results []symex.Value) bool {
		if !r.Prog.Managed || r.Frame.Caller != nil || !s.SupposesFailure() || len(results) == 0 || results[len(results)-1].IsConst() {
			return true
		}
		for obj := range r.Objects(s) {
			if check.FateOf(r, obj) == check.IsOwned && r.Records[obj.Allocated].Site.Func == r.Start {
				report(r, s, obj, func(f *symex.Fault) symex.Evidence {
					f.Assumed = f.Assumed&^symex.UnknownFailure | symex.Unvouched
					return evidence.EarlyExit
				})
			}
		}
		return true
	})
}

func report(r *symex.Run, s *symex.State, obj *symex.Object, weigh func(*symex.Fault) symex.Evidence) {
	// The end of the program closes its files, and ends the heap of a library that main has allocated from.
	made := &r.Records[obj.Allocated]
	if !r.IsMain || made.Kind != symex.Opened && (made.Site.Func != r.Start || check.FamilyOf(r, made.Subject) != ir.AnyFamily) {
		r.Report(s, symex.Violation{
			Rule: id, Site: made.Site, Class: r.Records[r.Symbols[obj.Base].Created].Type, Subject: symex.Value{Sym: obj.Base},
			Trace: obj.Allocated, Ending: symex.Unreachable, Since: made.Time, IsPrivate: true, Evidence: weigh,
		})
	}
}

// earlyExit looks for code that the user has written to leave the function this way.
func earlyExit(r *symex.Run, s *symex.State, f *symex.Fault, obj *symex.Object) symex.Evidence {
	i := slices.IndexFunc(f.Branches, func(b symex.Branch) bool { return !b.IsAssertion })
	if i < 0 || r.IsMain || check.FateOf(r, obj) == check.UnknownFate {
		return 0
	}
	// A call that says it has failed has handed nothing over.
	isWritten := f.Branches[i].Code.Func != 0 && !f.Branches[i].TestsMaker || !f.Branches[i].AfterCause
	if throw, isThrowing := r.InFlight(s); !isWritten || isThrowing && (throw.Site.Func != r.Start || throw.Subject == 0) {
		return 0
	}
	return evidence.EarlyExit
}

func message(w *check.Wording) string {
	never := w.Either(" is never ", " may never be ")
	if slices.ContainsFunc(w.Events, func(e symex.Event) bool { return e.Kind == symex.Opened }) {
		return [...]string{"the file that", "what"}[ir.Bool(w.IsManaged)] + " is opened here" + never + "closed"
	}
	return w.Object("memory") + " that is allocated here" + never + "freed"
}

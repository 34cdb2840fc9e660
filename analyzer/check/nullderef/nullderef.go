package nullderef

import (
	_ "embed"
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
)

const id = "null-deref"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A null pointer is dereferenced.",
	Help: "A null that the program itself supplies reaches a load, a store, a call or the binding of a reference, " +
		"perhaps through fields, aliases, results or virtual calls. " +
		"Test the pointer before using it, or give it a value on the path that is shown.",
	Archive: archive,

	Traits:        verdict.Traits{IsOfValue: true},
	Causes:        symex.NullCauses,
	Origins:       symex.NullCauses,
	IsMendedAtUse: true,
	Register:      register,
	AtUse:         (*evidence.Finder).UnsetMap,
	Message:       check.NullMessage,
}

func covers(a symex.NullAccess) bool {
	return a.Cause.Kind != symex.CastFails && !a.IsAsserted && a.BoxedAs.Sym == 0
}

func register(r *symex.Run, census *evidence.Census) {
	r.Hooks.Track(check.Null)
	check.Suppose(r, census, evidence.Field, evidence.Result, evidence.Status, evidence.Element, evidence.Allocation, evidence.Parameter, evidence.Decoded)
	r.Hooks.NullTest.Add(func(s *symex.State, pointer symex.Value) bool {
		r.MarkNull(s, pointer, symex.Event{Kind: symex.FoundNull})
		return true
	})
	r.Hooks.NullAccess.Add(func(s *symex.State, a symex.NullAccess) bool {
		if covers(a) {
			v := check.NullViolation(r, id, a)
			if v.Evidence == nil {
				v.Evidence = func(f *symex.Fault) symex.Evidence { return evidenceFor(r, census, f, a) }
			}
			r.Report(s, v)
		}
		return true
	})
}

// evidenceFor says what a null that the path has made counts for, if the path is no proof. For a result, it is
// what its other callers do that counts.
func evidenceFor(r *symex.Run, census *evidence.Census, f *symex.Fault, a symex.NullAccess) symex.Evidence {
	cause := a.Cause
	// A callee's branch may be just what makes a null argument welcome.
	isArgument := f.Assumed&symex.KeptApart == 0 && f.Has(symex.Passed) && !f.Has(symex.Stored)
	isResult := f.Has(symex.Returned) || slices.ContainsFunc(f.Branches, func(b symex.Branch) bool { // as for a smart pointer
		return b.InCallee && !b.InLibrary && r.Prog.Symbols[b.Code.Func].Func.Param(0).Output
	})
	kind, sort := evidence.SetOnSomePaths, evidence.LeftNull
	if cause.Kind == symex.FoundNull {
		kind, sort = evidence.HandledNull, evidence.FoundNull
	} else if (isResult || isArgument) && cause.Kind == symex.MadeNull || cause.Kind == symex.StartsNull {
		kind, sort = evidence.Weighed, evidence.GivenNull
	}
	signs := census.Weigh(r, f, sort, cause)
	if a.Null.Off < 0 { // it is before the end of an empty array, which a library has worked out
		signs[evidence.InLibrary] = 1
		kind = evidence.Weighed
	}
	if f.Points = signs.Points(); signs[evidence.ReachesExcused] != 0 {
		return evidence.Weighed
	}
	return kind
}

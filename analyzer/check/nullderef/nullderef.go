package nullderef

import (
	_ "embed"
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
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
	CoversNull:    covers,
	AtUse:         (*evidence.Finder).UnsetMap,
	Message:       check.NullMessage,
}

func covers(a symex.NullAccess) bool {
	return a.Cause.Kind != symex.CastFails && !a.IsAsserted && a.BoxedAs.Sym == 0
}

func register(r *symex.Run) {
	r.Hooks.Track(check.Null)
	r.Hooks.NullTest.Add(func(s *symex.State, pointer symex.Value) bool {
		r.MarkNull(s, pointer, symex.Event{Kind: symex.FoundNull})
		return true
	})
	r.Hooks.NullAccess.Add(func(s *symex.State, a symex.NullAccess) bool {
		if covers(a) {
			v := check.NullViolation(r, id, a)
			v.Evidence = func(f *symex.Fault) symex.Evidence { return evidenceFor(r, f, a.Cause) }
			r.Report(s, v)
		}
		return true
	})
}

func evidenceFor(r *symex.Run, f *symex.Fault, cause symex.Event) symex.Evidence {
	hasStatus := func(e symex.Event) bool {
		return e.Kind == symex.Returned && e.Call.Func == r.Start && r.Outermost().FailureOf(e.Call.Index) != ir.None
	}
	switch {
	case cause.Kind == symex.FoundNull:
		return evidence.HandledNull
	case f.Assumed&symex.KeptApart == 0:
		return 0
	case slices.ContainsFunc(f.Events, hasStatus):
		return evidence.EarlyUse
	case cause.Kind == symex.MadeNull && cause.Site.Func == r.Start && !slices.ContainsFunc(f.Branches, func(b symex.Branch) bool { return !b.IsAssertion && b.OnLostValue }):
		return evidence.SetOnSomePaths
	}
	return 0
}

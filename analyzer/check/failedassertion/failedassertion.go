package failedassertion

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
)

const id = "failed-assertion"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A type assertion panics.",
	Help: "x.(T) is reached by a value of another dynamic type, or by nil. A value is not its pointer, an untyped " +
		"constant becomes an int, and encoding/json makes every number a float64. " +
		"Assert the type that is stored, or use v, ok := x.(T) and handle the other case.",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true, IsOfType: true},
	Causes:   symex.NullCauses,
	Origins:  check.ClassOrigins,
	Register: register,
	AtUse:    (*evidence.Finder).FailingBox,
	Message:  func(w *check.Wording) string { return "this assertion " + w.Either("panics", "may panic") + w.Reason },
}

func covers(a symex.NullAccess) bool {
	return a.IsAsserted
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.NullAccess.Add(func(s *symex.State, a symex.NullAccess) bool {
		if covers(a) {
			r.Report(s, check.NullViolation(r, id, a))
		}
		return true
	})
}

package uncaught

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
)

const id = "uncaught-exception"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "An exception ends the program.",
	Help: "No handler matches before the exception leaves main or a noexcept function, so std::terminate is called. " +
		"A handler does not match through a private or ambiguous base, nor a pointer that would lose const, " +
		"and 'throw e;' throws a copy of the handler's own class. Add a handler that matches, or rethrow with 'throw;'.",
	Archive: archive,

	Causes:   1 << symex.Thrown,
	Register: register,
	Message:  func(w *check.Wording) string { return "no handler catches this " + w.Language.Name(w.Cause.Subject) },
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.Terminate.Add(func(s *symex.State, throw symex.Trace) bool {
		if thrown := &r.Records[throw]; thrown.Site.Func != 0 {
			r.Report(s, symex.Violation{Rule: id, Site: thrown.Site, Trace: throw, Ending: symex.Terminates, Since: thrown.Time, IsPrivate: true})
		}
		return false
	})
}

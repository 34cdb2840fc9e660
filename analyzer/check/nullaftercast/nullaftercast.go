package nullaftercast

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
)

const id = "null-deref-after-cast"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "The result of a failed dynamic_cast is used.",
	Help: "A dynamic_cast to a pointer yields null when the object is not of the target class, when that class " +
		"is an ambiguous or non-public base, or while the object's derived part is not yet, or no longer, alive. " +
		"Test the result before using it, or cast to a reference so that a failure throws std::bad_cast.",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true, IsOfType: true},
	Causes:   symex.NullCauses,
	Origins:  check.ClassOrigins,
	Register: register,
	AtUse:    (*evidence.Finder).FailedCast,
	Message:  check.NullMessage,
}

func covers(a symex.NullAccess) bool {
	return a.Cause.Kind == symex.CastFails && !a.IsAsserted
}

func register(r *symex.Run, census *evidence.Census) {
	check.Suppose(r, census, evidence.Cast)
	r.Hooks.NullAccess.Add(func(s *symex.State, a symex.NullAccess) bool {
		if covers(a) {
			v := check.NullViolation(r, id, a)
			r.Report(s, v)
		}
		return true
	})
}

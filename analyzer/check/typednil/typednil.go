package typednil

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
)

const id = "typed-nil"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A nil pointer in an interface is dereferenced.",
	Help: "An interface that holds a nil pointer is not nil itself, so it passes a test for nil and its methods are called. " +
		"Test the pointer before converting it, and return a literal nil from a function whose result is an interface.",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true},
	Causes:   symex.NullCauses,
	Origins:  check.ClassOrigins,
	Register: register,
	AtUse:    (*evidence.Finder).BoxedNull,
	Message: func(w *check.Wording) string {
		return w.Subject + w.Is() + "a nil " + w.Language.TypeName(w.Class) + ", in an interface that is not nil"
	},
}

func covers(a symex.NullAccess) bool {
	return a.BoxedAs.Sym != 0 && a.Cause.Kind != symex.CastFails && !a.IsAsserted
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.NullAccess.Add(func(s *symex.State, a symex.NullAccess) bool {
		if covers(a) {
			v := check.NullViolation(r, id, a)
			v.Class = a.BoxedAs
			r.Report(s, v)
		}
		return true
	})
}

package purevirtual

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
)

const id = "pure-virtual-call"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A pure virtual function is called during construction or destruction.",
	Help: "While a base's constructor or destructor runs, the object has no derived part, and its overrides are not " +
		"called. Make the call after construction, or from the derived class's own destructor.",
	Archive: archive,

	Origins:  check.ClassOrigins,
	Register: register,
	Message: func(w *check.Wording) string {
		return "a pure virtual function is called: " + w.Object("object") + " has no derived part at this point"
	},
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.PureVirtual.Add(func(s *symex.State, created symex.Trace) bool {
		r.Report(s, symex.Violation{Rule: id, Class: r.Records[created].Type, Created: created, Since: r.Records[created].Time})
		return false
	})
}

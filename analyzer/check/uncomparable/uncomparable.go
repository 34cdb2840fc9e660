package uncomparable

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
)

const id = "uncomparable"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "An interface that holds a slice, a map or a function is compared or hashed.",
	Help: "Comparing two interfaces of the same dynamic type, or using one as a key, panics if that type has no ==. " +
		"Store a pointer instead, or compare with errors.Is, reflect.DeepEqual or a key of your own.",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true},
	Origins:  check.ClassOrigins,
	Register: register,
	AtUse:    (*evidence.Finder).UncomparableBox,
	Message: func(w *check.Wording) string {
		return w.Either("this panics: the interface holds ", "this may panic: the interface may hold ") + w.Language.TypeName(w.Class) + ", which cannot be compared or hashed"
	},
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.Uncomparable.Add(func(s *symex.State, box symex.Typed) bool {
		r.Report(s, symex.Violation{Rule: id, Class: box.Type, Trace: box.Object.Trace, Created: box.Word.Trace, Since: r.Records[box.Word.Trace].Time})
		return false
	})
}

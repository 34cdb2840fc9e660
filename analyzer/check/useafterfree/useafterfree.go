package useafterfree

import (
	_ "embed"
	"strings"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
)

const id = "use-after-free"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "Memory is read or written after it was freed.",
	Help: "The object was deleted or freed earlier on the path, perhaps through another pointer, in a virtual call " +
		"or in an exception handler. Let one owner free it, after its last use, and clear the pointers that outlive it.",
	Archive: archive,

	Causes:     check.EndOfLife,
	Origins:    check.EndOfLife,
	Register:   register,
	InFunction: (*evidence.Finder).FreedInLoops,
	Message:    message,
}

func register(r *symex.Run, _ *evidence.Census) {
	check.WatchEnded(r, id, symex.Touches, check.EndOfLife, false)
}

func message(w *check.Wording) string {
	if w.Cause.Kind == symex.Closed {
		return strings.Replace(w.Subject, "the pointer", "the stream", 1) + w.Is() + "used after it was closed" + w.Elsewhere
	}
	return w.Subject + w.Is() + "used after it was freed" + w.Elsewhere
}

package doubleclose

import (
	_ "embed"
	"strings"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
)

const id = "double-close"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A file is closed twice.",
	Help: "A second fclose is undefined, and a second close may hit a descriptor that has been reused. " +
		"Give the file one owner, or reset the handle when it is closed.",
	Archive: archive,

	Causes:   check.EndOfLife,
	Origins:  check.EndOfLife,
	Register: register,
	Message: func(w *check.Wording) string {
		subject := strings.Replace(w.Subject, "the pointer", "the file", 1)
		return subject + w.Either(" has already", " may already have") + " been closed" + w.Elsewhere
	},
}

// Nobody counts references to a file, so a callee that closes one is believed.
func register(r *symex.Run, _ *evidence.Census) {
	check.WatchEnded(r, id, symex.Closes, check.EndOfLife, true)
}

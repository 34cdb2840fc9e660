package doublefree

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
)

const id = "double-free"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "Memory is freed twice.",
	Help: "Two places both take themselves for the owner, or one runs twice. " +
		"Give the memory one owner, or set the pointer to null when it is freed.",
	Archive: archive,

	Causes:   check.EndOfLife,
	Origins:  check.EndOfLife,
	Register: register,
	Message: func(w *check.Wording) string {
		return w.Subject + w.Either(" has already", " may already have") + " been freed" + w.Elsewhere
	},
}

func register(r *symex.Run, _ *evidence.Census) {
	check.WatchEnded(r, id, symex.Frees, check.EndOfLife, false)
}

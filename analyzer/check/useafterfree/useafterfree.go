package useafterfree

import (
	_ "embed"
	"strings"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "use-after-free"

//go:embed example.txtar
var archive string

const causes = check.EndOfLife | 1<<symex.Shifted | 1<<symex.Erased

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "Memory is read or written after it was freed.",
	Help: "The object was deleted or freed earlier on the path, perhaps through another pointer, in a virtual call " +
		"or in an exception handler. Let one owner free it, after its last use, and clear the pointers that outlive it. " +
		"A vector's elements move when it grows, so keep an index instead; and go on with the iterator that erase returns.",
	Archive: archive,

	Causes:   causes,
	Origins:  causes,
	Register: register,
	InFunction: func(f *evidence.Finder, sym ir.Sym) []symex.Fault {
		return append(f.FreedInLoops(sym), f.StaleUses(sym)...)
	},
	Message: message,
}

func register(r *symex.Run, _ *evidence.Census) {
	check.WatchEnded(r, id, symex.Touches, check.EndOfLife, false)
}

func message(w *check.Wording) string {
	switch w.Cause.Kind {
	case symex.Shifted:
		return "a pointer into a container is used after a call that may move or remove its elements"
	case symex.Erased:
		return "an iterator is used after its element was erased"
	case symex.Closed:
		return strings.Replace(w.Subject, "the pointer", "the stream", 1) + w.Is() + "used after it was closed" + w.Elsewhere
	}
	return w.Subject + w.Is() + "used after it was freed" + w.Elsewhere
}

package check

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Rule is one kind of finding. Its ID never changes.
type Rule struct {
	ID      string
	Summary string // one sentence
	Help    string // what it means and how to mend it
	// Archive has the files faulty.EXT and fixed.EXT. Plain Go files would be built and linted with the module.
	Archive string

	verdict.Traits
	Causes  symex.EventKinds // the last such event is enough to explain a fault
	Origins symex.EventKinds // these tell it from others at its place
	// IsMendedAtUse says that each use needs a change of its own. Otherwise one warning stands for all with its cause.
	IsMendedAtUse bool

	// Register adds its checker to the hooks of a run.
	Register func(*symex.Run, *evidence.Census)
	// AtUse and InFunction, which may be nil, ask what the program can bring to where the runs were left in doubt.
	AtUse      func(*evidence.Finder, evidence.Use) (symex.Fault, bool)
	InFunction func(*evidence.Finder, ir.Sym) []symex.Fault
	Message    func(*Wording) string
}

// Cause returns the event that explains a fault. It is zero if there is none.
func (r *Rule) Cause(f *symex.Fault) symex.Event {
	for _, e := range slices.Backward(f.Events) {
		if r.Causes.Has(e.Kind) {
			return e
		}
	}
	return symex.Event{}
}

// ClassOrigins are the events that give an object its class, or make a null of it.
const ClassOrigins = symex.NullCauses | 1<<symex.Created | 1<<symex.Destroyed

// Wording has the phrases that the message for a fault is made of.
type Wording struct {
	*symex.Fault
	Language  ir.Language
	Cause     symex.Event
	IsProved  bool
	IsManaged bool // the program's memory is

	Subject   string // the pointer, as "'p'" or "the result of find()"
	Elsewhere string // as " in close()", if the cause is in another function
	Reason    string // as ": nothing has set 'g'", unless it is plain to see why the pointer is null
}

// Either returns the first phrase for an error, and the second for a warning.
func (w *Wording) Either(proved, likely string) string {
	if w.IsProved {
		return proved
	}
	return likely
}

// Is returns " is " or " may be ".
func (w *Wording) Is() string { return w.Either(" is ", " may be ") }

// Object names the object at fault by its class, or else by a noun.
func (w *Wording) Object(noun string) string {
	if w.Class.Sym != 0 {
		noun = w.Language.TypeName(w.Class)
	}
	return "the " + noun
}

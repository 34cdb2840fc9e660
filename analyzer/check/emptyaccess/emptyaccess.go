package emptyaccess

import (
	_ "embed"
	"strings"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "empty-access"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "An empty optional, expected or container, or the end of a container, is accessed.",
	Help: "The operators * and -> of an optional or an iterator, and front, back, top and pop of a container, do not test whether there is anything. " +
		"Test for that first, or compare the result of find with end().",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true},
	Register: register,
	Message:  func(w *check.Wording) string { return strings.Replace(w.Detail, " is ", w.Is(), 1) },
}

var complaints = map[ir.Clause]string{
	ir.NotEmpty: "the container is empty", ir.Engaged: "the optional or expected is empty",
	ir.NotEnd: "the iterator is at the end of its container", ir.Finds: "the iterator is at the end of its container",
}

func register(r *symex.Run, census *evidence.Census) {
	r.Hooks.Contract.Add(func(s *symex.State, c symex.Clause) bool {
		if !isBroken(r, s, c) {
			if lapse := census.LapseAt(r.Site()); lapse != nil && !r.InPartition() {
				suppose(r, r.Trial(s), c, lapse)
			}
			return true
		}
		r.Report(s, symex.Violation{Rule: id, Detail: complaints[c.Kind], IsPrivate: true})
		return false
	})
}

// suppose reports a lapse, unless the path knows that there is something.
func suppose(r *symex.Run, s *symex.State, c symex.Clause, lapse *evidence.Lapse) {
	if c.Kind == ir.Finds && r.IsObject(c.Subject) || c.Kind != ir.Finds && !r.Assume(s, c.Subject, 1, symex.Truths[1]) {
		return
	}
	v := symex.Violation{Rule: id, Site: lapse.Use, Source: lapse.Use, Detail: complaints[c.Kind], Assumed: symex.SupposedNull | symex.Requested, Since: r.Clock, IsPrivate: true}
	v.Evidence = func(f *symex.Fault) symex.Evidence {
		f.Points, f.Grounds = lapse.Signs.Points(), lapse.Grounds
		f.Assumed &^= symex.GuessedValue | symex.AskedTwice
		return evidence.Weighed
	}
	r.Report(s, v)
}

func isBroken(r *symex.Run, s *symex.State, c symex.Clause) bool {
	switch c.Kind {
	case ir.NotEmpty, ir.Engaged:
		isEmpty := r.Concretize(s, c.Subject, 1, symex.MaxDepth)
		return isEmpty.IsConst() && isEmpty.Off != 0
	case ir.NotEnd: // a node is a block of its own, while the end lies in the container
		return r.IsObject(c.Subject) && (c.Subject.Off != 0 || r.Symbols[c.Subject.Sym].IsLocal || r.GlobalOf(c.Subject) != 0)
	}
	return false
}

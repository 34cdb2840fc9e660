package outofrange

import (
	_ "embed"
	"fmt"
	"math"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
)

const id = "index-out-of-range"

//go:embed example.txtar
var archive string

const causes = 1<<symex.NotFound | 1<<symex.Short | 1<<symex.Measured | 1<<symex.Reaches

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "An index or a slice bound is out of range.",
	Help: "A search can give -1, a split can give one part, a regular expression can fail to match, and a test of a length can be off by one. " +
		"Go then panics. Test the index or the length first, or use strings.Cut.",
	Archive: archive,

	Causes:   causes,
	Origins:  causes,
	Register: register,
	Message:  message,
}

const bits = 64

func register(r *symex.Run, census *evidence.Census) {
	r.Hooks.Bound.Add(func(s *symex.State, b symex.Bound) bool {
		if r.InLibrary() || r.IsRecovered(s) {
			return true
		}
		switch holds, overrun := r.Concretize(s, b.Holds, 1, symex.MaxDepth), census.OverrunAt(r.Site()); {
		case overrun != nil && holds != symex.Number(1):
			suppose(r, r.Trial(s), b, overrun)
		case holds.IsConst() && holds.Off == 0:
			index, length := r.Concretize(s, b.Index, bits, symex.MaxDepth), r.Concretize(s, b.Length, bits, symex.MaxDepth)
			if index.IsConst() && length.IsConst() {
				r.Report(s, symex.Violation{Rule: id, Detail: fmt.Sprintf("it is %d, and the length is %d", index.Off, length.Off)})
			}
		}
		return true
	})
}

// suppose reports a check if the path lets it fail as the evidence says.
func suppose(r *symex.Run, s *symex.State, b symex.Bound, o *evidence.Overrun) {
	chosen, width, set := b.Holds, uint8(1), symex.Truths[0]
	switch o.Cause.Kind {
	case symex.NotFound:
		chosen, width, set = b.Index, bits, symex.Between(math.MinInt64, -1)
	case symex.Short, symex.Measured:
		chosen, width, set = symex.Value{Sym: b.Length.Sym}, bits, symex.Between(int64(o.Cause.Arg), int64(o.Cause.Arg))
	}
	if !b.Length.IsConst() || width == 1 || o.Cause.Kind == symex.NotFound {
		if !r.Assume(s, chosen, width, set) {
			return
		}
	}
	if !r.Assume(s, b.Holds, 1, symex.Truths[0]) {
		return
	}
	v := symex.Violation{Rule: id, Evidence: func(f *symex.Fault) symex.Evidence {
		f.Points, f.Grounds = evidence.Plain, []symex.Event{o.Cause}
		if o.Cause.Kind == symex.Reaches { // the opaque branch on the index is the evidence itself
			f.Assumed &^= symex.ChosenTwice
		}
		return evidence.Weighed
	}}
	if !o.IsProvable || r.GradeIn(s, b.Holds).IsOpaque() {
		v.Assumed, v.Source = symex.SupposedNull|symex.Requested, r.Site()
	}
	r.Report(s, v)
}

func message(w *check.Wording) string {
	if w.Detail != "" {
		return "the index" + w.Is() + "out of range: " + w.Detail
	}
	return "the index" + w.Is() + "out of range" + w.Reason
}

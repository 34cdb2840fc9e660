package check

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// maxSuppositions bounds the states of one run in which one value is supposed to be null.
const maxSuppositions = 2

// A supposer tries out suspicions in the starting function: it supposes that the value is null, in a partition.
type supposer struct {
	*symex.Run
	tried map[*evidence.Suspicion]int
}

// Suppose has a run try out the suspicions of some kinds.
func Suppose(r *symex.Run, census *evidence.Census, kinds ...evidence.SourceKind) {
	p := &supposer{r, map[*evidence.Suspicion]int{}}
	r.Hooks.Begin = append(r.Hooks.Begin, func(*symex.State, []symex.Value) {
		clear(p.tried)
		for _, suspicion := range census.In(r.Start) {
			if slices.Contains(kinds, suspicion.Kind) {
				r.After(suspicion.Last(), func(s *symex.State) { p.try(s, suspicion) })
			}
		}
	})
}

func (p *supposer) try(s *symex.State, suspicion *evidence.Suspicion) {
	v := p.Operand(s, suspicion.At.Index, 64)
	if suspicion.IsReferent && !v.IsConst() {
		v = p.Load(s, v, p.Prog.PointerBits, 0)
	}
	if p.tried[suspicion] < maxSuppositions && p.mayBeNull(s, v, suspicion) {
		p.tried[suspicion]++
		p.Suppose(s, symex.Supposition{Reason: suspicion, IsPrime: suspicion.Reaches(evidence.Likely)}, func(t *symex.State) (symex.Value, bool) { return p.makeNull(t, v, suspicion) })
	}
}

// mayBeNull reports whether a path leaves that open.
func (p *supposer) mayBeNull(s *symex.State, v symex.Value, suspicion *evidence.Suspicion) bool {
	sym := &p.Symbols[v.Sym]
	switch {
	case v.IsConst():
		return false
	case suspicion.MayRunOut && p.IsObject(v):
		return true
	case suspicion.Kind == evidence.Element:
		return sym.Grade.IsOpaque()
	}
	return v.Off == 0 && sym.Grade.IsOpaque() && p.MayBeNull(s, v)
}

func (p *supposer) makeNull(s *symex.State, v symex.Value, suspicion *evidence.Suspicion) (null symex.Value, ok bool) {
	f, status := p.Frame.Func, suspicion.Status
	cause, isZero := symex.Event{Kind: symex.MayBeNull}, v
	switch suspicion.Kind {
	case evidence.Cast:
		cause = symex.Event{Kind: symex.CastFails, Cast: f.Casts[f.Def(suspicion.At.Index).Imm], IsSupposed: true}
	case evidence.Status:
		if cause.Kind = symex.Fails; !p.fail(s, status) {
			return null, false
		}
	case evidence.Result:
		if status != ir.None && p.Frame.Slot[status] != 0 && !p.Assume(s, p.Operand(s, status, 64), 64, symex.Truths[0]) {
			return null, false
		}
	case evidence.Element:
		isZero = p.Load(s, v, 1, 0)
	}
	if !p.Assume(s, isZero, p.Symbols[isZero.Sym].Bits, symex.Truths[0]) {
		return null, false
	}
	null = p.MarkNull(s, v, cause)
	p.Records[null.Trace].Site = suspicion.At
	p.Replace(s, v, null)
	return null, true
}

// fail makes the status of a call say that it has failed, if it can.
func (p *supposer) fail(s *symex.State, status ir.Value) bool {
	in := p.Frame.Func.Def(status)
	if p.Frame.Slot[status] == 0 {
		return true
	} else if in.Bits == 1 {
		return p.Assume(s, p.Operand(s, status, 1), 1, symex.Truths[0])
	}
	failure := p.Atom(symex.Lost, in.Bits)
	p.Symbols[failure.Sym].NotNull = true
	p.Set(s, status, failure)
	return true
}

// Explain adds its evidence to a violation, if the null is one that has been supposed.
func Explain(r *symex.Run, v *symex.Violation) bool {
	s, isSupposed := r.Reason().(*evidence.Suspicion)
	if !isSupposed {
		return false
	}
	v.IsPrivate = true // what is not followed can have seen it only if it was passed that
	slip := s.SlipAt(r.Outermost().At)
	v.Evidence = func(f *symex.Fault) symex.Evidence {
		f.Points, f.Grounds = slip.Signs.Points(), s.Grounds()
		return evidence.Weighed
	}
	// The users of a library may call any function that it exports.
	if isOpen := !r.Prog.Managed && len(r.Prog.Main) == 0 && r.Prog.Symbols[r.Start].Exported; !s.MayRunOut && !isOpen {
		v.Source = s.At
	}
	return true
}

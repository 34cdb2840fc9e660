package symex

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A run's states cover all paths of its function, so what none of them does is refuted for that start.
// These notes say what is left open.

type note struct {
	kind noteKind
	site ir.Site
}

type noteKind uint8

const (
	doubtedNote noteKind = iota
	succeededNote
	skippedNote
	skippedCallNote
	unsettledNote
)

// isNews reports whether something is yet to be put in the result.
func (r *Run) isNews(kind noteKind, site ir.Site) bool {
	if r.muted || r.partition != nil || r.noted[note{kind, site}] {
		return false
	}
	r.noted[note{kind, site}] = true
	return true
}

// Doubt records that an instruction was reached in a state in which it may fault.
func (r *Run) Doubt(site ir.Site) {
	if !r.IsRecovered(nil) && r.isNews(doubtedNote, site) {
		r.result.Doubted = append(r.result.Doubted, site)
	}
}

func (r *Run) noteSucceeded() {
	if r.isNews(succeededNote, r.Site()) {
		r.result.Succeeded = append(r.result.Succeeded, r.Site())
	}
}

func (r *Run) noteSkipped(fn ir.Sym) {
	if r.candidates.Below(fn) && r.isNews(skippedNote, ir.Site{Func: fn}) {
		r.result.Skipped = append(r.result.Skipped, fn)
	}
}

func (r *Run) noteSkippedCall(d *encode.Dynamic) {
	if d != nil && r.isNews(skippedCallNote, r.Site()) {
		r.result.SkippedCalls = append(r.result.SkippedCalls, d)
	}
}

// noteUnsettled records that the calls under way have met an opaque branch, so this run does not
// refute what is likely in those functions.
func (r *Run) noteUnsettled() {
	for fr := r.Frame; fr != nil && !fr.isUnsettled && r.partition == nil; fr = fr.Caller {
		if fr.isUnsettled = true; !fr.Func.Library && r.isNews(unsettledNote, ir.Site{Func: fr.Sym}) {
			r.result.Unsettled = append(r.result.Unsettled, fr.Sym)
		}
	}
}

func (r *Run) noteCut() {
	if !slices.Contains(r.result.Cut, r.Frame.Sym) {
		r.result.Cut = append(r.result.Cut, r.Frame.Sym)
	}
}

// doubtSources notes the values that may be supposed null, and that the path has not worked out, once it is past their instruction.
func (r *Run) doubtSources(s *State, next ir.Value) {
	fr := r.Frame
	for v := next - 1; v > 0 && fr.Func.Instrs[next].Op != ir.OpResult; v-- {
		if value := r.Operand(s, v, 64); fr.isSource[v] && !r.IsObject(value) && (value.IsConst() || r.MayBeNull(s, value) || r.Symbols[value.Sym].Kind == SlotSymbol) {
			r.Doubt(ir.Site{Func: fr.Sym, Index: v})
		}
		if fr.Func.Instrs[v].Op != ir.OpResult {
			break
		}
	}
}

package symex

import (
	"slices"
)

// maxStates bounds the states at one point. The last ones are joined.
const maxStates = 24

// Where states have to be joined again and again, keeping many of them proves little. So the bound falls.
const (
	forcedPerState = 32
	minStates      = 4
)

// MaxCases bounds them while a function is summarised.
const MaxCases = 6

// merge joins the states that only opaque branches tell apart, and those that are the same but
// for the input that led to them.
func (r *Run) merge(states []*State, at junction) []*State {
	limit := max(maxStates-r.Frame.forced/forcedPerState, minStates)
	if r.keepsCases {
		limit = MaxCases
	}
	if r.Exhausted() {
		limit = 2
	}
	out := states[:0]
	for _, s := range states {
		if r.givesUp() {
			return nil
		}
		for i := len(out) - 1; i >= 0; i-- {
			t := out[i]
			if t.throwing != s.throwing {
				continue
			}
			x, y := divergence(s.path, t.path)
			r.Steps += int(s.path.len()+t.path.len()-x.len()-y.len()) / 8
			if s.supposesFailure != t.supposesFailure && x != nil && y != nil && x.grade.IsOpaque() {
				if t.supposesFailure {
					s, t = t, s
					out[i] = t
				}
				s.End()
				break
			}
			opaque := x == nil || y == nil || r.isJoinedAt(x)
			twins := !opaque && s.path.parent == t.path.parent && r.alike(s, t, at.live)
			isForced := !opaque && !twins
			if isForced && len(out) < limit {
				continue
			}
			if isForced && r.partition != nil && r.partition.isExact { // it need not cover all paths
				r.parkExact(s, at, 1)
				s.End()
				break
			}
			if !twins {
				r.keepApart(t, s, at)
			}
			if r.join(t, s, at.live, twins); isForced {
				t.isBlurred = true
				r.Frame.forced++
				r.cutShort()
			}
			s, out = t, slices.Delete(out, i, i+1)
			i = len(out)
		}
		if r.Steps += len(out); !s.Dead {
			out = append(out, s)
		}
	}
	return out
}

// isJoinedAt reports whether the sides of a branch are joined where they meet. A summary has a case for each
// side of a branch on what its callers may know.
func (r *Run) isJoinedAt(c *choice) bool {
	return c.grade == Lost || c.grade == Contextual && (!r.keepsCases || r.partition != nil || r.Frame.loop != nil)
}

// alike reports whether two states have the same registers and memory.
func (r *Run) alike(a, b *State, live []int32) bool {
	same := a.Exception == b.Exception && a.Handling == b.Handling && a.Threads == b.Threads && a.guard == b.guard
	eachRegister(a, live, func(i int32) { same = same && sameValue(a.regs[i], b.regs[i]) })
	return same && differences(&a.objects, &b.objects, func(_ int32, x, y *Object) bool {
		return x != nil && y != nil && x.Ended == y.Ended && x.HasEscaped == y.HasEscaped && x.isOnlyIndexed == y.isOnlyIndexed && slices.EqualFunc(x.Cells, y.Cells, sameCell)
	})
}

func eachRegister(s *State, live []int32, visit func(int32)) {
	if live == nil {
		for i := range s.regs {
			visit(int32(i))
		}
	}
	for _, i := range live {
		visit(i)
	}
}

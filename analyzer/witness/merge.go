package witness

import (
	"cmp"
	"slices"
)

// maxStates bounds the states at one point. The last ones are joined.
const maxStates = 24

func (r *run) stateLimit() int {
	if r.horizon > 0 || r.look.isOn && r.frame.caller == nil {
		return maxProbeStates
	}
	return maxStates
}

// merge joins the states that only opaque branches tell apart, and those that are the same but
// for the input that led to them. live lists the registers that matter; nil means all.
func (r *run) merge(states []*state, live []int32) []*state {
	limit := r.stateLimit()
	if r.exhausted() && !r.look.isOn {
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
			r.steps += int(s.path.len()+t.path.len()-x.len()-y.len()) / 8
			if s.isConjured != t.isConjured && x != nil && y != nil && x.grade.isOpaque() {
				if t.isConjured {
					s, t = t, s
					out[i] = t
				}
				s.end()
				break
			}
			opaque := x == nil || y == nil || x.grade.isOpaque()
			twins := !opaque && s.path.parent == t.path.parent && r.alike(s, t, live)
			if !opaque && !twins && len(out) >= limit && r.horizon > 0 {
				r.isClipped = true
				continue
			}
			if opaque && len(out) < limit && r.keepsApart(s, t, live, cmp.Or(x, y)) {
				continue
			}
			if opaque || twins || len(out) >= limit {
				r.result.Exhausted = r.result.Exhausted || !opaque && !twins
				r.join(t, s, live, twins)
				s, out = t, slices.Delete(out, i, i+1)
				i = len(out)
			}
		}
		r.steps += len(out)
		if !s.dead && (len(out) < limit || r.horizon == 0) {
			out = append(out, s)
		}
	}
	return out
}

// alike reports whether two states have the same registers and memory.
func (r *run) alike(a, b *state, live []int32) bool {
	same := a.exception == b.exception && a.handling == b.handling && a.threads == b.threads && a.passedGuard == b.passedGuard
	eachRegister(a, live, func(i int32) { same = same && sameValue(a.regs[i], b.regs[i]) })
	return same && differences(&a.objects, &b.objects, func(_ int32, x, y *object) bool {
		return x != nil && y != nil && x.ended == y.ended && x.shared == y.shared && slices.EqualFunc(x.cells, y.cells, sameCell)
	})
}

func eachRegister(s *state, live []int32, visit func(int32)) {
	if live == nil {
		for i := range s.regs {
			visit(int32(i))
		}
	}
	for _, i := range live {
		visit(i)
	}
}

package witness

import (
	"hash/maphash"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Where input multiplies the paths past the budget, their states are joined and prove nothing. Probes
// then look at the paths with one round of each loop, with two, and so on. They leave paths out, so
// they only add faults: nothing is refuted by them.

const (
	probeFactor     = 3 // how many times its budget a search may spend on probes
	firstProbeShare = 10
	maxProbeStates  = 200
	maxLookalikes   = 2
)

// probe adds what the probes of a function find to the result of its search.
func (r *run) probe(result *Result, steps int) {
	for horizon := 1; horizon <= maxFreeRounds && steps > 0; horizon += 1 + horizon/4 {
		// A program that is too large for the first has no use for the others.
		r.search(r.Search, r.start, mode{horizon: horizon, steps: max(steps/[...]int{1, firstProbeShare}[ir.Bool(horizon == 1)], 1)})
		for _, f := range r.result.Faults {
			isKnown := func(other Fault) bool { return other.Certain && f.repeats(&other) }
			if f.Certain && !slices.ContainsFunc(result.Faults, isKnown) {
				result.Faults = append(result.Faults, f)
			}
		}
		if result.Steps, steps = result.Steps+r.steps, steps-r.steps; !r.isClipped || r.gaveUp {
			break
		}
	}
}

var outlineSeed = maphash.MakeSeed()

// variety thins out the states of a probe at the head of a loop, where many rounds change nothing.
// It keeps a few with each outline: the same constants and the same links between live objects.
func (r *run) variety(states []*state) []*state {
	if r.horizon == 0 || len(states) <= maxStates/2 {
		return states
	}
	seen := map[uint64]int{}
	return slices.DeleteFunc(states, func(s *state) bool {
		var h maphash.Hash
		h.SetSeed(outlineSeed)
		names := map[term]int{} // objects go by the order in which they turn up
		add := func(at int64, v value) {
			if kind := r.symbols[v.sym].kind; kind == objectSymbol && names[v.sym] == 0 {
				names[v.sym] = -1 - len(names)
			} else if kind == globalSymbol || kind == literalSymbol {
				names[v.sym] = int(v.sym)
			} else if !v.isConst() && kind != objectSymbol {
				return
			}
			maphash.WriteComparable(&h, [4]int64{at, int64(names[v.sym]), v.off, int64(min(r.endedBy(s, v), 1))})
		}
		eachRegister(s, r.frame.live[r.frame.loop.header], func(i int32) { add(int64(i), s.regs[i]) })
		differences(&s.objects, new(table[object]), func(_ int32, obj, _ *object) bool {
			for _, c := range obj.cells {
				add(c.off, c.val)
			}
			r.steps += 1 + len(obj.cells)/2
			return true
		})
		seen[h.Sum64()]++
		r.isClipped = r.isClipped || seen[h.Sum64()] > maxLookalikes
		return seen[h.Sum64()] > maxLookalikes
	})
}

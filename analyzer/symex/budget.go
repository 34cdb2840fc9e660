package symex

import "github.com/pegaa/pegaa/frontend/ir"

// Budgets say how many steps a run may spend on following calls, by where it starts. An instruction is
// one step. Zero stands for the default.
type Budgets struct {
	Main  int `toml:"main"`
	Entry int `toml:"entry"` // a root that gets nothing but input
	Root  int `toml:"root"`
	Inner int `toml:"inner"`
}

const (
	// Each block brings steps for its own instructions, so that no cost before it, or in a callee, hides a fault in it.
	ownReserve        = 4_000
	ownBudgetPerInstr = 100

	// Near a prime suspect, each block of the starting function gets some steps for its calls,
	// whatever those before it have used. Calls with opaque arguments get none of them.
	blockBudget = 8_000
	primeBudget = 600_000

	// overrun is how far past the largest budget a run may go to finish its functions.
	overrun = 2_000_000

	// What a run does not know is far more likely to use up a budget than to prove anything.
	freeCost   = 10
	opaqueCost = 100
)

// Exhausted reports whether the running function has to get coarser.
func (r *Run) Exhausted() bool {
	fr := r.Frame
	return fr != nil && r.Steps > fr.reserve && r.Steps > fr.ownLimit
}

// cutShort records that the run has lost precision for want of steps.
func (r *Run) cutShort() { r.result.IsCutShort = true }

// givesUp reports whether the run has gone so far past its budget that even coarse steps are
// too many. The states that are under way then get no further.
func (r *Run) givesUp() bool {
	if r.Steps > r.lastStep && !r.gaveUp {
		r.gaveUp, r.result.IsCutShort, r.result.Cut = true, true, append(r.result.Cut, r.Start)
	}
	return r.gaveUp
}

// fundBlock gives the running function the steps for a block that it has not been in before.
func (r *Run) fundBlock(b ir.BlockID) {
	if fr := r.Frame; b >= fr.funded && (r.Steps < r.lastStep/4*3 || r.partition != nil) {
		fr.funded, fr.ownLimit = b+1, max(fr.ownLimit, r.Steps+ownReserve)+ownBudgetPerInstr*int(fr.weights[b])
	}
	r.replenish()
}

func (r *Run) replenish() {
	if fr := r.Frame; fr.Caller == nil && r.Steps < primeBudget && r.partition == nil && !r.isSummarising && r.candidates.NearPrime(fr.Sym) {
		fr.reserve = max(fr.reserve, r.Steps+blockBudget)
	}
}

// allowance returns how many steps a callee may take, which leaves some for the calls after it.
func (r *Run) allowance(opaque bool) int {
	left := max(r.Frame.reserve-r.Steps, 0)
	if opaque {
		left = max(r.Frame.limit-r.Steps, 0)
	}
	switch n := r.Frame.bigCalls; {
	case n <= 1 && r.Frame.loop == nil:
		return left - left/16
	case n <= 3:
		return left - left/4
	case n <= 12:
		return left / 2
	}
	return left / 4
}

package symex

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Trace partitioning. A join covers all paths, but forgets that one of them has freed an object or has
// a null. So where a checker's attribute differs, a copy of that side goes on by itself, as a partition.
//
// Partitions only add faults: nothing is refuted by them, so any of them may be dropped. They wait until
// the other states have left the function, and spend steps of their own. What the other states find is
// therefore the same with them and without.

// A partition is what the states that descend from one such copy share.
type partition struct {
	subject  Value // for whose sake it is kept
	partedAt int32 // 0 while it is provisional
	rank     int
	// isExact says that only input has parted it from the others. It is then after any fault.
	isExact bool
	reason  any // for which a checker has asked for it, if one has; it then has steps of its own
	isPrime bool
}

// concerns reports whether a fault with some subject is one that a partition, or a nil one, looks for.
func (p *partition) concerns(r *Run, subject Value) bool {
	return p == nil || p.isExact || r.isSame(p.subject, subject)
}

// InPartition reports whether the running states are those of one.
func (r *Run) InPartition() bool { return r.partition != nil }

// Reason returns why a checker has asked for the running partition, or nil.
func (r *Run) Reason() any {
	if r.partition == nil {
		return nil
	}
	return r.partition.reason
}

// IsConcerned reports whether the running states look for faults of some subject.
func (r *Run) IsConcerned(subject Value) bool { return r.partition.concerns(r, subject) }

// partitions are the accounts of one run.
type partitions struct {
	spent        int
	likely, sure int             // the steps that are left for partitions that are not exact, and for those that are
	tested       []Trace         // the nulls that only the running ones have tested
	outlines     map[uint64]bool // of the exact ones so far
}

const (
	maxParked          = 12  // in one frame, of those that are not exact
	maxExactParked     = 400 // and of those that are
	maxExactRounds     = 12
	maxPartitionDepth  = 4 // of the frames that part from the others at opaque branches
	partitionsBudget   = 12_000
	requestedBudget    = 8_000
	primeRequestBudget = 100_000
	partitionBudget    = 1_500 // of one, in one frame; a fault that is far from its cause is rarely real
)

func (p *partitions) fund(budget int) { p.likely, p.sure = partitionsBudget, budget }

func (p *partitions) fundsFor(isExact bool) *int {
	if isExact {
		return &p.sure
	}
	return &p.likely
}

// A parked state waits at an instruction for the others to leave its function.
type parked struct {
	resumption
	block ir.BlockID
}

// A junction is where states meet: the start of a block, an instruction after a call, or the end of the function.
type junction struct {
	block ir.BlockID
	at    ir.Value // None for the start of the block
	live  []int32  // the registers that matter; nil for all
}

// The blocks of other junctions.
const (
	exit    ir.BlockID = -1 // the end of the function
	nowhere ir.BlockID = -2 // no state could go on from there
)

// keepApart parks copies of two states that are about to be joined, for what the checkers would lose.
func (r *Run) keepApart(a, b *State, at junction) {
	x, y := divergence(a.path, b.path)
	if x == nil || y == nil || at.block == nowhere || r.muted || r.partitions.likely+r.partitions.sure <= 0 {
		return
	}
	isExact := !x.grade.IsOpaque() && (r.partition == nil || r.partition.isExact)
	isNested := r.partition != nil && !isExact
	if !isExact && (x.side.isLibrarys || r.Depth > maxPartitionDepth) || isNested && (r.partition.partedAt != 0 || r.partition.isExact) || *r.partitions.fundsFor(isExact) <= 0 {
		return
	}
	for _, pair := range [...][2]*State{{a, b}, {b, a}} {
		m := Meeting{Run: r, Mine: pair[0], Theirs: pair[1], InCallee: x.depth > 1, firstNew: x.newest}
		if m.Mine.supposesFailure || m.Mine.unproven || m.Mine.guard == stoppingGuard {
			continue
		}
		if !isExact {
			r.parkDistinct(&m, at)
		} else if len(m.distinctions(at.live)) > 0 {
			r.parkExact(m.Mine, at, 0)
		} else if r.inLoop() || r.activeCalls(r.Frame.Sym) > 1 { // it may lead to a fault in a later round
			r.parkExact(m.Mine, at, 1)
		}
	}
}

// parkDistinct parks a copy of the first state of a meeting for each subject that it differs in.
func (r *Run) parkDistinct(m *Meeting, at junction) {
	for _, d := range m.distinctions(at.live) {
		if r.partition.concerns(r, d.subject) {
			r.park(r.fork(m.Mine, &partition{subject: d.subject, rank: d.rank, partedAt: r.Tick() * int32(ir.Bool(d.kind != Provisional))}), at)
		}
	}
}

// fork returns a copy of a state in a new partition. It costs the others nothing.
func (r *Run) fork(s *State, p *partition) *State {
	steps := r.Steps
	c := r.snapshot(s)
	c.partition, r.Steps = p, steps
	return c
}

// parkExact parks a copy of a state that only input has led to, unless one like it has been.
func (r *Run) parkExact(s *State, at junction, rank int) {
	if at.block == nowhere || s.unproven || s.isBlurred || s.guard != noGuard || r.muted || r.partitions.sure <= 0 || s.rounds > maxExactRounds || len(r.Frame.parked) >= maxExactParked {
		return
	}
	if r.partitions.outlines == nil {
		r.partitions.outlines = map[uint64]bool{}
	}
	if outline := r.outline(s, at); !r.partitions.outlines[outline] {
		r.partitions.outlines[outline] = true
		r.park(r.fork(s, &partition{isExact: true, rank: rank}), at)
	}
}

// park leaves a partition's state in the running frame. Past the bound, the least interesting one is dropped.
func (r *Run) park(s *State, at junction) {
	fr := r.Frame
	fr.parked = append(fr.parked, parked{resumption{s, at.at}, at.block})
	worst, count := -1, 0
	for i, p := range fr.parked {
		if !p.partition.isExact && p.partition.reason == nil {
			if count++; worst < 0 || p.partition.rank >= fr.parked[worst].partition.rank {
				worst = i
			}
		}
	}
	if count > maxParked {
		fr.parked = slices.Delete(fr.parked, worst, worst+1)
	}
}

// runPartitions takes each parked state to the end of the running function, and returns those that get there.
func (r *Run) runPartitions() (done []*State) {
	fr := r.Frame
	for len(fr.parked) > 0 {
		next := 0
		for i, p := range fr.parked {
			if best := fr.parked[next]; cmp.Or(cmp.Compare(p.rounds, best.rounds), cmp.Compare(p.partition.rank, best.partition.rank)) < 0 {
				next = i
			}
		}
		p := fr.parked[next]
		if fr.parked = slices.Delete(fr.parked, next, next+1); p.partition.reason != nil || *r.partitions.fundsFor(p.partition.isExact) > 0 {
			done = append(done, r.runPartition(p)...)
		}
	}
	return done
}

// runPartition runs one parked state as if it were all there is, and then restores the run's accounts.
func (r *Run) runPartition(p parked) []*State {
	fr, funds := r.Frame, r.partitions.fundsFor(p.partition.isExact)
	steps, lastStep, gaveUp, states, outer, result, tested := r.Steps, r.lastStep, r.gaveUp, r.states, r.partition, r.result, len(r.partitions.tested)
	if p.partition.reason != nil {
		funds = new([...]int{requestedBudget, primeRequestBudget}[ir.Bool(p.partition.isPrime)])
	}
	budget, own := min(*funds, partitionBudget), 0
	if p.partition.isExact || p.partition.reason != nil {
		budget, own = min(*funds, r.budgets.Root), ownBudgetPerInstr*fr.weight
	}
	r.partition, r.states, r.gaveUp, r.lastStep = p.partition, []*State{p.State}, false, steps+min(*funds, budget+own)
	fr.limit, fr.reserve, fr.ownLimit, fr.funded, fr.done = steps+budget, steps+budget, r.lastStep, ir.BlockID(len(fr.Func.Blocks)), nil
	r.Steps += 10 + len(p.regs)/8
	r.runFrom(p)
	done := r.finish()

	for _, t := range r.partitions.tested[tested:] {
		r.Records[t].testedAt = 0
	}
	r.partitions.tested = r.partitions.tested[:tested]
	r.partitions.spent, *funds = r.partitions.spent+r.Steps-steps, *funds-(r.Steps-steps)
	r.Steps, r.lastStep, r.gaveUp, r.states, r.partition, r.result = steps, lastStep, gaveUp, states, outer, result
	return done
}

// runFrom takes a state from the middle of the running function to its end.
func (r *Run) runFrom(p parked) {
	fr, blocks, next := r.Frame, r.Frame.Func.Blocks, p.block
	switch fr.isResumed = true; {
	case p.block == exit:
		fr.done = append(fr.done, p.State)
		return
	case p.at == ir.None:
		fr.waiting[p.block] = append(fr.waiting[p.block], p.State)
	case p.throwing:
		fr.block, fr.At, next = p.block, p.at-1, p.block+1
		r.unwind(p.State)
	default:
		fr.block, fr.work, next = p.block, append(fr.work, p.resumption), p.block+1
		r.runBlock(p.block, nil)
	}
	// It finishes the round of each loop that it is in, and then enters that loop anew.
	for header := next - 1; header >= 0; header-- {
		if end := blocks[header].LoopEnd; end > p.block {
			r.runBlocks(next, end)
			r.runBlocks(header, end)
			next = end
		}
	}
	r.runBlocks(next, ir.BlockID(len(blocks)))
	clear(fr.waiting) // in a loop with several entries, some never run
}

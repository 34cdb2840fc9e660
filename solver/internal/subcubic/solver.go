package subcubic

import (
	"context"

	"github.com/bits-and-blooms/bitset"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/peg"
)

// A Solver solves one graph after another, and reuses its scratch memory.
type Solver struct {
	memoryOnly, fastSets bool

	graph    *peg.Graph
	sources  flat.Lists[int32] // the targets of each vertex's ā edges
	facts    [states]matrix
	worklist []fact
	pool     rowPool
	work     peg.Work
}

// New returns a solver, which skips Algorithm 2 if memoryOnly is set, and tests
// candidates one at a time unless fastSets is.
func New(memoryOnly, fastSets bool) *Solver {
	return &Solver{memoryOnly: memoryOnly, fastSets: fastSets}
}

// Solve returns the relations of g. They do not refer to g or to the solver.
func (s *Solver) Solve(ctx context.Context, g *peg.Graph) (peg.Solution, error) {
	s.start(g)
	if err := s.findMemoryAliases(ctx); err != nil {
		return peg.Solution{}, err
	}
	memory := s.facts[stateM]
	solution := peg.Solution{Memory: memory, MemoryPairs: memory.count()}
	if !s.memoryOnly {
		value, err := s.findValueAliases(ctx)
		if err != nil {
			return peg.Solution{}, err
		}
		solution.Value, solution.ValuePairs = value, value.count()
	}
	solution.Work = s.work
	return solution, nil
}

func (s *Solver) start(g *peg.Graph) {
	s.graph, s.work, s.worklist = g, peg.Work{}, s.worklist[:0]
	for _, m := range s.facts[stateV1:] {
		s.pool.release(m)
	}
	s.pool.resize(uint(g.Size))
	s.facts[stateM].rows = make([]*bitset.BitSet, g.Size)
	for st := stateV1; st < states; st++ {
		s.facts[st].rows = flat.Zeroed(s.facts[st].rows, int(g.Size))
	}

	s.sources.Reset(int(g.Size))
	for _, x := range g.Assign.All() {
		s.sources.Count(x)
	}
	s.sources.Allocate()
	for y := range g.Size {
		for _, x := range g.Assign.Of(y) {
			s.sources.Add(x, y)
		}
	}
}

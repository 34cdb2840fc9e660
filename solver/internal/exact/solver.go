package exact

import (
	"cmp"
	"context"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/overlap"
	"github.com/pegaa/pegaa/solver/internal/peg"
	"github.com/pegaa/pegaa/solver/origins"
)

// A Solver solves one graph after another in the same scratch memory.
type Solver struct {
	memoryOnly bool
	encoder
	filler  filler
	counter overlap.Counter

	family     *overlap.Family
	termLabels []overlap.Label
	setLabels  []overlap.Label
	shared     []peg.Edge // d edges to vertices that have several
}

// New returns a solver, which leaves out value aliases if memoryOnly is set.
func New(memoryOnly bool) *Solver {
	s := &Solver{memoryOnly: memoryOnly}
	s.engine = origins.New(nil)
	s.filler.engine = s.engine
	return s
}

// Solve returns the relations of g. They do not refer to g or to the solver.
func (s *Solver) Solve(ctx context.Context, g *peg.Graph) (peg.Solution, error) {
	s.reset(int(g.Size))
	s.encode(g)
	if err := s.filler.solve(ctx, g.Size); err != nil {
		return peg.Solution{}, err
	}
	stats := s.engine.Stats()
	solution := peg.Solution{Work: peg.Work{
		Items: int64(stats.Visits), PeakItems: int64(stats.PeakQueue),
		Words: int64(stats.Words), Checks: int64(stats.Sends),
	}}
	s.family = overlap.NewFamily(stats.Origins)
	s.termLabels = flat.Zeroed(s.termLabels, len(s.info))
	s.setLabels = flat.Zeroed(s.setLabels, stats.Sets+1)

	var err error
	solution.Memory, solution.MemoryPairs, err = s.relation(ctx, s.memoryLabels())
	if err == nil && !s.memoryOnly {
		solution.Value, solution.ValuePairs, err = s.relation(ctx, s.valueLabels())
	}
	return solution, err
}

func (s *Solver) relation(ctx context.Context, labels []overlap.Label) (peg.Relation, int64, error) {
	r := overlap.NewRelation(s.family, labels)
	pairs, err := s.counter.Count(ctx, r)
	return r, pairs, err
}

func (s *Solver) valueLabels() []overlap.Label {
	labels := make([]overlap.Label, s.graph.Size)
	for v := range labels {
		labels[v] = s.termLabel(s.vertices[v].value)
	}
	return labels
}

// memoryLabels labels each vertex with the origins of its d predecessors.
func (s *Solver) memoryLabels() []overlap.Label {
	labels := make([]overlap.Label, s.graph.Size)
	s.shared = s.shared[:0]
	for u := range s.graph.Size {
		for _, x := range s.graph.Deref.Of(u) {
			if s.vertices[x].pointers == 1 {
				labels[x] = s.termLabel(s.vertices[u].value)
			} else {
				s.shared = append(s.shared, peg.Edge{From: u, To: x})
			}
		}
	}
	slices.SortFunc(s.shared, func(a, b peg.Edge) int { return cmp.Compare(a.To, b.To) })
	var sets []origins.Set
	for i, e := range s.shared {
		sets = append(sets, s.engine.SetOf(s.node(s.vertices[e.From].value)))
		if i+1 == len(s.shared) || s.shared[i+1].To != e.To {
			labels[e.To] = s.setLabel(s.engine.Union(sets...))
			sets = sets[:0]
		}
	}
	return labels
}

func (s *Solver) termLabel(t term) overlap.Label {
	if t == noTerm {
		return overlap.Alone
	}
	if s.termLabels[t] == overlap.Unrelated {
		switch info := s.info[t]; {
		case !info.isConstant:
			s.termLabels[t] = s.setLabel(s.engine.SetOf(info.node))
		case info.origin == unmade:
			s.termLabels[t] = s.family.Private()
		default:
			s.termLabels[t] = overlap.Single(int32(info.origin))
		}
	}
	return s.termLabels[t]
}

func (s *Solver) setLabel(set origins.Set) overlap.Label {
	for int(set) >= len(s.setLabels) {
		s.setLabels = append(s.setLabels, overlap.Unrelated)
	}
	if s.setLabels[set] == overlap.Unrelated {
		s.setLabels[set] = s.family.Add(s.engine.Blocks(set))
	}
	return s.setLabels[set]
}

package solver_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/solver"
)

var rounds = flag.Int("rounds", 3000, "random graphs to compare with the naive solver")

var (
	engines   = []solver.Engine{solver.Origins, solver.Subcubic}
	relations = []solver.Relation{solver.Memory, solver.Value}
)

func everyMode() []solver.Options {
	var modes []solver.Options
	for _, o := range []solver.Options{{}, {Engine: solver.Subcubic}, {Engine: solver.Subcubic, NoFastSets: true}} {
		for i := range 4 {
			o.MemoryOnly, o.NoComponents = i&1 != 0, i&2 != 0
			modes = append(modes, o)
		}
	}
	return modes
}

// must is for calls whose arguments are known to be valid.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// differs compares every way of reading a relation with the wanted pairs.
func differs(r *solver.Result, rel solver.Relation, want pairs) error {
	var all, listed []solver.Edge
	for u := range solver.Vertex(len(want)) {
		var row []solver.Vertex
		for v := range solver.Vertex(len(want)) {
			if got := must(r.Alias(rel, u, v)); got != want[u][v] {
				return fmt.Errorf("Alias(%v, %d, %d) = %v", rel, u, v, got)
			}
			if want[u][v] {
				row, all = append(row, v), append(all, solver.Edge{From: u, To: v})
			}
		}
		if got := slices.Collect(must(r.Aliases(rel, u))); !slices.Equal(got, row) {
			return fmt.Errorf("Aliases(%v, %d) = %v, want %v", rel, u, got, row)
		}
	}
	for u, v := range must(r.Pairs(rel)) {
		listed = append(listed, solver.Edge{From: u, To: v})
	}
	if !slices.Equal(listed, all) {
		return fmt.Errorf("Pairs(%v) = %v, want %v", rel, listed, all)
	}
	if got := must(r.Count(rel)); got != int64(len(all)) {
		return fmt.Errorf("Count(%v) = %d, want %d", rel, got, len(all))
	}
	return nil
}

func checkEveryMode(t *testing.T, g *solver.Graph) {
	t.Helper()
	want := naive(g)
	for _, mode := range everyMode() {
		r := must(solver.Solve(t.Context(), g, mode))
		for _, rel := range relations {
			if rel == solver.Value && mode.MemoryOnly {
				continue
			}
			if err := differs(r, rel, want[rel]); err != nil {
				t.Fatalf("%v\noptions %+v\ngraph %v", err, mode, *g)
			}
		}
	}
}

func TestSmallRandomGraphsEqualTheGrammar(t *testing.T) {
	for seed := range uint64(*rounds) {
		rng := rand.New(rand.NewPCG(seed, 1))
		checkEveryMode(t, randomGraph(rng, 1+rng.IntN(26)))
	}
}

func TestSizesAroundWordBoundaries(t *testing.T) {
	for _, n := range []int{0, 63, 64, 65, 127, 128, 129} {
		for seed := range uint64(*rounds / 500) {
			checkEveryMode(t, randomGraph(rand.New(rand.NewPCG(seed, uint64(n))), n))
		}
	}
}

// sameRelations compares two results by counts and by a sample of rows.
func sameRelations(t *testing.T, got, want *solver.Result) {
	t.Helper()
	n := solver.Vertex(want.Stats().Vertices)
	for _, rel := range relations {
		if a, b := must(got.Count(rel)), must(want.Count(rel)); a != b {
			t.Fatalf("%d %v pairs, want %d", a, rel, b)
		}
		for u := solver.Vertex(0); u < n; u += 1 + n/100 {
			a, b := slices.Collect(must(got.Aliases(rel, u))), slices.Collect(must(want.Aliases(rel, u)))
			if !slices.Equal(a, b) {
				t.Fatalf("the %v aliases of %d are %v, want %v", rel, u, a, b)
			}
		}
	}
}

// These graphs are too large for the naive solver, and have sets of many blocks.
func TestEnginesAgreeOnLargerGraphs(t *testing.T) {
	for seed := range uint64(*rounds / 150) {
		rng := rand.New(rand.NewPCG(seed, 3))
		g := randomGraph(rng, 300+rng.IntN(900))
		sameRelations(t,
			must(solver.Solve(t.Context(), g, solver.Options{})),
			must(solver.Solve(t.Context(), g, solver.Options{Engine: solver.Subcubic})))
	}
}

// copies returns n disjoint copies of g.
func copies(g *solver.Graph, n int) *solver.Graph {
	all := &solver.Graph{Vertices: n * g.Vertices}
	for i := range n {
		moved := func(to, edges []solver.Edge) []solver.Edge {
			by := solver.Vertex(i * g.Vertices)
			for _, e := range edges {
				to = append(to, solver.Edge{From: e.From + by, To: e.To + by})
			}
			return to
		}
		all.Assignments = moved(all.Assignments, g.Assignments)
		all.Dereferences = moved(all.Dereferences, g.Dereferences)
	}
	return all
}

func TestWorkersChangeNothing(t *testing.T) {
	const n = 10000
	g := copies(figure4(), n)
	for _, engine := range engines {
		one := must(solver.Solve(t.Context(), g, solver.Options{Engine: engine, Workers: 1}))
		many := must(solver.Solve(t.Context(), g, solver.Options{Engine: engine, Workers: 5}))
		sameRelations(t, many, one)
		if one.Stats() != many.Stats() {
			t.Errorf("%v: %+v with five workers, %+v with one", engine, many.Stats(), one.Stats())
		}
		if got := must(many.Count(solver.Value)); got != 30*n || many.Stats().Components != n {
			t.Errorf("%v: %d value pairs and %+v", engine, got, many.Stats())
		}
	}
}

func TestStatsCountDistinctEdgesAndComponents(t *testing.T) {
	g := figure4()
	g.Vertices += 2
	g.Assignments = append(g.Assignments, g.Assignments[0])
	for _, mode := range everyMode() {
		got := must(solver.Solve(t.Context(), g, mode)).Stats()
		components, largest := 3, 10
		if mode.NoComponents {
			components, largest = 1, 12
		}
		if got.Assignments != 4 || got.Dereferences != 5 || got.Components != components || got.LargestComponent != largest {
			t.Errorf("%+v: %+v", mode, got)
		}
		if got.ProcessedItems == 0 || got.PeakWorklist == 0 || mode.NoFastSets && got.DifferenceWords != 0 {
			t.Errorf("%+v: work counters %+v", mode, got)
		}
	}
}

func TestInvalidInput(t *testing.T) {
	solve := func(g solver.Graph, o solver.Options) error {
		_, err := solver.Solve(t.Context(), &g, o)
		return err
	}
	for _, g := range []solver.Graph{
		{Vertices: 2, Dereferences: []solver.Edge{{From: 0, To: 2}}},
		{Vertices: 2, Assignments: []solver.Edge{{From: -1, To: 1}}},
	} {
		if err := solve(g, solver.Options{}); !errors.Is(err, solver.ErrVertexRange) {
			t.Errorf("%v: got %v, want ErrVertexRange", g, err)
		}
	}
	g := figure4()
	g.Assignments = append(g.Assignments, solver.Edge{From: vB, To: vE})
	if target, ok := errors.AsType[*solver.TargetError](solve(*g, solver.Options{})); !ok || target.Index != 4 {
		t.Errorf("got %v, want a TargetError for assignment 4", target)
	}
	for _, n := range []int{-1, solver.MaxSize + 1} {
		if solve(solver.Graph{Vertices: n}, solver.Options{}) == nil {
			t.Errorf("a graph of %d vertices was accepted", n)
		}
	}
	for _, o := range []solver.Options{{Engine: 9}, {NoFastSets: true}, {Workers: -1}} {
		if solve(*figure4(), o) == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

func TestInvalidQuestions(t *testing.T) {
	for _, engine := range engines {
		r := must(solver.Solve(t.Context(), figure4(), solver.Options{Engine: engine, MemoryOnly: true}))
		for i, c := range []struct{ got, want error }{
			{errorOf(r.Alias(solver.Memory, 0, 10)), solver.ErrVertexRange},
			{errorOf(r.Aliases(solver.Memory, -1)), solver.ErrVertexRange},
			{errorOf(r.Alias(solver.Value, 0, 0)), solver.ErrMemoryOnly},
			{errorOf(r.Aliases(solver.Value, 0)), solver.ErrMemoryOnly},
			{errorOf(r.Pairs(solver.Value)), solver.ErrMemoryOnly},
			{errorOf(r.Count(solver.Value)), solver.ErrMemoryOnly},
		} {
			if !errors.Is(c.got, c.want) {
				t.Errorf("%v, case %d: got %v, want %v", engine, i, c.got, c.want)
			}
		}
		if errorOf(r.Count(7)) == nil {
			t.Errorf("%v: an unknown relation was accepted", engine)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestIteratorsStopEarly(t *testing.T) {
	r := must(solver.Solve(t.Context(), figure4(), solver.Options{}))
	calls := 0
	must(r.Pairs(solver.Value))(func(_, _ solver.Vertex) bool { calls++; return false })
	must(r.Aliases(solver.Value, vStarD))(func(solver.Vertex) bool { calls++; return false })
	if calls != 2 {
		t.Errorf("two iterators that were told to stop yielded %d times", calls)
	}
}

// lateCancel is a context that is cancelled right after it is first asked.
type lateCancel struct {
	context.Context
	cancel context.CancelFunc
}

func (c lateCancel) Err() error {
	defer c.cancel()
	return c.Context.Err()
}

func TestCancellation(t *testing.T) {
	for _, mode := range everyMode() {
		ctx, cancel := context.WithCancel(t.Context())
		for _, when := range []string{"while solving", "beforehand"} {
			if _, err := solver.Solve(lateCancel{ctx, cancel}, figure4(), mode); !errors.Is(err, context.Canceled) {
				t.Errorf("%+v, cancelled %s: got %v", mode, when, err)
			}
		}
		cancel()
	}
}

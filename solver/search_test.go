package solver_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bits-and-blooms/bitset"

	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/graphfile"
)

var graphFiles = flag.String("graphs", "", "pattern of graph files to check and to benchmark")

// A searcher finds aliases by walking the graph from one vertex at a time. It
// shares nothing with the engines, and unlike the naive solver it can finish on
// the graphs of large programs.
type searcher struct {
	assign, assignBack, deref [][]solver.Vertex
	isTarget                  []bool // of a d edge, and so its own memory alias

	// Few vertices have other memory aliases. Numbering those keeps rows short.
	numbers  []int // by vertex; 0 for none
	numbered []solver.Vertex
	memory   []*bitset.BitSet // by number
}

func newSearcher(g *solver.Graph) *searcher {
	n := g.Vertices
	s := &searcher{
		assign: make([][]solver.Vertex, n), assignBack: make([][]solver.Vertex, n), deref: make([][]solver.Vertex, n),
		isTarget: make([]bool, n), numbers: make([]int, n),
		numbered: []solver.Vertex{-1}, memory: []*bitset.BitSet{{}},
	}
	for _, e := range g.Assignments {
		s.assign[e.From] = append(s.assign[e.From], e.To)
		s.assignBack[e.To] = append(s.assignBack[e.To], e.From)
	}
	for _, e := range g.Dereferences {
		s.deref[e.From], s.isTarget[e.To] = append(s.deref[e.From], e.To), true
	}
	for s.deriveMemory() {
	}
	return s
}

// deriveMemory applies M → d̄ V d everywhere, and reports whether M grew.
func (s *searcher) deriveMemory() (grew bool) {
	for u, xs := range s.deref {
		if len(xs) == 0 {
			continue
		}
		for v := range s.values(solver.Vertex(u)).EachSet() {
			for _, x := range xs {
				for _, y := range s.deref[v] {
					if x == y {
						continue
					}
					if i, j := s.number(x), s.number(y); !s.memory[i].Test(j) {
						s.memory[i].Set(j)
						s.memory[j].Set(i)
						grew = true
					}
				}
			}
		}
	}
	return grew
}

func (s *searcher) number(v solver.Vertex) uint {
	if s.numbers[v] == 0 {
		s.numbers[v] = len(s.numbered)
		s.numbered, s.memory = append(s.numbered, v), append(s.memory, &bitset.BitSet{})
	}
	return uint(s.numbers[v])
}

// values reads V as M? (ā M?)* (a M?)*, and follows it from u.
func (s *searcher) values(u solver.Vertex) *bitset.BitSet {
	var reached, crossed, aliases, taken bitset.BitSet
	var queue []solver.Vertex
	reach := func(v solver.Vertex) {
		if !reached.Test(uint(v)) {
			reached.Set(uint(v))
			queue = append(queue, v)
		}
	}
	// M may follow only the start or an assignment, never another M.
	arrive := func(v solver.Vertex) {
		reach(v)
		if i := uint(s.numbers[v]); i != 0 && !crossed.Test(i) {
			crossed.Set(i)
			aliases.InPlaceUnion(s.memory[i])
		}
	}
	arrive(u)
	for _, edges := range [][][]solver.Vertex{s.assignBack, s.assign} {
		for done := 0; done < len(queue); {
			for ; done < len(queue); done++ {
				for _, v := range edges[queue[done]] {
					arrive(v)
				}
			}
			for i := range aliases.Difference(&taken).EachSet() {
				reach(s.numbered[i])
			}
			aliases.CopyFull(&taken)
		}
	}
	return &reached
}

func (s *searcher) row(rel solver.Relation, u solver.Vertex) (row []solver.Vertex) {
	if rel == solver.Value {
		for v := range s.values(u).EachSet() {
			row = append(row, solver.Vertex(v))
		}
	} else if s.isTarget[u] {
		row = append(row, u)
		for i := range s.memory[s.numbers[u]].EachSet() {
			row = append(row, s.numbered[i])
		}
		slices.Sort(row)
	}
	return row
}

// checkBySearch compares every row of both relations, and their counts.
func checkBySearch(t *testing.T, g *solver.Graph) (pairs [2]int64) {
	s, r := newSearcher(g), must(solver.Solve(t.Context(), g, solver.Options{}))
	for _, rel := range relations {
		for u := range solver.Vertex(g.Vertices) {
			want := s.row(rel, u)
			if got := slices.Collect(must(r.Aliases(rel, u))); !slices.Equal(got, want) {
				t.Fatalf("vertex %d has %d %v aliases, and %d by search", u, len(got), rel, len(want))
			}
			pairs[rel] += int64(len(want))
		}
		if got := must(r.Count(rel)); got != pairs[rel] {
			t.Errorf("%d %v pairs, and %d by search", got, rel, pairs[rel])
		}
	}
	return pairs
}

func TestRandomGraphsBySearch(t *testing.T) {
	for seed := range uint64(*rounds / 100) {
		rng := rand.New(rand.NewPCG(seed, 4))
		checkBySearch(t, randomGraph(rng, 1+rng.IntN(600)))
	}
}

func readGraph(path string) *solver.Graph {
	in := must(os.Open(path))
	file, err := graphfile.Read(in, path, graphfile.Options{Bidirectional: true})
	return &must(file, errors.Join(err, in.Close())).Graph
}

// graphPaths returns the files that -graphs names.
func graphPaths(tb testing.TB) []string {
	if *graphFiles == "" {
		tb.Skip("no -graphs given")
	}
	paths := must(filepath.Glob(*graphFiles))
	if len(paths) == 0 {
		tb.Fatalf("no file matches %q", *graphFiles)
	}
	return paths
}

func TestGraphFilesBySearch(t *testing.T) {
	for _, path := range graphPaths(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			pairs := checkBySearch(t, readGraph(path))
			t.Logf("%d memory pairs and %d value pairs agree", pairs[solver.Memory], pairs[solver.Value])
		})
	}
}

func BenchmarkRead(b *testing.B) {
	for _, path := range graphPaths(b) {
		b.Run(filepath.Base(path), func(b *testing.B) {
			for b.Loop() {
				readGraph(path)
			}
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, path := range graphPaths(b) {
		b.Run(filepath.Base(path), func(b *testing.B) {
			g := readGraph(path)
			b.ResetTimer()
			// With b.Loop, the first result under -cpu 1,2 is measured on all cores.
			for range b.N {
				stats := must(solver.Solve(b.Context(), g, solver.Options{})).Stats()
				b.ReportMetric(float64(stats.Fallbacks), "fallbacks")
			}
		})
	}
}

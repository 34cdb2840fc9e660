package origins

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A merger is a client whose offset edges lead each origin to the next, as far as some have been merged.
type merger struct {
	into []Origin
	told map[int32][]Origin
}

func (m *merger) Shift(o Origin, _ int32) (Origin, bool) { return m.into[(int(o)+1)%len(m.into)], true }

func (m *merger) Grew(watch int32, added []Origin) { m.told[watch] = append(m.told[watch], added...) }

// Merging at any point must give at least what it gives if the origins are one from the start.
func TestMergeCoversMergingFirst(t *testing.T) {
	const nodes, origins = 12, 10
	for seed := range uint64(2000) {
		solve := func(isLate bool) (*Engine, *merger) {
			rng, m := rand.New(rand.NewPCG(seed, 2)), &merger{told: map[int32][]Origin{}}
			e := New(m)
			for range nodes {
				e.NewNode()
			}
			for range origins {
				m.into = append(m.into, e.NewOrigin())
			}
			merged, mergeAt := []Origin{Origin(1 + rng.IntN(4)), Origin(5 + rng.IntN(5))}, rng.IntN(30)
			for step := range 30 {
				if isLate && step == mergeAt || !isLate && step == 0 {
					e.Merge(merged, 0)
					m.into[merged[0]], m.into[merged[1]] = 0, 0
				}
				a, b, o := Node(rng.IntN(nodes)), Node(rng.IntN(nodes)), Origin(rng.IntN(origins))
				[]func(){
					func() { e.Hold(a, o) }, func() { e.Assign(a, b) }, func() { e.Load(a, b) }, func() { e.Store(a, b) },
					func() { e.Offset(a, b, 0) }, func() { e.Watch(a, int32(a)) },
				}[rng.IntN(6)]()
				_ = e.Solve(&impatient{t.Context(), rng.IntN(4)}) // it need not finish
			}
			if err := e.Solve(t.Context()); err != nil {
				t.Fatal(err)
			}
			e.Freeze()
			return e, m
		}
		first, early := solve(false)
		late, m := solve(true)
		for n := range Node(nodes + origins) {
			for o := range first.Origins(first.SetOf(n)) {
				if !late.Has(late.SetOf(n), o) || slices.Contains(early.told[int32(n)], o) && !slices.Contains(m.told[int32(n)], o) {
					t.Fatalf("seed %d: node %d or its watch lacks origin %d", seed, n, o)
				}
			}
			for o := range late.Origins(late.SetOf(n)) {
				if m.into[o] != o {
					t.Fatalf("seed %d: node %d still holds origin %d", seed, n, o)
				}
			}
		}
	}
}

func TestReshiftAsksAgain(t *testing.T) {
	m := &merger{}
	e := New(m)
	from, to := e.NewNode(), e.NewNode()
	m.into = []Origin{e.NewOrigin(), e.NewOrigin(), e.NewOrigin()}
	e.Hold(from, 0)
	e.Offset(from, to, 0)
	for _, want := range [][]Origin{{1}, {1, 2}} {
		if err := e.Solve(t.Context()); err != nil {
			t.Fatal(err)
		}
		if got := slices.Collect(e.Origins(e.SetOf(to))); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		m.into[1] = 2
		e.Reshift([]Origin{0})
	}
}

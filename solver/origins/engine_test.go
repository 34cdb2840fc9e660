package origins

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

type ruleKind int

const (
	hold ruleKind = iota
	assign
	load
	store
	offset
	call // a watch: each origin o of a makes b include node o mod the node count
	ruleKinds
)

type rule struct {
	kind  ruleKind
	a, b  int
	label int32
}

// A system states each rule to an engine, and can solve the same rules naively.
// Its variables are the plain nodes, followed by one cell per origin.
type system struct {
	t       *testing.T
	engine  *Engine
	plain   int
	origins int
	vars    []Node
	rules   []rule
	told    map[[2]int32]bool
}

func isInert(o Origin) bool { return o%5 == 4 }

func newSystem(t *testing.T, plain, origins int) *system {
	s := &system{t: t, plain: plain, origins: origins, told: map[[2]int32]bool{}}
	s.engine = New(s)
	for range plain {
		s.vars = append(s.vars, s.engine.NewNode())
	}
	for o := range Origin(origins) {
		if isInert(o) {
			s.engine.NewInertOrigin()
			s.vars = append(s.vars, s.engine.NewNode())
		} else {
			s.vars = append(s.vars, s.engine.Cell(s.engine.NewOrigin()))
		}
	}
	return s
}

func (s *system) shifted(o Origin, label int32) (Origin, bool) {
	to := o + Origin(label)
	return to, to >= 0 && int(to) < s.origins
}

func (s *system) Shift(o Origin, label int32) (Origin, bool) {
	// Growing the engine's arrays here must be harmless.
	s.engine.Assign(s.vars[0], s.engine.NewNode())
	return s.shifted(o, label)
}

func (s *system) Grew(watch int32, added []Origin) {
	for _, o := range added {
		key := [2]int32{watch, int32(o)}
		if s.told[key] {
			s.t.Errorf("watch %d was told of origin %d twice", watch, o)
		}
		s.told[key] = true
		s.engine.Assign(s.vars[int(o)%s.plain], s.vars[s.rules[watch].b])
	}
}

func (s *system) addRandom(rng *rand.Rand) {
	r := rule{ruleKind(rng.IntN(int(ruleKinds))), rng.IntN(s.plain), rng.IntN(s.plain), 0}
	if rng.IntN(3) == 0 {
		r.kind = assign
	}
	if rng.IntN(10) == 0 {
		r.a = rng.IntN(len(s.vars))
	}
	a, b := s.vars[r.a], s.vars[r.b]
	switch r.kind {
	case hold:
		r.label = rng.Int32N(int32(s.origins))
		s.engine.Hold(a, Origin(r.label))
	case assign:
		s.engine.Assign(a, b)
	case load:
		s.engine.Load(a, b)
	case store:
		s.engine.Store(b, a)
	case offset:
		r.label = rng.Int32N(21) - 10
		s.engine.Offset(a, b, r.label)
	case call:
		s.engine.Watch(a, int32(len(s.rules)))
	}
	s.rules = append(s.rules, r)
}

func (s *system) naive() []map[Origin]bool {
	sets := make([]map[Origin]bool, len(s.vars))
	for i := range sets {
		sets[i] = map[Origin]bool{}
	}
	for before, size := -1, 0; size != before; {
		for _, r := range s.rules {
			if r.kind == hold {
				sets[r.a][Origin(r.label)] = true
				continue
			}
			for o := range sets[r.a] {
				to, inRange := s.shifted(o, r.label)
				switch cell := sets[s.plain+int(o)]; {
				case r.kind == assign, r.kind == offset && inRange:
					sets[r.b][to] = true
				case r.kind == load && !isInert(o):
					maps.Copy(sets[r.b], cell)
				case r.kind == store && !isInert(o):
					maps.Copy(cell, sets[r.b])
				case r.kind == call:
					maps.Copy(sets[r.b], sets[int(o)%s.plain])
				}
			}
		}
		before, size = size, 0
		for _, set := range sets {
			size += len(set)
		}
	}
	return sets
}

func (s *system) check(seed uint64) {
	e, want := s.engine, s.naive()
	for v, n := range s.vars {
		got, members := e.SetOf(n), slices.Sorted(maps.Keys(want[v]))
		if have := slices.Collect(e.Origins(got)); !slices.Equal(have, members) {
			s.t.Fatalf("seed %d: variable %d holds %v, want %v", seed, v, have, members)
		}
		if e.Intern(members) != got || e.Len(got) != len(members) {
			s.t.Fatalf("seed %d: the set of variable %d is not interned", seed, v)
		}
	}
	for i, r := range s.rules {
		for o := range want[r.a] {
			if r.kind == call && !s.told[[2]int32{int32(i), int32(o)}] {
				s.t.Fatalf("seed %d: watch %d was not told of origin %d", seed, i, o)
			}
		}
	}
}

// impatient is a context that ends after a number of looks.
type impatient struct {
	context.Context
	looks int
}

func (c *impatient) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestEqualsNaiveFixedPoint(t *testing.T) {
	for seed := range uint64(1200) {
		rng := rand.New(rand.NewPCG(seed, 1))
		origins := 1 + rng.IntN(20)
		if seed%8 == 0 {
			origins = 60 + rng.IntN(140)
		}
		s := newSystem(t, 2+rng.IntN(40), origins)
		for range 4 {
			for range rng.IntN(s.plain + 1) {
				s.addRandom(rng)
			}
			// Stopping, sorting and collecting at any point must change nothing.
			err := s.engine.Solve(&impatient{t.Context(), rng.IntN(4)})
			if err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			if rng.IntN(2) == 0 {
				s.engine.sort()
				s.engine.collect()
			}
			if err := s.engine.Solve(t.Context()); err != nil {
				t.Fatal(err)
			}
			s.check(seed)
		}
	}
}

func TestSetOperations(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	e := New(nil)
	const origins = 9000
	for range origins {
		e.NewInertOrigin()
	}
	random := func() []Origin {
		os := make([]Origin, rng.IntN(1<<rng.IntN(9)))
		span := 1 + rng.Int32N(origins)
		for i := range os {
			os[i] = Origin(rng.Int32N(span))
		}
		return os
	}
	for range 2000 {
		as, bs, cs := random(), random(), random()
		a, b, c := e.Intern(as), e.Intern(bs), e.Intern(cs)
		rest := slices.DeleteFunc(slices.Clone(as), func(o Origin) bool {
			if e.Has(b, o) != slices.Contains(bs, o) {
				t.Fatalf("Has(%v, %d) is wrong", bs, o)
			}
			return e.Has(b, o)
		})
		if e.Meets(a, b) != (len(rest) < len(as)) || e.sets.minus(a, b) != e.Intern(rest) {
			t.Fatalf("Meets or minus is wrong for %v and %v", as, bs)
		}
		if e.Union(a, b) != e.Intern(slices.Concat(as, bs)) ||
			e.Union(a, b, c, a) != e.Intern(slices.Concat(as, bs, cs)) {
			t.Fatalf("Union is wrong for %v, %v and %v", as, bs, cs)
		}
	}
}

func TestDeadSetsAreCollected(t *testing.T) {
	const steps = 20000
	e := New(nil)
	n := e.NewNode()
	for range steps {
		e.Hold(n, e.NewInertOrigin())
		if err := e.Solve(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if got := e.Len(e.SetOf(n)); got != steps {
		t.Errorf("the node holds %d origins, want %d", got, steps)
	}
	if sets := e.Stats().Sets; sets > steps/10 {
		t.Errorf("%d sets remain of which one is in use", sets)
	}
}

func TestLongCycleCollapses(t *testing.T) {
	const length = 300000
	e := New(nil)
	for range length {
		e.NewNode()
	}
	for n := range Node(length) {
		e.Assign((n+1)%length, n)
	}
	o := e.NewOrigin()
	e.Hold(0, o)
	if err := e.Solve(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := e.Stats().Collapsed; got != length-1 || !e.Has(e.SetOf(1), o) {
		t.Errorf("collapsed %d nodes, want %d that all hold the origin", got, length-1)
	}
}

package subcubic

import (
	"context"
	"math/bits"

	"github.com/pegaa/pegaa/solver/internal/flat"
)

type state uint8

const (
	stateM state = iota
	stateV1
	stateV1Prime
	stateD1Prime
	stateD1
	stateD2Prime
	stateD2
	states
)

// A fact is a path in some state. It is kept in the row of the end that stays
// fixed, so a step along M is a difference of rows in either phase.
type fact struct {
	fixed, moving int32
	state         state
}

// pollEvery is how many facts may pass between looks at the context.
const pollEvery = 1 << 12

// findMemoryAliases is Algorithm 1.
func (s *Solver) findMemoryAliases(ctx context.Context) error {
	for u := range s.graph.Size {
		for _, x := range s.graph.Deref.Of(u) {
			s.addMemory(x, s.graph.Deref.Of(u))
		}
	}
	return s.drain(ctx)
}

func (s *Solver) drain(ctx context.Context) error {
	for len(s.worklist) > 0 {
		if s.work.Items%pollEvery == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		s.work.Items++
		s.work.PeakItems = max(s.work.PeakItems, int64(len(s.worklist)))
		f := s.worklist[len(s.worklist)-1]
		s.worklist = s.worklist[:len(s.worklist)-1]
		if f.state <= stateV1Prime {
			s.extendRight(f)
		} else {
			s.extendLeft(f)
		}
	}
	return nil
}

func (s *Solver) extendRight(f fact) {
	s.addEach(stateV1, f.fixed, s.graph.Assign.Of(f.moving))
	for _, pivot := range s.graph.Deref.Of(f.moving) {
		s.add(stateD1Prime, pivot, f.fixed)
	}
	if f.state == stateV1 {
		s.crossMemory(stateV1Prime, f)
	}
}

func (s *Solver) extendLeft(f fact) {
	s.addEach(stateD2, f.fixed, s.graph.Assign.Of(f.moving))
	if f.state <= stateD1 {
		s.addEach(stateD1, f.fixed, s.sources.Of(f.moving))
	}
	s.addMemory(f.fixed, s.graph.Deref.Of(f.moving))
	switch f.state {
	case stateD1:
		s.crossMemory(stateD1Prime, f)
	case stateD2:
		s.crossMemory(stateD2Prime, f)
	}
}

func (s *Solver) add(to state, fixed, moving int32) {
	s.work.Checks++
	if row := s.pool.row(s.facts[to], fixed); !row.Test(uint(moving)) {
		row.Set(uint(moving))
		s.worklist = flat.Push(s.worklist, fact{fixed, moving, to})
	}
}

func (s *Solver) addEach(to state, fixed int32, ends []int32) {
	for _, moving := range ends {
		s.add(to, fixed, moving)
	}
}

func (s *Solver) addMemory(u int32, aliases []int32) {
	for _, v := range aliases {
		s.add(stateM, u, v)
		s.add(stateM, v, u)
	}
}

// crossMemory extends f along every M edge that is known at its moving end.
func (s *Solver) crossMemory(to state, f fact) {
	aliases := s.facts[stateM].rows[f.moving]
	if aliases == nil {
		return
	}
	if !s.fastSets {
		for v := range aliases.EachSet() {
			s.add(to, f.fixed, int32(v))
		}
		return
	}
	from, known := aliases.Words(), s.pool.row(s.facts[to], f.fixed).Words()
	s.work.Words += int64(len(from))
	for i, w := range from {
		for w &^= known[i]; w != 0; w &= w - 1 {
			known[i] |= w & -w
			s.worklist = flat.Push(s.worklist, fact{f.fixed, int32(i<<6 + bits.TrailingZeros64(w)), to})
		}
	}
}

package subcubic

import (
	"context"

	"github.com/bits-and-blooms/bitset"
)

// findValueAliases is Algorithm 2. With F = (a M?)*, it computes V = F⁻¹ M? F:
// for each vertex w, all that w reaches by F is an alias of all that it reaches
// by M? F. Nothing it writes to V is read again, or V would turn transitive.
func (s *Solver) findValueAliases(ctx context.Context) (matrix, error) {
	if err := s.completeForward(ctx); err != nil {
		return matrix{}, err
	}
	for _, m := range s.facts[stateV1Prime:] {
		s.pool.release(m)
	}
	forward := s.facts[stateV1]
	value := matrix{make([]*bitset.BitSet, s.graph.Size)}
	reached := s.pool.newRow()
	for w := range s.graph.Size {
		if err := ctx.Err(); err != nil {
			return matrix{}, err
		}
		targets, seed := s.graph.Assign.Of(w), forward.rows[w]
		own := s.pool.row(value, w).Set(uint(w))
		if len(targets) == 0 {
			s.join(own, seed)
			continue
		}
		reached.ClearAll().Set(uint(w))
		for _, x := range targets {
			s.join(reached, forward.rows[x])
		}
		if seed == nil {
			seed = reached
		}
		for u := range reached.EachSet() {
			s.work.Items++
			s.join(s.pool.row(value, int32(u)), seed)
		}
	}
	return value, nil
}

// completeForward leaves M F in the rows of V1. Algorithm 1 has only part of it:
// it does not go back to a fact when an M edge appears at its end.
func (s *Solver) completeForward(ctx context.Context) error {
	var ends []int32
	for u := range s.graph.Size {
		ends = s.facts[stateV1].AppendRow(ends[:0], u)
		for _, v := range ends {
			s.worklist = append(s.worklist, fact{u, v, stateV1})
		}
		if err := s.drain(ctx); err != nil {
			return err
		}
	}
	for u, aliases := range s.facts[stateM].rows {
		if aliases != nil {
			forward := s.pool.row(s.facts[stateV1], int32(u))
			s.join(forward, aliases)
			s.join(forward, s.facts[stateV1Prime].rows[u])
		}
	}
	return nil
}

// join adds the members of from, which may be nil, to row.
func (s *Solver) join(row, from *bitset.BitSet) {
	switch {
	case from == nil:
	case s.fastSets:
		s.work.Words += int64(len(from.Words()))
		row.InPlaceUnion(from)
	default:
		for v := range from.EachSet() {
			s.work.Checks++
			if !row.Test(v) {
				row.Set(v)
			}
		}
	}
}

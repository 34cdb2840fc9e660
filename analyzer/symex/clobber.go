package symex

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A clobber is a write that may have changed cells other than the ones it is recorded in. Cells
// are not searched when it happens. A load looks through the clobbers since its cell was written.
type clobber struct {
	prev  *clobber
	time  int32
	base  Term // the symbol that it went through, whose own cells are up to date; or 0
	reach clobberReach
}

type clobberReach struct {
	place    encode.Set // 0 is everything
	foreign  bool       // in place of that, whatever unknown code may write
	earlier  bool       // it came before the search began, so it only hits what initialisers have written
	anywhere bool       // with foreign: all but dynamic types
}

// The two logs of a state.
const (
	blindWrites = iota // may have hit any shared object
	exactWrites        // hit a known object, which an unknown pointer may lead to as well
)

// maxClobbers is how far back a load looks before it gives its cell up.
const maxClobbers = 100

func (r *Run) logWrite(s *State, base Term, place encode.Set, now int32) {
	log := blindWrites
	if r.IsObject(Value{Sym: base}) {
		log = exactWrites
	}
	s.log(log, clobber{time: now, base: base, reach: clobberReach{place: place}})
}

func (s *State) log(which int, c clobber) {
	if c.prev = s.writes[which]; c.prev != nil && c.prev.base == c.base && c.prev.reach == c.reach {
		c.prev = c.prev.prev
	}
	s.writes[which] = &c
}

func (r *Run) havocEscaped(s *State, reach clobberReach) {
	if reach.place == 0 {
		r.detachThreads(s)
	}
	s.log(blindWrites, clobber{time: r.Tick(), reach: reach})
}

// HavocWrites forgets what a function may write.
func (r *Run) HavocWrites(s *State, callee ir.Sym) {
	fn := r.Facts.Function(callee)
	if fn == nil {
		r.havocEscaped(s, clobberReach{})
		return
	}
	if fn.Writes != 0 {
		r.havocEscaped(s, clobberReach{place: fn.Writes})
	}
	if fn.Foreign {
		r.Yield(s)
	}
}

// changedAt returns the time of the last clobber that may have hit a cell at base, or 0.
func (r *Run) changedAt(s *State, base Term, c *Cell, place encode.Set) (at int32) {
	if c.IsFinal || s.writes == [2]*clobber{} || !r.HasEscaped(s, base) {
		return 0
	}
	if global := r.GlobalOf(Value{Sym: base}); global != 0 {
		if v := r.Prog.Symbols[global].Var; v == nil || v.Constant || v.Input {
			return 0
		}
	}
	if r.Symbols[base].isDisguised {
		place = 0
	} else if place == 0 {
		place = c.place
	}
	logs := s.writes[:]
	if r.IsObject(Value{Sym: base}) || r.Symbols[base].Grade == Free { // input is in none of the program's objects
		logs = logs[:exactWrites]
	}
	isInput := c.Time == 0 && r.Symbols[base].Grade == Free // unknown code changes it only where it is passed it
	for _, w := range logs {
		for n := 0; w != nil && w.time > max(c.Time, at); w, n = w.prev, n+1 {
			if n == maxClobbers || w.base != base && (!isInput || !w.reach.foreign) && (c.Time != 0 || !w.reach.earlier) && r.mayHit(w.reach, place, c.Kind) {
				at = w.time
			}
			r.Steps += n & 1
		}
	}
	return at
}

// An aliasCache remembers the latest answers of the alias facts.
type aliasCache [1 << 12]struct {
	place  encode.Set
	reach  clobberReach
	root   ir.Sym
	answer ir.Answer
}

func (r *Run) mayHit(reach clobberReach, place encode.Set, kind CellKind) bool {
	if reach.foreign && (kind == TypeCell || reach.anywhere) {
		return kind != TypeCell
	}
	e := &r.aliases[(uint32(place)*2654435761+uint32(reach.place)*40503)>>4%uint32(len(r.aliases))]
	if e.answer == ir.Unsure || e.place != place || e.reach != reach || reach.foreign && e.root != r.root {
		e.place, e.reach, e.root = place, reach, r.root
		if reach.foreign {
			e.answer = answer(r.Facts.UnknownCodeMayWrite(place, r.root))
		} else {
			e.answer = answer(r.Facts.MayAlias(place, reach.place))
		}
	}
	return e.answer == ir.Yes
}

// mergeLogs returns a log with the clobbers of two, in order of time. It shares as much of them as it can.
func mergeLogs(a, b *clobber) *clobber {
	var room [maxClobbers]*clobber
	picked := room[:0]
	for a != b && len(picked) < maxClobbers {
		if a == nil || b != nil && b.time > a.time {
			a, b = b, a
		}
		if b == nil {
			b = a
			break
		} else if b.time == a.time {
			b = b.prev
		}
		picked, a = append(picked, a), a.prev
	}
	if a != b { // no load looks further, and this says so to later merges
		a = &clobber{time: picked[len(picked)-1].time}
	}
	for len(picked) > 0 && picked[len(picked)-1].prev == a {
		a, picked = picked[len(picked)-1], picked[:len(picked)-1]
	}
	copies := make([]clobber, len(picked))
	for i, c := range slices.Backward(picked) {
		copies[i] = *c
		copies[i].prev, a = a, &copies[i]
	}
	return a
}

package symex

import (
	"math"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Ranges is a set of numbers, as ascending intervals that do not touch. It is never modified.
type Ranges []Interval

type Interval struct{ Lo, Hi int64 }

func only(n int64) Ranges { return Ranges{{n, n}} }

func Between(lo, hi int64) Ranges {
	if lo > hi {
		return nil
	}
	return Ranges{{lo, hi}}
}

// limits returns the smallest and the largest value of a width.
func limits(bits uint8) (lo, hi int64) {
	if bits == 1 {
		return 0, 1
	}
	return math.MinInt64 >> (64 - bits), math.MaxInt64 >> (64 - bits)
}

func (a Ranges) single() (int64, bool) {
	if len(a) == 1 && a[0].Lo == a[0].Hi {
		return a[0].Lo, true
	}
	return 0, false
}

func (a Ranges) has(n int64) bool {
	return slices.ContainsFunc(a, func(i Interval) bool { return i.Lo <= n && n <= i.Hi })
}

func (a Ranges) Intersect(b Ranges) (both Ranges) {
	if b.spans(a) {
		return a
	} else if a.spans(b) {
		return b
	}
	for len(a) > 0 && len(b) > 0 {
		if lo, hi := max(a[0].Lo, b[0].Lo), min(a[0].Hi, b[0].Hi); lo <= hi {
			both = append(both, Interval{lo, hi})
		}
		if a[0].Hi < b[0].Hi {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}

// spans reports whether a is one interval around all of b.
func (a Ranges) spans(b Ranges) bool {
	return len(a) == 1 && len(b) > 0 && a[0].Lo <= b[0].Lo && a[0].Hi >= b[len(b)-1].Hi
}

// A rangeCache has the sets that were last asked for, since the same few are wanted millions of times.
type rangeCache [1 << 8]struct {
	Interval
	lacksZero bool
	set       Ranges
}

func (c *rangeCache) get(lo, hi int64, lacksZero bool) Ranges {
	e := &c[uint64(lo*31+hi*2+ir.Bool(lacksZero))*0x9e3779b97f4a7c15>>56]
	if e.set == nil || e.Lo != lo || e.Hi != hi || e.lacksZero != lacksZero {
		e.Interval, e.lacksZero, e.set = Interval{lo, hi}, lacksZero, Between(lo, hi)
		if lacksZero {
			e.set = append(Between(lo, -1), Interval{1, hi})
		}
	}
	return e.set
}

func (a Ranges) union(b Ranges) (either Ranges) {
	for len(a) > 0 || len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].Lo < a[0].Lo {
			a, b = b, a
		}
		next := a[0]
		a = a[1:]
		if last := len(either) - 1; last >= 0 && (next.Lo <= either[last].Hi || next.Lo-1 == either[last].Hi) {
			either[last].Hi = max(either[last].Hi, next.Hi)
		} else {
			either = append(either, next)
		}
	}
	return either
}

// Complement returns the other values of a width.
func (a Ranges) Complement(bits uint8) (rest Ranges) {
	from, top := limits(bits)
	for _, i := range a {
		if i.Lo > from {
			rest = append(rest, Interval{from, min(i.Lo-1, top)})
		}
		if i.Hi >= top {
			return rest
		}
		from = max(from, i.Hi+1)
	}
	return append(rest, Interval{from, top})
}

// shift adds n to each member, wrapping around in a width.
func (a Ranges) shift(n int64, bits uint8) (moved Ranges) {
	bottom, top := limits(bits)
	if len(a) > 0 && (a[0].Lo < bottom || a[len(a)-1].Hi > top) { // a joined value has no width of its own
		a = a.Intersect(Ranges{{bottom, top}})
	}
	if n == 0 {
		return a
	}
	for _, i := range a {
		if lo, hi := ir.Wrap(i.Lo+n, bits), ir.Wrap(i.Hi+n, bits); lo <= hi {
			moved = moved.union(Ranges{{lo, hi}})
		} else {
			moved = moved.union(Ranges{{bottom, hi}}).union(Ranges{{lo, top}})
		}
	}
	return moved
}

// bounds returns the least and the greatest member, which must exist, by sign or without.
func (a Ranges) bounds(unsigned bool) (least, greatest int64) {
	least, greatest = a[0].Lo, a[len(a)-1].Hi
	if !unsigned || least >= 0 || greatest < 0 {
		return least, greatest
	}
	for _, i := range slices.Backward(a) {
		if i.Hi >= 0 {
			least = max(i.Lo, 0)
		}
	}
	for _, i := range a {
		if i.Lo < 0 {
			greatest = min(i.Hi, -1)
		}
	}
	return least, greatest
}

// below returns the values of a width that are less than n, by sign or without.
func below(n int64, bits uint8, unsigned bool) Ranges {
	bottom, top := limits(bits)
	switch {
	case n == bottom && !unsigned:
		return nil
	case !unsigned:
		return Between(bottom, n-1)
	case n >= 0:
		return Between(0, n-1)
	}
	return below(n, bits, false).union(Between(0, top))
}

package witness

import (
	"math"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// ranges is a set of numbers, as ascending intervals that do not touch. It is never modified.
type ranges []interval

type interval struct{ lo, hi int64 }

func only(n int64) ranges { return ranges{{n, n}} }

func between(lo, hi int64) ranges {
	if lo > hi {
		return nil
	}
	return ranges{{lo, hi}}
}

// limits returns the smallest and the largest value of a width.
func limits(bits uint8) (lo, hi int64) {
	if bits == 1 {
		return 0, 1
	}
	return math.MinInt64 >> (64 - bits), math.MaxInt64 >> (64 - bits)
}

func (a ranges) single() (int64, bool) {
	if len(a) == 1 && a[0].lo == a[0].hi {
		return a[0].lo, true
	}
	return 0, false
}

func (a ranges) has(n int64) bool {
	return slices.ContainsFunc(a, func(i interval) bool { return i.lo <= n && n <= i.hi })
}

func (a ranges) intersect(b ranges) (both ranges) {
	for len(a) > 0 && len(b) > 0 {
		if lo, hi := max(a[0].lo, b[0].lo), min(a[0].hi, b[0].hi); lo <= hi {
			both = append(both, interval{lo, hi})
		}
		if a[0].hi < b[0].hi {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}

func (a ranges) union(b ranges) (either ranges) {
	for len(a) > 0 || len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].lo < a[0].lo {
			a, b = b, a
		}
		next := a[0]
		a = a[1:]
		if last := len(either) - 1; last >= 0 && (next.lo <= either[last].hi || next.lo-1 == either[last].hi) {
			either[last].hi = max(either[last].hi, next.hi)
		} else {
			either = append(either, next)
		}
	}
	return either
}

// complement returns the other values of a width.
func (a ranges) complement(bits uint8) (rest ranges) {
	from, top := limits(bits)
	for _, i := range a {
		if i.lo > from {
			rest = append(rest, interval{from, min(i.lo-1, top)})
		}
		if i.hi >= top {
			return rest
		}
		from = max(from, i.hi+1)
	}
	return append(rest, interval{from, top})
}

// shift adds n to each member, wrapping around in a width.
func (a ranges) shift(n int64, bits uint8) (moved ranges) {
	bottom, top := limits(bits)
	if len(a) > 0 && (a[0].lo < bottom || a[len(a)-1].hi > top) { // a joined value has no width of its own
		a = a.intersect(ranges{{bottom, top}})
	}
	if n == 0 {
		return a
	}
	for _, i := range a {
		if lo, hi := ir.Wrap(i.lo+n, bits), ir.Wrap(i.hi+n, bits); lo <= hi {
			moved = moved.union(ranges{{lo, hi}})
		} else {
			moved = moved.union(ranges{{bottom, hi}}).union(ranges{{lo, top}})
		}
	}
	return moved
}

// bounds returns the least and the greatest member, which must exist, by sign or without.
func (a ranges) bounds(unsigned bool) (least, greatest int64) {
	least, greatest = a[0].lo, a[len(a)-1].hi
	if !unsigned || least >= 0 || greatest < 0 {
		return least, greatest
	}
	for _, i := range slices.Backward(a) {
		if i.hi >= 0 {
			least = max(i.lo, 0)
		}
	}
	for _, i := range a {
		if i.lo < 0 {
			greatest = min(i.hi, -1)
		}
	}
	return least, greatest
}

// below returns the values of a width that are less than n, by sign or without.
func below(n int64, bits uint8, unsigned bool) ranges {
	bottom, top := limits(bits)
	switch {
	case n == bottom && !unsigned:
		return nil
	case !unsigned:
		return between(bottom, n-1)
	case n >= 0:
		return between(0, n-1)
	}
	return below(n, bits, false).union(between(0, top))
}

package witness

import (
	"cmp"
	"math/bits"
	"slices"
)

// sameValue tells a null from a plain zero, but not one null from another.
func sameValue(a, b value) bool {
	return a.plain() == b.plain() && (!a.isConst() || (a.trail == 0) == (b.trail == 0))
}

func sameCell(a, b cell) bool {
	return a.off == b.off && a.end == b.end && a.kind == b.kind && sameValue(a.val, b.val)
}

// A joiner makes one state cover another as well.
type joiner struct {
	*run
	into, from *state
	loop       *loop // when widening
	firstNew   term  // objects from this one on were made after the states parted
	unknown    value // the next unused bytes of one lost symbol, which serves the whole join
	changed    bool
	dropped    []value // what into no longer knows the whereabouts of
}

// join makes a stand for b too, which ends b. exact says that they are sides of one branch.
func (r *run) join(a, b *state, live []int32, exact bool) {
	j := joiner{run: r, into: a, from: b, firstNew: term(len(r.symbols))}
	if x, y := divergence(a.path, b.path); x != nil && y != nil {
		j.firstNew = x.newest
	}
	// What makes a path impossible may be just what the join forgets.
	if !exact {
		a.unproven, b.unproven = !r.isProven(a), !r.isProven(b)
	}
	guarded := a.passedGuard != b.passedGuard
	path, isDoubtful := joinPaths(a, b, exact)
	a.intricate = a.intricate || b.intricate
	differing := r.differingInputs(a, b)
	if r.taint = differing; path != nil && path.joined {
		r.taint |= path.branch.taint
	}
	j.contents(live)
	r.taint = 0
	differences(&a.ranges, &b.ranges, func(i int32, x, y *bound) bool {
		if r.steps++; x != nil && y != nil && slices.Equal(x.set, y.set) {
			return true
		}
		if x != nil && y != nil {
			a.ranges.set(a, i, &bound{x.sym, x.set.union(y.set)})
		} else if x != nil {
			a.ranges.set(a, i, nil)
		}
		return true
	})
	// Separate sets for several symbols admit combinations that neither state had.
	if a.spoiled |= b.spoiled; guarded || !exact && (a.intricate || bits.OnesCount64(differing) > 1) {
		a.spoiled |= differing
	}
	for i := range a.writes {
		a.writes[i] = mergeLogs(a.writes[i], b.writes[i])
	}
	a.path, a.passedGuard, a.unproven = path, isDoubtful, a.unproven && b.unproven
	a.threwAt = min(a.threwAt, b.threwAt)
	b.end()
}

// differingInputs returns the inputs of which two states have assumed different things.
func (r *run) differingInputs(a, b *state) (inputs uint64) {
	differences(&a.ranges, &b.ranges, func(_ int32, x, y *bound) bool {
		if sym := &r.symbols[cmp.Or(x, y).sym]; sym.grade == free && (x == nil || y == nil || !slices.Equal(x.set, y.set)) {
			inputs |= sym.inputs
		}
		return true
	})
	return inputs
}

// joinPaths returns the path of a state that stands for two, and whether neither of them is sure to
// be reached in a way that this path shows.
func joinPaths(a, b *state, exact bool) (path *choice, isDoubtful bool) {
	x, y := divergence(a.path, b.path)
	// Where input parts them, the other sides of their later branches will not be seen as such.
	isApart := x != nil && y != nil && !x.grade.isOpaque()
	doubts := func(s *state, since *choice) bool {
		return s.swallow(since, isApart) || s.passedGuard || s.unproven && a.unproven != b.unproven
	}
	upTo := func(mine, theirs *choice, s *state) *choice {
		if mine == nil {
			return s.path
		} else if theirs == nil {
			return mine.parent
		}
		return mine
	}
	mine, theirs := doubts(a, upTo(x, y, a)), doubts(b, upTo(y, x, b))
	switch isDoubtful = mine && theirs; {
	case x == nil:
		return a.path, isDoubtful
	case y == nil:
		return b.path, isDoubtful
	case exact && x.binary && y.binary:
		return x.parent, isDoubtful
	}
	joined := *x
	if x.written().code.Func == 0 {
		joined.side = cmp.Or(y.side, x.side)
	}
	joined.joined, joined.binary = true, x.binary && y.binary && exact
	if x.sides < x.branch.sides && x.branch == y.branch {
		joined.sides += y.sides
	}
	return &joined, isDoubtful
}

// contents joins registers, memory and exceptions.
func (j *joiner) contents(live []int32) {
	a, b := j.into, j.from
	j.steps += 10 + len(a.regs)/8
	if a.threads != b.threads {
		j.letGo(a)
		j.letGo(b)
	}
	eachRegister(a, live, func(i int32) { a.regs[i] = j.values(a.regs[i], b.regs[i]) })
	if a.exception != b.exception {
		a.exception.object = j.values(a.exception.object, b.exception.object)
		if a.exception.class != b.exception.class {
			a.exception.class = 0
		}
		if a.exception.thrown != b.exception.thrown {
			a.exception.thrown = 0
		}
	}
	if a.handling != b.handling {
		a.handling = nil
	}
	differences(&a.objects, &b.objects, func(_ int32, x, y *object) bool {
		j.objects(x, y)
		return true
	})
	for _, v := range j.dropped {
		j.share(a, v)
	}
	if a.found.sym != b.found.sym || b.found.at == 0 {
		a.found = foundNull{}
	}
	a.found.mayBeSet = a.found.mayBeSet || b.found.mayBeSet
	a.failedCast = min(a.failedCast, b.failedCast)
	a.aheadAt, a.blockedAt = max(a.aheadAt, b.aheadAt), max(a.blockedAt, b.blockedAt)
	a.isConjured = a.isConjured && b.isConjured
	a.isAccompanied, a.hasWaited = a.isAccompanied || b.isAccompanied, a.hasWaited || b.hasWaited
	a.passedGuard, a.thrown = a.passedGuard && b.passedGuard, min(a.thrown, b.thrown)
	a.unknownCallAt, a.stoppingCallAt = max(a.unknownCallAt, b.unknownCallAt), max(a.stoppingCallAt, b.stoppingCallAt)
}

// values returns a value that covers x, from the one state, and y, from the other.
func (j *joiner) values(x, y value) value {
	if x.plain() == y.plain() {
		if x.isConst() && y.trail == 0 {
			return y
		}
		return x
	}
	if j.drop(x, y); j.loop != nil && x.sym >= j.loop.firstSymbol {
		return x
	}
	j.changed = true
	v := j.atom(lost, 64)
	if j.symbols[v.sym].inputs |= j.symbols[x.sym].inputs | j.symbols[y.sym].inputs; j.loop == nil {
		lo, hi := j.fixedBounds(x, 64)
		otherLo, otherHi := j.fixedBounds(y, 64)
		sym := &j.symbols[v.sym]
		sym.notNull = j.isNotZero(j.into, x) && j.isNotZero(j.from, y)
		// Only values without an offset are sure not to have wrapped around in a narrower width.
		if (x.isConst() || x.off == 0) && (y.isConst() || y.off == 0) {
			sym.lo, sym.hi = min(lo, otherLo), max(hi, otherHi)
		}
	}
	return v
}

func (r *run) isNotZero(s *state, v value) bool {
	if v.isConst() {
		return v.off != 0 && v.trail == 0
	}
	return r.isObject(v) || v.off == 0 && !r.mayBeNull(s, v)
}

// objects joins two versions of an object, of which one may be missing.
func (j *joiner) objects(x, y *object) {
	var mine, theirs []cell
	var base term
	if y != nil {
		base, theirs = y.base, y.cells
	}
	if x != nil {
		base, mine = x.base, x.cells
	}
	// What one side has made is out of reach once its pointers are joined. In a loop, new writes
	// through unknown pointers are covered by the clobbers.
	kind := j.symbols[base].kind
	if (x == nil || y == nil) && (kind == objectSymbol && base >= j.firstNew || j.loop != nil && x == nil && !j.isObject(value{sym: base})) {
		for _, cells := range [...][]cell{mine, theirs} {
			for _, c := range cells {
				j.drop(c.val)
			}
		}
		j.release(j.into, base)
		return
	}
	// Sharing it anew would date its cells after the writes that may have hit them on the other side.
	becomesShared := y != nil && y.shared && (x == nil || !x.shared)
	j.changed = j.changed || becomesShared && x != nil
	j.steps += 2 + (len(mine)+len(theirs))/2
	cells := make([]cell, 0, max(len(mine), len(theirs)))
	for at := int64(-vast); len(mine) > 0 || len(theirs) > 0; {
		var p, q *cell
		at, p, q = nextOverlap(mine, theirs, at)
		end := min(boundary(mine, at), boundary(theirs, at))
		c := j.cells(base, p, q, at, end)
		if last := len(cells) - 1; last >= 0 && cells[last].continuesAs(c) {
			cells[last].end = c.end
		} else {
			cells = append(cells, c)
		}
		at, mine, theirs = end, dropBefore(mine, end), dropBefore(theirs, end)
	}
	var obj object
	if x != nil {
		obj = *x
	}
	// Where the other side has found the pointer to be null, there is nothing that could be alive.
	isNullIn := func(s *state) bool { return j.loop == nil && slices.Equal(j.recorded(s, base), only(0)) }
	if x != nil && x.ended != 0 && (y == nil || y.ended == 0) && isNullIn(j.from) {
		obj.metAt = j.events[x.ended].time
	} else if y != nil && y.ended != 0 && obj.ended == 0 && isNullIn(j.into) {
		obj.ended, obj.metAt = y.ended, j.events[y.ended].time
	} else if x == nil || y == nil || (x.ended == 0) != (y.ended == 0) { // whether it is still to be freed is no longer known
		j.changed = j.changed || obj.ended != 0
		obj.allocated, obj.ended = 0, 0
	}
	if y != nil && (y.isExcused || obj.metAt == 0 || y.metAt != 0 && y.metAt < obj.metAt) {
		obj.metAt, obj.isExcused = y.metAt, obj.isExcused || y.isExcused
	}
	for i := 0; becomesShared && i < len(cells); i++ {
		j.drop(cells[i].val)
	}
	if obj.shared = obj.shared || becomesShared; x == nil || becomesShared || obj.ended != x.ended || obj.allocated != x.allocated || obj.metAt != x.metAt || !slices.Equal(cells, x.cells) {
		obj.owner, obj.base, obj.cells = j.into.id, base, cells
		j.into.objects.set(j.into, j.symbols[base].object, new(obj))
	}
}

// nextOverlap returns the first offset from at on that either list covers, and the cells there.
func nextOverlap(a, b []cell, at int64) (start int64, p, q *cell) {
	start = 1<<63 - 1
	for _, cells := range [...][]cell{a, b} {
		if len(cells) > 0 {
			start = min(start, max(at, cells[0].off))
		}
	}
	if len(a) > 0 && a[0].off <= start {
		p = &a[0]
	}
	if len(b) > 0 && b[0].off <= start {
		q = &b[0]
	}
	return start, p, q
}

// boundary returns the first offset after at where a cell starts or ends.
func boundary(cells []cell, at int64) int64 {
	switch {
	case len(cells) == 0:
		return 1<<63 - 1
	case cells[0].off > at:
		return cells[0].off
	}
	return cells[0].end
}

func dropBefore(cells []cell, at int64) []cell {
	if len(cells) > 0 && cells[0].end <= at {
		return cells[1:]
	}
	return cells
}

// cells returns a cell that covers the bytes from off to end of p and q, of which one may be nil.
func (j *joiner) cells(base term, p, q *cell, off, end int64) cell {
	var x, y cell
	if p != nil {
		if j.loop != nil && p.val.sym >= j.loop.firstSymbol { // already widened
			if q != nil {
				j.drop(q.val)
			}
			return j.part(*p, off, end)
		}
		x = j.part(*p, off, end)
	}
	if q != nil {
		y = j.part(*q, off, end)
	}
	if p != nil && q != nil && (sameCell(x, y) || x.val.plain() == value{} && y.val.plain() == value{}) {
		if x.val, x.time = j.values(x.val, y.val), min(x.time, y.time); x.place != y.place {
			x.place = 0
		}
		return x
	}
	if p != nil && q != nil && x.kind != fillCell && y.kind != fillCell && j.loop == nil &&
		j.isNotZero(j.into, x.val) && j.isNotZero(j.from, y.val) && // which is all that is worth keeping
		j.changedAt(j.into, base, &x, 0) == 0 && j.changedAt(j.from, base, &y, 0) == 0 {
		return cell{off: off, end: end, time: j.tick(), val: j.values(x.val, y.val)}
	}
	if j.drop(x.val, y.val); j.unknown.isConst() {
		j.unknown = j.atom(lost, 64)
	}
	c := cell{off: off, end: end, time: j.clock, val: j.unknown, kind: fillCell}
	j.unknown.off, j.changed = j.unknown.off+end-off, true
	return c
}

// continuesAs reports whether next holds the bytes of the same unknown source that follow c's.
func (c *cell) continuesAs(next cell) bool {
	return c.kind == fillCell && next.kind == fillCell && c.end == next.off && c.time == next.time &&
		!c.val.isConst() && c.val.sym == next.val.sym && c.val.off+c.end-c.off == next.val.off
}

// drop records that the joined state no longer knows where some values are.
func (j *joiner) drop(values ...value) {
	for _, v := range values {
		if kind := j.symbols[v.sym].kind; kind == bundleSymbol || kind == objectSymbol && v.sym < j.firstNew {
			j.dropped = append(j.dropped, v)
		}
	}
}

package symex

import (
	"cmp"
	"math/bits"
	"slices"
)

// sameValue tells a null from a plain zero, but not one null from another.
func sameValue(a, b Value) bool {
	return a.Untraced() == b.Untraced() && (!a.IsConst() || (a.Trace == 0) == (b.Trace == 0))
}

func sameCell(a, b Cell) bool {
	return a.Off == b.Off && a.End == b.End && a.Kind == b.Kind && sameValue(a.Val, b.Val)
}

// A joiner makes one state cover another as well.
type joiner struct {
	*Run
	into, from *State
	loop       *loop // when widening
	firstNew   Term  // objects from this one on were made after the states parted
	unknown    Value // the next unused bytes of one lost symbol, which serves the whole join
	changed    bool
	dropped    []Value // what into no longer knows the whereabouts of
}

// join makes a stand for b too, which ends b. exact says that they are sides of one branch.
func (r *Run) join(a, b *State, live []int32, exact bool) {
	j := joiner{Run: r, into: a, from: b, firstNew: Term(len(r.Symbols))}
	if x, y := divergence(a.path, b.path); x != nil && y != nil {
		j.firstNew = x.newest
	}
	// What makes a path impossible may be just what the join forgets.
	if !exact {
		a.unproven, b.unproven = !r.isProven(a), !r.isProven(b)
	}
	guarded := (a.guard == noGuard) != (b.guard == noGuard)
	mildest := min(a.guard, b.guard)
	path, isDoubtful := joinPaths(a, b, exact)
	a.isRelational = a.isRelational || b.isRelational
	differing := r.differingInputs(a, b)
	if r.taint = differing; path != nil && path.joined {
		r.taint |= path.branch.taint
	}
	j.contents(live)
	r.taint = 0
	differences(&a.ranges, &b.ranges, func(i int32, x, y *bound) bool {
		if r.Steps++; x != nil && y != nil && slices.Equal(x.set, y.set) {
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
	if a.weakened |= b.weakened; guarded || !exact && (a.isRelational || bits.OnesCount64(differing) > 1) {
		a.weakened |= differing
	}
	for i := range a.writes {
		a.writes[i] = mergeLogs(a.writes[i], b.writes[i])
	}
	a.path, a.unproven = path, a.unproven && b.unproven
	if a.guard = noGuard; isDoubtful {
		a.guard = cmp.Or(mildest, stoppingGuard)
	}
	a.threwAt = min(a.threwAt, b.threwAt)
	b.End()
}

// differingInputs returns the inputs of which two states have assumed different things.
func (r *Run) differingInputs(a, b *State) (inputs uint64) {
	differences(&a.ranges, &b.ranges, func(_ int32, x, y *bound) bool {
		if sym := &r.Symbols[cmp.Or(x, y).sym]; sym.Grade == Free && (x == nil || y == nil || !slices.Equal(x.set, y.set)) {
			inputs |= sym.Inputs
		}
		return true
	})
	return inputs
}

// joinPaths returns the path of a state that stands for two, and whether neither of them is sure to
// be reached in a way that this path shows.
func joinPaths(a, b *State, exact bool) (path *choice, isDoubtful bool) {
	x, y := divergence(a.path, b.path)
	// Where input parts them, the other sides of their later branches will not be seen as such.
	isApart := x != nil && y != nil && !x.grade.IsOpaque()
	doubts := func(s *State, since *choice) bool {
		return s.hideSides(since, isApart) || s.guard != noGuard || s.unproven && a.unproven != b.unproven
	}
	upTo := func(mine, theirs *choice, s *State) *choice {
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
	if x.side.code.Func == 0 {
		joined.side = y.side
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
	j.Steps += 10 + len(a.regs)/8
	if a.Threads != b.Threads {
		j.detachThreads(a)
		j.detachThreads(b)
	}
	eachRegister(a, live, func(i int32) { a.regs[i] = j.values(a.regs[i], b.regs[i]) })
	if a.Exception != b.Exception {
		a.Exception.Object = j.values(a.Exception.Object, b.Exception.Object)
		if a.Exception.Class != b.Exception.Class {
			a.Exception.Class = 0
		}
		if a.Exception.thrown != b.Exception.thrown {
			a.Exception.thrown = 0
		}
	}
	if a.Handling != b.Handling {
		a.Handling = nil
	}
	differences(&a.objects, &b.objects, func(_ int32, x, y *Object) bool {
		j.objects(x, y)
		return true
	})
	for _, v := range j.dropped {
		j.Escape(a, v)
	}
	a.marks, a.storedAt, a.isBlurred = commonMarks(a.marks, b.marks), a.storedAt.latest(b.storedAt), a.isBlurred || b.isBlurred
	a.isJoined, a.Assumed, a.ProtectedAt = true, a.Assumed&b.Assumed, max(a.ProtectedAt, b.ProtectedAt)
	a.failedCast = min(a.failedCast, b.failedCast)
	a.AheadAt, a.BlockedAt = max(a.AheadAt, b.AheadAt), max(a.BlockedAt, b.BlockedAt)
	a.supposesFailure = a.supposesFailure && b.supposesFailure
	a.isAccompanied, a.hasWaited = a.isAccompanied || b.isAccompanied, a.hasWaited || b.hasWaited
	a.guard, a.thrown = min(a.guard, b.guard), min(a.thrown, b.thrown)
	a.unknownCallAt, a.stoppingCallAt = max(a.unknownCallAt, b.unknownCallAt), max(a.stoppingCallAt, b.stoppingCallAt)
}

// values returns a value that covers x, from the one state, and y, from the other.
func (j *joiner) values(x, y Value) Value {
	if x.Untraced() == y.Untraced() {
		if x.IsConst() && y.Trace == 0 {
			return y
		}
		return x
	}
	if j.drop(x, y); j.loop != nil && x.Sym >= j.loop.firstSymbol {
		return x
	}
	j.changed = true
	v := j.Atom(Lost, 64)
	if j.Symbols[v.Sym].Inputs |= j.Symbols[x.Sym].Inputs | j.Symbols[y.Sym].Inputs; j.loop == nil {
		lo, hi := j.fixedBounds(x, 64)
		otherLo, otherHi := j.fixedBounds(y, 64)
		sym := &j.Symbols[v.Sym]
		sym.NotNull = j.IsNotZero(j.into, x) && j.IsNotZero(j.from, y)
		// Only values without an offset are sure not to have wrapped around in a narrower width.
		if (x.IsConst() || x.Off == 0) && (y.IsConst() || y.Off == 0) {
			sym.Lo, sym.Hi = min(lo, otherLo), max(hi, otherHi)
		}
	}
	return v
}

func (r *Run) IsNotZero(s *State, v Value) bool {
	if v.IsConst() {
		return v.Off != 0 && v.Trace == 0
	}
	return r.IsObject(v) || v.Off == 0 && !r.MayBeNull(s, v)
}

// objects joins two versions of an object, of which one may be missing.
func (j *joiner) objects(x, y *Object) {
	var mine, theirs []Cell
	var base Term
	if y != nil {
		base, theirs = y.Base, y.Cells
	}
	if x != nil {
		base, mine = x.Base, x.Cells
	}
	// What one side has made is out of reach once its pointers are joined. In a loop, new writes
	// through unknown pointers are covered by the clobbers.
	kind := j.Symbols[base].Kind
	if (x == nil || y == nil) && (kind == ObjectSymbol && base >= j.firstNew || j.loop != nil && x == nil && !j.IsObject(Value{Sym: base})) {
		for _, cells := range [...][]Cell{mine, theirs} {
			for _, c := range cells {
				j.drop(c.Val)
			}
		}
		j.release(j.into, base)
		return
	}
	// Sharing it anew would date its cells after the writes that may have hit them on the other side.
	becomesShared := y != nil && y.HasEscaped && (x == nil || !x.HasEscaped)
	j.changed = j.changed || becomesShared && x != nil
	j.Steps += 2 + (len(mine)+len(theirs))/2
	cells := j.joined[:0]
	for at := int64(-Vast); len(mine) > 0 || len(theirs) > 0; {
		var p, q *Cell
		at, p, q = nextOverlap(mine, theirs, at)
		end := min(boundary(mine, at), boundary(theirs, at))
		c := j.cells(base, p, q, at, end)
		if last := len(cells) - 1; last >= 0 && cells[last].continuesAs(c) {
			cells[last].End = c.End
		} else {
			cells = append(cells, c)
		}
		at, mine, theirs = end, dropBefore(mine, end), dropBefore(theirs, end)
	}
	j.joined = cells
	var obj Object
	if x != nil {
		obj = *x
	}
	// Where the other side has found the pointer to be null, there is nothing that could be alive.
	isNullIn := func(s *State) bool { return j.loop == nil && slices.Equal(j.Recorded(s, base), only(0)) }
	if x != nil && x.Ended != 0 && (y == nil || y.Ended == 0) && isNullIn(j.from) {
		obj.metAt = j.Records[x.Ended].Time
	} else if y != nil && y.Ended != 0 && obj.Ended == 0 && isNullIn(j.into) {
		obj.Ended, obj.metAt = y.Ended, j.Records[y.Ended].Time
	} else if x == nil || y == nil || (x.Ended == 0) != (y.Ended == 0) { // whether it is still to be freed is no longer known
		j.changed = j.changed || obj.Ended != 0
		obj.Allocated, obj.Ended = 0, 0
	}
	if y != nil && (obj.metAt == 0 || y.metAt != 0 && y.metAt < obj.metAt) {
		obj.metAt = y.metAt
	}
	for i := 0; becomesShared && i < len(cells); i++ {
		j.drop(cells[i].Val)
	}
	isHandedOn := obj.IsHandedOn() || y != nil && y.IsHandedOn()
	obj.HasEscaped, j.changed = obj.HasEscaped || becomesShared, j.changed || isHandedOn && obj.isOnlyIndexed
	if obj.isOnlyIndexed = obj.HasEscaped && !isHandedOn; x == nil || becomesShared || obj.isOnlyIndexed != x.isOnlyIndexed || obj.Ended != x.Ended || obj.Allocated != x.Allocated || obj.metAt != x.metAt || !slices.Equal(cells, x.Cells) {
		obj.owner, obj.Base, obj.Cells = j.into.id, base, slices.Clone(cells)
		j.into.objects.set(j.into, j.Symbols[base].object, new(obj))
	}
}

// nextOverlap returns the first offset from at on that either list covers, and the cells there.
func nextOverlap(a, b []Cell, at int64) (start int64, p, q *Cell) {
	start = 1<<63 - 1
	for _, cells := range [...][]Cell{a, b} {
		if len(cells) > 0 {
			start = min(start, max(at, cells[0].Off))
		}
	}
	if len(a) > 0 && a[0].Off <= start {
		p = &a[0]
	}
	if len(b) > 0 && b[0].Off <= start {
		q = &b[0]
	}
	return start, p, q
}

// boundary returns the first offset after at where a cell starts or ends.
func boundary(cells []Cell, at int64) int64 {
	switch {
	case len(cells) == 0:
		return 1<<63 - 1
	case cells[0].Off > at:
		return cells[0].Off
	}
	return cells[0].End
}

func dropBefore(cells []Cell, at int64) []Cell {
	if len(cells) > 0 && cells[0].End <= at {
		return cells[1:]
	}
	return cells
}

// cells returns a cell that covers the bytes from off to end of p and q, of which one may be nil.
func (j *joiner) cells(base Term, p, q *Cell, off, end int64) Cell {
	var x, y Cell
	if p != nil {
		if j.loop != nil && p.Val.Sym >= j.loop.firstSymbol { // already widened
			if q != nil {
				j.drop(q.Val)
			}
			return j.subcell(*p, off, end)
		}
		x = j.subcell(*p, off, end)
	}
	if q != nil {
		y = j.subcell(*q, off, end)
	}
	if p != nil && q != nil && (sameCell(x, y) || x.Val.Untraced() == Value{} && y.Val.Untraced() == Value{}) {
		if x.Val, x.Time = j.values(x.Val, y.Val), min(x.Time, y.Time); x.place != y.place {
			x.place = 0
		}
		return x
	}
	if p != nil && q != nil && x.Kind != FillCell && y.Kind != FillCell && j.loop == nil &&
		j.IsNotZero(j.into, x.Val) && j.IsNotZero(j.from, y.Val) && // which is all that is worth keeping
		j.changedAt(j.into, base, &x, 0) == 0 && j.changedAt(j.from, base, &y, 0) == 0 {
		return Cell{Off: off, End: end, Time: j.Tick(), Val: j.values(x.Val, y.Val)}
	}
	if j.drop(x.Val, y.Val); j.unknown.IsConst() {
		j.unknown = j.Atom(Lost, 64)
	}
	c := Cell{Off: off, End: end, Time: j.Clock, Val: j.unknown, Kind: FillCell}
	j.unknown.Off, j.changed = j.unknown.Off+end-off, true
	return c
}

// continuesAs reports whether next holds the bytes of the same unknown source that follow c's.
func (c *Cell) continuesAs(next Cell) bool {
	return c.Kind == FillCell && next.Kind == FillCell && c.End == next.Off && c.Time == next.Time &&
		!c.Val.IsConst() && c.Val.Sym == next.Val.Sym && c.Val.Off+c.End-c.Off == next.Val.Off
}

// drop records that the joined state no longer knows where some values are.
func (j *joiner) drop(values ...Value) {
	for _, v := range values {
		v = j.Base(v)
		if kind := j.Symbols[v.Sym].Kind; kind == BundleSymbol || kind == ObjectSymbol && v.Sym < j.firstNew {
			j.dropped = append(j.dropped, v)
		}
	}
}

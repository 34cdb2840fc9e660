package witness

import "github.com/pegaa/pegaa/frontend/ir"

// The first word of a map is how many slots it has had, which lie in the order they were made.
// Where that or a key is not known, a slot is a symbol for the map and the key.

func slotAt(container value, stride, i int64) value {
	return value{sym: container.sym, off: ir.SlotsStart + i*stride}
}

// slots returns how many slots a map has, if that is known.
func (r *run) slots(s *state, c *modelCall) (int64, bool) {
	if c.args[0].isConst() {
		return 0, true
	}
	n := r.load(s, c.args[0], r.prog.PointerBits, r.placeOf(c, 0))
	return n.off, n.isConst() && r.isObject(c.args[0])
}

func (r *run) noSlot() value { return value{trail: r.note(0, Event{Kind: Missing})} }

// unknownSlot returns a slot that may be any of a map or a channel.
func (r *run) unknownSlot(s *state, container, key value) value {
	r.share(s, container)
	g := max(r.contentGrade(container), r.symbols[key.sym].grade, contextual)
	t, _ := r.intern(symbolKey{kind: slotSymbol, bits: r.prog.PointerBits, a: container.plain(), b: key.plain()}, g)
	r.symbols[t].notNull, r.symbols[t].holdsDecoded = true, r.symbols[container.sym].isDecoded
	return value{sym: t}
}

// lookUp finds the slot for a key. It returns false if the key cannot be one.
func (r *run) lookUp(s *state, c *modelCall) bool {
	m, stride, key, kind := c.args[0], c.args[1].off, c.args[2], ir.FieldKind(c.args[3].off)
	if kind == ir.BoxField && !r.canHash(s, key, 0) {
		return false
	}
	bits := r.prog.PointerBits
	n, isKnown := r.slots(s, c)
	for i := int64(0); i < n && isKnown; i++ {
		slot := slotAt(m, stride, i)
		r.steps++
		same, _ := r.same(s, r.load(s, value{sym: m.sym, off: slot.off + ir.SlotKey}, bits, 0), key, kind, bits, false, 0)
		answer := r.decided(s, same)
		if isKnown = answer != ir.Unsure; answer == ir.Yes {
			r.setResult(s, slot)
			return true
		}
	}
	switch {
	case isKnown && c.m.Effect == ir.Insert:
		r.store(s, m, number(n+1), r.prog.WordSize(), wordCell, r.placeOf(c, 0))
		r.setResult(s, slotAt(m, stride, n))
	case isKnown:
		r.setResult(s, r.noSlot())
	default:
		if c.m.Effect != ir.Lookup {
			r.forget(s, m, vast, lost, r.placeOf(c, 0))
		}
		r.setResult(s, r.unknownSlot(s, m, key))
	}
	return true
}

// isInUse says whether a slot of a known map is.
func (r *run) isInUse(s *state, slot value) (inUse, isKnown bool) {
	r.steps++
	flag := r.load(s, slot, 1, 0)
	return flag.off != 0, flag.isConst()
}

func (r *run) nextSlot(s *state, c *modelCall) {
	n, isKnown := r.slots(s, c)
	i := c.args[2]
	for isKnown = isKnown && i.isConst(); isKnown && i.off < n; i.off++ {
		slot, inUse := slotAt(c.args[0], c.args[1].off, i.off), false
		if inUse, isKnown = r.isInUse(s, slot); inUse && isKnown {
			r.setResults(s, slot, number(i.off+1))
			return
		}
	}
	if isKnown {
		r.setResults(s, value{}, i)
		return
	}
	i = r.atom(lost, r.prog.PointerBits)
	r.setResults(s, r.unknownSlot(s, c.args[0], i), i)
}

func (r *run) countSlots(s *state, c *modelCall) value {
	n, isKnown := r.slots(s, c)
	count := number(0)
	for i := int64(0); i < n && isKnown; i++ {
		var inUse bool
		inUse, isKnown = r.isInUse(s, slotAt(c.args[0], c.args[1].off, i))
		count.off += ir.Bool(inUse)
	}
	if isKnown {
		return count
	}
	if count = r.load(s, c.args[0], r.prog.PointerBits, r.placeOf(c, 0)); !r.symbols[count.sym].grade.isOpaque() {
		return r.atom(lost, r.prog.PointerBits)
	}
	return count // the header changes whenever the count does
}

// appendTo adds elements to an array, in a new one if it has no room.
func (r *run) appendTo(s *state, c *modelCall) {
	bits := r.prog.PointerBits
	settle := func(i int) value { return r.settle(s, c.args[i], bits, maxDepth).plain() }
	array, stride, length, room, from, n := c.args[0], c.args[1].off, settle(2), settle(3), c.args[4], settle(5)
	total, size := r.arith(s, ir.Add, length, n, bits, bits), int64(vast/2)
	isSmall := func(count value) bool { return count.isConst() && uint64(count.off) < 1<<20 }
	if n == number(0) {
		r.setResults(s, array, c.args[2], c.args[3])
		return
	}
	if isSmall(n) {
		size = n.off * stride
	}
	added := r.read(s, from, size)
	for i := range added {
		if added[i].kind == wordCell {
			added[i].val = r.trace(added[i].val, Event{Kind: Stored})
		}
	}
	switch {
	case !isSmall(length):
		r.share(s, array)
		array, room = r.atom(lost, bits), r.atom(lost, bits)
		r.symbols[array.sym].notNull = isSmall(n)
		if !isSmall(n) {
			r.share(s, from)
			r.setResults(s, array, total, room)
			return
		}
	case !isSmall(n) || !room.isConst() || total.off > room.off:
		old := array
		if room = total; isSmall(n) {
			room.off = max(total.off, 2*length.off)
		}
		array = r.allocate(room.off * stride * ir.Bool(room.isConst()))
		if r.write(s, array, vast, 0, cell{end: vast, val: r.newNull(s, Zeroed), kind: fillCell}); length.off > 0 {
			r.write(s, array, length.off*stride, 0, r.read(s, old, length.off*stride)...)
		}
	}
	// Other views of the array end before the new elements, so only the result's place matters.
	r.write(s, r.element(s, array, length, stride), size, r.facts.PointsTo(r.frame.facts, r.frame.at), added...)
	r.setResults(s, array, total, room)
}

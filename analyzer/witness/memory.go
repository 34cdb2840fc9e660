package witness

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// An object is what a path has written at the addresses of one symbol.
type object struct {
	owner int32
	base  term
	cells []cell // by offset, not overlapping
	// shared says that pointers which the search does not know may lead here. Only then can a
	// write that was not followed change it.
	shared bool
	// The events that began and ended its life, if it is on the heap or is a file.
	allocated, ended trail
	// In a second look: when it first met a state that no longer owned it, and whether a callee made the difference.
	metAt     int32
	isExcused bool
}

// A cell is some bytes that were written together.
type cell struct {
	off, end int64
	val      value
	time     int32
	place    encode.Set // what the alias facts call these bytes
	kind     cellKind
	isFinal  bool // no other write can hit it
}

type cellKind uint8

const (
	wordCell cellKind = iota
	typeCell          // a word that holds a dynamic type
	fillCell          // zeros if val is constant; otherwise a copy of what was first at val
)

// maxCells bounds the cells of an object, which each copy of a state may have to copy.
const maxCells = 300

// vast is the size of a write that goes on to the end of its object.
const vast = 1 << 40

func (r *run) objectAt(s *state, base term) *object { return s.objects.get(r.symbols[base].object) }

func (r *run) cellsAt(s *state, base term) []cell {
	if obj := r.objectAt(s, base); obj != nil {
		return obj.cells
	}
	return nil
}

// own returns the object at base in a form that s may change.
func (r *run) own(s *state, base term) *object {
	sym := &r.symbols[base]
	if sym.object == 0 {
		r.objects++
		sym.object = r.objects
	}
	obj := s.objects.get(sym.object)
	if obj == nil || obj.owner != s.id {
		fresh := &object{base: base}
		if obj != nil {
			*fresh = *obj
			fresh.cells = append(make([]cell, 0, len(obj.cells)+1), obj.cells...)
			r.steps += len(obj.cells) / 2
		}
		fresh.owner = s.id
		obj = fresh
		s.objects.set(s, sym.object, obj)
	}
	return obj
}

// release forgets an object that nothing can reach any more.
func (r *run) release(s *state, base term) {
	if sym := &r.symbols[base]; sym.kind == objectSymbol && s.objects.get(sym.object) != nil {
		s.objects.set(s, sym.object, nil)
	}
}

func (r *run) isShared(s *state, base term) bool {
	if r.symbols[base].kind != objectSymbol {
		return true
	}
	obj := r.objectAt(s, base)
	return obj != nil && obj.shared
}

// share records that v may now be known to code or pointers that the search does not follow.
func (r *run) share(s *state, v value) {
	if kind := r.symbols[v.sym].kind; kind != objectSymbol && kind != bundleSymbol {
		return
	}
	for work := []term{v.sym}; len(work) > 0; {
		base := work[len(work)-1]
		work = work[:len(work)-1]
		var cells []cell
		if sym := &r.symbols[base]; sym.kind == bundleSymbol {
			cells = r.bundles[sym.tag]
		} else if !r.isShared(s, base) {
			obj, now := r.own(s, base), r.tick()
			obj.shared, cells = true, obj.cells
			for i := range cells {
				cells[i].time = now
			}
		}
		for _, c := range cells {
			if c.kind == wordCell && r.symbols[c.val.sym].kind == objectSymbol {
				work = append(work, c.val.sym)
			}
		}
	}
}

// overlapping returns the indexes of the cells that touch the bytes from off to end.
func overlapping(cells []cell, off, end int64) (i, j int) {
	for j = len(cells); i < j; {
		if mid := (i + j) / 2; cells[mid].end <= off {
			i = mid + 1
		} else {
			j = mid
		}
	}
	for j < len(cells) && cells[j].off < end {
		j++
	}
	return i, j
}

// part returns what of c lies between off and end.
func (r *run) part(c cell, off, end int64) cell {
	off, end = max(off, c.off), min(end, c.end)
	switch {
	case off == c.off && end == c.end:
	case c.kind == fillCell:
		if !c.val.isConst() {
			c.val.off += off - c.off
		}
	case c.val.isConst():
		c.val, c.kind = number(ir.Wrap(c.val.off>>(8*(off-c.off)), uint8(8*(end-off)))), wordCell
	default:
		c.val, c.kind = r.atom(lost, uint8(8*(end-off))), wordCell
	}
	c.off, c.end = off, end
	return c
}

// put replaces the bytes from off to end of an object by some cells within them.
func (r *run) put(obj *object, off, end int64, cells ...cell) {
	i, j := overlapping(obj.cells, off, end)
	if j == i+1 && len(cells) == 1 && obj.cells[i].off == off && obj.cells[i].end == end {
		obj.cells[i] = cells[0]
		return
	}
	var room [4]cell
	with := room[:0]
	if i < j && obj.cells[i].off < off {
		with = append(with, r.part(obj.cells[i], obj.cells[i].off, off))
	}
	with = append(with, cells...)
	if i < j && obj.cells[j-1].end > end {
		with = append(with, r.part(obj.cells[j-1], end, obj.cells[j-1].end))
	}
	obj.cells = slices.Replace(obj.cells, i, j, with...)
}

// write stores cells, whose offsets count from the pointer, over size bytes.
func (r *run) write(s *state, pointer value, size int64, place encode.Set, cells ...cell) {
	if pointer.isConst() {
		return
	}
	shared, now := r.isShared(s, pointer.sym), r.tick()
	for i := range cells {
		c := &cells[i]
		c.off, c.end, c.time, c.place = c.off+pointer.off, c.end+pointer.off, now, place
		if shared && c.kind == wordCell {
			r.share(s, c.val)
		}
	}
	if shared {
		r.logWrite(s, pointer.sym, place, now)
	}
	obj := r.own(s, pointer.sym)
	if len(obj.cells) > maxCells && size != vast {
		r.forget(s, value{sym: pointer.sym}, vast, lost, place)
	}
	r.put(obj, pointer.off, pointer.off+size, cells...)
}

// store writes one value.
func (r *run) store(s *state, pointer, v value, size int64, kind cellKind, place encode.Set) {
	if sym := &r.symbols[v.sym]; sym.kind == bundleSymbol && v.off == 0 && int64(sym.bits) == 8*size {
		r.write(s, pointer, size, place, slices.Clone(r.bundles[sym.tag])...)
		return
	}
	r.write(s, pointer, size, place, cell{end: size, val: v, kind: kind})
}

// unknownBytes returns a cell of size bytes about which only their grade is known.
func (r *run) unknownBytes(g grade, size int64) cell {
	return cell{end: size, val: r.atom(g, r.prog.PointerBits), kind: fillCell}
}

// forget overwrites size bytes with unknown ones. An object keeps its dynamic types.
func (r *run) forget(s *state, pointer value, size int64, g grade, place encode.Set) {
	before := r.cellsAt(s, pointer.sym)
	i, j := overlapping(before, pointer.off, pointer.off+size)
	before = slices.Clone(before[i:j])
	r.write(s, pointer, size, place, r.unknownBytes(g, size))
	for i, c := range before {
		if (c.kind == typeCell || c.isFinal) && i < maxCells/2 {
			r.share(s, c.val)
			r.put(r.own(s, pointer.sym), c.off, c.end, c)
		} else if c.kind == wordCell && c.val.sym != pointer.sym {
			r.abandon(s, c.val)
		}
	}
}

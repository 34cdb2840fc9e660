package symex

import (
	"iter"
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// An Object is what a path has written at the addresses of one symbol.
type Object struct {
	owner int32
	Base  Term
	Cells []Cell // by offset, not overlapping
	// HasEscaped says that pointers which the search does not know may lead here. Only then can a
	// write that was not followed change it.
	HasEscaped    bool
	isOnlyIndexed bool // those pointers are just addresses of its elements, which the path still has in sight
	// The events that began and ended its life, if it is on the heap or is a file.
	Allocated, Ended Trace
	metAt            int32 // when it was freed, if it has since been joined with a state in which its pointer is null
}

// IsHandedOn reports whether code or pointers that the search does not follow may keep the object alive.
func (o *Object) IsHandedOn() bool { return o.HasEscaped && !o.isOnlyIndexed }

// A Cell is some bytes that were written together.
type Cell struct {
	Off, End int64
	Val      Value
	Time     int32
	place    encode.Set // what the alias facts call these bytes
	Kind     CellKind
	IsFinal  bool // no other write can hit it
}

type CellKind uint8

const (
	WordCell CellKind = iota
	TypeCell          // a word that holds a dynamic type
	FillCell          // zeros if val is constant; otherwise a copy of what was first at val
)

// maxCells bounds the cells of an object, which each copy of a state may have to copy.
const maxCells = 300

// Vast is the size of a write that goes on to the end of its object.
const Vast = 1 << 40

func (r *Run) ObjectAt(s *State, base Term) *Object { return s.objects.get(r.Symbols[base].object) }

func (r *Run) CellsAt(s *State, base Term) []Cell {
	if obj := r.ObjectAt(s, base); obj != nil {
		return obj.Cells
	}
	return nil
}

// Own returns the object at base in a form that s may change.
func (r *Run) Own(s *State, base Term) *Object {
	sym := &r.Symbols[base]
	if sym.object == 0 {
		r.objectCount++
		sym.object = r.objectCount
	}
	obj := s.objects.get(sym.object)
	if obj == nil || obj.owner != s.id {
		fresh := &Object{Base: base}
		if obj != nil {
			*fresh = *obj
			fresh.Cells = append(make([]Cell, 0, len(obj.Cells)+1), obj.Cells...)
			r.Steps += len(obj.Cells) / 2
		}
		fresh.owner = s.id
		obj = fresh
		s.objects.set(s, sym.object, obj)
	}
	return obj
}

// release forgets an object that nothing can reach any more.
func (r *Run) release(s *State, base Term) {
	if sym := &r.Symbols[base]; sym.Kind == ObjectSymbol && s.objects.get(sym.object) != nil {
		s.objects.set(s, sym.object, nil)
	}
}

func (r *Run) HasEscaped(s *State, base Term) bool {
	if r.Symbols[base].Kind != ObjectSymbol {
		return true
	}
	obj := r.ObjectAt(s, base)
	return obj != nil && obj.HasEscaped
}

// Escape records that v may now be known to code or pointers that the search does not follow.
func (r *Run) Escape(s *State, v Value) {
	r.hasHandedOn = r.hasHandedOn || !v.IsConst()
	if v = r.Base(v); r.Symbols[v.Sym].Kind != ObjectSymbol && r.Symbols[v.Sym].Kind != BundleSymbol {
		return
	}
	for work := []Term{v.Sym}; len(work) > 0; {
		base := work[len(work)-1]
		work = work[:len(work)-1]
		var cells []Cell
		if sym := &r.Symbols[base]; sym.Kind == BundleSymbol {
			cells = r.bundles[sym.Tag]
		} else if !r.HasEscaped(s, base) {
			obj, now := r.Own(s, base), r.Tick()
			obj.HasEscaped, cells = true, obj.Cells
			for i := range cells {
				cells[i].Time = now
			}
		} else if r.ObjectAt(s, base).isOnlyIndexed {
			r.Own(s, base).isOnlyIndexed = false
		}
		for _, c := range cells {
			if held := r.Base(c.Val).Sym; c.Kind == WordCell && r.Symbols[held].Kind == ObjectSymbol {
				work = append(work, held)
			}
		}
	}
}

// shareElements lets an object be reached by an index that is not known. Its owner stays the same.
func (r *Run) shareElements(s *State, array Value) {
	obj := r.ObjectAt(s, r.Base(array).Sym)
	isOwned := obj != nil && obj.Allocated != 0 && r.Symbols[obj.Base].IsTracked && !obj.IsHandedOn()
	if r.Escape(s, array); isOwned {
		r.Own(s, obj.Base).isOnlyIndexed = true
	}
}

// overlapping returns the indexes of the cells that touch the bytes from off to end.
func overlapping(cells []Cell, off, end int64) (i, j int) {
	for j = len(cells); i < j; {
		if mid := (i + j) / 2; cells[mid].End <= off {
			i = mid + 1
		} else {
			j = mid
		}
	}
	for j < len(cells) && cells[j].Off < end {
		j++
	}
	return i, j
}

// subcell returns what of c lies between off and end.
func (r *Run) subcell(c Cell, off, end int64) Cell {
	off, end = max(off, c.Off), min(end, c.End)
	switch {
	case off == c.Off && end == c.End:
	case c.Kind == FillCell:
		if !c.Val.IsConst() {
			c.Val.Off += off - c.Off
		}
	case c.Val.IsConst():
		c.Val, c.Kind = Number(ir.Wrap(c.Val.Off>>r.Prog.Shift(off-c.Off, end-off, c.End-c.Off), uint8(8*(end-off)))), WordCell
	default:
		c.Val, c.Kind = r.Atom(Lost, uint8(8*(end-off))), WordCell
	}
	c.Off, c.End = off, end
	return c
}

// Put replaces the bytes from off to end of an object by some cells within them.
func (r *Run) Put(obj *Object, off, end int64, cells ...Cell) {
	i, j := overlapping(obj.Cells, off, end)
	if j == i+1 && len(cells) == 1 && obj.Cells[i].Off == off && obj.Cells[i].End == end {
		obj.Cells[i] = cells[0]
		return
	}
	var room [4]Cell
	with := room[:0]
	if i < j && obj.Cells[i].Off < off {
		with = append(with, r.subcell(obj.Cells[i], obj.Cells[i].Off, off))
	}
	with = append(with, cells...)
	if i < j && obj.Cells[j-1].End > end {
		with = append(with, r.subcell(obj.Cells[j-1], end, obj.Cells[j-1].End))
	}
	obj.Cells = slices.Replace(obj.Cells, i, j, with...)
}

// Write stores cells, whose offsets count from the pointer, over size bytes.
func (r *Run) Write(s *State, pointer Value, size int64, place encode.Set, cells ...Cell) {
	if pointer.IsConst() {
		return
	}
	shared, now := r.HasEscaped(s, pointer.Sym), r.Tick()
	for i := range cells {
		c := &cells[i]
		c.Off, c.End, c.Time, c.place = c.Off+pointer.Off, c.End+pointer.Off, now, place
		if shared && c.Kind == WordCell {
			r.Escape(s, c.Val)
		}
	}
	if shared {
		r.logWrite(s, pointer.Sym, place, now)
	}
	obj := r.Own(s, pointer.Sym)
	if len(obj.Cells) > maxCells && size != Vast {
		r.Havoc(s, Value{Sym: pointer.Sym}, Vast, Lost, place)
	}
	r.Put(obj, pointer.Off, pointer.Off+size, cells...)
}

// Store writes one value.
func (r *Run) Store(s *State, pointer, v Value, size int64, kind CellKind, place encode.Set) {
	if sym := &r.Symbols[v.Sym]; sym.Kind == BundleSymbol && v.Off == 0 && int64(sym.Bits) == 8*size {
		r.Write(s, pointer, size, place, slices.Clone(r.bundles[sym.Tag])...)
		return
	}
	r.Write(s, pointer, size, place, Cell{End: size, Val: v, Kind: kind})
}

// UnknownBytes returns a cell of size bytes about which only their grade is known.
func (r *Run) UnknownBytes(g Grade, size int64) Cell {
	return Cell{End: size, Val: r.Atom(g, r.Prog.PointerBits), Kind: FillCell}
}

// Havoc overwrites size bytes with unknown ones. An object keeps its dynamic types.
func (r *Run) Havoc(s *State, pointer Value, size int64, g Grade, place encode.Set) {
	before := r.CellsAt(s, pointer.Sym)
	i, j := overlapping(before, pointer.Off, pointer.Off+size)
	before = append(make([]Cell, 0, 8), before[i:j]...)
	r.Write(s, pointer, size, place, r.UnknownBytes(g, size))
	for i, c := range before {
		if (c.Kind == TypeCell || c.IsFinal) && i < maxCells/2 {
			r.Escape(s, c.Val)
			r.Put(r.Own(s, pointer.Sym), c.Off, c.End, c)
		} else if c.Kind == WordCell && c.Val.Sym != pointer.Sym {
			r.Abandon(s, c.Val)
		}
	}
}

// Objects returns those that a state has written to.
func (r *Run) Objects(s *State) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		differences(&s.objects, new(table[Object]), func(_ int32, obj, _ *Object) bool { return yield(obj) })
	}
}

// WriteCells is like Write, for cells that the caller keeps and that may hold a bundle.
func (r *Run) WriteCells(s *State, pointer Value, size int64, place encode.Set, cells []Cell) {
	if len(cells) == 1 && cells[0].Kind == WordCell && !cells[0].IsFinal {
		r.Store(s, pointer, cells[0].Val, size, WordCell, place)
	} else {
		r.Write(s, pointer, size, place, append(make([]Cell, 0, 4), cells...)...)
	}
}

// Refresh says that no write so far has changed some bytes since they were written.
func (r *Run) Refresh(s *State, pointer Value, size int64) {
	cells := r.Own(s, pointer.Sym).Cells
	for i, end := overlapping(cells, pointer.Off, pointer.Off+size); i < end; i++ {
		cells[i].Time = r.Clock
	}
}

package witness

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A stringObject is a string that owns its text. Its words hold that text's address and its size,
// and then how many bytes it has room for.
//
// The text never changes and needs no memory of its own, until the program gets a pointer into it.
// Then it is copied to a buffer, which takes the place of the room, and which ends when the string
// does or outgrows it. If the pointer can write, the buffer is the text's address too.
type stringObject struct {
	*run
	at    value
	place encode.Set
}

// The words of a string object.
const (
	bytesWord = iota
	sizeWord
	roomWord
)

func (r *run) stringAt(c *modelCall, arg int) stringObject {
	return stringObject{r, c.args[arg].plain(), r.placeOf(c, arg)}
}

func (o stringObject) word(s *state, i int64) value {
	return o.load(s, value{sym: o.at.sym, off: o.at.off + i*o.prog.WordSize()}, o.prog.PointerBits, o.place)
}

func (o stringObject) words(s *state) (w [3]value) {
	t := o.asStored(s)
	return [3]value{t.bytes, t.size, o.word(s, roomWord)}
}

func (o stringObject) set(s *state, w [3]value) {
	size := o.prog.WordSize()
	o.write(s, o.at, 3*size, o.place, cell{end: size, val: w[0]}, cell{off: size, end: 2 * size, val: w[1]}, cell{off: 2 * size, end: 3 * size, val: w[2]})
}

func (o stringObject) asStored(s *state) text {
	t := text{o.word(s, bytesWord), o.word(s, sizeWord)}
	switch size := &o.symbols[t.size.sym]; {
	case t.bytes.isConst() || o.globalOf(t.bytes) != 0: // the compiler has laid it out
		return o.unknownText()
	case size.kind == loadedSymbol && size.grade == free && o.isInputBytes(t.bytes): // it is itself input
		return o.restOfInput(s, t.bytes)
	case size.kind == loadedSymbol && size.grade == free:
		return o.unknownText()
	}
	return t
}

func (o stringObject) text(s *state) text {
	t := o.asStored(s)
	if o.isObject(t.bytes) {
		return o.counted(s, t.bytes, t.size)
	}
	return t
}

// buffer returns the buffer among the words of a string, if the program has a pointer into one.
func (o stringObject) buffer(w [3]value) (value, bool) {
	return w[roomWord], o.symbols[w[roomWord].sym].kind == objectSymbol
}

// room returns how many bytes a string has room for.
func (o stringObject) room(w [3]value) value {
	buffer, ok := o.buffer(w)
	if room := o.symbols[buffer.sym].room; room > 0 {
		return number(room)
	} else if ok || o.symbols[buffer.sym].grade == free {
		return o.atom(lost, o.prog.PointerBits)
	}
	return buffer
}

// construct makes a string where there was none.
func (o stringObject) construct(s *state, t text, small int64) {
	room := number(small) // for input, as for the shortest
	if t.size.isConst() {
		room.off = max(small, t.size.off)
	} else if o.symbols[t.size.sym].grade.isOpaque() {
		room = t.size
	}
	o.set(s, [3]value{t.bytes, t.size, room})
}

// assign gives a string another text. It may split the state, and must come before any other effect.
func (o stringObject) assign(s *state, t text) {
	w, bits := o.words(s), o.prog.PointerBits
	room := o.room(w)
	buffer, isLent := o.buffer(w)
	grows := ir.Unsure
	if room.isConst() && (isLent || t.size.isConst()) {
		grows = o.decided(s, o.arith(s, ir.ULt, room, t.size, bits, 1))
	}
	switch {
	case grows == ir.Yes:
		o.discard(s, w)
		o.construct(s, t, 2*room.off)
		return
	case isLent:
		if o.fill(s, buffer, t); w[bytesWord].sym == buffer.sym {
			t.bytes = buffer
		}
	}
	o.set(s, [3]value{t.bytes, t.size, w[roomWord]})
}

// discard ends the buffer of a string, if it has one.
func (o stringObject) discard(s *state, w [3]value) {
	if buffer, ok := o.buffer(w); ok && o.endedBy(s, buffer) == 0 {
		o.endLife(s, buffer, Freed)
	}
}

// lend returns the start of the text, as the program is to have it.
func (o stringObject) lend(s *state, writable bool) value {
	w := o.words(s)
	t := text{w[bytesWord], w[sizeWord]}
	buffer, isLent := o.buffer(w)
	switch {
	case o.isObject(t.bytes):
		return t.bytes
	case isLent && !writable:
		return buffer
	case isLent:
	case !o.isObject(o.at) && o.symbols[t.bytes.sym].grade.isOpaque():
		return t.bytes
	default:
		room := o.room(w)
		buffer = o.allocate(0)
		buffer.trail, o.symbols[buffer.sym].room = o.note(0, Event{Kind: Lent}), room.off*ir.Bool(room.isConst())
		o.symbols[buffer.sym].isBuffer = true
		o.fill(s, buffer, t)
	}
	if w[roomWord] = buffer; writable {
		w[bytesWord] = buffer
	}
	o.set(s, w)
	return buffer
}

// fill puts a text and a zero into a buffer.
func (r *run) fill(s *state, buffer value, t text) {
	contents := cell{end: vast, val: t.bytes, kind: fillCell}
	switch {
	case r.wholeInput(t) != nil:
		r.write(s, buffer, vast, 0, contents)
	case !t.size.isConst() || uint64(t.size.off) >= vast/2:
		r.write(s, buffer, vast, 0, r.unknownBytes(lost, vast))
	case t.size.off == 0:
		r.write(s, buffer, vast, 0, cell{end: 1})
	default:
		if contents.end = t.size.off; r.symbols[t.bytes.sym].grade.isOpaque() { // what is there may have changed
			contents = r.unknownBytes(lost, t.size.off)
		}
		r.write(s, buffer, vast, 0, contents, cell{off: t.size.off, end: t.size.off + 1})
	}
}

// abandon shares a value that was held where something unknown has happened. If it is the buffer
// of a string, its text may have changed with that.
func (r *run) abandon(s *state, v value) {
	if r.share(s, v); r.symbols[v.sym].isBuffer && len(r.cellsAt(s, v.sym)) > 0 {
		r.own(s, v.sym).cells = []cell{r.unknownBytes(lost, vast)}
	}
}

package cxxlib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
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
	*library
	at    symex.Value
	place encode.Set
}

// The words of a string object.
const (
	bytesWord = iota
	sizeWord
	roomWord
)

func (lib *library) stringAt(c *model.Call, arg int) stringObject {
	return stringObject{lib, c.Args[arg].Untraced(), lib.PlaceOf(c, arg)}
}

func (o stringObject) word(s *symex.State, i int64) symex.Value {
	return o.Load(s, symex.Value{Sym: o.at.Sym, Off: o.at.Off + i*o.Prog.WordSize()}, o.Prog.PointerBits, o.place)
}

func (o stringObject) words(s *symex.State) (w [3]symex.Value) {
	t := o.asStored(s)
	return [3]symex.Value{t.Bytes, t.Size, o.word(s, roomWord)}
}

func (o stringObject) set(s *symex.State, w [3]symex.Value) {
	size := o.Prog.WordSize()
	o.Write(s, o.at, 3*size, o.place, symex.Cell{End: size, Val: w[0]}, symex.Cell{Off: size, End: 2 * size, Val: w[1]}, symex.Cell{Off: 2 * size, End: 3 * size, Val: w[2]})
}

func (o stringObject) asStored(s *symex.State) symex.Text {
	t := symex.Text{Bytes: o.word(s, bytesWord), Size: o.word(s, sizeWord)}
	switch size := &o.Symbols[t.Size.Sym]; {
	case t.Bytes.IsConst() || o.GlobalOf(t.Bytes) != 0: // the compiler has laid it out
		return o.UnknownText()
	case size.Kind == symex.LoadedSymbol && size.Grade == symex.Free && o.IsInputBytes(t.Bytes): // it is itself input
		return o.RestOfInput(s, t.Bytes)
	case size.Kind == symex.LoadedSymbol && size.Grade == symex.Free:
		return o.UnknownText()
	}
	return t
}

func (o stringObject) text(s *symex.State) symex.Text {
	t := o.asStored(s)
	if o.IsObject(t.Bytes) {
		return o.Counted(s, t.Bytes, t.Size)
	}
	return t
}

// buffer returns the buffer among the words of a string, if the program has a pointer into one.
func (o stringObject) buffer(w [3]symex.Value) (symex.Value, bool) {
	return w[roomWord], o.Symbols[w[roomWord].Sym].Kind == symex.ObjectSymbol
}

// room returns how many bytes a string has room for.
func (o stringObject) room(w [3]symex.Value) symex.Value {
	buffer, ok := o.buffer(w)
	if room := o.rooms[buffer.Sym]; room > 0 {
		return symex.Number(room)
	} else if ok || o.Symbols[buffer.Sym].Grade == symex.Free {
		return o.Atom(symex.Lost, o.Prog.PointerBits)
	}
	return buffer
}

// construct makes a string where there was none.
func (o stringObject) construct(s *symex.State, t symex.Text, small int64) {
	room := symex.Number(small) // for input, as for the shortest
	if t.Size.IsConst() {
		room.Off = max(small, t.Size.Off)
	} else if o.Symbols[t.Size.Sym].Grade.IsOpaque() {
		room = t.Size
	}
	o.set(s, [3]symex.Value{t.Bytes, t.Size, room})
}

// assign gives a string another text. It may split the state, and must come before any other effect.
func (o stringObject) assign(s *symex.State, t symex.Text) {
	w, bits := o.words(s), o.Prog.PointerBits
	room := o.room(w)
	buffer, isLent := o.buffer(w)
	grows := ir.Unsure
	if room.IsConst() && (isLent || t.Size.IsConst()) {
		grows = o.Decided(s, o.Arith(s, ir.ULt, room, t.Size, bits, 1))
	}
	switch {
	case grows == ir.Yes:
		o.discard(s, w)
		o.construct(s, t, 2*room.Off)
		return
	case isLent:
		if o.Fill(s, buffer, t); w[bytesWord].Sym == buffer.Sym {
			t.Bytes = buffer
		}
	}
	o.set(s, [3]symex.Value{t.Bytes, t.Size, w[roomWord]})
}

// discard ends the buffer of a string, if it has one.
func (o stringObject) discard(s *symex.State, w [3]symex.Value) {
	if buffer, ok := o.buffer(w); ok && o.EndedBy(s, buffer) == 0 {
		o.EndLife(s, buffer, symex.Freed)
	}
}

// lend returns the start of the text, as the program is to have it.
func (o stringObject) lend(s *symex.State, writable bool) symex.Value {
	w := o.words(s)
	t := symex.Text{Bytes: w[bytesWord], Size: w[sizeWord]}
	buffer, isLent := o.buffer(w)
	switch {
	case o.IsObject(t.Bytes):
		return t.Bytes
	case isLent && !writable:
		return buffer
	case isLent:
	case !o.IsObject(o.at) && o.Symbols[t.Bytes.Sym].Grade.IsOpaque():
		return t.Bytes
	default:
		room := o.room(w)
		buffer = o.Allocate(0)
		buffer.Trace, o.rooms[buffer.Sym] = o.Note(0, symex.Event{Kind: symex.Lent}), room.Off*ir.Bool(room.IsConst())
		o.Symbols[buffer.Sym].IsBuffer = true
		o.Fill(s, buffer, t)
	}
	if w[roomWord] = buffer; writable {
		w[bytesWord] = buffer
	}
	o.set(s, w)
	return buffer
}

func (lib *library) changeString(s *symex.State, c *model.Call) bool {
	a, b, ok := lib.TextOperands(s, c)
	if !ok {
		return false
	}
	op, to := c.Model.Text, lib.Concat(s, a, b)
	o, other := lib.stringAt(c, op.Into), lib.stringAt(c, op.A.Arg)
	switch op.Op {
	case ir.Construct:
		o.construct(s, to, op.Small)
	case ir.Assign:
		o.assign(s, to)
	case ir.Adopt, ir.TakeOver:
		if op.Op == ir.TakeOver && o.at != other.at {
			o.discard(s, o.words(s))
		}
		words := other.words(s)
		other.construct(s, lib.Literal(nil), op.Small)
		o.set(s, words)
	case ir.Swap:
		mine, theirs := o.words(s), other.words(s)
		o.set(s, theirs)
		other.set(s, mine)
	case ir.Reserve:
		t := o.text(s)
		lib.Abandon(s, o.word(s, roomWord))
		o.set(s, [3]symex.Value{t.Bytes, t.Size, lib.Atom(symex.Lost, lib.Prog.PointerBits)})
	case ir.Edit:
		if lib.RaisesIf(s, c, lib.Arith(s, ir.ULt, o.text(s).Size, c.Args[op.From], lib.Prog.PointerBits, 1)) {
			return false
		}
		lib.Abandon(s, o.word(s, roomWord))
		o.construct(s, lib.UnknownText(), op.Small)
	case ir.Destroy:
		o.discard(s, [3]symex.Value{roomWord: o.word(s, roomWord)})
		if lib.Symbols[o.at.Sym].Kind == symex.ObjectSymbol && len(lib.CellsAt(s, o.at.Sym)) > 0 { // so that it tells no states apart
			lib.Put(lib.Own(s, o.at.Sym), o.at.Off, o.at.Off+3*lib.Prog.WordSize())
		}
	}
	lib.SetResult(s, c.Args[0])
	return true
}

// lendString runs a call that returns an address in a string. It returns false if that throws.
func (lib *library) lendString(s *symex.State, c *model.Call) bool {
	if _, _, ok := lib.TextOperands(s, c); !ok {
		return false
	}
	op, bits := c.Model.Text, lib.Prog.PointerBits
	o := lib.stringAt(c, op.A.Arg)
	size, index := o.asStored(s).Size, symex.Value{}
	switch op.Op {
	case ir.Element, ir.CheckedAt:
		index = c.Args[op.From]
	case ir.Last:
		index = lib.Arith(s, ir.Sub, size, symex.Number(1), bits, bits)
	case ir.End:
		index = size
	}
	if op.Op == ir.CheckedAt && lib.RaisesIf(s, c, lib.Arith(s, ir.ULe, size, index, bits, 1)) {
		return false
	}
	results := [2]symex.Value{lib.Element(s, o.lend(s, op.Into >= 0), lib.Concretize(s, index, bits, symex.MaxDepth), 1), size}
	if op.Op == ir.AsView && op.Swapped {
		results[0], results[1] = results[1], results[0]
	}
	lib.SetResults(s, results[:]...)
	return true
}

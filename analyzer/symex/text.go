package symex

import (
	"bytes"
	"cmp"

	"github.com/pegaa/pegaa/frontend/ir"
)

// NewInput returns the text of a word or a line that has just been read.
func (r *Run) NewInput(s *State, bytes Value, separator byte, most int64) Text {
	in := r.InputOf(bytes)
	if in.lacks, in.Most = string([]byte{separator}), most; separator == 0 {
		in.lacks, in.Least = whiteSpace, 1
	}
	return r.RestOfInput(s, bytes)
}

// Fill puts a text and a zero into a buffer.
func (r *Run) Fill(s *State, buffer Value, t Text) {
	contents := Cell{End: Vast, Val: t.Bytes, Kind: FillCell}
	switch {
	case r.WholeInput(t) != nil:
		r.Write(s, buffer, Vast, 0, contents)
	case !t.Size.IsConst() || uint64(t.Size.Off) >= Vast/2:
		r.Write(s, buffer, Vast, 0, r.UnknownBytes(Lost, Vast))
	case t.Size.Off == 0:
		r.Write(s, buffer, Vast, 0, Cell{End: 1})
	default:
		if contents.End = t.Size.Off; r.Symbols[t.Bytes.Sym].Grade.IsOpaque() { // what is there may have changed
			contents = r.UnknownBytes(Lost, t.Size.Off)
		}
		r.Write(s, buffer, Vast, 0, contents, Cell{Off: t.Size.Off, End: t.Size.Off + 1})
	}
}

// Abandon shares a value that was held where something unknown has happened. If it is the buffer
// of a string, its text may have changed with that.
func (r *Run) Abandon(s *State, v Value) {
	if r.Escape(s, v); r.Symbols[v.Sym].IsBuffer && len(r.CellsAt(s, v.Sym)) > 0 {
		r.Own(s, v.Sym).Cells = []Cell{r.UnknownBytes(Lost, Vast)}
	}
}

// MaxText bounds the texts that are read exactly.
const MaxText = 256

// A Text is a run of bytes that never changes: a literal, a piece of input, or something opaque.
type Text struct {
	Bytes Value // its bytes are what was first at this address
	Size  Value
}

// Literal returns the text with some known bytes. Equal texts have one symbol.
func (r *Run) Literal(b []byte) Text {
	if len(b) > MaxText {
		return r.OpaqueText(Number(int64(len(b))))
	}
	t, ok := r.literalOf[string(b)]
	if !ok {
		t = r.NewSymbol(SymbolKey{Kind: LiteralSymbol, Bits: r.Prog.PointerBits, Tag: int32(len(r.LiteralBytes))}, Known)
		r.Symbols[t].NotNull, r.literalOf[string(b)], r.LiteralBytes = true, t, append(r.LiteralBytes, bytes.Clone(b))
	}
	return Text{Value{Sym: t}, Number(int64(len(b)))}
}

func (r *Run) OpaqueText(size Value) Text { return Text{r.Atom(Lost, r.Prog.PointerBits), size} }

func (r *Run) UnknownText() Text {
	size := r.Atom(Lost, r.Prog.PointerBits)
	r.Symbols[size.Sym].Lo, r.Symbols[size.Sym].Hi = 0, MaxLength
	return r.OpaqueText(size)
}

// fixedBytes returns the bytes from an address to the end of the literal or the constant that it is in.
func (r *Run) fixedBytes(at Value) (b []byte, ok bool) {
	if sym := &r.Symbols[at.Sym]; sym.Kind == LiteralSymbol {
		b = r.LiteralBytes[sym.Tag]
	} else if v := r.Prog.Symbols[r.GlobalOf(at)].Var; v != nil && v.Constant && v.Defined && len(v.Links) == 0 {
		b = v.Data
	} else {
		return nil, false
	}
	return b[min(max(at.Off, 0), int64(len(b))):], at.Off >= 0
}

// Spelling returns the bytes of a text, if the path knows them.
func (r *Run) Spelling(s *State, t Text) ([]byte, bool) {
	b, ok := r.fixedBytes(t.Bytes)
	if in := r.WholeInput(t); in != nil {
		b, ok = r.settled(s, in)
		return b[min(t.Bytes.Off, int64(len(b))):], ok
	}
	if t.Size.Untraced() == Number(0) {
		return nil, true
	}
	if !ok || !t.Size.IsConst() || uint64(t.Size.Off) > uint64(len(b)) {
		return nil, false
	}
	return b[:t.Size.Off], true
}

// SourceOf returns where size bytes at a pointer came from, if they were all copied from one place
// or have never been written. Otherwise it returns a constant.
func (r *Run) SourceOf(s *State, pointer Value, size int64) Value {
	if cells := r.Read(s, pointer, size); len(cells) == 1 && cells[0].Kind == FillCell {
		return cells[0].Val.Untraced()
	}
	return Value{}
}

// InputAt returns where the bytes at a pointer came from, if they are input. Otherwise it
// returns a constant.
func (r *Run) InputAt(s *State, pointer Value) Value {
	if from := r.SourceOf(s, pointer, 1); r.IsInputBytes(from) {
		return from
	}
	return Value{}
}

func (r *Run) IsInputBytes(at Value) bool { return !at.IsConst() && r.ContentGrade(at) == Free }

func (r *Run) IsInput(s *State, pointer Value) bool { return !r.InputAt(s, pointer).IsConst() }

// BytesAt returns up to limit known bytes, and whether that was all of them. A string ends at a zero.
func (r *Run) BytesAt(s *State, pointer Value, limit int64, isString bool) (b []byte, ok bool) {
	if !r.IsObject(pointer) || r.IsInput(s, pointer) {
		return nil, false
	}
	if fixed, ok := r.fixedBytes(pointer); ok {
		if end := bytes.IndexByte(fixed, 0); isString && end >= 0 {
			fixed = fixed[:end]
		}
		if isString || limit <= int64(len(fixed)) {
			return fixed[:min(limit, int64(len(fixed)))], true
		}
	}
	for ; int64(len(b)) < min(limit, MaxText); pointer.Off++ {
		next := r.Load(s, pointer, 8, 0)
		if r.Steps++; !next.IsConst() || isString && next.Off == 0 {
			return b, next.IsConst()
		}
		b = append(b, byte(next.Off))
	}
	return b, limit <= MaxText
}

// Terminated returns the text at a pointer, up to a zero.
func (r *Run) Terminated(s *State, pointer Value) Text {
	if b, ok := r.BytesAt(s, pointer, Vast, true); ok {
		return r.Literal(b)
	}
	if from := r.SourceOf(s, pointer, Vast/2); r.IsInputBytes(from) {
		return r.RestOfInput(s, from)
	}
	if from := r.inputFrom(s, pointer, Number(-1)); !from.IsConst() {
		return r.RestOfInput(s, from)
	}
	return r.UnknownText()
}

// Counted returns the text that is size bytes at a pointer.
func (r *Run) Counted(s *State, pointer, size Value) Text {
	n, reach := r.Concretize(s, size, r.Prog.PointerBits, MaxDepth), int64(Vast/2)
	if n.IsConst() {
		if reach = n.Off; reach <= 0 {
			return r.Literal(nil)
		}
		if b, ok := r.BytesAt(s, pointer, n.Off, false); ok {
			return r.Literal(b)
		}
	}
	from := r.SourceOf(s, pointer, min(reach, Vast))
	if t := (Text{from, size.Untraced()}); r.IsInputBytes(from) && (n.IsConst() || r.WholeInput(t) != nil) {
		return t
	}
	// The size must be an answer about the same input, or the bytes may go on past its end.
	if in := r.Texts[from.Sym]; r.IsInputBytes(from) && in != nil && r.Symbols[size.Sym].Inputs&^cmp.Or(in.whole, in).inputs == 0 {
		from = r.InputPart(s, SlicePart, from, Value{}, size)
	} else {
		from = r.inputFrom(s, pointer, size)
	}
	if !from.IsConst() {
		return r.RestOfInput(s, from)
	}
	return r.OpaqueText(size.Untraced())
}

// Concat returns one text followed by another.
func (r *Run) Concat(s *State, a, b Text) Text {
	x, xKnown := r.Spelling(s, a)
	y, yKnown := r.Spelling(s, b)
	switch {
	case yKnown && len(y) == 0:
		return a
	case xKnown && len(x) == 0:
		return b
	case xKnown && yKnown:
		return r.Literal(append(x[:len(x):len(x)], y...))
	}
	return r.OpaqueText(r.Arith(s, ir.Add, a.Size, b.Size, r.Prog.PointerBits, r.Prog.PointerBits))
}

// Slice returns at most count bytes of a text from a position, which must be within it.
func (r *Run) Slice(s *State, t Text, from, count Value) Text {
	bits := r.Prog.PointerBits
	if _, isKnown := r.Spelling(s, t); !isKnown && r.WholeInput(t) != nil && (!from.IsConst() || count != Number(-1)) {
		if at := r.InputPart(s, SlicePart, t.Bytes, from, count); !at.IsConst() {
			return r.RestOfInput(s, at)
		}
	}
	rest, fits := r.Arith(s, ir.Sub, t.Size, from, bits, bits), ir.No
	if count != Number(-1) {
		fits = r.Decided(s, r.Arith(s, ir.ULt, count, rest, bits, 1))
	}
	if fits == ir.Unsure {
		return r.UnknownText()
	}
	if fits == ir.Yes {
		rest = count
	}
	if b, ok := r.Spelling(s, t); ok && from.IsConst() && rest.IsConst() && uint64(from.Off) <= uint64(len(b)) && uint64(rest.Off) <= uint64(len(b))-uint64(from.Off) {
		return r.Literal(b[from.Off:][:rest.Off])
	}
	if t.Bytes.Off += from.Off; !from.IsConst() || !r.IsInputBytes(t.Bytes) {
		return r.OpaqueText(rest)
	}
	return Text{t.Bytes, rest}
}

// Order returns -1, 0 or 1 as a text sorts before, with or after another. If loose, a text of a
// fixed size stands for a C string that may be shorter.
func (r *Run) Order(s *State, a, b Text, loose bool) Value {
	x, xKnown := r.Spelling(s, a)
	y, yKnown := r.Spelling(s, b)
	switch {
	case xKnown && yKnown:
		return Number(int64(bytes.Compare(x, y)))
	case a == b && r.IsInputBytes(a.Bytes):
		return Number(0)
	case yKnown:
		return r.orderInput(s, a, y, loose)
	case xKnown:
		return r.Arith(s, ir.Sub, Number(0), r.orderInput(s, b, x, loose), OrderBits, OrderBits)
	case r.WholeInput(a) == nil || r.WholeInput(b) == nil:
		return r.Atom(Lost, OrderBits)
	}
	return r.Arith(s, ir.Outside, r.Arith(s, ir.Sub, r.Rank(a.Bytes), r.Rank(b.Bytes), 64, 64), Number(0), 64, OrderBits)
}

const OrderBits = 32

// orderInput orders a text that is not known against one that is.
func (r *Run) orderInput(s *State, t Text, with []byte, loose bool) Value {
	size := r.Concretize(s, t.Size, r.Prog.PointerBits, MaxDepth)
	if loose && size.Off > int64(len(with)) && r.IsInputBytes(t.Bytes) { // its zero is compared as well
		t = r.RestOfInput(s, t.Bytes)
	}
	isWhole := r.WholeInput(t) != nil
	if isWhole || size == Number(int64(len(with))) && r.IsInputBytes(t.Bytes) && r.InputOf(t.Bytes) != nil {
		first, ok := r.Ranks.Of(with)
		last := first
		if !isWhole && ok { // the texts that start so
			last, ok = r.Ranks.after(with)
			last--
		}
		if rank := r.Rank(t.Bytes); ok {
			rank.Off -= first
			return r.Arith(s, ir.Outside, rank, Number(last-first), 64, OrderBits)
		}
	}
	order := r.Atom(Lost, OrderBits)
	r.Symbols[order.Sym].NotNull = !loose && r.Compare(s, ir.Eq, size, Number(int64(len(with))), r.Prog.PointerBits, MaxDepth) == ir.No
	return order
}

// Query answers a question about a text. from is where to look from, or the base of a number.
func (r *Run) Query(s *State, q ir.Query, t, other Text, from Value, bits uint8) Value {
	needle, ok := r.Spelling(s, other)
	if from = r.Concretize(s, from, r.Prog.PointerBits, MaxDepth); ok && from.IsConst() {
		if b, ok := r.Spelling(s, t); ok {
			return Number(ir.Wrap(answerQuery(q, b, needle, from.Off), bits))
		}
		if literal := r.Literal(needle).Bytes; r.WholeInput(t) != nil && len(needle) <= MaxText {
			literal.Off = from.Off
			return r.Ask(t.Bytes, question(q), literal, bits)
		}
	}
	return r.Atom(Lost, bits)
}

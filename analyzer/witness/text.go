package witness

import (
	"bytes"
	"cmp"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxText bounds the texts that are read exactly.
const maxText = 256

// A text is a run of bytes that never changes: a literal, a piece of input, or something opaque.
type text struct {
	bytes value // its bytes are what was first at this address
	size  value
}

// literal returns the text with some known bytes. Equal texts have one symbol.
func (r *run) literal(b []byte) text {
	if len(b) > maxText {
		return r.opaqueText(number(int64(len(b))))
	}
	t, ok := r.literalOf[string(b)]
	if !ok {
		t = r.newSymbol(symbolKey{kind: literalSymbol, bits: r.prog.PointerBits, tag: int32(len(r.literals))}, known)
		r.symbols[t].notNull, r.literalOf[string(b)], r.literals = true, t, append(r.literals, bytes.Clone(b))
	}
	return text{value{sym: t}, number(int64(len(b)))}
}

func (r *run) opaqueText(size value) text { return text{r.atom(lost, r.prog.PointerBits), size} }

func (r *run) unknownText() text {
	size := r.atom(lost, r.prog.PointerBits)
	r.symbols[size.sym].lo, r.symbols[size.sym].hi = 0, maxLength
	return r.opaqueText(size)
}

// fixedBytes returns the bytes from an address to the end of the literal or the constant that it is in.
func (r *run) fixedBytes(at value) (b []byte, ok bool) {
	if sym := &r.symbols[at.sym]; sym.kind == literalSymbol {
		b = r.literals[sym.tag]
	} else if v := r.prog.Symbols[r.globalOf(at)].Var; v != nil && v.Constant && v.Defined && len(v.Links) == 0 {
		b = v.Data
	} else {
		return nil, false
	}
	return b[min(max(at.off, 0), int64(len(b))):], at.off >= 0
}

// spelling returns the bytes of a text, if the path knows them.
func (r *run) spelling(s *state, t text) ([]byte, bool) {
	b, ok := r.fixedBytes(t.bytes)
	if in := r.wholeInput(t); in != nil {
		b, ok = r.settled(s, in)
		return b[min(t.bytes.off, int64(len(b))):], ok
	}
	if t.size.plain() == number(0) {
		return nil, true
	}
	if !ok || !t.size.isConst() || uint64(t.size.off) > uint64(len(b)) {
		return nil, false
	}
	return b[:t.size.off], true
}

// sourceOf returns where size bytes at a pointer came from, if they were all copied from one place
// or have never been written. Otherwise it returns a constant.
func (r *run) sourceOf(s *state, pointer value, size int64) value {
	if cells := r.read(s, pointer, size); len(cells) == 1 && cells[0].kind == fillCell {
		return cells[0].val.plain()
	}
	return value{}
}

// inputAt returns where the bytes at a pointer came from, if they are input. Otherwise it
// returns a constant.
func (r *run) inputAt(s *state, pointer value) value {
	if from := r.sourceOf(s, pointer, 1); r.isInputBytes(from) {
		return from
	}
	return value{}
}

func (r *run) isInputBytes(at value) bool { return !at.isConst() && r.contentGrade(at) == free }

func (r *run) isInput(s *state, pointer value) bool { return !r.inputAt(s, pointer).isConst() }

// bytesAt returns up to limit known bytes, and whether that was all of them. A string ends at a zero.
func (r *run) bytesAt(s *state, pointer value, limit int64, isString bool) (b []byte, ok bool) {
	if !r.isObject(pointer) || r.isInput(s, pointer) {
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
	for ; int64(len(b)) < min(limit, maxText); pointer.off++ {
		next := r.load(s, pointer, 8, 0)
		if r.steps++; !next.isConst() || isString && next.off == 0 {
			return b, next.isConst()
		}
		b = append(b, byte(next.off))
	}
	return b, limit <= maxText
}

// terminated returns the text at a pointer, up to a zero.
func (r *run) terminated(s *state, pointer value) text {
	if b, ok := r.bytesAt(s, pointer, vast, true); ok {
		return r.literal(b)
	}
	if from := r.sourceOf(s, pointer, vast/2); r.isInputBytes(from) {
		return r.restOfInput(s, from)
	}
	if from := r.inputFrom(s, pointer, number(-1)); !from.isConst() {
		return r.restOfInput(s, from)
	}
	return r.unknownText()
}

// counted returns the text that is size bytes at a pointer.
func (r *run) counted(s *state, pointer, size value) text {
	n, reach := r.settle(s, size, r.prog.PointerBits, maxDepth), int64(vast/2)
	if n.isConst() {
		if reach = n.off; reach <= 0 {
			return r.literal(nil)
		}
		if b, ok := r.bytesAt(s, pointer, n.off, false); ok {
			return r.literal(b)
		}
	}
	from := r.sourceOf(s, pointer, min(reach, vast))
	if t := (text{from, size.plain()}); r.isInputBytes(from) && (n.isConst() || r.wholeInput(t) != nil) {
		return t
	}
	// The size must be an answer about the same input, or the bytes may go on past its end.
	if in := r.texts[from.sym]; r.isInputBytes(from) && in != nil && r.symbols[size.sym].inputs&^cmp.Or(in.whole, in).inputs == 0 {
		from = r.inputPart(s, slicePart, from, value{}, size)
	} else {
		from = r.inputFrom(s, pointer, size)
	}
	if !from.isConst() {
		return r.restOfInput(s, from)
	}
	return r.opaqueText(size.plain())
}

// operand returns a text that a call is passed.
func (r *run) operand(s *state, c *modelCall, o ir.Operand) text {
	arg, count := c.args[o.Arg], c.args[o.Count]
	switch o.Kind {
	case ir.Terminated:
		return r.terminated(s, arg)
	case ir.Counted:
		return r.counted(s, arg, count)
	case ir.Limited:
		return r.limited(s, arg, count)
	case ir.Word:
		return r.textOfWord(s, arg)
	case ir.Object:
		return r.stringAt(c, o.Arg).text(s)
	case ir.ViewAt:
		var words [2]value
		for i := range words {
			words[i] = r.load(s, value{sym: arg.sym, off: arg.off + int64(i)*r.prog.WordSize()}, r.prog.PointerBits, 0)
		}
		first := ir.Bool(c.m.Text.Swapped)
		c.touched = append(c.touched, words[first])
		return r.counted(s, words[first], words[1-first])
	case ir.Byte, ir.Repeated:
		if count = r.settle(s, count, r.prog.PointerBits, maxDepth); o.Kind == ir.Byte {
			count = number(1)
		}
		if arg = r.settle(s, arg, 8, maxDepth); arg.isConst() && count.isConst() && uint64(count.off) <= maxText {
			return r.literal(bytes.Repeat([]byte{byte(arg.off)}, int(count.off)))
		}
		return r.opaqueText(count.plain())
	}
	return r.literal(nil)
}

// limited returns as much of a C string as a comparison of count bytes looks at.
func (r *run) limited(s *state, pointer, count value) text {
	if count = r.settle(s, count, r.prog.PointerBits, maxDepth); !count.isConst() || count.off < 0 {
		return r.unknownText()
	}
	if b, ok := r.bytesAt(s, pointer, count.off, true); ok {
		return r.literal(b)
	}
	return r.counted(s, pointer, count)
}

// concat returns one text followed by another.
func (r *run) concat(s *state, a, b text) text {
	x, xKnown := r.spelling(s, a)
	y, yKnown := r.spelling(s, b)
	switch {
	case yKnown && len(y) == 0:
		return a
	case xKnown && len(x) == 0:
		return b
	case xKnown && yKnown:
		return r.literal(append(x[:len(x):len(x)], y...))
	}
	return r.opaqueText(r.arith(s, ir.Add, a.size, b.size, r.prog.PointerBits, r.prog.PointerBits))
}

// slice returns at most count bytes of a text from a position, which must be within it.
func (r *run) slice(s *state, t text, from, count value) text {
	bits := r.prog.PointerBits
	if _, isKnown := r.spelling(s, t); !isKnown && r.wholeInput(t) != nil && (!from.isConst() || count != number(-1)) {
		if at := r.inputPart(s, slicePart, t.bytes, from, count); !at.isConst() {
			return r.restOfInput(s, at)
		}
	}
	rest, fits := r.arith(s, ir.Sub, t.size, from, bits, bits), ir.No
	if count != number(-1) {
		fits = r.decided(s, r.arith(s, ir.ULt, count, rest, bits, 1))
	}
	if fits == ir.Unsure {
		return r.unknownText()
	}
	if fits == ir.Yes {
		rest = count
	}
	if b, ok := r.spelling(s, t); ok && from.isConst() && rest.isConst() && uint64(from.off) <= uint64(len(b)) && uint64(rest.off) <= uint64(len(b))-uint64(from.off) {
		return r.literal(b[from.off:][:rest.off])
	}
	if t.bytes.off += from.off; !from.isConst() || !r.isInputBytes(t.bytes) {
		return r.opaqueText(rest)
	}
	return text{t.bytes, rest}
}

// order returns -1, 0 or 1 as a text sorts before, with or after another. If loose, a text of a
// fixed size stands for a C string that may be shorter.
func (r *run) order(s *state, a, b text, loose bool) value {
	x, xKnown := r.spelling(s, a)
	y, yKnown := r.spelling(s, b)
	switch {
	case xKnown && yKnown:
		return number(int64(bytes.Compare(x, y)))
	case a == b && r.isInputBytes(a.bytes):
		return number(0)
	case yKnown:
		return r.orderInput(s, a, y, loose)
	case xKnown:
		return r.arith(s, ir.Sub, number(0), r.orderInput(s, b, x, loose), orderBits, orderBits)
	case r.wholeInput(a) == nil || r.wholeInput(b) == nil:
		return r.atom(lost, orderBits)
	}
	return r.arith(s, ir.Outside, r.arith(s, ir.Sub, r.rank(a.bytes), r.rank(b.bytes), 64, 64), number(0), 64, orderBits)
}

const orderBits = 32

// orderInput orders a text that is not known against one that is.
func (r *run) orderInput(s *state, t text, with []byte, loose bool) value {
	size := r.settle(s, t.size, r.prog.PointerBits, maxDepth)
	if loose && size.off > int64(len(with)) && r.isInputBytes(t.bytes) { // its zero is compared as well
		t = r.restOfInput(s, t.bytes)
	}
	isWhole := r.wholeInput(t) != nil
	if isWhole || size == number(int64(len(with))) && r.isInputBytes(t.bytes) && r.inputOf(t.bytes) != nil {
		first, ok := r.ranks.of(with)
		last := first
		if !isWhole && ok { // the texts that start so
			last, ok = r.ranks.after(with)
			last--
		}
		if rank := r.rank(t.bytes); ok {
			rank.off -= first
			return r.arith(s, ir.Outside, rank, number(last-first), 64, orderBits)
		}
	}
	order := r.atom(lost, orderBits)
	r.symbols[order.sym].notNull = !loose && r.compare(s, ir.Eq, size, number(int64(len(with))), r.prog.PointerBits, maxDepth) == ir.No
	return order
}

// query answers a question about a text. from is where to look from, or the base of a number.
func (r *run) query(s *state, q ir.Query, t, other text, from value, bits uint8) value {
	needle, ok := r.spelling(s, other)
	if from = r.settle(s, from, r.prog.PointerBits, maxDepth); ok && from.isConst() {
		if b, ok := r.spelling(s, t); ok {
			return number(ir.Wrap(answerQuery(q, b, needle, from.off), bits))
		}
		if literal := r.literal(needle).bytes; r.wholeInput(t) != nil && len(needle) <= maxText {
			literal.off = from.off
			return r.ask(t.bytes, question(q), literal, bits)
		}
	}
	return r.atom(lost, bits)
}

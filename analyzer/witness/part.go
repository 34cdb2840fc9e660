package witness

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A part of some input is input too, with answers of its own. They are worked out from the whole
// when a path is checked. Its symbol's tag is the symbol of what it is a part of.

// The ways of taking a part, which stand as the operator of its symbol.
const (
	slicePart ir.Operator = iota // at most b bytes from a on
	fieldPart                    // of the text from a on, the field at the stream position b
)

// inputPart returns the address of a part of the input at another, or a constant if that is not free.
func (r *run) inputPart(s *state, how ir.Operator, of, from, size value) value {
	parent := r.inputOf(of)
	if parent == nil || r.gradeIn(s, from).isOpaque() || r.gradeIn(s, size).isOpaque() {
		return value{}
	}
	from.off += of.off
	t, made := r.intern(symbolKey{kind: partSymbol, op: how, bits: r.prog.PointerBits, tag: int32(of.sym), a: from.plain(), b: size.plain()}, free)
	if made {
		r.restOfInput(s, value{sym: of.sym})
		in := r.inputOf(value{sym: t})
		r.symbols[t].notNull, in.whole, in.mixed = true, cmp.Or(parent.whole, parent), true
		in.whole.inputs |= r.symbols[from.sym].inputs | r.symbols[size.sym].inputs
	}
	return value{sym: t}
}

// indexInInput returns the input that an address is in, and where, if that index is itself input.
func (r *run) indexInInput(s *state, pointer value) (start, index value) {
	sym := r.symbols[pointer.sym]
	if sym.within == 0 || sym.within != sym.a.sym {
		return value{}, value{}
	}
	start = r.sourceOf(s, value{sym: sym.within}, vast/2)
	if !r.isInputBytes(start) || r.texts[start.sym] == nil || r.texts[start.sym].length == 0 {
		return value{}, value{}
	}
	index = value{sym: sym.b.sym, off: sym.b.off + pointer.off}
	if in := r.texts[start.sym]; in.isTruncated { // what follows the zero is as it was
		if cut := &r.symbols[start.sym]; index.sym == cut.b.sym && index.off > cut.b.off {
			start = value{sym: term(cut.tag), off: cut.a.off}
		}
	}
	return start, index
}

// inputFrom returns the address of the part of some input that a pointer leads to, or a constant.
func (r *run) inputFrom(s *state, pointer, size value) value {
	start, index := r.indexInInput(s, pointer)
	if start.isConst() {
		return value{}
	}
	return r.inputPart(s, slicePart, start, index, size)
}

// truncate stores a zero in some input at an index that is itself input, and reports whether it could.
func (r *run) truncate(s *state, pointer value) bool {
	start, index := r.indexInInput(s, pointer)
	array := value{sym: r.symbols[pointer.sym].within}
	if start.isConst() || start != r.sourceOf(s, array, vast/2) {
		return false
	}
	left := r.inputPart(s, slicePart, start, value{}, index)
	if left.isConst() {
		return false
	}
	r.restOfInput(s, left)
	r.texts[left.sym].isTruncated = true
	r.write(s, array, vast, r.place(), cell{end: vast, val: left, kind: fillCell})
	return true
}

// field returns a field of a literal or of some input, and whether there is one.
func (r *run) field(s *state, source value, position int64) (t text, exists value) {
	whole := text{bytes: source}
	if b, ok := r.fixedBytes(source); ok {
		whole.size = number(int64(len(b)))
	} else {
		whole = r.restOfInput(s, source)
	}
	if b, ok := r.spelling(s, whole); ok {
		b, ok = fieldOf(b, position)
		return r.literal(b), number(ir.Bool(ok))
	}
	at := r.inputPart(s, fieldPart, source, value{}, number(position))
	if at.isConst() {
		return r.unknownText(), r.atom(lost, 1)
	}
	r.texts[at.sym].least = ir.Bool(byte(position) == 0)
	return r.restOfInput(s, at), r.ask(at, asksExists, value{}, 1)
}

// keepsLast in a position says that there is an empty field after a final separator.
const keepsLast = 1 << 40

func fieldIndex(position int64) int64 { return position &^ keepsLast >> 8 }

func fieldOf(b []byte, position int64) ([]byte, bool) {
	fields := bytes.FieldsFunc(b, func(c rune) bool { return strings.ContainsRune(whiteSpace, c) })
	if separator := []byte{byte(position)}; separator[0] != 0 {
		if fields = bytes.Split(b, separator); len(fields[len(fields)-1]) == 0 && position&keepsLast == 0 {
			fields = fields[:len(fields)-1]
		}
	}
	if i := fieldIndex(position); i < int64(len(fields)) {
		return fields[i], true
	}
	return nil, false
}

// isWithin reports whether a path has found a position in the text that another value is the
// length of, and has moved neither far.
func (r *run) isWithin(s *state, position, length value) bool {
	sym := &r.symbols[position.sym]
	return sym.kind == answerSymbol && sym.text.length == length.sym && sym.a.off == 0 && len(r.needleOf(sym)) > 0 &&
		sym.tag >= int32(ir.FirstIndex) && sym.tag <= int32(ir.LastNotOf) && !r.recorded(s, position.sym).has(-1) &&
		position.off >= 0 && position.off < maxText && length.off >= 0 && length.off < maxText
}

// bytesOf returns what some input is under the values that are being tried.
func (v *inputSolver) bytesOf(in *inputText) ([]byte, bool) {
	if in.whole == nil {
		return v.spelled[in], true
	}
	sym := &v.symbols[in.sym]
	b, ok := v.bytesOf(v.texts[term(sym.tag)])
	from, fromOK := v.eval(sym.a, v.prog.PointerBits)
	size, sizeOK := v.eval(sym.b, v.prog.PointerBits)
	if !ok || !fromOK || !sizeOK || uint64(from) > uint64(len(b)) {
		return nil, false
	}
	if b = b[from:]; sym.op == fieldPart {
		return fieldOf(b, size)
	}
	return b[:min(uint64(size), uint64(len(b)))], true
}

// wholesOf returns texts that are put together from ones that suit the parts of some input.
func (v *inputSolver) wholesOf(in *inputText, separators []string) (wholes []string) {
	const variants = 3
	for variant := range variants * int(ir.Bool(len(v.parts[in]) > 0)) {
		var pieces, fields []string
		separator := " "
		for _, part := range v.parts[in] {
			suiting := v.suiting(part, variants)
			if len(suiting) == 0 {
				continue
			}
			piece, sym := string(suiting[variant%len(suiting)]), &v.symbols[part.sym]
			if sym.op == slicePart {
				pieces = append(pieces, piece)
				continue
			}
			for int64(len(fields)) <= fieldIndex(sym.b.off) {
				fields = append(fields, "a")
			}
			if fields[fieldIndex(sym.b.off)] = piece; byte(sym.b.off) != 0 {
				separator = string([]byte{byte(sym.b.off)})
			}
		}
		if len(fields) > 0 {
			wholes = append(wholes, strings.Join(fields, separator))
		}
		for _, between := range append(separators[:len(separators):len(separators)], "") {
			if joined := strings.Join(pieces, between); len(pieces) > 0 {
				wholes = append(wholes, joined, "a"+between+joined, joined+between+"a")
			}
		}
	}
	return wholes
}

// suiting returns a few texts whose answers are each within what the path allows for a part.
func (v *inputSolver) suiting(part *inputText, most int) (found [][]byte) {
	ranks := v.ranks
	defer func() { v.ranks = ranks }()
	for b := range v.candidates(part) {
		suits := true
		for _, t := range v.answers[part] {
			n, ok := v.answerFor(t, b)
			suits = suits && ok && v.recorded(v.state, t).has(n)
		}
		if v.ranks = ranks; suits {
			if found = append(found, b); len(found) == most {
				break
			}
		}
	}
	return found
}

package symex

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A part of some input is input too, with answers of its own. They are worked out from the whole
// when a path is checked. Its symbol's tag is the symbol of what it is a part of.

// The ways of taking a part, which stand as the operator of its symbol.
const (
	SlicePart ir.Operator = iota // at most b bytes from a on
	fieldPart                    // of the text from a on, the field at the stream position b
)

// InputPart returns the address of a part of the input at another, or a constant if that is not free.
func (r *Run) InputPart(s *State, how ir.Operator, of, from, size Value) Value {
	parent := r.InputOf(of)
	if parent == nil || r.GradeIn(s, from).IsOpaque() || r.GradeIn(s, size).IsOpaque() {
		return Value{}
	}
	from.Off += of.Off
	t, made := r.Intern(SymbolKey{Kind: partSymbol, Op: how, Bits: r.Prog.PointerBits, Tag: int32(of.Sym), A: from.Untraced(), B: size.Untraced()}, Free)
	if made {
		r.RestOfInput(s, Value{Sym: of.Sym})
		in := r.InputOf(Value{Sym: t})
		r.Symbols[t].NotNull, in.whole, in.mixed = true, cmp.Or(parent.whole, parent), true
		in.whole.inputs |= r.Symbols[from.Sym].Inputs | r.Symbols[size.Sym].Inputs
	}
	return Value{Sym: t}
}

// IndexInInput returns the input that an address is in, and where, if that index is itself input.
func (r *Run) IndexInInput(s *State, pointer Value) (start, index Value) {
	sym := r.Symbols[pointer.Sym]
	if sym.Within == 0 || sym.Within != sym.A.Sym {
		return Value{}, Value{}
	}
	start = r.SourceOf(s, Value{Sym: sym.Within}, Vast/2)
	if !r.IsInputBytes(start) || r.Texts[start.Sym] == nil || r.Texts[start.Sym].length == 0 {
		return Value{}, Value{}
	}
	index = Value{Sym: sym.B.Sym, Off: sym.B.Off + pointer.Off}
	if in := r.Texts[start.Sym]; in.IsTruncated { // what follows the zero is as it was
		if cut := &r.Symbols[start.Sym]; index.Sym == cut.B.Sym && index.Off > cut.B.Off {
			start = Value{Sym: Term(cut.Tag), Off: cut.A.Off}
		}
	}
	return start, index
}

// inputFrom returns the address of the part of some input that a pointer leads to, or a constant.
func (r *Run) inputFrom(s *State, pointer, size Value) Value {
	start, index := r.IndexInInput(s, pointer)
	if start.IsConst() {
		return Value{}
	}
	return r.InputPart(s, SlicePart, start, index, size)
}

// FieldOfText returns a field of a literal or of some input, and whether there is one.
func (r *Run) FieldOfText(s *State, source Value, position int64) (t Text, exists Value) {
	whole := Text{Bytes: source}
	if b, ok := r.fixedBytes(source); ok {
		whole.Size = Number(int64(len(b)))
	} else {
		whole = r.RestOfInput(s, source)
	}
	if b, ok := r.Spelling(s, whole); ok {
		b, ok = fieldOf(b, position)
		return r.Literal(b), Number(ir.Bool(ok))
	}
	at := r.InputPart(s, fieldPart, source, Value{}, Number(position))
	if at.IsConst() {
		return r.UnknownText(), r.Atom(Lost, 1)
	}
	r.Texts[at.Sym].Least = ir.Bool(byte(position) == 0)
	return r.RestOfInput(s, at), r.Ask(at, asksExists, Value{}, 1)
}

// KeepsLast in a position says that there is an empty field after a final separator, and that blanks are those of Unicode.
const KeepsLast = 1 << 40

func fieldIndex(position int64) int64 { return position &^ KeepsLast >> 8 }

func fieldOf(b []byte, position int64) ([]byte, bool) {
	fields := bytes.FieldsFunc(b, func(c rune) bool {
		return strings.ContainsRune(whiteSpace, c) || position&KeepsLast != 0 && unicode.IsSpace(c)
	})
	if separator := []byte{byte(position)}; separator[0] != 0 {
		if fields = bytes.Split(b, separator); len(fields[len(fields)-1]) == 0 && position&KeepsLast == 0 {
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
func (r *Run) isWithin(s *State, position, length Value) bool {
	sym := &r.Symbols[position.Sym]
	return sym.Kind == answerSymbol && sym.text.length == length.Sym && sym.A.Off == 0 && len(r.needleOf(sym)) > 0 &&
		sym.Tag >= int32(ir.FirstIndex) && sym.Tag <= int32(ir.LastNotOf) && !r.Recorded(s, position.Sym).has(-1) &&
		position.Off >= 0 && position.Off < MaxText && length.Off >= 0 && length.Off < MaxText
}

// bytesOf returns what some input is under the values that are being tried.
func (v *inputSolver) bytesOf(in *inputText) ([]byte, bool) {
	if in.whole == nil {
		return v.spelled[in], true
	}
	sym := &v.Symbols[in.sym]
	b, ok := v.bytesOf(v.Texts[Term(sym.Tag)])
	from, fromOK := v.eval(sym.A, v.Prog.PointerBits)
	size, sizeOK := v.eval(sym.B, v.Prog.PointerBits)
	if !ok || !fromOK || !sizeOK || uint64(from) > uint64(len(b)) {
		return nil, false
	}
	if b = b[from:]; sym.Op == fieldPart {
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
			piece, sym := string(suiting[variant%len(suiting)]), &v.Symbols[part.sym]
			if sym.Op == SlicePart {
				pieces = append(pieces, piece)
				continue
			}
			for int64(len(fields)) <= fieldIndex(sym.B.Off) {
				fields = append(fields, "a")
			}
			if fields[fieldIndex(sym.B.Off)] = piece; byte(sym.B.Off) != 0 {
				separator = string([]byte{byte(sym.B.Off)})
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
	ranks := v.Ranks
	defer func() { v.Ranks = ranks }()
	for b := range v.candidates(part) {
		suits := true
		for _, t := range v.answers[part] {
			n, ok := v.answerFor(t, b)
			suits = suits && ok && v.Recorded(v.state, t).has(n)
		}
		if v.Ranks = ranks; suits {
			if found = append(found, b); len(found) == most {
				break
			}
		}
	}
	return found
}

package witness

import (
	"unicode/utf8"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A word is a text that never changes, held as one value: the address of its bytes, from which
// its size follows.

func (r *run) textOfWord(s *state, word value) text {
	word = word.plain()
	switch sym := &r.symbols[word.sym]; {
	case word.isConst():
		return r.literal(nil)
	case sym.kind == literalSymbol:
		return text{word, number(int64(len(r.literals[sym.tag])))}
	case sym.kind == globalSymbol:
		return text{word, number(sym.size)}
	case sym.grade == free && sym.kind != derivedSymbol:
		return r.restOfInput(s, word)
	}
	size, ok := r.sizes[word]
	if !ok {
		t, _ := r.intern(symbolKey{kind: resultSymbol, bits: r.prog.PointerBits, a: word}, max(r.symbols[word.sym].grade, contextual))
		r.symbols[t].lo, r.symbols[t].hi, size = 0, maxLength, value{sym: t}
	}
	return text{word, size}
}

func (r *run) wordOf(s *state, t text) value {
	if b, ok := r.spelling(s, t); ok && len(b) == 0 {
		return value{}
	} else if ok && len(b) <= maxText {
		return r.literal(b).bytes
	}
	if r.wholeInput(t) != nil {
		return t.bytes
	}
	word := r.atom(lost, r.prog.PointerBits)
	r.symbols[word.sym].inputs |= r.symbols[t.bytes.sym].inputs
	r.sizes[word] = t.size
	return word
}

func (r *run) sameWords(s *state, a, b value) value {
	if a.plain() == b.plain() {
		return number(1)
	}
	x, y, bits := r.textOfWord(s, a), r.textOfWord(s, b), r.prog.PointerBits
	switch isOpaque := r.symbols[x.bytes.sym].grade.isOpaque() || r.symbols[y.bytes.sym].grade.isOpaque(); {
	case !isOpaque:
		return r.arith(s, ir.Eq, r.order(s, x, y, false), number(0), orderBits, 1)
	case x.size == number(0) || y.size == number(0) || r.compare(s, ir.Eq, x.size, y.size, bits, maxDepth) == ir.No:
		return r.arith(s, ir.Eq, x.size, y.size, bits, 1)
	case a.sym > b.sym:
		a, b = b, a
	}
	g := max(r.symbols[x.bytes.sym].grade, r.symbols[y.bytes.sym].grade)
	unknown, _ := r.intern(symbolKey{kind: resultSymbol, bits: 1, a: a.plain(), b: b.plain()}, g)
	return value{sym: unknown}
}

// callWord runs a function that takes a word apart, or makes one. It returns false if the state ends.
func (r *run) callWord(s *state, c *modelCall) bool {
	op, bits := c.m.Text, r.prog.PointerBits
	t, from := r.operand(s, c, op.A), r.settle(s, c.args[op.From], bits, maxDepth).plain()
	b, isKnown := r.spelling(s, t)
	switch op.Op {
	case ir.Join:
		t = r.concat(s, t, r.operand(s, c, op.B))
	case ir.Part:
		count := number(-1)
		if end := c.args[op.Count].plain(); end != t.size {
			count = r.settle(s, r.arith(s, ir.Sub, end, from, bits, bits), bits, maxDepth)
		}
		if t = r.slice(s, t, from, count); count != number(-1) && r.symbols[t.bytes.sym].grade.isOpaque() {
			t.size = count
		}
	case ir.Map:
		if isKnown {
			t = r.literal([]byte(op.Maps(string(b))))
		} else if r.wholeInput(t) == nil {
			t = r.unknownText()
		} else if !r.assume(s, r.ask(t.bytes, asksUnchanged, number(int64(c.callee)), 1), 1, truths[1]) { // such input will do
			t = r.unknownText()
		}
	case ir.NthField:
		separator, ok := r.spelling(s, r.operand(s, c, op.B))
		exists := r.atom(lost, 1)
		if isKnown && len(b) <= maxText {
			t = r.literal(b)
		}
		if !ok || len(separator) > 1 || !from.isConst() || r.symbols[t.bytes.sym].kind != literalSymbol && r.wholeInput(t) == nil {
			t = r.unknownText()
		} else {
			t, exists = r.field(s, t.bytes, keepsLast|from.off<<8|int64(append(separator[:len(separator):len(separator)], 0)[0]))
		}
		r.setResults(s, r.wordOf(s, t), exists)
		return true
	default:
		return r.readWord(s, c, t, from)
	}
	r.setResult(s, r.wordOf(s, t))
	return true
}

// readWord returns the byte or the character at an index.
func (r *run) readWord(s *state, c *modelCall, t text, index value) bool {
	if b, ok := r.spelling(s, t); ok && index.isConst() && uint64(index.off) < uint64(len(b)) {
		char, width := utf8.DecodeRune(b[index.off:])
		if c.m.Text.Op == ir.ByteAt {
			char = rune(int8(b[index.off]))
		}
		r.setResults(s, number(int64(char)), number(int64(width)))
		return true
	}
	at := value{sym: t.bytes.sym, off: t.bytes.off + index.off}
	if !index.isConst() {
		if at = (value{}); r.wholeInput(t) != nil {
			at = r.inputPart(s, slicePart, t.bytes, index, number(-1))
		}
	}
	if at.isConst() || r.isObject(at) || r.symbols[at.sym].kind == literalSymbol || c.m.Text.Op == ir.RuneAt && !r.isInputBytes(at) {
		r.setResults(s, r.atom(lost, max(c.in.Bits, 8)), r.atom(lost, r.prog.PointerBits))
		return true
	}
	char := r.firstValue(at, 8, 0)
	if c.m.Text.Op == ir.RuneAt { // ASCII will do
		s.dead = !r.assume(s, char, 8, between(0, utf8.RuneSelf-1))
	}
	r.setResults(s, char, number(1))
	return !s.dead
}

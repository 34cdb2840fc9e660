package witness

import (
	"bytes"
	"hash/crc32"

	"github.com/pegaa/pegaa/frontend/ir"
)

// maxText bounds the strings that are read exactly.
const maxText = 256

// A question is something that the program asks of a piece of input.
type question struct {
	function ir.Sym // that it calls on it, or one of the constants below
	off      int64  // where in the input
}

const (
	readsBytes ir.Sym = -1
	equalsText ir.Sym = -2
)

// mayAsk reports whether the answer to a question about some input is free. Only the first kind
// of question is, since the answers to two, such as strlen and strcmp, depend on each other.
func (r *run) mayAsk(input value, q question) bool {
	input = value{sym: input.sym}
	if _, ok := r.asked[input]; !ok {
		r.asked[input] = q
	}
	return r.asked[input] == q
}

// inputAt returns where the bytes at a pointer came from, if they are input. Otherwise it
// returns a constant.
func (r *run) inputAt(s *state, pointer value) value {
	if pointer.isConst() {
		return value{}
	}
	if c := r.read(s, pointer, 1)[0]; c.kind == fillCell && !c.val.isConst() && r.contentGrade(c.val) == free {
		return c.val.plain()
	}
	return value{}
}

func (r *run) isInput(s *state, pointer value) bool { return !r.inputAt(s, pointer).isConst() }

// textAt returns up to limit known bytes, and whether that was all of them. A string ends at a zero.
func (r *run) textAt(s *state, pointer value, limit int64, isString bool) (text []byte, ok bool) {
	if !r.isObject(pointer) || r.isInput(s, pointer) {
		return nil, false
	}
	for ; int64(len(text)) < min(limit, maxText); pointer.off++ {
		b := r.load(s, pointer, 8, 0)
		if r.steps++; !b.isConst() || isString && b.off == 0 {
			return text, b.isConst()
		}
		text = append(text, byte(b.off))
	}
	return text, limit < maxText
}

// compareTexts runs a strcmp or a memcmp, if the texts are known or one is input.
func (r *run) compareTexts(s *state, c *modelCall) (value, bool) {
	limit, isString := int64(maxText), c.m.Effect == ir.Compare
	if len(c.args) > 2 {
		n := r.settle(s, c.args[2], 64, maxDepth)
		if limit = n.off; !n.isConst() || limit < 0 {
			return value{}, false
		}
	}
	a, aKnown := r.textAt(s, c.args[0], limit, isString)
	b, bKnown := r.textAt(s, c.args[1], limit, isString)
	if aKnown && bKnown {
		return number(int64(bytes.Compare(a, b))), true
	}
	input := r.inputAt(s, c.args[0])
	if aKnown {
		input, b = r.inputAt(s, c.args[1]), a
	}
	if aKnown == bKnown || input.isConst() || len(c.args) > 2 || !r.mayAsk(input, question{equalsText, input.off}) {
		return r.atom(lost, max(c.in.Bits, 1)), true
	}
	// One number stands for the whole input, so that it cannot equal two different texts.
	which, _ := r.intern(symbolKey{kind: resultSymbol, bits: 64, a: input}, free)
	r.symbols[which].site = ir.Site{Func: r.frame.sym, Index: r.frame.at}
	id := -1 - int64(crc32.ChecksumIEEE(b))
	r.texts[id] = append([]byte{}, b...)
	equal, other := r.decide(s, r.arith(s, ir.Eq, value{sym: which}, number(id), 64, 1))
	order := r.atom(lost, max(c.in.Bits, 2))
	if r.symbols[order.sym].notNull = true; equal != s {
		return order, true
	}
	if other != nil {
		r.setResult(other, order)
		r.goOn(other)
	}
	return number(0), true
}

package witness

import (
	"bytes"
	"cmp"
	"math"
	"strconv"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An inputText is a piece of input that the program looks into. Each answer about it is a free
// symbol. They depend on each other, so a path is feasible only if one text gives them all; see spell.go.
type inputText struct {
	sym     term
	answers []term // its bytes, and its question symbols
	inputs  uint64 // the bits of those
	mixed   bool   // more than its bytes has been asked for
	site    ir.Site
	whole   *inputText // that it is a part of, at any depth; or nil

	length, rank term
	least, most  int64  // bounds on its length
	lacks        string // bytes that cannot be in it

	// opaque is the one call of a function that is not understood whose result on it is free. Then
	// nothing else about it is.
	opaque symbolKey
	// loads holds the range of each load, at each offset that it covers. One of several bytes rules
	// out any other look at them.
	loads       map[int64]interval
	isWide      bool
	isTruncated bool // it is the start of other input, which a zero has been stored in
	isLine      bool // only its last byte can be a line feed
}

// A question is an ir.Query, or one of these.
type question int32

const (
	asksLength    question = -1 - iota
	asksExists             // whether a part does
	asksUnchanged          // whether the function whose symbol is its operand leaves it as it is
	asksRank               // a number that orders texts as their bytes do
)

// maxLength is how long a text or an array of input can be.
const maxLength = math.MaxInt32

// inputOf returns the record of the input at an address, or nil if its answers are not free.
func (r *run) inputOf(at value) *inputText {
	in := r.texts[at.sym]
	if in == nil {
		in = &inputText{sym: at.sym, most: maxLength, site: r.here()}
		r.texts[at.sym], r.allTexts = in, append(r.allTexts, in)
	}
	if in.opaque != (symbolKey{}) || in.isWide || at.off < 0 {
		return nil
	}
	return in
}

// mayAskOpaquely reports whether what a function makes of some input is free. That is so only for
// the first thing asked, since nothing is known of how it goes with the others.
func (r *run) mayAskOpaquely(at value, call symbolKey) bool {
	if in := r.inputOf(at); in != nil && len(in.answers) == 0 && in.whole == nil {
		in.opaque = call
	}
	return r.texts[at.sym].opaque == call
}

// mayLoad reports whether what a load finds in some input is free.
func (r *run) mayLoad(at value, size int64) bool {
	r.inputOf(at)
	in, span := r.texts[at.sym], interval{at.off, at.off + size - 1}
	if in.opaque != (symbolKey{}) || at.off < 0 || in.mixed && size > 1 {
		return false
	}
	for off := span.lo; off <= span.hi; off++ {
		if other, ok := in.loads[off]; ok && other != span {
			return false
		}
	}
	if in.loads == nil {
		in.loads = map[int64]interval{}
	}
	for off := span.lo; off <= span.hi; off++ {
		in.loads[off] = span
	}
	in.isWide = in.isWide || size > 1
	return true
}

// enrol records that a new symbol is an answer about some input.
func (r *run) enrol(in *inputText, answer term) {
	r.symbols[answer].text = in
	in.answers = append(in.answers, answer)
	cmp.Or(in.whole, in).inputs |= r.symbols[answer].inputs
}

// ask returns the answer to a question about the input from an address on.
func (r *run) ask(at value, q question, with value, bits uint8) value {
	in := r.inputOf(at)
	t, made := r.intern(symbolKey{kind: answerSymbol, bits: bits, tag: int32(q), a: at.plain(), b: with}, free)
	if made {
		r.enrol(in, t)
		switch sym := &r.symbols[t]; {
		case q == asksLength:
			sym.lo, sym.hi = in.least, in.most
		case q == question(ir.IsInteger):
			sym.lo, sym.hi = 0, 1
		case q == asksRank:
			sym.lo, sym.hi = 0, maxRank
		case q == question(ir.Span) || q == question(ir.OtherSpan):
			sym.lo, sym.hi = 0, in.most
		case q > 0 && q < question(ir.Span):
			sym.lo, sym.hi = -1, in.most-1
		}
		in.mixed = true
	}
	return value{sym: t}
}

func (r *run) rank(at value) value {
	rank := r.ask(at, asksRank, value{}, 64)
	if at.off == 0 {
		r.texts[at.sym].rank = rank.sym
	}
	return rank
}

// restOfInput returns the text from an address in some input to its end.
func (r *run) restOfInput(s *state, at value) text {
	in := r.inputOf(at)
	if in == nil || at.off > in.most {
		return r.unknownText()
	}
	in.length = r.ask(value{sym: at.sym}, asksLength, value{}, r.prog.PointerBits).sym
	if at.off > 0 && !r.assume(s, value{sym: in.length}, r.prog.PointerBits, between(at.off, maxLength)) {
		return r.unknownText() // another string, further on in the same block
	}
	return text{at.plain(), value{sym: in.length, off: -at.off}}
}

// wholeInput returns the record of a text that goes on to the end of its input, or else nil.
func (r *run) wholeInput(t text) *inputText {
	if in := r.symbols[t.size.sym].text; in != nil && in.sym == t.bytes.sym && in.length == t.size.sym && t.size.off == -t.bytes.off {
		return in
	}
	return nil
}

// settled returns the bytes of some input that a path has found equal to a known text.
func (r *run) settled(s *state, in *inputText) ([]byte, bool) {
	if b := s.ranges.get(r.symbols[in.rank].bound); b != nil {
		if rank, ok := b.set.single(); ok {
			return r.ranks.textOf(rank)
		}
	}
	return nil, false
}

// answerFor works out an answer about some input, if that were these bytes.
func (r *run) answerFor(t term, b []byte) (int64, bool) {
	sym := &r.symbols[t]
	if sym.a.off > int64(len(b)) {
		return 0, false
	}
	switch b = b[sym.a.off:]; {
	case sym.kind == loadedSymbol && len(b) == 0:
		return 0, true
	case sym.kind == loadedSymbol:
		return int64(int8(b[0])), true
	case question(sym.tag) == asksLength:
		return int64(len(b)), true
	case question(sym.tag) == asksExists:
		return 1, true
	case question(sym.tag) == asksUnchanged:
		return ir.Bool(r.prog.Symbols[sym.b.off].Func.Model.Text.Maps(string(b)) == string(b)), true
	case question(sym.tag) == asksRank:
		return r.ranks.of(b)
	}
	return ir.Wrap(answerQuery(ir.Query(sym.tag), b, r.needleOf(sym), sym.b.off), sym.bits), true
}

func (r *run) needleOf(answer *symbol) []byte {
	needle, _ := r.fixedBytes(value{sym: answer.b.sym})
	return needle
}

func answerQuery(q ir.Query, b, other []byte, from int64) int64 {
	in := func(i int) bool { return bytes.IndexByte(other, b[i]) >= 0 }
	matches := func(i int) bool {
		return i < len(b) && in(i) == (q == ir.FirstOf || q == ir.LastOf || q == ir.OtherSpan)
	}
	if q == ir.FirstIndex || q == ir.LastIndex {
		matches = func(i int) bool { return bytes.HasPrefix(b[i:], other) }
	}
	switch q {
	case ir.HasPrefix:
		return ir.Bool(bytes.HasPrefix(b, other))
	case ir.HasSuffix:
		return ir.Bool(bytes.HasSuffix(b, other))
	case ir.Contains:
		return ir.Bool(bytes.Contains(b, other))
	case ir.IsInteger:
		if _, err := strconv.ParseInt(string(b), 10, int(from)); err == nil {
			return 1
		}
		return 2 * ir.Bool(len(b) == 0 || b[0] < 'A')
	case ir.Number, ir.IsNumeric:
		n, ok := leadingNumber(b)
		return [...]int64{n, ir.Bool(ok)}[q-ir.Number]
	case ir.LastIndex, ir.LastOf, ir.LastNotOf:
		i := int(min(uint64(from), uint64(len(b))))
		for i >= 0 && !matches(i) {
			i--
		}
		return int64(i)
	}
	for i := uint64(from); i <= uint64(len(b)); i++ {
		if matches(int(i)) {
			return int64(i)
		}
	}
	if q == ir.Span || q == ir.OtherSpan {
		return int64(len(b))
	}
	return -1
}

const whiteSpace = " \t\n\v\f\r"

func leadingNumber(b []byte) (int64, bool) {
	b = bytes.TrimLeft(b, whiteSpace)
	end := int(ir.Bool(len(b) > 0 && (b[0] == '-' || b[0] == '+')))
	digits := len(b[end:]) - len(bytes.TrimLeft(b[end:], "0123456789"))
	n, _ := strconv.ParseInt(string(b[:end+digits]), 10, 64) // which gives the limit if it is out of range
	return n, digits > 0
}

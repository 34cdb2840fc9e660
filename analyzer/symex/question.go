package symex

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
	sym     Term
	answers []Term // its bytes, and its question symbols
	inputs  uint64 // the bits of those
	mixed   bool   // more than its bytes has been asked for
	site    ir.Site
	whole   *inputText // that it is a part of, at any depth; or nil

	length, rank Term
	Least, Most  int64  // bounds on its length
	lacks        string // bytes that cannot be in it

	// Opaque is the one call of a function that is not understood whose result on it is free. Then
	// nothing else about it is.
	Opaque SymbolKey
	// loads holds the range of each load, at each offset that it covers. One of several bytes rules
	// out any other look at them.
	loads       map[int64]Interval
	isWide      bool
	IsTruncated bool // it is the start of other input, which a zero has been stored in
	IsLine      bool // only its last byte can be a line feed
}

// A question is an ir.Query, or one of these.
type question int32

const (
	asksLength    question = -1 - iota
	asksExists             // whether a part does
	AsksUnchanged          // whether the function whose symbol is its operand leaves it as it is
	asksRank               // a number that orders texts as their bytes do
)

// MaxLength is how long a text or an array of input can be.
const MaxLength = math.MaxInt32

// InputOf returns the record of the input at an address, or nil if its answers are not free.
func (r *Run) InputOf(at Value) *inputText {
	in := r.Texts[at.Sym]
	if in == nil {
		in = &inputText{sym: at.Sym, Most: MaxLength, site: r.Here()}
		r.Texts[at.Sym], r.allTexts = in, append(r.allTexts, in)
	}
	if in.Opaque != (SymbolKey{}) || in.isWide || at.Off < 0 {
		return nil
	}
	return in
}

// MayAskOpaquely reports whether what a function makes of some input is free. That is so only for
// the first thing asked, since nothing is known of how it goes with the others.
func (r *Run) MayAskOpaquely(at Value, call SymbolKey) bool {
	if in := r.InputOf(at); in != nil && len(in.answers) == 0 && in.whole == nil {
		in.Opaque = call
	}
	return r.Texts[at.Sym].Opaque == call
}

// mayLoad reports whether what a load finds in some input is free.
func (r *Run) mayLoad(at Value, size int64) bool {
	r.InputOf(at)
	in, span := r.Texts[at.Sym], Interval{at.Off, at.Off + size - 1}
	if in.Opaque != (SymbolKey{}) || at.Off < 0 || in.mixed && size > 1 {
		return false
	}
	for off := span.Lo; off <= span.Hi; off++ {
		if other, ok := in.loads[off]; ok && other != span {
			return false
		}
	}
	if in.loads == nil {
		in.loads = map[int64]Interval{}
	}
	for off := span.Lo; off <= span.Hi; off++ {
		in.loads[off] = span
	}
	in.isWide = in.isWide || size > 1
	return true
}

// enrol records that a new symbol is an answer about some input.
func (r *Run) enrol(in *inputText, answer Term) {
	r.Symbols[answer].text = in
	in.answers = append(in.answers, answer)
	cmp.Or(in.whole, in).inputs |= r.Symbols[answer].Inputs
}

// Ask returns the answer to a question about the input from an address on.
func (r *Run) Ask(at Value, q question, with Value, bits uint8) Value {
	in := r.InputOf(at)
	t, made := r.Intern(SymbolKey{Kind: answerSymbol, Bits: bits, Tag: int32(q), A: at.Untraced(), B: with}, Free)
	if made {
		r.enrol(in, t)
		switch sym := &r.Symbols[t]; {
		case q == asksLength:
			sym.Lo, sym.Hi = in.Least, in.Most
		case q == question(ir.IsInteger):
			sym.Lo, sym.Hi = 0, 1
		case q == asksRank:
			sym.Lo, sym.Hi = 0, maxRank
		case q == question(ir.Span) || q == question(ir.OtherSpan):
			sym.Lo, sym.Hi = 0, in.Most
		case q > 0 && q < question(ir.Span):
			sym.Lo, sym.Hi = -1, in.Most-1
		}
		in.mixed = true
	}
	return Value{Sym: t}
}

func (r *Run) Rank(at Value) Value {
	rank := r.Ask(at, asksRank, Value{}, 64)
	if at.Off == 0 {
		r.Texts[at.Sym].rank = rank.Sym
	}
	return rank
}

// RestOfInput returns the text from an address in some input to its end.
func (r *Run) RestOfInput(s *State, at Value) Text {
	in := r.InputOf(at)
	if in == nil || at.Off > in.Most {
		return r.UnknownText()
	}
	in.length = r.Ask(Value{Sym: at.Sym}, asksLength, Value{}, r.Prog.PointerBits).Sym
	if at.Off > 0 && !r.Assume(s, Value{Sym: in.length}, r.Prog.PointerBits, Between(at.Off, MaxLength)) {
		return r.UnknownText() // another string, further on in the same block
	}
	return Text{at.Untraced(), Value{Sym: in.length, Off: -at.Off}}
}

// WholeInput returns the record of a text that goes on to the end of its input, or else nil.
func (r *Run) WholeInput(t Text) *inputText {
	if in := r.Symbols[t.Size.Sym].text; in != nil && in.sym == t.Bytes.Sym && in.length == t.Size.Sym && t.Size.Off == -t.Bytes.Off {
		return in
	}
	return nil
}

// settled returns the bytes of some input that a path has found equal to a known text.
func (r *Run) settled(s *State, in *inputText) ([]byte, bool) {
	if b := s.ranges.get(r.Symbols[in.rank].bound); b != nil {
		if rank, ok := b.set.single(); ok {
			return r.Ranks.textOf(rank)
		}
	}
	return nil, false
}

// answerFor works out an answer about some input, if that were these bytes.
func (r *Run) answerFor(t Term, b []byte) (int64, bool) {
	sym := &r.Symbols[t]
	if sym.A.Off > int64(len(b)) {
		return 0, false
	}
	switch b = b[sym.A.Off:]; {
	case sym.Kind == LoadedSymbol && len(b) == 0:
		return 0, true
	case sym.Kind == LoadedSymbol:
		return int64(int8(b[0])), true
	case question(sym.Tag) == asksLength:
		return int64(len(b)), true
	case question(sym.Tag) == asksExists:
		return 1, true
	case question(sym.Tag) == AsksUnchanged:
		return ir.Bool(r.Prog.Symbols[sym.B.Off].Func.Model.Text.Maps(string(b)) == string(b)), true
	case question(sym.Tag) == asksRank:
		return r.Ranks.Of(b)
	}
	return ir.Wrap(answerQuery(ir.Query(sym.Tag), b, r.needleOf(sym), sym.B.Off), sym.Bits), true
}

func (r *Run) needleOf(answer *Symbol) []byte {
	needle, _ := r.fixedBytes(Value{Sym: answer.B.Sym})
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

package witness

import (
	"bytes"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// The second word of an input stream holds the text that it reads, or one of these.
const (
	closedSource  = iota
	endlessSource // the outside world, which has something new each time
)

// Its third word holds how many fields it has read, times 256, plus the byte that they end with; or this.
const failedPosition = -1

// streamBehind returns the stream that a pointer to one of its virtual bases belongs to.
func (r *run) streamBehind(pointer value) value {
	if sym := &r.symbols[pointer.sym]; sym.kind == castSymbol && sym.tag == 0 && pointer.off == 0 &&
		(r.symbols[sym.a.sym].grade == free || r.symbols[sym.a.sym].isStream || r.contentGrade(sym.a) == free) {
		return sym.a
	}
	return pointer.plain()
}

func (r *run) setStream(s *state, stream value, place encode.Set, source, position value) {
	size := r.prog.WordSize()
	stream.off += size
	r.write(s, stream, 2*size, place, cell{end: size, val: source}, cell{off: size, end: 2 * size, val: position})
}

// disturb forgets how far a stream has been read, when something is written to its other side.
func (r *run) disturb(s *state, c *modelCall, arg int) {
	if at := c.args[arg]; r.symbols[at.sym].isStream {
		r.forget(s, at, r.prog.WordSize(), lost, r.placeOf(c, arg))
	}
}

// A reader is a stream during one call.
type reader struct {
	*run
	call             *modelCall
	at               value
	source, position value
}

func (in *reader) save(s *state, position value) {
	in.setStream(s, in.at, in.placeOf(in.call, 0)*encode.Set(ir.Bool(in.at == in.call.args[0].plain())), in.source, position)
}

// callStream runs a function on an input stream.
func (r *run) callStream(s *state, c *modelCall) {
	in := reader{run: r, call: c, at: r.streamBehind(c.args[0])}
	for i, word := range [...]*value{&in.source, &in.position} {
		*word = r.load(s, value{sym: in.at.sym, off: in.at.off + int64(i+1)*r.prog.WordSize()}, r.prog.PointerBits, 0).plain()
		if sym := &r.symbols[word.sym]; sym.kind == loadedSymbol && sym.grade == free && sym.a.sym == in.at.sym { // as it came from outside
			*word = number(endlessSource * int64(1-i))
		}
	}
	isKnown := in.position.isConst() && !r.symbols[in.source.sym].grade.isOpaque()
	isEndless, hasFailed := isKnown && in.source == number(endlessSource), in.position == number(failedPosition)
	result := c.args[0]
	switch op := c.m.Text.Op; {
	case op == ir.OpenText || op == ir.OpenFile:
		in.open(s)
	case op == ir.IsOpen && in.source.isConst():
		result = number(ir.Bool(in.source.off != closedSource))
	case op > ir.IsOpen && (isEndless || isKnown && op <= ir.HasNotFailed): // endless input fails only by ending
		result = number(ir.Bool(hasFailed == (op == ir.HasFailed || op == ir.IsAtEnd)))
	case op >= ir.IsOpen:
		result = r.atom(lost, max(c.in.Bits, 1))
	case op == ir.Detach:
		result = r.atom(lost, max(c.in.Bits, 1))
		in.save(s, result)
	case op == ir.Skip && isEndless || op != ir.ClearFailure && isKnown && hasFailed:
	case op == ir.ClearFailure && isEndless && len(c.args) > 1 && c.args[1].plain() == number(0):
		in.save(s, number(0))
	case op == ir.Skip || op == ir.ClearFailure:
		in.save(s, r.atom(lost, r.prog.PointerBits))
	case isEndless:
		in.readInput(s)
	case !isKnown || !in.readField(s):
		in.deliver(s, lost, r.unknownText())
		in.save(s, r.atom(lost, r.prog.PointerBits))
	}
	r.setResult(s, result)
}

func (in *reader) open(s *state) {
	c := in.call
	t := in.operand(s, c, c.m.Text.A)
	in.symbols[in.at.sym].isStream = true
	in.write(s, in.at, in.prog.WordSize(), in.placeOf(c, 0), in.unknownBytes(lost, in.prog.WordSize()))
	if c.m.Text.Op == ir.OpenText {
		if b, ok := in.spelling(s, t); ok {
			t = in.literal(b)
		} else if in.wholeInput(t) == nil {
			t = in.unknownText()
		}
		in.source = t.bytes
		in.save(s, number(0))
		return
	}
	isStale := in.isOpenedAgain(t)
	ok, failed := in.opens(s, c, t)
	if failed != nil {
		in.source = number(closedSource)
		in.save(failed, number(failedPosition))
		in.setResult(failed, c.args[0])
		in.goOn(failed)
	}
	if in.source = number(ir.Bool(ok)); ok && isStale {
		in.source = in.atom(lost, in.prog.PointerBits)
	}
	in.save(s, number(ir.Bool(ok)-1))
}

// fail leaves a stream as it is after trying to read past its end.
func (in *reader) fail(s *state) {
	if in.save(s, number(failedPosition)); in.call.m.Text.Op == ir.ReadLine {
		in.deliver(s, lost, in.unknownText())
	}
}

// readInput reads something new from the outside world, or finds that it has ended.
func (in *reader) readInput(s *state) {
	failed := in.split(s, 2, free)[1]
	in.fail(failed)
	in.setResult(failed, in.call.args[0])
	in.goOn(failed)
	t := text{}
	if separator, ok := in.separator(s); in.call.m.Text.Op <= ir.ReadLine {
		t = in.newInput(s, in.atom(free, in.prog.PointerBits), separator, maxLength)
		if !ok {
			t = in.unknownText()
		}
	}
	in.deliver(s, free, t)
}

// separator returns the byte that ends what the call reads, or 0 for any white space.
func (in *reader) separator(s *state) (byte, bool) {
	switch op := in.call.m.Text; {
	case op.Op != ir.ReadLine:
		return 0, true
	case op.B.Kind == ir.NoText:
		return '\n', true
	default:
		b, _ := in.spelling(s, in.operand(s, in.call, op.B))
		return append(bytes.Clone(b), 0)[0], len(b) == 1 && b[0] != 0
	}
}

// newInput returns the text of a word or a line that has just been read.
func (r *run) newInput(s *state, bytes value, separator byte, most int64) text {
	in := r.inputOf(bytes)
	if in.lacks, in.most = string([]byte{separator}), most; separator == 0 {
		in.lacks, in.least = whiteSpace, 1
	}
	return r.restOfInput(s, bytes)
}

// deliver gives what has been read to a string, or else fills a number with bytes of some grade.
func (in *reader) deliver(s *state, g grade, t text) {
	c, op := in.call, in.call.m.Text
	if op.Op > ir.ReadLine {
		size := max(c.f.Param(op.Into).Extent, 1)
		read := in.atom(g, uint8(8*min(size, 8)))
		if op.Op != ir.ReadFloat {
			in.symbols[read.sym].site, in.symbols[read.sym].isRead = in.here(), true
		}
		in.store(s, c.args[op.Into], read, size, wordCell, in.placeOf(c, op.Into))
		if op.Op == ir.ReadByte && g == free {
			in.symbols[read.sym].lo = '!'
		}
		return
	}
	o := in.stringAt(c, op.Into)
	in.abandon(s, o.word(s, roomWord))
	o.construct(s, t, op.Small)
}

// readField reads the next field of a text. It returns false if it cannot tell what that is.
func (in *reader) readField(s *state) bool {
	c, op := in.call, in.call.m.Text
	separator, ok := in.separator(s)
	if !ok || op.Op == ir.ReadByte || in.position.off != 0 && byte(in.position.off) != separator {
		return false
	}
	position := in.position.off&^0xff | int64(separator)
	t, exists := in.field(s, in.source, position)
	switch in.decided(s, exists) {
	case ir.Unsure:
		return false
	case ir.No:
		in.fail(s)
		return true
	}
	if op.Op <= ir.ReadLine {
		in.deliver(s, free, t)
		in.save(s, number(position+0x100))
		return true
	}
	bits := uint8(8 * min(max(c.f.Param(op.Into).Extent, 1), 8))
	none := in.literal(nil)
	kind := in.query(s, ir.IsInteger, t, none, number(int64(bits)), 8)
	if kind == number(2) {
		return false
	}
	isNumeric := in.decided(s, in.arith(s, ir.Eq, kind, number(1), 8, 1))
	n, next := number(0), number(failedPosition)
	if isNumeric == ir.Yes {
		n, next = in.query(s, ir.Number, t, none, value{}, bits), number(position+0x100)
	}
	if op.Op == ir.ReadFloat {
		n = in.arith(s, ir.IntToFloat, n, value{}, bits, bits)
	}
	in.store(s, c.args[op.Into], n, int64(bits/8), wordCell, in.placeOf(c, op.Into))
	in.save(s, next)
	return isNumeric != ir.Unsure
}

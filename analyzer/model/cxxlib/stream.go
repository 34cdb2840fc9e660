package cxxlib

import (
	"bytes"

	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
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
func (lib *library) streamBehind(pointer symex.Value) symex.Value {
	if sym := &lib.Symbols[pointer.Sym]; sym.Kind == symex.CastSymbol && sym.Tag == 0 && pointer.Off == 0 &&
		(lib.Symbols[sym.A.Sym].Grade == symex.Free || lib.streams[sym.A.Sym] || lib.ContentGrade(sym.A) == symex.Free) {
		return sym.A
	}
	return pointer.Untraced()
}

func (lib *library) setStream(s *symex.State, stream symex.Value, place encode.Set, source, position symex.Value) {
	size := lib.Prog.WordSize()
	stream.Off += size
	lib.Write(s, stream, 2*size, place, symex.Cell{End: size, Val: source}, symex.Cell{Off: size, End: 2 * size, Val: position})
}

// print forgets how far a stream has been read, when something is written to its other side.
func (lib *library) print(s *symex.State, c *model.Call) bool {
	if at := c.Args[0]; lib.streams[at.Sym] {
		lib.Havoc(s, at, lib.Prog.WordSize(), symex.Lost, lib.PlaceOf(c, 0))
	}
	return lib.ByTable(s, c)
}

// overwriteStream forgets the position of a stream that unknown code gets, and reports whether an object is one.
func (lib *library) overwriteStream(s *symex.State, object symex.Value) bool {
	stream := lib.streamBehind(object)
	isStream := stream != object.Untraced() || lib.ContentGrade(object) == symex.Free && lib.GlobalOf(object) != 0
	if isStream {
		lib.setStream(s, stream, 0, stream, lib.Atom(symex.Lost, lib.Prog.PointerBits))
	}
	return isStream
}

// A reader is a stream during one call.
type reader struct {
	*library
	call             *model.Call
	at               symex.Value
	source, position symex.Value
}

func (in *reader) save(s *symex.State, position symex.Value) {
	in.setStream(s, in.at, in.PlaceOf(in.call, 0)*encode.Set(ir.Bool(in.at == in.call.Args[0].Untraced())), in.source, position)
}

// callStream runs a function on an input stream.
func (lib *library) callStream(s *symex.State, c *model.Call) bool {
	in := reader{library: lib, call: c, at: lib.streamBehind(c.Args[0])}
	for i, word := range [...]*symex.Value{&in.source, &in.position} {
		*word = lib.Load(s, symex.Value{Sym: in.at.Sym, Off: in.at.Off + int64(i+1)*lib.Prog.WordSize()}, lib.Prog.PointerBits, 0).Untraced()
		if sym := &lib.Symbols[word.Sym]; sym.Kind == symex.LoadedSymbol && sym.Grade == symex.Free && sym.A.Sym == in.at.Sym { // as it came from outside
			*word = symex.Number(endlessSource * int64(1-i))
		}
	}
	isKnown := in.position.IsConst() && !lib.Symbols[in.source.Sym].Grade.IsOpaque()
	isEndless, hasFailed := isKnown && in.source == symex.Number(endlessSource), in.position == symex.Number(failedPosition)
	result := c.Args[0]
	switch op := c.Model.Text.Op; {
	case op == ir.OpenText || op == ir.OpenFile:
		in.open(s)
	case op == ir.IsOpen && in.source.IsConst():
		result = symex.Number(ir.Bool(in.source.Off != closedSource))
	case op > ir.IsOpen && (isEndless || isKnown && op <= ir.HasNotFailed): // endless input fails only by ending
		result = symex.Number(ir.Bool(hasFailed == (op == ir.HasFailed || op == ir.IsAtEnd)))
	case op >= ir.IsOpen:
		result = lib.Atom(symex.Lost, max(c.Instr.Bits, 1))
	case op == ir.Detach:
		result = lib.Atom(symex.Lost, max(c.Instr.Bits, 1))
		in.save(s, result)
	case op == ir.Skip && isEndless || op != ir.ClearFailure && isKnown && hasFailed:
	case op == ir.ClearFailure && isEndless && len(c.Args) > 1 && c.Args[1].Untraced() == symex.Number(0):
		in.save(s, symex.Number(0))
	case op == ir.Skip || op == ir.ClearFailure:
		in.save(s, lib.Atom(symex.Lost, lib.Prog.PointerBits))
	case isEndless:
		in.readInput(s)
	case !isKnown || !in.readField(s):
		in.deliver(s, symex.Lost, lib.UnknownText())
		in.save(s, lib.Atom(symex.Lost, lib.Prog.PointerBits))
	}
	lib.SetResult(s, result)
	return true
}

func (in *reader) open(s *symex.State) {
	c := in.call
	t := in.TextOperand(s, c, c.Model.Text.A)
	in.streams[in.at.Sym] = true
	in.Write(s, in.at, in.Prog.WordSize(), in.PlaceOf(c, 0), in.UnknownBytes(symex.Lost, in.Prog.WordSize()))
	if c.Model.Text.Op == ir.OpenText {
		if b, ok := in.Spelling(s, t); ok {
			t = in.Literal(b)
		} else if in.WholeInput(t) == nil {
			t = in.UnknownText()
		}
		in.source = t.Bytes
		in.save(s, symex.Number(0))
		return
	}
	isStale := in.IsOpenedAgain(t)
	ok, failed := in.Opens(s, c, t, symex.Value{})
	if failed != nil {
		in.source = symex.Number(closedSource)
		in.save(failed, symex.Number(failedPosition))
		in.SetResult(failed, c.Args[0])
		in.GoOn(failed)
	}
	if in.source = symex.Number(ir.Bool(ok)); ok && isStale {
		in.source = in.Atom(symex.Lost, in.Prog.PointerBits)
	}
	in.save(s, symex.Number(ir.Bool(ok)-1))
}

// fail leaves a stream as it is after trying to read past its end.
func (in *reader) fail(s *symex.State) {
	if in.save(s, symex.Number(failedPosition)); in.call.Model.Text.Op == ir.ReadLine {
		in.deliver(s, symex.Lost, in.UnknownText())
	}
}

// readInput reads something new from the outside world, or finds that it has ended.
func (in *reader) readInput(s *symex.State) {
	failed := in.Split(s, 2, symex.Free)[1]
	in.fail(failed)
	in.SetResult(failed, in.call.Args[0])
	in.GoOn(failed)
	t := symex.Text{}
	if separator, ok := in.separator(s); in.call.Model.Text.Op <= ir.ReadLine {
		t = in.NewInput(s, in.Atom(symex.Free, in.Prog.PointerBits), separator, symex.MaxLength)
		if !ok {
			t = in.UnknownText()
		}
	}
	in.deliver(s, symex.Free, t)
}

// separator returns the byte that ends what the call reads, or 0 for any white space.
func (in *reader) separator(s *symex.State) (byte, bool) {
	switch op := in.call.Model.Text; {
	case op.Op != ir.ReadLine:
		return 0, true
	case op.B.Kind == ir.NoText:
		return '\n', true
	default:
		b, _ := in.Spelling(s, in.TextOperand(s, in.call, op.B))
		return append(bytes.Clone(b), 0)[0], len(b) == 1 && b[0] != 0
	}
}

// deliver gives what has been read to a string, or else fills a number with bytes of some grade.
func (in *reader) deliver(s *symex.State, g symex.Grade, t symex.Text) {
	c, op := in.call, in.call.Model.Text
	if op.Op > ir.ReadLine {
		size := max(c.Func.Param(op.Into).Extent, 1)
		read := in.Atom(g, uint8(8*min(size, 8)))
		if op.Op != ir.ReadFloat {
			in.Symbols[read.Sym].Site, in.Symbols[read.Sym].IsRead = in.Here(), true
		}
		in.Store(s, c.Args[op.Into], read, size, symex.WordCell, in.PlaceOf(c, op.Into))
		if op.Op == ir.ReadByte && g == symex.Free {
			in.Symbols[read.Sym].Lo = '!'
		}
		return
	}
	o := in.stringAt(c, op.Into)
	in.Abandon(s, o.word(s, roomWord))
	o.construct(s, t, op.Small)
}

// readField reads the next field of a text. It returns false if it cannot tell what that is.
func (in *reader) readField(s *symex.State) bool {
	c, op := in.call, in.call.Model.Text
	separator, ok := in.separator(s)
	if !ok || op.Op == ir.ReadByte || in.position.Off != 0 && byte(in.position.Off) != separator {
		return false
	}
	position := in.position.Off&^0xff | int64(separator)
	t, exists := in.FieldOfText(s, in.source, position)
	switch in.Decided(s, exists) {
	case ir.Unsure:
		return false
	case ir.No:
		in.fail(s)
		return true
	}
	if op.Op <= ir.ReadLine {
		in.deliver(s, symex.Free, t)
		in.save(s, symex.Number(position+0x100))
		return true
	}
	bits := uint8(8 * min(max(c.Func.Param(op.Into).Extent, 1), 8))
	none := in.Literal(nil)
	kind := in.Query(s, ir.IsInteger, t, none, symex.Number(int64(bits)), 8)
	if kind == symex.Number(2) {
		return false
	}
	isNumeric := in.Decided(s, in.Arith(s, ir.Eq, kind, symex.Number(1), 8, 1))
	n, next := symex.Number(0), symex.Number(failedPosition)
	if isNumeric == ir.Yes {
		n, next = in.Query(s, ir.Number, t, none, symex.Value{}, bits), symex.Number(position+0x100)
	}
	if op.Op == ir.ReadFloat {
		n = in.Arith(s, ir.IntToFloat, n, symex.Value{}, bits, bits)
	}
	in.Store(s, c.Args[op.Into], n, int64(bits/8), symex.WordCell, in.PlaceOf(c, op.Into))
	in.save(s, next)
	return isNumeric != ir.Unsure
}

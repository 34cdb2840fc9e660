package witness

import (
	"math"
	"math/bits"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A file is an object that must be closed. A descriptor is one too, though it is a number.

const descriptorBits = 32

func (r *run) isDescriptor(v value) bool {
	sym := &r.symbols[v.sym]
	return sym.kind == objectSymbol && sym.lo > 0
}

func (r *run) newFile(s *state, isDescriptor bool) value {
	file := r.allocate(0)
	if sym := &r.symbols[file.sym]; isDescriptor {
		sym.bits, sym.lo, sym.hi = descriptorBits, 3, math.MaxInt32 // the first three are taken
	}
	file.trail = r.noteLifetime(file, Opened)
	r.own(s, file.sym).allocated = file.trail
	return file
}

// opens says whether a file can be opened, which the outside world decides once for each name.
// If that splits the state, the other side is returned.
func (r *run) opens(s *state, c *modelCall, name text) (ok bool, other *state) {
	var can value
	if _, isKnown := r.spelling(s, name); isKnown && c.m.Source != ir.Input || r.wholeInput(name) != nil {
		can.sym, _ = r.intern(symbolKey{kind: resultSymbol, bits: 1, a: name.bytes}, free)
	} else {
		can = r.atom(free, 1)
	}
	r.symbols[can.sym].site, r.symbols[can.sym].opens = r.here(), true
	yes, no := r.decide(s, can)
	if yes == nil {
		return false, nil
	}
	return true, no
}

// isOpenedAgain notes that the running call opens a file, and reports whether another call has.
func (r *run) isOpenedAgain(name text) bool {
	first, ok := r.opened[name.bytes.sym]
	if !ok {
		r.opened[name.bytes.sym] = r.here()
	}
	return ok && first != r.here()
}

// open runs a call that opens a file.
func (r *run) open(s *state, c *modelCall) value {
	name, isDescriptor := r.literal(nil), c.in.Flags&ir.Pointer == 0
	if c.m.Source == ir.Setting {
		name = r.terminated(s, c.args[0])
	}
	r.effects(s, c, lost)
	failure := number(-ir.Bool(isDescriptor))
	ok, failed := r.opens(s, c, name)
	if failed != nil {
		r.setResult(failed, failure)
		r.goOn(failed)
	}
	if !ok {
		return failure
	}
	file := r.newFile(s, isDescriptor)
	r.symbols[file.sym].isStale = c.m.Source == ir.Setting && r.isOpenedAgain(name)
	if r.frame.slot[r.frame.at] == 0 { // as to fill a standard descriptor that has been closed
		r.share(s, file)
	}
	return file
}

// openPair runs a call that makes the two ends of a pipe.
func (r *run) openPair(s *state, c *modelCall) {
	if i := bits.TrailingZeros16(uint16(c.m.Writes)); i < len(c.args) {
		const size = descriptorBits / 8
		r.write(s, c.args[i], 2*size, r.placeOf(c, i), cell{end: size, val: r.newFile(s, true)}, cell{off: size, end: 2 * size, val: r.newFile(s, true)})
	}
}

// close runs a call that closes its first argument. It returns false if that is a fault.
func (r *run) close(s *state, c *modelCall) bool {
	handle, operand := c.args[0], r.frame.f.List(c.in)[0]
	bits := r.widthOf(operand)
	if handle.isConst() || handle.off != 0 || bits == 32 && len(r.possible(s, handle, bits, 1).intersect(between(0, 1<<31))) == 0 {
		return true
	}
	if !r.isRetry(r.endedBy(s, handle)) && !r.isAlive(s, handle, operand, DoubleClose) {
		return false
	}
	r.endLife(s, handle, Closed)
	return true
}

// isRetry reports whether the running call is an earlier one again, as in a loop on EINTR.
func (r *run) isRetry(earlier trail) bool {
	e, fr := &r.events[earlier], r.frame
	return fr.slot[fr.at] != 0 && e.frame == fr.serial && e.Site.Func == fr.sym && fr.f.Places[fr.f.Instrs[e.Site.Index].Pos] == fr.f.Places[fr.f.Instrs[fr.at].Pos]
}

package witness

import (
	"cmp"

	"github.com/pegaa/pegaa/frontend/ir"
)

// effects forgets what a call may write.
func (r *run) effects(s *state, c *modelCall, g grade) {
	if c.m.Text != nil && c.m.Effect != ir.Text && c.m.Source != ir.Setting { // it opens a file for writing
		r.isOpenedAgain(r.operand(s, c, c.m.Text.A))
	}
	for i, arg := range c.args {
		if c.m.Rewinds && i == 0 && r.isObject(arg) {
			r.symbols[arg.sym].isStale = true
		}
		if c.m.IsForeign(c.f) {
			r.noteTest(arg)
		}
		if (c.m.IsForeign(c.f) || c.m.Keeps.Has(i)) && !c.f.Param(i).Glanced && c.conversion(i).verb != 's' {
			r.share(s, arg)
		}
		if fn := r.globalOf(arg); c.m.Returns == ir.First && r.facts.Function(fn) != nil { // a stream's manipulator
			r.stepOver(s, fn, nil)
		}
	}
	if c.m.IsForeign(c.f) {
		r.yield(s)
		if c.f == nil || !c.f.Library {
			r.calledUnknown(s, c.args)
		}
	}
	for i, arg := range c.args {
		if c.m.Changes(c.f, i) && !arg.isConst() && !r.isConstantData(arg) && r.isPointerArg(c, i) {
			r.overwrite(s, c, i, g)
		}
	}
}

func (r *run) isPointerArg(c *modelCall, i int) bool {
	return r.isObject(c.args[i]) || r.frame.f.Def(r.frame.f.List(c.in)[i]).Flags&ir.Pointer != 0
}

// overwrite gives new contents to the object that argument i points to.
func (r *run) overwrite(s *state, c *modelCall, i int, g grade) {
	f, pointer := r.frame.f, c.args[i]
	if stream := r.streamBehind(pointer); stream != pointer.plain() || r.contentGrade(pointer) == free && r.globalOf(pointer) != 0 {
		r.setStream(s, stream, 0, stream, r.atom(lost, r.prog.PointerBits)) // something else has been done to it
		return
	}
	size, isPlain := r.writtenSize(s, c, i)
	// Only of a whole variable is it plain that all of it is meant.
	if operand := f.List(c.in)[i]; !isPlain || size == vast && (pointer.off != 0 || f.Def(operand).Op == ir.OpOffset) {
		g = lost
	}
	if i == 0 && c.f != nil && c.f.Role != ir.Ordinary {
		r.write(s, pointer, size, r.placeOf(c, i), r.unknownBytes(g, size))
	} else {
		r.forget(s, pointer, size, g, r.placeOf(c, i))
	}
	if bytes := r.inputAt(s, pointer); g == free && !bytes.isConst() {
		r.symbols[bytes.sym].mayBeEnum = c.m.Effect == ir.Yields && f.Def(f.Root(f.List(c.in)[i])).Flags&ir.Enumless == 0
		r.limitInput(s, c, i, bytes)
	}
}

// writtenSize returns how many bytes a call may write through argument i, and whether input can
// make them anything.
func (r *run) writtenSize(s *state, c *modelCall, i int) (size int64, isPlain bool) {
	switch conv := c.conversion(i); {
	case c.m.Returns == ir.Parsed:
		return r.prog.WordSize(), false
	case c.m.Returns == ir.Items && conv.size > 0:
		return conv.size, conv.width == 0 && conv.verb != 'n' && conv.verb != 'c'
	case c.m.Returns == ir.Items:
		return vast, conv.verb == 's'
	case c.m.Size == 0:
		return cmp.Or(c.f.Param(i).Extent, vast), true
	}
	size = 1
	for k, arg := range c.args {
		if n := r.settle(s, arg, r.prog.PointerBits, maxDepth); c.m.Size.Has(k) && (!n.isConst() || n.off <= 0 || n.off >= 1<<20) {
			return vast, false
		} else if c.m.Size.Has(k) {
			size *= n.off
		}
	}
	return size, true
}

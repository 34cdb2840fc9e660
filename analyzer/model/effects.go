package model

import (
	"cmp"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Effects forgets what a call may write.
func (lib *Library) Effects(s *symex.State, c *Call, g symex.Grade) {
	if c.Model.Text != nil && c.Model.Effect != ir.Text && c.Model.Source != ir.Setting { // it opens a file for writing
		lib.IsOpenedAgain(lib.TextOperand(s, c, c.Model.Text.A))
	}
	for i, arg := range c.Args {
		if c.Model.Rewinds && i == 0 && lib.IsObject(arg) {
			lib.Stale[arg.Sym] = true
		}
		if c.Model.IsForeign(c.Func) {
			lib.NoteTest(arg)
		}
		if (c.Model.IsForeign(c.Func) || c.Model.Keeps.Has(i)) && !c.Func.Param(i).Glanced && c.conversion(i).verb != 's' ||
			c.conversion(i).verb != 0 && c.Model.Writes != 0 && lib.IsDescriptor(arg) { // it may be handed on as text
			lib.Escape(s, arg)
		}
		if fn := lib.GlobalOf(arg); c.Model.Returns == ir.First && lib.Facts.Function(fn) != nil { // a stream's manipulator
			lib.StepOver(s, fn, nil)
		}
	}
	if c.Model.IsForeign(c.Func) {
		lib.Yield(s)
		if c.Func == nil || !c.Func.Library {
			lib.CalledUnknown(s, c.Args)
		}
	}
	for i, arg := range c.Args {
		if c.Model.Changes(c.Func, i) && !arg.IsConst() && !lib.IsConstantData(arg) && lib.isPointerArg(c, i) {
			lib.overwrite(s, c, i, g)
		}
	}
}

func (lib *Library) isPointerArg(c *Call, i int) bool {
	return lib.IsObject(c.Args[i]) || lib.Frame.Func.Def(lib.Frame.Func.List(c.Instr)[i]).Flags&ir.Pointer != 0
}

// overwrite gives new contents to the object that argument i points to.
func (lib *Library) overwrite(s *symex.State, c *Call, i int, g symex.Grade) {
	f, pointer := lib.Frame.Func, c.Args[i]
	if lib.Overwrite != nil && lib.Overwrite(s, pointer) {
		return
	}
	size, isPlain := lib.writtenSize(s, c, i)
	// Only of a whole variable is it plain that all of it is meant.
	if operand := f.List(c.Instr)[i]; !isPlain || size == symex.Vast && (pointer.Off != 0 || f.Def(operand).Op == ir.OpOffset) {
		g = symex.Lost
	}
	if i == 0 && c.Func != nil && c.Func.Role != ir.Ordinary {
		lib.Write(s, pointer, size, lib.PlaceOf(c, i), lib.UnknownBytes(g, size))
	} else {
		lib.Havoc(s, pointer, size, g, lib.PlaceOf(c, i))
	}
	if bytes := lib.InputAt(s, pointer); g == symex.Free && !bytes.IsConst() {
		lib.Symbols[bytes.Sym].MayBeEnum = c.isAsked && f.Def(f.Root(f.List(c.Instr)[i])).Flags&ir.Enumless == 0
		lib.limitInput(s, c, i, bytes)
	}
}

// writtenSize returns how many bytes a call may write through argument i, and whether input can
// make them anything.
func (lib *Library) writtenSize(s *symex.State, c *Call, i int) (size int64, isPlain bool) {
	switch conv := c.conversion(i); {
	case c.Model.Returns == ir.Parsed:
		return lib.Prog.WordSize(), false
	case c.Model.Returns == ir.Items && conv.size > 0:
		return conv.size, conv.width == 0 && conv.verb != 'n' && conv.verb != 'c'
	case c.Model.Returns == ir.Items:
		return symex.Vast, conv.verb == 's'
	case c.Model.Returns == ir.Line:
		return symex.Vast, lib.lineRoom(s, c) > 1
	case c.Model.Size == 0:
		return cmp.Or(c.Func.Param(i).Extent, symex.Vast), c.isAsked
	}
	size = 1
	for k, arg := range c.Args {
		if n := lib.Concretize(s, arg, lib.Prog.PointerBits, symex.MaxDepth); c.Model.Size.Has(k) && (!n.IsConst() || n.Off <= 0 || n.Off >= 1<<20) {
			return symex.Vast, false
		} else if c.Model.Size.Has(k) {
			size *= n.Off
		}
	}
	return size, true
}

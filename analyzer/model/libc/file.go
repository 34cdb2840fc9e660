package libc

import (
	"bytes"
	"math"
	"math/bits"

	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A file is an object that must be closed. A descriptor is one too, though it is a number.

const (
	descriptorBits      = 32
	standardDescriptors = 3
)

func (lib *library) newFile(s *symex.State, isDescriptor bool) symex.Value {
	file := lib.Allocate(0)
	if sym := &lib.Symbols[file.Sym]; isDescriptor {
		sym.Bits, sym.Lo, sym.Hi = descriptorBits, standardDescriptors, math.MaxInt32
	}
	lib.BeginLife(s, &file, symex.Event{Kind: symex.Opened})
	return file
}

// open runs a call that opens a file.
func (lib *library) open(s *symex.State, c *model.Call) symex.Value {
	name, mode, isDescriptor := lib.Literal(nil), symex.Value{}, c.Instr.Flags&ir.Pointer == 0
	if c.Model.Source == ir.Setting {
		if name, mode = lib.Terminated(s, c.Args[0]), c.Args[min(1, len(c.Args)-1)]; !mode.IsConst() {
			mode = lib.Terminated(s, mode).Bytes
		}
	}
	lib.Distrust()
	if lib.Effects(s, c, symex.Lost); isDescriptor && lib.hasFreeStandard { // it gives the lowest that is free
		return lib.Atom(symex.Lost, descriptorBits)
	}
	failure := symex.Number(-1)
	ok, failed := lib.Opens(s, c, name, mode)
	if !isDescriptor {
		failure = symex.Value{Trace: lib.Note(0, symex.Event{Kind: symex.Fails})}
	}
	if failed != nil {
		lib.SetResult(failed, failure)
		lib.GoOn(failed)
	}
	if !ok {
		return failure
	}
	file := lib.newFile(s, isDescriptor)
	lib.Stale[file.Sym] = c.Model.Source == ir.Setting && lib.IsOpenedAgain(name)
	// One that is not kept may be there to fill a standard descriptor, which has been closed out of sight.
	if path, _ := lib.Spelling(s, name); lib.Frame.Slot[lib.Frame.At] == 0 && isDescriptor && (len(path) == 0 || bytes.HasPrefix(path, []byte("/dev/"))) {
		lib.Escape(s, file)
	}
	return file
}

// openOver runs a call that makes a stream of a descriptor. With one that is open, only a lack of memory makes it fail.
func (lib *library) openOver(s *symex.State, c *model.Call) bool {
	handle := c.Args[0]
	if !lib.IsDescriptor(handle) || lib.EndedBy(s, handle) != 0 {
		return lib.ByTable(s, c)
	}
	stream := lib.newFile(s, false)
	lib.beneath[stream.Sym], lib.Stale[stream.Sym] = handle, true
	lib.Escape(s, handle) // the stream's leak stands for its own
	return lib.Return(s, c, stream)
}

// openPair runs a call that makes the two ends of a pipe.
func (lib *library) openPair(s *symex.State, c *model.Call) bool {
	if i := bits.TrailingZeros16(uint16(c.Model.Writes)); i < len(c.Args) {
		const size = descriptorBits / 8
		lib.Write(s, c.Args[i], 2*size, lib.PlaceOf(c, i), symex.Cell{End: size, Val: lib.newFile(s, true)}, symex.Cell{Off: size, End: 2 * size, Val: lib.newFile(s, true)})
	}
	return lib.Return(s, c, symex.Value{})
}

// close runs a call that closes its first argument. It returns false if that is a fault.
func (lib *library) close(s *symex.State, c *model.Call) bool {
	handle, operand := c.Args[0], lib.Frame.Func.List(c.Instr)[0]
	bits := lib.WidthOf(operand)
	lib.hasFreeStandard = lib.hasFreeStandard || handle.IsConst() && uint64(handle.Off) < standardDescriptors
	if handle.IsConst() || handle.Off != 0 || bits == 32 && len(lib.Possible(s, handle, bits, 1).Intersect(symex.Between(0, 1<<31))) == 0 {
		return lib.ByTable(s, c)
	}
	if !lib.isRetry(lib.EndedBy(s, handle)) && !lib.Check(s, symex.Access{Kind: symex.Closes, Pointer: handle, Operand: operand}) {
		return false
	}
	if below, ok := lib.beneath[handle.Sym]; ok {
		if !lib.Check(s, symex.Access{Kind: symex.Closes, Pointer: below, Operand: operand}) {
			return false
		}
		lib.EndLife(s, below, symex.Closed)
	}
	lib.EndLife(s, handle, symex.Closed)
	return lib.ByTable(s, c)
}

func (lib *library) reopen(s *symex.State, c *model.Call) bool {
	if handle := c.Args[1]; lib.EndedBy(s, handle) != 0 {
		lib.Own(s, handle.Sym).Ended = 0
	}
	return lib.ByTable(s, c)
}

// isRetry reports whether the running call is an earlier one again, as in a loop on EINTR.
func (lib *library) isRetry(earlier symex.Trace) bool {
	e, fr := &lib.Records[earlier], lib.Frame
	return fr.Slot[fr.At] != 0 && e.Frame == fr.Serial && e.Site.Func == fr.Sym && fr.Func.Places[fr.Func.Instrs[e.Site.Index].Pos] == fr.Func.Places[fr.Func.Instrs[fr.At].Pos]
}

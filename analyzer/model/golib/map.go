package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// The first word of a map is how many slots it has had, which lie in the order they were made.
// Where that or a key is not known, a slot is a symbol for the map and the key.

func slotAt(container symex.Value, stride, i int64) symex.Value {
	return symex.Value{Sym: container.Sym, Off: ir.SlotsStart + i*stride}
}

// slots returns how many slots a map has, if that is known.
func (lib *library) slots(s *symex.State, c *model.Call) (int64, bool) {
	if c.Args[0].IsConst() {
		return 0, true
	}
	n := lib.Load(s, c.Args[0], lib.Prog.PointerBits, lib.PlaceOf(c, 0))
	return n.Off, n.IsConst() && lib.IsObject(c.Args[0])
}

func (lib *library) noSlot() symex.Value {
	return symex.Value{Trace: lib.Note(0, symex.Event{Kind: symex.Missing})}
}

// unknownSlot returns a slot that may be any of a map or a channel.
func (lib *library) unknownSlot(s *symex.State, container, key symex.Value) symex.Value {
	lib.Escape(s, container)
	g := max(lib.ContentGrade(container), lib.Symbols[key.Sym].Grade, symex.Contextual)
	t, _ := lib.Intern(symex.SymbolKey{Kind: symex.SlotSymbol, Bits: lib.Prog.PointerBits, A: container.Untraced(), B: key.Untraced()}, g)
	lib.Symbols[t].NotNull, lib.Symbols[t].HoldsDecoded = true, lib.Symbols[container.Sym].IsDecoded
	return symex.Value{Sym: t}
}

// lookUp finds the slot for a key. It returns false if the key cannot be one.
func (lib *library) lookUp(s *symex.State, c *model.Call) bool {
	m, stride, key, kind := c.Args[0], c.Args[1].Off, c.Args[2], ir.FieldKind(c.Args[3].Off)
	if kind == ir.BoxField && !lib.canHash(s, key, 0) {
		return false
	}
	bits := lib.Prog.PointerBits
	n, isKnown := lib.slots(s, c)
	for i := int64(0); i < n && isKnown; i++ {
		slot := slotAt(m, stride, i)
		lib.Steps++
		same, _ := lib.same(s, lib.Load(s, symex.Value{Sym: m.Sym, Off: slot.Off + ir.SlotKey}, bits, 0), key, kind, bits, false, 0)
		answer := lib.Decided(s, same)
		if isKnown = answer != ir.Unsure; answer == ir.Yes {
			lib.SetResult(s, slot)
			return true
		}
	}
	switch {
	case isKnown && c.Model.Effect == ir.Insert:
		lib.Store(s, m, symex.Number(n+1), lib.Prog.WordSize(), symex.WordCell, lib.PlaceOf(c, 0))
		lib.SetResult(s, slotAt(m, stride, n))
	case isKnown:
		lib.SetResult(s, lib.noSlot())
	default:
		if c.Model.Effect != ir.Lookup {
			lib.Havoc(s, m, symex.Vast, symex.Lost, lib.PlaceOf(c, 0))
		}
		lib.SetResult(s, lib.unknownSlot(s, m, key))
	}
	return true
}

// isInUse says whether a slot of a known map is.
func (lib *library) isInUse(s *symex.State, slot symex.Value) (inUse, isKnown bool) {
	lib.Steps++
	flag := lib.Load(s, slot, 1, 0)
	return flag.Off != 0, flag.IsConst()
}

func (lib *library) nextSlot(s *symex.State, c *model.Call) {
	n, isKnown := lib.slots(s, c)
	i := c.Args[2]
	for isKnown = isKnown && i.IsConst(); isKnown && i.Off < n; i.Off++ {
		slot, inUse := slotAt(c.Args[0], c.Args[1].Off, i.Off), false
		if inUse, isKnown = lib.isInUse(s, slot); inUse && isKnown {
			lib.SetResults(s, slot, symex.Number(i.Off+1))
			return
		}
	}
	if isKnown {
		lib.SetResults(s, symex.Value{}, i)
		return
	}
	i = lib.Atom(symex.Lost, lib.Prog.PointerBits)
	lib.SetResults(s, lib.unknownSlot(s, c.Args[0], i), i)
}

func (lib *library) countSlots(s *symex.State, c *model.Call) symex.Value {
	n, isKnown := lib.slots(s, c)
	count := symex.Number(0)
	for i := int64(0); i < n && isKnown; i++ {
		var inUse bool
		inUse, isKnown = lib.isInUse(s, slotAt(c.Args[0], c.Args[1].Off, i))
		count.Off += ir.Bool(inUse)
	}
	if isKnown {
		return count
	}
	if count = lib.Load(s, c.Args[0], lib.Prog.PointerBits, lib.PlaceOf(c, 0)); !lib.Symbols[count.Sym].Grade.IsOpaque() {
		return lib.Atom(symex.Lost, lib.Prog.PointerBits)
	}
	return count // the header changes whenever the count does
}

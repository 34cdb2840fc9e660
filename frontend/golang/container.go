package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// slotSize returns the size of a slot of a map or of a channel.
func (b *body) slotSize(container types.Type) int64 {
	return ir.SlotValue + alignUp(b.layout(elementOf(container)).size, wordSize)
}

// slot runs a built-in that gives a slot of a map or of a channel.
func (b *body) slot(name string, container ir.Value, t types.Type, args ...ir.Value) ir.Value {
	return b.builtIn(name, []Scalar{pointer}, append([]ir.Value{container, b.int(b.slotSize(t))}, args...)...)[0]
}

// contents returns the value in a slot, and whether that is in use. The slot may be null.
func (b *body) contents(slot ir.Value, t types.Type) (values []ir.Value, ok ir.Value) {
	return b.load(b.offset(slot, ir.SlotValue), t, ir.Safe), b.emit(ir.OpLoad, truth, ir.Instr{A: slot, Flags: ir.Safe})
}

func (b *body) fill(slot ir.Value, inUse bool, t types.Type, values []ir.Value) {
	b.emit(ir.OpStore, truth, ir.Instr{A: slot, B: b.int(ir.Bool(inUse)), Flags: ir.Safe})
	b.store(b.offset(slot, ir.SlotValue), t, values, ir.Safe)
}

// keyLeaf returns how the keys of a type are held: as one word, which is a box unless they are one scalar.
func (b *body) keyLeaf(t types.Type) (f leaf, isBoxed bool) {
	if l := b.layout(t); len(l.leaves) == 1 && l.leaves[0].kind != ir.FloatField && l.class == nil {
		f = l.leaves[0]
		f.Bits = wordBits
		return f, false
	}
	return leaf{Scalar: pointer, kind: ir.BoxField}, true
}

// findSlot runs a built-in that looks a key up, and returns the slot and the key as it is held.
func (b *body) findSlot(name string, m ir.Value, t types.Type, key []ir.Value) (slot, held ir.Value) {
	keyType := t.Underlying().(*types.Map).Key()
	f, isBoxed := b.keyLeaf(keyType)
	if isBoxed {
		key = []ir.Value{b.box(keyType, key)}
	}
	return b.slot(name, m, t, key[0], b.int(int64(f.kind))), key[0]
}

func (b *body) lookup(v *ssa.Lookup) []ir.Value {
	slot, _ := b.findSlot("lookup", b.one(v.X), v.X.Type(), b.value(v.Index))
	values, ok := b.contents(slot, elementOf(v.X.Type()))
	if v.CommaOk {
		return append(values, ok)
	}
	return values
}

func (b *body) mapUpdate(in *ssa.MapUpdate) {
	m, t := b.one(in.Map), in.Map.Type()
	if _, isNew := in.Map.(*ssa.MakeMap); !isNew {
		b.use(m, b.nameOf(b.subject[in.Pos()]))
	}
	slot, key := b.findSlot("insert", m, t, b.value(in.Key))
	f, _ := b.keyLeaf(t.Underlying().(*types.Map).Key())
	b.emit(ir.OpStore, f.Scalar, ir.Instr{A: b.offset(slot, ir.SlotKey), B: key, Flags: ir.Safe | ir.Final})
	b.fill(slot, true, elementOf(t), b.value(in.Value))
}

// next returns whether a range goes on, and then its key and its value.
func (b *body) next(v *ssa.Next) []ir.Value {
	iterator := v.Iter.(*ssa.Range)
	x, t, place := b.one(iterator.X), iterator.X.Type(), b.locals[iterator]
	at := b.fetch(place, []Scalar{number})[0]
	var ok ir.Value
	var key, value []ir.Value
	if v.IsString {
		ok, key = b.arith(ir.SLt, at, b.length(iterator.X), wordBits), []ir.Value{at}
		char := b.builtIn("runeAt", []Scalar{{Bits: 32}, number}, x, at)
		value, at = char[:1], b.arith(ir.Add, at, char[1], wordBits)
	} else {
		found := b.builtIn("nextSlot", []Scalar{pointer, number}, x, b.int(b.slotSize(t)), at)
		keyType := t.Underlying().(*types.Map).Key()
		f, isBoxed := b.keyLeaf(keyType)
		if key = []ir.Value{b.emit(ir.OpLoad, f.Scalar, ir.Instr{A: b.offset(found[0], ir.SlotKey), Flags: ir.Safe})}; isBoxed {
			key = b.unbox(key[0], keyType)
		} else if bits := b.scalars(keyType)[0].Bits; bits < wordBits {
			key[0] = b.resize(key[0], types.Typ[types.Int], bits)
		}
		value, ok = b.contents(found[0], elementOf(t))
		at = found[1]
	}
	b.keep(place, []Scalar{number}, []ir.Value{at})
	// What the loop does not use has no type.
	results, tuple := []ir.Value{ok}, v.Type().(*types.Tuple)
	for i, part := range [...][]ir.Value{key, value} {
		if tuple.At(i+1).Type() == types.Typ[types.Invalid] {
			part = []ir.Value{ir.Undefined}
		}
		results = append(results, part...)
	}
	return results
}

func (b *body) makeChannel(v *ssa.MakeChan) ir.Value {
	channel := b.allocate(ir.SlotsStart+b.slotSize(v.Type()), true)
	b.emit(ir.OpStore, number, ir.Instr{A: b.offset(channel, ir.ChannelRoom), B: b.index(v.Size), Flags: ir.Safe | ir.Final})
	return channel
}

func (b *body) send(channel, v ssa.Value, when ir.Value) {
	b.fill(b.slot("push", b.one(channel), channel.Type(), when), true, elementOf(channel.Type()), b.value(v))
	b.builtIn("pushed", nil, b.one(channel), b.int(0), when)
}

func (b *body) receive(channel ssa.Value, when ir.Value) (values []ir.Value, ok ir.Value) {
	return b.contents(b.slot("pop", b.one(channel), channel.Type(), when), elementOf(channel.Type()))
}

// selectCase returns which case runs, whether it has received anything, and what each case has.
func (b *body) selectCase(v *ssa.Select) []ir.Value {
	args := []ir.Value{b.int(ir.Bool(v.Blocking))}
	for _, state := range v.States {
		if args = append(args, ir.Undefined); state.Dir == types.RecvOnly {
			args[len(args)-1] = b.one(state.Chan)
		}
	}
	chosen := b.builtIn("select", []Scalar{number}, args...)[0]
	results := []ir.Value{chosen, b.int(0)}
	for i, state := range v.States {
		when := b.arith(ir.Eq, chosen, b.int(int64(i)), wordBits)
		if state.Dir == types.SendOnly {
			b.send(state.Chan, state.Send, when)
			continue
		}
		values, ok := b.receive(state.Chan, when)
		results[1] = b.arith(ir.Or, ok, results[1], 1)
		results = append(results, values...)
	}
	return results
}

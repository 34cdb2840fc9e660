package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A receiverFilter serves a virtual call that is written by hand: an object holds a function, or a table
// of them, and is passed to that function. Each function gets only the objects that hold it.
type receiverFilter struct {
	*encoder
	objects node
	toSlot  []label           // from an object to the word that holds the function or the table
	entry   *label            // from the table to the function, if there is a table
	toArgs  map[int][]label   // from an object to each argument that lies in it
	holding map[location]node // by function
}

// receiverFilterOf returns the receiverFilter of a dynamic call, or nil if it has none.
func (b *body) receiverFilterOf(call *ir.Instr) *receiverFilter {
	if b.f.Lenient || b.f.Optimised { // without classes to keep them apart, too many objects get here
		return nil
	}
	read := b.f.Def(call.A)
	k := &receiverFilter{encoder: b.encoder, toArgs: map[int][]label{}}
	if isVirtual(b.f, call) {
		k.entry = &label{off: read.Imm}
	} else if read.Op != ir.OpLoad {
		return nil
	}
	var base ir.Value
	base, k.toSlot = b.fieldPath(read.A)
	for i, arg := range b.f.List(call) {
		if from, path := b.fieldPath(arg); from == base {
			k.toArgs[i] = path
		}
	}
	if k.objects = b.value(base); len(k.toArgs) == 0 || k.objects == noNode {
		return nil
	}
	return k
}

// fieldPath splits an address into a base and the offsets that lead from it.
func (b *body) fieldPath(v ir.Value) (base ir.Value, path []label) {
	for in := b.f.Def(v); in.Op == ir.OpOffset && b.isField(v); in = b.f.Def(v) {
		v, path = in.A, append(path, b.fieldLabel(in))
	}
	slices.Reverse(path)
	return v, path
}

// bind returns the call as it is made of one function. k may be nil.
func (k *receiverFilter) bind(c *call, function location) *call {
	if k == nil {
		return c
	}
	if k.holding == nil {
		k.holding = map[location]node{}
		k.watch(k.objects, k.sort)
	}
	bound := *c
	bound.args = slices.Clone(c.args)
	for i := range bound.args {
		if path, ok := k.toArgs[i]; ok {
			bound.args[i] = k.holders(function)
			for _, l := range path {
				bound.args[i] = k.shift(bound.args[i], l)
			}
		}
	}
	return &bound
}

func (k *receiverFilter) holders(function location) node {
	if _, ok := k.holding[function]; !ok {
		k.holding[function] = k.engine.NewNode()
	}
	return k.holding[function]
}

// sort files an object under each function that it comes to hold.
func (k *receiverFilter) sort(object location) {
	slot, ok := object, true
	for i := 0; ok && i < len(k.toSlot); i++ {
		slot, ok = k.apply(slot, k.toSlot[i])
	}
	if !ok || k.locations[slot].object == 0 {
		return
	}
	functions := k.engine.Cell(slot)
	if k.entry != nil {
		functions = k.load(k.shift(functions, *k.entry))
	}
	k.watch(k.shift(functions, label{kind: onlyCode}), func(function location) { k.engine.Hold(k.holders(function), object) })
}

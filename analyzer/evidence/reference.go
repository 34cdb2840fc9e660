package evidence

import (
	"iter"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Fields that are passed by reference, as smart pointers mostly are.

// referred yields the arguments of a call from which the callee reads a pointer that it dereferences untested.
func (c *survey) referred(b *body, v ir.Value) iter.Seq[ir.Value] {
	return func(yield func(ir.Value) bool) {
		if in := b.f.Def(v); in.Op == ir.OpCall {
			args := b.f.List(in)
			for i, need := range c.needsAt(b, v) {
				if need.referent && i < len(args) && args[i] > 0 && !yield(args[i]) {
					return
				}
			}
		}
	}
}

// isReferentTested reports whether the pointer at an address is tested on each way to an instruction.
func (b *body) isReferentTested(address, at ir.Value) bool {
	for name, tests := range b.tests {
		if load := b.f.Def(name); load.Op == ir.OpLoad && b.nameAt(load.A) == b.nameAt(address) && b.anyPrecedes(tests, at) {
			return true
		}
	}
	return false
}

// usesByReference returns the uses that a call makes of fields.
func (c *survey) usesByReference(b *body, call ir.Value) (found []*Slip) {
	for address := range c.referred(b, call) {
		if field, owner := fieldAt(b.f, address); field.Kind != 0 && b.f.Def(owner).Op != ir.OpAlloc && !b.anyPrecedes(b.stores[b.name[address]], call) {
			o := origin{Source: field, at: address, owner: owner}
			found = append(found, &Slip{Use: call, origin: o, b: b, pointer: address, isByReference: true, isGuarded: b.isReferentTested(address, call)})
		}
	}
	return found
}

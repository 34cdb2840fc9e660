package evidence

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Which values get to an instruction, and whether a test stands in their way.

// maxMerged bounds the values that one is taken to be a choice of.
const maxMerged = 12

// An arrival is a value that gets to an instruction.
type arrival struct {
	value    ir.Value
	by       ir.Value // the instruction up to which it is itself, and not one of a choice
	isTested bool     // on its way
	isLooped bool     // it is carried round a loop
}

// arrivals returns the values that a pointer may be at an instruction, through phis and what the function has just stored.
func (b *body) arrivals(pointer, at ir.Value) (all []arrival) {
	var seen []ir.Value
	var visit func(a arrival)
	visit = func(a arrival) {
		v := b.f.Root(a.value)
		if v <= 0 || len(seen) > maxMerged || slices.Contains(seen, v) {
			return
		}
		seen, a.value = append(seen, v), v
		in, isReplaced := b.f.Def(v), false
		for _, store := range b.storesFor(v) {
			stored := arrival{b.f.Def(store).B, store, a.isTested || b.isTestedSince(store, v, a.by) || b.isTestedSince(store, v, at), a.isLooped}
			if isReplaced = b.precedes(store, v); isReplaced {
				stored.by = a.by
			}
			visit(stored)
		}
		switch a.isTested = a.isTested || b.isTestedSince(ir.None, v, a.by) || !a.isLooped && b.isTestedSince(ir.None, v, at); {
		case isReplaced:
			return
		case in.Op != ir.OpPhi && in.Op != ir.OpSelect:
			all = append(all, a)
			return
		}
		for slot, arg := range b.f.List(in) {
			if in.Op == ir.OpSelect {
				visit(arrival{arg, a.by, a.isTested, a.isLooped})
			} else if edge := b.edgeInto(v, slot); b.isLive[b.block[edge.at]] && b.stopAt[b.block[edge.at]] == ir.None {
				visit(arrival{arg, edge.at, a.isTested, a.isLooped || edge.at > v})
			}
		}
	}
	visit(arrival{value: pointer, by: at})
	return all
}

// isTestedSince reports whether a value that is written like some other is tested between two instructions, on each way to the second.
func (b *body) isTestedSince(since, like, at ir.Value) bool {
	return slices.ContainsFunc(b.tests[b.name[like]], func(test ir.Value) bool { return test > since && b.precedes(test, at) })
}

// storesFor returns the stores of a function that a load may read, the latest first. Only the last of them can be on every path.
func (b *body) storesFor(load ir.Value) (found []ir.Value) {
	if b.f.Def(load).Op != ir.OpLoad {
		return nil
	}
	for _, store := range slices.Backward(b.stores[b.nameAt(b.f.Def(load).A)]) {
		if b.precedes(store, load) {
			return append(found, store)
		} else if store < load && len(found) < maxMerged && b.reaches(b.block[store], use{at: load}, b.mayTake) {
			found = append(found, store)
		}
	}
	return found
}

// ignoredTest returns a test that has come before a use, if its null may go on to that all the same. It returns None
// if every such path ends, tests again, or gives the pointer another value.
func (b *body) ignoredTest(v, at ir.Value) ir.Value {
	tests := b.tests[b.name[v]]
	i := slices.IndexFunc(tests, func(test ir.Value) bool { return b.precedes(test, at) })
	if i < 0 || !b.isWritten(tests[i]) {
		return ir.None
	}
	var stores []ir.Value
	if b.f.Def(v).Op == ir.OpLoad {
		stores = b.stores[b.nameAt(b.f.Def(v).A)]
	}
	null, _, ok := b.sidesOf(tests[i])
	isSet := func(block ir.BlockID) bool {
		return slices.ContainsFunc(stores, func(store ir.Value) bool { return b.block[store] == block && store < at })
	}
	if !ok { // its result is kept as a flag, and a run can tell what that guards
		null = b.block[tests[i]]
	}
	if !isSet(b.block[at]) && b.reaches(null, use{at: at}, func(from ir.BlockID, edge int) bool {
		cond, holds := b.branchOn(from, edge)
		tested, whenNull, isTest := b.f.NullTest(cond)
		return b.mayTake(from, edge) && !isSet(from) && (!isTest || b.nameAt(tested) != b.name[v] || whenNull == holds)
	}) {
		return tests[i]
	}
	return ir.None
}

package suspect

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Candidates are the accesses that a null origin reaches. Of other faults it is only noted which
// functions they may start in.
type Candidates struct {
	in     [][]encode.Access // per function, in order
	census *evidence.Census
	below  []bool
	prime  []bool
}

// Find looks up each access that nothing guards.
func Find(prog *ir.Program, facts *encode.Facts, census *evidence.Census) *Candidates {
	c := &Candidates{census: census, in: make([][]encode.Access, len(prog.Symbols))}
	callers := make([][]ir.Sym, len(prog.Symbols))
	var all, prime []ir.Sym
	for sym := range ir.Sym(len(prog.Symbols)) {
		fn := facts.Function(sym)
		if fn == nil {
			continue
		}
		for _, access := range fn.Unguarded() {
			if facts.MayBeNull(facts.PointsTo(fn, access.Pointer)) {
				c.in[sym] = append(c.in[sym], access)
			}
		}
		if hasOthers(prog, facts, sym) || len(c.in[sym]) > 0 || len(census.In(sym)) > 0 || usesTested(prog.Symbols[sym].Func, fn.Unguarded()) {
			all = append(all, sym)
		}
		if slices.ContainsFunc(c.in[sym], func(a encode.Access) bool { return mayFailCast(prog, facts, sym, a) }) {
			prime = append(prime, sym)
		}
		for _, callee := range fn.Callees {
			callers[callee] = append(callers[callee], sym)
		}
	}
	c.below = withCallers(all, callers, -1)
	c.prime = withCallers(prime, callers, primeDistance)
	return c
}

// withCallers marks some functions and their callers, for so many levels in all; or for all, if that is negative.
func withCallers(level []ir.Sym, callers [][]ir.Sym, levels int) []bool {
	marked := make([]bool, len(callers))
	for ; len(level) > 0 && levels != 0; levels-- {
		var next []ir.Sym
		for _, sym := range level {
			if !marked[sym] {
				marked[sym], next = true, append(next, callers[sym]...)
			}
		}
		level = next
	}
	return marked
}

// usesTested reports whether the user's function accesses, with no guard, a pointer or a field that it
// tests for null elsewhere.
func usesTested(f *ir.Func, unguarded []encode.Access) bool {
	type field struct {
		object ir.Value
		offset int32
	}
	nameOf := func(pointer ir.Value) field {
		if load := f.Def(pointer); load.Op == ir.OpLoad && f.Def(load.A).Op == ir.OpOffset {
			return field{f.Root(load.A), 1 + f.Def(load.A).Imm}
		}
		return field{object: pointer}
	}
	testedAt := map[field]ir.Value{}
	for b := len(f.Blocks) - 1; b >= 0 && !f.Library && len(unguarded) > 0; b-- {
		if branch := f.Def(f.Blocks[b].End - 1); branch.Op == ir.OpBranch && !f.Places[branch.Pos].IsCopy {
			if tested, _, ok := f.NullTest(branch.A); ok {
				testedAt[nameOf(tested)] = f.Blocks[b].End
			}
		}
	}
	return slices.ContainsFunc(unguarded, func(a encode.Access) bool {
		at, ok := testedAt[nameOf(a.Pointer)]
		return ok && at <= a.At
	})
}

// hasOthers reports whether a function may begin or end a lifetime, throw, call a pure virtual
// function, take an object for another class, read what is not set, or break a contract or a bound.
func hasOthers(prog *ir.Program, facts *encode.Facts, sym ir.Sym) bool {
	f, fn := prog.Symbols[sym].Func, facts.Function(sym)
	matters := func(callee ir.Sym) bool {
		g := prog.Symbols[callee].Func
		if g == nil || g.Model == nil {
			return false
		}
		if prog.Managed {
			return g.Model.IsBound && !f.Library || g.Model.Effect == ir.Open || g.Model.Effect == ir.Same || g.Model.Effect >= ir.Lookup && g.Model.Effect <= ir.Remove
		}
		if g.Model.Clause != 0 {
			return true
		}
		switch g.Model.Effect {
		case ir.Free, ir.Open, ir.OpenOver, ir.OpenPair, ir.Close, ir.Throw, ir.Raise, ir.Relaunch, ir.PureVirtual:
			return true
		}
		if t := g.Model.Text; g.Model.Effect == ir.Text {
			return g.Model.MayThrow || t.Op == ir.Locate || t.Op == ir.Start && !f.Library || t.Op == ir.AsView
		}
		return g.Model.Allocates() || g.Model.MayGiveNull() && g.Model.Source != ir.Hidden
	}
	for v := range ir.Value(len(f.Instrs)) {
		switch in := &f.Instrs[v]; in.Op {
		case ir.OpCall:
			d := facts.Dynamic(ir.Site{Func: sym, Index: v})
			if matters(f.Callee(in)) || d != nil && slices.ContainsFunc(d.Targets, matters) {
				return true
			}
		case ir.OpAlloc, ir.OpUnset:
			if !f.Library && !prog.Managed {
				return true
			}
		case ir.OpOffset, ir.OpUse:
			if !f.Library && !prog.Managed && facts.MayMisfit(fn, v) {
				return true
			}
		}
	}
	return false
}

// primeDistance is how many levels of the call graph, from a prime suspect up, count as near it.
const primeDistance = 3

// mayFailCast reports whether an access uses a cast that an object of the program may fail.
func mayFailCast(prog *ir.Program, facts *encode.Facts, sym ir.Sym, a encode.Access) bool {
	// On any longer way, the result mixes with those that were tested.
	f, set := prog.Symbols[sym].Func, facts.PointsTo(facts.Function(sym), a.Pointer)
	if f.CastBehind(a.Pointer) == ir.None && facts.HasPlainNull(set) {
		return false
	}
	for cast := range facts.FailedCasts(set) {
		if len(facts.Dynamic(cast).Failing) > 0 {
			return true
		}
	}
	return false
}

// NearPrime reports whether a function, or one that it soon calls, uses the result of a cast
// that may fail. Such candidates are few and often real, and so are worth a longer search.
func (c *Candidates) NearPrime(fn ir.Sym) bool { return c.prime[fn] }

// In returns the candidates in a function.
func (c *Candidates) In(fn ir.Sym) []encode.Access { return c.in[fn] }

// Sources returns the instructions of a function that get a value which is suspected of being null.
func (c *Candidates) Sources(fn ir.Sym) (sources []ir.Value) {
	for _, s := range c.census.In(fn) {
		sources = append(sources, s.At.Index)
	}
	return sources
}

// Below reports whether there is a candidate in a function or in anything that it may call.
func (c *Candidates) Below(fn ir.Sym) bool { return c.below[fn] }

// At returns the candidate at a site, if there is one.
func (c *Candidates) At(site ir.Site) (encode.Access, bool) {
	i, ok := slices.BinarySearchFunc(c.in[site.Func], site.Index, func(a encode.Access, at ir.Value) int { return cmp.Compare(a.At, at) })
	if !ok {
		return encode.Access{}, false
	}
	return c.in[site.Func][i], true
}

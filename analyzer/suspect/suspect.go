package suspect

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Candidates are the accesses that a null origin reaches. Of other faults it is only noted which
// functions they may start in.
type Candidates struct {
	in    [][]encode.Access // per function, in order
	below []bool
	prime []bool
}

// Find looks up each access that nothing guards.
func Find(prog *ir.Program, facts *encode.Facts) *Candidates {
	c := &Candidates{in: make([][]encode.Access, len(prog.Symbols)), below: make([]bool, len(prog.Symbols)), prime: make([]bool, len(prog.Symbols))}
	callers := make([][]ir.Sym, len(prog.Symbols))
	var work, prime []ir.Sym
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
		if len(c.in[sym]) > 0 || hasOthers(prog, facts, sym) {
			c.below[sym], work = true, append(work, sym)
		}
		if slices.ContainsFunc(c.in[sym], func(a encode.Access) bool { return mayFailCast(prog, facts, sym, a) }) {
			prime = append(prime, sym)
		}
		for _, callee := range fn.Callees {
			callers[callee] = append(callers[callee], sym)
		}
	}
	for i := 0; i < len(work); i++ {
		for _, caller := range callers[work[i]] {
			if !c.below[caller] {
				c.below[caller], work = true, append(work, caller)
			}
		}
	}
	for range primeDistance {
		var next []ir.Sym
		for _, sym := range prime {
			if !c.prime[sym] {
				c.prime[sym], next = true, append(next, callers[sym]...)
			}
		}
		prime = next
	}
	return c
}

// hasOthers reports whether a function may begin or end a lifetime, throw, call a pure virtual
// function, or take an object for another class.
func hasOthers(prog *ir.Program, facts *encode.Facts, sym ir.Sym) bool {
	f, fn := prog.Symbols[sym].Func, facts.Function(sym)
	matters := func(callee ir.Sym) bool {
		g := prog.Symbols[callee].Func
		if g == nil || g.Model == nil {
			return false
		}
		if prog.Managed {
			return g.Model.Effect == ir.Same || g.Model.Effect >= ir.Lookup && g.Model.Effect <= ir.Remove
		}
		switch g.Model.Effect {
		case ir.Free, ir.Open, ir.OpenPair, ir.Close, ir.Throw, ir.Raise, ir.Relaunch, ir.PureVirtual:
			return true
		}
		if t := g.Model.Text; g.Model.Effect == ir.Text {
			return g.Model.MayThrow || t.Op == ir.Locate || t.Op == ir.Start && !f.Library || t.Op == ir.AsView
		}
		return g.Model.Allocates()
	}
	for v := range ir.Value(len(f.Instrs)) {
		switch in := &f.Instrs[v]; in.Op {
		case ir.OpCall:
			d := facts.Dynamic(ir.Site{Func: sym, Index: v})
			if matters(f.Callee(in)) || d != nil && !facts.Coarse() && slices.ContainsFunc(d.Targets, matters) {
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

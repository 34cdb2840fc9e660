package suspect

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Candidates are the accesses that a null origin reaches.
type Candidates struct {
	in    [][]encode.Access // per function, in order
	below []bool
	count int
}

// Find looks up each access that nothing guards.
func Find(prog *ir.Program, facts *encode.Facts) *Candidates {
	c := &Candidates{in: make([][]encode.Access, len(prog.Symbols)), below: make([]bool, len(prog.Symbols))}
	callers := make([][]ir.Sym, len(prog.Symbols))
	var work []ir.Sym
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
		if c.count += len(c.in[sym]); len(c.in[sym]) > 0 {
			c.below[sym], work = true, append(work, sym)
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
	return c
}

// Len returns how many candidates there are.
func (c *Candidates) Len() int { return c.count }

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

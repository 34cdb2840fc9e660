package verdict

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Claim is a verdict that stands if the other runs bear it out.
type Claim struct {
	Level Level
	Start ir.Sym // of its run
	Site  ir.Site
	// InDoubt, unless it is zero, must be left in doubt. Without an instruction it is a function that must be unsettled.
	InDoubt ir.Site
	Unseen  ir.Site // a cast that no run may have seen to succeed
	HasPath bool
	// IsSupposed says that its path starts from a null that nothing has made.
	IsSupposed bool
}

// A Ledger says what the runs from some of a program's functions have left open.
type Ledger struct {
	Roots     []ir.Sym
	Functions map[ir.Sym]*Coverage // those that have a candidate in or below them
	Calls     [][]ir.Sym           // the targets of calls that were stepped over
}

// Coverage is what a ledger has of one function, and of the run from it.
type Coverage struct {
	Callees    []ir.Sym
	Candidates []ir.Value
	IsSearched bool

	Doubted, Succeeded      []ir.Site
	Skipped, Cut, Unsettled []ir.Sym
	SkippedCalls            []int // into Ledger.Calls
}

// Absorb adds a ledger for other functions of the same program.
func (l *Ledger) Absorb(other *Ledger) {
	for _, c := range other.Functions {
		for i := range c.SkippedCalls {
			c.SkippedCalls[i] += len(l.Calls)
		}
	}
	maps.Copy(l.Functions, other.Functions)
	l.Calls = append(l.Calls, other.Calls...)
}

// IsWhole reports whether a ledger that was read has all that its methods rely on.
func (l *Ledger) IsWhole() bool {
	for _, c := range l.Functions {
		if c == nil || slices.ContainsFunc(c.SkippedCalls, func(call int) bool { return call < 0 || call >= len(l.Calls) }) {
			return false
		}
	}
	return l.Functions != nil
}

// Doubts returns the sites that the searches leave in doubt, as seen from the roots. One without an
// instruction stands for a function that is unsettled.
func (l *Ledger) Doubts() map[ir.Site]bool {
	doubted, exposed, whole, called := map[ir.Site]bool{}, map[ir.Sym]bool{}, map[ir.Sym]bool{}, make([]bool, len(l.Calls))
	var work []ir.Sym
	expose := func(syms []ir.Sym) {
		for _, sym := range syms {
			if !exposed[sym] && l.Functions[sym] != nil {
				exposed[sym], work = true, append(work, sym)
			}
		}
	}
	doubtAll := func(sym ir.Sym) {
		if o := l.Functions[sym]; o != nil && !whole[sym] {
			whole[sym] = true
			for _, at := range o.Candidates {
				doubted[ir.Site{Func: sym, Index: at}] = true
			}
			expose(o.Callees)
		}
	}
	expose(l.Roots)
	for i := 0; i < len(work); i++ {
		o := l.Functions[work[i]]
		if !o.IsSearched {
			doubtAll(work[i])
		}
		for _, site := range o.Doubted {
			doubted[site] = true
		}
		for _, sym := range o.Unsettled {
			doubted[ir.Site{Func: sym}] = true
		}
		expose(o.Skipped)
		for _, call := range o.SkippedCalls {
			if !called[call] {
				called[call] = true
				expose(l.Calls[call])
			}
		}
		for _, sym := range o.Cut {
			doubtAll(sym)
		}
	}
	return doubted
}

// Successes returns the casts that some run has seen to succeed.
func (l *Ledger) Successes() map[ir.Site]bool {
	succeeded := map[ir.Site]bool{}
	for _, o := range l.Functions {
		for _, cast := range o.Succeeded {
			succeeded[cast] = true
		}
	}
	return succeeded
}

// Order sorts claims as Upholds needs them: those with a proof first, and the possible ones last.
func Order(a, b Claim) int {
	rank := func(c Claim) int64 { return 2*ir.Bool(c.Level == Possible) + ir.Bool(c.Level != Error || !c.HasPath) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Start, b.Start))
}

// A Tally decides the claims on one program.
type Tally struct {
	Doubted, Succeeded map[ir.Site]bool
	Levels             map[ir.Site]Level // of the best claim that it has upheld for each site
}

// Upholds reports whether a claim stands. One without a path from a cause gives way to an error, and a possible one to any that is better.
func (c *Tally) Upholds(claim Claim) bool {
	best := c.Levels[claim.Site]
	if claim.InDoubt.Func != 0 && !c.Doubted[claim.InDoubt] || c.Succeeded[claim.Unseen] || (!claim.HasPath || claim.IsSupposed) && best == Error || claim.Level == Possible && best > Possible {
		return false
	}
	c.Levels[claim.Site] = max(best, claim.Level)
	return true
}

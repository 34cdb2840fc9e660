package symex

import (
	"cmp"
	"sync/atomic"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Candidates say where faults may be, so that no steps are spent elsewhere.
type Candidates interface {
	// In returns the accesses of a function whose pointers may be null.
	In(fn ir.Sym) []encode.Access
	// Sources returns the instructions of a function whose values a checker may suppose to be null.
	Sources(fn ir.Sym) []ir.Value
	// Below reports whether a fault may be in a function or in anything that it calls.
	Below(fn ir.Sym) bool
	// NearPrime reports whether a function is worth more than its budget.
	NearPrime(fn ir.Sym) bool
}

// An Engine holds what all runs on one program share. It may be used concurrently.
type Engine struct {
	Prog       *ir.Program
	Facts      *encode.Facts
	candidates Candidates
	plans      []atomic.Pointer[plan]
	perThread  []ir.Sym
	initsSize  int // of those initialisers that are small
	budgets    Budgets
}

// New prepares to execute the functions of a program.
func New(prog *ir.Program, facts *encode.Facts, candidates Candidates, b Budgets) *Engine {
	e := &Engine{Prog: prog, Facts: facts, candidates: candidates, plans: make([]atomic.Pointer[plan], len(prog.Symbols))}
	e.budgets = Budgets{cmp.Or(b.Main, 1_500_000), cmp.Or(b.Entry, 300_000), cmp.Or(b.Root, 30_000), cmp.Or(b.Inner, 6_000)}
	for sym, symbol := range prog.Symbols {
		if symbol.Var != nil && symbol.Var.PerThread {
			e.perThread = append(e.perThread, ir.Sym(sym))
		}
	}
	for _, init := range prog.Inits {
		if fn := facts.Function(init); fn != nil {
			e.initsSize += min(fn.Size, maxInitSize)
		}
	}
	return e
}

// NewRun returns a run for one goroutine. It needs a Library among its hooks before it is used.
func (e *Engine) NewRun() *Run {
	return &Run{
		Engine: e, Interned: map[SymbolKey]Term{}, literalOf: map[string]Term{}, Texts: map[Term]*inputText{},
		proven: map[uint64]bool{}, harmless: map[visitKey][]*choice{}, noted: map[note]bool{},
	}
}

package uninitialized

import (
	_ "embed"
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "uninitialized"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A value that nothing has set is dereferenced, freed, branched on or printed.",
	Help: "On the path shown, nothing has been stored in the variable, the member or the allocated memory. " +
		"Give it a value where it is declared, or in every constructor, and test whether the call that fills it has succeeded.",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true},
	Causes:   1 << symex.Allocated,
	Origins:  1 << symex.Allocated,
	Register: register,
	Message:  message,
}

// unset keeps a state apart that has not set a variable which another has.
var unset = &symex.Attribute{
	Rank: 2,
	Values: func(m *symex.Meeting, mine, _ symex.Value) (symex.Value, bool) {
		sym := &m.Symbols[mine.Sym]
		return symex.Value{Sym: mine.Sym}, sym.Kind == symex.AtomSymbol && sym.IsBlank && m.Frame.Caller == nil && !m.IsRound
	},
}

func register(r *symex.Run, _ *evidence.Census) {
	if r.Prog.Managed {
		return
	}
	r.Hooks.Track(unset)
	r.Hooks.Access.Add(func(s *symex.State, a symex.Access) bool {
		return a.IsUnsure || inspect(r, s, r.Base(a.Pointer).Sym, a.Operand)
	})
	r.Hooks.Depends.Add(func(s *symex.State, v symex.Value) bool { return r.InLibrary() || inspect(r, s, v.Sym, ir.None) })
}

// inspect reports a value that is made from one which is not set. The path then ends.
func inspect(r *symex.Run, s *symex.State, value symex.Term, operand ir.Value) (goesOn bool) {
	blank := blankBehind(r, s, value, symex.MaxDepth)
	if blank == 0 || r.Frame.Func.Optimised {
		return true
	}
	v, sym := symex.Violation{Rule: id, Operand: operand, Subject: symex.Value{Sym: blank}, Since: r.Symbols[blank].Born, IsPrivate: true}, &r.Symbols[blank]
	v.Evidence = func(f *symex.Fault) symex.Evidence { // a default that is missing may be one that cannot happen
		if i := slices.IndexFunc(f.Branches, func(b symex.Branch) bool { return !b.IsAssertion }); i < 0 || f.Assumed&symex.KeptApart == 0 || f.Branches[i].IsOfSwitch {
			return 0
		}
		return evidence.SetOnSomePaths
	}
	if obj := r.ObjectAt(s, blank); obj != nil {
		v.Trace = obj.Allocated
	}
	if sym.Site.Func != 0 {
		if f, in := r.Prog.At(sym.Site); in.Aux == 0 || f.Library {
			v.Detail = "memory on the stack"
		} else if v.Detail = "'" + f.Names[in.Aux] + "'"; in.Op == ir.OpAlloc && (in.Imm != 0 || sym.Size > r.Prog.WordSize()) {
			v.Detail = "a part of " + v.Detail
		}
	}
	r.Report(s, v)
	return false
}

// blankBehind returns the variable or the block that a value is read from, if nothing has set that; or 0. Bits may be masked
// out, so only the operators that depend on all of an operand are looked through.
func blankBehind(r *symex.Run, s *symex.State, value symex.Term, depth int) symex.Term {
	switch sym := &r.Symbols[value]; {
	case sym.Kind == symex.AtomSymbol && sym.IsBlank:
		return value
	case sym.Kind == symex.LoadedSymbol && sym.Tag == 0:
		if from := &r.Symbols[sym.A.Sym]; from.Kind == symex.ObjectSymbol && from.IsBlank && !r.HasEscaped(s, sym.A.Sym) {
			return sym.A.Sym
		}
	case sym.Kind != symex.DerivedSymbol || depth == 0:
	case sym.Op <= ir.Sub || sym.Op >= ir.FAdd || sym.Bits == 1:
		if blank := blankBehind(r, s, sym.A.Sym, depth-1); blank != 0 {
			return blank
		}
		return blankBehind(r, s, sym.B.Sym, depth-1)
	}
	return 0
}

func message(w *check.Wording) string {
	what := w.Detail
	if what == "" {
		what = "allocated memory"
	}
	return what + w.Is() + "used before it is set"
}

package useafterscope

import (
	_ "embed"
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "use-after-scope"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "A pointer, reference, view or lambda outlives the variable that it refers to.",
	Help: "A variable ends with its block or its function, and the text of a string with that. " +
		"Return or capture the value itself, or let the caller own the variable.",
	Archive: archive,

	Traits:   verdict.Traits{IsOfValue: true},
	Causes:   1 << symex.LeavesScope,
	Origins:  1 << symex.LeavesScope,
	Register: register,
	Message:  message,
}

// maxNesting is how many pointers of a result are followed, as from a std::function to what its lambda has captured.
const maxNesting = 2

// inBlock keeps a state apart in which a pointer is to a variable of an inner block.
var inBlock = &symex.Attribute{
	Rank: 2,
	Values: func(m *symex.Meeting, mine, theirs symex.Value) (symex.Value, bool) {
		sym := &m.Symbols[mine.Sym]
		return symex.Value{Sym: mine.Sym}, sym.IsLocal && mine.Sym != theirs.Sym && sym.Site.Func == m.Frame.Sym && m.Frame.Func.Def(sym.Site.Index).B != ir.None
	},
}

// isPastItsBlock reports whether the function that has a variable has left the block of that. A destructor seems to run after its own block.
func isPastItsBlock(r *symex.Run, object symex.Value) bool {
	sym := &r.Symbols[object.Sym]
	for fr := r.Frame; sym.IsLocal && fr != nil && !r.InLibrary(); fr = fr.Caller {
		if fr.Sym == sym.Site.Func && fr.Owns(object.Sym) {
			return fr.Func.Outlives(fr.At, sym.Site.Index)
		} else if fr.Func.Role == ir.Destructor {
			break
		}
	}
	return false
}

func register(r *symex.Run, _ *evidence.Census) {
	if r.Prog.Managed {
		return
	}
	r.Hooks.Track(inBlock)
	r.Hooks.Access.Add(func(s *symex.State, a symex.Access) bool {
		base := r.Base(a.Pointer)
		if !a.IsUnsure && isPastItsBlock(r, base) {
			declared := r.Note(a.Pointer.Trace, symex.Event{Kind: symex.LeavesScope})
			r.Records[declared].Site = r.Symbols[base.Sym].Site
			r.Report(s, symex.Violation{
				Rule: id, Operand: a.Operand, Subject: base, Trace: declared, Since: r.Clock,
				Detail: nameOf(r, base), IsPrivate: true, Evidence: func(*symex.Fault) symex.Evidence { return evidence.SetOnSomePaths },
			})
			return false
		}
		ended := r.EndedBy(s, base)
		if r.Records[ended].Kind != symex.LeavesScope || a.IsUnsure {
			return true
		}
		r.Report(s, symex.Violation{Rule: id, Operand: a.Operand, Subject: base, Trace: ended, Since: r.Records[ended].Time, Detail: nameOf(r, base)})
		return false
	})
	r.Hooks.Return.Add(func(s *symex.State, results []symex.Value) bool {
		if r.InLibrary() || r.Frame.Func.Optimised {
			return true
		}
		dying, ok := dyingIn(r, s, r.Frame.Output, r.Frame.Func.Param(0).Extent, maxNesting)
		if i := slices.IndexFunc(results, func(v symex.Value) bool { return isDying(r, s, v) }); i >= 0 {
			dying, ok = results[i], true
		}
		if ok {
			r.Report(s, symex.Violation{Rule: id, Site: returnOf(r, dying), Subject: r.Base(dying), Trace: dying.Trace, Since: r.Clock, Detail: nameOf(r, r.Base(dying)), IsPrivate: true})
		}
		return !ok
	})
}

// returnOf returns where a result is let out. After destructors, or where several return statements meet, the
// instruction has the place of the function's last brace, and the value's own last step is nearer.
func returnOf(r *symex.Run, result symex.Value) ir.Site {
	f, at := r.Frame.Func, r.Frame.At
	here, before := f.Places[f.Def(at).Pos], f.Places[f.Def(at-1).Pos]
	isAtBrace := f.Def(at-1).Op == ir.OpPhi || here.Line == before.Line && here.Col == before.Col
	for t := result.Trace; t != 0 && isAtBrace; t = r.Records[t].Prev {
		if e := r.Records[t].Event; e.Site.Func == r.Frame.Sym && e.Kind != symex.Returned {
			return e.Site
		}
	}
	return r.Site()
}

// isDying reports whether a pointer is to a variable of the running function, or to the text of a string that has ended in it.
func isDying(r *symex.Run, s *symex.State, pointer symex.Value) bool {
	base := r.Base(pointer)
	sym := &r.Symbols[base.Sym]
	return sym.IsLocal && r.Frame.Owns(base.Sym) || sym.IsBuffer && r.Records[r.EndedBy(s, base)].Frame == r.Frame.Serial && r.EndedBy(s, base) != 0
}

// dyingIn looks for such a pointer in an object. A library may leave stale ones where it never reads them, so the user's own code must have stored it.
func dyingIn(r *symex.Run, s *symex.State, object symex.Value, size int64, depth int) (symex.Value, bool) {
	for _, c := range r.CellsAt(s, object.Sym) {
		if c.Kind != symex.WordCell || c.Off < object.Off || size > 0 && c.Off >= object.Off+size || !r.IsObject(c.Val) {
			continue
		}
		if isDying(r, s, c.Val) && (r.Symbols[c.Val.Sym].IsBuffer || r.Symbols[c.Val.Sym].IsHeld) {
			return c.Val, true
		}
		if depth > 1 && !r.Symbols[c.Val.Sym].IsLocal && r.GlobalOf(c.Val) == 0 && r.Symbols[c.Val.Sym].Born > r.Frame.Serial {
			if dying, ok := dyingIn(r, s, symex.Value{Sym: c.Val.Sym}, 0, depth-1); ok {
				return dying, true
			}
		}
	}
	return symex.Value{}, false
}

func nameOf(r *symex.Run, object symex.Value) string {
	sym := &r.Symbols[object.Sym]
	if sym.IsBuffer {
		return "the text of a string"
	}
	if f, alloc := r.Prog.At(sym.Site); alloc.Op == ir.OpAlloc && alloc.Aux != 0 {
		return "'" + f.Names[alloc.Aux] + "'"
	}
	return "a local object"
}

func message(w *check.Wording) string {
	if w.Cause.Kind == 0 {
		return "the result refers to " + w.Detail + ", which ends with this function"
	}
	return w.Subject + " refers to " + w.Detail + ", which" + w.Either(" has ", " may have ") + "ended" + w.Elsewhere
}

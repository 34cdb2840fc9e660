package model

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Opens says whether a file can be opened, which the outside world decides once for each name and mode. One that a path has
// opened in some way is there from then on. If that splits the state, the other side is returned.
func (lib *Library) Opens(s *symex.State, c *Call, name symex.Text, mode symex.Value) (ok bool, other *symex.State) {
	var can symex.Value
	if _, isKnown := lib.Spelling(s, name); isKnown && c.Model.Source != ir.Input || lib.WholeInput(name) != nil {
		var isNew bool
		can.Sym, isNew = lib.Intern(symex.SymbolKey{Kind: symex.ResultSymbol, Bits: 1, A: name.Bytes, B: mode.Untraced()}, symex.Free)
		if isNew {
			lib.tries[name.Bytes] = append(lib.tries[name.Bytes], can)
		}
		if slices.ContainsFunc(lib.tries[name.Bytes], func(earlier symex.Value) bool { return lib.Concretize(s, earlier, 1, 1).Off != 0 }) {
			return true, nil
		}
	} else {
		can = lib.Atom(symex.Free, 1)
	}
	lib.Symbols[can.Sym].Site, lib.Symbols[can.Sym].Opens = lib.Here(), true
	yes, no := lib.Decide(s, can)
	if yes == nil {
		return false, nil
	}
	return true, no
}

// IsOpenedAgain notes that the running call opens a file, and reports whether another call has.
func (lib *Library) IsOpenedAgain(name symex.Text) bool {
	first, ok := lib.opened[name.Bytes.Sym]
	if !ok {
		lib.opened[name.Bytes.Sym] = lib.Here()
	}
	return ok && first != lib.Here()
}

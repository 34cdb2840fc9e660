package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Opens says whether a file can be opened, which the outside world decides once for each name.
// If that splits the state, the other side is returned.
func (lib *Library) Opens(s *symex.State, c *Call, name symex.Text) (ok bool, other *symex.State) {
	var can symex.Value
	if _, isKnown := lib.Spelling(s, name); isKnown && c.Model.Source != ir.Input || lib.WholeInput(name) != nil {
		can.Sym, _ = lib.Intern(symex.SymbolKey{Kind: symex.ResultSymbol, Bits: 1, A: name.Bytes}, symex.Free)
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

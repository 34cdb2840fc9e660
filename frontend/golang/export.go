package golang

import (
	"bytes"
	"encoding/gob"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Bounds on what a package tells those that import it, in instructions.
const (
	maxExported         = 20_000
	maxExportedFunction = 2_000
)

// Export encodes what importers can reach of the package with a path, nearest first and up to a
// bound. Past that, functions are only declared. The units, which it uses up, are the package's,
// lowered as a library, and those of its imports, so the result needs no other.
func Export(path string, units []*Unit) ([]byte, error) {
	all, kept := merge(units), make([]Symbol, ir.FirstSym)
	numbers := make([]ir.Sym, len(all.Symbols))
	keep := func(sym *ir.Sym) {
		if *sym >= ir.FirstSym {
			if numbers[*sym] == 0 {
				numbers[*sym], kept = ir.Sym(len(kept)), append(kept, all.Symbols[*sym])
			}
			*sym = numbers[*sym]
		}
	}
	isOwn := func(s Symbol) bool { return strings.HasPrefix(strings.TrimPrefix(s.Name, "*"), path+".") }
	// An importer can call the methods of a type whose package it does not import.
	isMethod := func(s Symbol) bool { return s.IsMethod }
	room, next := maxExported, int(ir.FirstSym)
	for _, isWanted := range []func(Symbol) bool{isOwn, isMethod} {
		for sym := ir.FirstSym; int(sym) < len(all.Symbols) && room > 0; sym++ {
			if s, root := all.Symbols[sym], sym; (s.Exported || s.IsInit) && isWanted(s) {
				keep(&root)
			}
		}
		for ; next < len(kept); next++ {
			s := kept[next]
			room -= s.shrink(min(room, maxExportedFunction))
			s.mentions(keep)
			kept[next] = s
		}
	}
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(kept)
	return out.Bytes(), err
}

// shrink takes from a symbol what depends on where its files lie, and a body that is too large. It
// returns the size of what is left.
func (s *Symbol) shrink(room int) int {
	if s.Var != nil {
		s.Var.Place = ir.Place{}
	}
	switch f := s.Func; {
	case f == nil || len(f.Blocks) == 0:
		return 0
	case len(f.Instrs) > room:
		s.Func, s.Model, s.IsInit = &ir.Func{Params: make([]ir.Param, len(f.Params)), Lenient: true}, "foreign", false
		return 0
	default:
		f.Places, f.Classes = nil, f.Classes[min(1, len(f.Classes)):] // gob takes no nil element
		return len(f.Instrs)
	}
}

// Import decodes what Export has made.
func Import(data []byte) (*Unit, error) {
	u := &Unit{}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&u.Symbols); err != nil {
		return nil, err
	}
	nowhere := []ir.Place{{Scope: &ir.Scope{Library: true}}}
	for _, s := range u.Symbols {
		if f := s.Func; f != nil && len(f.Blocks) > 0 {
			f.Places, f.Classes = nowhere, slices.Insert(f.Classes, 0, nil)
		}
	}
	return u, nil
}

package ir

import "slices"

// Prune drops the functions and the variables that nothing leads to from some symbols, from main or
// from an initialiser, as a linker does with unused sections.
func (p *Program) Prune(kept []Sym) {
	isUsed, work := make([]bool, len(p.Symbols)), slices.Concat(kept, p.Main, p.Inits)
	for len(work) > 0 {
		sym := work[len(work)-1]
		if work = work[:len(work)-1]; isUsed[sym] {
			continue
		}
		isUsed[sym] = true
		if s := &p.Symbols[sym]; s.Func != nil {
			for _, c := range s.Func.Consts {
				work = append(work, c.Sym)
			}
		} else if s.Var != nil {
			for _, link := range s.Var.Links {
				work = append(work, link.To.Sym)
			}
		}
	}
	for sym := range p.Symbols {
		if s := &p.Symbols[sym]; !isUsed[sym] && (s.Var != nil || s.Func != nil && len(s.Func.Blocks) > 0) {
			*s = Symbol{}
		}
	}
}

package analyzer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/config"
	"github.com/pegaa/pegaa/frontend/ir"
)

// applyFunctions gives models to the functions that the user has described. A model looks at its
// first argument, so each call passes only the one that matters.
func (p *Program) applyFunctions() {
	described := p.options.Functions
	names := map[ir.Sym]string{}
	p.described = describedFunctions{}
	for sym := ir.FirstSym; len(described) > 0 && int(sym) < len(p.prog.Symbols); sym++ {
		s := p.prog.Symbols[sym]
		if s.Func == nil {
			continue
		}
		for _, name := range []string{s.Name, strings.TrimSuffix(p.prog.Language.Name(sym), "()")} {
			f, ok := described[name]
			fits := ok && argumentOf(f) <= len(s.Func.Params)
			if ok {
				p.described[name] = p.described[name] || fits
			}
			if fits {
				names[sym] = name
				*s.Func = ir.Func{Params: s.Func.Params, Model: modelOf(f), Library: true, NoUnwind: true}
			}
		}
	}
	for _, s := range p.prog.Symbols {
		for i := 0; len(names) > 0 && s.Func != nil && i < len(s.Func.Instrs); i++ {
			f, in := s.Func, &s.Func.Instrs[i]
			if in.Op != ir.OpCall || names[f.Callee(in)] == "" {
				continue
			}
			operand := ir.Undefined
			if n := argumentOf(described[names[f.Callee(in)]]); n > 0 && n <= int(in.Imm) {
				operand = f.List(in)[n-1]
			}
			in.Aux, in.Imm, f.Lists = int32(len(f.Lists)), 1, append(slices.Clip(f.Lists), operand)
		}
	}
}

// describedFunctions has those functions of the configuration that a program has, and whether their descriptions fit.
type describedFunctions map[string]bool

func (d describedFunctions) add(other describedFunctions) {
	for name, fits := range other {
		d[name] = d[name] || fits
	}
}

func (d describedFunctions) notes(described map[string]config.Function) (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(described)) {
		if fits, exists := d[name]; !exists {
			notes = append(notes, fmt.Sprintf("The configuration describes '%s', but the program has no such function.", name))
		} else if !fits {
			notes = append(notes, fmt.Sprintf("The configuration names argument %d of '%s', which has fewer.", argumentOf(described[name]), name))
		}
	}
	return notes
}

func argumentOf(f config.Function) int { return cmp.Or(f.Size, f.Frees, f.Asserts) }

func modelOf(f config.Function) *ir.Model {
	switch {
	case f.Allocates:
		return &ir.Model{Effect: ir.Allocate}
	case f.Frees > 0:
		return &ir.Model{Effect: ir.Free}
	case f.Asserts > 0:
		return &ir.Model{Effect: ir.Assume}
	}
	return &ir.Model{Effect: ir.Exit}
}

package analyzer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/config"
	"github.com/pegaa/pegaa/frontend/ir"
)

// applyFunctions gives models to the functions that the user has described, or that are of a well-known library.
func (p *Program) applyFunctions() {
	applied := map[ir.Sym]config.Function{}
	p.described = describedFunctions{}
	for sym := ir.FirstSym; int(sym) < len(p.prog.Symbols); sym++ {
		if f, ok := p.descriptionOf(sym); ok {
			applied[sym] = f
			fn := p.prog.Symbols[sym].Func
			*fn = ir.Func{Params: fn.Params, Model: modelOf(f), Library: true, NoUnwind: !f.Nullable}
		}
	}
	// A model looks at its first argument, so each call passes only the one that matters.
	for _, s := range p.prog.Symbols {
		for i := 0; len(applied) > 0 && s.Func != nil && i < len(s.Func.Instrs); i++ {
			f, in := s.Func, &s.Func.Instrs[i]
			if in.Op != ir.OpCall {
				continue
			}
			if described, ok := applied[f.Callee(in)]; ok && !described.Nullable && !described.Borrows {
				operands := []ir.Value{ir.Undefined}
				if n := described.Argument(); n > 0 && n <= int(in.Imm) {
					operands[0] = f.List(in)[n-1]
				}
				if described.Zeroed {
					operands, f.Consts = append(operands, ^ir.Value(len(f.Consts))), append(slices.Clip(f.Consts), ir.Const{Off: 1})
				}
				in.Aux, in.Imm, f.Lists = int32(len(f.Lists)), int32(len(operands)), append(slices.Clip(f.Lists), operands...)
			}
		}
	}
}

// descriptionOf returns one that fits a symbol, and notes which of the user's have been met.
func (p *Program) descriptionOf(sym ir.Sym) (found config.Function, ok bool) {
	s := p.prog.Symbols[sym]
	if s.Func == nil {
		return found, false
	}
	if f, isKnown := config.Libraries()[s.Name]; isKnown && len(s.Func.Blocks) == 0 && f.Argument() <= len(s.Func.Params) {
		found, ok = f, true
	}
	if len(p.options.Functions) == 0 {
		return found, ok
	}
	for _, name := range []string{s.Name, strings.TrimSuffix(p.prog.Language.Name(sym), "()")} {
		if f, isDescribed := p.options.Functions[name]; isDescribed {
			fits := f.Argument() <= len(s.Func.Params)
			if p.described[name] = p.described[name] || fits; fits {
				found, ok = f, true
			}
		}
	}
	return found, ok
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
			notes = append(notes, fmt.Sprintf("The configuration names argument %d of '%s', which has fewer.", described[name].Argument(), name))
		}
	}
	return notes
}

func modelOf(f config.Function) *ir.Model {
	switch {
	case f.Zeroed:
		return &ir.Model{Effect: ir.AllocZero}
	case f.Allocates:
		return &ir.Model{Effect: ir.Allocate}
	case f.Frees > 0:
		return &ir.Model{Effect: ir.Free}
	case f.Asserts > 0:
		return &ir.Model{Effect: ir.Assume}
	case f.Returns > 0:
		return &ir.Model{Returns: ir.First}
	case f.Casts > 0:
		return &ir.Model{Source: ir.Hidden, Returns: ir.Inside, Reads: 1}
	case f.Nullable:
		return &ir.Model{Effect: ir.Yields, Source: ir.Hidden, Returns: ir.Nullable, MayThrow: true}
	case f.Borrows:
		return &ir.Model{Source: ir.Hidden, Reads: ir.ArgsFrom(0), Writes: ir.ArgsFrom(0)}
	}
	return &ir.Model{Effect: ir.Exit}
}

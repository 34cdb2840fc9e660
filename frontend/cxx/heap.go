package cxx

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Allocators that are not the library's own.

// defaultOperators says which replaceable operator each other one calls, unless it is replaced too. See [new.delete].
var defaultOperators = [][2]string{
	{"_Znw#RKSt9nothrow_t", "_Znw#"}, {"_Zna#", "_Znw#"}, {"_Zna#RKSt9nothrow_t", "_Zna#"},
	{"_ZdlPv#", "_ZdlPv"}, {"_ZdlPvRKSt9nothrow_t", "_ZdlPv"}, {"_ZdaPv", "_ZdlPv"}, {"_ZdaPv#", "_ZdaPv"}, {"_ZdaPvRKSt9nothrow_t", "_ZdaPv"},
}

// deferToOwnHeap changes the models of the allocators, if the program defines any of them. Its definitions are run, and the library's
// others call those.
func deferToOwnHeap(prog *ir.Program, models map[string]*ir.Model) {
	own, declared := map[string]ir.Sym{}, map[string]ir.Sym{}
	hasOperators := false
	for sym, s := range prog.Symbols {
		switch m := models[s.Name]; {
		case m == nil || m.Family == ir.AnyFamily || s.Func == nil || !s.Exported:
		case len(s.Func.Blocks) == 0:
			declared[s.Name] = ir.Sym(sym)
		default:
			own[s.Name], hasOperators = ir.Sym(sym), hasOperators || m.Family != ir.Malloc
		}
	}
	for name := range declared {
		if family := models[name].Family; family == ir.Malloc && own["malloc"]|own["free"] != 0 {
			delete(models, name)
		} else if family != ir.Malloc && hasOperators { // it may well be given what malloc has made
			models[name].Family = ir.AnyFamily
		}
	}
	forwarded := map[ir.Sym]ir.Sym{}
	for _, pair := range defaultOperators {
		from, to := withSize(prog, pair[0]), withSize(prog, pair[1])
		if own[from] == 0 && own[to] != 0 {
			own[from], forwarded[declared[from]] = own[to], own[to]
		}
	}
	delete(forwarded, 0)
	for _, s := range prog.Symbols {
		for i := 0; len(forwarded) > 0 && s.Func != nil && i < len(s.Func.Consts); i++ {
			if c := &s.Func.Consts[i]; forwarded[c.Sym] != 0 {
				c.Sym = forwarded[c.Sym]
			}
		}
	}
}

// modelByAttributes returns what the declaration of an unknown function promises, or nil if that is nothing.
func modelByAttributes(f *ir.Func) *ir.Model {
	m, promise := *ir.ModelFor(nil, 0), f.Promise
	for i, p := range f.Params {
		if p.NotNull && p.Extent == 0 && i < 15 {
			m.Needs |= 1 << i
		}
	}
	switch kind := promise.HeapKind; {
	case kind == "free":
		return &ir.Model{Effect: ir.Free}
	case strings.HasPrefix(kind, "alloc") && !strings.Contains(kind, "zeroed") && promise.Size == arg0:
		return &ir.Model{Effect: ir.Allocate}
	case promise.IsFresh && (promise.Size|promise.NotNull != 0):
		m.Returns, m.Size = ir.Fresh, promise.Size
	case promise.NotNull != 0:
		m.Returns = ir.NotNull
	case m.Needs == 0:
		return nil
	}
	return &m
}

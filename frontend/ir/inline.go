package ir

import "slices"

// Bounds on inlining, in instructions.
const (
	maxInlined = 60      // of a callee, once its own callees are in it
	maxGrown   = 200_000 // of a caller
)

// InlineLibrary copies small library functions into their callers. Unoptimised C++ is mostly calls
// of such functions, and each would otherwise mix the pointers of all its callers. The copies take
// the place of the call, since a finding never stands in library code.
func InlineLibrary(p *Program) {
	n := inliner{prog: p, state: make([]inlineState, len(p.Symbols))}
	for sym, s := range p.Symbols {
		if s.Func != nil && s.Func.HasBody() && !s.Func.Optimised {
			n.visit(Sym(sym))
		}
	}
}

type inlineState uint8

const (
	unvisited inlineState = iota
	keepCalls
	inlineCalls
)

type inliner struct {
	prog  *Program
	state []inlineState
	b     Builder
	path  []Site

	copies [2]bodyCopy // of the caller, and of the callee being copied into it
}

// visit finishes the callees of a function before the function itself.
func (n *inliner) visit(root Sym) {
	if n.state[root] != unvisited {
		return
	}
	n.state[root], n.path = keepCalls, append(n.path, Site{Func: root})
	for len(n.path) > 0 {
		top := &n.path[len(n.path)-1]
		f := n.prog.Symbols[top.Func].Func
		if top.Index++; int(top.Index) == len(f.Instrs) {
			if n.rewrite(f); isInlinable(f) {
				n.state[top.Func] = inlineCalls
			}
			n.path = n.path[:len(n.path)-1]
		} else if in := &f.Instrs[top.Index]; in.Op == OpCall {
			callee := f.Callee(in)
			if g := n.prog.Symbols[callee].Func; g != nil && g.HasBody() && g.Library && n.state[callee] == unvisited {
				n.state[callee], n.path = keepCalls, append(n.path, Site{Func: callee})
			}
		}
	}
}

// isInlinable leaves out what needs a frame of its own: exceptions that land, types that are being
// set, and casts, whose failure explains the null that the function then returns.
func isInlinable(f *Func) bool {
	return f.Library && !f.NoInline && !f.Variadic && len(f.Instrs) <= maxInlined && !slices.ContainsFunc(f.Instrs, func(in Instr) bool {
		return in.Op == OpLanding || in.Op == OpResume || in.Flags&(SetsType|BasePart) != 0 || in.Op == OpCast && CastKind(in.Kind) == CheckedCast
	})
}

// inlinable returns the function that a call of f can be replaced with, or nil.
func (n *inliner) inlinable(f *Func, in *Instr) *Func {
	if in.Op != OpCall || n.state[f.Callee(in)] != inlineCalls || in.Flags&(BasePart|Spawns) != 0 {
		return nil
	}
	if g := n.prog.Symbols[f.Callee(in)].Func; len(g.Params) == int(in.Imm) {
		return g
	}
	return nil
}

func (n *inliner) rewrite(f *Func) {
	b, c := &n.b, &n.copies[0]
	c.inliner, c.from, c.endsLoans = n, f, false
	isChanged := false
	for v := range f.Instrs {
		if in := &f.Instrs[v]; in.Op == OpCall {
			contracts := c.contractsOf(in)
			isChanged = isChanged || len(contracts) > 0 || n.inlinable(f, in) != nil
			c.endsLoans = c.endsLoans || slices.ContainsFunc(contracts, func(k Contract) bool { return k.Clause == Shifts })
		}
	}
	if !isChanged {
		return
	}
	b.Reset(Place{})
	b.f.Names = append(b.f.Names[:0], f.Names...)
	b.f.Places = append(b.f.Places[:0], f.Places...)
	out := *f
	out.Casts = nil
	c.start(n, f, &out, nil)
	b.Start(c.blocks[0])
	c.copyBlocks()
	if b.Finish(&out) == nil { // it fails only on a function that no compiler would write
		*f = out
	}
}

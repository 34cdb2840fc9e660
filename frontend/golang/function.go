package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A body lowers one function.
type body struct {
	*lowerer
	fn           *ssa.Function
	out          *ir.Func
	scope        *ir.Scope
	pos          ir.Pos
	places       map[token.Pos]ir.Pos
	subject      map[token.Pos]ast.Expr  // what is dereferenced at each position
	keepsOutcome map[token.Pos]bool      // the assertions whose second result has a name
	readAfter    map[token.Pos]token.Pos // for an operand: the call that runs before it is read

	values map[ssa.Value][]ir.Value
	blocks []ir.BlockID
	locals map[ssa.Instruction]ir.Value // where a phi, an iterator or a deferred call is kept
	defers []*ssa.Defer
	duties []*duty
	// landing is where a panic goes, or 0 if the function defers nothing.
	landing ir.BlockID
	// isUnprotected says that no deferred call that recovers is waiting at this point.
	isUnprotected bool
	protectedFrom token.Pos
}

func (u *lowerer) lowerFunc(fn *ssa.Function) {
	sym := u.funcs[fn]
	b := &body{
		lowerer: u, fn: fn, out: u.unit.Symbols[sym].Func, places: map[token.Pos]ir.Pos{},
		values: map[ssa.Value][]ir.Value{}, locals: map[ssa.Instruction]ir.Value{},
	}
	isInit := fn.Synthetic == "package initializer"
	b.out.Library = fn.Syntax() == nil && !isInit || !u.IsOwn(packageOf(fn)) || u.kindAt(fn.Pos()).isGenerated
	at := fn.Pos()
	if !u.IsFollowed(packageOf(fn)) { // a wrapper has the place of its method, which stored types know only roughly
		at = token.NoPos
	}
	start := u.place(at, &ir.Scope{Func: funcName(fn), Library: b.out.Library})
	b.scope, b.out.Lenient, b.out.IsTest = start.Scope, true, u.kindAt(fn.Pos()).isTest
	b.out.NoInline = isInit || !isWrapper(fn) && !u.IsStandard(packageOf(fn))
	b.out.IsInstance = len(fn.TypeArgs()) > 0
	u.b.Reset(start)
	u.b.Start(u.b.NewBlock())
	b.findSubjects()
	b.findLateReads()
	if b.parameters(); u.KeepNames {
		b.nameInputs()
	}
	b.findDuties()
	b.prologue()
	for _, block := range fn.DomPreorder() {
		u.b.Start(b.blocks[block.Index])
		b.block(block)
	}
	b.unwinding()
	if err := u.b.Finish(b.out); err != nil {
		u.unit.Unread["func "+funcName(fn)]++
		*b.out = ir.Func{Params: b.out.Params}
	}
	s := &u.unit.Symbols[sym]
	s.IsInit, s.IsMain = isInit, fn.Name() == "main" && fn.Signature.Recv() == nil && packageOf(fn).Name() == "main" && !b.out.Library
	s.IsMethod, s.Exported = fn.Signature.Recv() != nil, fn.Object() != nil && fn.Object().Exported() && packageOf(fn).Name() != "main"
	b.out.IsPublic = s.Exported && !b.out.Library && !b.out.IsTest && isPublic(fn)
	if pkg := u.prog.Package(packageOf(fn)); !b.out.Library && !isInit && pkg != nil && pkg.Func("init") != nil {
		b.out.Prelude = u.function(pkg.Func("init"))
	}
}

// at gives the next instructions a position, if it is valid.
func (b *body) at(pos token.Pos) {
	if !pos.IsValid() || b.out.Library {
		return
	}
	known, ok := b.places[pos]
	if !ok {
		place := b.place(pos, b.scope)
		if place.Scope.Library == b.out.Library {
			b.scope = place.Scope
		}
		known = b.b.Place(place)
		b.places[pos] = known
	}
	b.pos = known
}

// prologue makes the locals that ssa has no Alloc for.
func (b *body) prologue() {
	for _, block := range b.fn.Blocks {
		b.blocks = append(b.blocks, b.b.NewBlock())
		for _, instr := range block.Instrs {
			switch instr := instr.(type) {
			case *ssa.Phi:
				b.locals[instr] = b.local(len(b.layout(instr.Type()).scalars()))
			case *ssa.Range:
				b.locals[instr] = b.local(1)
			case *ssa.Defer:
				b.prepareDefer(instr)
			}
		}
	}
	if b.recoversInLoop(b.fn) {
		b.out.Recovers, b.protectedFrom = true, token.NoPos
		b.builtIn("protect", nil)
	}
	b.jump(b.blocks[0])
}

func (b *body) block(block *ssa.BasicBlock) {
	for i, instr := range block.Instrs {
		// What the compiler adds has no position, and belongs to what comes next.
		for _, next := range block.Instrs[i:min(i+4, len(block.Instrs))] {
			if _, isPhi := next.(*ssa.Phi); next.Pos().IsValid() && !isPhi {
				b.at(next.Pos())
				b.isUnprotected = next.Pos() < b.protectedFrom
				break
			}
		}
		if b.discharge(instr); i == len(block.Instrs)-1 {
			b.feedPhis(block)
		}
		b.instruction(instr)
		b.acquire(instr)
		if call, ok := instr.(*ssa.Call); ok && len(b.readAfter) > 0 {
			b.readAgain(call, block.Instrs[:i])
		}
	}
}

// feedPhis stores what the phis of a block's successors get from it.
func (b *body) feedPhis(block *ssa.BasicBlock) {
	here := b.pos
	for _, succ := range block.Succs {
		for _, instr := range succ.Instrs {
			phi, ok := instr.(*ssa.Phi)
			if !ok {
				break
			}
			edge := phi.Edges[slices.Index(succ.Preds, block)]
			if _, isConst := edge.(*ssa.Const); isConst {
				b.at(phi.Pos())
			}
			b.keep(b.locals[phi], b.scalars(phi.Type()), b.value(edge))
		}
	}
	b.pos = here
}

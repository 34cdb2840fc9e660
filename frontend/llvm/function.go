package llvm

import (
	"strconv"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A lowerer turns the functions of one module into ir, one after another.
type lowerer struct {
	*module
	b          *ir.Builder
	typeReader *typeReader // nil until it is needed

	fn       *ir.Func
	serial   int32 // counts functions
	hasDebug bool
	pos      ir.Pos // of the last instruction that had one
	open     bool   // the current block has no terminator yet
	extent   int64  // of the object that the function's result must point to

	numbered  []local
	locals    map[string]*local
	variables map[ir.Value]int64 // the debug node of the variable that is stored at each address
	lexical   lexicalBlocks
	params    []*ir.Value // what the name of each parameter stands for
	lastLocal *local      // that was an operand
	deleted   deletion
	copied    []copiedArgument // by the last call
	unnamed   int              // the number of the next value or block that has no name
	pending   int              // values and blocks that are used but not yet defined
	pool      []ir.Value
	list      []ir.Value
	targets   []ir.BlockID
}

// A local is a value or a block of the function being lowered.
type local struct {
	values  []ir.Value // one per leaf
	block   ir.BlockID // 0 until it is used as a block; the entry is known by defined
	defined bool
	tested  bool // it has been compared
	usedAt  int  // where it was first used, if that was before its definition
}

// function parses a function from just after "define" or "declare".
func (l *lowerer) function(e *entity) *ir.Func {
	l.at, l.fn = e.at, &ir.Func{Optimised: l.optimised, Lenient: !l.isCxx}
	l.serial, l.deleted = l.serial+1, deletion{}
	l.numbered, l.pool, l.unnamed, l.pending, l.pos = l.numbered[:0], l.pool[:0], 0, 0, 0
	clear(l.locals)
	clear(l.variables)
	l.params = l.params[:0]
	l.lexical.reset()
	l.b.Reset(ir.Place{})
	entry := l.b.NewBlock()
	l.b.Start(entry)

	result := l.attributesBeforeType()
	l.extent = result.extent
	l.parseType()
	l.name('@')
	l.parameters()
	attrs, dbg := l.heading(e.strength != declared)
	l.fn.NoUnwind, l.fn.NoReturn, l.fn.ReadOnly = attrs.has(noUnwind), attrs.has(noReturn), attrs.has(readOnly)
	l.fn.Promise, l.fn.AllowsNull = ir.Promise{NotNull: ir.Args(ir.Bool(result.notNull)), IsFresh: result.noAlias, Size: attrs.size, HeapKind: attrs.heapKind}, attrs.has(nullIsValid)
	if attrs.has(unsplit) {
		l.module.unread["llvm.coro.id"]++
	}
	if e.strength == declared || attrs.has(unsplit) {
		return l.fn
	}

	heading := &l.b.Func().Places[0]
	if l.hasDebug = dbg >= 0; l.hasDebug {
		*heading = ir.Place{Scope: l.scope(dbg), Line: int32(l.node(dbg).number("line:"))}
	} else {
		*heading = l.liftedPlace(e.at)
	}
	l.fn.Library = heading.Scope.Library
	l.body()
	l.boundLives()
	if err := l.b.Finish(l.fn); err != nil {
		l.failAt(e.at, "in this function %v", err)
	}
	return l.fn
}

func (l *lowerer) parameters() {
	type byValue struct {
		param ir.Value
		size  int64
		slot  *ir.Value
	}
	var copies []byValue
	l.expect('(')
	for first := true; l.more(first, ')'); first = false {
		if l.keyword("...") {
			l.fn.Variadic = true
			continue
		}
		t := l.parseType()
		a := l.attributesAfterType()
		values := l.reserve(len(l.leavesOf(t)))
		for i, leaf := range t.leaves {
			values[i] = l.b.Emit(ir.Instr{Op: ir.OpParam, Bits: leaf.bits, Flags: leaf.flags})
			l.params = append(l.params, &values[i])
			l.fn.Params = append(l.fn.Params, ir.Param{
				Extent: a.extent, NotNull: a.notNull, Output: a.output, ReadOnly: a.readOnly || a.byValue,
				Scalar: a.defined && t.isScalar() && t.kind != pointerType,
			})
		}
		if a.byValue && len(values) == 1 {
			copies = append(copies, byValue{values[0], a.extent, &values[0]})
		}
		name := ""
		if l.space() == '%' {
			name = l.name('%')
		}
		l.defineValue(name, values)
	}
	for _, c := range copies {
		size := l.b.Int(c.size)
		*c.slot = l.b.Emit(ir.Instr{Op: ir.OpAlloc, Bits: uint8(l.pointer.bits), Flags: ir.Pointer, A: size})
		l.b.Emit(ir.Instr{Op: ir.OpCall, A: l.b.Const(ir.Const{Sym: l.memcpy})}, *c.slot, c.param, size)
	}
}

// heading reads what follows the parameters, up to the body or the end of the line.
func (l *lowerer) heading(hasBody bool) (a attributes, dbg int64) {
	dbg = -1
	for hasBody && !l.accept('{') || !hasBody && l.blanks() != '\n' {
		switch {
		case l.accept('!'):
			if isDebug := l.word() == "dbg"; l.accept('!') && isDigit(l.byteAt(l.at)) {
				if id := l.number(); isDebug {
					dbg = id
				}
			}
		case l.keyword("personality") || l.keyword("prefix") || l.keyword("prologue"):
			l.scalar(l.parseType())
		default:
			l.functionAttribute(&a)
		}
	}
	return a, dbg
}

func (l *lowerer) body() {
	l.open = true
	entry := l.definition(l.label())
	entry.defined, entry.block = true, 0
	for !l.accept('}') {
		if !l.open {
			l.startBlock(l.label())
		}
		l.statement()
	}
	if l.open {
		l.failAt(l.at-1, "the last block has no terminator")
	}
	if l.pending > 0 {
		l.failUndefined()
	}
}

// label takes a block's label, if one comes next.
func (l *lowerer) label() (name string) {
	start := l.at
	if l.space() == '"' {
		name = l.quoted()
	} else {
		name = l.word()
	}
	if l.byteAt(l.at) != ':' {
		l.at = start
		return ""
	}
	l.at++
	return name
}

func (l *lowerer) startBlock(name string) {
	block := l.definition(name)
	if block.values != nil {
		l.failAt(block.usedAt, "a block is used as a value")
	}
	if block.block == 0 {
		block.block = l.b.NewBlock()
	}
	block.defined, l.open = true, true
	l.b.Start(block.block)
}

// statement lowers one instruction or debug record.
func (l *lowerer) statement() {
	if l.accept('#') {
		if w := l.word(); l.blanks() == '(' {
			l.debugCall(w == "dbg_declare")
		}
		return
	}
	start, first, name := l.at, l.b.Next(), ""
	if l.space() == '%' {
		name = l.name('%')
		l.expect('=')
	}
	values, isValue := l.instruction(name != "")
	if name != "" || isValue {
		l.defineValue(name, values)
	}
	switch dbg := l.trailer(); {
	case l.b.Next() == first:
	case !l.hasDebug:
		l.pos = l.b.Place(l.liftedPlace(start))
	case dbg >= 0:
		// Line 0 marks code that belongs to no one line. The last known line says more.
		if pos := l.position(dbg); l.b.Func().Places[pos].Line != 0 {
			l.pos = pos
		}
	}
	l.b.SetPos(first, l.pos)
}

// debugCall takes the operands of a debug record or of a call to a debug intrinsic.
func (l *lowerer) debugCall(declares bool) {
	if start := l.at; declares {
		l.declare()
		l.at = start
	}
	l.skipGroup()
}

func (l *lowerer) local(name string) *local {
	// Compilers number densely, so a slice serves; people may use any number.
	if n, size := leadingNumber(name); size == len(name) && size < 10 && int(n) < len(l.numbered)+4096 {
		if grow := int(n) + 1 - len(l.numbered); grow > 0 {
			l.numbered = append(l.numbered, make([]local, grow+16)...)
		}
		if len(l.locals) == 0 || l.locals[name] == nil {
			return &l.numbered[n]
		}
	}
	v := l.locals[name]
	if v == nil {
		v = &local{}
		l.locals[name] = v
	}
	return v
}

// definition returns the local that is being defined. Without a name it gets the next number.
func (l *lowerer) definition(name string) *local {
	if name == "" {
		name = strconv.Itoa(l.unnamed)
	}
	if n, size := leadingNumber(name); size == len(name) {
		l.unnamed = int(n) + 1
	}
	v := l.local(name)
	if v.defined {
		l.failAt(l.at, "%s is defined twice", excerpt("%"+name))
	}
	if v.usedAt != 0 {
		l.pending--
	}
	return v
}

func (l *lowerer) defineValue(name string, values []ir.Value) {
	v := l.definition(name)
	if v.block != 0 {
		l.failAt(v.usedAt, "a value is used as a block")
	}
	for i, forward := range v.values[:min(len(v.values), len(values))] {
		l.b.Define(forward, values[i])
	}
	v.values, v.defined = values, true
}

func (l *lowerer) failUndefined() {
	at := len(l.text)
	note := func(v *local) {
		if v.usedAt != 0 && !v.defined {
			at = min(at, v.usedAt)
		}
	}
	for i := range l.numbered {
		note(&l.numbered[i])
	}
	for _, v := range l.locals {
		note(v)
	}
	l.at = at
	l.failAt(at, "%s is used but never defined", excerpt("%"+l.name('%')))
}

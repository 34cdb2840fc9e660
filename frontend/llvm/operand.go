package llvm

import "github.com/pegaa/pegaa/frontend/ir"

// reserve returns room for n values that lasts as long as the function is being lowered.
func (l *lowerer) reserve(n int) []ir.Value {
	if len(l.pool)+n >= cap(l.pool) {
		l.pool = make([]ir.Value, 0, 2*cap(l.pool)+maxLeaves+n)
	}
	start := len(l.pool)
	l.pool = l.pool[:start+n]
	return l.pool[start : start+n : start+n]
}

func (l *lowerer) one(v ir.Value) []ir.Value {
	values := l.reserve(1)
	values[0] = v
	return values
}

// operand parses a value of type t, and returns one ir value for each leaf.
func (l *lowerer) operand(t *typ) []ir.Value {
	leaves := l.leavesOf(t)
	if l.space() == '%' {
		return l.localOperand(len(leaves))
	}
	if t.isScalar() {
		return l.one(l.b.Const(l.scalar(t)))
	}
	values := l.reserve(len(leaves))
	if l.keyword("undef") || l.keyword("poison") {
		return fillWith(values, ir.Undefined)
	}
	v := ir.Var{Size: t.size, Defined: true}
	l.fill(&v, t, 0, 0)
	for i, leaf := range leaves {
		c := v.Read(leaf.off, (int64(leaf.bits)+7)/8, l.module.target)
		if c == (ir.Const{}) && leaf.flags&ir.Pointer != 0 {
			c.Sym = ir.SymNull
		}
		values[i] = l.b.Const(c)
	}
	return values
}

func fillWith(values []ir.Value, v ir.Value) []ir.Value {
	for i := range values {
		values[i] = v
	}
	return values
}

func (l *lowerer) localOperand(leaves int) []ir.Value {
	at := l.at
	v := l.local(l.name('%'))
	if l.lastLocal = v; !v.defined && v.usedAt == 0 {
		v.usedAt, v.values = at, l.reserve(leaves)
		l.pending++
		for i := range v.values {
			v.values[i] = l.b.Forward()
		}
	}
	if len(v.values) != leaves { // the result of an unknown instruction, or a mistake
		return fillWith(l.reserve(leaves), ir.Undefined)
	}
	return v.values
}

// typedOperand parses a type and a value of it.
func (l *lowerer) typedOperand() (*typ, []ir.Value) {
	t := l.parseType()
	return t, l.operand(t)
}

// scalarOperand parses a type and a value. Of a wider value it returns the lowest word.
func (l *lowerer) scalarOperand() ir.Value {
	if _, values := l.typedOperand(); len(values) > 0 {
		return values[0]
	}
	return ir.Undefined
}

// block parses the name of a block.
func (l *lowerer) block() ir.BlockID {
	l.space()
	at := l.at
	v := l.local(l.name('%'))
	switch {
	case v.values != nil:
		l.failAt(at, "a value is used as a block")
	case !v.defined && v.usedAt == 0:
		v.usedAt, v.block = at, l.b.NewBlock()
		l.pending++
	}
	return v.block
}

// target parses "label %name", and adds the block to l.targets.
func (l *lowerer) target() {
	l.expectKeyword("label")
	at := l.at
	block := l.block()
	if block == 0 {
		l.failAt(at, "nothing may jump to the entry block")
	}
	l.targets = append(l.targets, block)
}

// unknownValue makes a value of type t that depends on the operands in some way.
func (l *lowerer) unknownValue(t *typ, flags ir.Flags, operands ...ir.Value) []ir.Value {
	values := l.reserve(len(l.leavesOf(t)))
	if flags != 0 {
		l.b.Emit(ir.Instr{Op: ir.OpUnknown, Flags: flags}, operands...)
	}
	for i, leaf := range t.leaves {
		values[i] = l.b.Emit(ir.Instr{Op: ir.OpUnknown, Bits: leaf.bits, Flags: leaf.flags}, operands...)
	}
	return values
}

// skipFlags skips keywords such as nsw, inbounds and fast, up to a type. It returns the last
// one, which is the predicate of a comparison, and those that qualify an access.
func (l *lowerer) skipFlags() (last string, flags ir.Flags) {
	for !l.startsType() {
		if last = l.word(); last == "" {
			l.expected("a type")
		}
		switch last {
		case "volatile":
			flags |= ir.Volatile
		case "atomic":
			flags |= ir.Atomic
		}
		l.skipArguments()
	}
	return last, flags
}

// anotherOperand takes a comma if an operand follows it, and no attachment or alignment.
func (l *lowerer) anotherOperand() bool {
	start := l.at
	if l.blanks() == ',' {
		if l.at++; l.startsType() {
			return true
		}
	}
	l.at = start
	return false
}

package llvm

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// call lowers a call, an invoke or a callbr.
func (l *lowerer) call(opcode string) []ir.Value {
	l.attributesBeforeType()
	t := l.parseType()
	isVariadic := t.kind == functionType // or only the result's type is written
	if isVariadic {
		t = t.elem
	}
	values, mayThrow := l.callee(t, isVariadic)
	if opcode == "call" {
		return values
	}
	for !l.keyword("to") { // attributes and operand bundles
		l.skipToken()
	}
	l.target()
	if opcode == "callbr" {
		l.targetList()
		l.endAnywhere()
		return values
	}
	l.expectKeyword("unwind")
	if l.target(); mayThrow {
		l.end(ir.Instr{Op: ir.OpInvoke})
	} else {
		l.targets = l.targets[:1]
		l.end(ir.Instr{Op: ir.OpJump})
	}
	return values
}

// callee lowers the callee and the arguments of a call whose result has type t.
func (l *lowerer) callee(t *typ, isVariadic bool) (values []ir.Value, isCall bool) {
	var callee ir.Value
	var kind uint8
	switch {
	case l.space() == '@':
		e := l.entity()
		if name, ok := strings.CutPrefix(e.name, "llvm."); ok {
			return l.intrinsic(name, e.sym, t), false
		}
		if callee = l.b.Const(ir.Const{Sym: e.sym}); e.name == "_ZdlPv" {
			return l.results(ir.Instr{Op: ir.OpCall, A: callee}, t, l.withDeletedSize(l.arguments())), true
		}
	case l.keyword("asm"):
		for l.space() != '(' {
			l.skipToken()
		}
		return l.unknownValue(t, ir.Effects, l.arguments()...), false
	default:
		if l.space() == '%' {
			kind = ir.ThroughPointer
		}
		callee = l.operand(l.pointer)[0]
	}
	args := l.arguments()
	if isVariadic {
		args = l.withCopiedWords(args)
	}
	return l.results(ir.Instr{Op: ir.OpCall, Kind: kind, A: callee, B: l.receiver(callee)}, t, args), true
}

// arguments parses an argument list. The result lasts until l.list is used again.
func (l *lowerer) arguments() []ir.Value {
	l.list, l.copied = l.list[:0], l.copied[:0]
	l.expect('(')
	for first := true; l.more(first, ')'); first = false {
		if l.keyword("...") { // a thunk passes its own arguments on
			continue
		}
		t := l.parseType()
		if t == l.void { // metadata or a token
			l.skipArgument()
			continue
		}
		a := l.attributesAfterType()
		if b := l.space(); b == ',' || b == ')' { // an unknown constant, which looked like an attribute
			l.list = append(l.list, l.unknownValue(t, 0)...)
			continue
		}
		values := l.operand(t)
		if a.extent > 0 && len(values) == 1 {
			if l.use(values[0], a.extent); a.byValue {
				l.copied = append(l.copied, copiedArgument{values[0], a.extent})
			}
		}
		l.list = append(l.list, values...)
	}
	return l.list
}

// A copiedArgument is a struct that a call passes by value, in memory.
type copiedArgument struct {
	address ir.Value
	size    int64
}

// withCopiedWords adds the words of such structs to the arguments, since va_arg reads them as it does any other.
func (l *lowerer) withCopiedWords(args []ir.Value) []ir.Value {
	word := l.numberType(intType, l.pointer.bits)
	for _, arg := range l.copied {
		for i := range min(arg.size/l.pointer.size, maxLeaves) {
			off := i * l.pointer.size
			args = append(args, l.loadFrom(l.offset(arg.address, off, off, nil), word, 0)...)
		}
	}
	return args
}

func (l *lowerer) skipArgument() {
	for b := l.space(); b != ',' && b != ')'; b = l.space() {
		l.skipToken()
	}
}

// A deletion is a typed pointer that was tested for null and then made an i8*, as a
// delete-expression does just before it calls operator delete.
type deletion struct {
	pointer ir.Value
	class   *typ
}

// noteDeletion looks at the operand of a bitcast, which is at the cursor.
func (l *lowerer) noteDeletion() {
	start := l.at
	if l.deleted = (deletion{}); l.space() == '%' {
		class := l.name('%')
		if l.accept('*') && l.space() == '%' {
			if v := l.local(l.name('%')); v.tested && len(v.values) == 1 {
				l.deleted = deletion{v.values[0], l.named[class]}
			}
		}
	}
	l.at = start
}

// withDeletedSize adds the size that newer compilers pass to operator delete themselves.
func (l *lowerer) withDeletedSize(args []ir.Value) []ir.Value {
	if len(args) != 1 || args[0] != l.deleted.pointer || l.deleted.class == nil || l.optimised || l.measure(l.deleted.class).size == 0 {
		return args
	}
	return append(args, l.b.Int(l.deleted.class.size))
}

package llvm

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// instruction lowers an instruction up to its trailing attachments. isValue says that it takes
// a number if it has no name.
func (l *lowerer) instruction(named bool) (values []ir.Value, isValue bool) {
	l.targets = l.targets[:0]
	switch opcode := l.word(); opcode {
	case "load":
		values = l.load()
	case "store":
		l.store()
	case "alloca":
		values = l.alloca()
	case "getelementptr":
		values = l.address()
	case "tail", "musttail", "notail":
		l.expectKeyword("call")
		values = l.call("call")
	case "call", "invoke", "callbr":
		values = l.call(opcode)
	case "br":
		l.branch()
	case "ret":
		l.ret()
	case "icmp", "fcmp":
		values = l.compare(opcode == "fcmp")
	case "bitcast", "zext", "sext", "trunc", "ptrtoint", "ptrtoaddr", "inttoptr", "addrspacecast",
		"sitofp", "uitofp", "fptosi", "fptoui", "fpext", "fptrunc":
		values = l.convert(opcode)
	case "phi":
		values = l.phi()
	case "select":
		values = l.choose()
	case "extractvalue", "insertvalue":
		values = l.memberValue(opcode == "insertvalue")
	case "extractelement", "insertelement":
		values = l.lane(opcode == "insertelement")
	case "shufflevector":
		values = l.shuffle()
	case "landingpad":
		values = l.landing()
	case "switch":
		l.switchOn()
	case "resume":
		l.typedOperand()
		l.end(ir.Instr{Op: ir.OpResume})
	case "unreachable":
		l.end(ir.Instr{Op: ir.OpStop})
	case "freeze":
		_, values = l.typedOperand()
	case "fneg":
		l.skipFlags()
		t, x := l.typedOperand()
		values = l.arith(ir.FMul, t, x, l.one(l.b.Int(ir.FloatBits(-1, uint8(t.bits)))))
	case "atomicrmw":
		values = l.atomicUpdate()
	case "cmpxchg":
		values = l.compareExchange()
	case "fence":
	case "va_arg":
		list := l.scalarOperand()
		l.expect(',')
		values = l.unknownValue(l.parseType(), ir.Effects, list)
	case "indirectbr":
		l.indirectBranch()
	default:
		values = l.other(opcode, named)
	}
	return values, len(values) > 0
}

// binaryOperator returns the operator of an arithmetic instruction.
func binaryOperator(opcode string) (ir.Operator, bool) {
	for op, name := range [...]string{
		ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul", ir.SDiv: "sdiv", ir.UDiv: "udiv", ir.SRem: "srem", ir.URem: "urem",
		ir.And: "and", ir.Or: "or", ir.Xor: "xor", ir.Shl: "shl", ir.LShr: "lshr", ir.AShr: "ashr",
		ir.FAdd: "fadd", ir.FSub: "fsub", ir.FMul: "fmul", ir.FDiv: "fdiv",
	} {
		if name == opcode {
			return ir.Operator(op), true
		}
	}
	return 0, false
}

func (l *lowerer) other(opcode string, named bool) []ir.Value {
	op, ok := binaryOperator(opcode)
	if !ok && opcode != "frem" {
		return l.unread(opcode, named)
	}
	l.skipFlags()
	t, x, y := l.operandPair()
	if !ok {
		return l.unknownValue(t, 0)
	}
	return l.arith(op, t, x, y)
}

func (l *lowerer) operandPair() (t *typ, x, y []ir.Value) {
	t, x = l.typedOperand()
	l.expect(',')
	return t, x, l.operand(t)
}

// unread lowers an instruction that is not known. It may do anything to the values that it
// mentions and, if it ends its block, go to any block that it mentions.
func (l *lowerer) unread(opcode string, named bool) []ir.Value {
	if opcode == "" || !isLetter(opcode[0]) || l.byteAt(l.at) == ':' {
		l.at -= len(opcode)
		l.expected("an instruction")
	}
	l.module.unread[strings.Clone(opcode)]++
	l.list = l.list[:0]
	for b := l.blanks(); b != '\n' && b != '!'; b = l.blanks() {
		switch {
		case b == '%':
			if v := l.local(l.name('%')); v.defined {
				l.list = append(l.list, v.values...)
			}
		case b == '@':
			l.list = append(l.list, l.b.Const(ir.Const{Sym: l.symbol()}))
		case l.peekWord() == "label":
			l.target()
		case b == '[' || b == '(':
			l.at++
		default:
			l.skipToken()
		}
	}
	t := l.void
	if named {
		t = l.pointer
	}
	values := l.unknownValue(t, ir.Effects, l.list...)
	if len(l.targets) > 0 || l.endsBlock() {
		l.endAnywhere()
	}
	return values
}

// endsBlock reports whether a label or the end of the function follows this line.
func (l *lowerer) endsBlock() bool {
	start := l.at
	l.skipLine()
	ends := l.space() == '}' || l.label() != ""
	l.at = start
	return ends
}

package llvm

import (
	"math"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Unoptimised IR does not say where a variable's life ends, but its debug information says which lexical block each instruction is in.

// lexicalBlocks numbers those of one function, each before the ones in it. 0 is the function itself.
type lexicalBlocks struct {
	numbers   map[int64]uint16 // by debug node
	all       []lexicalBlock
	variables map[ir.Value]uint16 // the block of each that has one
}

type lexicalBlock struct {
	parent, last uint16 // the latter is the highest number in it
	// isOutlived says that its variables are used from outside it, as they are by destructors and other clean-ups.
	isOutlived bool
}

func (b *lexicalBlocks) reset() {
	if b.numbers == nil {
		b.numbers, b.variables = map[int64]uint16{}, map[ir.Value]uint16{}
	}
	clear(b.numbers)
	clear(b.variables)
	b.all = append(b.all[:0], lexicalBlock{})
}

// lexicalBlock returns the number of a scope.
func (l *lowerer) lexicalBlock(id int64) uint16 {
	b := &l.lexical
	number, ok := b.numbers[id]
	if ok || l.fn.Library || l.optimised {
		return number
	}
	if n := l.node(id); strings.Contains(string(n), "!DILexicalBlock") {
		l.nest()
		number = l.lexicalBlock(n.ref("scope:"))
		l.depth--
		if strings.Contains(string(n), "!DILexicalBlock(") && len(b.all) <= math.MaxUint16 {
			b.all, number = append(b.all, lexicalBlock{parent: number}), uint16(len(b.all))
			for in := number; in != 0; in = b.all[in].parent {
				b.all[in].last = number
			}
		}
	}
	b.numbers[id] = number
	return number
}

// boundLives says of each variable in which blocks it lives.
func (l *lowerer) boundLives() {
	b, f := &l.lexical, l.b.Func()
	for v := 1; v < len(f.Instrs) && len(b.variables) > 0; v++ {
		here := f.Places[f.Instrs[v].Pos].Block
		f.Operands(&f.Instrs[v], func(operand *ir.Value) {
			if *operand > 0 && f.Def(*operand).Op == ir.OpAlloc {
				in := b.variables[*operand]
				b.all[in].isOutlived = b.all[in].isOutlived || here < in || here > b.all[in].last
			}
		})
	}
	for v := range ir.Value(len(f.Instrs) * min(len(b.variables), 1)) {
		if in := b.variables[v]; in != 0 && !b.all[in].isOutlived {
			f.Def(v).B = l.b.Int(ir.LexicalRange(in, b.all[in].last))
		}
	}
}

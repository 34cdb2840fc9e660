package witness

import "github.com/pegaa/pegaa/frontend/ir"

// arguments makes the values that the search starts with.
func (r *run) arguments(s *state) []value {
	f, fn := r.prog.Symbols[r.start].Func, r.facts.Function(r.start)
	isEntry := r.isMain || r.root != 0 && len(fn.Callers()) == 0 && r.prog.Symbols[r.start].Exported
	args := make([]value, len(f.Params))
	for i, p := range f.Params {
		g, bits := contextual, f.Instrs[i+1].Bits
		if r.isMain || isEntry && (p.Scalar || p.Text > 0 || p.Shape.Kind != 0) {
			g = free
		}
		args[i] = r.atom(g, bits)
		sym := &r.symbols[args[i].sym]
		sym.site, sym.notNull = ir.Site{Func: r.start, Index: ir.Value(i + 1)}, p.Extent > 0
		if g == free && len(p.Choices) > 0 {
			var choices ranges
			for _, n := range p.Choices {
				choices = choices.union(only(ir.Wrap(n, bits)))
			}
			r.assume(s, args[i], bits, choices)
		}
	}
	for i, p := range f.Params {
		if isEntry {
			r.giveShape(s, args, i, p.Shape)
		}
	}
	// A count that comes with an array of strings is a command line, and includes the program's name.
	if len(args) > 0 && f.Instrs[1].Bits == 32 && (r.isMain || isEntry && f.Param(1).Text == 2) {
		r.argc = args[0]
		if r.symbols[r.argc.sym].lo, r.symbols[r.argc.sym].hi = 1, maxArguments; len(args) > 1 {
			r.argv, r.symbols[args[1].sym].notNull = args[1], true
		}
	}
	return args
}

const maxArguments = 1 << 20

// giveShape ties together the words that argument i passes its input in.
func (r *run) giveShape(s *state, args []value, i int, shape ir.Shape) {
	if shape.Kind <= ir.Flat {
		return
	}
	if shape.Kind == ir.Measure {
		r.symbols[args[shape.Bytes].sym].notNull = true
		args[i] = r.restOfInput(s, args[shape.Bytes]).size
		return
	}
	start, word := r.atom(free, r.prog.PointerBits), r.prog.WordSize()
	r.symbols[start.sym].site, r.symbols[start.sym].notNull = r.symbols[args[i].sym].site, true
	words := []value{start, start}
	if shape.Kind == ir.View {
		words[1-shape.Bytes] = r.restOfInput(s, start).size
	} else {
		count := r.atom(free, r.prog.PointerBits)
		sym := &r.symbols[count.sym]
		sym.lo, sym.hi, sym.site = 0, maxLength, r.symbols[start.sym].site
		end := r.element(s, start, count, shape.Stride)
		words = []value{start, end, end}
	}
	// As an object of its own it is known to lie apart from the other arguments.
	args[i] = r.allocate(0)
	for k, v := range words {
		r.store(s, value{sym: args[i].sym, off: int64(k) * word}, v, word, wordCell, 0)
	}
}

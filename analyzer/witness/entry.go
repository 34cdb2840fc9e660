package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// arguments makes the values that the search starts with.
func (r *run) arguments(s *state) []value {
	f, fn := r.prog.Symbols[r.start].Func, r.facts.Function(r.start)
	isCalled := slices.ContainsFunc(fn.Callers(), func(call ir.Site) bool { return f.IsTest || !r.prog.Symbols[call.Func].Func.IsTest })
	r.isEntry = r.isMain || r.root != 0 && (!isCalled || f.IsPublic) && r.prog.Symbols[r.start].Exported
	args := make([]value, len(f.Params))
	for i, p := range f.Params {
		g, bits := contextual, f.Instrs[i+1].Bits
		if r.isMain || r.isEntry && (p.Scalar || p.Text > 0 || p.Shape.Kind != 0) {
			g = free
		}
		args[i] = r.atom(g, bits)
		sym := &r.symbols[args[i].sym]
		sym.site, sym.notNull = ir.Site{Func: r.start, Index: ir.Value(i + 1)}, p.Extent > 0
		if g == free {
			r.restrict(s, args[i], p.Choices, f.Instrs[i+1].Flags&ir.Pointer != 0)
		}
	}
	for i, p := range f.Params {
		if r.isEntry {
			r.giveShape(s, args, i, p.Shape)
		}
	}
	// A count that comes with an array of strings is a command line, and includes the program's name.
	if len(args) > 0 && !r.prog.Managed && f.Instrs[1].Bits == 32 && (r.isMain || r.isEntry && f.Param(1).Text == 2) {
		r.argc = args[0]
		if r.symbols[r.argc.sym].lo, r.symbols[r.argc.sym].hi = 1, maxArguments; len(args) > 1 {
			r.argv, r.symbols[args[1].sym].notNull = args[1], true
		}
	}
	return args
}

const maxArguments = 1 << 20

// maxAddress is beyond any address. A pointer from outside is below it, so a field of one is not null.
const maxAddress = 1 << 56

// restrict confines an input to the values that its type has.
func (r *run) restrict(s *state, input value, choices []int64, isPointer bool) {
	sym := &r.symbols[input.sym]
	if isPointer && sym.bits == 64 {
		sym.lo, sym.hi = 0, maxAddress
	}
	var set ranges
	for _, n := range choices {
		set = set.union(only(ir.Wrap(n, sym.bits)))
	}
	if len(set) == 1 {
		sym.lo, sym.hi = set[0].lo, set[0].hi
	} else if set != nil {
		r.assume(s, input, sym.bits, set)
	}
}

// inputFields returns cells of input for the fields of a struct that lie from one offset to another.
func (r *run) inputFields(s *state, site ir.Site, fields []ir.Field, from, to int64) (cells []cell) {
	for i := range fields {
		field := &fields[i]
		if field.Off < from || field.Off+field.Size > to {
			continue
		}
		c := cell{off: field.Off - from, end: field.Off - from + field.Size, val: r.atom(free, uint8(8*min(field.Size, r.prog.WordSize())))}
		if field.Kind == ir.StringField {
			c.kind = fillCell
		}
		r.symbols[c.val.sym].site, r.symbols[c.val.sym].field = site, field
		r.restrict(s, c.val, field.Choices, field.Kind == ir.TextField)
		cells = append(cells, c)
	}
	return cells
}

// giveShape ties together the words that argument i passes its input in.
func (r *run) giveShape(s *state, args []value, i int, shape ir.Shape) {
	site, bits := r.symbols[args[i].sym].site, r.symbols[args[i].sym].bits
	switch shape.Kind {
	case 0, ir.Flat:
		return
	case ir.Count:
		if r.prog.Symbols[r.start].Func.Param(i-1).Shape.Kind == ir.Count { // the room, which is just enough
			args[i] = args[i-1]
		}
		r.symbols[args[i].sym].lo, r.symbols[args[i].sym].hi = 0, maxLength
		return
	case ir.Struct:
		args[i] = r.allocate(0)
		r.write(s, args[i], vast, 0, r.inputFields(s, site, shape.Fields, 0, vast)...)
		return
	case ir.Piece:
		holder := r.allocate(0)
		r.write(s, holder, vast, 0, r.inputFields(s, site, shape.Fields, shape.Stride, shape.Stride+int64(bits/8))...)
		args[i] = r.load(s, holder, bits, 0)
		return
	case ir.Measure:
		r.symbols[args[shape.Bytes].sym].notNull = true
		args[i] = r.restOfInput(s, args[shape.Bytes]).size
		return
	}
	start, word := r.atom(free, r.prog.PointerBits), r.prog.WordSize()
	r.symbols[start.sym].site, r.symbols[start.sym].notNull = site, true
	r.restrict(s, start, nil, true)
	words := []value{start, start}
	if shape.Kind == ir.View {
		words[1-shape.Bytes] = r.restOfInput(s, start).size
	} else {
		count := r.atom(free, r.prog.PointerBits)
		sym := &r.symbols[count.sym]
		sym.lo, sym.hi, sym.site = 0, maxLength, site
		end := r.element(s, start, count, shape.Stride)
		words = []value{start, end, end}
	}
	// As an object of its own it is known to lie apart from the other arguments.
	args[i] = r.allocate(0)
	for k, v := range words {
		r.store(s, value{sym: args[i].sym, off: int64(k) * word}, v, word, wordCell, 0)
	}
}

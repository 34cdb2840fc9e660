package symex

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// arguments makes the values that the search starts with.
func (r *Run) arguments(s *State) []Value {
	f, fn := r.Prog.Symbols[r.Start].Func, r.Facts.Function(r.Start)
	isCalled := slices.ContainsFunc(fn.Callers(), func(call ir.Site) bool { return f.IsTest || !r.Prog.Symbols[call.Func].Func.IsTest })
	r.IsEntry = r.IsMain || r.root != 0 && (!isCalled || f.IsPublic) && r.Prog.Symbols[r.Start].Exported
	args := make([]Value, len(f.Params))
	for i, p := range f.Params {
		g, bits := Contextual, f.Instrs[i+1].Bits
		if r.IsMain || r.IsEntry && (p.Scalar || p.Text > 0 || p.Shape.Kind != 0) {
			g = Free
		}
		args[i] = r.Atom(g, bits)
		sym := &r.Symbols[args[i].Sym]
		sym.Site, sym.NotNull = ir.Site{Func: r.Start, Index: ir.Value(i + 1)}, p.Extent > 0
		if g == Free {
			r.restrict(s, args[i], p.Choices, f.Instrs[i+1].Flags&ir.Pointer != 0 || p.IsSize)
		}
	}
	for i, p := range f.Params {
		if r.IsEntry {
			r.giveShape(s, args, i, p.Shape)
		}
		if original := args[i]; p.Private && !r.isSummarising {
			args[i] = r.Allocate(0)
			r.Write(s, args[i], Vast, 0, Cell{End: Vast, Val: original, Kind: FillCell})
		}
	}
	r.args = args
	for _, begin := range r.Hooks.Begin {
		begin(s, args)
	}
	return args
}

// maxAddress is beyond any address. A pointer from outside is below it, so a field of one is not null,
// and so is a size, which therefore does not wrap round when one is added.
const maxAddress = 1 << 56

// restrict confines an input to the values that its type has.
func (r *Run) restrict(s *State, input Value, choices []int64, isWithinMemory bool) {
	sym := &r.Symbols[input.Sym]
	if isWithinMemory && sym.Bits == 64 {
		sym.Lo, sym.Hi = 0, maxAddress
	}
	var set Ranges
	for _, n := range choices {
		set = set.union(only(ir.Wrap(n, sym.Bits)))
	}
	if len(set) == 1 {
		sym.Lo, sym.Hi = set[0].Lo, set[0].Hi
	} else if set != nil {
		r.Assume(s, input, sym.Bits, set)
	}
}

// inputFields returns cells of input for the fields of a struct that lie from one offset to another.
func (r *Run) inputFields(s *State, site ir.Site, fields []ir.Field, from, to int64) (cells []Cell) {
	for i := range fields {
		field := &fields[i]
		if field.Off < from || field.Off+field.Size > to {
			continue
		}
		c := Cell{Off: field.Off - from, End: field.Off - from + field.Size, Val: r.Atom(Free, uint8(8*min(field.Size, r.Prog.WordSize())))}
		if field.Kind == ir.StringField {
			c.Kind = FillCell
		}
		r.Symbols[c.Val.Sym].Site, r.Symbols[c.Val.Sym].field = site, field
		r.restrict(s, c.Val, field.Choices, field.Kind == ir.TextField)
		cells = append(cells, c)
	}
	return cells
}

// giveShape ties together the words that argument i passes its input in.
func (r *Run) giveShape(s *State, args []Value, i int, shape ir.Shape) {
	site, bits := r.Symbols[args[i].Sym].Site, r.Symbols[args[i].Sym].Bits
	switch shape.Kind {
	case 0, ir.Flat:
		return
	case ir.Count:
		if r.Prog.Symbols[r.Start].Func.Param(i-1).Shape.Kind == ir.Count { // the room, which is just enough
			args[i] = args[i-1]
		}
		r.Symbols[args[i].Sym].Lo, r.Symbols[args[i].Sym].Hi = 0, MaxLength
		return
	case ir.Struct:
		args[i] = r.Allocate(0)
		r.Write(s, args[i], Vast, 0, r.inputFields(s, site, shape.Fields, 0, Vast)...)
		return
	case ir.Piece:
		holder := r.Allocate(0)
		r.Write(s, holder, Vast, 0, r.inputFields(s, site, shape.Fields, shape.Stride, shape.Stride+int64(bits/8))...)
		args[i] = r.Load(s, holder, bits, 0)
		return
	case ir.Measure:
		r.Symbols[args[shape.Bytes].Sym].NotNull = true
		args[i] = r.RestOfInput(s, args[shape.Bytes]).Size
		return
	}
	start, word := r.Atom(Free, r.Prog.PointerBits), r.Prog.WordSize()
	r.Symbols[start.Sym].Site, r.Symbols[start.Sym].NotNull = site, true
	r.restrict(s, start, nil, true)
	words := []Value{start, start}
	if shape.Kind == ir.View {
		words[1-shape.Bytes] = r.RestOfInput(s, start).Size
	} else {
		count := r.Atom(Free, r.Prog.PointerBits)
		sym := &r.Symbols[count.Sym]
		sym.Lo, sym.Hi, sym.Site = 0, MaxLength, site
		end := r.Element(s, start, count, shape.Stride)
		words = []Value{start, end, end}
	}
	// As an object of its own it is known to lie apart from the other arguments.
	args[i] = r.Allocate(0)
	for k, v := range words {
		r.Store(s, Value{Sym: args[i].Sym, Off: int64(k) * word}, v, word, WordCell, 0)
	}
}

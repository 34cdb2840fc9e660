package golang

import (
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

func (b *body) instruction(instr ssa.Instruction) {
	switch in := instr.(type) {
	case ssa.Value:
		b.values[in] = b.expression(in)
	case *ssa.Store:
		address, flags := b.accessed(in.Addr, in.Pos())
		first := len(b.b.Func().Instrs)
		b.store(address, in.Val.Type(), b.value(in.Val), flags)
		b.nameStores(first, in.Addr)
	case *ssa.MapUpdate:
		b.mapUpdate(in)
	case *ssa.Send:
		b.send(in.Chan, in.X, b.int(1))
	case *ssa.Go:
		b.call(in.Common(), b.operands(in.Common()), ir.Spawns)
	case *ssa.Defer:
		b.register(in)
	case *ssa.RunDefers:
		b.runDefers()
	case *ssa.DebugRef:
		b.nameMention(in)
	case *ssa.Jump:
		b.jump(b.blocks[in.Block().Succs[0].Index])
	case *ssa.If:
		b.end(ir.OpBranch, b.one(in.Cond), []ir.BlockID{b.blocks[in.Block().Succs[0].Index], b.blocks[in.Block().Succs[1].Index]})
	case *ssa.Return:
		var results []ir.Value
		for _, result := range in.Results {
			results = append(results, b.value(result)...)
		}
		b.end(ir.OpReturn, ir.None, nil, results...)
	case *ssa.Panic:
		b.panicWith(b.one(in.X))
		b.end(ir.OpStop, ir.None, nil)
	default:
		b.unit.Unread[fmt.Sprintf("%T", in)]++
		b.disturb()
	}
}

func (b *body) expression(v ssa.Value) []ir.Value {
	one := func(v ir.Value) []ir.Value { return []ir.Value{v} }
	switch v := v.(type) {
	case *ssa.Alloc:
		return one(b.variable(v))
	case *ssa.Phi:
		return b.fetch(b.locals[v], b.scalars(v.Type()))
	case *ssa.Call:
		return b.call(v.Common(), b.operands(v.Common()), 0)
	case *ssa.BinOp:
		return b.binary(v)
	case *ssa.UnOp:
		return b.unary(v)
	case *ssa.ChangeType:
		return b.value(v.X)
	case *ssa.ChangeInterface:
		return b.value(v.X)
	case *ssa.Convert:
		return b.convert(v.X, v.Type())
	case *ssa.MultiConvert:
		return b.convert(v.X, v.Type())
	case *ssa.SliceToArrayPointer:
		return one(b.one(v.X))
	case *ssa.MakeInterface:
		return one(b.box(v.X.Type(), b.value(v.X)))
	case *ssa.TypeAssert:
		return b.assertion(v)
	case *ssa.MakeClosure:
		return one(b.makeClosure(v))
	case *ssa.MakeMap:
		return one(b.allocate(ir.SlotsStart+b.slotSize(v.Type()), true))
	case *ssa.MakeChan:
		return one(b.makeChannel(v))
	case *ssa.MakeSlice:
		return b.makeSlice(v)
	case *ssa.Slice:
		return b.slice(v)
	case *ssa.FieldAddr:
		base, _ := b.accessed(v.X, v.Pos())
		l := b.layout(elementOf(v.X.Type()))
		return one(b.addressOf(base, l.fieldAt(v.Field)))
	case *ssa.Field:
		return b.field(b.value(v.X), v.X.Type(), v.Field)
	case *ssa.IndexAddr:
		return one(b.elementAddress(v))
	case *ssa.Index:
		return b.elementValue(v)
	case *ssa.Lookup:
		return b.lookup(v)
	case *ssa.Range:
		b.keep(b.locals[v], []Scalar{number}, one(b.int(0)))
		return nil
	case *ssa.Next:
		return b.next(v)
	case *ssa.Select:
		return b.selectCase(v)
	case *ssa.Extract:
		tuple, from := v.Tuple.Type().(*types.Tuple), 0
		for i := range v.Index {
			from += len(b.layout(tuple.At(i).Type()).scalars())
		}
		return b.value(v.Tuple)[from:][:len(b.layout(tuple.At(v.Index).Type()).scalars())]
	}
	b.unit.Unread[fmt.Sprintf("%T", v)]++
	b.disturb()
	return b.unknown(b.scalars(v.Type()))
}

// variable returns the address of a new variable.
func (b *body) variable(v *ssa.Alloc) ir.Value {
	t := elementOf(v.Type())
	l := b.layout(t)
	if v.Heap || l.isLarge {
		address := b.allocate(l.stride(), true)
		if b.KeepNames {
			b.nameAddress(v.Comment, address, t)
		}
		return address
	}
	address := b.emit(ir.OpAlloc, pointer, ir.Instr{A: b.int(l.stride())})
	if b.KeepNames {
		b.b.Func().Instrs[address].Aux = b.declare(v.Comment, b.sourceType(t))
	}
	b.store(address, t, b.zero(t), ir.Safe)
	return address
}

// accessed returns a pointer that is being dereferenced, once that has been checked.
func (b *body) accessed(v ssa.Value, pos token.Pos) (ir.Value, ir.Flags) {
	switch v.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FieldAddr, *ssa.IndexAddr:
	case *ssa.FreeVar:
		if b.fn.Parent() == nil { // the receiver of a method value
			b.use(b.one(v), 0)
		}
	default:
		if spellsNil(b.subject[pos]) {
			b.stop()
		}
		b.use(b.one(v), b.nameAt(v, b.subject[pos]))
	}
	return b.one(v), ir.Safe
}

func (b *body) unary(v *ssa.UnOp) []ir.Value {
	switch {
	case v.Op == token.MUL:
		return b.dereference(v)
	case v.Op == token.ARROW:
		values, ok := b.receive(v.X, b.int(1))
		if v.CommaOk {
			return append(values, ok)
		}
		return values
	case v.Op == token.NOT:
		return []ir.Value{b.not(b.one(v.X))}
	case is(v.Type(), types.IsComplex):
		return b.unknown(b.scalars(v.Type()))
	}
	op, from := ir.Sub, b.int(0)
	if v.Op == token.XOR {
		from = b.int(-1)
	} else if is(v.Type(), types.IsFloat) {
		op = ir.FSub
	}
	return []ir.Value{b.arith(op, from, b.one(v.X), b.scalars(v.Type())[0].Bits)}
}

func (b *body) dereference(v *ssa.UnOp) []ir.Value {
	if _, isArray := v.Type().Underlying().(*types.Array); isArray && len(*v.Referrers()) == 0 { // as in a range over its indexes
		return nil
	}
	address, flags := b.accessed(v.X, v.Pos())
	values := b.load(address, v.Type(), flags)
	switch g, _ := v.X.(*ssa.Global); {
	case g == nil:
	case g.String() == "os.Args": // it has the program's name
		b.assume(b.arith(ir.ULt, b.arith(ir.Sub, values[1], b.int(1), wordBits), b.int(1<<20), wordBits))
		values[2] = values[1]
	case types.Identical(v.Type(), errorType) && isPlainSentinel(g) && g.Pkg != b.Package:
		return b.standIn("Sentinel", []Scalar{pointer}, address)
	case types.Identical(v.Type(), errorType) && isSentinel(g.Name()):
		b.assume(b.arith(ir.Ne, values[0], ir.Null, wordBits))
	}
	return values
}

// field returns a field of a struct value.
func (b *body) field(values []ir.Value, t types.Type, i int) []ir.Value {
	fields, l := t.Underlying().(*types.Struct), b.layout(t)
	if l.isLarge {
		return b.load(b.addressOf(values[0], l.fieldAt(i)), fields.Field(i).Type(), ir.Safe)
	}
	for k := range i {
		values = values[len(b.layout(fields.Field(k).Type()).leaves):]
	}
	n := len(b.layout(fields.Field(i).Type()).leaves)
	return values[:n:n]
}

func (b *body) checkIndex(index, length ir.Value) {
	if !index.IsConst() || !length.IsConst() {
		b.checkBound(ir.ULt, index, length)
	}
}

func (b *body) checkBound(op ir.Operator, index, length ir.Value) {
	b.builtIn("inBounds", nil, b.arith(op, index, length, wordBits), index, length)
}

func (b *body) elementAddress(v *ssa.IndexAddr) ir.Value {
	x, index := b.value(v.X), b.index(v.Index)
	if array, ok := elementOf(v.X.Type()).Underlying().(*types.Array); ok && len(x) == 1 {
		b.accessed(v.X, v.Pos())
		b.checkIndex(index, b.int(array.Len()))
	} else {
		b.checkIndex(index, x[1])
	}
	return b.element(x[0], index, elementOf(v.Type()))
}

func (b *body) elementValue(v *ssa.Index) []ir.Value {
	x, index := b.value(v.X), b.index(v.Index)
	array, ok := v.X.Type().Underlying().(*types.Array)
	if !ok {
		b.checkIndex(index, b.length(v.X))
		return b.builtIn("byteAt", []Scalar{{Bits: 8}}, x[0], index)
	}
	b.checkIndex(index, b.int(array.Len()))
	if l := b.layout(array); !l.isLarge {
		duplicate := b.emit(ir.OpAlloc, pointer, ir.Instr{A: b.int(l.stride())})
		b.store(duplicate, array, x, ir.Safe)
		x = []ir.Value{duplicate}
	}
	return b.load(b.element(x[0], index, v.Type()), v.Type(), ir.Safe)
}

func (b *body) makeSlice(v *ssa.MakeSlice) []ir.Value {
	length, room := b.index(v.Len), b.index(v.Cap)
	b.assume(b.arith(ir.SLe, b.int(0), length, wordBits))
	return []ir.Value{b.builtIn("zeroed", []Scalar{pointer}, room, b.int(b.layout(elementOf(v.Type())).stride()))[0], length, room}
}

func (b *body) slice(v *ssa.Slice) []ir.Value {
	x, isString := b.value(v.X), is(v.Type(), types.IsString)
	if array, ok := elementOf(v.X.Type()).Underlying().(*types.Array); ok && len(x) == 1 {
		b.accessed(v.X, v.Pos())
		x = []ir.Value{x[0], b.int(array.Len()), b.int(array.Len())}
	} else if isString {
		length := b.length(v.X)
		x = []ir.Value{x[0], length, length}
	}
	low, high, limit := b.int(0), x[1], x[2]
	if v.Max != nil {
		limit = b.index(v.Max)
	}
	if v.High != nil {
		high = b.index(v.High)
		b.checkBound(ir.ULe, high, limit)
	}
	if v.Low != nil {
		low = b.index(v.Low)
		b.checkBound(ir.ULe, low, high)
	}
	switch {
	case isString:
		return b.builtIn("part", []Scalar{number}, x[0], low, high)
	case v.Low == nil:
		return []ir.Value{x[0], high, limit}
	}
	return []ir.Value{b.element(x[0], low, elementOf(v.Type())), b.arith(ir.Sub, high, low, wordBits), b.arith(ir.Sub, limit, low, wordBits)}
}

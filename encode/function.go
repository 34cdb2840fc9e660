package encode

import "github.com/pegaa/pegaa/frontend/ir"

// nodeFor returns a new node if in makes a value that is wide enough to be a pointer.
func (e *encoder) nodeFor(in *ir.Instr) node {
	if !e.holdsPointer(in) {
		return noNode
	}
	return e.engine.NewNode()
}

func (e *encoder) holdsPointer(in *ir.Instr) bool {
	return in.Flags&ir.Pointer != 0 || in.Bits == e.prog.PointerBits && in.Flags&ir.Float == 0 && !e.prog.Managed
}

// A body encodes the instructions of one function.
type body struct {
	*encoder
	fn       *clone
	f        *ir.Func
	block    ir.BlockID
	typed    []int64           // the offsets in its own object at which a constructor or a destructor has set a type so far
	passedOn map[ir.Value]bool // see isPassedOn; nil until it is needed
}

func (e *encoder) encode(fn *clone) {
	f := fn.body
	b := body{encoder: e, fn: fn, f: f}
	e.guards.Reset(f)
	for id, block := range f.Blocks {
		b.block = ir.BlockID(id)
		for v := block.Start; v < block.End; v++ {
			b.instr(v, &f.Instrs[v])
		}
	}
	for id := range f.Blocks {
		b.block = ir.BlockID(id)
		for _, edge := range f.Out(b.block) {
			for v := f.Blocks[edge.To].Start; f.Instrs[v].Op == ir.OpPhi; v++ {
				if fn.values[v] != noNode {
					e.assign(b.operand(f.List(&f.Instrs[v])[edge.Slot]), fn.values[v])
				}
			}
		}
	}
}

// value returns the node of v, wherever it is used.
func (b *body) value(v ir.Value) node {
	if v.IsConst() {
		return b.constant(b.f.Const(v))
	}
	return b.fn.values[v]
}

// operand returns the node of v as the current block sees it.
func (b *body) operand(v ir.Value) node {
	root := b.f.Root(v)
	if b.guards.NotNull(root, b.block) {
		return b.shift(b.value(v), label{kind: validFor})
	}
	return b.value(v)
}

// access records that instruction at needs a pointer that is not null, and returns its node.
func (b *body) access(at, pointer ir.Value) node {
	n := b.value(pointer)
	b.fn.addresses[at] = n
	root := b.f.Root(pointer)
	def := b.f.Def(root)
	if root > 0 && b.f.Instrs[at].Flags&ir.Safe == 0 && def.Op != ir.OpAlloc && (def.Op != ir.OpParam || b.f.Params[root-1].Extent == 0) && !b.guards.NotNull(root, b.block) {
		b.guards.Assume(root, b.block)
		if b.fn == b.fn.clones[0] {
			b.fn.unguarded = append(b.fn.unguarded, Access{at, root})
		}
	}
	return n
}

func (b *body) instr(v ir.Value, in *ir.Instr) {
	site, out := ir.Site{Func: b.fn.sym, Index: v}, &b.fn.values[v]
	switch in.Op {
	case ir.OpParam:
		*out = b.fn.params[v-1]
		if extent := b.f.Params[v-1].Extent; extent > 0 {
			*out = b.shift(*out, label{kind: validFor, off: int32(min(extent, maxOffset))})
		}
	case ir.OpNull:
		if *out = b.constant(ir.Const{Sym: ir.SymNull}); in.A != ir.None {
			*out = b.shift(b.value(in.A), label{kind: onlyNull})
		}
	case ir.OpUnset:
		*out = b.constant(ir.Const{Sym: ir.SymUnknown})
	case ir.OpAlloc:
		size, _ := b.f.Int(in.A)
		made := len(b.objects)
		*out = b.allocate(site, size, only(b.f.Classes[in.Imm]))
		b.objects[made].layout = b.f.Classes[in.Imm]
	case ir.OpOffset:
		*out = b.offset(v, in)
	case ir.OpIndex:
		if b.selectsSubobject(v) {
			*out = b.subobjects(in.A)
		} else if b.selectsField(v) {
			*out = b.elements(b.value(in.A), 1)
		} else {
			*out = b.index(in.A, in.Imm)
		}
	case ir.OpArith:
		*out = b.arith(in)
	case ir.OpLoad:
		if address := b.access(v, in.A); b.holdsPointer(in) {
			if *out = b.load(address); in.Flags&ir.Safe != 0 && b.f.Def(b.f.Root(in.A)).Op == ir.OpCast {
				*out = b.either(*out, b.shift(b.value(b.f.Root(in.A)), label{kind: onlyNull}))
			}
		}
	case ir.OpStore:
		b.storeInstr(v, in)
	case ir.OpName:
		b.value(in.A)
	case ir.OpUse:
		b.access(v, in.A)
	case ir.OpMethod:
		*out = b.method(site, in)
	case ir.OpCast:
		*out = b.cast(site, in)
	case ir.OpPhi:
		*out = b.nodeFor(in)
	case ir.OpSelect, ir.OpUnknown:
		b.merge(out, in)
	case ir.OpCall:
		b.call(site, in)
	case ir.OpLanding:
		*out = b.landing(in)
	case ir.OpReturn:
		for i, result := range b.f.List(in) {
			if n := b.operand(result); n != noNode {
				b.assign(n, b.result(b.fn, i))
			}
		}
	}
}

func (b *body) merge(out *node, in *ir.Instr) {
	for _, v := range b.f.List(in) {
		if in.Flags&ir.Effects != 0 {
			b.write(b.fn, b.value(v), unknownExtent)
			b.escape(b.value(v))
			b.fn.Foreign = true
		} else if n := b.operand(v); n != noNode && b.holdsPointer(in) {
			if *out == noNode {
				*out = b.engine.NewNode()
			}
			b.assign(n, *out)
		}
	}
}

// arith follows a pointer that is kept in an integer, to be tagged, aligned or moved to another field.
func (b *body) arith(in *ir.Instr) node {
	if !b.holdsPointer(in) {
		return noNode
	}
	switch in.Operator() {
	case ir.Sub:
		if b.f.Def(in.B).Flags&ir.Pointer == 0 {
			return b.either(b.value(in.A), b.moved(in, -1))
		}
	case ir.Add:
		return b.either(b.either(b.value(in.A), b.value(in.B)), b.moved(in, 1))
	case ir.And, ir.Or, ir.Xor:
		return b.either(b.value(in.A), b.value(in.B))
	}
	return noNode
}

// moved returns the fields that a sum leads to, if it takes an address some whole words forward or back.
func (b *body) moved(sum *ir.Instr, sign int64) node {
	n, ok := b.f.Int(sum.B)
	if !ok || n%b.word != 0 || n <= -maxOffset || n >= maxOffset || b.f.Def(sum.A).Flags&ir.Pointer == 0 {
		return noNode
	}
	return b.shift(b.value(sum.A), label{off: int32(sign * n)})
}

// either returns a node that holds what two others do.
func (e *encoder) either(x, y node) node {
	if x == noNode || y == noNode {
		return max(x, y)
	}
	both := e.engine.NewNode()
	e.assign(x, both)
	e.assign(y, both)
	return both
}

func (b *body) storeInstr(v ir.Value, in *ir.Instr) {
	address := b.access(v, in.A)
	if b.f.Def(b.f.Root(in.A)).Op != ir.OpAlloc && in.Flags&ir.Final == 0 { // a caller never sees this frame, nor an object before it is made
		b.write(b.fn, address, 1)
	}
	switch n, isInt := b.f.Int(in.B); {
	case in.Flags&ir.SetsType != 0:
		b.typeStore(in, address)
	case !b.holdsPointer(in):
	case isInt && n == 0 && b.f.Optimised:
		b.store(b.constant(ir.Const{Sym: ir.SymNull}), address)
	default:
		b.store(b.operand(in.B), address)
	}
}

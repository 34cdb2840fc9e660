package evidence

import (
	"cmp"
	"path"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Source is a kind of value that may be null, wherever the program gets one.
type Source struct {
	Kind   SourceKind
	Name   uint32 // of a field or its class; of the field that holds a map
	Class  uint32 // that has the field
	Func   ir.Sym // that gives a result; the type that is cast to; the global
	IsOpen bool   // code outside the program may set the field
	IsItem bool   // it is what such a value points to, as an element of an array of pointers
	Offset int32  // of a field in its class; which result it is
}

// A SourceKind says how such a value is got.
type SourceKind uint8

// The kinds of source.
const (
	Field      SourceKind = iota + 1
	Result                // of a function
	Status                // likewise, where a later result says whether there is one
	Cast                  // that may fail
	Allocation            // by malloc or its like, or by a function that gives null only when that does
	Element               // of a map, which may lack the key
	Parameter
	Decoded // a part of what a decoder has just filled, which its input may lack
)

func withStatus(s Source) Source {
	s.Kind = Status
	return s
}

// isNamed reports whether a source is told from others. The result of a call through some pointer is not.
func (s Source) isNamed() bool { return s.Kind != Result || s.Func != 0 || s.Name|s.Class != 0 }

// fieldAt returns the field of one of the user's classes that an address is of. A smart pointer's own fields count as its holder's.
// A global is a field of no class.
func fieldAt(f *ir.Func, address ir.Value) (field Source, object ir.Value) {
	if address.IsConst() && f.Const(address).Sym >= ir.FirstSym {
		return Source{Kind: Field, Func: f.Const(address).Sym, Offset: f.Const(address).Field}, ir.None
	}
	var inner int32
	var variant uint32 // tells apart the anonymous structs that lie over each other in a union
	for in := f.Def(address); in.Op == ir.OpOffset || in.Op == ir.OpIndex; in = f.Def(in.A) {
		if in.Op == ir.OpIndex {
			continue
		}
		switch class := f.Classes[in.Aux]; {
		case class == nil:
		case len(class.Fields) == 1:
			return Source{Kind: Field, Name: class.Fields[0].Name, Class: class.Fields[0].Struct, IsOpen: class.Fields[0].IsOpen, Offset: in.Imm + inner}, f.Root(address)
		case class.Library:
			field, variant = Source{}, 0
		case class.Name == anonymous: // all have that name, so it counts only if nothing else holds it
			variant = 31*variant + uint32(class.Size)<<8 + uint32(len(class.Scalars))
			field = cmp.Or(field, Source{Kind: Field, Name: class.Name + variant, Class: class.Name + variant, Offset: in.Imm + inner})
		case len(class.Open) == 0 || inner == 0 || variant != 0:
			return Source{Kind: Field, Name: class.Name + variant, Class: class.Name, Offset: in.Imm + inner}, f.Root(address)
		}
		inner += in.Imm
	}
	if field.Kind == 0 {
		return field, ir.None
	}
	return field, f.Root(address)
}

var anonymous = ir.ClassName("anon")

// lentBy returns the field whose address an instruction puts in a box, as for a decoder, if it does. What gets that may set it unseen.
func lentBy(f *ir.Func, in *ir.Instr) (field Source) {
	if in.Op == ir.OpStore && in.Flags&ir.Wraps != 0 && f.Def(in.B).Op == ir.OpOffset {
		field, _ = fieldAt(f, in.B)
	}
	return field
}

// An origin is an instruction that gets a value from a source.
type origin struct {
	Source
	at     ir.Value // whose value is null
	status ir.Value // that says so, if any
	owner  ir.Value // that it is got from
	call   ir.Value // that gives it, if any
}

// originOf returns where a value that is no phi comes from. Its source is zero if that is none of those.
func (c *survey) originOf(b *body, v ir.Value) origin {
	f, in := b.f, b.f.Def(v)
	switch {
	case in.Op == ir.OpCast && ir.CastKind(in.Kind) == ir.CheckedCast:
		return origin{Source: Source{Kind: Cast, Func: f.Casts[in.Imm].To}, at: v, owner: in.A}
	case in.Flags&ir.Pointer == 0:
	case in.Op == ir.OpParam && f.Params[v-1].Extent == 0 && !f.Params[v-1].IsClosure:
		return origin{Source: c.parameterOf(b, v), at: v}
	case in.Op == ir.OpCall || in.Op == ir.OpResult:
		call, k := callOf(f, v)
		return c.resultOf(b, call, k, v)
	case in.Op == ir.OpLoad:
		holder, off := f.Base(in.A)
		switch from := f.Def(holder); {
		case from.Op == ir.OpCast && in.Flags&ir.Safe != 0: // the contents of a box
			return c.originOf(b, holder)
		case c.modelOf(f, from).Effect == ir.Lookup && off == ir.SlotValue:
			m := f.List(from)[0]
			field, _ := fieldAt(f, f.Def(m).A)
			if f.Def(m).Op != ir.OpLoad {
				field = Source{}
			} else if global := f.Def(m).A; global.IsConst() {
				field.Func = f.Const(global).Sym
			}
			if field.Name == 0 && field.Func == 0 {
				field.Func = b.sym
			}
			return origin{Source: Source{Kind: Element, Name: field.Name, Func: field.Func}, at: holder, owner: m}
		case c.decoderOf(b, holder, v) != ir.None:
			return origin{Source: Source{Kind: Decoded, Func: b.sym, Offset: int32(off)}, at: v, owner: holder, call: c.decoderOf(b, holder, v)}
		case from.Op == ir.OpAlloc && off == 0 && b.filledBy[holder] > 0: // a smart pointer is returned in memory
			return c.resultOf(b, b.filledBy[holder], 0, v)
		}
		if field, object := fieldAt(f, in.A); field.Kind != 0 && f.Def(object).Op != ir.OpAlloc {
			if global := c.Prog.Symbols[field.Func].Var; field.Func != 0 && (global == nil || !global.Defined || global.Constant) {
				return origin{}
			}
			return origin{Source: field, at: v, owner: object}
		} else if array := f.Root(in.A); field.Kind == 0 && !c.Prog.Managed && array > 0 && array != in.A && !f.Places[in.Pos].Scope.Library {
			if o := c.originOf(b, array); (o.Kind == Field || o.Kind == Parameter) && !o.IsItem {
				o.IsItem, o.at = true, v
				return o
			}
		}
	}
	return origin{}
}

// parameterOf returns a parameter together with its siblings: those of the other functions that one call may run, or else
// those of the same name in the functions that its file exports.
func (c *survey) parameterOf(b *body, v ir.Value) Source {
	if name := b.f.Params[v-1].Name; c.siblings[b.sym] == 0 && name != "" && c.isExported(b) {
		return Source{Kind: Parameter, Name: ir.ClassName(name), Class: ir.ClassName(path.Base(b.f.Places[0].Scope.File))}
	}
	return Source{Kind: Parameter, Func: cmp.Or(c.siblings[b.sym], b.sym), Offset: int32(v)}
}

func (c *survey) isExported(b *body) bool {
	return b.f.IsPublic || !c.Prog.Managed && c.Prog.Symbols[b.sym].Exported
}

func (c *survey) resultOf(b *body, call ir.Value, k int, v ir.Value) origin {
	f, in := b.f, b.f.Def(call)
	callee := f.Callee(in)
	if d := c.Facts.Dynamic(ir.Site{Func: b.sym, Index: call}); d != nil {
		callee = c.firstOf(d.Targets)
	}
	if c.mayRunOut(callee) {
		return origin{Source: Source{Kind: Allocation}, at: v, call: call}
	} else if m := c.modelOf(f, in); m.Allocates() || m.Effect.GivesSlot() || m.Effect == ir.Append || m.Returns == ir.First {
		return origin{}
	}
	o := origin{Source: Source{Kind: Result, Func: callee, Offset: int32(k)}, at: v, call: call}
	if pointer := f.Def(in.A); callee == 0 && in.B != ir.None { // it goes by its method, or by the field that it is in
		o.Name, o.Class = uint32(pointer.Imm), f.Receiver(in).Name+uint32(f.Receiver(in).Descriptor)
	} else if callee == 0 && pointer.Op == ir.OpLoad {
		hook, _ := fieldAt(f, pointer.A)
		o.Name, o.Class = hook.Name, uint32(hook.Offset)
	}
	if args := f.List(in); len(args) > 0 {
		o.owner = args[min(len(args)-1, int(ir.Bool(f.Def(v).Op == ir.OpLoad)))]
	}
	if last := call + ir.Value(f.Results(call)) - 1; last > v && v >= call && c.isStatus(f, call, last) {
		o.status = last
	} else if f.Def(v).Flags&ir.Failure != 0 || !o.isNamed() {
		return origin{}
	}
	if field := c.fieldGivenBy(f.Callee(in), k); field.Kind != 0 && o.status == ir.None {
		o.Source = field
	}
	return o
}

// isStatus reports whether the last result of a call may say if the others are there. A struct of another package may just end so.
func (c *survey) isStatus(f *ir.Func, call, last ir.Value) bool {
	in, isOwn := f.Def(last), c.Facts.Function(f.Callee(f.Def(call))) != nil
	return in.Flags&ir.Failure != 0 || c.Prog.Managed && (in.Bits == 1 && (isOwn || last == call+1) || in.Flags&ir.Pointer != 0 && isOwn)
}

// mayRunOut reports whether a function is malloc or its like.
func (c *survey) mayRunOut(sym ir.Sym) bool {
	f := c.Prog.Symbols[sym].Func
	return f != nil && f.Model != nil && f.Model.Allocates() && f.Model.Family == ir.Malloc && f.Model.Returns != ir.NotNull
}

// fieldGivenBy returns the field that a getter returns, if the function is one.
func (c *survey) fieldGivenBy(sym ir.Sym, k int) (field Source) {
	f := c.Prog.Symbols[sym].Func
	if f == nil || !f.HasBody() || len(f.Instrs) > maxGetterSize {
		return field
	}
	for _, block := range f.Blocks {
		if ret := f.Def(block.End - 1); ret.Op == ir.OpBranch || ret.Op == ir.OpSwitch {
			return Source{}
		} else if ret.Op == ir.OpReturn && k < len(f.List(ret)) && f.Def(f.List(ret)[k]).Op == ir.OpLoad {
			field, _ = fieldAt(f, f.Def(f.List(ret)[k]).A)
		}
	}
	return field
}

const maxGetterSize = 24

package encode

import (
	"slices"
	"sort"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Overrides are what the program knows of the objects that a virtual call or a checked cast is
// for, whether or not any of them gets there.
type Overrides struct {
	Known   []Override
	Closed  bool // there can be no others
	ByShape bool // the static class is not known, so Known has each method that fits the call
}

// An Override is a dynamic type, with the function that a call runs for it. For a cast that is 0.
type Override struct {
	Type   ir.DynType
	Target ir.Sym
}

// An overrideKey is all that decides the Overrides of a site.
type overrideKey struct {
	signature
	isCast         bool
	isPointer      bool
	static         ir.Static
	widths         string // of the arguments; 0 for a constant
	result         uint8  // the width of the first, if it must agree
	returnsPointer bool
}

// Overrides returns what an object of unknown type may be at a virtual call or a checked cast. At a
// call through a pointer, it returns the program's functions that unknown code may have handed back,
// without types. At another site it returns nil. The site of a call is that of its OpCall.
func (f *Facts) Overrides(site ir.Site) *Overrides {
	fn, in := f.prog.At(site)
	var key overrideKey
	if in.Op == ir.OpCast && ir.CastKind(in.Kind) == ir.CheckedCast {
		if key.static.Descriptor = fn.Casts[in.Imm].From; key.static.Descriptor == 0 {
			return &Overrides{}
		}
		key.isCast = true
	} else if in.Op == ir.OpCall && isVirtual(fn, in) {
		key = overrideKey{signature: signatureOf(fn, site.Index), static: fn.Receiver(in)}
		if key.widths = argumentWidths(fn, in); key.static.Name == 0 && key.static.Descriptor == 0 {
			key.static.Name = f.accessedAs(fn, fn.Def(in.A).A, site.Index)
		}
	} else if in.Op == ir.OpCall && fn.Callee(in) == 0 {
		key = overrideKey{signature: signatureOf(fn, site.Index), isPointer: true, widths: argumentWidths(fn, in), result: in.Bits}
		key.returnsPointer = in.Flags&ir.Pointer != 0 && !f.prog.Managed
	} else {
		return nil
	}
	known, ok := f.overrides.Load(key)
	if !ok {
		known, _ = f.overrides.LoadOrStore(key, f.findOverrides(key))
	}
	return known.(*Overrides)
}

// accessedAs returns the name of a class that has dynamic types, and whose fields are selected in an
// object on every path to an instruction, or 0.
func (f *Facts) accessedAs(fn *ir.Func, object, at ir.Value) uint32 {
	b := ir.BlockID(sort.Search(len(fn.Blocks), func(b int) bool { return at < fn.Blocks[b].End }))
	for left := classSearchLength; left > 0 && at > max(object, 1); left-- {
		if at == fn.Blocks[b].Start {
			b = fn.Blocks[b].Idom
			at = fn.Blocks[b].End
		}
		at--
		if in := fn.Def(at); in.Op == ir.OpOffset && in.A == object {
			if c := fn.Classes[in.Aux]; c != nil && c.Strict && len(f.prog.Language.Complete(c.Name)) > 0 {
				return c.Name
			}
		}
	}
	return 0
}

func argumentWidths(f *ir.Func, call *ir.Instr) string {
	widths := make([]byte, 0, call.Imm)
	for _, arg := range f.List(call) {
		widths = append(widths, f.Def(arg).Bits)
	}
	return string(widths)
}

func (f *Facts) findOverrides(key overrideKey) *Overrides {
	if key.isPointer {
		return f.findCallbacks(key)
	}
	types, closed := f.prog.Language.Subtypes(key.static)
	o := &Overrides{Closed: closed, ByShape: key.static.Name == 0 && key.static.Descriptor == 0}
	for _, t := range types {
		if key.isCast {
			o.Known = append(o.Known, Override{Type: t})
		} else if target := f.prog.Language.Method(t, int64(key.selector)); target != 0 && key.fits(f.prog.Symbols[target].Func) {
			o.Known = append(o.Known, Override{t, target})
		}
	}
	return o
}

func (f *Facts) findCallbacks(key overrideKey) *Overrides {
	o := &Overrides{ByShape: true}
	for _, sym := range f.callbacks {
		if target := f.prog.Symbols[sym].Func; target.HasBody() && (hasArity(target, key.args) || f.prog.Managed && len(target.Params) < key.args) && key.hasWidths(target) {
			o.Known = append(o.Known, Override{Target: sym})
		}
	}
	return o
}

// fits reports whether a method has the signature that a call needs.
func (key *overrideKey) fits(f *ir.Func) bool {
	if f.Model != nil && (f.Model.Effect == ir.PureVirtual || f.Model.Effect == ir.Exit) {
		return false
	}
	if len(f.Params) == 0 { // only its name is declared
		return true
	}
	if len(f.Params) > key.args || len(f.Params) < key.args && !f.Variadic || f.Params[0].Output != (key.object > 0) {
		return false
	}
	if size := f.Param(max(key.object, 0)).Extent; size > 0 && size < int64(key.static.Size) {
		return false
	}
	return !f.HasBody() || key.hasWidths(f)
}

// hasWidths reports whether the parameters and the results of a body are those of a call.
func (key *overrideKey) hasWidths(f *ir.Func) bool {
	for i := range f.Params {
		if width := key.widths[i]; width != 0 && width != f.Instrs[i+1].Bits {
			return false
		}
	}
	i := slices.IndexFunc(f.Blocks, func(b ir.Block) bool { return f.Instrs[b.End-1].Op == ir.OpReturn })
	if i < 0 {
		return true
	}
	results := f.List(&f.Instrs[f.Blocks[i].End-1])
	if len(results) != key.results || key.result == 0 {
		return len(results) == key.results
	}
	if results[0].IsConst() { // a number has no width of its own, but it is no pointer
		_, isNumber := f.Int(results[0])
		return !isNumber || !key.returnsPointer
	}
	return f.Def(results[0]).Bits == key.result
}

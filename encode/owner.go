package encode

import "github.com/pegaa/pegaa/frontend/ir"

// An owner is the field or the variable that a library's container or smart pointer belongs to. The
// library's functions are cloned for each, so two containers mix only if the user's code mixes them.
type owner struct {
	class uint32 // the name of the class that has the field, or 0
	off   int32
	value ir.Site // otherwise a value of a function; for a global, Func is its symbol and Index is 0
}

// ownerAt returns the owner of the object that a call of a library function works on.
func (e *encoder) ownerAt(c *call) owner {
	if c.caller.owner != (owner{}) {
		return c.caller.owner
	}
	f, v := c.caller.body, c.site.Index
	for !v.IsConst() {
		next := ir.None
		switch in := f.Def(v); in.Op {
		case ir.OpOffset:
			if class := f.Classes[in.Aux]; class != nil && !class.Library {
				return owner{class: class.Name, off: in.Imm}
			}
			next = in.A
		case ir.OpIndex, ir.OpLoad:
			next = in.A
		case ir.OpCall: // an element has the owner of its container
			if callee := e.prog.Symbols[f.Callee(in)].Func; callee != nil && callee.Library {
				next = receiverOf(f, in, callee)
			}
		}
		if next == ir.None || next.IsConst() && !f.Const(next).IsAddress() {
			return owner{value: ir.Site{Func: c.site.Func, Index: v}}
		}
		v = next
	}
	return owner{off: f.Const(v).Field, value: ir.Site{Func: f.Const(v).Sym}}
}

// receiverOf returns the first pointer that a call passes, besides the room for its result, or None.
func receiverOf(f *ir.Func, call *ir.Instr, callee *ir.Func) ir.Value {
	for i, arg := range f.List(call) {
		if !callee.Param(i).Output && (f.Def(arg).Flags&ir.Pointer != 0 || arg.IsConst() && f.Const(arg).IsAddress()) {
			return arg
		}
	}
	return ir.None
}

// findContainers returns the names of the classes that look alike whatever they hold: the library's, and the
// user's templates that have room for no more than a smart pointer.
func findContainers(prog *ir.Program) map[uint32]bool {
	names := map[uint32]bool{}
	for _, s := range prog.Symbols {
		for i := 0; s.Func != nil && i < len(s.Func.Classes); i++ {
			if c := s.Func.Classes[i]; c != nil && (c.Library || c.IsInstance && c.Size <= 2*prog.WordSize()) {
				names[c.Name] = true
			}
		}
	}
	return names
}

// An outsideKey says which outside objects are taken as one.
type outsideKey struct {
	class *ir.Class
	owner location // only for a container
}

// outsideOf returns the object that stands for what an outside pointer leads to, given its class. That is one for
// all objects of a user's class. Containers are told apart by the parameter, the result or the field that owns them.
func (e *encoder) outsideOf(c *ir.Class, pointee location) int32 {
	key := outsideKey{class: c}
	if e.containers[c.Name] {
		key.owner = pointee
	}
	id, ok := e.outsideObjects[key]
	if !ok {
		id = e.newObject(object{outside: true, owner: key.owner, size: c.Size, classes: only(c)})
		e.outsideObjects[key] = id
	}
	return id
}

// A member is a container at an offset in an object.
type member struct {
	object int32
	off    int64
}

// outsideAt returns what a field of an outside object holds at first. All pointers of one container lead to the same nodes.
func (e *encoder) outsideAt(field location) location {
	id, off := e.locations[field].object, int64(e.locations[field].off)
	obj := &e.objects[id]
	if obj.owner != 0 {
		return obj.owner
	}
	for _, known := range obj.classes {
		for _, part := range known.class.Parts { // outer ones come first
			if off >= part.Off && off < part.Off+int64(part.Size) && e.containers[part.Name] {
				key := member{id, part.Off}
				if e.memberOwners[key] == 0 {
					e.memberOwners[key] = e.newOutside()
				}
				return e.memberOwners[key]
			}
		}
	}
	return e.newOutside()
}

// maxOwnedSize bounds the instructions that one call of a library function may have cloned.
const maxOwnedSize = 3000

// A libraryUse says what a library function does together with the library functions that it calls.
type libraryUse struct {
	stores  bool // a pointer, outside its own frame
	returns bool // a pointer
	size    int  // of what must be cloned with it
}

// movesPointers reports whether a library function would pass pointers from one caller to another,
// and is small enough to be cloned.
func (e *encoder) movesPointers(sym ir.Sym) bool {
	use := e.libraryUse(sym)
	return (use.stores || use.returns) && use.size <= maxOwnedSize
}

func (e *encoder) libraryUse(sym ir.Sym) libraryUse {
	f := e.prog.Symbols[sym].Func
	if f == nil || !f.Library || !f.HasBody() || f.Optimised || e.prog.Managed {
		return libraryUse{}
	}
	use, ok := e.libraryUses[sym]
	if ok {
		return use
	}
	e.libraryUses[sym] = use // in case it calls itself
	use.size = len(f.Instrs)
	counted := map[ir.Sym]bool{}
	for i := range f.Instrs {
		switch in := &f.Instrs[i]; in.Op {
		case ir.OpStore:
			use.stores = use.stores || in.Flags&ir.Pointer != 0 && !in.B.IsConst() && f.Def(in.B).Op != ir.OpNull && f.Def(f.Root(in.A)).Op != ir.OpAlloc
		case ir.OpReturn:
			for _, v := range f.List(in) {
				use.returns = use.returns || f.Def(v).Flags&ir.Pointer != 0
			}
		case ir.OpCall:
			callee := f.Callee(in)
			if m := ir.ModelFor(e.prog.Symbols[callee].Func, len(f.List(in))); m != nil {
				use.stores = use.stores || m.Effect == ir.Move && f.Def(f.Root(f.List(in)[0])).Op != ir.OpAlloc
			} else if use.stores = use.stores || e.libraryUse(callee).stores; e.movesPointers(callee) && !counted[callee] {
				counted[callee], use.size = true, use.size+e.libraryUse(callee).size
			}
		}
	}
	e.libraryUses[sym] = use
	return use
}

package encode

import (
	"github.com/pegaa/pegaa/frontend/ir"
)

type locationKind uint8

const (
	nullLocation    locationKind = iota
	failedLocation               // the null that a checked cast yields
	codeLocation                 // a function
	textLocation                 // a constant without pointers, such as a string
	fieldLocation                // a word of an object
	outsideLocation              // something of no known class that the program did not make
	shadowLocation               // its cell holds the dynamic types of another location
	typeLocation                 // a dynamic type
)

// A locationInfo says what a location stands for.
type locationInfo struct {
	kind   locationKind
	exact  bool     // it is outside the program, but its type is known
	object int32    // of a field or of something outside
	off    int32    // of a field
	shadow location // 0 until it is needed
	index  int32    // into Facts.casts or Facts.types; the ir.Sym of a function
}

// An object is all that one instruction allocates, a global, or all outside objects of a class.
type object struct {
	site      ir.Site // of the allocation; for a global, Func is its symbol and Index is 0
	size      int64   // 0 if it varies
	period    int64   // if not 0, offsets that differ by a multiple of it are one
	outside   bool
	owner     location      // of an outside container or a part of one: the outside pointer that leads to it
	fieldName uint32        // the name of the shared field that it is, or 0
	layout    *ir.Class     // of a variable, or of its elements
	classes   []placedClass // what is known to be in it
	fields    []location    // by word; 0 where none is needed yet
	count     int32

	isLocal     bool
	isHeap      bool
	isMerged    bool // its only field is a location of Facts.merged
	isTypeBased bool
	puns        []placedClass // the structs of C that it is believed to be taken for
	listeners   []listener
}

// A listener hears of each field of an object from some offset on.
type listener struct {
	from, to int32
	hear     func(field location, distance int32)
}

// Bounds on fields. They keep a pointer that steps through memory from making locations for ever.
const (
	maxFields      = 256     // of one object; further ones share its first
	maxOffset      = 1 << 16 // offsets wrap around here
	maxVaryingSize = 512     // and here, in an object whose size is not known
)

func (e *encoder) newLocation(info locationInfo) location {
	e.locations = append(e.locations, info)
	if info.kind > textLocation && info.kind != typeLocation {
		return e.engine.NewOrigin()
	}
	return e.engine.NewInertOrigin()
}

func (e *encoder) newObject(o object) int32 {
	e.objects = append(e.objects, o)
	return int32(len(e.objects) - 1)
}

// newOutside makes a location for what comes from outside, and for all that can be loaded from it.
func (e *encoder) newOutside() location {
	id := e.newObject(object{outside: true})
	o := e.newLocation(locationInfo{kind: outsideLocation, object: id})
	e.objects[id].fields = []location{o}
	e.engine.Hold(e.engine.Cell(o), o)
	return o
}

// field returns the location of the word that holds an offset, if the object has that offset.
func (e *encoder) field(id int32, off int64) (location, bool) {
	obj := &e.objects[id]
	switch {
	case obj.isMerged:
		return obj.fields[0], true
	case obj.size > 0 && obj.size < e.word: // a buffer of bytes, perhaps
		off = 0
	case obj.period > 0:
		off = (off%obj.period + obj.period) % obj.period
	case off < 0 || obj.size > 0 && off > obj.size:
		return 0, false
	case obj.size == 0:
		off %= maxVaryingSize
	default:
		off = min(off, obj.size-1) % maxOffset // the address just past the end stays with the object
	}
	i := int(off / e.word)
	if i < len(obj.fields) && obj.fields[i] != 0 {
		return obj.fields[i], true
	}
	if obj.count >= maxFields && i > 0 {
		return e.field(id, 0)
	}
	if grow := i + 1 - len(obj.fields); grow > 0 {
		obj.fields = append(obj.fields, make([]location, grow)...)
	}
	at := int32(int64(i) * e.word)
	o := e.newLocation(locationInfo{kind: fieldLocation, object: id, off: at})
	obj.fields[i] = o
	obj.count++
	e.announce(o)
	if obj = &e.objects[id]; obj.fieldName != 0 || obj.site.Func != 0 && !obj.outside && obj.site.Index == ir.None && e.startsAsZero(obj.site.Func, int64(at)) {
		e.engine.Hold(e.engine.Cell(o), e.null)
	}
	if obj.outside {
		e.engine.Hold(e.engine.Cell(o), e.outsideAt(o))
	}
	return o, true
}

// announce tells the listeners of its object about a new field.
func (e *encoder) announce(o location) {
	info := e.locations[o]
	if listeners := e.objects[info.object].listeners; len(listeners) > 0 {
		e.later(func() {
			e.spend(len(listeners))
			for _, l := range listeners {
				l.tell(o, info.off)
			}
		})
	}
}

func (l listener) tell(field location, off int32) {
	if off >= l.from && off < l.to {
		l.hear(field, off-l.from)
	}
}

// listen calls hear for each field that lies within an extent from o, now or later.
func (e *encoder) listen(o location, x extent, hear func(field location, distance int32)) {
	info := e.locations[o]
	if info.kind == outsideLocation {
		hear(o, 0)
	}
	if info.kind != fieldLocation {
		return
	}
	if obj := &e.objects[info.object]; obj.isMerged {
		hear(obj.fields[0], 0)
		return
	}
	l := listener{info.off, x.end(info.off), hear}
	obj := &e.objects[info.object]
	obj.listeners = append(obj.listeners, l)
	for _, f := range e.fieldsWithin(o, x) {
		if f != 0 {
			e.spend(1)
			l.tell(f, e.locations[f].off)
		}
	}
}

// An extent is a number of bytes from some address. When it is not known, an access from the
// start of an object covers all of it, and one from the middle covers one array element.
type extent int32

const unknownExtent extent = 0

func (x extent) end(from int32) int32 {
	switch {
	case x != unknownExtent:
		return from + int32(x)
	case from == 0:
		return maxOffset
	}
	return from + 1
}

// fieldsWithin returns the fields so far in an extent from o. Zeros stand for absent ones.
func (f *Facts) fieldsWithin(o location, x extent) []location {
	info := f.locations[o]
	if info.object == 0 {
		return nil
	}
	if obj := &f.objects[info.object]; obj.isMerged {
		return obj.fields
	}
	fields, word := f.objects[info.object].fields, int32(f.prog.WordSize())
	return fields[info.off/word : min(int32(len(fields)), (x.end(info.off)+word-1)/word)]
}

// allocate returns a node that holds the start of a new object.
func (e *encoder) allocate(site ir.Site, size int64, classes []placedClass) node {
	obj := object{site: site, size: max(size, 0), classes: classes}
	f, in := e.prog.At(site)
	if obj.isLocal, obj.isHeap = in.Op == ir.OpAlloc, in.Op == ir.OpCall; size <= 0 && f.Optimised && obj.isHeap && in.Imm > 0 {
		obj.period = e.elementSize(f, f.List(in)[0])
	}
	o, _ := e.field(e.newObject(obj), 0)
	return e.holding(o)
}

// elementSize returns the constant factor in the size of an allocation, or 0. Optimised code steps
// through an array by what look like fields, and would give it one for each word of each element.
func (e *encoder) elementSize(f *ir.Func, size ir.Value) int64 {
	in := f.Def(size)
	n, _ := f.Int(in.B)
	switch {
	case in.Op == ir.OpArith && in.Operator() == ir.Shl && n > 0 && n < 9:
		return max(1<<n, e.word)
	case in.Op == ir.OpArith && in.Operator() == ir.Mul && n > 0 && n <= maxVaryingSize && n%e.word == 0:
		return n
	}
	return 0
}

// constant returns the node of an address or of null.
func (e *encoder) constant(c ir.Const) node {
	if !c.IsAddress() && c.Sym != ir.SymNull {
		return noNode
	}
	c.Off = 0
	n, ok := e.constants[c]
	if !ok {
		n = noNode
		if o, ok := e.locationOf(c); ok {
			n = e.holding(o)
		}
		e.constants[c] = n
	}
	return n
}

func (e *encoder) locationOf(c ir.Const) (location, bool) {
	s := &e.prog.Symbols[c.Sym]
	switch {
	case c.Sym == ir.SymNull:
		return e.null, true
	case s.Func != nil:
		return e.codeOf(c.Sym), true
	case s.Var == nil:
		return 0, false
	case s.Var.Constant && s.Var.Defined && len(s.Var.Links) == 0 && len(s.Var.Data) > 0:
		return e.inert(textLocation, c.Sym), true
	}
	if e.globals[c.Sym] == 0 {
		e.globals[c.Sym] = e.newObject(object{
			site: ir.Site{Func: c.Sym}, size: s.Var.Size, outside: !s.Var.Defined, classes: only(s.Var.Class), layout: s.Var.Class,
		})
		e.later(func() { e.initialise(c.Sym, s.Var) })
	}
	return e.field(e.globals[c.Sym], int64(c.Field))
}

func (e *encoder) codeOf(sym ir.Sym) location { return e.inert(codeLocation, sym) }

// inert returns the one location of a symbol that nothing is loaded from or stored in.
func (e *encoder) inert(kind locationKind, sym ir.Sym) location {
	o, ok := e.code[sym]
	if !ok {
		o = e.newLocation(locationInfo{kind: kind, index: int32(sym)})
		e.code[sym] = o
	}
	return o
}

// initialise stores the first value of a global.
func (e *encoder) initialise(sym ir.Sym, v *ir.Var) {
	if !v.Defined && v.Class != nil && v.Class.Strict {
		start, _ := e.field(e.globals[sym], 0)
		e.fixTypes(start, v.Class.Name)
	}
	if v.ListsTypes {
		return
	}
	for _, link := range v.Links {
		e.initialiseWord(sym, int64(link.Field), link.To)
		if e.hasOptimised && link.Off != int64(link.Field) { // such code selects an element by its offset
			e.initialiseWord(sym, link.Off, link.To)
		}
	}
}

func (e *encoder) initialiseWord(global ir.Sym, off int64, c ir.Const) {
	at, ok := e.field(e.globals[global], off)
	if t, isType := e.typeAt(c); ok && isType {
		e.setType(e.holding(at), Sighting{Type: t})
	} else if to, isPointer := e.locationOf(c); ok && isPointer {
		e.engine.Hold(e.engine.Cell(at), to)
	}
}

func (e *encoder) startsAsZero(global ir.Sym, off int64) bool {
	return e.prog.Symbols[global].Var.Read(off, e.word, e.prog.Target) == ir.Const{}
}

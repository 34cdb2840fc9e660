package encode

import (
	"github.com/pegaa/pegaa/frontend/ir"
)

type originKind uint8

const (
	nullOrigin    originKind = iota
	failedOrigin             // the null that a checked cast yields
	codeOrigin               // a function
	fieldOrigin              // a word of an object
	memberOrigin             // a word of an object, as one scalar member of one class
	readerOrigin             // its cell holds what is in a word, under whatever name it was stored
	outsideOrigin            // something of no known class that the program did not make
	shadowOrigin             // its cell holds the typedOrigins of another origin
	typedOrigin              // an origin together with one of its dynamic types
)

// An originInfo says what an origin stands for.
type originInfo struct {
	kind   originKind
	object int32  // of a field or of something outside
	off    int32  // of a field
	shadow origin // 0 until it is needed
	reader origin // of a field; 0 until it is needed
	next   origin // from a field through its members; 0 ends the chain
	index  int32  // into Facts.casts or Facts.types; the ir.Sym of a function; a member's key
}

// An object is all that one instruction allocates, a global, or all outside objects of a class.
type object struct {
	site      ir.Site // of the allocation; for a global, Func is its symbol and Index is 0
	size      int64   // 0 if it varies
	outside   bool
	fields    []origin // by word; 0 where none is needed yet
	count     int32
	listeners []listener
}

// A listener hears of each field of an object from some offset on.
type listener struct {
	from, to int32
	hear     func(field origin, distance int32)
}

// Bounds on fields. They keep a pointer that steps through memory from making origins for ever.
const (
	maxFields      = 256     // of one object; further ones share its first
	maxOffset      = 1 << 16 // offsets wrap around here
	maxVaryingSize = 512     // and here, in an object whose size is not known
)

func (e *encoder) newOrigin(info originInfo) origin {
	e.origins = append(e.origins, info)
	if info.kind > codeOrigin && info.kind != typedOrigin {
		return e.engine.NewOrigin()
	}
	return e.engine.NewInertOrigin()
}

func (e *encoder) newObject(o object) int32 {
	e.objects = append(e.objects, o)
	return int32(len(e.objects) - 1)
}

// newOutside makes an origin for what comes from outside, and for all that can be loaded from it.
func (e *encoder) newOutside() origin {
	if e.coarse && e.anyOutside != 0 {
		return e.anyOutside
	}
	id := e.newObject(object{outside: true})
	o := e.newOrigin(originInfo{kind: outsideOrigin, object: id})
	e.objects[id].fields, e.anyOutside = []origin{o}, o
	e.engine.Hold(e.engine.Cell(o), o)
	return o
}

// outsideOf returns the object that stands for all outside objects of a static class.
func (e *encoder) outsideOf(class int32) int32 {
	id, ok := e.outsideTypes[class]
	if !ok {
		id = e.newObject(object{outside: true, size: maxOffset})
		e.outsideTypes[class] = id
	}
	return id
}

// field returns the origin of the word that holds an offset, if the object has that offset.
func (e *encoder) field(id int32, off int64) (origin, bool) {
	obj := &e.objects[id]
	switch {
	case e.coarse:
		off = 0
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
		obj.fields = append(obj.fields, make([]origin, grow)...)
	}
	at := int32(int64(i) * e.word)
	o := e.newOrigin(originInfo{kind: fieldOrigin, object: id, off: at})
	obj.fields[i] = o
	obj.count++
	e.announce(o)
	if obj = &e.objects[id]; obj.outside {
		e.engine.Hold(e.engine.Cell(o), e.newOutside())
	} else if obj.site.Index == ir.None && (e.coarse || e.startsAsZero(obj.site.Func, int64(at))) {
		e.engine.Hold(e.engine.Cell(o), e.null)
	}
	return o, true
}

// member returns the origin of a field as seen through one class. Where the analysis confuses
// two classes, what is stored through one is then not loaded through the other, and the
// confusion does not spread.
func (e *encoder) member(field origin, key int32) origin {
	o, ok := e.members[memberKey{field, key}]
	if !ok {
		info := e.origins[field]
		o = e.newOrigin(originInfo{kind: memberOrigin, object: info.object, off: info.off, index: key, next: info.next})
		e.members[memberKey{field, key}], e.origins[field].next = o, o
		if e.assign(e.engine.Cell(field), e.engine.Cell(o)); info.reader != 0 {
			e.assign(e.engine.Cell(o), e.engine.Cell(info.reader))
		}
		e.announce(o)
	}
	return o
}

type memberKey struct {
	field origin
	key   int32
}

// reader returns the origin to load from when no class says which member a field is.
func (e *encoder) reader(field origin) origin {
	if e.origins[field].reader == 0 {
		reader := e.newOrigin(originInfo{kind: readerOrigin})
		e.origins[field].reader = reader
		for o := field; o != 0; o = e.origins[o].next {
			e.assign(e.engine.Cell(o), e.engine.Cell(reader))
		}
	}
	return e.origins[field].reader
}

// announce tells the listeners of its object about a new field or member.
func (e *encoder) announce(o origin) {
	info := e.origins[o]
	if listeners := e.objects[info.object].listeners; len(listeners) > 0 {
		e.later(func() {
			e.spend(len(listeners))
			for _, l := range listeners {
				l.tell(o, info.off)
			}
		})
	}
}

func (l listener) tell(field origin, off int32) {
	if off >= l.from && off < l.to {
		l.hear(field, off-l.from)
	}
}

// listen calls hear for each field that lies within an extent from o, now or later.
func (e *encoder) listen(o origin, x extent, hear func(field origin, distance int32)) {
	info := e.origins[o]
	if info.kind == outsideOrigin {
		hear(o, 0)
	}
	if info.kind != fieldOrigin && info.kind != memberOrigin {
		return
	}
	l := listener{info.off, x.end(info.off), hear}
	obj := &e.objects[info.object]
	if !e.coarse {
		obj.listeners = append(obj.listeners, l)
	}
	for _, f := range e.fieldsWithin(o, x) {
		for ; f != 0; f = e.origins[f].next {
			e.spend(1)
			l.tell(f, e.origins[f].off)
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
func (f *Facts) fieldsWithin(o origin, x extent) []origin {
	info := f.origins[o]
	if info.object == 0 {
		return nil
	}
	fields, word := f.objects[info.object].fields, int32(f.prog.WordSize())
	return fields[info.off/word : min(int32(len(fields)), (x.end(info.off)+word-1)/word)]
}

// allocate returns a node that holds the start of a new object.
func (e *encoder) allocate(site ir.Site, size int64) node {
	o, _ := e.field(e.newObject(object{site: site, size: max(size, 0)}), 0)
	return e.holding(o)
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
		if o, ok := e.originOf(c); ok {
			n = e.holding(o)
		}
		e.constants[c] = n
	}
	return n
}

func (e *encoder) originOf(c ir.Const) (origin, bool) {
	s := &e.prog.Symbols[c.Sym]
	switch {
	case c.Sym == ir.SymNull:
		return e.null, true
	case s.Func != nil:
		return e.codeOf(c.Sym), true
	case s.Var == nil:
		return 0, false
	}
	if e.globals[c.Sym] == 0 {
		e.globals[c.Sym] = e.newObject(object{site: ir.Site{Func: c.Sym}, size: s.Var.Size, outside: !s.Var.Defined})
		e.later(func() { e.initialise(c.Sym, s.Var) })
	}
	return e.field(e.globals[c.Sym], int64(c.Field))
}

func (e *encoder) codeOf(sym ir.Sym) origin {
	o, ok := e.code[sym]
	if !ok {
		o = e.newOrigin(originInfo{kind: codeOrigin, index: int32(sym)})
		e.code[sym] = o
	}
	return o
}

// initialise stores the first value of a global.
func (e *encoder) initialise(sym ir.Sym, v *ir.Var) {
	for _, link := range v.Links {
		at, ok := e.field(e.globals[sym], int64(link.Field))
		if t, isType := e.typeAt(link.To); ok && isType {
			e.setType(at, t, 0)
		} else if to, isPointer := e.originOf(link.To); ok && isPointer {
			e.engine.Hold(e.engine.Cell(at), to)
		}
	}
}

func (e *encoder) startsAsZero(global ir.Sym, off int64) bool {
	return e.prog.Symbols[global].Var.Read(off, e.word, e.word) == ir.Const{}
}

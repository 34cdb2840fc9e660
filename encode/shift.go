package encode

import "github.com/pegaa/pegaa/frontend/ir"

// A label says what an offset edge does to the locations that cross it.
type label struct {
	kind   labelKind
	off    int32
	class  *ir.Class // that the offset lies in, or nil
	member uint32    // the class of the complete object that the offset leads to, or 0
}

type labelKind uint8

const (
	moveBy      labelKind = iota
	validFor              // keeps the objects that have at least off more bytes
	onlyCode              // keeps functions
	onlyNull              // keeps null and failed casts
	onlyOutside           // keeps what the program did not make, unless its type is known
	inexact               // drops what the program did not make, if its type is known
	shadowOf              // maps a location to its shadow
)

type shiftKey struct {
	from  node
	label int32
}

// shift returns the node that holds the locations of from as a label maps them.
func (e *encoder) shift(from node, l label) node {
	if l.kind == moveBy {
		l.off -= l.off % int32(e.word) // no pointer lies between words
	}
	if from == noNode || l == (label{}) {
		return from
	}
	id, ok := e.labelIndex[l]
	if !ok {
		id = int32(len(e.labels))
		e.labels, e.labelIndex[l] = append(e.labels, l), id
	}
	key := shiftKey{from, id}
	n, ok := e.shifted[key]
	if !ok {
		n = e.engine.NewNode()
		e.shifted[key] = n
		if isOfC(l.class) {
			e.puns.accesses = append(e.puns.accesses, accessInC{base: from, class: l.class})
		}
		if e.engine.Offset(from, n, id); l.kind != shadowOf && l.kind != onlyNull {
			e.engine.note(assignEdge, from, n)
		}
	}
	return n
}

// Shift is called by the engine.
func (e *encoder) Shift(o location, id int32) (location, bool) { return e.apply(o, e.labels[id]) }

func (e *encoder) apply(o location, l label) (location, bool) {
	e.spend(1)
	info := e.locations[o]
	switch {
	case l.kind == onlyCode:
		return o, info.kind == codeLocation
	case l.kind == inexact:
		return o, !info.exact
	case info.kind == nullLocation || info.kind == failedLocation:
		return o, l.kind == moveBy || l.kind == onlyNull
	case l.kind == onlyNull:
		return 0, false
	case l.kind == onlyOutside:
		return o, e.objects[info.object].outside && !info.exact
	case isOfC(l.class) && !isAnyStruct(l.class) && e.isString(info):
		return e.fieldInC(o, l.class, int64(l.off))
	case info.kind == textLocation:
		return o, l.kind != shadowOf
	case info.kind == codeLocation:
		return o, l.kind == validFor && l.off == 0
	case l.kind == shadowOf:
		return e.shadow(o), true
	case l.kind == validFor:
		return o, e.objects[info.object].holds(info.off, l.off)
	case info.kind == outsideLocation && (l.class == nil || isAnyStruct(l.class)):
		return o, true
	case info.kind == outsideLocation:
		info.object = e.outsideOf(l.class, o)
	case e.objects[info.object].isMerged:
		return e.field(info.object, 0)
	case isOfC(l.class):
		return e.fieldInC(o, l.class, int64(l.off))
	case l.class != nil && !e.objects[info.object].admits(int64(info.off), l.class, int64(l.off)):
		return 0, false
	}
	field, ok := e.field(info.object, int64(info.off)+int64(l.off))
	if ok && l.member != 0 && e.objects[info.object].outside {
		e.fixTypes(field, l.member)
	}
	return field, ok
}

package encode

// A label says what an offset edge does to the origins that cross it.
type label struct {
	kind  labelKind
	off   int32
	class int32 // the static class that the offset lies in, or 0
	key   int32 // names the scalar member that it selects, or is 0
}

type labelKind uint8

const (
	moveBy   labelKind = iota
	onlyNull           // keeps null and failed casts
	validFor           // keeps the objects that have at least off more bytes
	readFrom           // maps a field to its reader
	shadowOf           // maps an origin to its shadow
)

type shiftKey struct {
	from  node
	label int32
}

// shift returns the node that holds the origins of from as a label maps them.
func (e *encoder) shift(from node, l label) node {
	if l.kind == moveBy {
		l.off -= l.off % int32(e.word) // no pointer lies between words
	}
	if from == noNode || l == (label{}) || e.coarse && (l.kind == moveBy || l.kind == readFrom) {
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
		e.engine.Offset(from, n, id)
	}
	return n
}

// Shift is called by the engine.
func (e *encoder) Shift(o origin, id int32) (origin, bool) { return e.apply(o, e.labels[id]) }

func (e *encoder) apply(o origin, l label) (origin, bool) {
	e.spend(1)
	info := e.origins[o]
	switch {
	case info.kind == nullOrigin || info.kind == failedOrigin:
		return o, l.kind == moveBy || l.kind == onlyNull
	case l.kind == onlyNull:
		return 0, false
	case info.kind == codeOrigin:
		return o, l.kind == validFor && l.off == 0
	case l.kind == shadowOf:
		return e.shadow(o), true
	case l.kind == readFrom:
		if info.kind == fieldOrigin {
			o = e.reader(o)
		}
		return o, true
	case l.kind == validFor:
		size := e.objects[info.object].size
		return o, size == 0 || int64(info.off)+int64(l.off) <= size
	case info.kind == outsideOrigin && l.class == 0:
		return o, true
	case info.kind == outsideOrigin:
		info.object = e.outsideOf(l.class)
	case info.kind == memberOrigin && l.class != 0: // a number or a pointer has no fields
		return 0, false
	}
	o, ok := e.field(info.object, int64(info.off)+int64(l.off))
	if ok && l.key != 0 {
		o = e.member(o, l.key)
	}
	return o, ok
}

package encode

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An evidence says why a pun is believed. The better kinds are followed up first, since the code that
// they bring to life shows which accesses are mixed.
type evidence uint8

const (
	bySize    evidence = iota // the object has no type, and the size of the struct
	byRoom                    // it has no type there, as in a union or a pool, and the access is not mixed
	byLayout                  // it is laid out like the struct, and the access is not mixed or has nothing better
	byDefault                 // the access is not mixed, and has nothing better or no other kind of misfit
	noEvidence
)

// maxKinds is how many unrelated kinds of object an access may get before it counts as mixed.
const maxKinds = 3

// decidePuns weighs the puns that the solver has found, and reports whether that has changed anything.
func (e *encoder) decidePuns() bool {
	if len(e.puns.believed) == 0 {
		return false
	}
	var changed []location
	for _, list := range e.findEvidence() {
		for _, p := range list {
			if obj := &e.objects[e.locations[p.at].object]; e.puns.believed[p] != ir.Yes {
				obj.puns = append(obj.puns, placedClass{int64(e.locations[p.at].off), p.class})
				e.puns.believed[p], changed = ir.Yes, append(changed, obj.fields...)
			}
		}
		if len(changed) > 0 {
			e.engine.Reshift(changed)
			return true
		}
	}
	for _, p := range e.puns.undecided {
		if e.puns.believed[p] == ir.Unsure {
			e.puns.believed[p], changed = ir.No, append(changed, p.at)
		}
	}
	e.puns.undecided = nil
	e.engine.Reshift(changed)
	return len(changed) > 0
}

// findEvidence returns the puns that have each kind of evidence.
func (e *encoder) findEvidence() (found [noEvidence][]pun) {
	for _, p := range e.puns.undecided {
		if obj := &e.objects[e.locations[p.at].object]; obj.size == p.class.Size && e.puns.believed[p] == ir.Unsure && e.locations[p.at].off == 0 && obj.hasRoomFor(placedClass{0, p.class}) {
			found[bySize] = append(found[bySize], p)
		}
	}
	if len(found[bySize]) > 0 {
		return found
	}
	type access struct {
		objects Set
		class   *ir.Class
	}
	hasAny := map[access]bool{}
	for i := range e.puns.accesses {
		a := &e.puns.accesses[i]
		key := access{e.setOf(a.base), a.class}
		if a.weighed == e.engine.Len(key.objects) {
			continue
		}
		if _, ok := hasAny[key]; !ok {
			hasAny[key] = e.weigh(key.objects, a.class, &found)
		}
		if !hasAny[key] {
			a.weighed = e.engine.Len(key.objects)
		}
	}
	return found
}

// weigh files the puns of one access under their evidence, and reports whether any has some.
func (e *encoder) weigh(objects Set, c *ir.Class, found *[noEvidence][]pun) (hasAny bool) {
	var misfits []location
	var kinds []*ir.Class
	var hasOwn, hasAlike, isMixed bool
	e.spend(e.engine.Len(objects) / 4)
	for o := range e.engine.Origins(objects) {
		info := e.locations[o]
		if info.kind != fieldLocation {
			isMixed = isMixed || info.kind == codeLocation || e.isString(info)
			continue
		}
		obj, at := &e.objects[info.object], placedClass{int64(info.off), c}
		if e.spend(len(obj.puns)); obj.has(at, c.Size-1) {
			hasOwn = hasOwn || !obj.outside && !obj.isTypeBased && (len(obj.classes) == 0 || !slices.Contains(obj.puns, at))
			continue
		}
		if _, isPun := e.puns.believed[pun{o, c}]; isPun {
			misfits = append(misfits, o)
		}
		if kind := obj.kindAt(at); obj.isLaidOutLike(at) {
			hasAlike = true
		} else if !isMixed && !obj.outside && !obj.isTypeBased && !slices.ContainsFunc(kinds, func(k *ir.Class) bool { return isSameClass(k, kind) }) {
			kinds = append(kinds, kind)
			isMixed = len(kinds) > maxKinds
		}
	}
	for _, o := range misfits {
		obj, at := &e.objects[e.locations[o].object], placedClass{int64(e.locations[o].off), c}
		var why evidence
		switch {
		case !isMixed && obj.kindAt(at) == nil || obj.hasUnionFor(at):
			why = byRoom
		case (!isMixed || !hasOwn) && obj.isLaidOutLike(at):
			why = byLayout
		case !isMixed && (len(kinds) == 1 || len(kinds) == 2 && slices.Contains(kinds, nil) || !hasOwn && !hasAlike || isAnyStruct(c)):
			why = byDefault
		default:
			continue
		}
		hasAny, found[why] = true, append(found[why], pun{o, c})
	}
	return hasAny
}

// kindAt returns the class that fills the object, or else that its maker last took it for. It returns
// nil if that leaves room for another.
func (obj *object) kindAt(at placedClass) *ir.Class {
	if !obj.hasRoomFor(at) {
		return obj.classes[len(obj.classes)-1].class
	}
	for _, believed := range obj.puns {
		if believed.off == 0 && believed.class.Size == obj.size && !isAnyStruct(believed.class) && !believed.leavesRoom(obj, at) {
			return believed.class
		}
	}
	return nil
}

func isSameClass(a, b *ir.Class) bool {
	return a == b || a != nil && b != nil && a.Name == b.Name && a.Size == b.Size
}

// hasRoomFor reports whether a class fits into memory of which neither a declaration nor its maker says what it is.
func (obj *object) hasRoomFor(at placedClass) bool {
	return !slices.ContainsFunc(obj.classes, func(known placedClass) bool { return !known.leavesRoom(obj, at) })
}

// leavesRoom reports whether a class of an object may be only its header, or has a union or a buffer where another is.
func (p placedClass) leavesRoom(obj *object, at placedClass) bool {
	inside := at.off - p.off
	return inside < 0 || inside >= p.class.Size || p.off+p.class.Size < obj.size || slices.ContainsFunc(p.class.Open, func(r ir.Range) bool {
		return inside >= r.Start && (inside+at.class.Size <= r.End || obj.size == 0 && r.End == p.class.Size && inside < r.End)
	})
}

// hasUnionFor reports whether a struct starts where the object has a union that is not much larger. A far
// larger one is more likely a buffer.
func (obj *object) hasUnionFor(at placedClass) bool {
	return slices.ContainsFunc(obj.classes, func(known placedClass) bool {
		return slices.ContainsFunc(known.class.Open, func(r ir.Range) bool {
			return known.off+r.Start == at.off && at.class.Size <= r.End-r.Start && r.End-r.Start <= 4*at.class.Size
		})
	})
}

// isLaidOutLike reports whether a struct has the scalars that the object has there, for as far as both go.
func (obj *object) isLaidOutLike(at placedClass) bool {
	isAlike := func(known placedClass) bool {
		off := int32(at.off - known.off)
		i, ok := slices.BinarySearchFunc(known.class.Scalars, off, func(s ir.Scalar, off int32) int { return cmp.Compare(s.Off, off) })
		n := min(len(known.class.Scalars)-i, len(at.class.Scalars))
		return ok && slices.EqualFunc(known.class.Scalars[i:i+n], at.class.Scalars[:n], func(a, b ir.Scalar) bool {
			b.Off += off
			return a == b
		}) && (n == len(at.class.Scalars) || off == 0 && (obj.size == 0 || at.off+at.class.Size <= obj.size))
	}
	return !isAnyStruct(at.class) && (slices.ContainsFunc(obj.classes, isAlike) || slices.ContainsFunc(obj.puns, isAlike))
}

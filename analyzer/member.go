package analyzer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/diagnostic"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A place is a variable, or something that is reached from one.
type place struct {
	typ    *ir.SourceType
	pieces []piece
}

// A piece is an address that a place may have or, where it has become SSA values, one of those.
type piece struct {
	encode.Probe
	isAddress bool
	off       int64 // of the value in the place
	isHere    bool  // the line reads or writes the value that it starts from
}

// maxWrapping bounds the arrays and references around a pointer, which in damaged IR may form a ring.
const maxWrapping = 32

func (p piece) then(step encode.Step) piece {
	p.Steps = append(slices.Clip(p.Steps), step)
	return p
}

// read returns the values of a place's first word.
func (at place) read() (values place) {
	for _, p := range at.pieces {
		if p.isAddress {
			p = p.then(encode.Step{})
		}
		if p.off == 0 {
			values.pieces = append(values.pieces, p)
		}
	}
	return values
}

// follow returns what a pointer points to.
func (at place) follow() place {
	to := at.read()
	to.typ = at.typ.Elem
	for i := range to.pieces {
		to.pieces[i].isAddress = true
	}
	return to
}

// shown returns what the source means by a place, which for a reference is what it refers to.
func (at place) shown() place {
	for _, hidden := range []ir.TypeKind{ir.IndirectType, ir.ReferenceType} {
		if at.typ.Kind == hidden {
			at = at.follow()
		}
	}
	return at
}

func (at place) selected(m *ir.Member) place {
	to := place{typ: m.Type}
	for _, p := range at.pieces {
		if p.isAddress {
			to.pieces = append(to.pieces, p.then(encode.Step{Member: m}))
		} else if p.off -= m.Off; p.off >= 0 && p.off < m.Type.Size {
			to.pieces = append(to.pieces, p)
		}
	}
	return to
}

// element returns any element of an array.
func (at place) element() place {
	to := place{at.typ.Elem, slices.Clone(at.pieces)}
	for i := range to.pieces {
		to.pieces[i].off %= max(to.typ.Size, 1)
	}
	return to
}

// evaluate returns the place of the pointer that an expression stands for, given that of its variable.
func (s *scope) evaluate(at place, e Expression) (_ place, err error) {
	if e.variable == "this" {
		at = s.capturedThis(at)
	}
	for _, sel := range e.selectors {
		if at, err = s.apply(at.shown(), sel); err != nil {
			return at, err
		}
	}
	return s.pointerIn(at, e.Text)
}

func (s *scope) apply(at place, sel selector) (place, error) {
	isGo, kind := s.prog.Managed, at.typ.Kind
	switch {
	case s.complete(at.typ).IsDeclared:
		return at, incomplete(at.typ)
	case sel.operator == "->" && isGo:
		return at, fmt.Errorf("in Go, write %s", diagnostic.Quote(sel.operand+"."+sel.member))
	case sel.operator == "." && kind == ir.PointerType && !isGo:
		return at, fmt.Errorf("%s is a pointer: write %s", diagnostic.Quote(sel.operand), diagnostic.Quote(sel.operand+"->"+sel.member))
	case sel.operator == "." && kind != ir.PointerType:
		return s.member(at, sel.operand, sel.member)
	case kind == ir.PointerType && (sel.operator != "[" || !isGo), kind == ir.SliceType && sel.operator == "[":
		at = at.follow()
	case kind == ir.ArrayType && (sel.operator == "[" || !isGo):
		at = at.element()
	case s.isSmart(at.typ):
		pointer, ok := s.firstPointer(at, s.complete(at.typ).Elem, map[*ir.SourceType]bool{})
		if !ok {
			return at, incomplete(at.typ)
		}
		at = pointer.follow()
	case sel.operator == "[":
		return at, fmt.Errorf("%s is not an array", diagnostic.Quote(sel.operand))
	case sel.operator == "->" && kind == ir.RecordType:
		return at, fmt.Errorf("%s is not a pointer: write %s", diagnostic.Quote(sel.operand), diagnostic.Quote(sel.operand+"."+sel.member))
	default:
		return at, fmt.Errorf("%s is not a pointer", diagnostic.Quote(sel.operand))
	}
	if sel.member == "" {
		return at, nil
	}
	return s.member(at, "*"+sel.operand, sel.member)
}

func (s *scope) isSmart(t *ir.SourceType) bool {
	return t.Kind == ir.RecordType && s.complete(t).Elem != nil
}

func incomplete(t *ir.SourceType) error {
	return fmt.Errorf("the debug information does not describe %s: add the source that defines it, or its constructor", t.Name)
}

// member returns a member of a record, or of one that is embedded in it.
func (s *scope) member(at place, operand, name string) (place, error) {
	if at.typ.Kind != ir.RecordType {
		return at, fmt.Errorf("%s has no members", diagnostic.Quote(operand))
	}
	path, lacking := s.findMember(at.typ, name)
	if path == nil && lacking != nil {
		return at, incomplete(lacking)
	} else if path == nil {
		return at, fmt.Errorf("%s has no member %s%s", describeRecord(at.typ, operand), diagnostic.Quote(name), s.listMembers(at.typ))
	}
	for i, m := range path {
		if m.Off == ir.VirtualBase {
			return at, fmt.Errorf("%s is in the virtual base %s, whose place depends on the object: ask in a method of that", diagnostic.Quote(name), m.Type.Name)
		}
		if at = at.selected(m); i < len(path)-1 && m.Type.Kind == ir.PointerType {
			at = at.follow()
		}
	}
	return at, nil
}

// findMember returns the shortest way to a member. If there is none, it may be in a record whose
// members are lacking.
func (s *scope) findMember(t *ir.SourceType, name string) (path []*ir.Member, lacking *ir.SourceType) {
	type way struct {
		to   *ir.SourceType
		path []*ir.Member
	}
	ways, seen := []way{{to: t}}, map[*ir.SourceType]bool{}
	for ; len(ways) > 0; ways = ways[1:] {
		record := ways[0].to
		if record.Kind == ir.PointerType { // Go embeds those too
			record = record.Elem
		}
		if record = s.complete(record); seen[record] {
			continue
		}
		if seen[record] = true; record.IsDeclared && lacking == nil {
			lacking = record
		}
		for i := range record.Members {
			m := &record.Members[i]
			if path := append(slices.Clip(ways[0].path), m); m.Name == name {
				return path, nil
			} else if m.IsEmbedded {
				ways = append(ways, way{m.Type, path})
			}
		}
	}
	return nil, lacking
}

// listMembers names a few of a record's own members, for the end of a message.
func (s *scope) listMembers(t *ir.SourceType) string {
	var names []string
	for _, m := range s.complete(t).Members {
		if m.Name != "" && !strings.HasPrefix(m.Name, "_vptr") {
			names = append(names, m.Name)
		}
	}
	if len(names) == 0 {
		return ""
	} else if len(names) > 8 {
		names = append(names[:8], "...")
	}
	return "; it has " + strings.Join(names, ", ")
}

// pointerIn returns the word that is meant when a place is asked about. A reference to an object
// counts as a pointer to it, an array as any element, and a library's record as its first pointer.
func (s *scope) pointerIn(at place, text string) (place, error) {
	for range maxWrapping {
		t := s.complete(at.typ)
		switch {
		case t.Kind == ir.IndirectType, t.Kind == ir.ReferenceType && (t.Elem.Kind == ir.PointerType || s.isSmart(t.Elem)):
			at = at.follow()
		case t.Kind == ir.ArrayType:
			at = at.element()
		case t.Kind == ir.RecordType && !t.IsLibrary && t.Size > s.prog.WordSize():
			return at, fmt.Errorf("%s is not a pointer%s", describeRecord(t, text), s.listMembers(t))
		case t.Kind == ir.RecordType:
			if pointer, ok := s.firstPointer(at, t.Elem, map[*ir.SourceType]bool{}); ok {
				at = pointer
			}
			return at, nil
		default:
			return at, nil
		}
	}
	return at, nil
}

// firstPointer returns the first pointer in a record, or the first to a type if one is given.
func (s *scope) firstPointer(at place, to *ir.SourceType, tried map[*ir.SourceType]bool) (place, bool) {
	t := s.complete(at.typ)
	if t.Kind == ir.PointerType {
		return at, to == nil || t.Elem.Name == to.Name || to.Kind == ir.ArrayType
	} else if tried[t] {
		return at, false
	}
	tried[t] = true
	for i := range t.Members {
		if m := &t.Members[i]; m.Off != ir.VirtualBase {
			if pointer, ok := s.firstPointer(at.selected(m), to, tried); ok {
				return pointer, true
			}
		}
	}
	return at, false
}

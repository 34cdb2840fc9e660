package symex

import "slices"

// An Attribute is something that a checker does not want a join to forget, such as that a pointer is null.
// Its functions, of which either may be nil, compare one state with another that it is about to be joined to.
type Attribute struct {
	// Rank orders the attributes, for when there is no room for all. The lowest is kept first.
	Rank int
	// Values compares what the two have in one register or cell.
	Values func(m *Meeting, mine, theirs Value) (subject Value, differs bool)
	// Objects compares two versions of an object. Theirs may be nil.
	Objects func(m *Meeting, mine, theirs *Object) Difference
}

// A Difference says whether a state is worth keeping apart.
type Difference uint8

// The differences.
const (
	Alike Difference = iota
	Differs
	// Provisional says that the other state lacks the subject. It may yet meet one that deals with it otherwise.
	Provisional
)

// A Meeting is two states that are about to be joined.
type Meeting struct {
	*Run
	Mine, Theirs *State
	InCallee     bool // the branch that has parted them is in a function that the starting one calls
	IsRound      bool // Mine has gone round a loop that Theirs is about to enter
	firstNew     Term
}

// IsNew reports whether an object was made after the states parted.
func (m *Meeting) IsNew(object Term) bool { return object >= m.firstNew }

// Track registers an attribute, unless another checker has.
func (h *Hooks) Track(a *Attribute) {
	if !slices.Contains(h.Attributes, a) {
		h.Attributes = append(h.Attributes, a)
	}
}

// A mark says that a path has found a symbol to be null. Marks form a tree.
type mark struct {
	sym     Term
	trace   Trace
	earlier *mark
}

// fieldTimes holds a time for each offset of a pointer in an object. Offsets that are far apart may share one.
type fieldTimes [4]int32

func (t *fieldTimes) at(off int64) int32 { return t[uint64(off)/8%uint64(len(t))] }

// set gives the time to one offset if that is of a field, and otherwise to all.
func (t *fieldTimes) set(now int32, off int64, isField bool) {
	for i := range t {
		if !isField || uint64(off)/8%uint64(len(t)) == uint64(i) {
			t[i] = now
		}
	}
}

func (t fieldTimes) latest(other fieldTimes) fieldTimes {
	for i := range t {
		t[i] = max(t[i], other[i])
	}
	return t
}

// MarkNull gives a cause to a pointer that a path has assumed to be null, and returns that null.
func (r *Run) MarkNull(s *State, pointer Value, cause Event) Value {
	s.marks = &mark{pointer.Sym, r.Note(0, cause), s.marks}
	if cause.Kind == FoundNull {
		r.Records[s.marks.trace].testedAt = r.Clock
	}
	return Value{Trace: s.marks.trace}
}

// commonMarks returns those that two paths share. Later ones have later traces.
func commonMarks(a, b *mark) *mark {
	for a != b && a != nil && b != nil {
		if a.trace > b.trace {
			a = a.earlier
		} else {
			b = b.earlier
		}
	}
	if a != b {
		return nil
	}
	return a
}

// A distinction is a reason to keep a state apart.
type distinction struct {
	subject Value
	rank    int
	kind    Difference
}

// maxDistinctions bounds the subjects for which one state is kept apart at one meeting.
const maxDistinctions = 3

// distinctions returns what the checkers would lose of one of the states, in a join.
func (m *Meeting) distinctions(live []int32) (found []distinction) {
	add := func(subject Value, rank int, kind Difference) {
		if kind != Alike && len(found) < maxDistinctions && !slices.ContainsFunc(found, func(d distinction) bool { return m.isSame(d.subject, subject) }) {
			found = append(found, distinction{subject, rank, kind})
		}
	}
	values := func(mine, theirs Value) {
		if sameValue(mine, theirs) && m.Mine.marks == m.Theirs.marks {
			return
		}
		mine, theirs = m.marked(m.Mine, mine), m.marked(m.Theirs, theirs)
		for _, a := range m.Hooks.Attributes {
			if a.Values != nil && !sameValue(mine, theirs) {
				if subject, differs := a.Values(m, mine, theirs); differs {
					add(subject, a.Rank, Differs)
				}
			}
		}
	}
	var cells [][2]Value
	differences(&m.Mine.objects, &m.Theirs.objects, func(_ int32, mine, theirs *Object) bool {
		if mine == nil {
			return true
		}
		for _, a := range m.Hooks.Attributes {
			if a.Objects != nil {
				add(Value{Sym: mine.Base}, a.Rank, a.Objects(m, mine, theirs))
			}
		}
		for _, c := range mine.Cells {
			if theirs != nil && c.Kind != TypeCell {
				if i, j := overlapping(theirs.Cells, c.Off, c.End); i < j && c.Val.Trace != 0 {
					cells = append(cells, [2]Value{c.Val, theirs.Cells[i].Val})
				}
			}
		}
		return true
	})
	eachRegister(m.Mine, live, func(i int32) { values(m.Mine.regs[i], m.Theirs.regs[i]) })
	for _, pair := range cells {
		values(pair[0], pair[1])
	}
	// What was loaded may be loaded again.
	for at, common := m.Mine.marks, commonMarks(m.Mine.marks, m.Theirs.marks); at != common; at = at.earlier {
		if m.Symbols[at.sym].Kind == LoadedSymbol {
			values(Value{Sym: at.sym}, Value{Sym: at.sym})
		}
	}
	return found
}

// marked returns null for a value that a state has marked, and any other as it is.
func (r *Run) marked(s *State, v Value) Value {
	for m := s.marks; m != nil; m = m.earlier {
		if m.sym == v.Sym {
			return Value{Trace: m.trace, Off: v.Off}
		}
	}
	return v
}

// isSame reports whether two subjects are one object, or nulls of one cause.
func (r *Run) isSame(a, b Value) bool {
	return a.Sym == b.Sym && (a.Sym != 0 || r.firstCause(a) == r.firstCause(b))
}

// firstCause returns the cause of a null, or of the one whose cast it is.
func (r *Run) firstCause(null Value) Trace {
	cause := r.Records[null.Trace].Cause
	for e := &r.Records[cause]; e.IsOfNull && r.Records[e.Prev].Cause != 0; e = &r.Records[cause] {
		cause = r.Records[e.Prev].Cause
	}
	return cause
}

// Replace gives another value to each register of the running function that has one.
func (r *Run) Replace(s *State, old, with Value) {
	for i, v := range s.regs {
		if v.Sym == old.Sym {
			s.regs[i] = Value{with.Sym, with.Trace, with.Off + v.Off - old.Off}
		}
	}
}

package encode_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A machine writes a random program of C, in LLVM IR, and runs each statement as it writes it. All
// that it knows of pointers comes from running, so it shares no reasoning with the analysis.
type machine struct {
	rng     *rand.Rand
	mode    mode
	structs []*structType
	values  []value
	main    strings.Builder
	rest    strings.Builder // types, globals and other functions
	next    int

	seen   []observation // by call of see
	called []string      // by call through a pointer
}

// A mode says how a program takes objects for other structs than their own.
type mode int

const (
	wellTyped mode = iota // it does not, though pointers of all types mix
	twoKinds              // it has two structs of any layouts, and casts freely
	headers               // it has many structs that start like a header, and casts to that
	unions                // each object is a union of three structs and a longer array
)

// A structType is some words, the last of which may be another struct.
type structType struct {
	name  string
	words []string // the types of its own
	inner *structType
}

func (s *structType) size() int {
	if s.inner == nil {
		return len(s.words)
	}
	return len(s.words) + s.inner.size()
}

type concreteObject struct {
	words []pointer
	kind  *structType
}

// A pointer is null, a function, or a word of an object.
type pointer struct {
	function string
	object   *concreteObject
	word     int
	kind     *structType // that starts there; nil for the address of a scalar
}

type value struct {
	name string
	pointer
}

// An observation is what a pointer was when see was called, and which function wrote there just before.
type observation struct {
	pointer
	writer string
}

const prelude = `
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define void @see(ptr %p) #0 {
  ret void
}
define ptr @same(ptr %p) #0 {
  ret ptr %p
}
define ptr @allocate(i64 %size) #0 {
  %p = call ptr @malloc(i64 %size)
  ret ptr %p
}
define ptr @allocateArray(i64 %count, i64 %size) #0 {
  %bytes = mul i64 %count, %size
  %p = call ptr @allocate(i64 %bytes)
  ret ptr %p
}
define ptr @resize(ptr %old, i64 %size) #0 {
  %p = call ptr @realloc(ptr %old, i64 %size)
  ret ptr %p
}
attributes #0 = { noinline optnone }
`

func newMachine(seed uint64, mode mode) *machine {
	m := &machine{rng: rand.New(rand.NewPCG(seed, uint64(mode))), mode: mode}
	for i := range [...]int{wellTyped: 7, twoKinds: 2, headers: 6, unions: 3}[mode] {
		m.addStruct(i)
	}
	for i := range 3 {
		fmt.Fprintf(&m.rest, "define ptr @f%d(ptr %%p) #0 {\n  ret ptr %%p\n}\n", i)
		m.define(pointer{function: fmt.Sprint("f", i)}, "select i1 %%true, ptr @f%d, ptr null", i)
	}
	m.create()
	for range 20 + m.rng.IntN(120) {
		[]func(){m.create, m.store, m.store, m.load, m.load, m.mix, m.copy, m.call, m.resize}[m.rng.IntN(9)]()
	}
	return m
}

// text returns the program. Its condition is true when it runs, and its count is 1.
func (m *machine) text() string {
	return m.rest.String() + prelude + "define void @main(i1 %true, i64 %count) #0 {\n" + m.main.String() + "  ret void\n}\n"
}

func (m *machine) addStruct(i int) {
	s := &structType{name: fmt.Sprintf("%%struct.s%d", i)}
	if m.mode == headers && i > 0 {
		s.words = slices.Clone(m.structs[0].words)
	}
	for range 1 + m.rng.IntN(3) {
		s.words = append(s.words, []string{"ptr", "ptr", "i64"}[m.rng.IntN(3)])
	}
	members := slices.Clone(s.words)
	if m.mode == wellTyped && i > 0 && m.rng.IntN(3) == 0 {
		s.inner = m.structs[m.rng.IntN(i)]
		members = append(members, s.inner.name)
	}
	fmt.Fprintf(&m.rest, "%s = type { %s }\n", s.name, strings.Join(members, ", "))
	if m.structs = append(m.structs, s); i == 0 {
		m.rest.WriteString("%union.u = type { [4 x i64] }\n")
	}
	// These serve all callers, so objects of other types get to their accesses too.
	for w := range s.words {
		field := fmt.Sprintf("  %%a = getelementptr %s, ptr %%p, i32 0, i32 %d\n", s.name, w)
		fmt.Fprintf(&m.rest, "define ptr @address%s.%d(ptr %%p) #0 {\n%s  ret ptr %%a\n}\n", s.name[1:], w, field)
		fmt.Fprintf(&m.rest, "define void @set%s.%d(ptr %%p, ptr %%v) #0 {\n%s  store ptr %%v, ptr %%a\n  ret void\n}\n", s.name[1:], w, field)
	}
}

func (m *machine) emit(format string, args ...any) { fmt.Fprintf(&m.main, "  "+format+"\n", args...) }

func (m *machine) fresh() string {
	m.next++
	return fmt.Sprint("v", m.next)
}

// define writes an instruction whose result is p when it runs.
func (m *machine) define(p pointer, format string, args ...any) value {
	v := value{"%" + m.fresh(), p}
	m.emit("%s = %s", v.name, fmt.Sprintf(format, args...))
	m.see(v, "")
	m.values = append(m.values, v)
	return v
}

func (m *machine) see(v value, writer string) {
	m.emit("call void @see(ptr %s)", v.name)
	m.seen = append(m.seen, observation{v.pointer, writer})
}

func (m *machine) pick(suits func(value) bool) (value, bool) {
	for _, i := range m.rng.Perm(len(m.values)) {
		if suits(m.values[i]) {
			return m.values[i], true
		}
	}
	return value{}, false
}

// anyValue returns a value to be mixed with others. Puns are promised only where all that mixes is structs.
func (m *machine) anyValue() value {
	v, _ := m.pick(func(v value) bool { return m.mode == wellTyped || isStruct(v) })
	return v
}

func isStruct(v value) bool { return v.kind != nil }

func (m *machine) create() {
	kind := m.structs[m.rng.IntN(len(m.structs))]
	name, size := kind.name, kind.size()
	if m.mode == unions {
		name, size = "%union.u", 4
	}
	p := pointer{object: &concreteObject{make([]pointer, size), kind}, kind: kind}
	switch m.rng.IntN(5) {
	case 0:
		global := m.fresh()
		fmt.Fprintf(&m.rest, "@%s = internal global %s zeroinitializer\n", global, name)
		m.define(p, "call ptr @same(ptr @%s)", global)
	case 1:
		m.define(p, "alloca %s", name)
	case 2:
		m.define(p, "call ptr @malloc(i64 %d)", 8*size)
	case 3:
		m.define(p, "call ptr @allocate(i64 %d)", 8*size)
	default:
		m.define(p, "call ptr @allocateArray(i64 %%count, i64 %d)", 8*size)
	}
}

// field picks a struct that a pointer is taken for, and a word of it that the object has.
func (m *machine) field() (base value, as *structType, word int, ok bool) {
	if base, ok = m.pick(isStruct); !ok {
		return base, nil, 0, false
	}
	switch as = base.kind; {
	case m.mode == twoKinds || m.mode == unions:
		as = m.structs[m.rng.IntN(len(m.structs))]
	case m.mode == headers && m.rng.IntN(2) == 0:
		as = m.structs[0]
	case as.inner != nil && m.rng.IntN(2) == 0:
		inner := pointer{object: base.object, word: base.word + len(as.words), kind: as.inner}
		base, as = m.define(inner, "getelementptr %s, ptr %s, i32 0, i32 %d", as.name, base.name, len(as.words)), as.inner
	}
	word = m.rng.IntN(len(as.words))
	return base, as, word, base.word+word < len(base.object.words)
}

// address returns the address of a scalar: one that is at hand, or that of a field.
func (m *machine) address() (value, bool) {
	if v, ok := m.pick(func(v value) bool { return v.object != nil && v.kind == nil }); ok && m.rng.IntN(3) == 0 {
		return v, true
	}
	base, as, word, ok := m.field()
	if !ok {
		return value{}, false
	}
	p := pointer{object: base.object, word: base.word + word}
	if m.rng.IntN(2) == 0 {
		return m.define(p, "call ptr @address%s.%d(ptr %s)", as.name[1:], word, base.name), true
	}
	return m.define(p, "getelementptr %s, ptr %s, i32 0, i32 %d", as.name, base.name, word), true
}

func (m *machine) store() {
	stored := m.anyValue()
	if base, as, word, ok := m.field(); ok && m.rng.IntN(3) == 0 {
		setter := fmt.Sprintf("set%s.%d", as.name[1:], word)
		m.emit("call void @%s(ptr %s, ptr %s)", setter, base.name, stored.name)
		base.object.words[base.word+word] = stored.pointer
		m.see(m.define(pointer{object: base.object, word: base.word + word}, "getelementptr %s, ptr %s, i32 0, i32 %d", as.name, base.name, word), setter)
	} else if at, ok := m.address(); ok {
		m.emit("store ptr %s, ptr %s", stored.name, at.name)
		at.object.words[at.word] = stored.pointer
	}
}

func (m *machine) load() {
	if at, ok := m.address(); ok && at.object.words[at.word] != (pointer{}) {
		m.define(at.object.words[at.word], "load ptr, ptr %s", at.name)
	}
}

// mix gives a value others that it cannot really have.
func (m *machine) mix() {
	v, other := m.anyValue(), m.anyValue()
	if m.rng.IntN(2) == 0 {
		m.define(v.pointer, "select i1 %%true, ptr %s, ptr %s", v.name, other.name)
	} else {
		m.define(v.pointer, "call ptr @same(ptr %s)", v.name)
	}
}

func (m *machine) copy() {
	from, ok := m.pick(isStruct)
	if !ok {
		return
	}
	to, _ := m.pick(func(v value) bool { return v.kind == from.kind })
	size := from.kind.size()
	m.emit("call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %s, i64 %d, i1 false)", to.name, from.name, 8*size)
	copy(to.object.words[to.word:][:size], from.object.words[from.word:])
}

func (m *machine) resize() {
	if old, ok := m.pick(func(v value) bool { return isStruct(v) && v.word == 0 }); ok {
		moved := &concreteObject{slices.Clone(old.object.words), old.object.kind}
		m.define(pointer{object: moved, kind: old.kind}, "call ptr @resize(ptr %s, i64 %d)", old.name, 8*len(moved.words))
	}
}

func (m *machine) call() {
	callee, _ := m.pick(func(v value) bool { return v.function != "" })
	arg := m.anyValue()
	m.define(arg.pointer, "call ptr %s(ptr %s)", callee.name, arg.name)
	m.called = append(m.called, callee.function)
}

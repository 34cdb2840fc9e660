package symextest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A random program is made of pieces that can both write themselves as unoptimised LLVM IR and
// run themselves. Running them is the oracle, and shares no code with pegaa.

// A machine is the state of one run. A pointer is 0 for null, or the number of an int.
type machine struct {
	globals [2]int
	flags   [2]bool // the opaque context
	faults  []int   // the lines of IR that used null; the run goes on after each
	stopped bool
}

type activation struct {
	*machine
	ints     [4]int32 // two parameters, then two locals
	pointers [3]int   // one parameter, then two locals
	out      *int     // a parameter that points to a pointer
	result   int
	returned bool
}

func (a *activation) halted() bool { return a.stopped || a.returned }

type (
	intExpr   func(*activation) int32
	condition func(*activation) bool
	place     func(*activation) *int
	statement func(*activation)
)

type generator struct {
	*rand.Rand
	lines     []string
	names     int
	functions []statement
	opaque    bool // conditions may read the context
}

func (g *generator) emit(format string, args ...any) {
	g.lines = append(g.lines, strings.Split(fmt.Sprintf(format, args...), "\n")...)
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) value(format string, args ...any) string {
	v := g.name("%v")
	g.emit("  %s = %s", v, fmt.Sprintf(format, args...))
	return v
}

func (g *generator) intExpr(depth int) (string, intExpr) {
	i, n := g.IntN(4), g.Int32N(5)
	switch pick := g.IntN(5); {
	case pick == 0:
		return fmt.Sprint(n), func(*activation) int32 { return n }
	case pick < 3 || depth == 0:
		return g.value("load i32, ptr %%i%d", i), func(a *activation) int32 { return a.ints[i] }
	}
	x, left := g.intExpr(depth - 1)
	if g.IntN(4) == 0 {
		return g.value("srem i32 %s, %d", x, n+2), func(a *activation) int32 { return left(a) % (n + 2) }
	}
	y, right := g.intExpr(depth - 1)
	op := g.IntN(4)
	return g.value("%s i32 %s, %s", [...]string{"add", "sub", "mul", "and"}[op], x, y), func(a *activation) int32 {
		l, r := left(a), right(a)
		return [...]int32{l + r, l - r, l * r, l & r}[op]
	}
}

func (g *generator) place() (string, place) {
	switch i := g.IntN(7); {
	case i < 2:
		return fmt.Sprint("@g", i), func(a *activation) *int { return &a.globals[i] }
	case i == 2:
		return "%out", func(a *activation) *int { return a.out }
	default:
		return fmt.Sprintf("%%p%d", i%3), func(a *activation) *int { return &a.pointers[i%3] }
	}
}

func (g *generator) pointer() (string, func(*activation) int) {
	switch pick := g.IntN(7); pick {
	case 0:
		return "null", func(*activation) int { return 0 }
	case 1, 2:
		return fmt.Sprint("@c", pick), func(*activation) int { return pick }
	}
	address, at := g.place()
	return g.value("load ptr, ptr %s", address), func(a *activation) int { return *at(a) }
}

func (g *generator) condition() (string, condition) {
	switch pick := g.IntN(6); {
	case pick == 0 && g.opaque:
		i := g.IntN(2)
		flag := g.value("load i8, ptr %s", g.value("getelementptr i8, ptr %%context, i64 %d", 8*i))
		return g.value("icmp ne i8 %s, 0", flag), func(a *activation) bool { return a.flags[i] }
	case pick == 1:
		x, left := g.pointer()
		y, right := g.pointer()
		return g.value("icmp eq ptr %s, %s", x, y), func(a *activation) bool { return left(a) == right(a) }
	}
	x, left := g.intExpr(2)
	y, right := g.intExpr(1)
	op := g.IntN(6)
	return g.value("icmp %s i32 %s, %s", [...]string{"eq", "ne", "slt", "sge", "ult", "ugt"}[op], x, y), func(a *activation) bool {
		l, r := left(a), right(a)
		return [...]bool{l == r, l != r, l < r, l >= r, uint32(l) < uint32(r), uint32(l) > uint32(r)}[op]
	}
}

func (g *generator) block(depth, length int) statement {
	body := make([]statement, length)
	for i := range body {
		body[i] = g.statement(depth)
	}
	return func(a *activation) {
		for _, s := range body {
			if !a.halted() {
				s(a)
			}
		}
	}
}

func (g *generator) statement(depth int) statement {
	switch pick := g.IntN(16); {
	case pick < 3 && depth > 0:
		return g.branch(depth - 1)
	case pick == 3 && depth > 0:
		return g.loop(depth - 1)
	case pick < 6 && len(g.functions) > 0:
		return g.call()
	case pick < 8:
		i := 2 + g.IntN(2)
		v, value := g.intExpr(2)
		g.emit("  store i32 %s, ptr %%i%d", v, i)
		return func(a *activation) { a.ints[i] = value(a) }
	case pick < 10:
		address, at := g.place()
		g.value("load i32, ptr %s", g.value("load ptr, ptr %s", address))
		line := len(g.lines)
		return func(a *activation) {
			if *at(a) == 0 {
				a.faults = append(a.faults, line)
			}
		}
	case pick == 10 && depth < 2:
		return g.leave()
	}
	v, value := g.pointer()
	address, at := g.place()
	g.emit("  store ptr %s, ptr %s", v, address)
	return func(a *activation) { *at(a) = value(a) }
}

func (g *generator) branch(depth int) statement {
	v, holds := g.condition()
	labels := [...]string{g.name("then"), g.name("else"), g.name("end")}
	g.emit("  br i1 %s, label %%%s, label %%%s", v, labels[0], labels[1])
	var sides [2]statement
	for i := range sides {
		g.emit("%s:", labels[i])
		sides[i] = g.block(depth, g.IntN(3)+1-i)
		g.emit("  br label %%%s", labels[2])
	}
	g.emit("%s:", labels[2])
	return func(a *activation) {
		if holds(a) {
			sides[0](a)
		} else {
			sides[1](a)
		}
	}
}

// loop counts up to a multiple of a parameter, so that some loops are too long to unroll.
func (g *generator) loop(depth int) statement {
	parameter, factor := g.IntN(2), [...]int32{1, 1, 5}[g.IntN(3)]
	limit := g.value("mul i32 %s, %d", g.value("and i32 %s, 3", g.value("load i32, ptr %%i%d", parameter)), factor)
	before, head, body, latch, end, next := g.name("before"), g.name("head"), g.name("body"), g.name("latch"), g.name("end"), g.name("%next")
	g.emit("  br label %%%s", before)
	g.emit("%s:", before)
	g.emit("  br label %%%s", head)
	g.emit("%s:", head)
	counter := g.value("phi i32 [ 0, %%%s ], [ %s, %%%s ]", before, next, latch)
	g.emit("  br i1 %s, label %%%s, label %%%s", g.value("icmp slt i32 %s, %s", counter, limit), body, end)
	g.emit("%s:", body)
	g.emit("  store i32 %s, ptr %%i3", counter)
	run := g.block(depth, 1+g.IntN(3))
	g.emit("  br label %%%s", latch)
	g.emit("%s:", latch)
	g.emit("  %s = add i32 %s, 1", next, counter)
	g.emit("  br label %%%s", head)
	g.emit("%s:", end)
	return func(a *activation) {
		for i := int32(0); i < a.ints[parameter]&3*factor && !a.halted(); i++ {
			a.ints[3] = i
			run(a)
		}
	}
}

func (g *generator) call() statement {
	callee := g.IntN(len(g.functions))
	body := g.functions[callee]
	x, first := g.intExpr(1)
	y, second := g.intExpr(0)
	p, pointer := g.pointer()
	out, outAt := g.place()
	to, toAt := g.place()
	g.emit("  store ptr %s, ptr %s", g.value("call ptr @f%d(i32 %s, i32 %s, ptr %s, ptr %s, ptr %%context)", callee, x, y, p, out), to)
	return func(a *activation) {
		inner := activation{machine: a.machine, ints: [4]int32{first(a), second(a)}, pointers: [3]int{pointer(a), 1, 2}, out: outAt(a), result: 1}
		body(&inner)
		*toAt(a) = inner.result
	}
}

// leave returns or aborts.
func (g *generator) leave() statement {
	v, value := g.pointer()
	aborts := g.IntN(3) == 0
	if aborts {
		g.emit("  call void @abort()")
		g.emit("  unreachable")
	} else {
		g.emit("  ret ptr %s", v)
	}
	g.emit("%s:", g.name("dead"))
	return func(a *activation) { a.result, a.returned, a.stopped = value(a), true, aborts }
}

// Aborted ends the faults of a run that called abort.
const Aborted = -1

// maxInput bounds the two parameters of the entry function, so that all can be tried.
const maxInput = 4

// A Program has the entry @entry, which takes two numbers and a context.
type Program struct {
	Text     string
	IsOpaque bool // its conditions may read the context
	lastUse  int  // the line on which the entry uses what its call has left
	run      func(x, y int32, flags [2]bool) (faults []int)
}

// Generate returns a random program. If isLarge, each function calls a long one that does nothing, so that none is tiny.
func Generate(seed uint64, isLarge bool) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), opaque: seed%2 == 1}
	for i := range 1 + g.IntN(4) {
		g.emit("define internal ptr @f%d(i32 %%x, i32 %%y, ptr %%p, ptr %%out, ptr %%context) {", i)
		for i, first := range []string{"%x", "%y", "0", "0"} {
			g.emit("  %%i%d = alloca i32", i)
			g.emit("  store i32 %s, ptr %%i%d", first, i)
		}
		for i, first := range []string{"%p", "@c1", "@c2"} {
			g.emit("  %%p%d = alloca ptr", i)
			g.emit("  store ptr %s, ptr %%p%d", first, i)
		}
		if isLarge {
			g.emit("  call void @idle(i32 %%x)")
		} else {
			g.emit("")
		}
		g.functions = append(g.functions, g.block(3, 3+g.IntN(6)))
		g.emit("  ret ptr @c1")
		g.emit("}")
	}
	g.emit(`
@c1 = internal global i32 0
@c2 = internal global i32 0
@g0 = internal global ptr @c1
@g1 = internal global ptr @c2
declare void @abort()
define void @entry(i32 noundef %%x, i32 noundef %%y, ptr %%context) {
  %%out = alloca ptr
  store ptr @c1, ptr %%out
  %%xFits = icmp ule i32 %%x, %[1]d
  %%yFits = icmp ule i32 %%y, %[1]d
  %%fits = and i1 %%xFits, %%yFits
  br i1 %%fits, label %%go, label %%end
go:
  %%result = call ptr @f%[2]d(i32 %%x, i32 %%y, ptr @c2, ptr %%out, ptr %%context)`, maxInput, len(g.functions)-1)
	// It uses one of the pointers that the call has left, so that what a summary says of those is checked.
	left := g.IntN(4)
	g.value("load i32, ptr %s", [...]string{"%result", g.value("load ptr, ptr %%out"), g.value("load ptr, ptr @g0"), g.value("load ptr, ptr @g1")}[left])
	lastUse := len(g.lines)
	g.emit("  br label %%end\nend:\n  ret void\n}")
	g.emit("define internal void @idle(i32 %%x) {")
	for i := range 80 {
		g.emit("  br i1 %s, label %%a%[2]d, label %%b%[2]d\na%[2]d:\n  br label %%b%[2]d\nb%[2]d:", g.value("icmp eq i32 %%x, %d", i), i)
	}
	g.emit("  ret void\n}")
	return Program{strings.Join(g.lines, "\n"), g.opaque, lastUse, func(x, y int32, flags [2]bool) []int {
		m, out := &machine{globals: [2]int{1, 2}, flags: flags}, 1
		a := activation{machine: m, ints: [4]int32{x, y}, pointers: [3]int{2, 1, 2}, out: &out, result: 1}
		if g.functions[len(g.functions)-1](&a); m.stopped {
			m.faults = append(m.faults, Aborted)
		} else if [...]int{a.result, out, m.globals[0], m.globals[1]}[left] == 0 {
			m.faults = append(m.faults, lastUse)
		}
		return m.faults
	}}
}

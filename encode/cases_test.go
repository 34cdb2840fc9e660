package encode_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/encode"
)

const globals = `
@a = global i64 0
@b = global i64 0
@c = global i64 0
%struct.pair = type { ptr, ptr }
%struct.tagged = type { i64, ptr }
`

// Each case is the body of main and other definitions, with the globals that each call of see there may get.
func TestPointsTo(t *testing.T) {
	for name, c := range map[string]struct {
		main, rest string
		want       []string
	}{
		"fields are apart": {main: `
  %p = call ptr @malloc(i64 16)
  %x = getelementptr %struct.pair, ptr %p, i32 0, i32 0
  %y = getelementptr %struct.pair, ptr %p, i32 0, i32 1
  store ptr @a, ptr %x
  store ptr @b, ptr %y
  %v = load ptr, ptr %y
  call void @see(ptr %v)`, want: []string{"b"}},

		"each call of a wrapper has its own object, and resizes only its own": {main: `
  %p = call ptr @allocateArray(i64 %n, i64 8)
  %q = call ptr @allocateArray(i64 %n, i64 8)
  store ptr @a, ptr %p
  store ptr @b, ptr %q
  %p2 = call ptr @resize(ptr %p, i64 %n)
  %q2 = call ptr @resize(ptr %q, i64 %n)
  %v = load ptr, ptr %p2
  %w = load ptr, ptr %q2
  call void @see(ptr %v)
  call void @see(ptr %w)`, want: []string{"a", "b"}},

		"an allocator that is plugged in is a wrapper too": {rest: `
@allocator = internal global ptr @allocate
define ptr @obtain(i64 %size) #0 {
  %f = load ptr, ptr @allocator
  %p = call ptr %f(i64 %size)
  ret ptr %p
}`, main: `
  %p = call ptr @obtain(i64 8)
  %q = call ptr @obtain(i64 8)
  store ptr @a, ptr %p
  store ptr @b, ptr %q
  %v = load ptr, ptr %p
  call void @see(ptr %v)`, want: []string{"a"}},

		"a cast lays one struct over another": {main: `
  %p = alloca %struct.pair
  %x = getelementptr %struct.pair, ptr %p, i32 0, i32 1
  store ptr @a, ptr %x
  %q = call ptr @same(ptr %p)
  %y = getelementptr %struct.tagged, ptr %q, i32 0, i32 1
  %v = load ptr, ptr %y
  call void @see(ptr %v)`, want: []string{"a"}},

		"a void* that also holds a function brings no fields of other structs": {main: `
  %p = alloca %struct.pair
  %t = alloca %struct.tagged
  %x = getelementptr %struct.pair, ptr %p, i32 0, i32 1
  %y = getelementptr %struct.tagged, ptr %t, i32 0, i32 1
  store ptr @a, ptr %x
  store ptr @b, ptr %y
  %unused = call ptr @same(ptr %p)
  %code = call ptr @same(ptr @see)
  %any = call ptr @same(ptr %t)
  %z = getelementptr %struct.tagged, ptr %any, i32 0, i32 1
  store ptr @c, ptr %z
  %v = load ptr, ptr %z
  %w = load ptr, ptr %x
  call void @see(ptr %v)
  call void @see(ptr %w)`, want: []string{"b c", "a"}},

		"an entry of a table is known where it is passed on": {rest: `
@table = internal global %struct.pair { ptr @same, ptr @allocate }
@object = internal global ptr @table`, main: `
  %o = call ptr @same(ptr @object)
  %t = load ptr, ptr %o
  %f = load ptr, ptr %t
  call void @see(ptr %f)
  %r = call ptr %f(ptr %o)`, want: []string{"same"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := solve(t, globals+c.rest+prelude+"define void @main(i64 %n) #0 {"+c.main+"\n  ret void\n}\n")
			var got []string
			for _, set := range s.seen("main") {
				got = append(got, s.names(set))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAllRowsOfATableInAUnitOfData(t *testing.T) {
	s := solve(t, globals+prelude+`
@rows = external global [2 x %struct.tagged]
define void @main(i64 %n) #0 {
  %x = getelementptr %struct.tagged, ptr @rows, i64 %n, i32 1
  %v = load ptr, ptr %x
  call void @see(ptr %v)
  ret void
}`, `
@a = external global i64
@b = external global i64
@rows = global [2 x { i64, ptr }] [{ i64, ptr } { i64 1, ptr @a }, { i64, ptr } { i64 2, ptr @b }]`)
	if got := s.names(s.seen("main")[0]); got != "a b" {
		t.Errorf("got %q", got)
	}
}

func TestWritesLeaveOutTheVariablesOfOtherCallers(t *testing.T) {
	caller := "define void @%s() #0 {\n  %%p = alloca i64\n  call void @clear(ptr %%p)\n  call void @see(ptr %%p)\n  ret void\n}\n"
	s := solve(t, prelude+fmt.Sprintf(caller, "one")+fmt.Sprintf(caller, "other")+`
define void @clear(ptr %p) #0 {
  store i64 0, ptr %p
  ret void
}`)
	variable := s.seen("one")[0]
	if !s.Overlap(s.Function(s.symbol("clear")).Writes, variable) {
		t.Error("the callee does not write what it is passed")
	}
	if s.Overlap(s.Function(s.symbol("other")).Writes, variable) {
		t.Error("another caller writes it")
	}
}

func TestOnlyTheObjectsThatMixAreMerged(t *testing.T) {
	var text strings.Builder
	text.WriteString(globals + prelude + "define void @main() #0 {\n")
	for i := range 200 {
		fmt.Fprintf(&text, "  %%p%d = call ptr @malloc(i64 16)\n  %%q%[1]d = call ptr @same(ptr %%p%[1]d)\n", i)
	}
	text.WriteString(`
  %second = getelementptr i8, ptr %q0, i64 8
  store ptr @c, ptr %second
  %mixed = load ptr, ptr %second
  %own = alloca %struct.pair
  %x = getelementptr %struct.pair, ptr %own, i32 0, i32 0
  %y = getelementptr %struct.pair, ptr %own, i32 0, i32 1
  store ptr @a, ptr %x
  store ptr @b, ptr %y
  %v = load ptr, ptr %y
  call void @see(ptr %mixed)
  call void @see(ptr %own)
  call void @see(ptr %v)
  ret void
}`)
	prog := lift(t, text.String())
	facts, err := encode.SolveWithin(t.Context(), prog, 100, 64)
	if err != nil {
		t.Fatal(err)
	}
	s := solved{facts, prog}
	seen := s.seen("main")
	if s.Stats().Merged != 200 || !s.IsMerged(s.PointsTo(s.Function(s.symbol("same")), 1)) || s.names(seen[0]) != "c" {
		t.Errorf("%d objects are merged, and hold %q", s.Stats().Merged, s.names(seen[0]))
	}
	if s.IsMerged(seen[1]) || s.names(seen[2]) != "b" {
		t.Errorf("the field of another object holds %q", s.names(seen[2]))
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := encode.Solve(ctx, lift(t, newMachine(0, wellTyped).text()), encode.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package ir_test

import (
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

func TestFirstValues(t *testing.T) {
	address, unknown := ir.Const{Sym: ir.FirstSym, Off: 4}, ir.Const{Sym: ir.SymUnknown}
	v := &ir.Var{Size: 32, Data: []byte{1, 2, 0xff, 0x80}, Links: []ir.Link{{Off: 8, To: address}}, Defined: true}
	for _, c := range []struct {
		off, size int64
		want      ir.Const
	}{
		{0, 2, ir.Const{Off: 0x201}}, {2, 1, ir.Const{Off: -1}}, {2, 2, ir.Const{Off: -0x7f01}}, {2, 4, ir.Const{Off: 0x80ff}},
		{8, 8, address}, {8, 4, unknown}, {4, 8, unknown}, {15, 1, unknown}, {7, 1, ir.Const{}}, {16, 8, ir.Const{}},
		{-1, 1, unknown}, {28, 8, unknown},
	} {
		if got := v.Read(c.off, c.size, ir.Target{PointerBits: 64}); got != c.want {
			t.Errorf("%d bytes at %d: got %v, want %v", c.size, c.off, got, c.want)
		}
	}
	if got := (&ir.Var{Size: 8}).Read(0, 8, ir.Target{PointerBits: 64}); got != unknown {
		t.Errorf("a variable of elsewhere holds %v", got)
	}
}

func TestPrune(t *testing.T) {
	prog := ir.NewProgram()
	add := func(name string, f *ir.Func, v *ir.Var) ir.Sym {
		prog.Symbols = append(prog.Symbols, ir.Symbol{Name: name, Func: f, Var: v})
		return ir.Sym(len(prog.Symbols) - 1)
	}
	function := func(name string, uses ir.Sym) ir.Sym {
		return add(name, &ir.Func{Blocks: make([]ir.Block, 1), Consts: []ir.Const{{Sym: uses}}}, nil)
	}
	table := add("table", nil, &ir.Var{Links: []ir.Link{{To: ir.Const{Sym: function("handler", 0)}}}})
	prog.Main, prog.Inits = []ir.Sym{function("main", table)}, []ir.Sym{function("init", 0)}
	function("dead", add("its data", nil, &ir.Var{}))
	function("recursive", ir.Sym(len(prog.Symbols)))
	add("declared", &ir.Func{}, nil)
	prog.Prune([]ir.Sym{function("kept", 0)})
	var got []string
	for _, s := range prog.Symbols {
		if s.Func != nil || s.Var != nil {
			got = append(got, s.Name)
		}
	}
	if want := []string{"handler", "table", "main", "init", "declared", "kept"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMemberships(t *testing.T) {
	const everywhere, first, second, both, optional, last = 0, 1, 2, 3, 4, 5
	sure := func(programs ...int) *ir.Membership { return ir.NewMembership(programs, programs) }
	prog := &ir.Program{Symbols: []ir.Symbol{
		everywhere: {}, first: {Membership: sure(0)}, second: {Membership: sure(1)}, both: {Membership: sure(0).Union(sure(1))},
		optional: {Membership: ir.NewMembership([]int{2}, []int{0, 2})}, last: {Membership: sure(1, 2)},
	}}
	for pair, want := range map[[2]ir.Sym]ir.Answer{
		{first, everywhere}: ir.Yes, {first, both}: ir.Yes, {both, first}: ir.Unsure, {first, second}: ir.No, {first, optional}: ir.Unsure, {second, optional}: ir.No,
	} {
		if got := prog.IsLinkedWith(pair[0], pair[1]); got != want {
			t.Errorf("IsLinkedWith%v: got %d, want %d", pair, got, want)
		}
	}
	if !prog.CanMeet([]ir.Sym{everywhere, both, optional}) || prog.CanMeet([]ir.Sym{both, optional, last}) {
		t.Error("symbols meet just if one program may have them all, and not only each pair")
	}
	prog.Main = []ir.Sym{both, first}
	if prog.SplitMains(); len(prog.Main) != 3 || prog.IsLinkedWith(prog.Main[0], second) != ir.No || prog.IsLinkedWith(prog.Main[2], second) != ir.Yes {
		t.Errorf("a main of two programs has not become one of each: %v", prog.Main)
	}
}

func TestClasses(t *testing.T) {
	class := func(name string, size int64) *ir.Class {
		return &ir.Class{Name: ir.ClassName(name), Size: size, Parts: []ir.ClassPart{{Name: ir.ClassName(name), Size: uint32(size)}}}
	}
	pair, wider, other, node := class("pair", 16), class("pair", 24), class("other", 16), class("node", 48)
	pair.Arrays, node.Open = []ir.Range{{Start: 8, End: 16}}, []ir.Range{{Start: 32, End: 48, Single: true}}
	node.Include(8, pair)
	filled := node.Filled(32, pair)
	for claim, holds := range map[string]bool{
		"a member is where it was put":          node.Holds(8, pair) && !node.Holds(0, pair) && !node.Holds(8, other),
		"only Holds asks for the size":          node.Admits(8, wider.Name) && !node.Holds(8, wider),
		"a buffer takes whatever fits":          node.Holds(32, other) && !node.Holds(32, wider) && node.Filled(32, wider) == nil,
		"once filled it takes nothing else":     filled.Holds(32, pair) && !filled.Holds(32, other),
		"arrays move with the class they're in": node.InArray(16) && !node.InArray(8) && filled.InArray(40) && !node.InArray(40),
	} {
		if !holds {
			t.Errorf("it is not so that %s", claim)
		}
	}
}

func TestReceiversSurvivePacking(t *testing.T) {
	for _, want := range []ir.Static{{Name: 1<<32 - 1, Off: ir.VirtualBase, Size: 1<<16 - 1}, {Name: 7, Off: -8, Size: 8}, {Off: 16}} {
		f := &ir.Func{Consts: []ir.Const{{Off: want.Pack()}}}
		if got := f.Receiver(&ir.Instr{B: ^ir.Value(0)}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

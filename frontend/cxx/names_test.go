package cxx

import (
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

var names = []struct {
	mangled, source string
	role            ir.Role
	isLibrary       bool
}{
	{"main", "main", ir.Ordinary, false},
	{"__isoc99_sscanf", "sscanf", ir.Ordinary, false},
	{"__cxa_throw", "__cxa_throw", ir.Ordinary, true},
	{"_ZN2ui6ButtonC2Ei", "ui::Button::Button", ir.Constructor, false},
	{"_ZN2ui6ButtonD0Ev", "ui::Button::~Button", ir.Destructor, false},
	{"_ZN1BCI21AEi", "B::B", ir.Constructor, false},
	{"_ZN3BoxIiEC1IlEET_", "Box<int>::Box<long>", ir.Constructor, false},
	{"_ZN4Mesh4toD2Ev", "Mesh::toD2", ir.Ordinary, false},
	{"_ZZN1AC1EvENKUlvE_clEv", "A::A()::lambda", ir.Ordinary, false},
	{"_ZZ4mainENK3$_0clEv", "main::lambda", ir.Ordinary, false},
	{"_ZN12_GLOBAL__N_14nameB5cxx11Ev", "name", ir.Ordinary, false},
	{"_ZThn8_N4Both3runEi", "Both::run", ir.Ordinary, false},
	{"_ZTv0_n24_N1DD1Ev", "D::~D", ir.Ordinary, false},
	{"_ZTV5Shape", "Shape", ir.Ordinary, false},
	{"_Z4workv.cold", "work", ir.Ordinary, false},
	{"_ZNKSt6vectorIiSaIiEE4sizeEv", "std::vector<int, std::allocator<int> >::size", ir.Ordinary, true},
	{"_ZNSaIcED2Ev", "std::allocator<char>::~allocator", ir.Destructor, true},
	{"_ZN9__gnu_cxx3minEii", "__gnu_cxx::min", ir.Ordinary, true},
	{"_ZN5Stack3topEv", "Stack::top", ir.Ordinary, false},
	{"_ZN", "_ZN", ir.Ordinary, false},
}

func TestNames(t *testing.T) {
	for _, c := range names {
		if source, role, isLibrary := SourceName(c.mangled), roleOf(c.mangled), isLibraryName(c.mangled); source != c.source || role != c.role || isLibrary != c.isLibrary {
			t.Errorf("got %q, %d and %t, want %+v", source, role, isLibrary, c)
		}
	}
}

// Names come from users' files, so none may cause a panic or grow without bound.
func FuzzNames(f *testing.F) {
	for _, c := range names {
		f.Add(c.mangled)
	}
	f.Add("_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE4findEPKcmm")
	f.Add("_ZNSt3__1plB8ne190107IcNS_11char_traitsIcEENS_9allocatorIcEEEENS_12basic_stringIT_T0_T1_EEOS9_PKS6_")
	f.Fuzz(func(t *testing.T, mangled string) {
		if name := SourceName(mangled); len(name) > max(len(mangled), 1<<maxNameBits) {
			t.Errorf("its name has %d bytes", len(name))
		}
		roleOf(mangled)
		structName(mangled)
		staticNames(mangled)
		s := &ir.Symbol{Name: mangled, Func: &ir.Func{Params: make([]ir.Param, 2)}}
		markConstants(s)
		(&stringModeller{hasStrings: true, plainStreams: true}).model(s)
	})
}

// A row that another hides would silently do nothing.
func TestNoFamilyHidesAnother(t *testing.T) {
	var earlier []string
	for _, fam := range families() {
		for name := range strings.FieldsSeq(fam.names) {
			for _, other := range earlier {
				if prefix, isPrefix := strings.CutSuffix(other, "*"); name == other || isPrefix && strings.HasSuffix(name, "*") && strings.HasPrefix(name, prefix) {
					t.Errorf("%s hides %s", other, name)
				}
			}
			earlier = append(earlier, name)
		}
	}
}

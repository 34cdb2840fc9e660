package clang

import (
	"path/filepath"
	"strings"
	"testing"
)

var flagTests = []struct{ name, flags, want string }{
	{"macros and paths", "-DNDEBUG -D A=1 -UB -I inc -Iinc -isystem sys -iquote q -imacros m.h --sysroot /s -isysroot /s -nostdinc", "same"},
	{"meaning", "-std=gnu++17 -fno-exceptions -fno-rtti -fno-delete-null-pointer-checks -fvisibility=hidden -fwrapv -pthread -stdlib=libc++", "same"},
	{"target", "-m32 -march=armv8-a --target=arm-none-eabi -target x86_64-linux -meabi 5", "same"},
	{"a value like a flag", "-I -o -D -Werror", "same"},
	{"outputs", "-c a.cpp -o a.o -oa.o -MD -MMD -MP -MF a.d -MT -foo -MJ a.json -save-temps=obj --serialize-diagnostics a.dia -ftime-trace -E -S -fsyntax-only", ""},
	{"optimisation and debug formats", "-O2 -Ofast -g0 -gsplit-dwarf -gline-tables-only -flto=thin -fwhole-program-vtables --param x=1", ""},
	{"instrumentation", "-fsanitize=address --coverage -pg -fprofile-use=x -ftest-coverage -finstrument-functions", ""},
	{"warnings", "-Wall -Werror -pedantic-errors -fdiagnostics-color=always", ""},
	{"paths in the IR", "-fdebug-prefix-map=/a=b -ffile-prefix-map=/a=b -fdebug-compilation-dir . -frecord-gcc-switches", ""},
	{"other code", "-fplugin=p.so -fpass-plugin=p.so -mllvm -force-x -B tools --config x.cfg -specs=x -wrapper x", ""},
	{"modules", "-fmodules -fmodules-cache-path=c -fmodule-mapper=m -fmodules-ts -fdeps-format=p1689r5", ""},
	{"the linker's", "-lm -L lib -Wl,-z,now -Xlinker -fini -framework Foo -Xassembler -mfoo a.o", ""},
	{"GCC's", "-fno-tree-vrp -fipa-pta -fno-gnu-unique", ""},
	{"front end, kept", "-Xclang -fno-wchar -Xclang -target-feature -Xclang -sse -Xclang -ftype-visibility -Xclang hidden", "same"},
	{"front end, dropped", "-Xclang -load -Xclang p.so -Xclang -plugin-arg-p -Xclang -fwrapv -Xclang -fixit -Xclang=-ast-dump -DA", "-DA"},
	{"preprocessor", "-Wp,-MD,a.d,-DA -Xpreprocessor -fopenmp", "-Xclang -DA -Xclang -fopenmp"},
	{"a response file past the driver", "-Wp,@x,-I,@y -Xclang=@z", ""},
	{"GCC's precompiled header", "-Winvalid-pch -include p.h", "-Xclang -include -Xclang p.h"},
	{"clang's precompiled header", "-Xclang -include-pch -Xclang p.h.pch -Xclang -include -Xclang p.h", "-Xclang -include -Xclang p.h"},
	{"a precompiled header alone", "-include-pch p.h.pch -include-pch lost.pch", "-Xclang -include -Xclang p.h"},
	{"standards", "-std=c11 --std c++17 -std=gnu++23", "-std=c++17 -std=gnu++2b"},
	{"architectures", "-arch arm64 -arch x86_64 -Xarch_x86_64 -msse4", "-arch arm64"},
	{"a missing value", "-DA -I", "-DA"},
}

func TestFlags(t *testing.T) {
	dir := tree(t, map[string]string{"p.h": ""})
	for _, test := range flagTests {
		t.Run(test.name, func(t *testing.T) {
			if test.want == "same" {
				test.want = test.flags
			}
			equal(t, strings.Fields("-x c++ "+test.want), cleanFlags(splitOptions(strings.Fields(test.flags)), languageCXX, dir))
		})
	}
}

func TestForSources(t *testing.T) {
	dir := tree(t, map[string]string{"flags": "-DA -O2"})
	commands, err := ForSources([]string{"b.c", "a.cpp", "./b.c"}, []string{"-std=c++17", "@flags"}, dir)
	check(t, err)
	equal(t, []Command{
		{File: filepath.Join(dir, "a.cpp"), Dir: dir, Args: []string{"-x", "c++", "-std=c++17", "-DA"}},
		{File: filepath.Join(dir, "b.c"), Dir: dir, Args: []string{"-x", "c", "-DA"}},
	}, commandsOf(commands))
	_, err = ForSources([]string{"a.s"}, nil, dir)
	failsWith(t, err, "a.s: this is not a C or C++ source")
	_, err = ForSources([]string{"a.c"}, []string{"@lost"}, dir)
	failsWith(t, err, "lost: ")
}

func TestIsSource(t *testing.T) {
	for path, want := range map[string]bool{"a.c": true, "a.C": true, "a.CPP": true, "a.c++": true, "a.h": false, "a.ll": false, "c": false} {
		if IsSource(path) != want {
			t.Errorf("IsSource(%q) is %v", path, !want)
		}
	}
}

package clang

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/link"
)

// manifest has the forms that CMake and Meson write.
const manifest = `top = lib
# build commented: link app.o
rule link
  command = cc $in -o $out $LIBS
build my$ util.o: cc u.c || order
build ${top}/libutil.a: ar my$ util.o
build util: phony lib/libutil.a
build libplug.a: ar plug.o
include more.ninja
build app | app.map: link $
    app.o | libplug.a libsh.so.1.2.p/symbols || libsh.so
  LIBS = -Wl,--whole-archive libplug.a -Wl,--no-whole-archive '-Wl,-rpath,$$ORIGIN' -Llib -lutil libsh.so -lm
build size.txt: CUSTOM_COMMAND app.o
build all: phony app
`

func describeTargets(t *testing.T, dir string, objects ...string) (lines []string) {
	var jobs []Job
	for _, object := range objects {
		jobs = append(jobs, Job{Command: Command{Dir: dir}, Objects: []string{filepath.Join(dir, object)}})
	}
	targets, err := ReadTargets(jobs)
	check(t, err)
	for _, target := range targets {
		line := fmt.Sprint([...]string{link.Executable: "executable", link.SharedLibrary: "shared", link.Archive: "archive"}[target.Kind], target.Names)
		for _, in := range target.Inputs {
			if !in.IsTarget {
				line += " " + filepath.Base(objects[in.Index])
			} else if line += " " + targets[in.Index].Names[0]; in.IsWhole {
				line += "!"
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func TestNinjaTargets(t *testing.T) {
	needUnix(t)
	for _, ending := range []string{"\n", "\r\n"} {
		dir := tree(t, map[string]string{
			"build.ninja": strings.ReplaceAll(manifest, "\n", ending),
			"more.ninja":  "build libsh.so.1.2: link sh.o\nbuild libsh.so.1 libsh.so: CMAKE_SYMLINK_LIBRARY libsh.so.1.2\nsubninja build.ninja\n",
		})
		equal(t, []string{
			"archive[util libutil.a] my util.o",
			"archive[plug libplug.a] plug.o",
			"executable[app] app.o plug! util sh plug",
			"shared[sh libsh.so.1.2 libsh.so.1 libsh.so] sh.o",
		}, describeTargets(t, dir, "my util.o", "plug.o", "sh.o", "app.o"))
	}
}

// Meson links an executable or a shared library from nothing but libraries.
func TestLinksWithoutObjects(t *testing.T) {
	needUnix(t)
	dir := tree(t, map[string]string{"build.ninja": `build libcore.a: STATIC_LINKER core.o
build libapi.so: c_LINKER | libcore.a
 LINK_ARGS = -shared -Wl,--whole-archive libcore.a -Wl,--no-whole-archive
build app: c_LINKER app.o
 LINK_ARGS = libapi.so
build stamp: touch libcore.a
`})
	equal(t, []string{"archive[core libcore.a] core.o", "shared[api libapi.so] core! core", "executable[app] app.o api"}, describeTargets(t, dir, "core.o", "app.o"))
	equal(t, nil, describeTargets(t, dir, "other.o"))
}

func TestMakeTargets(t *testing.T) {
	needUnix(t)
	dir := tree(t, map[string]string{
		"CMakeFiles/core.dir/link.txt":    "ar qc libshop.a CMakeFiles/core.dir/a.o\nar q libshop.a \"CMakeFiles/core.dir/b.o\"\nranlib libshop.a\n",
		"CMakeFiles/till.dir/link.txt":    "c++ @CMakeFiles/till.dir/objects.rsp -o bin/shop libshop.a\n",
		"CMakeFiles/till.dir/objects.rsp": "CMakeFiles/till.dir/m.o CMakeFiles/parts.dir/p.o",
	})
	list := fmt.Sprintf("%[1]s/CMakeFiles/core.dir\n%[1]s/CMakeFiles/till.dir\n%[1]s/CMakeFiles/parts.dir\n", dir)
	check(t, os.WriteFile(dir+"/CMakeFiles/TargetDirectories.txt", []byte(list), 0o666))
	equal(t, []string{"archive[core libshop.a shop] a.o b.o", "executable[till shop] m.o p.o core", "archive[parts] p.o"},
		describeTargets(t, dir, "CMakeFiles/core.dir/a.o", "CMakeFiles/core.dir/b.o", "CMakeFiles/till.dir/m.o", "CMakeFiles/parts.dir/p.o"))
}

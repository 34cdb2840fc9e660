package llvm

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A sourceFile is what a DIFile says.
type sourceFile struct {
	path     string
	isSystem bool
}

func (m *module) file(id int64) sourceFile {
	file, ok := m.debug.files[id]
	if ok || id < 0 {
		return file
	}
	n := m.node(id)
	file.path = pathOf(n)
	file.isSystem = isSystemHeader(file.path) && !slices.ContainsFunc(m.compileUnits(), func(unit node) bool {
		return pathOf(m.node(unit.ref("file:"))) == file.path
	})
	if sum := n.text("checksum:"); !file.isSystem && n.word("checksumkind:") == "CSK_MD5" {
		m.checksums = append(m.checksums, ir.Checksum{File: file.path, MD5: sum})
	}
	m.debug.files[id] = file
	return file
}

func pathOf(file node) string {
	path := file.text("filename:")
	if !filepath.IsAbs(path) {
		path = filepath.Join(file.text("directory:"), path)
	}
	return filepath.Clean(path)
}

// compileUnits returns the DICompileUnit of each source that the module was compiled from.
func (m *module) compileUnits() (units []node) {
	if m.debug.unitsAt == 0 {
		return nil
	}
	list, _, _ := strings.Cut(m.text[m.debug.unitsAt:], "\n")
	for ref := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune("={}, \t\r", r) }) {
		if id := leadingRef(ref); id >= 0 {
			units = append(units, m.node(id))
		}
	}
	return units
}

// compilerFolder matches where compilers keep headers, wherever they are installed. Each has its release in the path.
var compilerFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/include/c\+\+/v?\d[^/]*/|/lib(64)?/clang/\d[^/]*/include/|/lib(64)?/gcc(-cross)?/[^/]+/\d[^/]*/include`)
})

// isSystemHeader reports whether a file lies where compilers and operating systems keep headers.
func isSystemHeader(path string) bool {
	path = filepath.ToSlash(path)
	if strings.HasPrefix(path, "/usr/include/") || strings.HasPrefix(path, "/usr/local/include/") || compilerFolder().MatchString("/"+path) {
		return true
	}
	// Another system's root has the C library in it, unlike a project's folder of that name.
	for _, folder := range [...]string{"/usr/include/", "/usr/local/include/"} {
		if at := strings.Index("/"+path, folder); at >= 0 {
			_, missing := os.Stat(path)
			_, noLibrary := os.Stat(path[:at] + "usr/include/stdlib.h")
			return missing != nil || noLibrary == nil
		}
	}
	return false
}

// describe says how the module was compiled, as far as that limits what can be found in it.
func (m *module) describe() ir.Unit {
	u := ir.Unit{Path: m.path, Checksums: m.checksums}
	// The reader takes any module without optnone for optimised, but people write such IR too.
	u.IsOptimised = m.optimised && (strings.Contains(m.text, " local_unnamed_addr") ||
		slices.ContainsFunc(m.compileUnits(), func(unit node) bool { return unit.word("isOptimized:") == "true" }))
	u.IsMicrosoftCxx = slices.ContainsFunc(m.entities, func(e entity) bool {
		return strings.HasPrefix(e.name, "?") && !strings.HasPrefix(e.name, "??_C@") && strings.Contains(e.name, "@@") // C has such literals too
	})
	return u
}

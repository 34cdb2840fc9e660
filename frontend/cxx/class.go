package cxx

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/pegaa/pegaa/frontend/ir"
)

// indexNames finds the classes that have bases by the names that their LLVM structs have. The
// instances of templates and the classes within functions do not go by the same names.
func (a *abi) indexNames() map[uint32][]*typeInfo {
	named := map[uint32][]*typeInfo{}
	for _, t := range a.types {
		if len(t.bases) > 0 {
			name := ir.ClassName(strings.TrimPrefix(demangle.Filter("_ZTI"+t.mangled, demangle.MaxLength(maxNameBits)), "typeinfo for "))
			named[name] = append(named[name], t)
		}
	}
	return named
}

// Lacks looks for the class among the subobjects that start where t's does.
func (a *abi) Lacks(t ir.DynType, c *ir.Class) (string, bool) {
	class, namesakes, toTop := a.completeClass(t), a.named()[c.Name], a.number(t.Sym, t.Off-2*a.word)
	if class == nil || len(namesakes) == 0 || toTop.Sym != ir.SymInt {
		return "", false
	}
	l, related := a.layoutOf(class, t.Sym), false
	for _, p := range l.parts {
		if p.offset != -toTop.Off {
			continue
		}
		if l.broken || p.class.opaque || slices.Contains(namesakes, p.class) {
			return "", false
		}
		related = related || slices.ContainsFunc(namesakes, func(used *typeInfo) bool { return inherits(used, p.class) })
	}
	return namesakes[0].name(), related
}

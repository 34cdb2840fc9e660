package cxx

import (
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/pegaa/pegaa/frontend/ir"
)

// structName returns the ir.Class name that clang gives a class: without its own template
// arguments, and without the function that it is local to. Within a template, clang and the
// demangler need not spell the arguments alike, so there is no answer.
func structName(mangled string) (name className, ok bool) {
	node, err := demangle.ToAST("_ZTI" + mangled)
	special, ok := node.(*demangle.Special)
	if err != nil || !ok {
		return name, false
	}
	node = special.Val
	if local, ok := node.(*demangle.Qualified); ok && local.LocalName {
		node, name.shared = local.Name, true
		if _, plain := node.(*demangle.Name); !plain {
			return name, false
		}
	}
	if instance, ok := node.(*demangle.Template); ok {
		node, name.shared = instance.Name, true
	}
	text := demangle.ASTToString(node, demangle.MaxLength(maxNameBits))
	name.id = ir.ClassName(text)
	return name, !strings.ContainsAny(text, "<[{$@")
}

type className struct {
	id     uint32
	shared bool // other classes may well have it too
}

// A nameIndex finds classes by the names that their LLVM structs have.
type nameIndex struct {
	of          map[*typeInfo]uint32
	derived     map[uint32][]*typeInfo // those that have bases, and a name of their own
	polymorphic map[uint32]bool
}

func (a *abi) indexNames() nameIndex {
	index := nameIndex{map[*typeInfo]uint32{}, map[uint32][]*typeInfo{}, map[uint32]bool{}}
	for sym := range ir.Sym(len(a.prog.Symbols)) {
		t, isVtable := a.owners[sym]
		if !isVtable {
			t = a.types[sym]
		}
		if t == nil {
			continue
		}
		if _, seen := index.of[t]; !seen {
			name, ok := structName(t.mangled)
			if !ok {
				continue
			}
			if index.of[t] = name.id; len(t.bases) > 0 && !name.shared {
				index.derived[name.id] = append(index.derived[name.id], t)
			}
		}
		if isVtable {
			index.polymorphic[index.of[t]] = true
		}
	}
	return index
}

// Lacks looks for the class among the subobjects that start where t's does.
func (a *abi) Lacks(t ir.DynType, c *ir.Class) (string, bool) {
	class, names, toTop := a.owners[t.Sym], a.names(), a.number(t.Sym, t.Off-2*a.word)
	if class == nil || toTop.Sym != ir.SymInt {
		return "", false
	}
	l, namesakes, derived := a.layoutOf(class, t.Sym), names.derived[c.Name], false
	for _, p := range l.parts {
		if p.offset != -toTop.Off {
			continue
		}
		if name, ok := names.of[p.class]; l.broken || p.class.opaque || !ok || name == c.Name {
			return "", false
		}
		derived = derived || slices.ContainsFunc(namesakes, func(used *typeInfo) bool { return inherits(used, p.class) })
	}
	// Without a vtable pointer of its own, it may have taken over the storage of a dead object. With
	// one, it may be a class that has the whole object as its first member.
	hasVptr := slices.ContainsFunc(c.Parts, func(p ir.ClassPart) bool { return p.Off == 0 && names.polymorphic[p.Name] })
	if !derived && (!hasVptr || l.broken || toTop.Off == 0 && c.Admits(0, names.of[class])) {
		return "", false
	}
	if len(namesakes) == 1 {
		return namesakes[0].name(), true
	}
	return "another class", true
}

package link

import (
	"fmt"
	"slices"
	"strings"
)

// Select returns the targets that have some names.
func Select(targets []Target, names []string) (selected []int, err error) {
	for _, name := range names {
		count := len(selected)
		for i, t := range targets {
			if slices.Contains(t.Names, name) {
				selected = append(selected, i)
			}
		}
		if len(selected) == count {
			return nil, noSuchTarget(name, targets)
		}
	}
	slices.Sort(selected)
	return slices.Compact(selected), nil
}

// maxListed bounds the names in one message.
const maxListed = 60

func noSuchTarget(name string, targets []Target) error {
	var known []string
	for _, t := range targets {
		known = append(known, t.Names[0])
	}
	if known = slices.Compact(slices.Sorted(slices.Values(known))); len(known) == 0 {
		return fmt.Errorf("there is no target '%s': the input has no link information and no main", name)
	} else if len(known) > maxListed {
		known = append(known[:maxListed], fmt.Sprintf("and %d more", len(known)-maxListed))
	}
	return fmt.Errorf("there is no target '%s'; the targets are %s", name, strings.Join(known, ", "))
}

// NothingIn is the error for a wanted target that links none of the units.
func NothingIn(t Target) error {
	return fmt.Errorf("the target '%s' links none of the C and C++ that was given", t.Names[0])
}

// Reach returns the units that some targets may be linked from.
func Reach(targets []Target, selected []int) map[int]bool {
	units, seen := map[int]bool{}, map[int]bool{}
	for work := slices.Clone(selected); len(work) > 0; work = work[1:] {
		for _, in := range targets[work[0]].Inputs {
			if !in.IsTarget {
				units[in.Index] = true
			} else if !seen[in.Index] {
				seen[in.Index], work = true, append(work, in.Index)
			}
		}
	}
	return units
}

// A linker follows the build's own link information.
type linker struct {
	*index
	targets []Target
	linked  map[int]*program // by target
}

// link returns the program that a target is. An archive counts as linked whole.
func (k *linker) link(target int) *program {
	if p := k.linked[target]; p != nil { // even an unfinished one, if libraries name each other
		return p
	}
	t := &k.targets[target]
	p := k.newProgram(t.Names...)
	k.linked[target], p.modules = p, []int{target}
	var archives []int
	for _, in := range t.Inputs {
		switch {
		case !in.IsTarget:
			p.add(in.Index, membership{module: target, isOwn: true})
		case k.targets[in.Index].Kind == SharedLibrary:
			library := k.link(in.Index)
			for _, unit := range library.order {
				p.add(unit, membership{module: library.members[unit].module, isCopied: library.members[unit].isCopied})
			}
		case k.targets[in.Index].Kind == Executable: // a plugin names the program that loads it
		case in.IsWhole:
			for _, unit := range k.link(in.Index).order {
				p.add(unit, membership{module: target})
			}
		default:
			archives = append(archives, in.Index)
			k.search(p, target, in.Index)
		}
	}
	for size := 0; size < len(p.order); {
		size = len(p.order)
		for _, archive := range archives {
			k.search(p, target, archive)
		}
	}
	return p
}

// search takes from an archive the members that define what a program lacks.
func (k *linker) search(p *program, target, archive int) {
	library := k.link(archive)
	hasMain := func(unit int) bool { return k.units[unit].hasMain }
	if i := slices.IndexFunc(library.order, hasMain); i >= 0 && k.targets[target].Kind == Executable && !slices.ContainsFunc(p.order, hasMain) {
		p.add(library.order[i], membership{module: target})
	}
	for i := 0; i < len(p.order); i++ {
		member := p.order[i]
		for _, n := range k.units[member].needs {
			if unit, ok := library.firstToDefine(n); ok && p.resolve(member, n).binding == Undefined {
				p.add(unit, membership{module: target})
			}
		}
	}
}

// firstToDefine returns the member of an archive that a linker takes for a name, be its definition weak or strong.
func (p *program) firstToDefine(n name) (unit int, ok bool) {
	for _, d := range p.definitions[n] {
		if m, has := p.members[d.unit]; has && (!ok || m.position < p.members[unit].position) {
			unit, ok = d.unit, true
		}
	}
	return unit, ok
}

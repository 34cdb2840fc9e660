package link

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Plan says what to analyse together.
type Plan struct {
	Groups      []Group
	Ambiguities []Ambiguity

	groups []*group // of the programs as they are linked, tests and all
}

// An Ambiguity is a symbol that counts as unknown code, because any of some units may supply it.
type Ambiguity struct {
	Symbol    string
	Suppliers []int
}

// A former makes programs, until each unit is in one.
type former struct {
	linker
	programs    []*program
	isPlaced    []bool // by unit
	isListed    map[int]bool
	ambiguities map[*program][]Ambiguity
}

func newFormer(units []Unit, targets []Target) *former {
	return &former{
		linker:   linker{newIndex(units), targets, map[int]*program{}},
		isPlaced: make([]bool, len(units)), ambiguities: map[*program][]Ambiguity{},
	}
}

// Form makes the programs of some units, or only those with the wanted names. A program that no target
// describes is named after the source of its main.
func Form(units []Unit, targets []Target, wanted []string) (*Plan, error) {
	f := newFormer(units, targets)
	isTest := f.findTests()
	if len(wanted) > 0 {
		err := f.formOnly(wanted)
		return f.plan(f, isTest, true), err
	}
	product := f
	if f.formAll(); slices.Contains(isTest, true) {
		f.addRunners(isTest)
		product = formWithout(isTest, units, targets)
	}
	return f.plan(product, isTest, false), nil
}

func (f *former) formAll() {
	f.formExecutables()
	f.formLibraries()
}

// formExecutables returns those that no target describes.
func (f *former) formExecutables() (guessed []*program) {
	var all []int
	for i, t := range f.targets {
		if all = append(all, i); t.Kind == Executable {
			f.adopt(f.link(i))
		}
	}
	f.isListed = Reach(f.targets, all)
	return f.formFromMains()
}

func (f *former) adopt(p *program) {
	if len(p.order) > 0 {
		f.programs = append(f.programs, p)
		f.place(p)
	}
}

func (f *former) place(p *program) {
	for unit, m := range p.members {
		f.isPlaced[unit] = f.isPlaced[unit] || !m.isOptional
	}
}

// extend adds a unit to a program, with all that it needs.
func (f *former) extend(p *program, unit int, m membership) {
	from := len(p.order)
	p.add(unit, m)
	for _, r := range p.close(from) {
		f.ambiguities[p] = append(f.ambiguities[p], Ambiguity{f.spellings[r.name].Value(), p.candidates(r.name)})
	}
	for _, unit := range p.order[from:] {
		f.isPlaced[unit] = f.isPlaced[unit] || !p.members[unit].isOptional
	}
}

func (f *former) formFromMains() (guessed []*program) {
	for unit, u := range f.units {
		if u.hasMain && !f.isListed[unit] {
			file := path.Base(u.Source)
			p := f.newProgram(u.Path, file, strings.TrimSuffix(file, path.Ext(file)))
			p.main, guessed, f.programs = unit, append(guessed, p), append(f.programs, p)
			f.extend(p, unit, membership{isOwn: true})
		}
	}
	for unit, u := range f.units {
		if len(f.programs) == 1 && u.IsNamed && !f.isPlaced[unit] && !f.programs[0].refuses(unit) && !f.hasRival(unit) {
			f.extend(f.programs[0], unit, membership{isOwn: true})
		}
	}
	f.replaceDefaults(guessed)
	for _, p := range guessed {
		f.admitInitialisers(p)
	}
	return guessed
}

// hasRival reports whether another named unit, which could be linked as well, clashes with one.
func (f *former) hasRival(unit int) bool {
	return slices.ContainsFunc(f.units[unit].contested, func(n name) bool {
		return slices.ContainsFunc(f.programs[0].candidates(n), func(other int) bool { return other != unit && f.units[other].IsNamed })
	})
}

// formLibraries finds a place for the units that no executable has: with the rest of their target, or
// else with the most similar of the others.
func (f *former) formLibraries() {
	for target, t := range f.targets {
		linked := f.link(target)
		switch isLoose := func(unit int) bool { return !f.isPlaced[unit] }; {
		case !slices.ContainsFunc(linked.order, isLoose):
		case t.Kind == SharedLibrary:
			f.adopt(linked)
		default:
			f.pack(slices.DeleteFunc(slices.Clone(linked.order), func(unit int) bool { return !isLoose(unit) }))
		}
	}
	var loose []int
	for unit := range f.units {
		if !f.isPlaced[unit] {
			loose = append(loose, unit)
		}
	}
	f.pack(loose)
}

// pack puts some units in as few libraries as their definitions allow.
func (f *former) pack(units []int) {
	var libraries []*program
	for _, unit := range units {
		if f.isPlaced[unit] {
			continue
		}
		u := &f.units[unit]
		fitting := slices.DeleteFunc(slices.Clone(libraries), func(p *program) bool { return p.has(unit) || !p.suits(unit) })
		fitting = best(fitting, func(p *program) int { return count(f.units[p.order[0]].Database == u.Database) })
		if fitting = best(fitting, func(p *program) int { return -flagDistance(f.units[p.order[0]].Flags, u.Flags) }); len(fitting) == 0 {
			fitting = []*program{f.newProgram()}
			libraries, f.programs = append(libraries, fitting[0]), append(f.programs, fitting[0])
		}
		f.extend(fitting[0], unit, membership{isOwn: true})
	}
}

func (f *former) formOnly(wanted []string) error {
	named, programOf := f.targets, f.link
	if len(named) == 0 {
		guessed := f.formExecutables()
		for _, p := range guessed {
			named = append(named, Target{Names: p.names})
		}
		f.programs, programOf = nil, func(i int) *program { return guessed[i] }
	}
	selected, err := Select(named, wanted)
	for _, i := range selected {
		if len(programOf(i).order) == 0 {
			return NothingIn(named[i])
		}
		f.programs = append(f.programs, programOf(i))
	}
	return err
}

// plan groups the programs of product that have no tests, and apart from them those of f that have. If they
// are only some of the build's, what they do not use of their libraries is not theirs.
func (f *former) plan(product *former, isTest []bool, isPartial bool) *Plan {
	plan := &Plan{groups: merge(f.programs)}
	for _, g := range plan.groups {
		g.isPartial = isPartial
	}
	for _, hasTest := range []bool{false, true} {
		from := map[bool]*former{false: product, true: f}[hasTest]
		programs := slices.DeleteFunc(slices.Clone(from.programs), func(p *program) bool { return p.hasTest(isTest) != hasTest })
		for _, g := range merge(programs) {
			g.isPartial = isPartial
			bound := bind([]*group{g})
			for i := 0; hasTest && i < len(bound.Members); i++ {
				if m := &bound.Members[i]; !isTest[m.Unit] && !isPartial {
					m.IsDependency, m.IsCovered = true, true
				}
			}
			bound.HasTests = hasTest
			plan.Groups = append(plan.Groups, bound)
		}
		for _, p := range programs {
			for _, a := range from.ambiguities[p] {
				if !slices.ContainsFunc(a.Suppliers, p.has) { // a later unit may have settled it
					plan.Ambiguities = append(plan.Ambiguities, a)
				}
			}
		}
	}
	compare := func(a, b Ambiguity) int {
		return cmp.Or(slices.Compare(a.Suppliers, b.Suppliers), cmp.Compare(a.Symbol, b.Symbol))
	}
	slices.SortFunc(plan.Ambiguities, compare)
	plan.Ambiguities = slices.CompactFunc(plan.Ambiguities, func(a, b Ambiguity) bool { return compare(a, b) == 0 })
	return plan
}

// Whole returns all programs side by side, for questions that need one answer.
func (plan *Plan) Whole() Group { return bind(plan.groups) }

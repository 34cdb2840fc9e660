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

	programs []*program
	groups   []*group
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

// Form makes the programs of some units, or only those with the wanted names. A program that no target
// describes is named after the source of its main.
func Form(units []Unit, targets []Target, wanted []string) (*Plan, error) {
	f := &former{
		linker:   linker{newIndex(units), targets, map[int]*program{}},
		isPlaced: make([]bool, len(units)), ambiguities: map[*program][]Ambiguity{},
	}
	if len(wanted) > 0 && len(targets) > 0 {
		selected, err := Select(targets, wanted)
		for _, target := range selected {
			f.programs = append(f.programs, f.link(target))
		}
		return f.plan(true), err
	}
	var all []int
	for i, t := range targets {
		if all = append(all, i); t.Kind == Executable {
			f.adopt(f.link(i))
		}
	}
	f.isListed = Reach(targets, all)
	guessed := f.formFromMains()
	if len(wanted) > 0 {
		return f.planOnly(guessed, wanted)
	}
	f.formLibraries()
	return f.plan(false), nil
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
		if len(f.programs) == 1 && u.IsNamed && !f.isPlaced[unit] && !f.programs[0].refuses(unit) {
			f.extend(f.programs[0], unit, membership{isOwn: true})
		}
	}
	f.replaceDefaults(guessed)
	for _, p := range guessed {
		f.admitInitialisers(p)
	}
	return guessed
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

func (f *former) planOnly(guessed []*program, wanted []string) (*Plan, error) {
	var named []Target
	for _, p := range guessed {
		named = append(named, Target{Names: p.names})
	}
	selected, err := Select(named, wanted)
	f.programs = nil
	for _, i := range selected {
		f.programs = append(f.programs, guessed[i])
	}
	return f.plan(true), err
}

// plan groups the programs. If they are only some of the build's, what they do not use of their libraries is not theirs.
func (f *former) plan(isPartial bool) *Plan {
	plan := &Plan{programs: f.programs, groups: merge(f.programs)}
	for _, g := range plan.groups {
		g.isPartial = isPartial
		plan.Groups = append(plan.Groups, bind([]*group{g}))
	}
	for _, p := range f.programs {
		for _, a := range f.ambiguities[p] {
			if !slices.ContainsFunc(a.Suppliers, p.has) { // a later unit may have settled it
				plan.Ambiguities = append(plan.Ambiguities, a)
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

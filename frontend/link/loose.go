package link

import "slices"

// A unit that nothing needs may still be on a linker's command line. Without link information, that
// matters in two ways: it may replace a weak definition, and its initialisers may run.

func (f *former) isLoose(unit int) bool { return !f.isPlaced[unit] && !f.isListed[unit] }

// replaceDefaults gives each loose unit that replaces a weak definition to the program that lies
// nearest to it. If that is not clear, the definition is unknown in each that might get it.
func (f *former) replaceDefaults(programs []*program) {
	rivals, order := map[name][]*program{}, []name{}
	for _, p := range programs {
		for _, member := range p.order {
			for _, n := range f.units[member].replaceable {
				if len(rivals[n]) == 0 {
					order = append(order, n)
				}
				if !slices.Contains(rivals[n], p) && p.resolve(member, n).binding == Weak {
					rivals[n] = append(rivals[n], p)
				}
			}
		}
	}
	for _, n := range order {
		offers, isShared := map[*program][]int{}, map[int]bool{}
		for _, unit := range slices.DeleteFunc(f.suppliers(n), func(unit int) bool { return !f.isLoose(unit) }) {
			takers := slices.DeleteFunc(slices.Clone(rivals[n]), func(p *program) bool { return p.refuses(unit) })
			takers = best(takers, func(p *program) int { return closeness(f.units[p.main].Source, f.units[unit].Source) })
			for _, p := range takers {
				offers[p], isShared[unit] = append(offers[p], unit), len(takers) > 1
			}
		}
		for _, p := range rivals[n] {
			if units := offers[p]; len(units) == 1 && !isShared[units[0]] {
				f.extend(p, units[0], membership{})
			} else if len(units) > 0 {
				p.unknown[n], f.ambiguities[p] = true, append(f.ambiguities[p], Ambiguity{f.spellings[n].Value(), units})
			}
		}
	}
}

// admitInitialisers adds, as optional, the loose units whose initialisers could change what a program sees.
func (f *former) admitInitialisers(p *program) {
	state, known := map[name]bool{}, map[int]bool{}
	var touches func(unit int) bool
	touches = func(unit int) bool {
		if answer, ok := known[unit]; ok || p.has(unit) {
			return answer || p.has(unit)
		}
		known[unit] = false
		u := &f.units[unit]
		known[unit] = slices.ContainsFunc(u.names, func(n name) bool { return state[n] }) ||
			slices.ContainsFunc(u.needs, func(n name) bool { return p.defines(n) || slices.ContainsFunc(p.candidates(n), touches) })
		return known[unit]
	}
	seen := 0
	for unit, u := range f.units {
		if !u.HasInitialiser || !f.isLoose(unit) || p.has(unit) || !p.suits(unit) {
			continue
		}
		for ; seen < len(p.order); seen++ {
			member := &f.units[p.order[seen]]
			for k, s := range member.Symbols {
				if s.IsState && s.Binding != Undefined {
					state[member.names[k]] = true
				}
			}
		}
		if touches(unit) {
			f.extend(p, unit, membership{isOptional: true})
		}
	}
}

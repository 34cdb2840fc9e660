package link

import "slices"

// A program is the units that one link puts together.
type program struct {
	*index
	names   []string
	main    int   // the unit that it was formed from, or noUnit
	order   []int // its units, as they were taken in
	members map[int]membership
	claimed map[name]bool // the contested names that it defines
	unknown map[name]bool // those that it defines weakly, and that may or may not be replaced
}

const noUnit = -1

// A membership is how a unit has come into a program.
type membership struct {
	module     int  // the executable or the shared library that it is in
	isOptional bool // the real link may not have it
	isOwn      bool // it is there whether or not anything needs it
}

func (x *index) newProgram(names ...string) *program {
	return &program{index: x, names: names, main: noUnit, members: map[int]membership{}, claimed: map[name]bool{}, unknown: map[name]bool{}}
}

func (p *program) has(unit int) bool {
	_, ok := p.members[unit]
	return ok
}

func (p *program) add(unit int, m membership) {
	if p.has(unit) {
		return
	}
	p.order, p.members[unit] = append(p.order, unit), m
	for _, n := range p.units[unit].contested {
		p.claimed[n] = true
	}
}

func (p *program) defines(n name) bool {
	return slices.ContainsFunc(p.definitions[n], func(d definition) bool { return p.has(d.unit) })
}

// refuses reports whether a linker would fail on a unit.
func (p *program) refuses(unit int) bool {
	u := &p.units[unit]
	return slices.ContainsFunc(u.contested, func(n name) bool { return p.claimed[n] }) ||
		len(p.order) > 0 && u.Database != "" && u.PointerBits != p.units[p.order[0]].PointerBits
}

// suits reports whether a unit could be added without breaking the rule of one definition.
func (p *program) suits(unit int) bool {
	return !p.refuses(unit) && !slices.ContainsFunc(p.units[unit].disputed, func(n name) bool {
		defs := p.definitions[n]
		own := defs[slices.IndexFunc(defs, func(d definition) bool { return d.unit == unit })]
		return slices.ContainsFunc(defs, func(d definition) bool { return disagree(d.written, own.written) && p.has(d.unit) })
	})
}

// A resolution is what a name stands for. The zero one is for something outside the program.
type resolution struct {
	binding   Binding
	unit      int  // of a strong definition
	written   Name // of a weak one
	isUnknown bool
}

// resolve returns what a member means by a name that it does not define strongly.
func (p *program) resolve(member int, n name) (r resolution) {
	for _, d := range p.definitions[n] {
		m, ok := p.members[d.unit]
		switch {
		case !d.isStrong && r.binding == Strong:
			return r
		case !ok:
		case !d.isStrong:
			return resolution{binding: Weak, written: d.written, isUnknown: p.unknown[n]}
		case m.module == p.members[member].module:
			return resolution{binding: Strong, unit: d.unit}
		case r.binding == Undefined || slices.Index(p.order, d.unit) < slices.Index(p.order, r.unit):
			r = resolution{binding: Strong, unit: d.unit}
		}
	}
	return r
}

// resolutions returns what a member means by each name that could mean something else in another program.
func (p *program) resolutions(member int) (all []resolution) {
	u := &p.units[member]
	for _, n := range slices.Concat(u.needs, u.replaceable) {
		all = append(all, p.resolve(member, n))
	}
	return all
}

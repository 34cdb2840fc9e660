package link

import "slices"

// A program is the units that one link puts together.
type program struct {
	*index
	names   []string
	main    int   // the unit that it was formed from, or noUnit
	order   []int // its units, as they were taken in
	modules []int // the target itself, and then its shared libraries
	members map[int]membership
	claimed map[name]bool // the contested names that it defines
	unknown map[name]bool // those that it defines weakly, and that may or may not be replaced
}

const noUnit = -1

// A membership is how a unit has come into a program.
type membership struct {
	module     int  // the executable or the shared library that it is in
	position   int  // in the order
	isCopied   bool // other modules have it too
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
	if old, ok := p.members[unit]; ok {
		old.isCopied = old.isCopied || m.isCopied || old.module != m.module
		p.members[unit] = old
		return
	}
	if m.position = len(p.order); !slices.Contains(p.modules, m.module) {
		p.modules = append(p.modules, m.module)
	}
	p.order, p.members[unit] = append(p.order, unit), m
	for _, n := range p.units[unit].contested {
		p.claimed[n] = true
	}
}

func (p *program) defines(n name) bool {
	return slices.ContainsFunc(p.definitions[n], func(d definition) bool { return p.has(d.unit) })
}

// offers reports whether the program has a definition where a member can bind to it.
func (p *program) offers(d definition, member int) bool {
	m, ok := p.members[d.unit]
	return ok && (!d.isHidden || m.isCopied || m.module == p.members[member].module)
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

// resolve returns what a member means by a name that it does not define strongly. A strong definition in its
// own module comes first. Otherwise the first module that has the name decides, even by a weak definition.
func (p *program) resolve(member int, n name) resolution {
	var first *definition
	for i, d := range p.definitions[n] {
		switch {
		case !p.offers(d, member):
		case d.isStrong && p.members[d.unit].module == p.members[member].module:
			return resolution{binding: Strong, unit: d.unit}
		case first == nil || p.rank(d.unit) < p.rank(first.unit):
			first = &p.definitions[n][i]
		}
		if first != nil && !first.isStrong { // nothing strong is left
			return resolution{binding: Weak, written: first.written, isUnknown: p.unknown[n]}
		}
	}
	if first == nil {
		return resolution{}
	}
	return resolution{binding: Strong, unit: first.unit}
}

// rank says how early a loader looks at the module of a member.
func (p *program) rank(member int) int { return slices.Index(p.modules, p.members[member].module) }

// resolutions returns what a member means by each name that could mean something else in another program.
func (p *program) resolutions(member int) (all []resolution) {
	u := &p.units[member]
	for _, n := range slices.Concat(u.needs, u.wishes, u.replaceable) {
		all = append(all, p.resolve(member, n))
	}
	return all
}

package link

import (
	"maps"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Group is the units of some programs, to be read together.
type Group struct {
	Members  []Member // in the order of their units
	Programs int
	HasTests bool
}

// A Member is a unit as part of a group.
type Member struct {
	Unit int
	Role
}

// A Role says how a unit is linked. The zero one is for a unit of a program that stands alone.
type Role struct {
	Membership *ir.Membership
	// Scopes tells apart the things that go by one name. A name that it lacks is in scope 0.
	Scopes map[string]int
	// Unknown has the names whose definitions in the unit may be replaced by others.
	Unknown []string
	// IsDependency says that only what the other units use of it belongs to the program.
	IsDependency bool
	// IsCovered says that it is here for the sake of tests, and that another group has it without them.
	IsCovered bool
}

// A binder works out the roles of some members.
type binder struct {
	*index
	Group
	witness []*program // for each member, one program that has it
	parents []int      // joins the programs that share a weak definition
}

func bind(groups []*group) Group {
	b := &binder{}
	interned := map[string]*ir.Membership{}
	for _, g := range groups {
		b.index = g.programs[0].index
		sure, possible, isOwn, witness := map[int][]int{}, map[int][]int{}, map[int]bool{}, map[int]*program{}
		for _, p := range g.programs {
			for unit, m := range p.members {
				if possible[unit], isOwn[unit], witness[unit] = append(possible[unit], b.Programs), isOwn[unit] || m.isOwn, p; !m.isOptional {
					sure[unit] = append(sure[unit], b.Programs)
				}
			}
			b.Programs++
		}
		for _, unit := range slices.Sorted(maps.Keys(possible)) {
			m := ir.NewMembership(sure[unit], possible[unit])
			key := m.String()
			if interned[key] == nil {
				interned[key] = m
			}
			b.Members = append(b.Members, Member{unit, Role{Membership: interned[key], IsDependency: g.isPartial && !isOwn[unit]}})
			b.witness = append(b.witness, witness[unit])
		}
	}
	if len(b.Members) > 0 {
		b.assignScopes(groups)
	}
	return b.Group
}

// A mention is a symbol of a member.
type mention struct {
	member  int32
	binding Binding
}

// A meaning is what some mentions of a name stand for. The zero one is for something outside the group.
type meaning struct {
	binding Binding
	index   int // the unit of a strong definition; a program that has a weak one
	group   *group
}

func (b *binder) assignScopes(groups []*group) {
	groupOf := map[*program]*group{}
	for _, g := range groups {
		for _, p := range g.programs {
			groupOf[p] = g
		}
	}
	mentions := map[name][]mention{}
	for i, m := range b.Members {
		u := &b.units[m.Unit]
		for k, n := range u.names {
			if len(b.definitions[n]) > 0 && (b.Programs > 1 || b.definitions[n][0].isStrong) {
				mentions[n] = append(mentions[n], mention{int32(i), u.Symbols[k].Binding})
			}
		}
	}
	b.parents = make([]int, b.Programs)
	scopes := map[meaning]int{}
	for n, all := range mentions {
		clear(scopes)
		meanings := b.meanings(n, all, groupOf)
		if slices.Contains(meanings, meaning{}) { // stand-ins for the libraries are in scope 0
			scopes[meaning{}] = 0
		}
		for i, meant := range meanings {
			if _, ok := scopes[meant]; !ok {
				scopes[meant] = len(scopes)
			}
			if m := &b.Members[all[i].member]; scopes[meant] != 0 {
				if m.Scopes == nil {
					m.Scopes = map[string]int{}
				}
				m.Scopes[b.spellings[n].Value()] = scopes[meant]
			}
		}
	}
}

// meanings returns what each mention of a name stands for. Weak definitions are one where a program has both.
func (b *binder) meanings(n name, all []mention, groupOf map[*program]*group) []meaning {
	meanings, joined := make([]meaning, len(all)), []*ir.Membership{}
	for i, at := range all {
		m, p := &b.Members[at.member], b.witness[at.member]
		r := resolution{binding: at.binding, unit: m.Unit}
		if at.binding == Undefined || at.binding == Weak && b.definitions[n][0].isStrong {
			r = p.resolve(m.Unit, n)
		}
		if meanings[i].binding = r.binding; r.binding == Strong {
			meanings[i].index, meanings[i].group = r.unit, groupOf[p]
		} else if r.binding == Weak && !slices.Contains(joined, m.Membership) {
			joined = append(joined, m.Membership)
		}
		if r.isUnknown {
			m.Unknown = append(m.Unknown, b.spellings[n].Value())
		}
	}
	for _, m := range joined {
		for _, program := range m.Possible {
			b.parents[program] = program
		}
	}
	for _, m := range joined {
		for _, program := range m.Possible {
			b.parents[b.root(program)] = b.root(m.Possible[0])
		}
	}
	for i, at := range all {
		if meanings[i].binding == Weak {
			meanings[i].index = b.root(b.Members[at.member].Membership.Possible[0])
		}
	}
	return meanings
}

func (b *binder) root(program int) int {
	for b.parents[program] != program {
		b.parents[program] = b.parents[b.parents[program]]
		program = b.parents[program]
	}
	return program
}

package link

import (
	"maps"
	"slices"
)

// A group is some programs that agree on what their common units mean.
type group struct {
	programs  []*program
	meanings  map[int][]resolution // of each unit
	isPartial bool
}

func (g *group) agreesWith(other *group) bool {
	if len(g.meanings) > len(other.meanings) {
		g, other = other, g
	}
	for unit, meaning := range g.meanings {
		if theirs, ok := other.meanings[unit]; ok && !slices.Equal(meaning, theirs) {
			return false
		}
	}
	return true
}

// merge groups the programs that have units in common, as far as they agree.
func merge(programs []*program) (groups []*group) {
	groupOf, users := map[*program]*group{}, map[int][]*program{} // for each unit, a program of each group that has it
	for _, p := range programs {
		g := &group{programs: []*program{p}, meanings: map[int][]resolution{}}
		for _, unit := range p.order {
			g.meanings[unit] = p.resolutions(unit)
		}
		groupOf[p], groups = g, append(groups, g)
		tried := map[*group]bool{g: true}
		for _, unit := range p.order {
			for _, user := range users[unit] {
				if other := groupOf[user]; !tried[other] {
					if tried[other] = true; other.agreesWith(g) {
						for _, moved := range g.programs {
							groupOf[moved] = other
						}
						maps.Copy(other.meanings, g.meanings)
						other.programs, g.programs = append(other.programs, g.programs...), nil
						g = other
					}
				}
			}
		}
		for _, unit := range p.order {
			if !slices.ContainsFunc(users[unit], func(user *program) bool { return groupOf[user] == g }) {
				users[unit] = append(users[unit], p)
			}
		}
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return len(g.programs) == 0 })
}

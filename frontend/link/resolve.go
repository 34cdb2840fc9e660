package link

import (
	"path"
	"slices"
	"strings"
)

// A request is a member's need of a name that several units could supply.
type request struct {
	member int
	name   name
}

// close adds the units that the members from some one on need, and returns the needs that stay ambiguous.
// What is certain comes first, since it may settle the rest.
func (p *program) close(from int) (open []request) {
	for {
		for ; from < len(p.order); from++ {
			for _, n := range p.units[p.order[from]].needs {
				if r := (request{p.order[from], n}); !p.defines(n) && !p.supply(r, p.candidates(n)) {
					open = append(open, r)
				}
			}
		}
		open = slices.DeleteFunc(open, func(r request) bool { return p.defines(r.name) })
		isForced := func(r request) bool { return p.supply(r, p.candidates(r.name)) }
		isLikely := func(r request) bool { return p.supply(r, p.likeliest(r.member, p.candidates(r.name))) }
		if !slices.ContainsFunc(open, isForced) && !slices.ContainsFunc(open, isLikely) {
			return slices.DeleteFunc(open, func(r request) bool { return len(p.candidates(r.name)) == 0 })
		}
	}
}

// candidates returns the suppliers of a name that a program could take.
func (p *program) candidates(n name) []int {
	units := slices.DeleteFunc(p.suppliers(n), func(unit int) bool { return p.refuses(unit) || p.main != noUnit && p.units[unit].hasMain })
	if len(p.strong(n)) == 0 && len(units) > 1 && !slices.Contains(p.units[units[0]].disputed, n) { // they are all alike
		return units[:1]
	}
	return units
}

// supply meets a request, if there is just one way to.
func (p *program) supply(r request, units []int) bool {
	if len(units) == 1 {
		// A library may use what its one executable defines, but does not start there.
		p.add(units[0], membership{isOptional: p.members[r.member].isOptional || p.units[units[0]].hasMain})
	}
	return len(units) == 1
}

// likeliest returns those of some units that have the most in common with a member and its program.
func (p *program) likeliest(member int, units []int) []int {
	u := &p.units[member]
	units = best(units, func(unit int) int { return count(p.units[unit].Database == u.Database) })
	for _, anchor := range []int{p.main, member} {
		if anchor != noUnit {
			units = p.nearest(anchor, units)
		}
	}
	if len(units) < 2 || slices.ContainsFunc(units, func(unit int) bool { return p.units[unit].Source != p.units[units[0]].Source }) {
		return units
	}
	units = best(units, func(unit int) int { return -flagDistance(u.Flags, p.units[unit].Flags) })
	if !slices.ContainsFunc(units, func(unit int) bool { return !sameText(p.units[unit].Flags, p.units[units[0]].Flags) }) {
		return units[:1]
	}
	return units
}

// nearest returns those of some units that lie nearest to another, in the build and then in the sources.
func (x *index) nearest(anchor int, units []int) []int {
	sources := map[string]bool{}
	for _, unit := range units {
		sources[x.units[unit].Source] = true
	}
	if len(sources) < 2 { // the flags say more of one file's variants than where their objects lie
		return units
	}
	a := &x.units[anchor]
	if a.Object != "" && !slices.ContainsFunc(units, func(unit int) bool { return x.units[unit].Object == "" }) {
		units = best(units, func(unit int) int { return closeness(a.Object, x.units[unit].Object) })
	}
	return best(units, func(unit int) int { return closeness(a.Source, x.units[unit].Source) })
}

// closeness grows with the folders that two paths start with, and is greatest within one folder.
func closeness(a, b string) int {
	as, bs := strings.Split(path.Dir(a), "/"), strings.Split(path.Dir(b), "/")
	common := 0
	for common < min(len(as), len(bs)) && as[common] == bs[common] {
		common++
	}
	return 2*common + count(slices.Equal(as, bs))
}

// flagDistance counts the flags that only one of two commands has. Those that change the text count most.
func flagDistance(a, b []string) (distance int) {
	for _, pair := range [][2][]string{{a, b}, {b, a}} {
		for _, flag := range pair[0] {
			if !slices.Contains(pair[1], flag) {
				distance += 1 + (len(a)+len(b))*count(changesText(flag))
			}
		}
	}
	return distance
}

func changesText(flag string) bool {
	return !strings.HasPrefix(flag, "-f") && !strings.HasPrefix(flag, "-m")
}

// sameText reports whether two commands have the same macros and headers.
func sameText(a, b []string) bool {
	isOther := func(flag string) bool { return !changesText(flag) }
	return slices.Equal(slices.DeleteFunc(slices.Clone(a), isOther), slices.DeleteFunc(slices.Clone(b), isOther))
}

// best returns the elements with the highest score.
func best[T any](all []T, score func(T) int) (winners []T) {
	top := 0
	for _, element := range all {
		if s := score(element); len(winners) == 0 || s > top {
			winners, top = append(winners[:0], element), s
		} else if s == top {
			winners = append(winners, element)
		}
	}
	return winners
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

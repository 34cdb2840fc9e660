package link

import (
	"slices"
	"unique"
)

// A name numbers a symbol's Name, in the order in which the units mention them.
type name int32

// A definition is one unit's, of some name.
type definition struct {
	unit     int
	written  Name
	isStrong bool
	isHidden bool // of a strong one; a hidden weak one is a copy of what others have too
}

// A unit is a Unit with what sets it in relation to the others.
type unit struct {
	*Unit
	names []name // of its Symbols

	needs       []name // it only declares them, and others define them
	wishes      []name // likewise, but it can do without them
	replaceable []name // it defines them weakly, and others strongly
	contested   []name // it defines them strongly, and so do others
	disputed    []name // it defines them weakly, and others do so in another file
	hasMain     bool
}

// An index finds the units that define each name.
type index struct {
	units       []unit
	spellings   []Name
	definitions [][]definition // by name; the strong ones first
}

var mainName = unique.Make("main")

func newIndex(units []Unit) *index {
	x, numbers := &index{units: make([]unit, len(units))}, map[Name]name{}
	for i := range units {
		u := &x.units[i]
		u.Unit, u.names = &units[i], make([]name, len(units[i].Symbols))
		for k, s := range u.Symbols {
			n, ok := numbers[s.Name]
			if !ok {
				n = name(len(x.spellings))
				numbers[s.Name], x.spellings, x.definitions = n, append(x.spellings, s.Name), append(x.definitions, nil)
			}
			u.names[k] = n
		}
	}
	isDisputed := make([]bool, len(x.spellings))
	for _, binding := range []Binding{Strong, Weak} {
		for i, u := range x.units {
			for k, s := range u.Symbols {
				if n := u.names[k]; s.Binding == binding {
					x.definitions[n] = append(x.definitions[n], definition{i, s.Written, binding == Strong, binding == Strong && s.IsHidden})
					isDisputed[n] = isDisputed[n] || disagree(x.definitions[n][0].written, s.Written)
				}
			}
		}
	}
	for i := range x.units {
		x.relate(&x.units[i], isDisputed)
	}
	return x
}

// disagree reports whether two weak definitions are known to be different functions.
func disagree(a, b Name) bool { return a != b && a != Name{} && b != Name{} }

func (x *index) relate(u *unit, isDisputed []bool) {
	for k, s := range u.Symbols {
		n := u.names[k]
		switch defs := x.definitions[n]; {
		case len(defs) == 0:
		case s.Binding == Undefined && s.MayLack:
			u.wishes = append(u.wishes, n)
		case s.Binding == Undefined:
			u.needs = append(u.needs, n)
		case s.Binding == Weak && defs[0].isStrong:
			u.replaceable = append(u.replaceable, n)
		case s.Binding == Weak && isDisputed[n]:
			u.disputed = append(u.disputed, n)
		case s.Binding == Strong && len(defs) > 1 && defs[1].isStrong:
			u.contested = append(u.contested, n)
		}
		u.hasMain = u.hasMain || s.Name == mainName && s.Binding != Undefined
	}
}

// strong returns the strong definitions of a name.
func (x *index) strong(n name) []definition {
	defs := x.definitions[n]
	if weak := slices.IndexFunc(defs, func(d definition) bool { return !d.isStrong }); weak >= 0 {
		return defs[:weak]
	}
	return defs
}

// suppliers returns the units that could be linked for a name's sake.
func (x *index) suppliers(n name) (units []int) {
	defs := x.strong(n)
	if len(defs) == 0 {
		defs = x.definitions[n]
	}
	for _, d := range defs {
		units = append(units, d.unit)
	}
	return units
}

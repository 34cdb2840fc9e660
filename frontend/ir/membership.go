package ir

import (
	"fmt"
	"slices"
)

// A Membership says which executables and libraries have a symbol, where a Program holds several
// that share code. They are numbered, and the lists are sorted. A nil Membership is in them all.
type Membership struct {
	Sure     []int
	Possible []int // those too that may or may not be linked with it
}

// NewMembership returns the membership with some sorted lists.
func NewMembership(sure, possible []int) *Membership { return &Membership{sure, possible} }

func (m *Membership) String() string { return fmt.Sprint(m.Sure, m.Possible) }

// Union returns the membership of a symbol that two units define.
func (m *Membership) Union(other *Membership) *Membership {
	if m == nil || other == nil {
		return nil
	}
	union := func(a, b []int) []int { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	if u := (&Membership{union(m.Sure, other.Sure), union(m.Possible, other.Possible)}); len(u.Sure) > len(m.Sure) || len(u.Possible) > len(m.Possible) {
		return u
	}
	return m
}

func isIn(list []int) func(int) bool {
	return func(n int) bool {
		_, found := slices.BinarySearch(list, n)
		return found
	}
}

// IsLinkedWith says whether each program that has one symbol has another too, or none does.
func (p *Program) IsLinkedWith(sym, other Sym) Answer {
	a, b := p.Symbols[sym].Membership, p.Symbols[other].Membership
	if a == nil || b == nil || a == b {
		return Yes
	}
	programs := a.Sure
	if len(programs) == 0 {
		programs = a.Possible
	}
	switch isSure := isIn(b.Sure); {
	case !slices.ContainsFunc(programs, isIn(b.Possible)):
		return No
	case slices.ContainsFunc(programs, func(n int) bool { return !isSure(n) }):
		return Unsure
	}
	return Yes
}

// CanMeet reports whether one program may have all of some symbols.
func (p *Program) CanMeet(syms []Sym) bool {
	var common []int
	for _, sym := range syms {
		if m := p.Symbols[sym].Membership; m != nil && common == nil {
			common = slices.Clone(m.Possible)
		} else if m != nil {
			has := isIn(m.Possible)
			if common = slices.DeleteFunc(common, func(n int) bool { return !has(n) }); len(common) == 0 {
				return false
			}
		}
	}
	return true
}

// SplitMains gives each program a main of its own, where several have it from one library. They
// share a body, so it must be final.
func (p *Program) SplitMains() {
	for _, main := range p.Main {
		s := p.Symbols[main]
		for i := 0; s.Membership != nil && len(s.Membership.Sure) > 1 && i < len(s.Membership.Sure); i++ {
			own, one := s, s.Membership.Sure[i:i+1]
			if own.Membership = NewMembership(one, one); i == 0 {
				p.Symbols[main] = own
			} else {
				p.Symbols, p.Main = append(p.Symbols, own), append(p.Main, Sym(len(p.Symbols)))
			}
		}
	}
}

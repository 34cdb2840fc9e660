package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A habit is how the uses in one context are written.
type habit struct{ guarded, untested int }

// A context is some uses that are compared with each other.
type context struct {
	Source
	scope  scope
	detail Source
}

type scope uint8

const (
	everywhere    scope = iota // all uses of the source
	inFunction                 // those in one function
	alike                      // those that do the same with the value
	underQuestion              // those before which the same is asked of its owner
	inSituation                // those that also have, or lack, a parameter for an owner and a question about it
	inFile                     // those in one source file
	inClass                    // those of all the fields of its class
)

func (s *Slip) context(in scope) context {
	switch use := s.b.f.Def(s.Use); {
	case in == inFunction:
		return context{s.Source, in, Source{Func: s.b.sym}}
	case in == inSituation:
		return context{s.Source, in, Source{Name: uint32(min(len(s.asked), 1)), Class: uint32(ir.Bool(s.b.f.Def(s.owner).Op == ir.OpParam))}}
	case in == inFile:
		return context{s.Source, in, Source{Name: ir.ClassName(s.b.f.Places[0].Scope.File)}}
	case in == inClass:
		return context{Source: Source{Kind: s.Kind, Class: s.Class}, scope: in}
	case in == alike && use.Op == ir.OpCall:
		return context{s.Source, in, Source{Func: s.b.f.Callee(use)}}
	case in == alike:
		_, off := s.b.f.Base(use.A)
		return context{s.Source, in, Source{Class: uint32(use.Op), Offset: int32(off)}}
	}
	return context{Source: s.Source}
}

func (c *survey) habitIn(at context) *habit {
	if c.habits[at] == nil {
		c.habits[at] = &habit{}
	}
	return c.habits[at]
}

// maxUntested is how many untested uses of a source can be slips, if nothing tests it. More show that the code knows better.
const maxUntested = 8

// countHabits counts the uses in each context, and returns those that have no test and may need one.
// In a part of a program, the tests may be in another.
func (c *survey) countHabits(uses []*Slip, isPart bool) (untested []*Slip) {
	total := map[Source]int{}
	for _, s := range uses {
		total[s.Source]++
		for i, owners := 0, s.b.arrivals(s.owner, s.Use); s.Kind == Field && i < len(owners); i++ {
			if link := c.originOf(s.b, owners[i].value); link.Kind == Field && link.Class == s.Class {
				c.beliefOf(link.Source).isLink = true
			}
		}
	}
	for _, s := range uses {
		belief := c.beliefOf(s.Source)
		isHopeless := belief.Tested == 0 && (s.Kind == Parameter || s.Kind == Field && total[s.Source] > maxUntested && (!isPart || !s.IsOpen))
		if !isHopeless {
			c.findQuestions(s)
		}
		if !isHopeless && (!s.isGuarded || s.Signs[TestIgnored] != 0) {
			c.findExcuses(s)
			untested = append(untested, s)
		}
		counts := int(ir.Bool(!s.isGuarded && s.Signs[SetterHasRun]+s.Signs[CallersSee]+s.Signs[AsksValue]+s.Signs[AsksType]+s.Signs[HandedOn] == 0))
		isFirst := c.isFirstInstance(s.b, s.Use, s.Source)
		contexts := []context{s.context(everywhere), s.context(inFunction), s.context(alike), s.context(inClass), s.context(inSituation), s.context(inFile)}
		for _, asked := range s.asked {
			contexts = append(contexts, context{s.Source, underQuestion, asked})
		}
		for _, at := range contexts {
			h := c.habitIn(at)
			if isFirst || at.scope == inFunction {
				h.guarded, h.untested = h.guarded+int(ir.Bool(s.isGuarded)), h.untested+counts
			}
		}
		belief.Untested += counts * int(ir.Bool(isFirst))
	}
	return untested
}

// A spot is a place in the sources at which a value from a source is used or tested.
type spot struct {
	Source
	file      string
	line, col int32
	op        ir.Op
}

// isFirstInstance reports whether no other function has been seen with the same code. The instances of a template, and the
// copies of a header's function, are one opinion.
func (c *survey) isFirstInstance(b *body, at ir.Value, source Source) bool {
	in := b.f.Def(at)
	place := &b.f.Places[in.Pos]
	if place.Line == 0 || place.Scope.Library {
		return true
	}
	key := spot{source, place.Scope.File, place.Line, place.Col, in.Op}
	c.spots[key] = cmp.Or(c.spots[key], b.sym)
	return c.spots[key] == b.sym
}

// countFields counts, for each class, the fields that are tested somewhere and those that are not.
func (c *survey) countFields() {
	for source, belief := range c.beliefs {
		if h := c.habitIn(context{Source: Source{Class: source.Class}}); source.Kind == Field && belief.Tested > 0 {
			h.guarded++
		} else if source.Kind == Field {
			h.untested++
		}
	}
}

// minConvention is how many uses with a test show that a library means to take null for a parameter.
const minConvention = 16

// compare gives a slip the signs of how it stands among the other uses.
func (c *survey) compare(s *Slip) {
	all, same := c.habits[s.context(everywhere)], c.habits[s.context(alike)]
	s.Signs.count(Guarded, all.guarded)
	s.Signs.count(Untested, all.untested-1)
	s.Signs.set(Sole, all.untested <= 1 && s.Kind != Parameter && s.belief.Tested > 0)
	s.Signs.count(GuardedAlike, same.guarded)
	s.Signs.count(UntestedAlike, same.untested-1)
	s.Signs.count(UntestedHere, c.habits[s.context(inFunction)].untested-1)
	s.Signs.count(GuardedHere, c.habits[s.context(inFunction)].guarded)
	s.Signs.count(GuardedInFile, c.habits[s.context(inFile)].guarded)
	s.Signs.count(UntestedInSituation, c.habits[s.context(inSituation)].untested-1)
	// A question that the code also asks where it has a test is none in place of that.
	s.Signs.set(AsksOwner, slices.ContainsFunc(s.asked, func(asked Source) bool { return c.habits[context{s.Source, underQuestion, asked}].guarded == 0 }))
	switch s.Kind {
	case Parameter:
		s.Signs.count(CarefulSiblings, all.guarded/max(all.untested, 1))
		s.Signs.set(Convention, all.guarded >= minConvention && all.guarded >= 4*all.untested)
	case Field:
		class, fields := c.habits[s.context(inClass)], c.habitIn(context{Source: Source{Class: s.Class}})
		s.Signs.count(CarefulClass, class.guarded/max(class.untested, 1))
		s.Signs[OptionalClass] = int8(4 * fields.guarded / (fields.guarded + fields.untested))
	}
}

package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A question is the body of a function that gets an object x, and returns a number that depends on
// what the language does with it.
type question struct {
	kind, body string
	verdict    int64 // what the standard says of a cast or of handlers; otherwise 0
}

// An answer is a verdict times verdictUnit, plus a hash of the addresses and values that were seen.
const verdictUnit = 10_000_000_000

// A questioner makes up questions about an object of one class.
type questioner struct {
	*hierarchy
	rng   *rand.Rand
	class int
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func (q questioner) view() view { return pick(q.rng, q.views(q.class)...) }

// target returns a class, which more often than not the object has.
func (q questioner) target() int {
	if q.rng.IntN(4) == 0 {
		return q.rng.IntN(len(q.classes))
	}
	return pick(q.rng, q.object(q.class).parts()...).class
}

// casts follows [expr.dynamic.cast].
func (h *hierarchy) casts(v view, to int) bool {
	around := slices.DeleteFunc(v.whole.parts(), func(s *subobject) bool { return s.class != to || !s.contains(v.subobject) })
	return len(around) == 1 && h.exposes(around[0], v.subobject) || h.exposes(v.whole, v.subobject) && h.hasPublicBase(v.whole.class, to)
}

// dispatch returns a cast, a virtual call or a use of typeid.
func (q questioner) dispatch() question {
	for {
		v, to, m := q.view(), q.target(), q.rng.IntN(methods)
		from, declared := q.name(v.class), q.classes[v.class].declares[m]
		checked := q.object(v.class).count(to) == 0 // a cast to a base is settled by the compiler
		found := fmt.Sprintf("%d + mix(%s, distance(p, x))", verdictUnit, q.field(to, "p"))
		verdict := ir.Bool(q.casts(v, to))
		switch n := q.rng.IntN(16); {
		case n < 6 && checked: // pegaa sees no test for null, so it must report the cast that fails
			return question{"cast", fmt.Sprintf("auto *p = dynamic_cast<%s *>(%s); if (running && !p) return 0; return %s;", q.name(to), v.pointer, found), verdict}
		case n >= 6 && n < 8 && checked:
			return question{"reference cast", fmt.Sprintf("try { auto *p = &dynamic_cast<%s &>(*%s); return %s; } catch (std::bad_cast &) { return 0; }", q.name(to), v.pointer, found), verdict}
		case n == 8:
			return question{kind: "cast to void", body: fmt.Sprintf("return mix(distance(dynamic_cast<void *>(%s), x), distance(%[1]s, x));", v.pointer)}
		case n == 9:
			return question{kind: "typeid", body: fmt.Sprintf("auto *p = %s; return typeid(*p) == typeid(%s);", v.pointer, q.name(pick(q.rng, q.class, to)))}
		case n < 10 || !declared:
		case m == covariant:
			return question{kind: "covariant call", body: fmt.Sprintf("auto *p = (%s)->m%d(); return mix(%s, distance(p, x));", v.pointer, m, q.field(v.class, "p"))}
		case n < 14:
			return question{kind: "virtual call", body: fmt.Sprintf("return (%s)->m%d(x);", v.pointer, m)}
		case q.isPlainBase(q.class, v.class) && q.object(q.class).count(v.class) == 1:
			return question{kind: "member pointer", body: fmt.Sprintf("long (%s::*m)(const void *) = &::%s::m%d; return (x->*m)(x);", q.name(q.class), from, m)}
		default:
			return question{kind: "member pointer", body: fmt.Sprintf("auto m = &%s::m%d; return ((%s)->*m)(x);", from, m, v.pointer)}
		}
	}
}

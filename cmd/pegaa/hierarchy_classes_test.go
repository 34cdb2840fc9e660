package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A hierarchy is a set of classes, each of which derives from some of those before it.
type hierarchy struct {
	space   string
	classes []class
}

type class struct {
	bases    []inheritance
	declares [methods]bool
	bare     bool // it has no field, and so may share its vtable pointer even as a virtual base
}

type inheritance struct {
	base    int
	virtual bool
	access  string
}

// The virtual functions that a class may declare, and so override.
const (
	first = iota
	second
	covariant // returns this
	methods
)

func randomHierarchy(rng *rand.Rand, space string, size int) *hierarchy {
	h := &hierarchy{space: space}
	for n := 0; n < size; {
		c := class{bare: rng.IntN(5) == 0}
		for _, base := range rng.Perm(n)[:min(n, rng.IntN(4))] {
			access := [...]string{"public", "public", "public", "public", "protected", "private"}[rng.IntN(6)]
			c.bases = append(c.bases, inheritance{base, rng.IntN(5) < 2, access})
		}
		for m := range c.declares {
			c.declares[m] = rng.IntN(2) == 0
		}
		if h.classes = append(h.classes[:n], c); h.isValid(n) {
			n++
		}
	}
	return h
}

// A subobject is a part of an object, with those that are its direct bases.
type subobject struct {
	class int
	bases []*subobject
}

// object returns a new object of a class.
func (h *hierarchy) object(class int) *subobject {
	shared := map[int]*subobject{}
	var build func(int) *subobject
	build = func(class int) *subobject {
		s := &subobject{class: class}
		for _, in := range h.classes[class].bases {
			base := shared[in.base]
			if !in.virtual || base == nil {
				base = build(in.base)
			}
			if s.bases = append(s.bases, base); in.virtual {
				shared[in.base] = base
			}
		}
		return s
	}
	return build(class)
}

// parts returns s, and then all its bases.
func (s *subobject) parts() []*subobject {
	parts := []*subobject{s}
	for i := 0; i < len(parts); i++ {
		for _, base := range parts[i].bases {
			if !slices.Contains(parts, base) {
				parts = append(parts, base)
			}
		}
	}
	return parts
}

func (s *subobject) contains(part *subobject) bool { return slices.Contains(s.parts(), part) }

// count returns how often a class occurs in s.
func (s *subobject) count(class int) int {
	return len(slices.DeleteFunc(s.parts(), func(part *subobject) bool { return part.class != class }))
}

// hasPublicBase reports whether base is a class itself, or its unambiguous public base.
func (h *hierarchy) hasPublicBase(class, base int) bool {
	whole := h.object(class)
	return whole.count(base) == 1 && slices.ContainsFunc(whole.parts(), func(s *subobject) bool { return s.class == base && h.exposes(whole, s) })
}

// isPlainBase reports whether no virtual step is needed to get from a class to a base.
func (h *hierarchy) isPlainBase(class, base int) bool {
	return class == base || slices.ContainsFunc(h.classes[class].bases, func(in inheritance) bool {
		return !in.virtual && h.isPlainBase(in.base, base)
	})
}

// isValid reports whether each method has one final overrider in each part of a class, and whether
// a covariant result can be converted.
func (h *hierarchy) isValid(class int) bool {
	whole := h.object(class)
	for m := range methods {
		declaring := slices.DeleteFunc(whole.parts(), func(s *subobject) bool { return !h.classes[s.class].declares[m] })
		for _, part := range declaring {
			finals := 0
			for _, s := range declaring {
				if s.contains(part) && !slices.ContainsFunc(declaring, func(t *subobject) bool { return t != s && t.contains(s) }) {
					finals++
				}
			}
			if finals > 1 || m == covariant && h.classes[class].declares[m] && whole.count(part.class) > 1 {
				return false
			}
		}
	}
	return true
}

// exposes reports whether public steps lead from a subobject to a part of it.
func (h *hierarchy) exposes(s, part *subobject) bool {
	for i, base := range s.bases {
		if h.classes[s.class].bases[i].access == "public" && h.exposes(base, part) {
			return true
		}
	}
	return s == part
}

// A view is an expression that points to a subobject.
type view struct {
	*subobject
	whole   *subobject
	pointer string
}

// views returns the parts of *x that conversions can reach, repeated bases included.
func (h *hierarchy) views(class int) []view {
	whole := h.object(class)
	views := []view{{whole, whole, "x"}}
	for i := 0; i < len(views); i++ {
		for _, part := range views[i].parts() {
			if views[i].count(part.class) == 1 && !slices.ContainsFunc(views, func(v view) bool { return v.subobject == part }) {
				views = append(views, view{part, whole, fmt.Sprintf("(%s *)%s", h.name(part.class), views[i].pointer)})
			}
		}
	}
	return views
}

func (h *hierarchy) name(class int) string { return fmt.Sprintf("%s_C%d", h.space, class) }

// field returns an expression for a number that only the right address of a class gives.
func (h *hierarchy) field(class int, pointer string) string {
	if h.classes[class].bare {
		return fmt.Sprintf("(%s)->tag%d()", pointer, class)
	}
	return fmt.Sprintf("(%s)->own%d", pointer, class)
}

// declare returns the definition of each class. A method tells which it is, and where its this is.
func (h *hierarchy) declare() (lines []string) {
	for n, c := range h.classes {
		var bases []string
		for _, in := range c.bases {
			bases = append(bases, fmt.Sprintf("%s %s ::%s", in.access, map[bool]string{true: "virtual"}[in.virtual], h.name(in.base)))
		}
		members := fmt.Sprintf("%s(); ~%[1]s(); virtual long tag%d() const { return %d; }", h.name(n), n, 100+n)
		if !c.bare {
			members += fmt.Sprintf(" long own%d = %d;", n, 200+n)
		}
		for m, declared := range c.declares {
			if declared && m == covariant {
				members += fmt.Sprintf(" virtual %s *m%d() { return this; }", h.name(n), m)
			} else if declared {
				members += fmt.Sprintf(" virtual long m%d(const void *x) { return mix(%d, mix(%s, distance(this, x))); }", m, n*methods+m, h.field(n, "this"))
			}
		}
		heading := strings.TrimSuffix(fmt.Sprintf("struct %s : %s", h.name(n), strings.Join(bases, ", ")), " : ")
		lines = append(lines, fmt.Sprintf("%s { %s };", heading, members))
	}
	return lines
}

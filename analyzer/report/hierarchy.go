package report

import (
	"slices"
	"strings"
)

// A Hierarchy shows why a cast fails, or is wrong.
type Hierarchy struct {
	Reason string `json:"reason"`
	// IsUnchecked says that the cast cannot fail, and the object is then used as the target.
	IsUnchecked bool `json:"unchecked,omitempty"`
	// Types start with that of the object. A base that it has twice is listed twice, and a shared one once.
	Types   []Type   `json:"types"`
	Methods []Method `json:"methods,omitempty"` // of the target, if that is an interface

	OmittedTypes   int `json:"omittedTypes,omitempty"`
	OmittedMethods int `json:"omittedMethods,omitempty"`
}

// Abridged returns a copy whose names, in its reason too, have about so many characters at most.
// Those that differ still do.
func (h Hierarchy) Abridged(limit int) Hierarchy {
	var names []string
	for _, t := range h.Types {
		names = append(names, t.Name)
	}
	for _, m := range h.Methods {
		names = append(names, m.Name)
	}
	short := abridge(names, limit)
	var pairs []string
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) }) // one may be part of another
	for _, name := range names {
		pairs = append(pairs, name, short[name])
	}
	h.Reason = strings.NewReplacer(pairs...).Replace(h.Reason)
	return h.renamed(func(name string) string { return short[name] })
}

// renamed returns a copy with other names for its types and methods.
func (h Hierarchy) renamed(rename func(string) string) Hierarchy {
	h.Types, h.Methods = slices.Clone(h.Types), slices.Clone(h.Methods)
	for i, t := range h.Types {
		h.Types[i].Name = rename(t.Name)
	}
	for i, m := range h.Methods {
		h.Methods[i].Name = rename(m.Name)
	}
	return h
}

// A Type is that of the object, the target of the cast, or a base of either.
type Type struct {
	Name     string `json:"name"`
	IsSource bool   `json:"source,omitempty"` // the operand of the cast points to this part of the object
	IsTarget bool   `json:"target,omitempty"`
	Bases    []Base `json:"bases,omitempty"`
}

// A Base leads from a Type to one that it derives from.
type Base struct {
	Type        int  `json:"type"` // an index of Hierarchy.Types
	IsVirtual   bool `json:"virtual,omitempty"`
	IsNonPublic bool `json:"nonPublic,omitempty"`
	IsIndirect  bool `json:"indirect,omitempty"` // omitted types lie between the two
}

// A Method is one that an interface asks for.
type Method struct {
	Name     string   `json:"name"`
	Presence Presence `json:"presence"`
}

// A Presence says whether the type of the object has a method.
type Presence string

// The presences.
const (
	Present   Presence = "present"
	Missing   Presence = "missing"
	Different Presence = "different" // it has the name, with another signature
)

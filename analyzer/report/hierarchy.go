package report

// A Hierarchy shows why a cast fails.
type Hierarchy struct {
	Reason string `json:"reason"`
	// Types start with that of the object. A base that it has twice is listed twice, and a shared one once.
	Types   []Type   `json:"types"`
	Methods []Method `json:"methods,omitempty"` // of the target, if that is an interface

	OmittedTypes   int `json:"omittedTypes,omitempty"`
	OmittedMethods int `json:"omittedMethods,omitempty"`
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

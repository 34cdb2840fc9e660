package ir

import (
	"hash/crc32"
	"math"
	"slices"
)

// A Class is a static struct type, as far as it says which other classes can be at an address.
// Offsets take every array index as zero.
type Class struct {
	Name  uint32 // the same for a class in every unit; instances of one template may share it
	Size  int64
	Parts []ClassPart // itself, and its bases and members at any depth
	// Members holds the classes that are directly in it. What an OpOffset selects there is a
	// complete object, and no part of a larger one of a derived class.
	Members []ClassPart
	Arrays  []Range // at any depth, and unions, which may hold some
	// Open holds the ranges in which any class may live, such as unions and buffers.
	Open []Range
	// Strict says that an object is only ever reached through the classes that it contains. C
	// allows any struct that starts alike, and an optimiser uses whichever type fits.
	Strict bool
	// Scalars holds the first numbers and pointers of a struct of C, in order. Code may take one struct for
	// another that starts alike. It is empty if an optimiser has chosen the types.
	Scalars []Scalar
	// Library says that it belongs to the language's own library, as its containers and smart pointers do.
	Library bool
	// IsInstance says that its unit has another class of its name, as it has for the instances of a template.
	IsInstance bool
	// Fields, if there are any, say that the class stands for these fields, of whichever object. An
	// OpOffset that has it leads into them, at its Imm. Only a type-safe language can tell so.
	Fields []SharedField
}

// A Scalar is a number or a pointer in a class.
type Scalar struct {
	Off       int32
	Size      uint8
	IsPointer bool
}

// A SharedField is a field of a struct type, taken together over all objects of that type.
type SharedField struct {
	Name   uint32 // the same in every unit
	Struct uint32 // the Name of the first field of its struct
	IsOpen bool   // code outside the program may set it
}

// A ClassPart is a class at an offset in another.
type ClassPart struct {
	Off  int64
	Name uint32
	Size uint32 // tells instances of a template apart; 0 for a base that is cut short
}

// A Range is the offsets from Start up to End.
type Range struct {
	Start, End int64
	Single     bool // it is the room for one class, which fills it, as in the node of a container
}

// ClassName returns the Class.Name for a name in the source.
func ClassName(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

// Admits reports whether an object of the named class can be at an offset in c.
func (c *Class) Admits(off int64, name uint32) bool {
	for _, part := range c.Parts {
		if part.Off == off && part.Name == name {
			return true
		}
	}
	return within(c.Open, off)
}

// Holds is like Admits, but also asks that the sizes agree, and that inner fits into a buffer.
func (c *Class) Holds(off int64, inner *Class) bool {
	own := inner.Parts[0]
	for _, part := range c.Parts {
		if part.Off == off && part.Name == own.Name && (part.Size == own.Size || part.Size == 0 || own.Size == 0) {
			return true
		}
	}
	for _, r := range c.Open {
		if off >= r.Start && off < r.End && inner.Size <= r.End-r.Start {
			return true
		}
	}
	return false
}

// Filled returns c with inner in place of the Single range that it fills at an offset, or else nil.
func (c *Class) Filled(off int64, inner *Class) *Class {
	i := slices.Index(c.Open, Range{off, off + inner.Size, true})
	if i < 0 {
		return nil
	}
	filled := *c
	filled.Parts, filled.Open = slices.Clone(c.Parts), slices.Delete(slices.Clone(c.Open), i, i+1)
	filled.Arrays = slices.Clone(c.Arrays)
	filled.Include(off, inner)
	return &filled
}

// Include adds the parts and the ranges of a class that lies at an offset in c.
func (c *Class) Include(off int64, inner *Class) {
	for _, part := range inner.Parts {
		part.Off += off
		c.Parts = append(c.Parts, part)
	}
	c.Open, c.Arrays = appendMoved(c.Open, inner.Open, off), appendMoved(c.Arrays, inner.Arrays, off)
}

func appendMoved(to, ranges []Range, by int64) []Range {
	for _, r := range ranges {
		to = append(to, Range{r.Start + by, r.End + by, r.Single})
	}
	return to
}

// InArray reports whether an offset lies in an array.
func (c *Class) InArray(off int64) bool { return within(c.Arrays, off) }

func within(ranges []Range, off int64) bool {
	return slices.ContainsFunc(ranges, func(r Range) bool { return off >= r.Start && off < r.End })
}

// A Static is what the source says of the object of a virtual call or of a cast. Zeros say nothing.
type Static struct {
	Descriptor Sym    // of its class or interface
	Name       uint32 // the ClassName of that, where there is no descriptor
	Off        int16  // of the part that is used, or VirtualBase
	Size       uint16 // the bytes that this part has at least
}

// VirtualBase is the Static.Off of a part whose place depends on the dynamic type.
const VirtualBase = math.MinInt16

// Pack returns s, without its descriptor, as the number that a virtual call has for its B.
func (s Static) Pack() int64 { return int64(s.Name)<<32 | int64(uint16(s.Off))<<16 | int64(s.Size) }

// Receiver returns what the B of a virtual call says of its object. That is a packed Static, the
// address of a descriptor, or None.
func (f *Func) Receiver(call *Instr) Static {
	if !call.B.IsConst() {
		return Static{}
	}
	c := f.Const(call.B)
	if c.IsAddress() {
		return Static{Descriptor: c.Sym}
	}
	return Static{Name: uint32(c.Off >> 32), Off: int16(c.Off >> 16), Size: uint16(c.Off)}
}

package ir

import "hash/crc32"

// A Class is a static struct type, as far as it says which other classes can be at an address.
// Offsets take every array index as zero.
type Class struct {
	Name  uint32 // the same for a class in every unit; instances of one template may share it
	Size  int64
	Parts []ClassPart // itself, and its bases and members at any depth
	// Open holds the ranges in which any class may live, such as unions and buffers.
	Open []Range
	// Strict says that an object is only ever reached through the classes that it contains. C
	// allows any struct that starts alike, and an optimiser uses whichever type fits.
	Strict bool
}

// A ClassPart is a class at an offset in another.
type ClassPart struct {
	Off  int64
	Name uint32
}

// A Range is the offsets from Start up to End.
type Range struct{ Start, End int64 }

// ClassName returns the Class.Name for a name in the source.
func ClassName(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

// Admits reports whether an object of the named class can be at an offset in c.
func (c *Class) Admits(off int64, name uint32) bool {
	for _, part := range c.Parts {
		if part == (ClassPart{off, name}) {
			return true
		}
	}
	for _, r := range c.Open {
		if off >= r.Start && off < r.End {
			return true
		}
	}
	return false
}

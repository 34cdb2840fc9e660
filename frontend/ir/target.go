package ir

// A Target is what a program is compiled for.
type Target struct {
	PointerBits uint8
	IsBigEndian bool
	IsWindows   bool
	IsApple     bool
}

// WordSize is the size of a pointer in bytes.
func (t Target) WordSize() int64 { return int64(t.PointerBits / 8) }

// LongSize is that of C's long.
func (t Target) LongSize() int64 { return min(t.WordSize(), 8>>Bool(t.IsWindows)) }

// WideSize is that of wchar_t.
func (t Target) WideSize() int64 { return 4 >> Bool(t.IsWindows) }

// Shift returns which bit of a number of some bytes a part of it starts at, given where in memory that lies within it.
func (t Target) Shift(off, size, whole int64) int64 {
	if t.IsBigEndian {
		off = whole - off - size
	}
	return 8 * off
}

// Number returns what the first bytes of some memory hold, of which the missing ones are zero.
func (t Target) Number(memory []byte, size int64) (n int64) {
	for at := range min(size, int64(len(memory))) {
		n |= int64(memory[at]) << t.Shift(at, 1, size)
	}
	return Wrap(n, uint8(size*8))
}

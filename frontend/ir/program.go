package ir

import (
	"cmp"
	"slices"
)

// A Program is a set of linked functions and global variables.
type Program struct {
	Symbols []Symbol // indexed by Sym
	Inits   []Sym    // functions that run before Main, in order
	Main    []Sym    // where execution starts; none in a library
	Target
	Language Language
	// Managed says that the language looks after memory: nothing is freed, only a value that is
	// flagged as a Pointer holds an address, and a throw that nothing catches is no fault.
	Managed   bool
	Decoded   Sym // the dynamic type that stands for any that Decode makes
	Templates int // generic functions that were left out, because nothing instantiates them
	// Unread counts, by name, the instructions that were lifted as unknown effects.
	Unread map[string]int
	Units  []Unit // that it was linked from, if a compiler wrote them
}

// A Unit says how a part of a program was compiled.
type Unit struct {
	Path           string
	Checksums      []Checksum // of the user's files, as they were then
	IsOptimised    bool
	IsMicrosoftCxx bool
}

// A Checksum identifies the text of a file.
type Checksum struct{ File, MD5 string }

// NewProgram returns a program that has only the reserved symbols.
func NewProgram() *Program {
	return &Program{Symbols: make([]Symbol, FirstSym), Target: Target{PointerBits: 64}, Unread: map[string]int{}}
}

// A Sym numbers a function or a global variable.
type Sym int32

// The reserved symbols say what kind of constant a [Const] is when it is no address.
const (
	SymInt     Sym = iota // a plain number
	SymNull               // the null pointer
	SymUnknown            // an undefined value, or one that could not be computed
	FirstSym
)

// A Symbol is a function or a global variable.
type Symbol struct {
	Name       string // as the linker knows it
	Func       *Func  // has no blocks when it is only declared
	Var        *Var
	Exported   bool // code outside the program can name it
	Membership *Membership
}

// A Const is a number, or an address at some offset from a symbol.
type Const struct {
	Sym   Sym
	Field int32 // Off with every array index taken as zero
	Off   int64
}

// IsAddress reports whether c points into a function or a global variable.
func (c Const) IsAddress() bool { return c.Sym >= FirstSym }

// A Var is a global variable.
type Var struct {
	Size       int64
	Data       []byte // the start of its first value; the rest is zero
	Links      []Link // the words of Data that are no plain numbers, by offset
	Place      Place
	Class      *Class      // of it or of its elements; nil if it has none
	Type       *SourceType // only if names are kept
	Prelude    Sym         // if not 0, the function among Inits that initialises it
	Constant   bool
	Defined    bool // its first value is known
	Optimised  bool // as in Func
	Shared     bool // code that is not in the program may write it, so only Main sees its first value
	PerThread  bool
	ListsTypes bool // the types in it are for other objects to get, not its own
	Input      bool // it stands for the program's input, as stdin does
}

// A Link is a word of a variable's first value that holds an address, null or something unknown.
type Link struct {
	Off   int64
	Field int32 // Off with every array index taken as zero
	To    Const
}

// Read returns the first value of the size bytes at off.
func (v *Var) Read(off, size int64, target Target) Const {
	wordSize := target.WordSize()
	if !v.Defined || off < 0 || off+size > v.Size {
		return Const{Sym: SymUnknown}
	}
	i, _ := slices.BinarySearchFunc(v.Links, off-wordSize+1, func(l Link, at int64) int { return cmp.Compare(l.Off, at) })
	if i < len(v.Links) && v.Links[i].Off < off+size {
		if l := v.Links[i]; l.Off == off && size == wordSize {
			return l.To
		}
		return Const{Sym: SymUnknown}
	}
	return Const{Off: target.Number(v.Data[min(off, int64(len(v.Data))):], size)}
}

// A Scope is a source function, or the part of one that lies in one file.
type Scope struct {
	File    string
	Func    string
	Library bool // it belongs to the system's libraries, not to the user
	// Lifted says that File is the compiler's output, because there was no debug information.
	Lifted bool
}

// A Pos indexes a function's Places. Zero is the function's own heading.
type Pos int32

// A Place is a position in source code.
type Place struct {
	Scope     *Scope
	Line, Col int32  // from 1; Col counts bytes, and is 0 when unknown
	InlinedAt Pos    // the call that this code was inlined into; 0 if none
	Block     uint16 // the innermost lexical block; 0 for the function's own, or if that is not known
	IsCopy    bool   // it is a call of a library's function, whose instructions have been copied here
}

// A Site is one instruction of one function.
type Site struct {
	Func  Sym
	Index Value
}

// Compare orders sites by function, then by position in it.
func (s Site) Compare(t Site) int {
	return cmp.Or(cmp.Compare(s.Func, t.Func), cmp.Compare(s.Index, t.Index))
}

// At returns the function and the instruction of a site.
func (p *Program) At(s Site) (*Func, *Instr) {
	f := p.Symbols[s.Func].Func
	return f, &f.Instrs[s.Index]
}

// LexicalRange returns the B of an OpAlloc whose variable lives only in the lexical blocks with some numbers.
func LexicalRange(first, last uint16) int64 { return int64(first)<<16 | int64(last) }

// Outlives reports whether an instruction is outside the lexical block of the variable that an OpAlloc makes.
func (f *Func) Outlives(at, alloc Value) bool {
	blocks, isBounded := f.Int(f.Def(alloc).B)
	here := int64(f.Places[f.Def(at).Pos].Block)
	return isBounded && f.Def(alloc).Op == OpAlloc && (here < blocks>>16 || here > blocks&0xffff)
}

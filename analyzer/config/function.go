package config

import (
	_ "embed"
	"slices"
	"sync"
)

// A Function says what a call does, whatever its callee's code. Numbers count arguments from 1.
type Function struct {
	Allocates bool `toml:"allocates"`
	Size      int  `toml:"size"`
	Zeroed    bool `toml:"zeroed"`
	Frees     int  `toml:"frees"`
	Asserts   int  `toml:"asserts"`
	Exits     bool `toml:"exits"`
	Returns   int  `toml:"returns"`
	Casts     int  `toml:"casts"`
	Nullable  bool `toml:"nullable"`
	Borrows   bool `toml:"borrows"`
}

// Argument returns the one that a description names, or 0.
func (f Function) Argument() int { return max(f.Size, f.Frees, f.Asserts, f.Returns, f.Casts) }

const functionForms = "allocates = true (with size = N and zeroed = true, if you like), frees = N, asserts = N, exits = true, returns = N, casts = N, nullable = true, borrows = true"

func (f Function) isValid() bool {
	roles := slices.DeleteFunc([]bool{f.Allocates, f.Frees > 0, f.Asserts > 0, f.Exits, f.Returns > 0, f.Casts > 0, f.Nullable, f.Borrows}, func(has bool) bool { return !has })
	return len(roles) == 1 && min(f.Size, f.Frees, f.Asserts, f.Returns, f.Casts) >= 0 && (f.Allocates || f.Size == 0 && !f.Zeroed)
}

//go:embed libraries.toml
var librariesText []byte

// Libraries returns the descriptions that hold without a configuration, by the linker's names.
var Libraries = sync.OnceValue(func() map[string]Function {
	var c Config
	if _, problem := c.decode(librariesText); problem != "" {
		panic(problem) // it was compiled with this package
	}
	return c.Functions
})

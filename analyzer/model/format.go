package model

import (
	"bytes"
	"cmp"
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A conversion is what a format says of one argument.
type conversion struct {
	verb     byte // 0 if it is not known
	width    int64
	size     int64 // of the number that scanf writes for it, or 0
	takesAny bool  // it starts the format, and no text fails to match it
}

var conversionSyntax = regexp.MustCompile(`%([-+ #0']*)(\*|\d*)(\.\*|\.\d*)?([hlLqjzt]*)(m?\[\^?.[^\]]*\]|m[sc]|.)`)

// conversions returns, for each argument of a call, what its format says of it.
func (lib *Library) conversions(s *symex.State, c *Call) []conversion {
	all, at := make([]conversion, len(c.Args)), bits.TrailingZeros16(uint16(c.Model.Format))
	if at >= len(c.Args) {
		return all
	}
	format, ok := lib.formatAt(s, c.Args[at], c.Model.IsWide)
	if !ok || at == len(c.Args)-1 {
		return all
	}
	isScan := c.Model.Returns == ir.Items
	lib.Steps += len(format) / 4
	for _, match := range conversionSyntax.FindAllSubmatch(format, -1) {
		width, precision, verb := string(match[2]), string(match[3]), match[5][0]
		if verb == '$' {
			return make([]conversion, len(c.Args))
		}
		if verb == '%' || verb == 'm' && !isScan || isScan && width == "*" {
			continue
		}
		if at += 1 + int(ir.Bool(width == "*")+ir.Bool(precision == ".*")); at < len(all) {
			all[at].width, _ = strconv.ParseInt(width, 10, 32)
			all[at].verb, all[at].size = verb, lib.scannedSize(verb, string(match[4]))
			if all[at].takesAny = (verb == 's' || verb == 'c') && bytes.HasPrefix(bytes.TrimSpace(format), match[0]); verb == 'c' {
				all[at].size = max(all[at].width, 1)
			}
		}
	}
	return all
}

// formatAt returns a format that the path knows. Of a wide one it returns a byte for each character.
func (lib *Library) formatAt(s *symex.State, at symex.Value, isWide bool) (format []byte, ok bool) {
	if !isWide {
		return lib.BytesAt(s, at, symex.MaxText, true)
	}
	for size := lib.Prog.WideSize(); lib.IsObject(at) && len(format) < symex.MaxText; at.Off += size {
		next := lib.Load(s, at, uint8(8*size), 0)
		if !next.IsConst() || next.Off == 0 {
			return format, next.IsConst()
		}
		format = append(format, byte(min(uint64(next.Off), math.MaxUint8)))
	}
	return nil, false
}

func (lib *Library) scannedSize(verb byte, modifier string) int64 {
	word := lib.Prog.WordSize()
	switch {
	case strings.IndexByte("diouxXn", verb) >= 0:
		return map[string]int64{"hh": 1, "h": 2, "": 4, "l": lib.Prog.LongSize(), "z": word, "t": word, "ll": 8, "j": 8}[modifier]
	case strings.IndexByte("aefg", verb) >= 0:
		return map[string]int64{"": 4, "l": 8}[modifier]
	}
	return 0
}

// checkReads checks the objects that a call looks at. It returns false if one has been freed.
func (lib *Library) checkReads(s *symex.State, c *Call) bool {
	if c.Model.Format == 0 && c.Func != nil && c.Model.IsForeign(c.Func) {
		c.formats = lib.extraConversions(s, c.Func, c.Args)
	}
	for i, arg := range c.Args {
		verb := c.conversion(i).verb
		if verb == 'p' {
			lib.Escape(s, arg) // it may be read back
		}
		if (c.Model.Reads.Has(i) || verb == 's' || c.Func.Param(i).Glanced) && !lib.Touch(s, arg, lib.Frame.Func.List(c.Instr)[i]) {
			return false
		}
		// The extra arguments of unknown code may only be printed.
		if c.Func != nil && c.Model.Effect == ir.Yields && !c.Func.Library && i < len(c.Func.Params) && lib.EndedBy(s, lib.Base(arg)) != 0 && !lib.IsDescriptor(arg) {
			lib.Check(s, symex.Access{Pointer: arg, Operand: lib.OperandOf(c, i), IsUnsure: true})
		}
	}
	return true
}

// extraConversions is like conversions, for any variadic function whose last parameter turns out to be a format.
func (lib *Library) extraConversions(s *symex.State, f *ir.Func, args []symex.Value) []conversion {
	last := len(f.Params) - 1
	if !f.Variadic || last < 0 || last >= 15 || !slices.ContainsFunc(args[min(last+1, len(args)):], func(arg symex.Value) bool { return lib.ObjectAt(s, arg.Sym) != nil }) {
		return nil
	}
	return lib.conversions(s, &Call{Args: args, Model: &ir.Model{Format: 1 << last}})
}

// PassVariadic checks the texts that one of the program's own functions gets for its format. It returns
// false if one has been freed.
func (lib *Library) PassVariadic(s *symex.State, f *ir.Func, args []symex.Value) bool {
	for i, conv := range lib.extraConversions(s, f, args) {
		if conv.verb == 's' && !lib.Touch(s, args[i], lib.Frame.Func.List(lib.Instr())[i]) {
			return false
		}
	}
	return true
}

func (c *Call) conversion(i int) conversion {
	if i < len(c.formats) {
		return c.formats[i]
	}
	return conversion{}
}

// limitInput records what is known of the text that a call has read into argument i.
func (lib *Library) limitInput(s *symex.State, c *Call, i int, bytes symex.Value) {
	if conv := c.conversion(i); conv.verb == 's' {
		lib.NewInput(s, bytes, 0, cmp.Or(conv.width, symex.MaxLength))
	}
	if c.Model.Returns == ir.Line {
		in := lib.InputOf(bytes)
		in.Least, in.Most, in.IsLine = 1, lib.lineRoom(s, c)-1, true
		lib.RestOfInput(s, bytes)
	}
}

// lineRoom returns how many bytes a call that reads a line may write, or 0 if that is not known.
func (lib *Library) lineRoom(s *symex.State, c *Call) int64 {
	if at := bits.TrailingZeros16(uint16(c.Model.Count)); at < len(c.Args) {
		if room := lib.Concretize(s, c.Args[at], 32, symex.MaxDepth); room.IsConst() {
			return room.Off
		}
	}
	return 0
}

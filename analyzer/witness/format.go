package witness

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A conversion is what a format says of one argument.
type conversion struct {
	verb  byte // 0 if it is not known
	width int64
	size  int64 // of the number that scanf writes for it, or 0
}

var conversionSyntax = regexp.MustCompile(`%([-+ #0']*)(\*|\d*)(\.\*|\.\d*)?([hlLqjzt]*)(m?\[\^?.[^\]]*\]|m[sc]|.)`)

// conversions returns, for each argument of a call, what its format says of it.
func (r *run) conversions(s *state, c *modelCall) []conversion {
	all, at := make([]conversion, len(c.args)), bits.TrailingZeros16(uint16(c.m.Format))
	if at >= len(c.args) {
		return all
	}
	format, ok := r.bytesAt(s, c.args[at], maxText, true)
	if !ok || at == len(c.args)-1 {
		return all
	}
	isScan := c.m.Returns == ir.Items
	r.steps += len(format) / 4
	for _, match := range conversionSyntax.FindAllSubmatch(format, -1) {
		width, precision, verb := string(match[2]), string(match[3]), match[5][0]
		if verb == '$' {
			return make([]conversion, len(c.args))
		}
		if verb == '%' || verb == 'm' && !isScan || isScan && width == "*" {
			continue
		}
		if at += 1 + int(ir.Bool(width == "*")+ir.Bool(precision == ".*")); at < len(all) {
			all[at].width, _ = strconv.ParseInt(width, 10, 32)
			all[at].verb, all[at].size = verb, r.scannedSize(verb, string(match[4]))
			if verb == 'c' {
				all[at].size = max(all[at].width, 1)
			}
		}
	}
	return all
}

func (r *run) scannedSize(verb byte, modifier string) int64 {
	word := r.prog.WordSize()
	switch {
	case strings.IndexByte("diouxXn", verb) >= 0:
		return map[string]int64{"hh": 1, "h": 2, "": 4, "l": word, "z": word, "t": word, "ll": 8, "j": 8}[modifier]
	case strings.IndexByte("aefg", verb) >= 0:
		return map[string]int64{"": 4, "l": 8}[modifier]
	}
	return 0
}

// checkReads checks the objects that a call looks at. It returns false if one has been freed.
func (r *run) checkReads(s *state, c *modelCall) bool {
	if c.m.Format != 0 {
		c.formats = r.conversions(s, c)
	} else if c.f != nil && c.m.IsForeign(c.f) {
		c.formats = r.extraConversions(s, c.f, c.args)
	}
	for i, arg := range c.args {
		verb := c.conversion(i).verb
		if verb == 'p' {
			r.share(s, arg) // it may be read back
		}
		if (c.m.Reads.Has(i) || verb == 's' || c.f.Param(i).Glanced) && !r.isAlive(s, arg, r.frame.f.List(c.in)[i], UseAfterFree) {
			return false
		}
	}
	return true
}

// extraConversions is like conversions, for any variadic function whose last parameter turns out to be a format.
func (r *run) extraConversions(s *state, f *ir.Func, args []value) []conversion {
	last := len(f.Params) - 1
	if !f.Variadic || last < 0 || last >= 15 || !slices.ContainsFunc(args[min(last+1, len(args)):], func(arg value) bool { return r.objectAt(s, arg.sym) != nil }) {
		return nil
	}
	return r.conversions(s, &modelCall{args: args, m: &ir.Model{Format: 1 << last}})
}

// checkPrinted checks the texts that one of the program's own functions gets for its format. It returns
// false if one has been freed.
func (r *run) checkPrinted(s *state, f *ir.Func, in *ir.Instr, args []value) bool {
	for i, conv := range r.extraConversions(s, f, args) {
		if conv.verb == 's' && !r.isAlive(s, args[i], r.frame.f.List(in)[i], UseAfterFree) {
			return false
		}
	}
	return true
}

func (c *modelCall) conversion(i int) conversion {
	if i < len(c.formats) {
		return c.formats[i]
	}
	return conversion{}
}

// limitInput records what is known of the text that a call has read into argument i.
func (r *run) limitInput(s *state, c *modelCall, i int, bytes value) {
	if conv := c.conversion(i); conv.verb == 's' {
		r.newInput(s, bytes, 0, cmp.Or(conv.width, maxLength))
	}
	if at := bits.TrailingZeros16(uint16(c.m.Count)); c.m.Returns == ir.Line && at < len(c.args) && c.args[at].isConst() && c.args[at].off > 1 {
		in := r.inputOf(bytes)
		in.least, in.most, in.isLine = 1, c.args[at].off-1, true
		r.restOfInput(s, bytes)
	}
}

// classify runs a function such as isdigit, in the locale that a program starts with.
func (r *run) classify(s *state, c *modelCall) (value, bool) {
	result := number(0)
	for class := c.m.Class; class != ""; class = class[2:] {
		within := r.arith(s, ir.Sub, c.args[0], number(int64(class[0])), 32, 32)
		result = r.arith(s, ir.Or, r.arith(s, ir.ULt, within, number(int64(class[1]-class[0])+1), 32, 1), result, 1, 1)
	}
	return r.arith(s, ir.ZExt, result, value{}, 1, max(c.in.Bits, 2)), true
}

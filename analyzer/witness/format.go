package witness

import (
	"cmp"
	"math/bits"
	"regexp"
	"strconv"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A conversion is what a format says of one argument.
type conversion struct {
	verb  byte // 0 if it is not known
	width int64
}

var conversionSyntax = regexp.MustCompile(`%([-+ #0']*)(\*|\d*)(\.\*|\.\d*)?[hlLqjzt]*(\[\^?.[^\]]*\]|.)`)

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
		width, precision, verb := string(match[2]), string(match[3]), match[4][0]
		if verb == '$' {
			return make([]conversion, len(c.args))
		}
		if verb == '%' || verb == 'm' || isScan && width == "*" {
			continue
		}
		if at += 1 + int(ir.Bool(width == "*")+ir.Bool(precision == ".*")); at < len(all) {
			all[at].width, _ = strconv.ParseInt(width, 10, 32)
			all[at].verb = verb
		}
	}
	return all
}

// checkReads checks the objects that a call looks at. It returns false if one has been freed.
func (r *run) checkReads(s *state, c *modelCall) bool {
	if c.m.Format != 0 {
		c.formats = r.conversions(s, c)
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
		in.least, in.most = 1, c.args[at].off-1
		r.restOfInput(s, bytes)
	}
}

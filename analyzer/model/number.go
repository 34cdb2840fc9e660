package model

import (
	"errors"
	"math"
	"regexp"
	"strconv"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// The starts of the texts that strtol takes in base 10, and that strtod takes.
var (
	integerSyntax = regexp.MustCompile(`^[\s\v]*([-+]?)(\d+)`)
	floatSyntax   = regexp.MustCompile(`(?i)^[\s\v]*[-+]?(\.?\d|inf|nan)`)
)

// parseNumber runs std::stoi or its like, and reports whether that returns. Input that it rejects is supposed
// where the program has prepared for exceptions, or must not let one out; and as no proof, in a run from main.
func (lib *Library) parseNumber(s *symex.State, c *Call, t symex.Text) (n symex.Value, returns bool) {
	op, bits, isFloat := c.Model.Text, max(c.Instr.Bits, 1), c.Model.Text.From == 0
	spelled, isKnown := lib.Spelling(s, t)
	switch isDecimal := !isFloat && c.Args[op.From].Untraced() == symex.Number(10); {
	case isKnown && (isFloat && !floatSyntax.Match(spelled) || isDecimal && !integerSyntax.Match(spelled)):
		return n, !lib.raises(s, c.Model.Raises)
	case isKnown && isDecimal:
		if n, returns = parseKnown(spelled, bits, op.IsUnsigned); !returns {
			return n, !lib.raises(s, op.Overflows)
		}
	case isDecimal && lib.WholeInput(t) != nil:
		if n, returns = lib.parseInput(s, c, t); !returns {
			return n, false
		}
	default:
		lib.Distrust()
		lib.MaybeThrow(s, true)
		n = lib.Atom(symex.Lost, bits)
	}
	if end := c.Args[1]; !end.IsConst() {
		lib.Havoc(s, end, lib.Prog.WordSize(), symex.Lost, lib.PlaceOf(c, 1))
	}
	return n, true
}

func parseKnown(text []byte, bits uint8, isUnsigned bool) (n symex.Value, fits bool) {
	match := integerSyntax.FindSubmatch(text)
	number, err := strconv.ParseInt(string(match[1])+string(match[2]), 10, int(bits))
	if isUnsigned { // a sign negates it, and is no failure
		var size uint64
		size, err = strconv.ParseUint(string(match[2]), 10, int(bits))
		number = ir.Wrap(int64(size)*(1-2*ir.Bool(string(match[1]) == "-")), bits)
	}
	return symex.Number(number), !errors.Is(err, strconv.ErrRange)
}

func (lib *Library) parseInput(s *symex.State, c *Call, t symex.Text) (n symex.Value, returns bool) {
	none, bits := lib.Literal(nil), max(c.Instr.Bits, 1)
	isRejected := func(cond symex.Value, class ir.Sym) bool {
		if !lib.HeedsExceptions() && !lib.IsMain {
			s.Dead = !lib.Assume(s, cond, 1, symex.Truths[0])
			return s.Dead
		}
		switch lib.Decided(s, cond) {
		case ir.Yes:
			if !lib.HeedsExceptions() { // many a tool is content to end so
				s.Assumed |= symex.Unvouched
			}
			return lib.raises(s, class)
		case ir.Unsure:
			lib.MaybeThrow(s, true)
		}
		return false
	}
	if isRejected(lib.Not(s, lib.Query(s, ir.IsNumeric, t, none, symex.Value{}, 1)), c.Model.Raises) {
		return n, false
	}
	n = lib.Query(s, ir.Number, t, none, symex.Value{}, 64)
	if bits < 64 && !c.Model.Text.IsUnsigned && isRejected(lib.Arith(s, ir.SLt, symex.Number(math.MaxInt32), n, 64, 1), c.Model.Text.Overflows) {
		return n, false
	}
	return lib.Query(s, ir.Number, t, none, symex.Value{}, bits), true
}

// raises throws a new exception of the library's, and returns true.
func (lib *Library) raises(s *symex.State, class ir.Sym) bool {
	lib.Throw(s, symex.Exception{Object: lib.Allocate(0), Class: class})
	return true
}

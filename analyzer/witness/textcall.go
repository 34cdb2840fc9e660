package witness

import (
	"errors"
	"slices"
	"strconv"

	"github.com/pegaa/pegaa/frontend/ir"
)

// callText runs a function that works on text. It returns false if the state does not go on.
//
// Where input decides what the function does, the state is split and the other side runs the call
// again. So nothing is written until all is decided.
func (r *run) callText(s *state, c *modelCall) bool {
	op := c.m.Text
	if op.Op.IsOnStream() {
		r.callStream(s, c)
		return true
	}
	if op.Op >= ir.Join && op.Op <= ir.RuneAt {
		return r.callWord(s, c)
	}
	for _, o := range [...]ir.Operand{op.A, op.B, {Kind: ir.Object, Arg: op.Into}} {
		if o.Kind != ir.NoText && o.Kind < ir.Word && o.Arg >= 0 {
			c.touched = append(c.touched, c.args[o.Arg])
		}
	}
	var a, b text
	if op.Op == ir.Construct || op.Op == ir.Assign || op.Op >= ir.Size {
		a, b = r.operand(s, c, op.A), r.operand(s, c, op.B)
	}
	for i, pointer := range c.touched {
		operand := ir.None
		if at := slices.Index(c.args, pointer); at >= 0 {
			operand = r.frame.f.List(c.in)[at]
		}
		isEmptyView := i < 2 && (a.size == number(0) && op.A.Kind == ir.Counted || b.size == number(0) && op.B.Kind == ir.Counted)
		if !isEmptyView && !r.isAlive(s, pointer, operand, UseAfterFree) {
			return false
		}
	}
	if op.Count != 0 || op.From != 0 && op.Op <= ir.Assign {
		from, count := r.settle(s, c.args[op.From], r.prog.PointerBits, maxDepth), number(-1)
		if op.Count != 0 {
			count = r.settle(s, c.args[op.Count], r.prog.PointerBits, maxDepth).plain()
		}
		if r.raisesIf(s, c, r.arith(s, ir.ULt, a.size, from, r.prog.PointerBits, 1)) {
			return false
		}
		a = r.slice(s, a, from, count)
	}
	var result value
	goesOn := true
	switch {
	case op.Op <= ir.Destroy:
		result = c.args[0]
		r.changeString(s, c, r.concat(s, a, b))
	case op.Op.Lends():
		return r.lendString(s, c)
	case op.Op == ir.Convert:
		result, goesOn = r.parseNumber(s, c, a)
	default:
		result = r.observeText(s, c, a, b)
	}
	if goesOn {
		r.setResult(s, result)
	}
	return goesOn
}

// decided says whether a condition holds. If input decides that, it does for s, and a state in
// which it does not runs the instruction again.
func (r *run) decided(s *state, cond value) ir.Answer {
	if cond = r.settle(s, cond, 1, maxDepth); !cond.isConst() && (r.gradeIn(s, cond) != free || r.exhausted()) {
		return ir.Unsure
	}
	yes, no := r.decide(s, cond)
	if yes != nil && no != nil {
		r.frame.work = append(r.frame.work, resumption{no, r.frame.at})
	}
	return answer(yes != nil)
}

// raisesIf throws the call's exception if a condition holds, and reports whether it has.
func (r *run) raisesIf(s *state, c *modelCall, cond value) bool {
	switch r.decided(s, cond) {
	case ir.Yes:
		r.throw(s, exception{object: r.allocate(0), class: c.m.Raises})
		return true
	case ir.Unsure:
		r.maybeThrow(s, true)
	}
	return false
}

func (r *run) changeString(s *state, c *modelCall, to text) {
	op := c.m.Text
	o, other := r.stringAt(c, op.Into), r.stringAt(c, op.A.Arg)
	switch op.Op {
	case ir.Construct:
		o.construct(s, to, op.Small)
	case ir.Assign:
		o.assign(s, to)
	case ir.Adopt, ir.TakeOver:
		if op.Op == ir.TakeOver && o.at != other.at {
			o.discard(s, o.words(s))
		}
		words := other.words(s)
		other.construct(s, r.literal(nil), op.Small)
		o.set(s, words)
	case ir.Swap:
		mine, theirs := o.words(s), other.words(s)
		o.set(s, theirs)
		other.set(s, mine)
	case ir.Reserve:
		t := o.text(s)
		r.abandon(s, o.word(s, roomWord))
		o.set(s, [3]value{t.bytes, t.size, r.atom(lost, r.prog.PointerBits)})
	case ir.Destroy:
		o.discard(s, [3]value{roomWord: o.word(s, roomWord)})
		if r.symbols[o.at.sym].kind == objectSymbol && len(r.cellsAt(s, o.at.sym)) > 0 { // so that it tells no states apart
			r.put(r.own(s, o.at.sym), o.at.off, o.at.off+3*r.prog.WordSize())
		}
	}
}

// lendString runs a call that returns an address in a string. It returns false if that throws.
func (r *run) lendString(s *state, c *modelCall) bool {
	op, bits := c.m.Text, r.prog.PointerBits
	o := r.stringAt(c, op.A.Arg)
	size, index := o.asStored(s).size, value{}
	switch op.Op {
	case ir.Element, ir.CheckedAt:
		index = c.args[op.From]
	case ir.Last:
		index = r.arith(s, ir.Sub, size, number(1), bits, bits)
	case ir.End:
		index = size
	}
	if op.Op == ir.CheckedAt && r.raisesIf(s, c, r.arith(s, ir.ULe, size, index, bits, 1)) {
		return false
	}
	results := [2]value{r.element(s, o.lend(s, op.Into >= 0), r.settle(s, index, bits, maxDepth), 1), size}
	if op.Op == ir.AsView && op.Swapped {
		results[0], results[1] = results[1], results[0]
	}
	r.setResults(s, results[:]...)
	return true
}

func (r *run) observeText(s *state, c *modelCall, a, b text) value {
	op, bits, from := c.m.Text, max(c.in.Bits, 1), value{}
	if op.From != 0 {
		from = c.args[op.From]
	} else if op.Query == ir.LastIndex || op.Query == ir.LastOf {
		from = number(-1)
	}
	switch op.Op {
	case ir.Size:
		return a.size
	case ir.IsEmpty:
		return r.arith(s, ir.Eq, a.size, number(0), r.prog.PointerBits, 1)
	case ir.Order:
		return r.order(s, a, b, op.A.Kind == ir.Limited)
	case ir.Equal, ir.Differs:
		if op.A.Kind == ir.Word {
			return r.sameWords(s, c.args[op.A.Arg], c.args[op.B.Arg])
		}
		return r.arith(s, ir.Eq+ir.Operator(op.Op-ir.Equal), r.order(s, a, b, false), number(0), orderBits, 1)
	case ir.Hash:
		if !r.frame.f.Library { // only a container is content with any number
			break
		}
		if spelled, ok := r.spelling(s, a); ok {
			if rank, ok := r.ranks.of(spelled); ok {
				return number(rank)
			}
		} else if r.wholeInput(a) != nil {
			return r.rank(a.bytes)
		}
	case ir.Ask:
		return r.query(s, op.Query, a, b, from, bits)
	case ir.Locate:
		if needle, _ := r.spelling(s, b); string(needle) == "\x00" {
			return r.element(s, c.args[0], a.size, 1)
		}
		at := r.query(s, op.Query, a, b, from, r.prog.PointerBits)
		switch r.decided(s, r.arith(s, ir.Eq, at, number(-1), r.prog.PointerBits, 1)) {
		case ir.Yes:
			return r.newNull(s, MadeNull)
		case ir.No:
			return r.element(s, c.args[0], r.settle(s, at, r.prog.PointerBits, maxDepth), 1)
		}
		r.share(s, c.args[0])
	}
	return r.atom(lost, bits)
}

// parseNumber reads a decimal number, and reports whether there is one. Input that has none is
// supposed only where the program has prepared for exceptions, or must not let one out.
func (r *run) parseNumber(s *state, c *modelCall, t text) (value, bool) {
	none := r.literal(nil)
	if c.args[c.m.Text.From].plain() != number(10) {
		t = r.unknownText()
	}
	if n := r.query(s, ir.Number, t, none, value{}, 64); n.isConst() && (n.off != ir.Wrap(n.off, max(c.in.Bits, 1)) || r.isTooLong(s, t)) {
		r.throw(s, exception{object: r.allocate(0), class: c.m.Text.Overflows})
		return value{}, false
	}
	isNumeric := r.query(s, ir.IsNumeric, t, none, value{}, 1)
	if !isNumeric.isConst() && !r.heedsExceptions() {
		s.dead = !r.assume(s, isNumeric, 1, truths[1])
	} else if r.raisesIf(s, c, r.not(s, isNumeric)) {
		return value{}, false
	}
	if end := c.args[1]; !end.isConst() {
		r.forget(s, end, r.prog.WordSize(), lost, r.placeOf(c, 1))
	}
	return r.query(s, ir.Number, t, none, value{}, max(c.in.Bits, 1)), !s.dead
}

func (r *run) isTooLong(s *state, digits text) bool {
	b, _ := r.spelling(s, digits)
	_, err := strconv.ParseInt(string(b), 10, 64)
	return errors.Is(err, strconv.ErrRange)
}

// heedsExceptions reports whether some call under way has a handler, or lets no exception out.
func (r *run) heedsExceptions() bool {
	for fr := r.frame; fr != nil; fr = fr.caller {
		if e, ok := fr.landingOf(); ok && !fr.doomed[e.To] || fr.f.NoUnwind {
			return true
		}
	}
	return r.mayTerminate()
}

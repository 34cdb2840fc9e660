package witness

import (
	"hash/crc32"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// sourceGrade returns the grade of the data that a call returns and writes.
func (r *run) sourceGrade(s *state, c *modelCall) grade {
	switch {
	case c.m.Source == ir.Input && slices.ContainsFunc(c.args, func(arg value) bool { return r.symbols[arg.sym].isStale }):
		return lost
	case c.m.Source == ir.Input:
		return free
	case c.m.Source == ir.Setting:
		if _, ok := r.setting(s, c); ok {
			return free
		}
		return lost
	case c.m.Source != ir.Computed:
		return lost
	}
	// Unknown code that is told nothing of the program's state can only be reading its own input.
	subject, isForeign := value{}, c.m.IsForeign(c.f) && (c.f == nil || !c.f.Library)
	if !isForeign && (c.m.Writes != 0 && c.m.Returns != ir.Items && c.m.Returns != ir.Parsed || c.m.Format != 0 && c.m.Returns != ir.Items) {
		return lost // it copies or prints its text
	}
	for i, arg := range c.args {
		switch {
		case arg.isConst() || r.isConstantData(arg) || c.isOverride && i == 0 && r.symbols[arg.sym].grade == contextual:
		case c.m.Changes(c.f, i) && r.symbols[arg.sym].kind == objectSymbol && (!isForeign || r.isBlank(s, arg)):
		case r.isPointerArg(c, i) && r.isInput(s, arg) && subject.isConst():
			subject = r.inputAt(s, arg)
		default:
			return lost
		}
	}
	if subject.isConst() && isForeign {
		return free
	}
	// What it writes is new each time, so only the first call can be sure to agree with the text.
	key, _ := r.resultKey(s, c, free)
	if isFirst := r.texts[subject.sym] == nil || r.texts[subject.sym].opaque != key; !subject.isConst() && r.mayAskOpaquely(subject, key) &&
		(isFirst || c.m.Returns != ir.Items) {
		return free
	}
	return lost
}

// isBlank reports whether an object holds nothing of the program's: only zeros and input.
func (r *run) isBlank(s *state, object value) bool {
	obj := r.objectAt(s, object.sym)
	return obj == nil || obj.allocated == 0 && !slices.ContainsFunc(obj.cells, func(c cell) bool {
		return c.val.plain() != number(0) && (c.kind != fillCell || r.symbols[c.val.sym].grade != free)
	})
}

// unknownCallee tells apart the functions that calls run, where nothing is known of them.
func unknownCallee(f *ir.Func, call *ir.Instr) int64 {
	if method := f.Def(call.A); method.Op == ir.OpMethod {
		return -1 - int64(method.Imm)
	}
	return int64(f.Callee(call))
}

func (r *run) isConstantData(v value) bool {
	data := r.prog.Symbols[r.globalOf(v)].Var
	return data != nil && data.Constant
}

// modelResult returns what a call yields when only the grade of its data is known.
func (r *run) modelResult(s *state, c *modelCall, g grade) value {
	switch {
	case c.in.Bits == 0 || c.m.Returns == ir.Zero:
		return value{}
	case c.m.Returns == ir.First:
		return c.args[0]
	case c.m.Returns == ir.Items && g == free:
		written := 0
		for i := range c.args {
			written += int(ir.Bool(c.m.Writes.Has(i)))
		}
		return number(int64(written))
	case c.m.Returns == ir.Line && g == free:
		return c.args[0]
	case c.m.Returns == ir.Inside || c.m.Returns == ir.Line:
		r.share(s, c.args[0])
		g = lost
	}
	most := c.m.Max
	for i, arg := range c.args {
		if c.m.Count.Has(i) && arg.isConst() {
			most = min(most, max(arg.off, 0))
		} else if c.m.Count.Has(i) {
			g = lost
		}
	}
	var result term
	if key, ok := r.resultKey(s, c, g); ok {
		result = r.repeatable(key, g)
	} else {
		result = r.atom(g, c.in.Bits).sym
	}
	sym := &r.symbols[result]
	sym.mayBeEnum = c.m.Effect == ir.Yields && c.in.Flags&ir.Enumless == 0
	if sym.site = (ir.Site{Func: r.frame.sym, Index: r.frame.at}); c.m.Min != 0 || c.m.Max != 0 {
		sym.lo, sym.hi = max(sym.lo, c.m.Min), min(sym.hi, most)
	}
	return value{sym: result}
}

// resultKey identifies a call by its arguments, and reports whether its result depends on nothing else.
func (r *run) resultKey(s *state, c *modelCall, g grade) (key symbolKey, ok bool) {
	if c.m.Source == ir.Setting {
		return r.setting(s, c)
	}
	key = symbolKey{kind: resultSymbol, bits: max(c.in.Bits, 1), tag: int32(c.callee)}
	if c.isOverride {
		key.tag = int32(unknownCallee(r.frame.f, c.in))
	}
	ok = c.m.Source == ir.Computed && len(c.args) <= maxKeyed
	for i, arg := range c.args[:min(len(c.args), maxKeyed)] {
		switch arg = arg.plain(); {
		case arg.isConst() || r.isConstantData(arg) || !r.isPointerArg(c, i) || c.isOverride && i == 0:
		case g == free && r.isInput(s, arg) && !r.isBlankOutput(s, c, i):
			arg = r.inputAt(s, arg)
		case g == free:
			arg, ok = value{}, false
		default:
			return key, false
		}
		if i > 1 { // a key has room for two
			earlier, _ := r.intern(symbolKey{kind: resultSymbol, bits: 1, a: key.a, b: key.b}, lost)
			key.a = value{sym: earlier}
		}
		if key.b = arg; i == 0 {
			key.a = arg
		}
	}
	return key, ok
}

const maxKeyed = 6

func (r *run) isBlankOutput(s *state, c *modelCall, i int) bool {
	return c.m.Changes(c.f, i) && r.symbols[c.args[i].sym].kind == objectSymbol && r.isBlank(s, c.args[i])
}

// repeatable returns the result of a call that has a key. Unknown code may be a pure function or
// may read input. Giving the same answer as before is possible in both cases; only a call that is
// repeated by a loop gets a new one.
func (r *run) repeatable(key symbolKey, g grade) term {
	t, made := r.intern(key, g)
	if !made && r.isAskedAgain(&r.symbols[t]) && (key.tag < 0 || r.prog.Symbols[key.tag].Func.Model == nil) {
		t = r.newSymbol(key, g)
		r.interned[key] = t
	} else if !made {
		r.symbols[t].reused = true
	}
	r.symbols[t].askedAt = r.steps
	return t
}

// isAskedAgain reports whether the running call gave a result in an earlier round of a loop, and
// not just to another state on its way through the same code.
func (r *run) isAskedAgain(result *symbol) bool {
	l := r.innermostLoop()
	return l != nil && result.askedAt <= l.roundAt && result.site == ir.Site{Func: r.frame.sym, Index: r.frame.at}
}

// mayFail splits off the state in which a read of formatted input fails, and writes nothing.
func (r *run) mayFail(s *state, c *modelCall) {
	if c.m.Returns == ir.Items || c.m.Returns == ir.Line {
		failed := r.split(s, 2, free)[1]
		r.setResult(failed, number(-ir.Bool(c.m.Returns == ir.Items)))
		r.goOn(failed)
	}
}

// setting returns the one answer that the outside world has for a name.
func (r *run) setting(s *state, c *modelCall) (symbolKey, bool) {
	name, ok := r.bytesAt(s, c.args[0], maxText, true)
	if c.m.Text != nil {
		name, ok = r.spelling(s, r.operand(s, c, c.m.Text.A))
	}
	key := symbolKey{kind: resultSymbol, bits: c.in.Bits, tag: int32(c.callee), a: number(int64(crc32.ChecksumIEEE(name)))}
	if !ok {
		key.a = r.inputAt(s, c.args[0])
	}
	return key, key.a != value{} || ok
}

// argument loads an element of argv, which is null just when its index is argc.
func (r *run) argument(s *state, pointer, element value) value {
	exists, null := r.decide(s, r.arith(s, ir.SLt, number(pointer.off/r.prog.WordSize()), r.argc, 32, 1))
	r.symbols[element.sym].notNull = true
	if exists != s {
		return value{}
	}
	if null != nil {
		r.set(null, r.frame.at, value{})
		r.goOn(null)
	}
	return element
}

package model

import (
	"hash/crc32"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// sourceGrade returns the grade of the data that a call returns and writes.
func (lib *Library) sourceGrade(s *symex.State, c *Call) symex.Grade {
	switch {
	case c.Model.Source == ir.Input && slices.ContainsFunc(c.Args, func(arg symex.Value) bool { return lib.Stale[arg.Sym] }):
		return symex.Lost
	case c.Model.Returns == ir.Items && len(c.items()) > 0 && c.conversion(c.items()[0]).verb == 0: // the format is not known
		return symex.Lost
	case c.Model.Source == ir.Input:
		return symex.Free
	case c.Model.Source == ir.Setting:
		if _, ok := lib.setting(s, c); ok {
			return symex.Free
		}
		return symex.Lost
	case c.Model.Source != ir.Computed || c.Model.Effect >= ir.Lock && !c.isAsked:
		return symex.Lost
	}
	// What is told nothing of the program's state can only be reading its own input.
	subject := symex.Value{}
	if !c.isAsked && (c.Model.Writes != 0 && c.Model.Returns != ir.Items && c.Model.Returns != ir.Parsed || c.Model.Format != 0 && c.Model.Returns != ir.Items) {
		return symex.Lost // it copies or prints its text
	}
	for i, arg := range c.Args {
		switch {
		case arg.IsConst() || lib.IsConstantData(arg) || c.isOverride && i == 0 && lib.Symbols[arg.Sym].Grade == symex.Contextual:
		case c.Model.Changes(c.Func, i) && lib.Symbols[arg.Sym].Kind == symex.ObjectSymbol && (!c.isAsked || lib.isBlank(s, arg)):
		case lib.isPointerArg(c, i) && lib.IsInput(s, arg) && subject.IsConst():
			subject = lib.InputAt(s, arg)
		default:
			return symex.Lost
		}
	}
	if subject.IsConst() && c.isAsked {
		return symex.Free
	}
	// What it writes is new each time, so only the first call can be sure to agree with the text.
	key, _ := lib.resultKey(s, c, symex.Free)
	if isFirst := lib.Texts[subject.Sym] == nil || lib.Texts[subject.Sym].Opaque != key; !subject.IsConst() && lib.MayAskOpaquely(subject, key) &&
		(isFirst || c.Model.Returns != ir.Items) {
		return symex.Free
	}
	return symex.Lost
}

// isBlank reports whether an object holds nothing of the program's: only zeros and input.
func (lib *Library) isBlank(s *symex.State, object symex.Value) bool {
	obj := lib.ObjectAt(s, object.Sym)
	return obj == nil || obj.Allocated == 0 && !slices.ContainsFunc(obj.Cells, func(c symex.Cell) bool {
		return c.Val.Untraced() != symex.Number(0) && (c.Kind != symex.FillCell || lib.Symbols[c.Val.Sym].Grade != symex.Free)
	})
}

// modelResult returns what a call yields when only the grade of its data is known.
func (lib *Library) modelResult(s *symex.State, c *Call, g symex.Grade) symex.Value {
	switch {
	case c.Instr.Bits == 0 || c.Model.Returns == ir.Zero:
		return symex.Value{}
	case c.Model.Returns == ir.First:
		return c.Args[0]
	case c.Model.Returns == ir.Items && g == symex.Free:
		return symex.Number(int64(len(c.items())))
	case c.Model.Returns == ir.Line && g == symex.Free:
		return c.Args[0]
	case c.Model.ReturnsArgument():
		lib.Escape(s, c.Args[0])
		g = symex.Lost
	case c.Model.Returns == ir.Fresh:
		object := lib.Allocate(0)
		lib.Escape(s, object)
		return object
	case c.Model.Returns == ir.Nullable && c.Model.Source != ir.Setting: // only whether there is one is input
		return lib.somePointer(g == symex.Free)
	}
	most := c.Model.Max
	for i, arg := range c.Args {
		if arg = lib.Concretize(s, arg, lib.Prog.PointerBits, 1); c.Model.Count.Has(i) && arg.IsConst() && arg.Off >= 0 {
			most = min(most, arg.Off)
		} else if c.Model.Count.Has(i) {
			g = symex.Lost
		}
	}
	var result symex.Term
	if key, ok := lib.resultKey(s, c, g); ok {
		result = lib.repeatable(key, g)
	} else {
		result = lib.Atom(g, c.Instr.Bits).Sym
	}
	sym := &lib.Symbols[result]
	sym.MayBeEnum, sym.NotNull = c.isAsked && c.Instr.Flags&ir.Enumless == 0, sym.NotNull || c.Model.Returns == ir.NotNull || c.Model.Returns == ir.Within
	if sym.Site = (ir.Site{Func: lib.Frame.Sym, Index: lib.Frame.At}); c.Model.Min != 0 || c.Model.Max != 0 {
		sym.Lo, sym.Hi = max(sym.Lo, c.Model.Min), min(sym.Hi, most)
	}
	return symex.Value{Sym: result}
}

func (lib *Library) somePointer(isNotNull bool) symex.Value {
	pointer := lib.Atom(symex.Lost, lib.Prog.PointerBits)
	lib.Symbols[pointer.Sym].NotNull = isNotNull
	return pointer
}

// resultKey identifies a call by its arguments, and reports whether its result depends on nothing else.
func (lib *Library) resultKey(s *symex.State, c *Call, g symex.Grade) (key symex.SymbolKey, ok bool) {
	if c.Model.Source == ir.Setting {
		return lib.setting(s, c)
	}
	key = symex.SymbolKey{Kind: symex.ResultSymbol, Bits: max(c.Instr.Bits, 1), Tag: int32(c.Callee)}
	if c.isOverride {
		key.Tag = int32(symex.UnknownCallee(lib.Frame.Func, c.Instr))
	}
	ok = c.Model.Source == ir.Computed && (c.Model.Effect < ir.Lock || c.isAsked) && len(c.Args) <= maxKeyed
	for i, arg := range c.Args[:min(len(c.Args), maxKeyed)] {
		switch arg = arg.Untraced(); {
		case arg.IsConst() || lib.IsConstantData(arg) || !lib.isPointerArg(c, i) || c.isOverride && i == 0:
		case g == symex.Free && lib.IsInput(s, arg) && !lib.isBlankOutput(s, c, i):
			arg = lib.InputAt(s, arg)
		case g == symex.Free:
			arg, ok = symex.Value{}, false
		default:
			return key, false
		}
		if i > 1 { // a key has room for two
			earlier, _ := lib.Intern(symex.SymbolKey{Kind: symex.ResultSymbol, Bits: 1, A: key.A, B: key.B}, symex.Lost)
			key.A = symex.Value{Sym: earlier}
		}
		if key.B = arg; i == 0 {
			key.A = arg
		}
	}
	return key, ok
}

const maxKeyed = 6

func (lib *Library) isBlankOutput(s *symex.State, c *Call, i int) bool {
	return c.Model.Changes(c.Func, i) && lib.Symbols[c.Args[i].Sym].Kind == symex.ObjectSymbol && lib.isBlank(s, c.Args[i])
}

// repeatable returns the result of a call that has a key. Unknown code may be a pure function or
// may read input. Giving the same answer as before is possible in both cases; only a call that is
// repeated by a loop gets a new one.
func (lib *Library) repeatable(key symex.SymbolKey, g symex.Grade) symex.Term {
	t, made := lib.Intern(key, g)
	if !made && lib.isAskedAgain(&lib.Symbols[t]) && (key.Tag < 0 || lib.Prog.Symbols[key.Tag].Func.Model == nil) {
		t = lib.NewSymbol(key, g)
		lib.Interned[key] = t
	} else if !made {
		lib.Symbols[t].Reused = true
	}
	lib.Symbols[t].AskedAt = lib.Steps
	return t
}

// isAskedAgain reports whether the running call gave a result in an earlier round of a loop, and
// not just to another state on its way through the same code.
func (lib *Library) isAskedAgain(result *symex.Symbol) bool {
	l := lib.InnermostLoop()
	return l != nil && result.AskedAt <= l.RoundAt && result.Site == ir.Site{Func: lib.Frame.Sym, Index: lib.Frame.At}
}

// setting returns the one answer that the outside world has for a name.
func (lib *Library) setting(s *symex.State, c *Call) (symex.SymbolKey, bool) {
	name, ok := lib.BytesAt(s, c.Args[0], symex.MaxText, true)
	if c.Model.Text != nil {
		name, ok = lib.Spelling(s, lib.TextOperand(s, c, c.Model.Text.A))
	}
	key := symex.SymbolKey{Kind: symex.ResultSymbol, Bits: c.Instr.Bits, Tag: int32(c.Callee), A: symex.Number(int64(crc32.ChecksumIEEE(name)))}
	if !ok {
		key.A = lib.InputAt(s, c.Args[0])
	}
	return key, key.A != symex.Value{} || ok
}

package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Count is what one part of a program has found in some context, for a part that is analysed without it. It holds no symbols' numbers.
type Count struct {
	Source, Detail    NamedSource
	Scope             uint8
	Tested            int
	Guarded, Untested int
}

// A NamedSource is a source with the name of its function or type.
type NamedSource struct {
	Source
	Symbol string
}

func (s NamedSource) compare(t NamedSource) int {
	return cmp.Or(cmp.Compare(s.Kind, t.Kind), cmp.Compare(s.Name, t.Name), cmp.Compare(s.Class, t.Class), cmp.Compare(s.Offset, t.Offset), cmp.Compare(s.Symbol, t.Symbol))
}

// Counts returns what the program's own code does with the sources that other code can have too, in a fixed order.
func (c *Census) Counts() []Count { return c.counts }

// exportCounts must run before those of other parts are added.
func (c *survey) exportCounts() {
	name := func(s Source) NamedSource {
		symbol := c.Prog.Symbols[s.Func].Name
		s.Func = 0
		return NamedSource{s, symbol}
	}
	isShared := func(s Source) bool {
		return s.IsOpen || s.Kind == Cast || s.Kind == Element && s.Name != 0 || (s.Kind == Result || s.Kind == Status) && c.isShared(s.Func)
	}
	for at, h := range c.habits {
		if at.scope != inFunction && (isShared(at.Source) || at.scope == inClass && at.Kind == Field) {
			c.counts = append(c.counts, Count{Source: name(at.Source), Detail: name(at.detail), Scope: uint8(at.scope), Guarded: h.guarded, Untested: h.untested})
		}
	}
	for source, belief := range c.beliefs {
		if isShared(source) && belief.Tested > 0 {
			c.counts = append(c.counts, Count{Source: name(source), Tested: belief.Tested})
		}
	}
	slices.SortFunc(c.counts, func(a, b Count) int {
		return cmp.Or(a.Source.compare(b.Source), a.Detail.compare(b.Detail), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Tested, b.Tested))
	})
}

func (c *survey) isShared(fn ir.Sym) bool {
	return fn == 0 || c.Prog.Symbols[fn].Exported || !c.Prog.Symbols[fn].Func.HasBody()
}

// importCounts adds those of other parts, as far as this one has their symbols.
func (c *survey) importCounts(counts []Count) {
	syms := map[string]ir.Sym{}
	for sym, symbol := range c.Prog.Symbols {
		syms[symbol.Name] = ir.Sym(sym)
	}
	syms[""] = 0
	for _, count := range counts {
		source, isKnown := syms[count.Source.Symbol]
		detail, hasDetail := syms[count.Detail.Symbol]
		if !isKnown || !hasDetail {
			continue
		}
		at := context{count.Source.Source, scope(count.Scope), count.Detail.Source}
		at.Func, at.detail.Func = source, detail
		h := c.habitIn(at)
		if h.guarded, h.untested = h.guarded+count.Guarded, h.untested+count.Untested; at.scope == everywhere {
			belief := c.beliefOf(at.Source)
			belief.Tested, belief.Untested = belief.Tested+count.Tested, belief.Untested+count.Untested
		}
	}
}

package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// mayFail splits off the states in which a call that gives input gets nothing, or not all that it asks for.
func (lib *Library) mayFail(s *symex.State, c *Call) {
	switch c.Model.Returns {
	case ir.Line:
		lib.finish(lib.Split(s, 2, symex.Free)[1], symex.Value{Trace: lib.Note(0, symex.Event{Kind: symex.Fails})})
	case ir.Items:
		lib.scanLess(s, c)
	case ir.Nullable:
		if c.Model.Source != ir.Setting {
			lib.finish(lib.MayFail(s), symex.Value{Trace: lib.Note(0, symex.Event{Kind: symex.Fails})})
		}
	}
}

// finish queues a state, if there is one, in which the running call has returned.
func (lib *Library) finish(s *symex.State, result symex.Value) {
	if s != nil {
		lib.SetResult(s, result)
		lib.GoOn(s)
	}
}

// maxPartial bounds the counts of conversions, short of all, that a scan is tried with.
const maxPartial = 4

// scanLess splits off the states in which the input ends, or does not match, before the format does.
func (lib *Library) scanLess(s *symex.State, c *Call) {
	items, counts := c.items(), []int{-1}
	for n := 0; lib.Frame.Slot[lib.Frame.At] != 0 && n < min(len(items), maxPartial); n++ {
		if n > 0 || !c.conversion(items[0]).takesAny {
			counts = append(counts, n)
		}
	}
	for i, t := range lib.Split(s, len(counts)+1, symex.Free)[1:] {
		for arg := 0; counts[i] >= 0 && arg < items[counts[i]]; arg++ {
			if c.Model.Writes.Has(arg) && !c.Args[arg].IsConst() {
				lib.overwrite(t, c, arg, symex.Free)
			}
		}
		lib.finish(t, symex.Number(int64(counts[i])))
	}
}

// items returns the arguments that a scan counts, if it gets to write them.
func (c *Call) items() (args []int) {
	for i := range c.Args {
		if c.Model.Writes.Has(i) && c.conversion(i).verb != 'n' {
			args = append(args, i)
		}
	}
	return args
}

// lookUp returns a setting, and splits off the state in which there is none.
func (lib *Library) lookUp(s *symex.State, setting symex.Value) symex.Value {
	null := func() symex.Value { return symex.Value{Trace: lib.Note(0, symex.Event{Kind: symex.MayBeNull})} }
	there, missing := lib.Decide(s, lib.Arith(s, ir.Ne, setting, symex.Value{}, lib.Prog.PointerBits, 1))
	if there == nil {
		return null()
	} else if missing != nil {
		lib.finish(missing, null())
	}
	return setting
}

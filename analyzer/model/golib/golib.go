package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

type library struct {
	*model.Library
	sizes map[symex.Value]symex.Value // of the opaque strings
}

// Install adds what Go has built in to the models of a run.
func Install(models *model.Library) {
	lib := &library{models, map[symex.Value]symex.Value{}}
	lib.Hooks.Reset = append(lib.Hooks.Reset, func() { clear(lib.sizes) })
	lib.Handle(lib.lookUp, ir.Lookup, ir.Insert, ir.Remove)
	lib.Handle(always(lib.nextSlot), ir.NextSlot)
	lib.Handle(lib.yielding(lib.countSlots), ir.CountSlots)
	lib.Handle(always(lib.appendTo), ir.Append)
	lib.Handle(lib.yielding(lib.acquire), ir.Open)
	lib.Handle(always(lib.release), ir.Close)
	lib.Handle(lib.compare, ir.Same)
	lib.Handle(always(lib.decode), ir.Decode)
	lib.Handle(func(*symex.State, *model.Call) bool { return true }, ir.Touch)
	lib.Handle(lib.yielding(lib.recovered), ir.Recover)
	lib.Handle(always(func(s *symex.State, _ *model.Call) { s.ProtectedAt = lib.Tick() }), ir.Protect)
	lib.Handle(lib.yielding(lib.isFollowed), ir.IsFollowed)
	lib.Handle(lib.callChannel, ir.Push, ir.Pushed, ir.Pop)
	lib.Handle(lib.selectChannel, ir.Select)
	lib.HandleText(lib.callWord, ir.Join, ir.RuneAt)
	lib.HandleText(lib.equal, ir.Equal, ir.Differs)
	lib.ReadText(ir.Word, func(s *symex.State, c *model.Call, arg int) symex.Text { return lib.textOfWord(s, c.Args[arg]) })
}

// always makes a handler of a function that never ends a state.
func always(run func(*symex.State, *model.Call)) model.Handler {
	return func(s *symex.State, c *model.Call) bool {
		run(s, c)
		return true
	}
}

// yielding makes a handler of a function that only computes a result.
func (lib *library) yielding(result func(*symex.State, *model.Call) symex.Value) model.Handler {
	return always(func(s *symex.State, c *model.Call) { lib.SetResult(s, result(s, c)) })
}

func (lib *library) isFollowed(s *symex.State, c *model.Call) symex.Value {
	followed := !lib.Exhausted()
	for _, arg := range c.Args {
		followed = followed && (lib.IsObject(arg) || !lib.GradeIn(s, arg).IsOpaque())
	}
	return symex.Number(ir.Bool(followed))
}

func (lib *library) recovered(s *symex.State, _ *model.Call) symex.Value {
	if s.Handling != nil {
		return s.Handling.Object
	}
	if lib.Frame.Caller == nil { // whatever has called it may be handling one
		return lib.Atom(symex.Lost, lib.Prog.PointerBits)
	}
	return symex.Value{}
}

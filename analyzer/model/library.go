package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Library applies the models of functions, in one run.
type Library struct {
	*symex.Run
	// Stale has the files whose contents the program may have seen or written already.
	Stale map[symex.Term]bool
	// Overwrite, unless it is nil, may apply in its own way what unknown code does to an object.
	Overwrite func(s *symex.State, object symex.Value) (done bool)

	effects map[ir.Effect]Handler
	textOps map[ir.TextOp]Handler
	texts   map[ir.OperandKind]TextReader
	tries   map[symex.Value][]symex.Value // for the name of a file, whether it can be opened in each way
	opened  map[symex.Term]ir.Site        // where the file with each name was first opened
}

// A Handler runs a call. It returns false if the state has ended or has been queued.
type Handler func(*symex.State, *Call) bool

// A TextReader returns the text in one argument of a call.
type TextReader func(s *symex.State, c *Call, arg int) symex.Text

// Install gives a run the effects that all languages have. The package of each library adds its own.
func Install(r *symex.Run) *Library {
	lib := &Library{
		Run: r, Stale: map[symex.Term]bool{}, opened: map[symex.Term]ir.Site{}, tries: map[symex.Value][]symex.Value{},
		effects: map[ir.Effect]Handler{}, textOps: map[ir.TextOp]Handler{}, texts: map[ir.OperandKind]TextReader{},
	}
	r.Hooks.Library, r.Hooks.Reset = lib, append(r.Hooks.Reset, func() {
		clear(lib.Stale)
		clear(lib.opened)
		clear(lib.tries)
	})
	lib.Handle(lib.allocate, ir.Allocate, ir.AllocZero)
	lib.Handle(lib.bulkWrite, ir.Move, ir.Fill)
	lib.Handle(lib.exit, ir.Exit)
	lib.Handle(lib.assume, ir.Assume)
	lib.Handle(lib.throw, ir.Throw, ir.Raise, ir.Rethrow)
	lib.Handle(lib.catch, ir.BeginCatch, ir.EndCatch)
	lib.Handle(lib.lock, ir.Lock, ir.Unlock)
	lib.Handle(lib.await, ir.Await)
	return lib
}

// Handle says how the calls with some effects are run.
func (lib *Library) Handle(h Handler, effects ...ir.Effect) {
	for _, e := range effects {
		lib.effects[e] = h
	}
}

// HandleText says how the calls with the text operations from first to last are run.
func (lib *Library) HandleText(h Handler, first, last ir.TextOp) {
	for op := first; op <= last; op++ {
		lib.textOps[op] = h
	}
}

// ReadText says how a kind of text operand is read.
func (lib *Library) ReadText(kind ir.OperandKind, read TextReader) { lib.texts[kind] = read }

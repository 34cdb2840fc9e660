package libc

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

type library struct {
	*model.Library
	argc, argv      symex.Value
	beneath         map[symex.Term]symex.Value // the descriptor that a stream has been made of
	hasFreeStandard bool                       // one of the first three descriptors may have been closed
}

// Install adds the C library to the models of a run.
func Install(models *model.Library) {
	lib, hooks := &library{Library: models, beneath: map[symex.Term]symex.Value{}}, &models.Hooks
	hooks.Reset = append(hooks.Reset, func() {
		lib.argc, lib.argv, lib.hasFreeStandard = symex.Value{}, symex.Value{}, false
		clear(lib.beneath)
	})
	hooks.Begin, hooks.Load, hooks.Store = append(hooks.Begin, lib.findCommandLine), append(hooks.Load, lib.argument), append(hooks.Store, lib.truncate)
	lib.Handle(lib.free, ir.Free)
	lib.Handle(lib.reallocate, ir.Reallocate)
	lib.Handle(lib.duplicate, ir.Duplicate)
	lib.Handle(lib.copyText, ir.CopyText)
	lib.Handle(lib.classify, ir.Classify)
	lib.Handle(func(s *symex.State, c *model.Call) bool { return lib.Return(s, c, lib.open(s, c)) }, ir.Open)
	lib.Handle(lib.openOver, ir.OpenOver)
	lib.Handle(lib.openPair, ir.OpenPair)
	lib.Handle(lib.close, ir.Close)
	lib.Handle(lib.reopen, ir.Reopen)
}

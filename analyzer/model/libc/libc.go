package libc

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

type library struct {
	*model.Library
	argc, argv symex.Value
}

// Install adds the C library to the models of a run.
func Install(models *model.Library) {
	lib, hooks := &library{Library: models}, &models.Hooks
	hooks.Reset = append(hooks.Reset, func() { lib.argc, lib.argv = symex.Value{}, symex.Value{} })
	hooks.Begin, hooks.Load, hooks.Store = append(hooks.Begin, lib.findCommandLine), append(hooks.Load, lib.argument), append(hooks.Store, lib.truncate)
	lib.Handle(lib.free, ir.Free)
	lib.Handle(lib.reallocate, ir.Reallocate)
	lib.Handle(lib.duplicate, ir.Duplicate)
	lib.Handle(lib.copyText, ir.CopyText)
	lib.Handle(lib.classify, ir.Classify)
	lib.Handle(func(s *symex.State, c *model.Call) bool { return lib.Return(s, c, lib.open(s, c)) }, ir.Open)
	lib.Handle(lib.openPair, ir.OpenPair)
	lib.Handle(lib.close, ir.Close)
	lib.Handle(lib.reopen, ir.Reopen)
}

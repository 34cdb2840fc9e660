package cxxlib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

type library struct {
	*model.Library
	streams map[symex.Term]bool  // the objects that the state of a stream has been put into
	rooms   map[symex.Term]int64 // of the buffers of strings, where that is known
}

// Install adds the C++ library and its runtime to the models of a run.
func Install(models *model.Library) {
	lib := &library{models, map[symex.Term]bool{}, map[symex.Term]int64{}}
	lib.Hooks.Reset = append(lib.Hooks.Reset, func() {
		clear(lib.streams)
		clear(lib.rooms)
	})
	lib.Overwrite = lib.overwriteStream
	lib.Handle(lib.terminate, ir.Terminate)
	lib.Handle(lib.pureVirtual, ir.PureVirtual)
	lib.Handle(lib.capture, ir.Capture)
	lib.Handle(lib.relaunch, ir.Relaunch)
	lib.Handle(lib.once, ir.Once, ir.OnceDone)
	lib.Handle(lib.print, ir.Print)
	lib.HandleText(lib.changeString, ir.Construct, ir.Destroy)
	lib.HandleText(lib.callStream, ir.OpenText, ir.IsAtEnd)
	lib.HandleText(lib.lendString, ir.Start, ir.AsView)
	lib.ReadText(ir.Object, func(s *symex.State, c *model.Call, arg int) symex.Text { return lib.stringAt(c, arg).text(s) })
}

package golib

import (
	"github.com/pegaa/pegaa/analyzer/model"
	"github.com/pegaa/pegaa/analyzer/symex"
)

// acquire returns an object that stands for the duty to close what has just been opened.
func (lib *library) acquire(s *symex.State, _ *model.Call) symex.Value {
	duty := lib.Allocate(0)
	lib.BeginLife(s, &duty, symex.Event{Kind: symex.Opened})
	return duty
}

// release ends one. Go lets a resource be closed twice.
func (lib *library) release(s *symex.State, c *model.Call) {
	if duty := c.Args[0]; lib.IsObject(duty) && lib.EndedBy(s, duty) == 0 {
		lib.EndLife(s, duty, symex.Closed)
	}
}

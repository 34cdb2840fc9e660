package witness

import "github.com/pegaa/pegaa/frontend/ir"

// useSupply records a write to a source of input, or makes a read of it input if none can have come before.
func (r *run) useSupply(s *state, c *modelCall) {
	use := c.m.Supply
	name, isKnown := use.Literal(r.prog, r.frame.f, c.in)
	switch {
	case isKnown || use.Name.Arg >= len(c.args):
	case use.Name.Kind == ir.Terminated:
		name, isKnown = r.bytesAt(s, c.args[use.Name.Arg], maxText, true)
	case use.Name.Kind == ir.Word:
		name, isKnown = r.spelling(s, r.operand(s, c, use.Name))
	}
	if use.Input == nil {
		flag := use.Sets(name, isKnown)
		r.store(s, r.address(flag, 0), number(1), 1, wordCell, r.facts.Global(flag))
		return
	}
	for _, flag := range use.Tests(name, isKnown) {
		if r.load(s, r.address(flag, 0), 8, r.facts.Global(flag)).plain() != number(0) {
			return
		}
	}
	c.m = use.Input
}

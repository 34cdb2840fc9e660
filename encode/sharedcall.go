package encode

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A sharedCall stands for all dynamic calls of one signature.
type sharedCall struct {
	call
	function, receiver node
	users              []*Dynamic
}

// maxOwnTargets is how many targets a call may be linked with by itself, once objects have been merged.
const maxOwnTargets = 16

// share makes a call go through the first one of its signature. Where objects are merged, each call
// would otherwise have to be linked with nearly each function.
func (e *encoder) share(c *call, sig signature, function, receiver node) {
	s := e.sharedCalls[sig]
	if s == nil {
		s = &sharedCall{function: e.engine.NewNode(), receiver: e.engine.NewNode(), call: call{
			site: c.site, caller: c.caller, in: c.in, object: -1, isHub: true,
			args: e.newNodes(len(c.args)), results: e.newNodes(len(c.results)), dynamic: &Dynamic{},
		}}
		e.sharedCalls[sig] = s
		e.resolve(&s.call, sig, s.function, s.receiver)
	} else if s.site.Func != c.site.Func {
		c.caller.Callees = append(c.caller.Callees, s.site.Func)
	}
	c.isShared, s.users = true, append(s.users, c.dynamic)
	e.assign(function, s.function)
	e.assign(receiver, s.receiver)
	e.assignEach(c.args, s.args)
	e.assignEach(s.results, c.results)
}

// listTargets puts in order what each dynamic call or cast has found.
func (e *encoder) listTargets() {
	tidy := func(d *Dynamic) {
		slices.Sort(d.Targets)
		d.Targets, d.Types, d.Failing = slices.Compact(d.Targets), distinct(d.Types), distinct(d.Failing)
	}
	for _, d := range e.dynamic {
		tidy(d)
	}
	for _, s := range e.sharedCalls {
		tidy(s.dynamic)
		for _, d := range s.users {
			own := slices.DeleteFunc(slices.Clone(d.Targets), func(target ir.Sym) bool {
				_, isShared := slices.BinarySearch(s.dynamic.Targets, target)
				return isShared
			})
			if d.Targets, d.Types, d.Unknown = s.dynamic.Targets, s.dynamic.Types, d.Unknown || s.dynamic.Unknown; len(own) > 0 {
				d.Targets = slices.Sorted(slices.Values(append(own, d.Targets...)))
			}
		}
	}
}

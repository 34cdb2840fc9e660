package encode

import (
	"context"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An assumedCall is a virtual call on objects from outside the program.
type assumedCall struct {
	*call
	overrides *Overrides
	object    int
	outside   node
}

// assumeOverrides sees that a call is linked with each known override if an outside object gets to it.
func (e *encoder) assumeOverrides(c *call, o *Overrides, object int, receiver node) {
	e.whenOutside(c.dynamic, receiver, func(outside node) { e.assumed = append(e.assumed, assumedCall{c, o, object, outside}) })
}

// castOutside tells how each known type fares in a cast, if an outside object gets to it. It reports
// whether there can be no other types.
func (e *encoder) castOutside(site ir.Site, c ir.Cast, from node, tell func(answer ir.Answer, outside node)) bool {
	overrides := e.Overrides(site)
	e.whenOutside(e.dynamic[site], from, func(outside node) {
		var told [ir.No + 1]bool
		for _, o := range overrides.Known {
			if _, answer := e.prog.Language.Cast(o.Type, c); !told[answer] {
				told[answer] = true
				tell(answer, outside)
			}
		}
	})
	return overrides.Closed
}

// whenOutside calls then once, when a node first holds an outside object of unknown type.
func (e *encoder) whenOutside(d *Dynamic, objects node, then func(outside node)) {
	outside, seen := e.shift(objects, label{kind: onlyOutside}), false
	e.watch(outside, func(location) {
		if !seen {
			seen, d.Outside = true, true
			then(outside)
		}
	})
}

// linkAssumed links the calls on outside objects, and solves on. It runs once the roots are known,
// and gives no function a caller: that an override may be called does not show that the program calls it.
func (e *encoder) linkAssumed(ctx context.Context) error {
	hubs := map[*Overrides]*overrideHub{}
	for done := 0; done < len(e.assumed); {
		for ; done < len(e.assumed); done++ {
			c := e.assumed[done]
			if hubs[c.overrides] == nil {
				hubs[c.overrides] = e.newOverrideHub(c)
			}
			e.linkHub(c, hubs[c.overrides])
		}
		if err := e.settle(ctx); err != nil {
			return err
		}
	}
	for _, c := range e.assumed {
		if !c.overrides.Closed {
			e.openCalls = append(e.openCalls, openCall{c.caller.Function, hubs[c.overrides].bodies})
		}
	}
	return nil
}

// An overrideHub joins all calls that have the same Overrides with all their targets.
type overrideHub struct {
	args, results   []node
	targets, bodies []ir.Sym
	listedIn        map[*Dynamic]bool
}

func (e *encoder) newOverrideHub(c assumedCall) *overrideHub {
	hub := &overrideHub{args: e.newNodes(len(c.args)), results: e.newNodes(len(c.results)), listedIn: map[*Dynamic]bool{}}
	for _, o := range c.overrides.Known {
		hub.targets = append(hub.targets, o.Target)
	}
	slices.Sort(hub.targets)
	hub.targets = slices.Compact(hub.targets)
	for _, target := range hub.targets {
		if !e.prog.Symbols[target].Func.HasBody() {
			continue
		}
		fn := e.reach(target, callContext{})
		hub.bodies = append(hub.bodies, target)
		e.assignEach(hub.args, fn.params)
		for i, result := range hub.results {
			e.assign(e.result(fn, i), result)
		}
	}
	return hub
}

func (e *encoder) linkHub(c assumedCall, hub *overrideHub) {
	if !c.overrides.ByShape { // or most targets are of other classes, and would mix unrelated pointers
		args := slices.Clone(c.args)
		if c.object >= 0 {
			args[c.object] = c.outside
		}
		e.assignEach(args, hub.args)
		e.assignEach(hub.results, c.results)
	}
	if !hub.listedIn[c.dynamic] {
		hub.listedIn[c.dynamic], c.dynamic.Targets = true, append(c.dynamic.Targets, hub.targets...)
	}
	if c.overrides.Closed {
		if c.caller.Callees = append(c.caller.Callees, hub.bodies...); len(hub.bodies) < len(hub.targets) {
			e.link(c.call, 0)
		}
	}
}

// An openCall may run unknown code, or some known overrides.
type openCall struct {
	caller    *Function
	overrides []ir.Sym
}

// addOpenCalls completes the call graph after it has been summarised. Unknown code may call any
// root, so the summaries have no need of these edges, and would only blame each caller for all
// that any override writes.
func (e *encoder) addOpenCalls() {
	grown := map[*Function]bool{}
	for _, c := range e.openCalls {
		grown[c.caller], c.caller.Callees = true, append(c.caller.Callees, c.overrides...)
	}
	for fn := range grown {
		slices.Sort(fn.Callees)
		fn.Callees = slices.Compact(fn.Callees)
	}
}

// exactMember returns the name of the class of the member that an OpOffset selects, if its
// dynamic type is known from that alone.
func (e *encoder) exactMember(c *ir.Class, off int32) uint32 {
	if c == nil {
		return 0
	}
	for _, member := range c.Members {
		if member.Off == int64(off) && len(e.prog.Language.Complete(member.Name)) > 0 {
			return member.Name
		}
	}
	return 0
}

// fixTypes gives its types to a complete object of a named class that lies outside the program.
func (e *encoder) fixTypes(start location, class uint32) {
	info := e.locations[start]
	if e.fixed[start] {
		return
	}
	e.fixed[start] = true
	for _, t := range e.prog.Language.Complete(class) {
		for _, facet := range e.prog.Language.Facets(t) {
			if o, ok := e.field(info.object, int64(info.off)+facet.Off); ok {
				e.locations[o].exact = e.locations[o].exact || e.locations[o].shadow == 0
				key := e.dynType(Sighting{Type: facet.Type})
				e.engine.Hold(key.objects, o)
				e.assign(key.self, e.engine.Cell(e.shadow(o)))
			}
		}
	}
}

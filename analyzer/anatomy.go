package analyzer

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// anatomy says how a fault comes about, in terms that are the same whichever search has found it.
func (t *teller) anatomy(fault *witness.Fault) (a report.Anatomy) {
	cause, first := fault.Cause(), len(fault.Events)
	a.Cause, _ = t.locate(cause.Site)
	for i, e := range fault.Events {
		site, ok := t.siteOfEvent(e)
		switch {
		case fault.IsOrigin(e):
			if first = min(first, i); ok && !slices.Contains(a.Origins, site) {
				a.Origins = append(a.Origins, site)
			}
		case e.Kind == witness.Terminates || e.Kind == witness.LeavesThread:
			a.Link, a.IsAtOrigin = site, true
			if ok && fault.Kind == witness.Leak {
				a.Link = t.loser(fault.Site, e.Site.Func)
			}
		}
	}
	if calls := t.callsAmong(fault, fault.Events[first:]); len(calls) > 0 {
		a.Link = calls[0]
	}
	spoilt := slices.IndexFunc(fault.Events, func(e witness.Event) bool {
		return e.Kind <= witness.CastFails || e.Kind == witness.Freed || e.Kind == witness.Closed
	})
	if spoilt < 0 {
		return a
	}
	since := fault.Events[spoilt:]
	isReleased := since[0].Kind > witness.CastFails // so whoever makes a later call has kept what is gone
	for _, e := range since {
		if site, ok := t.siteOfEvent(e); ok && (isReleased || e.Kind != witness.Called) && !slices.Contains(a.Handlers, site.Location.File) {
			a.Handlers = append(a.Handlers, site.Location.File)
		}
	}
	if since[0].Kind == witness.StartsNull { // which it did long before it was read
		since = fault.Events
	}
	a.Calls = t.callsAmong(fault, since)
	return a
}

// loser returns the heading of the function at whose end a leak shows, since the place of that end depends on the compiler.
// A function that never has the pointer only calls the one that loses it, and gives nothing.
func (t *teller) loser(allocation ir.Site, sym ir.Sym) report.Site {
	f, memory := t.prog.Symbols[sym].Func, t.facts.PointsTo(t.facts.Function(allocation.Func), allocation.Index)
	for v := range ir.Value(len(f.Instrs)) {
		if memory == 0 || t.facts.Overlap(memory, t.facts.PointsTo(t.facts.Function(sym), v)) {
			return report.Site{Location: t.location(f.Places[0]), Function: t.prog.Language.Name(sym)}
		}
	}
	return report.Site{}
}

// callsAmong returns the user's calls that are under way at a fault, and that begin in some of its events.
func (t *teller) callsAmong(fault *witness.Fault, events []witness.Event) (calls []report.Site) {
	for _, call := range fault.Calls {
		begins := func(e witness.Event) bool {
			return e.Site == call && (e.Kind == witness.Passed || e.Kind == witness.Called)
		}
		if site, ok := t.site(call); ok && slices.ContainsFunc(events, begins) {
			calls = append(calls, site)
		}
	}
	return calls
}

func (t *teller) site(site ir.Site) (report.Site, bool) {
	at, ok := t.locate(site)
	if !ok {
		return report.Site{}, false
	}
	return report.Site{Location: at, Function: t.prog.Language.Name(site.Func)}, true
}

func (t *teller) siteOfEvent(e witness.Event) (report.Site, bool) {
	if v := t.prog.Symbols[e.Subject].Var; e.Kind == witness.StartsNull && v != nil && v.Place.Scope != nil {
		return report.Site{Location: t.location(v.Place)}, true
	}
	return t.site(e.Site)
}

// faultOfFlow makes a fault of a story that the alias facts tell.
func faultOfFlow(kind witness.FaultKind, site ir.Site, pointer ir.Value, events []witness.Event) *witness.Fault {
	fault := &witness.Fault{Kind: kind, Site: site, Pointer: pointer, Events: events}
	for _, e := range events {
		if e.Kind == witness.Passed {
			fault.Calls = append(fault.Calls, e.Site)
		}
	}
	return fault
}

package diagnostic

import (
	"slices"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/frontend/ir"
)

// anatomy says how a fault comes about, in terms that are the same whichever search has found it.
func (b *Builder) anatomy(rule *check.Rule, fault *symex.Fault, level verdict.Level) (a report.Anatomy) {
	cause, first := rule.Cause(fault), len(fault.Events)
	a.Cause, _ = b.Locate(cause.Site)
	a.IsProved, a.IsMendedAtCause = level == verdict.Error, level != verdict.Error && !rule.IsMendedAtUse
	a.IsComplete = a.IsProved && fault.Assumed&symex.NoPath == 0 && (fault.Class.Sym == 0 || cause.Subject != 0 || slices.ContainsFunc(fault.Events, func(e symex.Event) bool {
		return e.Kind == symex.Created && e.Site.Func != 0
	}))
	// Such a story is one of many that the alias facts allow, so only a cast tells this finding from others.
	if fault.Assumed&symex.CastIsUnseen != 0 {
		if cast, ok := b.site(cause.Site); ok && cause.Kind == symex.CastFails {
			a.Origins = []report.Site{cast}
		} else {
			a.Cause = report.Location{}
		}
		return a
	}
	for i, e := range fault.Events {
		site, ok := b.siteOfEvent(e)
		switch {
		case rule.Origins.Has(e.Kind):
			if first = min(first, i); ok && !slices.Contains(a.Origins, site) {
				a.Origins = append(a.Origins, site)
			}
		case e.Kind == symex.Terminates || e.Kind == symex.Unreachable || e.Kind == symex.LeavesThread:
			a.Link, a.IsAtOrigin = site, true
			if ok && e.Kind == symex.Unreachable {
				a.Link = b.loser(fault.Site, e.Site.Func)
			}
		}
	}
	if calls := b.callsAmong(fault, fault.Events[first:]); len(calls) > 0 {
		a.Link = calls[0]
	}
	spoilt := slices.IndexFunc(fault.Events, func(e symex.Event) bool {
		return e.Kind <= symex.CastFails || e.Kind == symex.Freed || e.Kind == symex.Closed
	})
	if spoilt < 0 {
		return a
	}
	since := fault.Events[spoilt:]
	isReleased := check.EndOfLife.Has(since[0].Kind) // so whoever makes a later call has kept what is gone
	for _, e := range since {
		if site, ok := b.siteOfEvent(e); ok && (isReleased || e.Kind != symex.Called) && !slices.Contains(a.Handlers, site.Location.File) {
			a.Handlers = append(a.Handlers, site.Location.File)
		}
	}
	if since[0].Kind == symex.StartsNull { // which it did long before it was read
		since = fault.Events
	}
	a.Calls = b.callsAmong(fault, since)
	return a
}

// loser returns the heading of the function at whose end a leak shows, since the place of that end depends on the compiler.
// A function that never has the pointer only calls the one that loses it, and gives nothing.
func (b *Builder) loser(allocation ir.Site, sym ir.Sym) report.Site {
	f, memory := b.Prog.Symbols[sym].Func, b.facts.PointsTo(b.facts.Function(allocation.Func), allocation.Index)
	for v := range ir.Value(len(f.Instrs)) {
		if memory == 0 || b.facts.Overlap(memory, b.facts.PointsTo(b.facts.Function(sym), v)) {
			return report.Site{Location: b.Location(f.Places[0]), Function: b.Prog.Language.Name(sym)}
		}
	}
	return report.Site{}
}

// callsAmong returns the user's calls that are under way at a fault, and that begin in some of its events.
func (b *Builder) callsAmong(fault *symex.Fault, events []symex.Event) (calls []report.Site) {
	for _, call := range fault.Calls {
		begins := func(e symex.Event) bool {
			return e.Site == call && (e.Kind == symex.Passed || e.Kind == symex.Called)
		}
		if site, ok := b.site(call); ok && slices.ContainsFunc(events, begins) {
			calls = append(calls, site)
		}
	}
	return calls
}

func (b *Builder) site(site ir.Site) (report.Site, bool) {
	at, ok := b.Locate(site)
	if !ok {
		return report.Site{}, false
	}
	return report.Site{Location: at, Function: b.Prog.Language.Name(site.Func)}, true
}

func (b *Builder) siteOfEvent(e symex.Event) (report.Site, bool) {
	if v := b.Prog.Symbols[e.Subject].Var; e.Kind == symex.StartsNull && v != nil && v.Place.Scope != nil {
		return report.Site{Location: b.Location(v.Place)}, true
	}
	return b.site(e.Site)
}

package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/rule"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A teller puts faults into words.
type teller struct {
	prog    *ir.Program
	facts   *encode.Facts
	dir     string
	paths   map[string]string // as reports have them
	sources report.Sources
	null    string // the language's word for it
}

// place returns the innermost place of an instruction that is in the user's code.
func (t *teller) place(site ir.Site) (ir.Place, bool) {
	f := t.prog.Symbols[site.Func].Func
	if f == nil || len(f.Instrs) == 0 {
		return ir.Place{}, false
	}
	place := f.Places[f.Def(site.Index).Pos]
	for place.Scope.Library && place.InlinedAt != 0 {
		place = f.Places[place.InlinedAt]
	}
	return place, !place.Scope.Library && (!f.Library || place.Scope != f.Places[0].Scope && f.Optimised)
}

func (t *teller) locate(site ir.Site) (report.Location, bool) {
	place, ok := t.place(site)
	if !ok {
		return report.Location{}, false
	}
	return t.location(place), true
}

func (t *teller) location(place ir.Place) report.Location {
	file, ok := t.paths[place.Scope.File]
	if !ok {
		file = relative(t.dir, place.Scope.File)
		t.paths[place.Scope.File] = file
	}
	return report.Location{File: file, Line: int(place.Line), Col: int(place.Col)}
}

func (t *teller) function(sym ir.Sym) string {
	return strings.TrimSuffix(t.prog.Language.Name(sym), "()") + "()"
}

// confirmed tells a fault. It fails if none of the user's code is involved.
func (t *teller) confirmed(fault *witness.Fault) (report.Finding, bool) {
	site, subject := t.fieldAccess(fault.Site), t.subject(fault.Site, fault.Pointer)
	calls := fault.Calls
	for _, ok := t.locate(site); !ok; _, ok = t.locate(site) {
		if len(calls) == 0 {
			return report.Finding{}, false
		}
		subject = "a pointer that " + t.function(site.Func) + " uses"
		site, calls = calls[len(calls)-1], calls[:len(calls)-1]
	}
	cause := fault.Cause()
	f := t.finding(site, report.Error, t.message(fault, subject, site), fault.Kind)
	f.Anatomy, f.Hierarchy = t.anatomy(fault), t.hierarchyOf(fault)
	for _, input := range fault.Inputs {
		t.step(&f, input.Site, t.input(input))
	}
	t.steps(&f, fault.Kind, fault.Events)
	f.Anatomy.IsProved = true
	f.Anatomy.IsComplete = fault.Class.Sym == 0 || cause.Subject != 0 || slices.ContainsFunc(fault.Events, func(e witness.Event) bool {
		return e.Kind == witness.Created && e.Site.Func != 0
	})
	return f, true
}

// likely tells a fault that is not proved.
func (t *teller) likely(fault *witness.Fault) (report.Finding, bool) {
	f, ok := t.confirmed(fault)
	f.Level, f.Message = report.Warning, hedge.Replace(f.Message)
	f.Anatomy.IsProved, f.Anatomy.IsComplete, f.Anatomy.IsMendedAtCause = false, false, fault.Kind != witness.NullAccess
	return f, ok
}

// hedge rewords the message of an error as that of a warning.
var hedge = strings.NewReplacer(
	" panics", " may panic", " is nil", " may be nil", " is null", " may be null", " is a nil ", " may be a nil ", " interface holds ", " interface may hold ",
	" is used after", " may be used after", " has already been", " may already have been", " is never ", " may never be ", " is deleted", " may be deleted",
)

// message says what goes wrong at a site.
func (t *teller) message(fault *witness.Fault, subject string, site ir.Site) string {
	lang, cause, object := t.prog.Language, fault.Cause(), "the object"
	if fault.Class.Sym != 0 {
		object = "the " + lang.TypeName(fault.Class)
	}
	elsewhere := ""
	if cause.Site.Func != 0 && cause.Site.Func != site.Func {
		elsewhere = " in " + t.function(cause.Site.Func)
	}
	switch fault.Kind {
	case witness.FailedAssertion:
		return "this assertion panics" + t.reason(cause, site)
	case witness.TypedNil:
		return subject + " is a nil " + lang.TypeName(fault.Class) + ", in an interface that is not nil"
	case witness.Uncomparable:
		return "this panics: the interface holds " + lang.TypeName(fault.Class) + ", which cannot be compared or hashed"
	case witness.UseAfterFree:
		return subject + " is used after it was freed" + elsewhere
	case witness.DoubleFree:
		return subject + " has already been freed" + elsewhere
	case witness.DoubleClose:
		return strings.Replace(subject, "the pointer", "the file", 1) + " has already been closed" + elsewhere
	case witness.Leak:
		if slices.ContainsFunc(fault.Events, func(e witness.Event) bool { return e.Kind == witness.Opened }) {
			return "the file that is opened here is never closed"
		}
		return strings.Replace(object, "the object", "the memory", 1) + " that is allocated here is never freed"
	case witness.Uncaught:
		return "no handler catches this " + lang.Name(cause.Subject)
	case witness.PureVirtualCall:
		return "a pure virtual function is called: " + object + " has no derived part at this point"
	case witness.NonVirtualDelete:
		return object + " is deleted through a base that has no virtual destructor"
	case witness.InvalidDowncast:
		return object + " is used as " + cmp.Or(fault.As, "a larger class") + ", which it is not at this address"
	}
	return subject + " is " + t.null + t.reason(cause, site)
}

// possible tells a candidate that is still in doubt.
func (t *teller) possible(site ir.Site, pointer ir.Value, events []witness.Event, kind witness.FaultKind) report.Finding {
	message := t.subject(site, pointer) + " may be " + t.null
	if _, in := t.prog.At(site); in.Flags&ir.Asserted != 0 {
		message, kind = "this assertion may panic", witness.FailedAssertion
	}
	i := slices.IndexFunc(events, func(e witness.Event) bool { return e.Kind == witness.CastFails })
	if i >= 0 && events[i].Type.Sym != 0 {
		message += t.reason(events[i], site)
	}
	f := t.finding(t.fieldAccess(site), report.Warning, message, kind)
	f.Anatomy = t.anatomy(faultOfFlow(kind, site, pointer, events))
	// The story is one of many that the alias facts allow, so it does not tell this finding from others.
	f.Anatomy.Cause, f.Anatomy.Origins, f.Anatomy.Link, f.Anatomy.IsMendedAtCause = report.Location{}, nil, report.Site{}, kind != witness.NullAccess
	if i >= 0 {
		if cast, ok := t.site(events[i].Site); ok {
			f.Anatomy.Cause, f.Anatomy.Origins = cast.Location, []report.Site{cast}
		}
		f.Hierarchy = t.hierarchy(events[i])
	}
	t.steps(&f, kind, events)
	return f
}

func (t *teller) finding(site ir.Site, level report.Level, message string, kind witness.FaultKind) report.Finding {
	place, _ := t.place(site)
	if place.Scope.Lifted {
		message = "in " + t.function(site.Func) + ", " + message
	}
	return report.Finding{
		Rule: rule.For(kind).ID, Level: level, Message: message, Location: t.location(place), Function: t.prog.Language.Name(site.Func),
	}
}

// fieldAccess returns where the source names the field that an instruction accesses. A store
// has the place of its assignment sign, which may be lines away.
func (t *teller) fieldAccess(site ir.Site) ir.Site {
	f, in := t.prog.At(site)
	if _, ok := t.place(site); !ok || f.Optimised || f.Places[0].Scope.Lifted || t.prog.Managed {
		return site
	}
	start := f.Blocks[slices.IndexFunc(f.Blocks, func(b ir.Block) bool { return site.Index < b.End })].Start
	for v := in.A; v >= start && f.Def(v).Op == ir.OpOffset; v = f.Def(v).A {
		if f.Def(v).Aux != 0 {
			site.Index = v
		}
	}
	return site
}

// subject names the pointer that an instruction uses.
func (t *teller) subject(site ir.Site, pointer ir.Value) string {
	f, in := t.prog.At(site)
	if in.Accesses() && in.Aux != 0 && pointer != ir.None {
		return quote(f.Names[in.Aux])
	}
	root := f.Root(pointer)
	switch def := f.Def(root); {
	case f.CastBehind(root) != ir.None:
		return "the result of the cast"
	case def.Op == ir.OpParam && f.Params[root-1].Name != "":
		return quote(f.Params[root-1].Name)
	case def.Op == ir.OpCall && f.Callee(def) != 0 && !t.prog.Symbols[f.Callee(def)].Func.Library:
		return "the result of " + t.function(f.Callee(def))
	case def.Op == ir.OpLoad || def.Op == ir.OpCall || def.Op == ir.OpMethod:
		// A load stands at the name of its variable or field, and a call at that of its function.
		at, _ := t.locate(ir.Site{Func: site.Func, Index: root})
		word := t.sources.Word(at)
		if word == "" {
			break
		}
		switch next := t.sources.Line(at)[at.Col-1+len(word):]; {
		case def.Op == ir.OpLoad && in.Op == ir.OpCall && in.A == root: // it stands at the start of what is called
			if called, _, ok := strings.Cut(next, "("); ok {
				return quote(strings.TrimSpace(word + called))
			}
		case strings.HasPrefix(next, "("):
			return "the result of " + word + "()"
		case strings.HasPrefix(next, "["):
			return "an element of " + quote(word)
		case def.Op == ir.OpLoad && !strings.HasPrefix(next, ".") && (def.A.IsConst() || f.Def(def.A).Op == ir.OpOffset && f.Def(def.A).Aux != 0):
			return quote(word)
		}
	}
	return "the pointer"
}

func quote(name string) string { return "'" + name + "'" }

// reason says in brief why a pointer is null at a site, unless that is plain to see.
func (t *teller) reason(cause witness.Event, site ir.Site) string {
	switch {
	case cause.IsSupposed:
		return ": the assertion to " + t.prog.Language.Name(cause.Cast.To) + " has failed"
	case cause.Kind == witness.FoundNull:
		return ": the code for that case goes on to here"
	case cause.Kind == witness.Missing:
		return ": it is the zero value for a missing element"
	case cause.Kind == witness.Deferred:
		return ": only " + t.function(cause.Site.Func) + " sees to it that it is made"
	case cause.Kind == witness.Zeroed && t.prog.Managed:
		return ": nothing has set it"
	case cause.Kind == witness.CastFails:
		brief, _ := t.prog.Language.WhyNot(cause.Type, cause.Cast)
		return ": " + brief
	case cause.Kind == witness.StartsNull:
		return ": nothing has set " + quote(t.prog.Language.Name(cause.Subject))
	case cause.Site.Func == 0 || cause.Site.Func == site.Func:
		return ""
	}
	return ": the " + t.null + " comes from " + t.function(cause.Site.Func)
}

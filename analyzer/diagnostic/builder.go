package diagnostic

import (
	"strings"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/analyzer/verdict"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Builder words the faults of one program.
type Builder struct {
	Prog     *ir.Program
	facts    *encode.Facts
	relative func(path string) string
	paths    map[string]string // as reports have them
	sources  report.Sources
	null     string // the language's word for it
}

// New returns a builder, given how reports spell a path.
func New(prog *ir.Program, facts *encode.Facts, relative func(path string) string) *Builder {
	return &Builder{Prog: prog, facts: facts, relative: relative, paths: map[string]string{}, sources: report.Sources{}, null: prog.Language.Null()}
}

// place returns the innermost place of an instruction that is in the user's code.
func (b *Builder) place(site ir.Site) (ir.Place, bool) {
	f := b.Prog.Symbols[site.Func].Func
	if f == nil || len(f.Instrs) == 0 {
		return ir.Place{}, false
	}
	place := f.Places[f.Def(site.Index).Pos]
	for place.Scope.Library && place.InlinedAt != 0 {
		place = f.Places[place.InlinedAt]
	}
	return place, !place.Scope.Library && (!f.Library || place.Scope != f.Places[0].Scope && f.Optimised)
}

// Locate returns where an instruction is in the user's code, if it is.
func (b *Builder) Locate(site ir.Site) (report.Location, bool) {
	place, ok := b.place(site)
	if !ok {
		return report.Location{}, false
	}
	return b.Location(place), true
}

// Location returns a place as reports have it.
func (b *Builder) Location(place ir.Place) report.Location {
	file, ok := b.paths[place.Scope.File]
	if !ok {
		file = b.relative(place.Scope.File)
		b.paths[place.Scope.File] = file
	}
	return report.Location{File: file, Line: int(place.Line), Col: int(place.Col)}
}

// Function names one, as in "find()".
func (b *Builder) Function(sym ir.Sym) string {
	return strings.TrimSuffix(b.Prog.Language.Name(sym), "()") + "()"
}

// Finding words a fault. It fails if none of the user's code is involved.
func (b *Builder) Finding(rule *check.Rule, fault *symex.Fault, level verdict.Level) (report.Finding, bool) {
	site, subject := b.fieldAccess(fault.Site), b.subject(fault.Site, fault.Pointer)
	calls := fault.Calls
	for _, ok := b.Locate(site); !ok; _, ok = b.Locate(site) {
		if len(calls) == 0 {
			return report.Finding{}, false
		}
		subject = "a pointer that " + b.Function(site.Func) + " uses"
		site, calls = calls[len(calls)-1], calls[:len(calls)-1]
	}
	cause, isProved := rule.Cause(fault), level == verdict.Error
	w := check.Wording{Fault: fault, Language: b.Prog.Language, Cause: cause, IsProved: isProved, IsManaged: b.Prog.Managed, Subject: subject, Reason: b.reason(fault, cause, site)}
	if cause.Site.Func != 0 && cause.Site.Func != site.Func {
		w.Elsewhere = " in " + b.Function(cause.Site.Func)
	}
	place, _ := b.place(site)
	f := report.Finding{
		Rule: rule.ID, Level: report.Warning, Message: rule.Message(&w), Location: b.Location(place), Function: b.Prog.Language.Name(site.Func),
		Anatomy: b.anatomy(rule, fault, level), Hierarchy: b.hierarchyOf(fault, cause),
	}
	if isProved {
		f.Level = report.Error
	}
	if place.Scope.Lifted {
		f.Message = "in " + b.Function(site.Func) + ", " + f.Message
	}
	for _, input := range fault.Inputs {
		b.step(&f, input.Site, b.input(input))
	}
	b.Steps(&f, fault.Events)
	return f, true
}

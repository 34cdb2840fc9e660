package diagnostic

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// fieldAccess returns where the source names the field that an instruction accesses. A store
// has the place of its assignment sign, which may be lines away.
func (b *Builder) fieldAccess(site ir.Site) ir.Site {
	f, in := b.Prog.At(site)
	if _, ok := b.place(site); !ok || f.Optimised || f.Places[0].Scope.Lifted || b.Prog.Managed {
		return site
	}
	start := f.Blocks[slices.IndexFunc(f.Blocks, func(block ir.Block) bool { return site.Index < block.End })].Start
	for v := in.A; v >= start && f.Def(v).Op == ir.OpOffset; v = f.Def(v).A {
		if f.Def(v).Aux != 0 {
			site.Index = v
		}
	}
	return site
}

// subject names the pointer that an instruction uses.
func (b *Builder) subject(site ir.Site, pointer ir.Value) string {
	f, in := b.Prog.At(site)
	if in.Accesses() && in.Aux != 0 && pointer != ir.None {
		return Quote(f.Names[in.Aux])
	}
	root := f.Root(pointer)
	switch def := f.Def(root); {
	case f.CastBehind(root) != ir.None:
		return "the result of the cast"
	case def.Op == ir.OpParam && f.Params[root-1].Name != "":
		return Quote(f.Params[root-1].Name)
	case def.Op == ir.OpCall && f.Callee(def) != 0 && !b.Prog.Symbols[f.Callee(def)].Func.Library:
		return "the result of " + b.Function(f.Callee(def))
	case def.Op == ir.OpLoad || def.Op == ir.OpCall || def.Op == ir.OpMethod:
		// A load stands at the name of its variable or field, and a call at that of its function.
		at, _ := b.Locate(ir.Site{Func: site.Func, Index: root})
		use, _ := b.Locate(b.fieldAccess(site))
		word := b.sources.Word(at)
		if word == "" {
			break
		}
		switch next := b.sources.Line(at)[at.Col-1+len(word):]; {
		case def.Op == ir.OpLoad && f.Places[def.Pos].IsCopy && !b.Prog.Managed && smartOperand(b.sources.Line(at), at, use) != "":
			return Quote(smartOperand(b.sources.Line(at), at, use))
		case def.Op == ir.OpLoad && in.Op == ir.OpCall && in.A == root: // it stands at the start of what is called
			if called, _, ok := strings.Cut(next, "("); ok {
				return Quote(strings.TrimSpace(word + called))
			}
		case strings.HasPrefix(next, "(") && b.isMacro(f, def, word):
			return "the pointer that " + word + " stands for"
		case strings.HasPrefix(next, "("):
			return "the result of " + word + "()"
		case strings.HasPrefix(next, "[") && in.Accesses() && !b.Prog.Managed && f.Def(def.A).Aux != 0 && !throughElement.MatchString(next):
			return Quote(word)
		case strings.HasPrefix(next, "["):
			return "an element of " + Quote(word)
		case def.Op == ir.OpLoad && (b.Prog.Managed || !strings.HasPrefix(next, ".")) && (def.A.IsConst() || f.Def(def.A).Op == ir.OpOffset && f.Def(def.A).Aux != 0):
			return Quote(word)
		}
	}
	return "the pointer"
}

// smartOperand returns what an operator-> is applied to, or "". Its call stands at the start of that, and the member after the arrow.
func smartOperand(line string, call, member report.Location) string {
	if call.File != member.File || call.Line != member.Line || member.Col <= call.Col || member.Col > len(line) {
		return ""
	}
	if operand, ok := strings.CutSuffix(strings.TrimSpace(line[call.Col-1:member.Col-1]), "->"); ok {
		return strings.TrimSpace(operand)
	}
	return ""
}

// throughElement matches an index whose element is itself dereferenced.
var throughElement = regexp.MustCompile(`^\[([^][]|\[[^]]*\])*\](->|\[|\.|\()`)

// isMacro reports whether the word at an instruction, which has brackets after it, names no function that is called there.
func (b *Builder) isMacro(f *ir.Func, def *ir.Instr, word string) bool {
	if b.Prog.Managed || f.Places[def.Pos].IsCopy || f.Places[def.Pos].InlinedAt != 0 {
		return false
	}
	return def.Op == ir.OpLoad || def.Op == ir.OpCall && f.Callee(def) != 0 && !strings.Contains(b.Prog.Language.Name(f.Callee(def)), word)
}

// Quote marks a name from the user's code.
func Quote(name string) string { return "'" + name + "'" }

// reason says in brief why a pointer is null at a site, unless that is plain to see.
func (b *Builder) reason(fault *symex.Fault, cause symex.Event, site ir.Site) string {
	believes := slices.IndexFunc(fault.Events, func(e symex.Event) bool { return e.Kind == symex.Believes })
	switch {
	case cause.Kind >= symex.NotFound && cause.Kind <= symex.Reaches:
		return ": " + b.limit(cause)
	case cause.Kind == symex.Fails:
		return ": nothing has looked at whether the call has failed"
	case cause.Kind == symex.MayBeNull && believes >= 0:
		return ": " + belief(fault.Events[believes])
	case cause.Kind == symex.MayBeNull:
		return b.documented(cause.Site)
	case cause.IsSupposed:
		return ": " + b.castTo(cause.Cast) + " has failed"
	case cause.Kind == symex.FoundNull:
		return ": the code for that case goes on to here"
	case cause.Kind == symex.Missing:
		return ": it is the zero value for a missing element"
	case cause.Kind == symex.Deferred:
		return ": only " + b.Function(cause.Site.Func) + " sees to it that it is made"
	case cause.Kind == symex.Zeroed && b.Prog.Managed:
		return ": nothing has set it"
	case cause.Kind == symex.CastFails && cause.Type.Sym == 0 && !cause.IsOfNull:
		return ""
	case cause.Kind == symex.CastFails:
		brief, _ := b.Prog.Language.WhyNot(cause.Type, cause.Cast)
		return ": " + brief
	case cause.Kind == symex.StartsNull:
		return ": nothing has set " + Quote(b.Prog.Language.Name(cause.Subject))
	case cause.Site.Func == 0 || cause.Site.Func == site.Func:
		return ""
	}
	return ": the " + b.null + " comes from " + b.Function(cause.Site.Func)
}

// documented says that a call is of a library's function that may give null, if it is.
func (b *Builder) documented(site ir.Site) string {
	f := b.Prog.Symbols[site.Func].Func
	if f == nil {
		return ""
	}
	call := f.Def(site.Index)
	if holder := f.Root(call.A); call.Op == ir.OpLoad && f.Def(holder).Op == ir.OpAlloc { // a smart pointer is returned in memory
		call = f.Def(ir.Value(max(0, slices.IndexFunc(f.Instrs, func(in ir.Instr) bool { return in.Op == ir.OpCall && slices.Index(f.List(&in), holder) == 0 }))))
	}
	if callee := f.Callee(call); call.Op == ir.OpCall && callee != 0 && (!b.Prog.Symbols[callee].Func.HasBody() || b.Prog.Symbols[callee].Func.Promise.MayBeNull != 0) {
		return ": " + b.Function(callee) + " can return " + b.null
	}
	return ""
}

package diagnostic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// step adds to a finding's path, unless that repeats the last step or is not in the user's code.
func (b *Builder) step(f *report.Finding, site ir.Site, message string) {
	if at, ok := b.Locate(site); ok && at.File != "." {
		addStep(f, report.Step{Location: at, Message: message})
	}
}

// nullStep ends the message for the making of a null, until more happens to it at the same place.
const nullStep = " originates here"

func addStep(f *report.Finding, step report.Step) {
	last := len(f.Path) - 1
	// An input may have told the start of it.
	switch told := slices.IndexFunc(f.Path, func(s report.Step) bool {
		return s.Location == step.Location && strings.HasPrefix(step.Message, s.Message+", ")
	}); {
	case told >= 0:
		f.Path[told] = step
	case last >= 0 && step.Message == storedStep && strings.HasSuffix(f.Path[last].Message, storedStep):
	case last < 0 || f.Path[last].Location != step.Location:
		f.Path = append(f.Path, step)
	case strings.HasSuffix(f.Path[last].Message, nullStep) && !strings.HasPrefix(step.Message, "the "):
		f.Path[last].Message = strings.TrimSuffix(f.Path[last].Message, nullStep) + " is " + step.Message
	case f.Path[last] != step && step.Message != storedStep:
		f.Path = append(f.Path, step)
	}
}

// globalStep adds a step at the definition of a global, if it is known where that is.
func (b *Builder) globalStep(f *report.Finding, global ir.Sym, message string) {
	if v := b.Prog.Symbols[global].Var; v != nil && v.Place.Scope != nil {
		addStep(f, report.Step{Location: b.Location(v.Place), Message: Quote(b.Prog.Language.Name(global)) + message})
	}
}

// Steps adds some events to the path of a finding.
func (b *Builder) Steps(f *report.Finding, events []symex.Event) {
	lang := b.Prog.Language
	for _, e := range events {
		if e.Kind == symex.CastFails && e.Subject != 0 && !slices.ContainsFunc(events, func(e symex.Event) bool { return e.Kind == symex.Created }) {
			b.globalStep(f, e.Subject, " is defined here, as "+lang.TypeName(e.Type))
		}
	}
	for _, e := range events {
		switch e.Kind {
		case symex.StartsNull:
			b.globalStep(f, e.Subject, " starts out as "+b.null)
		case symex.Created:
			b.step(f, e.Site, lang.TypeName(e.Type)+[...]string{" created here", " put in an interface here"}[ir.Bool(b.Prog.Managed)])
		case symex.CastFails:
			b.step(f, e.Site, b.castFailure(e))
		case symex.Passed:
			b.step(f, e.Site, b.passing(e))
		case symex.Returned:
			b.step(f, e.Site, "returned from "+b.Function(e.Site.Func))
		case symex.Stored:
			b.step(f, e.Site, b.storing(e))
		case symex.Thrown:
			if b.Prog.Managed {
				b.step(f, e.Site, "a panic starts")
			} else {
				b.step(f, e.Site, cmp.Or(lang.Name(e.Subject), "an exception")+" is thrown")
			}
		case symex.Allocated:
			b.step(f, e.Site, "allocated here")
		case symex.Opened:
			b.step(f, e.Site, "opened here")
		case symex.LeavesThread:
			b.step(f, e.Site, "it leaves this thread, and the program is terminated")
		case symex.Lent:
			b.step(f, e.Site, [...]string{"this points into the text of a string", "this points into a container"}[e.Arg])
		case symex.Freed:
			b.step(f, e.Site, "freed here")
		case symex.Closed:
			b.step(f, e.Site, "closed here")
		case symex.Destroyed:
			b.step(f, e.Site, b.Function(e.Subject)+" runs, after the derived part is destroyed")
		case symex.Terminates:
			b.step(f, e.Site, b.ending(e))
		case symex.Unreachable:
			b.step(f, e.Site, b.Function(e.Subject)+" ends, and no pointer to it is left")
		case symex.Called:
			b.step(f, e.Site, b.Function(e.Subject)+" is called")
		case symex.MadeNull:
			b.step(f, e.Site, b.null+nullStep)
		case symex.FoundNull:
			b.step(f, e.Site, "suppose that this test finds it "+b.null+", as the program allows for")
		case symex.MayBeNull:
			b.step(f, e.Site, "suppose that this gives "+b.null)
		case symex.Fails:
			b.step(f, e.Site, "suppose that this call fails, and gives "+b.null)
		case symex.Produces:
			b.step(f, e.Site, b.producing(e))
		case symex.Believes:
			b.step(f, e.Site, belief(e)+", as here")
		case symex.Supposed:
			b.step(f, e.Site, "suppose that control gets here, as the program allows for")
		case symex.Deferred:
			b.step(f, e.Site, "it is made here when it is first needed, which may not have happened yet")
		case symex.Missing:
			b.step(f, e.Site, "there is no such element, so this gives the zero value")
		case symex.Wrapped:
			b.step(f, e.Site, "put in an interface as "+lang.TypeName(e.Type)+", which makes that not nil")
		case symex.Zeroed:
			b.step(f, e.Site, [...]string{"memory is filled with zeros", "this starts out as the zero value"}[ir.Bool(b.Prog.Managed)])
		case symex.Loaded:
			b.step(f, e.Site, "may be read from memory here")
		case symex.LeavesScope:
			if e.Subject == 0 {
				b.step(f, e.Site, "the variable lives only in this block")
			} else {
				b.step(f, e.Site, b.Function(e.Subject)+" ends, and its variables with it")
			}
		case symex.Shifted:
			b.step(f, e.Site, "this may move or remove the elements of the container")
		case symex.MayLack:
			b.step(f, e.Site, "suppose that this finds nothing, and gives the end")
		case symex.Erased:
			b.step(f, e.Site, "the element is erased here")
		case symex.NotFound, symex.Short, symex.Measured, symex.Reaches:
			b.step(f, e.Site, b.limit(e))
		}
	}
}

// limit says why an index may be out of range.
func (b *Builder) limit(e symex.Event) string {
	switch e.Kind {
	case symex.NotFound:
		return b.Function(e.Subject) + " gives -1 if it finds nothing"
	case symex.Short:
		return fmt.Sprintf("%s can give a length of %d", b.Function(e.Subject), e.Arg)
	case symex.Measured:
		return fmt.Sprintf("a test allows for a length of %d", e.Arg)
	}
	return "a test lets it be equal to the length"
}

func (b *Builder) producing(e symex.Event) string {
	switch _, in := b.Prog.At(e.Site); {
	case e.Subject != 0:
		return b.Function(e.Site.Func) + " can return " + b.null + " from here"
	case e.Arg != 0:
		return "this call can pass " + b.null
	case in.Op == ir.OpCall && b.isDecoder(e.Site):
		return "this leaves " + b.null + " what its input lacks, or gives as null"
	case in.Op == ir.OpStore && b.Prog.Symbols[e.Site.Func].Func.Def(in.B).Op != ir.OpNull:
		return "such a field gets what may be " + b.null + " here"
	case in.Op == ir.OpStore:
		return "such a field is set to " + b.null + " here"
	}
	return "an object is made here without that field"
}

func (b *Builder) isDecoder(call ir.Site) bool {
	f, in := b.Prog.At(call)
	callee := b.Prog.Symbols[f.Callee(in)].Func
	return callee != nil && callee.Model != nil && callee.Model.Effect == ir.Decode
}

func belief(e symex.Event) string {
	switch {
	case e.Of == 1:
		return "the only other place tests it"
	case e.Arg == e.Of:
		return fmt.Sprintf("all %d other places test it", e.Of)
	case e.Arg == 1:
		return fmt.Sprintf("1 of %d other places tests it", e.Of)
	}
	return fmt.Sprintf("%d of %d other places test it", e.Arg, e.Of)
}

func (b *Builder) ending(e symex.Event) string {
	if slices.Contains(b.Prog.Main, e.Subject) {
		return "it leaves main(), and the program is terminated"
	}
	return b.Function(e.Subject) + " may not throw, so the program is terminated"
}

func (b *Builder) castTo(cast ir.Cast) string {
	return [...]string{"the cast to ", "the assertion to "}[ir.Bool(b.Prog.Managed)] + b.Prog.Language.Name(cast.To)
}

func (b *Builder) castFailure(e symex.Event) string {
	if e.IsSupposed {
		return "suppose that " + b.castTo(e.Cast) + " fails, as the program allows for"
	}
	if e.Type.Sym == 0 && !e.IsOfNull {
		return "the cast to " + b.Prog.Language.Name(e.Cast.To) + " may fail"
	}
	_, text := b.Prog.Language.WhyNot(e.Type, e.Cast)
	if e.During != 0 {
		text += "; while " + b.Function(e.During) + " runs, its derived part is not alive"
	}
	return text
}

func (b *Builder) passing(e symex.Event) string {
	text, callee := "passed to "+b.Function(e.Subject), b.Prog.Symbols[e.Subject].Func
	if name := callee.Param(e.Arg).Name; name != "" {
		text += " as " + Quote(name)
	}
	return text
}

// storedStep is the message for a store to something that has no name.
const storedStep = "stored in memory"

func (b *Builder) storing(e symex.Event) string {
	if e.Subject != 0 {
		return "stored in " + Quote(b.Prog.Language.Name(e.Subject))
	}
	if at, ok := b.Locate(e.Site); ok {
		f, in := b.Prog.At(e.Site)
		if in.Op == ir.OpStore && in.Flags&ir.Safe != 0 && in.Aux != 0 {
			return "stored in " + Quote(f.Names[in.Aux])
		}
		field, _ := b.Locate(ir.Site{Func: e.Site.Func, Index: in.A})
		if name := b.sources.Word(field); in.Op == ir.OpStore && f.Def(in.A).Op == ir.OpOffset && field != at && name != "" && !b.Prog.Managed {
			return "stored in " + Quote(name)
		}
	}
	return storedStep
}

// input tells what a parameter or an input function must be for the path to be taken.
func (b *Builder) input(input symex.Input) string {
	f, in := b.Prog.At(input.Site)
	value := fmt.Sprint(input.Value)
	switch {
	case input.IsRead:
		return "suppose that " + value + " is read"
	case input.Succeeds:
		return "suppose that this call " + [...]string{"fails", "succeeds"}[input.Value]
	case input.Opens:
		return "suppose that the file " + [...]string{"cannot", "can"}[input.Value] + " be opened"
	case input.Text != nil && in.Op != ir.OpParam:
		return fmt.Sprintf("suppose that the input is %.80q", input.Text)
	case input.Text != nil:
		value = fmt.Sprintf("%.80q", input.Text)
	case input.Count:
	case input.Field != nil && input.Field.Kind == ir.FloatField:
		value = fmt.Sprintf("%g", ir.FloatOf(input.Value, uint8(8*input.Field.Size)))
	case input.Field != nil && input.Field.IsUnsigned:
		value = fmt.Sprint(ir.Unsigned(input.Value, uint8(8*input.Field.Size)))
	case input.Field == nil && in.Op == ir.OpParam && f.Params[input.Site.Index-1].IsUnsigned:
		value = fmt.Sprint(ir.Unsigned(input.Value, in.Bits))
	case input.Field != nil && input.Field.Kind == ir.IntegerField:
		if input.Field.Size == 1 && slices.Equal(input.Field.Choices, []int64{0, 1}) {
			value = fmt.Sprint(input.Value != 0)
		}
	case in.Flags&ir.Pointer != 0 || input.Field != nil:
		value = [...]string{"a pointer", b.null}[ir.Bool(input.Value == 0)]
	case in.Flags&ir.Float != 0:
		value = fmt.Sprintf("%g", ir.FloatOf(input.Value, in.Bits))
	case in.Bits == 1:
		value = fmt.Sprint(input.Value != 0)
	}
	if in.Op != ir.OpParam && f.Callee(in) == 0 {
		return "suppose that this call returns " + value
	}
	if in.Op != ir.OpParam {
		return fmt.Sprintf("suppose that %s returns %s", b.Function(f.Callee(in)), value)
	}
	name := f.Params[input.Site.Index-1].Name
	if input.Count {
		name = [...]string{name + ".size()", "len(" + name + ")"}[ir.Bool(b.Prog.Managed)]
	} else if input.Field != nil {
		name += "." + input.Field.Name
	}
	if name == "" {
		return fmt.Sprintf("suppose that %s gets %s as argument %d", b.Function(input.Site.Func), value, input.Site.Index)
	}
	return fmt.Sprintf("suppose that %s is called with '%s == %s'", b.Function(input.Site.Func), name, value)
}

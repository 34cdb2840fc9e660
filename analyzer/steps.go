package analyzer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/analyzer/witness"
	"github.com/pegaa/pegaa/frontend/ir"
)

// step adds to a finding's path, unless that repeats the last step or is not in the user's code.
func (t *teller) step(f *report.Finding, site ir.Site, message string) {
	if at, ok := t.locate(site); ok && at.File != "." {
		addStep(f, report.Step{Location: at, Message: message})
	}
}

// nullStep ends the message for the making of a null, until more happens to it at the same place.
const nullStep = " originates here"

func addStep(f *report.Finding, step report.Step) {
	last := len(f.Path) - 1
	switch {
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
func (t *teller) globalStep(f *report.Finding, global ir.Sym, message string) {
	if v := t.prog.Symbols[global].Var; v != nil && v.Place.Scope != nil {
		addStep(f, report.Step{Location: t.location(v.Place), Message: quote(t.prog.Language.Name(global)) + message})
	}
}

func (t *teller) steps(f *report.Finding, kind witness.FaultKind, events []witness.Event) {
	lang := t.prog.Language
	for _, e := range events {
		if e.Kind == witness.CastFails && e.Subject != 0 && !slices.ContainsFunc(events, func(e witness.Event) bool { return e.Kind == witness.Created }) {
			t.globalStep(f, e.Subject, " is defined here, as "+lang.TypeName(e.Type))
		}
	}
	for _, e := range events {
		switch e.Kind {
		case witness.StartsNull:
			t.globalStep(f, e.Subject, " starts out as "+t.null)
		case witness.Created:
			t.step(f, e.Site, lang.TypeName(e.Type)+[...]string{" created here", " put in an interface here"}[ir.Bool(t.prog.Managed)])
		case witness.CastFails:
			t.step(f, e.Site, t.castFailure(e))
		case witness.Passed:
			t.step(f, e.Site, t.passing(e))
		case witness.Returned:
			t.step(f, e.Site, "returned from "+t.function(e.Site.Func))
		case witness.Stored:
			t.step(f, e.Site, t.storing(e))
		case witness.Thrown:
			if t.prog.Managed {
				t.step(f, e.Site, "a panic starts")
			} else {
				t.step(f, e.Site, cmp.Or(lang.Name(e.Subject), "an exception")+" is thrown")
			}
		case witness.Allocated:
			t.step(f, e.Site, "allocated here")
		case witness.Opened:
			t.step(f, e.Site, "opened here")
		case witness.LeavesThread:
			t.step(f, e.Site, "it leaves this thread, and the program is terminated")
		case witness.Lent:
			t.step(f, e.Site, "this points into the text of a string")
		case witness.Freed:
			t.step(f, e.Site, "freed here")
		case witness.Closed:
			t.step(f, e.Site, "closed here")
		case witness.Destroyed:
			t.step(f, e.Site, t.function(e.Subject)+" runs, after the derived part is destroyed")
		case witness.Terminates:
			t.step(f, e.Site, t.ending(kind, e))
		case witness.Called:
			t.step(f, e.Site, t.function(e.Subject)+" is called")
		case witness.MadeNull:
			t.step(f, e.Site, t.null+nullStep)
		case witness.FoundNull:
			t.step(f, e.Site, "suppose that this test finds it "+t.null+", as the program allows for")
		case witness.Supposed:
			t.step(f, e.Site, "suppose that control gets here, as the program allows for")
		case witness.Deferred:
			t.step(f, e.Site, "it is made here when it is first needed, which may not have happened yet")
		case witness.Missing:
			t.step(f, e.Site, "there is no such element, so this gives the zero value")
		case witness.Wrapped:
			t.step(f, e.Site, "put in an interface as "+lang.TypeName(e.Type)+", which makes that not nil")
		case witness.Zeroed:
			t.step(f, e.Site, [...]string{"memory is filled with zeros", "this starts out as the zero value"}[ir.Bool(t.prog.Managed)])
		case witness.Loaded:
			t.step(f, e.Site, "may be read from memory here")
		}
	}
}

func (t *teller) ending(kind witness.FaultKind, e witness.Event) string {
	switch {
	case kind == witness.Leak:
		return t.function(e.Subject) + " ends, and no pointer to it is left"
	case slices.Contains(t.prog.Main, e.Subject):
		return "it leaves main(), and the program is terminated"
	}
	return t.function(e.Subject) + " may not throw, so the program is terminated"
}

func (t *teller) castFailure(e witness.Event) string {
	if e.IsSupposed {
		return "suppose that the assertion to " + t.prog.Language.Name(e.Cast.To) + " fails, as the program allows for"
	}
	if e.Type.Sym == 0 && !e.IsOfNull {
		return "the cast to " + t.prog.Language.Name(e.Cast.To) + " may fail"
	}
	_, text := t.prog.Language.WhyNot(e.Type, e.Cast)
	if e.During != 0 {
		text += "; while " + t.function(e.During) + " runs, its derived part is not alive"
	}
	return text
}

func (t *teller) passing(e witness.Event) string {
	text, callee := "passed to "+t.function(e.Subject), t.prog.Symbols[e.Subject].Func
	if name := callee.Param(e.Arg).Name; name != "" {
		text += " as " + quote(name)
	}
	return text
}

// storedStep is the message for a store to something that has no name.
const storedStep = "stored in memory"

func (t *teller) storing(e witness.Event) string {
	if e.Subject != 0 {
		return "stored in " + quote(t.prog.Language.Name(e.Subject))
	}
	if at, ok := t.locate(e.Site); ok {
		f, in := t.prog.At(e.Site)
		if in.Op == ir.OpStore && in.Flags&ir.Safe != 0 && in.Aux != 0 {
			return "stored in " + quote(f.Names[in.Aux])
		}
		field, _ := t.locate(ir.Site{Func: e.Site.Func, Index: in.A})
		if name := t.sources.Word(field); in.Op == ir.OpStore && f.Def(in.A).Op == ir.OpOffset && field != at && name != "" && !t.prog.Managed {
			return "stored in " + quote(name)
		}
	}
	return storedStep
}

// input tells what a parameter or an input function must be for the path to be taken.
func (t *teller) input(input witness.Input) string {
	f, in := t.prog.At(input.Site)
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
	case input.Field != nil && input.Field.Kind == ir.IntegerField:
		if input.Field.Size == 1 && slices.Equal(input.Field.Choices, []int64{0, 1}) {
			value = fmt.Sprint(input.Value != 0)
		}
	case in.Flags&ir.Pointer != 0 || input.Field != nil:
		value = [...]string{"a pointer", t.null}[ir.Bool(input.Value == 0)]
	case in.Flags&ir.Float != 0:
		value = fmt.Sprintf("%g", ir.FloatOf(input.Value, in.Bits))
	case in.Bits == 1:
		value = fmt.Sprint(input.Value != 0)
	}
	if in.Op != ir.OpParam && f.Callee(in) == 0 {
		return "suppose that this call returns " + value
	}
	if in.Op != ir.OpParam {
		return fmt.Sprintf("suppose that %s returns %s", t.function(f.Callee(in)), value)
	}
	name := f.Params[input.Site.Index-1].Name
	if input.Count {
		name = [...]string{name + ".size()", "len(" + name + ")"}[ir.Bool(t.prog.Managed)]
	} else if input.Field != nil {
		name += "." + input.Field.Name
	}
	if name == "" {
		return fmt.Sprintf("suppose that %s gets %s as argument %d", t.function(input.Site.Func), value, input.Site.Index)
	}
	return fmt.Sprintf("suppose that %s is called with '%s == %s'", t.function(input.Site.Func), name, value)
}

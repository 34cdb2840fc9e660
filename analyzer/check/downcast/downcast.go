package downcast

import (
	"cmp"
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "invalid-downcast"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "An object is used as a class that it is not.",
	Help: "A static_cast, or a round trip through void*, gave the object a class that it does not have at that address. " +
		"Mend the test that guards the cast, use dynamic_cast, or convert void* back to the very type it was made from.",
	Archive: archive,

	Origins:  check.ClassOrigins,
	Register: register,
	Message: func(w *check.Wording) string {
		return w.Object("object") + " is used as " + w.UsedAs + ", which it is not at this address"
	},
}

type checker struct{ *symex.Run }

func register(r *symex.Run, _ *evidence.Census) {
	c := checker{r}
	r.Hooks.Field.Add(c.checkField)
	r.Hooks.Use.Add(c.checkExtent)
	r.Hooks.MissingMethod.Add(c.checkMissingMethod)
}

func (c checker) report(s *symex.State, o symex.Typed, as string) {
	v := check.ClassViolation(c.Run, id, o)
	v.UsedAs = cmp.Or(as, "a larger class")
	// A variable has just one class, so a branch on the way could only keep the use from running at all.
	if o.Type.Sym != 0 && c.isCastHere(o.Object) {
		v.Evidence = func(f *symex.Fault) symex.Evidence {
			f.Points = evidence.Plain
			return evidence.Weighed
		}
	}
	c.Report(s, v)
}

// isCastHere reports whether the starting function itself takes one of its variables for another class.
func (c checker) isCastHere(object symex.Value) bool {
	start := c.Outermost()
	in := start.Func.Def(start.At)
	if in.Op == ir.OpCall && (in.Imm == 0 || c.Frame.Caller != start) {
		return false
	}
	pointer := in.A
	if in.Op == ir.OpCall {
		pointer = start.Func.List(in)[ir.Bool(c.Frame.Func.Param(0).Output && in.Imm > 1)]
	}
	return c.Symbols[object.Sym].IsLocal && start.Func.Def(start.Func.Root(pointer)).Op == ir.OpAlloc
}

// checkField checks that an object has the class whose field an OpOffset selects.
func (c checker) checkField(s *symex.State, pointer symex.Value) bool {
	f, in := c.Frame.Func, c.Instr()
	class, field := f.Classes[in.Aux], f.Const(in.B).Off
	if class == nil || !class.Strict || field >= class.Size || field != int64(in.Imm) {
		return true
	}
	size, start := c.Symbols[pointer.Sym].Size, pointer
	if pointer.Off < 0 { // a cast from a second base has moved it to before the object
		start.Off, class = 0, shifted(class, pointer.Off)
	}
	o, name, lacks := check.TypeOf(c.Run, s, start), "", false
	if o.Object = pointer; o.Type.Sym != 0 && field != 0 && c.IsFinished(o.Word) { // what is at the start may be yet to be constructed
		name, lacks = c.Prog.Language.Lacks(o.Type, class)
	}
	// The address just past the end is that of an array of no length, unless the class says more.
	if !lacks && (size == 0 || pointer.Off < 0 || pointer.Off+field < size || pointer.Off+field == size && o.Type.Sym == 0 && class.Size-field < c.Prog.WordSize()/2) {
		return true
	}
	c.report(s, o, name)
	return false
}

// shifted returns a class as it is seen from an address -by bytes into it.
func shifted(class *ir.Class, by int64) *ir.Class {
	c := &ir.Class{Name: class.Name, Size: class.Size + by}
	for _, part := range class.Parts {
		c.Parts = append(c.Parts, ir.ClassPart{Off: part.Off + by, Name: part.Name})
	}
	for _, open := range class.Open {
		c.Open = append(c.Open, ir.Range{Start: open.Start + by, End: open.End + by})
	}
	return c
}

// checkExtent checks that an object of a dynamic type is as large as an OpUse needs.
func (c checker) checkExtent(s *symex.State, pointer symex.Value) bool {
	size := c.Symbols[pointer.Sym].Size
	if size == 0 || pointer.Off+int64(c.Instr().Imm) <= size {
		return true
	}
	o := check.TypeOf(c.Run, s, pointer)
	if o.Type.Sym != 0 {
		c.report(s, o, "")
	}
	return o.Type.Sym == 0
}

// checkMissingMethod reports a call for which a type whose methods are known has none.
func (c checker) checkMissingMethod(s *symex.State, o symex.Typed) bool {
	if !c.Prog.Managed && c.IsObject(o.Object) && c.IsFinished(o.Word) && len(c.Prog.Language.Methods(o.Type)) > 0 {
		c.report(s, o, "a class with other methods")
	}
	return true
}

package nonvirtualdelete

import (
	_ "embed"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "non-virtual-delete"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "An object is deleted through a base that has no virtual destructor.",
	Help: "The derived destructor does not run, and the wrong size or address is freed. " +
		"Give the base a virtual destructor, or delete the object through its own class.",
	Archive: archive,

	Causes:     1 << symex.Created,
	Origins:    check.ClassOrigins,
	Register:   register,
	InFunction: (*evidence.Finder).WrongDeletes,
	Message: func(w *check.Wording) string {
		return w.Object("object") + w.Is() + "deleted through a base that has no virtual destructor"
	},
}

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.Use.Add(func(s *symex.State, object symex.Value) bool { return checkDestructor(r, s, object) })
	r.Hooks.Access.Add(func(s *symex.State, a symex.Access) bool { return a.Kind != symex.Frees || checkBlock(r, s, a) })
}

// checkDestructor checks that an object is of just the class whose destructor is called. The OpUse has a type of that class.
func checkDestructor(r *symex.Run, s *symex.State, object symex.Value) bool {
	if r.Instr().B == ir.None {
		return true
	}
	o, static := check.TypeOf(r, s, object), ir.DynType{Sym: r.Frame.Func.Const(r.Instr().B).Sym}
	if lang := r.Prog.Language; o.Type.Sym == 0 || o.Type.Sym == static.Sym || lang.TypeName(o.Type) == lang.TypeName(static) {
		return true
	}
	r.Report(s, check.ClassViolation(r, id, o))
	return false
}

// checkBlock checks that a delete-expression is for the object that new has made, and not for a base.
func checkBlock(r *symex.Run, s *symex.State, a symex.Access) bool {
	obj, sym := r.ObjectAt(s, a.Pointer.Sym), &r.Symbols[a.Pointer.Sym]
	if obj == nil || obj.Allocated == 0 || obj.Ended != 0 {
		return true
	}
	allocated := &r.Records[obj.Allocated]
	freedAs := check.FamilyOf(r, a.By)
	isTooSmall := a.Size.IsConst() && a.Size.Off > 0 && a.Size.Off < sym.Size
	if freedAs < ir.New || check.FamilyOf(r, allocated.Subject) != freedAs || !isTooSmall && (a.Pointer.Off == 0 || freedAs == ir.NewArray) {
		return true
	}
	r.Report(s, symex.Violation{
		Rule: id, Operand: a.Operand, Class: r.Records[sym.Created].Type, Subject: r.Base(a.Pointer), Trace: a.Pointer.Trace, Since: allocated.Time,
	})
	return false
}

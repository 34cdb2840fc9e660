package check

import (
	"github.com/pegaa/pegaa/analyzer/symex"
)

// ClassViolation returns what a rule has against the class of the object that the running instruction uses.
func ClassViolation(r *symex.Run, rule string, o symex.Typed) symex.Violation {
	return symex.Violation{
		Rule: rule, Operand: r.Instr().A, Class: o.Type, Subject: symex.Value{Sym: o.Object.Sym},
		Trace: o.Object.Trace, Created: o.Word.Trace, Since: r.Symbols[o.Object.Sym].Born,
	}
}

// TypeOf returns an object with the dynamic type that a path has stored in it, if any.
func TypeOf(r *symex.Run, s *symex.State, object symex.Value) symex.Typed {
	word, t := r.TypeAt(s, object)
	return symex.Typed{Object: object, Word: word, Type: t}
}

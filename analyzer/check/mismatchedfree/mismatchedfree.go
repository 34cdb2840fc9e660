package mismatchedfree

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/pegaa/pegaa/analyzer/check"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

const id = "mismatched-free"

//go:embed example.txtar
var archive string

// Rule is its text, its checker and its message.
var Rule = &check.Rule{
	ID:      id,
	Summary: "Memory is freed in a way that does not match how it was allocated.",
	Help: "What malloc gives is for free, what new gives is for delete, and what new[] gives is for delete[]. Each needs the very address " +
		"that was allocated, and not a variable or a place within the block. Use the matching function, and keep the first pointer.",
	Archive: archive,

	Causes:   1 << symex.Allocated,
	Origins:  1 << symex.Allocated,
	Register: register,
	Message:  func(w *check.Wording) string { return w.Subject + " is given to " + w.Detail },
}

var (
	allocators = [...]string{ir.Malloc: "malloc", ir.New: "new", ir.NewArray: "new[]"}
	releasers  = [...]string{ir.Malloc: "free", ir.New: "delete", ir.NewArray: "delete[]"}
)

func register(r *symex.Run, _ *evidence.Census) {
	r.Hooks.Access.Add(func(s *symex.State, a symex.Access) bool {
		if a.Kind != symex.Frees {
			return true
		}
		family := check.FamilyOf(r, a.By)
		why := mismatch(r, s, a.Pointer, family)
		if why == "" {
			return true
		}
		releaser := releasers[family]
		if family == ir.Malloc {
			releaser = strings.TrimSuffix(r.Prog.Language.Name(a.By), "()") + "()"
		}
		r.Report(s, symex.Violation{
			Rule: id, Operand: a.Operand, Detail: releaser + ", but " + why, Subject: r.Base(a.Pointer), Trace: a.Pointer.Trace, Since: r.Symbols[a.Pointer.Sym].Born,
		})
		return false
	})
}

// mismatch says why a function of some family must not free a pointer. It is empty if it may.
func mismatch(r *symex.Run, s *symex.State, pointer symex.Value, freedAs ir.Family) string {
	obj := r.ObjectAt(s, pointer.Sym)
	switch global := r.GlobalOf(pointer); {
	case freedAs == ir.AnyFamily:
		return ""
	case r.Symbols[pointer.Sym].IsLocal:
		return "it points to a local variable"
	case global != 0 && r.IsConstantData(pointer):
		return "it points to a constant"
	case global != 0:
		return "it points to '" + r.Prog.Language.Name(global) + "', which is static"
	case obj == nil || obj.Allocated == 0 || obj.Ended != 0:
		return ""
	}
	switch madeAs := check.FamilyOf(r, r.Records[obj.Allocated].Subject); {
	case madeAs == ir.AnyFamily:
	case madeAs != freedAs:
		return "it comes from " + allocators[madeAs]
	case pointer.Off != 0 && freedAs != ir.New: // what delete gets may be a base
		return fmt.Sprintf("it is at offset %d of its block", pointer.Off)
	}
	return ""
}

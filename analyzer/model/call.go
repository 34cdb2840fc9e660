package model

import (
	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Call is a call of a function whose body is not in the program.
type Call struct {
	Instr  *ir.Instr
	Args   []symex.Value
	Callee ir.Sym
	Func   *ir.Func // nil if the callee is not known
	Model  *ir.Model

	isOverride bool          // the first argument is an outside object, whose class supplies the callee
	isAsked    bool          // it is unknown code whose answers a path may choose: an override, or a source of events
	formats    []conversion  // per argument, if it has a format
	touched    []symex.Value // the pointers that it reads text through
}

// PlaceOf returns what the alias facts say of argument i.
func (lib *Library) PlaceOf(c *Call, i int) encode.Set {
	if lib.Frame.Aliases == nil {
		return 0
	}
	return lib.Facts.Targets(lib.Frame.Aliases, lib.Frame.Func.List(c.Instr)[i])
}

// OperandOf returns the operand of the running call that is its argument i.
func (lib *Library) OperandOf(c *Call, i int) ir.Value { return lib.Frame.Func.List(c.Instr)[i] }

// Call runs the running call by its callee's model. It returns false if the state does not go on.
func (lib *Library) Call(s *symex.State, callee ir.Sym, args []symex.Value) bool {
	f := lib.Prog.Symbols[callee].Func
	c := &Call{Instr: lib.Instr(), Args: args, Callee: callee, Func: f, Model: ir.ModelFor(f, len(args))}
	if c.Model.Clause != 0 {
		return lib.Hooks.Contract.Fire(s, symex.Clause{Kind: c.Model.Clause, Subject: args[ir.Bool(c.Model.Clause == ir.Finds)]})
	}
	list := lib.Frame.Func.List(c.Instr)
	if lib.Steps += 3; c.Model.Supply != nil {
		lib.useSupply(s, c)
	}
	if c.Model.Format != 0 {
		c.formats = lib.conversions(s, c)
	}
	for i, arg := range args {
		// An extra argument is read only if the format asks for it.
		if c.Model.Format != 0 && (i < len(f.Params) || c.conversion(i).verb != 0) && !lib.Hooks.Depends.Fire(s, arg) {
			return false
		}
		if c.Model.Effect == ir.Close && !lib.AsNull(s, arg).IsConst() { // a second close is a fault of its own
			continue
		}
		if (lib.Reason() != nil && c.Model.Expects(f, i) || c.Model.Derefs(lib.Frame.Func, list, i)) && !lib.Dereference(s, arg, list[i], false) {
			return false
		}
	}
	if c.Model.Effect == ir.Text {
		return lib.callText(s, c)
	}
	if !lib.checkReads(s, c) {
		return false
	}
	if handle := lib.effects[c.Model.Effect]; handle != nil {
		return handle(s, c)
	}
	return lib.ByTable(s, c)
}

// ByTable runs a call by what its model says of its source, its result and its arguments.
func (lib *Library) ByTable(s *symex.State, c *Call) bool {
	// A loop that asks again and again counts on various answers. That is evidence, though no proof.
	c.isAsked = c.Func != nil && c.Func.Model == nil && c.Instr.Flags&ir.Pointer == 0 && lib.InnermostLoop() != nil
	g := lib.sourceGrade(s, c)
	if lib.Distrust(); g == symex.Free && c.isAsked {
		s.Assumed |= symex.Unvouched
	} else if g == symex.Free {
		lib.mayFail(s, c)
	}
	result := lib.modelResult(s, c, g)
	if lib.Effects(s, c, g); g == symex.Free && c.Model.Source == ir.Setting && c.Model.Returns == ir.Nullable {
		result = lib.lookUp(s, result)
	}
	return lib.Return(s, c, result)
}

// Return ends a call with a result, unless its model lets it throw or fail. It returns true.
func (lib *Library) Return(s *symex.State, c *Call, result symex.Value) bool {
	lib.ReturnUnknown(s, c.Model.MayThrow && !c.Func.NoUnwind, false)
	lib.SetResult(s, result)
	// With arguments that are all known, a call may be certain to fail.
	if c.Model.MayFail || !lib.AreKnown(s, c.Args) {
		lib.SupposeSuccess(s, c.Model.MayFail, c.Func.Promise.NullOnFailure)
	}
	return true
}

// CallUnknown applies what unknown code may do with the arguments of the running call.
func (lib *Library) CallUnknown(s *symex.State, args []symex.Value) {
	lib.Effects(s, &Call{Instr: lib.Instr(), Args: args, Model: ir.ModelFor(nil, 0)}, symex.Lost)
}

// CallOverride returns the result of a method that only the program's users implement.
func (lib *Library) CallOverride(s *symex.State, args []symex.Value) symex.Value {
	c := &Call{Instr: lib.Instr(), Args: args, Model: ir.ModelFor(nil, 0), isOverride: true, isAsked: true}
	g := lib.sourceGrade(s, c)
	result := lib.modelResult(s, c, g)
	lib.Effects(s, c, g)
	return result
}

// WidePlace returns the place of the first argument if size bytes stay within one word of it.
// The alias facts have no set for more.
func (lib *Library) WidePlace(c *Call, size int64) encode.Set {
	if size > lib.Prog.WordSize() {
		return 0
	}
	return lib.PlaceOf(c, 0)
}

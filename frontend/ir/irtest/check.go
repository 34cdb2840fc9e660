package irtest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/pegaa/pegaa/frontend/ir"
)

// MustBeValid ends a test if a program breaks an invariant.
func MustBeValid(t testing.TB, prog *ir.Program) {
	t.Helper()
	if err := Check(prog); err != nil {
		t.Fatal(err)
	}
}

// Check returns the first broken invariant of each symbol, or nil.
func Check(prog *ir.Program) error {
	var errs []error
	for _, s := range prog.Symbols {
		var err error
		switch {
		case s.Func != nil && s.Var != nil:
			err = errors.New("it is both a function and a variable")
		case s.Var != nil:
			err = checkVar(prog, s.Var)
		case s.Func != nil && len(s.Func.Blocks) > 0:
			err = (&checker{prog: prog, Func: s.Func}).run()
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", s.Name, err))
		}
	}
	for _, sym := range slices.Concat(prog.Inits, prog.Main) {
		if !within(sym, prog.Symbols) || prog.Symbols[sym].Func == nil || len(prog.Symbols[sym].Func.Blocks) == 0 {
			errs = append(errs, fmt.Errorf("execution starts at the symbol %d, which has no body", sym))
		}
	}
	return errors.Join(errs...)
}

func within[I ~int32, T any](i I, s []T) bool { return i >= 0 && int(i) < len(s) }

func checkVar(prog *ir.Program, v *ir.Var) error {
	for i, link := range v.Links {
		switch {
		case !within(link.To.Sym, prog.Symbols) || link.To.Sym == ir.SymInt:
			return fmt.Errorf("the link at %d is to no symbol", link.Off)
		case link.Off < 0 || link.Off >= v.Size:
			return fmt.Errorf("the link at %d is outside its %d bytes", link.Off, v.Size)
		case i > 0 && link.Off <= v.Links[i-1].Off:
			return fmt.Errorf("the link at %d is out of order", link.Off)
		}
	}
	if int64(len(v.Data)) > v.Size {
		return fmt.Errorf("it has %d bytes of data in %d", len(v.Data), v.Size)
	}
	return nil
}

// A checker checks one function. Each of its steps may rely on those before it.
type checker struct {
	*ir.Func
	prog    *ir.Program
	blockOf []ir.BlockID   // by value
	preds   [][]ir.BlockID // by block, then by slot
}

func (c *checker) run() error {
	for _, step := range []func() error{c.tables, c.layout, c.edges, c.indexes} {
		if err := step(); err != nil {
			return err
		}
	}
	for _, step := range []func() error{c.dominators, c.loops, c.instructions} {
		if err := step(); err != nil {
			return fmt.Errorf("%w\n%s", err, c.prog.Format(c.Func))
		}
	}
	return nil
}

func (c *checker) tables() error {
	switch {
	case len(c.Instrs) <= len(c.Params) || c.Instrs[0] != ir.Instr{}:
		return errors.New("it lacks the unused instruction, or a parameter")
	case len(c.Consts) < 2 || c.Const(ir.Undefined).Sym != ir.SymUnknown || c.Const(ir.Null) != ir.Const{Sym: ir.SymNull}:
		return errors.New("it lacks the constants Undefined and Null")
	case len(c.Names) == 0 || c.Names[0] != "" || len(c.Classes) == 0 || c.Classes[0] != nil || len(c.Places) == 0:
		return errors.New("it lacks the empty name, the nil class or its heading")
	case slices.ContainsFunc(c.Consts, func(k ir.Const) bool { return !within(k.Sym, c.prog.Symbols) }):
		return errors.New("a constant is of no symbol")
	case slices.ContainsFunc(c.Casts, func(k ir.Cast) bool { return !within(k.From, c.prog.Symbols) || !within(k.To, c.prog.Symbols) }):
		return errors.New("a cast is of no symbol")
	}
	for i, p := range c.Places {
		// With a cycle, a walk to the outermost call would not end.
		for hops := 0; p.InlinedAt != 0; hops, p = hops+1, c.Places[p.InlinedAt] {
			if !within(p.InlinedAt, c.Places) || hops == len(c.Places) {
				return fmt.Errorf("place %d is inlined into nothing", i)
			}
		}
		if c.Places[i].Scope == nil {
			return fmt.Errorf("place %d has no scope", i)
		}
	}
	return nil
}

// indexes checks that all that an instruction refers to exists.
func (c *checker) indexes() error {
	for v := range c.Instrs {
		in, ok := &c.Instrs[v], true
		switch in.Op {
		case ir.OpAlloc:
			ok = within(in.Aux, c.Names) && within(in.Imm, c.Classes)
		case ir.OpOffset:
			ok = within(in.Aux, c.Classes) && in.B.IsConst()
		case ir.OpLoad, ir.OpStore, ir.OpUse, ir.OpName, ir.OpMethod:
			ok = within(in.Aux, c.Names)
		case ir.OpCast:
			ok = within(in.Aux, c.Names) && within(in.Imm, c.Casts) && c.Casts[in.Imm].Kind == ir.CastKind(in.Kind)
		default:
			ok = in.Op < ir.OpPhi || in.Op <= ir.OpReturn && in.Aux >= 0 && in.Imm >= 0 && int(in.Aux+in.Imm) <= len(c.Lists)
		}
		if ok = ok && within(in.Pos, c.Places); ok {
			c.Operands(in, func(arg *ir.Value) { ok = ok && (*arg > 0 && within(*arg, c.Instrs) || within(^*arg, c.Consts)) })
		}
		if !ok {
			return fmt.Errorf("v%d refers to something that does not exist: %+v", v, *in)
		}
	}
	return nil
}

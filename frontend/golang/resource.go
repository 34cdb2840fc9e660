package golang

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A function that opens something acquires a duty to close it, as an object of its own. It releases that where it closes
// the resource or hands it on, and on the side of a branch where there is nothing to close.

// opener matches the functions whose first result must be closed, unless their second is an error.
var opener = regexp.MustCompile(`^(os\.(Open|OpenFile|Create|CreateTemp)|net\.(Dial|DialTimeout|Listen|Dialer\.Dial(Context)?)|` +
	`net/http\.(Client\.)?(Get|Post|PostForm|Do)|database/sql\.(DB|Conn)\.Query(Context)?)$`)

// A duty is where one resource is released.
type duty struct {
	*body
	opening  *ssa.Call
	object   ir.Value // the local that holds it
	holders  map[ssa.Value]bool
	releases []ssa.Instruction // each comes just after one
}

// findDuties notes the calls that acquire one, and the instructions before which each is released.
func (b *body) findDuties() {
	for _, block := range b.fn.Blocks {
		for _, instr := range block.Instrs {
			call, isCall := instr.(*ssa.Call)
			if !isCall || b.out.Library || !b.isOpener(call) {
				continue
			}
			if d := (&duty{body: b, opening: call, holders: map[ssa.Value]bool{}}); d.follow() {
				d.object, b.duties = b.local(1), append(b.duties, d)
				b.keep(d.object, []Scalar{pointer}, []ir.Value{b.int(0)})
			}
		}
	}
}

func (b *body) isOpener(call *ssa.Call) bool {
	fn := b.standardCallee(call.Common())
	return fn != nil && call.Common().Signature().Results().Len() == 2 && opener.MatchString(libraryName(fn))
}

// standardCallee returns the function of the standard library that a call is of, or nil.
func (b *body) standardCallee(c *ssa.CallCommon) *types.Func {
	fn := c.Method
	if callee := c.StaticCallee(); callee != nil {
		fn, _ = callee.Object().(*types.Func)
	}
	if fn == nil || fn.Pkg() == nil || b.IsOwn(fn.Pkg()) || !b.IsStandard(fn.Pkg()) {
		return nil
	}
	return fn
}

// follow finds the releases, and reports whether it is plain where the call has failed.
func (d *duty) follow() (isPlain bool) {
	for _, instr := range *d.opening.Referrers() {
		switch result, _ := instr.(*ssa.Extract); {
		case result == nil:
		case result.Index == 0:
			d.hold(result)
		default:
			isPlain = d.fail(result)
		}
	}
	return isPlain
}

// fail releases the duty wherever an error is found to be set, and reports whether there is a test of it for nil.
func (d *duty) fail(err ssa.Value) (isTested bool) {
	for _, instr := range *err.Referrers() {
		switch use := instr.(type) {
		case *ssa.BinOp:
			isTested = d.releaseOn(use, (use.Op == token.NEQ) == isNilConst(use.Y)) && isNilConst(use.Y) || isTested
		case *ssa.Call: // as errors.Is
			d.releaseOn(use, true)
		case *ssa.Store: // a variable that a closure shares is read again
			for _, later := range use.Block().Instrs[slices.Index(use.Block().Instrs, instr):] {
				if load, ok := later.(*ssa.UnOp); ok && load.X == use.Addr {
					isTested = d.fail(load) || isTested
				}
			}
		}
	}
	return isTested
}

// releaseOn releases the duty on one side of the branches on a condition, and reports whether there is one.
func (d *duty) releaseOn(cond ssa.Value, holds bool) (found bool) {
	for _, instr := range *cond.Referrers() {
		if branch, ok := instr.(*ssa.If); ok {
			side := branch.Block().Succs[0]
			if !holds {
				side = branch.Block().Succs[1]
			}
			d.releases, found = append(d.releases, side.Instrs[0]), true
		}
	}
	return found
}

// hold looks at the uses of a value through which the resource can be closed.
func (d *duty) hold(v ssa.Value) {
	if d.holders[v] {
		return
	}
	d.holders[v] = true
	for _, instr := range *v.Referrers() {
		switch use := instr.(type) {
		case *ssa.DebugRef:
		case *ssa.BinOp:
			d.releaseOn(use, use.Op == token.EQL)
		case *ssa.FieldAddr, *ssa.UnOp, *ssa.Extract, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.TypeAssert:
			if part := use.(ssa.Value); mayHold(part.Type()) {
				d.hold(part)
			}
		case *ssa.Call:
			d.pass(use)
		case *ssa.Phi:
			for i, edge := range use.Edges {
				if from := use.Block().Preds[i]; edge == v {
					d.releases = append(d.releases, from.Instrs[len(from.Instrs)-1])
				}
			}
		default:
			d.releases = append(d.releases, use)
		}
	}
}

// pass looks at a call that gets the resource. The standard library only borrows it, but what that gives back may wrap it.
func (d *duty) pass(call *ssa.Call) {
	fn := d.standardCallee(call.Common())
	switch {
	case fn == nil || taker.MatchString(fn.Name()):
		d.releases = append(d.releases, call)
	case libraryName(fn) == "database/sql.Rows.Next": // which closes them after the last
		d.releaseOn(call, false)
	case mayHold(call.Type()):
		d.hold(call)
	}
}

// taker matches the names of the standard library's functions that close or keep what they are given.
var taker = regexp.MustCompile(`^(Close|Serve|Set|Store|Put|Push|NewRequest|Fd$)`)

// mayHold reports whether a value of a type can lead to a resource. Of an address, that is asked of what it points to.
func mayHold(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Tuple:
		return under.Len() > 0 && mayHold(under.At(0).Type())
	case *types.Pointer:
		_, isStruct := under.Elem().Underlying().(*types.Struct)
		return isStruct || mayHold(under.Elem())
	case *types.Interface:
		return !types.Identical(t, errorType) && types.TypeString(t, nil) != "io/fs.FileInfo" && types.TypeString(t, nil) != "os.FileInfo"
	case *types.Struct, *types.Signature:
		return true
	}
	return false
}

// discharge lowers the releases that come before an instruction.
func (b *body) discharge(instr ssa.Instruction) {
	for _, d := range b.duties {
		if slices.Contains(d.releases, instr) {
			b.builtIn("release", nil, b.fetch(d.object, []Scalar{pointer})[0])
		}
	}
}

// acquire lowers the duty that an instruction brings, if any.
func (b *body) acquire(instr ssa.Instruction) {
	for _, d := range b.duties {
		if d.opening == instr {
			b.keep(d.object, []Scalar{pointer}, b.builtIn("acquire", []Scalar{pointer}))
		}
	}
}

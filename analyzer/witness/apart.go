package witness

import (
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Joining the sides of an opaque branch forgets that one of them has freed an object, still owns it, or
// has found a pointer to be null. If that may have hidden a fault, a second look keeps such states apart.
// What it finds is likely, not proved: the side is taken on trust, because the program has code for it.
// No later branch is, since it may depend on the same thing.

const (
	lookFactor   = 12 // how many times the budget of an inner function a second look has
	maxLookDepth = 3  // of the calls whose results are a reason for one
)

// A look is what a run knows for its second look.
type look struct {
	isOn         bool
	hasLifetimes bool       // the user's code has allocated or freed something
	handles      bool       // and the starting function has had a pointer to that
	isWanted     bool       // a join has lost the fate of an object
	nullsAt      []ir.Value // the tests and calls of the starting function after which a null may be used
}

// A foundNull is a null that the path has come by under an opaque branch.
type foundNull struct {
	sym   term // that a test has found to be null; 0 if a call has returned null with its failure
	trail trail
	at    int32
	// mayBeSet says that a pointer has been stored since, perhaps where the null was read from.
	mayBeSet bool
}

// lookAgain adds the likely faults of a function to the result of its search.
func (r *run) lookAgain(result *Result, first look) {
	first.isWanted = first.isWanted && first.handles
	if f := r.prog.Symbols[r.start].Func; f.Optimised || f.IsInstance || !first.isWanted && first.nullsAt == nil {
		return
	}
	steps := lookFactor * r.budgets.Inner
	r.search(r.Search, r.start, mode{look: look{isOn: true, hasLifetimes: first.isWanted, nullsAt: first.nullsAt}, steps: steps, grace: steps / 2})
	result.Steps, result.Likely = result.Steps+r.steps, r.result.Likely
}

// noteUnsettled records that the calls under way have met an opaque branch, so this search does not
// refute what is likely in those functions.
func (r *run) noteUnsettled() {
	for fr := r.frame; fr != nil && !fr.isUnsettled; fr = fr.caller {
		if fr.isUnsettled = true; !fr.f.Library && !r.unsettled[fr.sym] {
			r.unsettled[fr.sym], r.result.Unsettled = true, append(r.result.Unsettled, fr.sym)
		}
	}
}

// isUsersOwn reports whether the user has written the running instruction.
func (r *run) isUsersOwn() bool {
	f := r.frame.f
	return !r.inLibrary() && !f.Places[f.Instrs[r.frame.at].Pos].IsCopy
}

// noteNullTest marks the side of the starting function's own test that is written for a null.
func (r *run) noteNullTest(branch *ir.Instr, sides [2]*state) {
	fr := r.frame
	tested, whenNull, ok := fr.f.NullTest(branch.A)
	side := ir.Bool(!whenNull)
	if !ok || sides[0] == nil || sides[1] == nil || !fr.hasOwnCode(fr.f.Out(fr.block)[side].To) || !r.isUsersOwn() || tested <= 0 {
		return
	}
	// The tested value may have given up its register, but the comparison still names it.
	pointer := r.symbols[r.value(sides[side], branch.A, 1).sym]
	for pointer.kind == derivedSymbol && r.symbols[pointer.a.sym].kind == derivedSymbol && pointer.b.isConst() {
		pointer = r.symbols[pointer.a.sym]
	}
	if sym := &r.symbols[pointer.a.sym]; pointer.kind == derivedSymbol && pointer.a.off == 0 && sym.kind != castSymbol && r.settle(sides[side], pointer.a, sym.bits, 0) == number(0) {
		if sym.nullAt, sym.failure = fr.at, 0; slices.Contains(r.look.nullsAt, fr.at) && r.look.isOn {
			sides[side].found = foundNull{sym: pointer.a.sym, trail: r.note(0, Event{Kind: FoundNull}), at: r.clock}
		}
	}
}

// hasOwnCode reports whether one edge alone leads to a block that does something. The tests that a
// compiler adds, as to a cast, have no such side.
func (p *plan) hasOwnCode(b ir.BlockID) bool {
	f, block := p.f, p.f.Blocks[b]
	if p.meets[b] || slices.ContainsFunc(f.Instrs[block.Start:block.End], func(in ir.Instr) bool { return in.Op != ir.OpNull && in.Op != ir.OpJump }) {
		return !p.meets[b]
	}
	out := f.Out(b)[0] // it may set a code for failure
	for v := f.Blocks[out.To].Start; f.Instrs[v].Op == ir.OpPhi; v++ {
		if code, _ := f.Int(f.List(&f.Instrs[v])[out.Slot]); code < 0 && f.Instrs[v].Bits > 1 {
			return true
		}
	}
	return false
}

// failureOf returns the result that says whether a call has failed, if its caller ever looks at it.
func (fr *frame) failureOf(call ir.Value) ir.Value {
	if last := call + ir.Value(fr.f.Results(call)) - 1; last >= call && fr.f.Instrs[last].Flags&ir.Failure != 0 && fr.slot[last] != 0 {
		return last
	}
	return ir.None
}

// noteHandled notes whether the starting function's call has taken or given what the user's code has allocated or freed.
func (r *run) noteHandled(s *state, args []value) {
	if !r.look.hasLifetimes || r.look.handles || !r.isUsersOwn() {
		return
	}
	fr := r.frame
	isTracked := func(v value) bool { return r.symbols[v.sym].isTracked }
	mayBeLost := r.look.isWanted && fr.f.Instrs[fr.at].Flags&ir.Pointer != 0 // the result of a join is not tracked
	r.look.handles = mayBeLost || isTracked(r.value(s, fr.at, 64)) || slices.ContainsFunc(args, isTracked)
}

// noteResults ties the unknown results of the starting function's call to the one that says if it has failed.
func (r *run) noteResults(s *state) {
	fr := r.frame
	for v, failure := fr.at, fr.failureOf(fr.at); v < failure; v++ {
		if result := r.value(s, v, 64); fr.slot[v] != 0 && !result.isConst() {
			r.symbols[result.sym].nullAt, r.symbols[result.sym].failure = fr.at, r.value(s, failure, 64).sym
		}
	}
}

// noteFailure marks a state that returns a null, and says that it has failed.
func (r *run) noteFailure(s *state) {
	caller := r.frame.caller
	if caller == nil || caller.caller != nil || !slices.Contains(r.look.nullsAt, caller.at) || len(s.regs) < 2 || !r.isNotZero(s, s.regs[len(s.regs)-1]) {
		return
	}
	if i := slices.IndexFunc(s.regs, func(v value) bool { return v.isConst() && r.events[v.trail].cause != 0 }); i >= 0 {
		s.found = foundNull{trail: s.regs[i].trail, at: r.tick()}
	}
}

// asFound returns the null that a pointer has been found to be, or else the pointer.
func (r *run) asFound(s *state, pointer value) value {
	switch sym := &r.symbols[pointer.sym]; {
	case sym.nullAt == ir.None:
	case pointer.sym == s.found.sym:
		return value{trail: s.found.trail, off: pointer.off}
	case !r.look.isOn && !slices.Contains(r.look.nullsAt, sym.nullAt) && r.mayBeNull(s, pointer) &&
		(sym.failure == 0 || r.settle(s, value{sym: sym.failure}, r.prog.PointerBits, 0) != number(0)):
		r.look.nullsAt = append(r.look.nullsAt, sym.nullAt)
	}
	return pointer
}

// noteLifetime records an event that begins or ends the life of an object.
func (r *run) noteLifetime(object value, kind EventKind) trail {
	t := r.note(object.trail, Event{Kind: kind})
	if r.isUsersOwn() {
		r.events[t].isOwn, r.symbols[object.sym].isTracked, r.look.hasLifetimes = true, true, true
		r.look.handles = r.look.handles || r.frame.caller == nil
	}
	return t
}

// A fate is what has become of an object that the user's code has allocated or freed, and
// looks after itself.
type fate uint8

const (
	unknownFate fate = iota
	isOwned
	hasEnded
)

func (r *run) fateOf(obj *object) fate {
	switch {
	case obj == nil || !r.symbols[obj.base].isTracked || r.symbols[obj.base].isEntrusted:
	case obj.ended != 0:
		return hasEnded
	case !obj.shared:
		return isOwned
	}
	return unknownFate
}

// dangles reports whether an object points to one that has been freed.
func (r *run) dangles(s *state, obj *object) bool {
	return slices.ContainsFunc(obj.cells, func(c cell) bool { return c.kind == wordCell && r.fateOf(r.objectAt(s, c.val.sym)) == hasEnded })
}

// mattersToLook reports whether a second look has a reason to follow a call.
func (r *run) mattersToLook(s *state, callee ir.Sym, args []value) bool {
	return r.candidates.OthersBelow(callee) && r.look.hasLifetimes || r.frame.caller == nil && slices.Contains(r.look.nullsAt, r.frame.at) ||
		slices.ContainsFunc(args, func(arg value) bool {
			return r.fateOf(r.objectAt(s, arg.sym)) != unknownFate || s.found.at != 0 && arg.sym == s.found.sym && (arg.trail != 0 || !arg.isConst())
		})
}

// keepsApart reports whether two states that an opaque branch has parted must not be joined. Outside
// a second look it only notes that one is wanted.
func (r *run) keepsApart(a, b *state, live []int32, parted *choice) bool {
	apart := a.found.sym != b.found.sym || (a.found.at == 0) != (b.found.at == 0)
	if !r.look.hasLifetimes || r.look.isWanted || parted == nil {
		return apart
	}
	var met []term
	mayDangle := false
	differences(&a.objects, &b.objects, func(_ int32, x, y *object) bool {
		mayDangle = mayDangle || x != nil && y != nil && r.dangles(a, x) != r.dangles(b, y)
		if x == nil {
			x, y = y, x
		}
		switch mine, theirs := r.fateOf(x), r.fateOf(y); {
		case mine == theirs:
		case y == nil && x.base >= parted.newest && (mine != isOwned || parted.depth > 1):
			apart = apart || mine == isOwned // a callee's result tells its caller which it is
		default:
			apart, met = true, append(met, x.base)
		}
		return true
	})
	if r.frame.caller == nil { // one may be about to return what the other has lost
		eachRegister(a, live, func(i int32) {
			for _, v := range [...]value{a.regs[i], b.regs[i]} {
				if a.regs[i].sym != b.regs[i].sym && r.fateOf(r.objectAt(a, v.sym)) == isOwned && r.fateOf(r.objectAt(b, v.sym)) == isOwned {
					apart, met = true, append(met, v.sym)
				}
			}
		})
	}
	if !r.look.isOn {
		r.look.isWanted = mayDangle || apart && r.concernsStart(a, b, met)
		return false
	}
	for _, base := range met {
		for _, s := range [...]*state{a, b} {
			if obj := r.objectAt(s, base); r.fateOf(obj) != unknownFate && obj.metAt == 0 {
				// A callee that disposes of it only sometimes may know what this caller needs.
				obj = r.own(s, base)
				obj.metAt, obj.isExcused = r.tick(), parted.depth > 1 && r.frame.caller != nil
			}
		}
	}
	return apart || mayDangle
}

// concernsStart reports whether a difference in fates may last until control is back in the starting
// function. What a callee keeps to itself is left to its own search.
func (r *run) concernsStart(a, b *state, met []term) bool {
	if r.frame.caller == nil {
		return true
	}
	callee, returnsPointer := r.frame, true
	for ; ; callee = callee.caller {
		_, call := r.prog.At(callee.calledAt)
		if returnsPointer = returnsPointer && call.Flags&ir.Pointer != 0; callee.caller.caller == nil {
			break
		}
	}
	return returnsPointer && r.depth <= maxLookDepth || slices.ContainsFunc(met, func(base term) bool {
		isNear := r.depth == 2 || r.symbols[base].born < callee.serial
		return isNear && r.symbols[base].kind == objectSymbol && (r.fateOf(r.objectAt(a, base)) == hasEnded || r.fateOf(r.objectAt(b, base)) == hasEnded)
	})
}

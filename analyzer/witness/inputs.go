package witness

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An Input is a value for a parameter of the starting function, or for the result of a call.
type Input struct {
	Site  ir.Site // the parameter or the call
	Value int64
	Text  []byte // in place of Value, the text that a comparison finds
}

// maxTrials bounds the operations that the search for inputs may evaluate.
const maxTrials = 20_000

// An inputSolver looks for numbers that satisfy all that a path has assumed of its inputs.
// Ranges alone miss contradictions such as n%2 == 0 && n == 3.
type inputSolver struct {
	*run
	state  *state
	atoms  []term
	checks map[term][]*bound // per atom: what can be checked once it has a value
	hints  []int64
	values map[term]int64
	trials int
}

// isProven reports whether some input is known to lead to a state.
func (r *run) isProven(s *state) bool {
	if s.unproven || !s.intricate {
		return !s.unproven
	}
	_, ok := r.solveInputs(s)
	return ok
}

// solveInputs returns inputs that make the program take a path, if it finds any.
func (r *run) solveInputs(s *state) (inputs []Input, ok bool) {
	var bounds []*bound
	differences(&s.ranges, new(table[bound]), func(_ int32, b, _ *bound) bool {
		if r.symbols[b.sym].grade == free {
			bounds = append(bounds, b)
		}
		return true
	})
	for len(bounds) > 0 {
		// Inputs that no assumption ties together are solved apart.
		v := inputSolver{run: r, state: s, checks: map[term][]*bound{}, values: map[term]int64{}}
		group := r.symbols[bounds[0].sym].inputs
		for before := -1; before != len(bounds); {
			before = len(bounds)
			bounds = slices.DeleteFunc(bounds, func(b *bound) bool {
				mine := r.symbols[b.sym].inputs
				if mine&group != 0 || mine == group {
					group |= mine
					v.add(b)
				}
				return mine&group != 0 || mine == group
			})
		}
		slices.Sort(v.atoms)
		found := v.assign(0)
		if r.steps += v.trials / 4; !found {
			return nil, false
		}
		for _, atom := range v.atoms {
			sym, input := &r.symbols[atom], Input{Site: r.symbols[atom].site, Value: v.values[atom]}
			if sym.kind == resultSymbol && sym.tag == 0 {
				if input.Text = r.texts[input.Value]; input.Text == nil {
					continue
				}
			}
			if input.Site.Func != 0 && sym.inputs&s.spoiled == 0 {
				inputs = append(inputs, input)
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b Input) int {
		return cmp.Compare(ir.Bool(r.isCall(a.Site)), ir.Bool(r.isCall(b.Site)))
	})
	return inputs, r.areIndependent(inputs)
}

// areIndependent reports whether inputs can be chosen apart. What two unknown functions return
// may well be related, as a count is to a flag that says whether there is anything.
func (r *run) areIndependent(inputs []Input) bool {
	var unknown *ir.Func
	for _, input := range inputs {
		if f, in := r.prog.At(input.Site); in.Op == ir.OpCall {
			if callee := r.prog.Symbols[f.Callee(in)].Func; callee != nil && callee.Model == nil {
				if unknown != nil && unknown != callee {
					return false
				}
				unknown = callee
			}
		}
	}
	return true
}

func (r *run) isCall(site ir.Site) bool {
	_, in := r.prog.At(site)
	return in.Op == ir.OpCall
}

// add notes the atoms and the constants of an assumption.
func (v *inputSolver) add(b *bound) {
	var last term
	seen := map[term]bool{0: true}
	for _, span := range b.set {
		v.hints = append(v.hints, span.lo, span.hi)
	}
	for work := []term{b.sym}; len(work) > 0; work = work[1:] {
		t := work[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		if sym := &v.symbols[t]; sym.kind == derivedSymbol {
			work = append(work, sym.a.sym, sym.b.sym)
			v.hints = append(v.hints, sym.a.off, sym.b.off, sym.b.off-sym.a.off, sym.b.off*b.set[0].lo)
		} else if last = max(last, t); !slices.Contains(v.atoms, t) {
			v.atoms = append(v.atoms, t)
		}
	}
	v.checks[last] = append(v.checks[last], b)
}

// assign gives values to the atoms from the i-th on.
func (v *inputSolver) assign(i int) bool {
	if i == len(v.atoms) {
		return true
	}
	atom := v.atoms[i]
	for _, n := range v.guesses(atom) {
		if v.values[atom] = n; v.trials > maxTrials {
			break
		}
		if !slices.ContainsFunc(v.checks[atom], v.violated) && v.assign(i+1) {
			return true
		}
	}
	return false
}

// guesses returns the values worth trying for an atom, the smallest first.
func (v *inputSolver) guesses(atom term) (guesses []int64) {
	allowed := v.recorded(v.state, atom)
	try := func(around, radius int64) {
		for d := -radius; d <= radius; d++ {
			if allowed.has(around + d) {
				guesses = append(guesses, around+d)
			}
		}
	}
	try(0, 16)
	for _, span := range allowed {
		try(span.lo, 8)
		try(span.hi, 8)
	}
	for _, n := range v.hints {
		try(n, 1)
	}
	slices.SortFunc(guesses, func(a, b int64) int {
		return cmp.Or(cmp.Compare(uint64(max(a, -a)), uint64(max(b, -b))), cmp.Compare(b, a))
	})
	v.trials += len(guesses)
	return slices.Compact(guesses)
}

func (v *inputSolver) violated(b *bound) bool {
	n, ok := v.eval(value{sym: b.sym}, 64)
	return !ok || !b.set.has(n)
}

func (v *inputSolver) eval(x value, bits uint8) (int64, bool) {
	sym := &v.symbols[x.sym]
	if v.trials++; x.isConst() || sym.kind != derivedSymbol {
		return ir.Wrap(v.values[x.sym]+x.off, bits), true
	}
	if v.trials > maxTrials {
		return 0, false
	}
	a, aOK := v.eval(sym.a, sym.from)
	b, bOK := v.eval(sym.b, sym.from)
	n, ok := sym.op.Eval(a, b, sym.from, sym.bits)
	return ir.Wrap(n+x.off, bits), ok && aOK && bOK
}

package symex

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// An Input is a value for a parameter of the starting function, or for the result of a call.
type Input struct {
	Site     ir.Site // the parameter or the call
	Value    int64
	Text     []byte    // in place of Value, the text that is passed or read there
	Field    *ir.Field // of the parameter, that Value or Text is for
	IsRead   bool      // Value is read from a stream there
	Succeeds bool      // Value is whether the call there does
	Opens    bool      // Value is whether a file can be opened there
	Count    bool      // Value is how many elements the parameter has
}

// maxTrials bounds the operations that the search for inputs may evaluate.
const maxTrials = 20_000

// An inputSolver looks for numbers that satisfy all that a path has assumed of its inputs.
// Ranges alone miss contradictions such as n%2 == 0 && n == 3.
type inputSolver struct {
	*Run
	state   *State
	atoms   []Term
	checks  map[Term][]*bound // per atom: what can be checked once it has a value
	hints   []int64
	values  map[Term]int64
	guessed map[Term][]int64
	trials  int

	answers map[*inputText][]Term       // that the path has assumed something of
	parts   map[*inputText][]*inputText // likewise
	spelled map[*inputText][]byte
}

// isProven reports whether some input is known to lead to a state.
func (r *Run) isProven(s *State) bool {
	if s.unproven || !s.isRelational {
		return !s.unproven
	}
	for group := range r.assumptions(s) {
		if len(group) == 1 && r.Symbols[group[0].sym].Kind != DerivedSymbol && r.Symbols[group[0].sym].text == nil {
			continue
		}
		// Most of what a state has assumed, others have too.
		var key uint64
		for _, b := range group {
			key += b.hash()
		}
		proven, ok := r.proven[key]
		if !ok {
			_, proven = r.solve(s, group)
			r.proven[key] = proven
		}
		if r.Steps += len(group) / 4; !proven {
			return false
		}
	}
	return true
}

func (b *bound) hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := uint64(b.sym)
	for _, span := range b.set {
		for _, n := range [...]int64{span.Lo, span.Hi} {
			h = (bits.RotateLeft64(h*odd, 29) + uint64(n)) * odd
		}
	}
	return h ^ h>>31
}

// assumptions returns what a path has assumed of input, in groups that nothing ties together.
func (r *Run) assumptions(s *State) iter.Seq[[]*bound] {
	type tied struct {
		*bound
		inputs uint64
	}
	var rest []tied
	differences(&s.ranges, new(table[bound]), func(_ int32, b, _ *bound) bool {
		if sym := &r.Symbols[b.sym]; sym.Grade == Free {
			rest = append(rest, tied{b, r.tiedInputs(sym.Inputs, func(in *inputText) bool { return in.mixed })})
		}
		return true
	})
	return func(yield func([]*bound) bool) {
		for group := []*bound(nil); len(rest) > 0; group = group[:0] {
			inputs := rest[0].inputs
			for before := -1; before != len(rest); {
				before = len(rest)
				rest = slices.DeleteFunc(rest, func(t tied) bool {
					belongs := t.inputs&inputs != 0 || t.inputs == inputs
					if belongs {
						inputs, group = inputs|t.inputs, append(group, t.bound)
					}
					return belongs
				})
			}
			if !yield(group) {
				return
			}
		}
	}
}

// solve looks for values that satisfy a group of assumptions.
func (r *Run) solve(s *State, group []*bound) (*inputSolver, bool) {
	v := &inputSolver{
		Run: r, state: s, checks: map[Term][]*bound{}, values: map[Term]int64{}, guessed: map[Term][]int64{},
		answers: map[*inputText][]Term{}, parts: map[*inputText][]*inputText{}, spelled: map[*inputText][]byte{},
	}
	for _, b := range group {
		v.add(b)
	}
	slices.Sort(v.atoms)
	slices.Sort(v.hints)
	v.hints = slices.Compact(v.hints)
	found := v.assign(0)
	r.Steps += v.trials/4 + 4*len(group)
	return v, found
}

// solveInputs returns inputs that make the program take a path, if it finds any.
func (r *Run) solveInputs(s *State) (inputs []Input, ok bool) {
	for group := range r.assumptions(s) {
		v, found := r.solve(s, group)
		if !found {
			return nil, false
		}
		for _, atom := range v.atoms {
			sym, input := &r.Symbols[atom], v.input(atom)
			if sym.MayBeEnum && isPastEnumeration(r.Recorded(s, atom), sym.Bits) {
				return nil, false
			}
			if input.Site.Func != 0 && (sym.Hi != maxAddress || input.Value == 0) && sym.Inputs&s.weakened == 0 {
				inputs = append(inputs, input)
			}
		}
	}
	slices.SortStableFunc(inputs, func(a, b Input) int {
		return cmp.Compare(ir.Bool(r.isCall(a.Site)), ir.Bool(r.isCall(b.Site)))
	})
	return inputs, r.areIndependent(inputs)
}

// input returns what has been found for an atom.
func (v *inputSolver) input(atom Term) Input {
	sym := &v.Symbols[atom]
	input := Input{Site: sym.Site, Value: v.values[atom], Field: sym.field, Opens: sym.Opens, Succeeds: sym.succeeds, IsRead: sym.IsRead}
	if b, ok := v.spelled[sym.text]; ok {
		input.Site, input.Field = v.siteOfText(sym.text.sym)
		input.Text = append([]byte{}, b...)
	} else if sym.Site.Func == v.Start && !v.isCall(sym.Site) && sym.Hi == MaxLength {
		input.Count = v.Prog.Symbols[v.Start].Func.Param(int(sym.Site.Index)-1).Shape.Kind == ir.Bounded || v.Prog.Managed
	}
	return input
}

// isPastEnumeration reports whether a set is all but the numbers from 0 to some other, which is
// what is left when each value of an enumeration has been ruled out.
func isPastEnumeration(set Ranges, bits uint8) bool {
	rest := set.Complement(bits)
	return len(rest) == 1 && rest[0].Lo == 0 && rest[0].Hi > 0 && len(set) == 2
}

// tiedInputs adds to some inputs the other answers about the texts that they are answers about.
func (r *Run) tiedInputs(inputs uint64, isBound func(*inputText) bool) uint64 {
	all := inputs
	for _, in := range r.allTexts {
		if own := in.inputs | r.Symbols[in.sym].Inputs; own&inputs != 0 && in.whole == nil && isBound(in) {
			all |= own
		}
	}
	return all
}

// siteOfText returns the parameter that some input is passed in, or else where it is first used.
func (r *Run) siteOfText(t Term) (ir.Site, *ir.Field) {
	sym := &r.Symbols[t]
	if holder := &r.Symbols[sym.A.Sym]; sym.Kind == LoadedSymbol && holder.Site.Func == r.Start && !r.isCall(holder.Site) &&
		(holder.field != nil || r.Prog.Symbols[r.Start].Func.Param(int(holder.Site.Index)-1).Shape.Kind == ir.Flat) { // a string object
		sym = holder
	}
	return cmp.Or(sym.Site, r.Texts[t].site), sym.field
}

// areIndependent reports whether inputs can be chosen apart. What two unknown functions return
// may well be related, as a count is to a flag that says whether there is anything.
func (r *Run) areIndependent(inputs []Input) bool {
	var unknown int64
	for _, input := range inputs {
		if f, in := r.Prog.At(input.Site); in.Op == ir.OpCall && input.Text == nil && !input.Opens && !input.Succeeds && !input.IsRead {
			if callee := r.Prog.Symbols[f.Callee(in)].Func; callee == nil || callee.Model == nil {
				which := UnknownCallee(f, in)
				if unknown != 0 && unknown != which {
					return false
				}
				unknown = which
			}
		}
	}
	return true
}

func (r *Run) isCall(site ir.Site) bool {
	_, in := r.Prog.At(site)
	return in.Op == ir.OpCall
}

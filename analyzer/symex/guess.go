package symex

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// add notes the atoms and the constants of an assumption.
func (v *inputSolver) add(b *bound) {
	var last Term
	seen := map[Term]bool{0: true}
	for _, span := range b.set {
		v.hints = append(v.hints, span.Lo, span.Hi)
	}
	for work := []Term{b.sym}; len(work) > 0; work = work[1:] {
		t := work[0]
		if seen[t] {
			continue
		}
		seen[t] = true
		if sym := &v.Symbols[t]; sym.Kind == DerivedSymbol {
			work = append(work, sym.A.Sym, sym.B.Sym)
			v.hints = append(v.hints, sym.A.Off, sym.B.Off, sym.B.Off-sym.A.Off, sym.B.Off*b.set[0].Lo)
			continue
		}
		// A text is chosen whole. Its first answer stands for it among the atoms.
		if in := v.Symbols[t].text; in != nil && in.mixed {
			if !slices.Contains(v.answers[in], t) {
				v.answers[in] = append(v.answers[in], t)
			}
			for ; in.whole != nil; in = v.Texts[Term(v.Symbols[in.sym].Tag)] {
				sym := &v.Symbols[in.sym]
				if parent := v.Texts[Term(sym.Tag)]; !slices.Contains(v.parts[parent], in) {
					v.parts[parent] = append(v.parts[parent], in)
					slices.SortFunc(v.parts[parent], func(a, b *inputText) int { return cmp.Compare(a.sym, b.sym) })
				}
				work = append(work, sym.A.Sym, sym.B.Sym)
			}
			t = in.answers[0]
		}
		if last = max(last, t); !slices.Contains(v.atoms, t) {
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
	if in := v.Symbols[atom].text; in != nil && in.mixed {
		return v.assignText(i, in)
	}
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
func (v *inputSolver) guesses(atom Term) (guesses []int64) {
	if known, ok := v.guessed[atom]; ok {
		return known
	}
	allowed := v.Recorded(v.state, atom)
	try := func(around, radius int64) {
		for d := -radius; d <= radius; d++ {
			if allowed.has(around + d) {
				guesses = append(guesses, around+d)
			}
		}
	}
	try(0, 16)
	for _, span := range allowed {
		try(span.Lo, 8)
		try(span.Hi, 8)
	}
	for _, n := range v.hints {
		try(n, 1)
	}
	slices.SortFunc(guesses, func(a, b int64) int {
		return cmp.Or(cmp.Compare(uint64(max(a, -a)), uint64(max(b, -b))), cmp.Compare(b, a))
	})
	v.trials += len(guesses)
	v.guessed[atom] = slices.Compact(guesses)
	return v.guessed[atom]
}

func (v *inputSolver) violated(b *bound) bool {
	n, ok := v.eval(Value{Sym: b.sym}, 64)
	return !ok || !b.set.has(n)
}

func (v *inputSolver) eval(x Value, bits uint8) (int64, bool) {
	sym := &v.Symbols[x.Sym]
	if sym.text != nil && sym.text.mixed {
		b, exists := v.bytesOf(sym.text)
		if v.trials += 2; sym.Kind == answerSymbol && question(sym.Tag) == asksExists {
			return ir.Bool(exists), true
		}
		n, ok := v.answerFor(x.Sym, b)
		return ir.Wrap(n+x.Off, bits), ok && exists
	}
	if v.trials++; x.IsConst() || sym.Kind != DerivedSymbol {
		return ir.Wrap(v.values[x.Sym]+x.Off, bits), true
	}
	if v.trials > maxTrials {
		return 0, false
	}
	a, aOK := v.eval(sym.A, sym.From)
	b, bOK := v.eval(sym.B, sym.From)
	n, ok := sym.Op.Eval(a, b, sym.From, sym.Bits)
	return ir.Wrap(n+x.Off, bits), ok && aOK && bOK
}

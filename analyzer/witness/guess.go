package witness

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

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
			continue
		}
		// A text is chosen whole. Its first answer stands for it among the atoms.
		if in := v.symbols[t].text; in != nil && in.mixed {
			if !slices.Contains(v.answers[in], t) {
				v.answers[in] = append(v.answers[in], t)
			}
			for ; in.whole != nil; in = v.texts[term(v.symbols[in.sym].tag)] {
				sym := &v.symbols[in.sym]
				if parent := v.texts[term(sym.tag)]; !slices.Contains(v.parts[parent], in) {
					v.parts[parent] = append(v.parts[parent], in)
					slices.SortFunc(v.parts[parent], func(a, b *inputText) int { return cmp.Compare(a.sym, b.sym) })
				}
				work = append(work, sym.a.sym, sym.b.sym)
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
	if in := v.symbols[atom].text; in != nil && in.mixed {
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
func (v *inputSolver) guesses(atom term) (guesses []int64) {
	if known, ok := v.guessed[atom]; ok {
		return known
	}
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
	v.guessed[atom] = slices.Compact(guesses)
	return v.guessed[atom]
}

func (v *inputSolver) violated(b *bound) bool {
	n, ok := v.eval(value{sym: b.sym}, 64)
	return !ok || !b.set.has(n)
}

func (v *inputSolver) eval(x value, bits uint8) (int64, bool) {
	sym := &v.symbols[x.sym]
	if sym.text != nil && sym.text.mixed {
		b, exists := v.bytesOf(sym.text)
		if v.trials += 2; sym.kind == answerSymbol && question(sym.tag) == asksExists {
			return ir.Bool(exists), true
		}
		n, ok := v.answerFor(x.sym, b)
		return ir.Wrap(n+x.off, bits), ok && exists
	}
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

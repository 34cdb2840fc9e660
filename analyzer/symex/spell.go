package symex

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// Bounds on the search for a text.
const (
	maxSeeds   = 40
	maxSizes   = 5
	maxSpelled = 1 << 16
)

// assignText tries texts for the i-th atom, which stands for all the answers about some input.
func (v *inputSolver) assignText(i int, in *inputText) bool {
	ranks := v.Ranks
	defer func() { v.Ranks = ranks }()
	for b := range v.candidates(in) {
		if v.spelled[in], v.Ranks = b, ranks; !slices.ContainsFunc(v.checks[v.atoms[i]], v.violated) && v.assign(i+1) {
			return true
		}
	}
	return false
}

// candidates returns the texts that are worth trying for some input.
func (v *inputSolver) candidates(in *inputText) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if v.trials += 8; v.trials > maxTrials {
			return
		}
		answers, tried := v.answers[in], map[string]bool{}
		for _, seed := range v.seeds(in) {
			for _, size := range v.sizes(in, answers, seed) {
				b := v.fit(in, answers, seed, size)
				if v.trials += 4 + len(b)/16; v.trials > maxTrials {
					return
				}
				if in.admits(b) && !tried[string(b)] && !yield(b) {
					return
				}
				tried[string(b)] = true
			}
		}
	}
}

// seeds returns texts that each suit one of the answers, and then some that suit two.
func (v *inputSolver) seeds(in *inputText) (seeds [][]byte) {
	var starts, insides []string
	for _, t := range v.answers[in] {
		sym := &v.Symbols[t]
		start := func(s string) {
			starts = append(starts, string(bytes.Repeat([]byte{'a'}, int(min(sym.A.Off, MaxText))))+s)
		}
		switch q := question(sym.Tag); {
		case sym.Kind == LoadedSymbol || q == asksLength || q == asksExists || q == AsksUnchanged:
		case q == asksRank:
			for _, span := range v.Recorded(v.state, t) {
				i := v.Ranks.from(span.Lo)
				if i < len(v.Ranks) && v.Ranks[i].rank <= span.Hi {
					start(string(v.Ranks[i].text))
				} else if i > 0 && span.Lo > 0 {
					start(string(v.Ranks[i-1].text) + "0")
				}
			}
		case q >= question(ir.Number):
			guesses := v.guesses(t)
			for _, n := range guesses[:min(len(guesses), maxSeeds/4)] {
				start(strconv.FormatInt(n, 10))
			}
		default:
			if needle := string(v.needleOf(sym)); q > question(ir.LastIndex) && q <= question(ir.OtherSpan) && needle != "" {
				insides = append(insides, needle[:1])
			} else {
				insides = append(insides, needle)
			}
		}
	}
	starts = slices.Concat(v.wholesOf(in, insides), starts, []string{"", "a", "b", "1", "A"})
	all := slices.Clone(starts)
	for _, start := range starts {
		if len(all) >= maxSeeds {
			break
		}
		for _, inside := range insides {
			all = append(all, start+inside, start+inside+"1", start+inside+"a")
		}
		if len(insides) > 1 {
			for _, inside := range insides {
				start += inside + "1"
			}
			all = append(all, start)
		}
	}
	v.trials += len(all) / 4
	for _, s := range all[:min(len(all), maxSeeds)] {
		seeds = append(seeds, []byte(s))
	}
	return seeds
}

// sizes returns the lengths worth trying for a seed.
func (v *inputSolver) sizes(in *inputText, answers []Term, seed []byte) (sizes []int64) {
	least, allowed := int64(len(seed)), Between(in.Least, min(in.Most, maxSpelled))
	for _, t := range answers {
		if sym := &v.Symbols[t]; sym.Kind == LoadedSymbol {
			least = max(least, sym.A.Off+ir.Bool(!v.Recorded(v.state, t).has(0)))
		}
	}
	guesses := []int64{least, least + 1}
	if slices.Contains(answers, in.length) {
		guesses, allowed = append(guesses, v.guesses(in.length)...), allowed.Intersect(v.Recorded(v.state, in.length))
	}
	for _, n := range guesses {
		if n >= least && allowed.has(n) && !slices.Contains(sizes, n) && len(sizes) < maxSizes {
			sizes = append(sizes, n)
		}
	}
	return sizes
}

// fit pads a seed to a size, and gives each byte a value that the path allows.
func (v *inputSolver) fit(in *inputText, answers []Term, seed []byte, size int64) []byte {
	b := append(bytes.Clone(seed), bytes.Repeat([]byte{'a'}, int(size)-len(seed))...)
	for _, t := range answers {
		sym, allowed := &v.Symbols[t], v.Recorded(v.state, t)
		if sym.Kind != LoadedSymbol || sym.A.Off >= size || allowed.has(int64(int8(b[sym.A.Off]))) {
			continue
		}
		for _, wanted := range [...]Ranges{Between('a', 'z'), Between('!', '~'), Truths[0].Complement(8), Truths[0]} {
			for _, c := range []byte(in.lacks) {
				wanted = wanted.Intersect(only(int64(int8(c))).Complement(8))
			}
			if both := allowed.Intersect(wanted); len(both) > 0 {
				b[sym.A.Off] = byte(both[0].Lo)
				break
			}
		}
	}
	return b
}

// admits reports whether some input can be these bytes at all.
func (in *inputText) admits(b []byte) bool {
	for i, c := range b {
		if strings.IndexByte(in.lacks, c) >= 0 || c == 0 && in.length != 0 || c == '\n' && in.IsLine && i < len(b)-1 {
			return false
		}
	}
	return true
}

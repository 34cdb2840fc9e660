package symex

import (
	"math/rand/v2"
	"testing"
)

// Eight bits are few enough to check every member.
func TestRangesAgainstPlainSets(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	random := func() (set Ranges, members map[int8]bool) {
		members = map[int8]bool{}
		for range rng.IntN(4) {
			lo := rng.Int64N(256) - 128
			hi := min(lo+rng.Int64N(80), 127)
			set = set.union(Between(lo, hi))
			for n := lo; n <= hi; n++ {
				members[int8(n)] = true
			}
		}
		return set, members
	}
	for range 2000 {
		a, inA := random()
		b, inB := random()
		k := int8(rng.Int())
		check := func(name string, got Ranges, want func(int8) bool) {
			for i := 1; i < len(got); i++ {
				if got[i].Lo <= got[i-1].Hi+1 {
					t.Fatalf("%s of %v, %v and %d is %v, whose intervals touch", name, a, b, k, got)
				}
			}
			for n := int64(-130); n <= 130; n++ {
				if got.has(n) != (n == int64(int8(n)) && want(int8(n))) {
					t.Fatalf("%s of %v, %v and %d is %v, which is wrong about %d", name, a, b, k, got, n)
				}
			}
		}
		check("union", a.union(b), func(n int8) bool { return inA[n] || inB[n] })
		check("intersection", a.Intersect(b), func(n int8) bool { return inA[n] && inB[n] })
		check("complement", a.Complement(8), func(n int8) bool { return !inA[n] })
		check("shift", a.shift(int64(k), 8), func(n int8) bool { return inA[n-k] })
		check("signed below", below(int64(k), 8, false), func(n int8) bool { return n < k })
		check("unsigned below", below(int64(k), 8, true), func(n int8) bool { return uint8(n) < uint8(k) })
		if len(a) == 0 {
			continue
		}
		least, greatest := a.bounds(true)
		for n := range inA {
			if uint8(n) < uint8(least) || uint8(n) > uint8(greatest) || !a.has(least) || !a.has(greatest) {
				t.Fatalf("the unsigned bounds of %v are not %d and %d", a, least, greatest)
			}
		}
	}
}

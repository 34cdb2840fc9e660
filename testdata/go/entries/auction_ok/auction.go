package auction

import (
	"iter"
)

type bid struct{ seat, cents int }

func above(amounts []int, reserve int) iter.Seq[*bid] {
	return func(yield func(*bid) bool) {
		for i, a := range amounts {
			if a >= reserve && !yield(&bid{i, a}) {
				return
			}
		}
	}
}

func Winner(amounts []int, reserve int) (int, bool) {
	var best *bid
	count := 0
	for b := range above(amounts, reserve) {
		count++
		if best == nil || b.cents > best.cents {
			best = b
		}
	}
	if count == 0 {
		return 0, false
	}
	return best.seat, count > 1
}

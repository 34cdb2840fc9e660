package timeline

import (
	"slices"
)

type pause struct{}

type note struct{ pitch int }

type chord struct{ pitches [3]int }

type event struct {
	voice int
	sound any
}

func decode(code int) event {
	switch {
	case code <= 0:
		return event{sound: pause{}}
	case code < 128:
		return event{1, note{code}}
	}
	return event{2, chord{[3]int{code, code + 4, code + 7}}}
}

func Runs(codes []int) int {
	var events []event
	for _, c := range codes {
		events = append(events, decode(c))
	}
	return len(slices.Compact(events))
}

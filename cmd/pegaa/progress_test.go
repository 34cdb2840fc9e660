package main

import (
	"testing"
	"time"
)

func TestProgressTellsTheTimeLeft(t *testing.T) {
	for want, got := range map[string]string{
		"lowering...":                          progressLine("lowering", 0, 0, time.Minute),
		"compiling 0/9...":                     progressLine("compiling", 0, 9, time.Minute),
		"compiling 1/9...":                     progressLine("compiling", 1, 9, time.Second),
		"compiling 10/40, about 1m30s left...": progressLine("compiling", 10, 40, 30*time.Second),
		"searching 999/1000, about 1s left...": progressLine("searching", 999, 1000, 3*time.Second),
	} {
		if got != want {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Most of the heap lives to the end, so a collection gains little, and is put off while memory is cheap.
const (
	firstPercent = 800       // the first comes at 32 MB
	smallPercent = 150       // by which the heap grows between two,
	mostGrowth   = 400 << 20 // up to so many bytes,
	largePercent = 45        // or so much, if that is more
)

// paceCollector sets how often garbage is collected, by the size of the heap, unless GOGC does.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(firstPercent)
		afterCollection(repace)
	}
}

func repace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*mostGrowth/(live[0].Value.Uint64()+1), largePercent), smallPercent)))
	afterCollection(repace)
}

// postponeFirstCollection lets the heap reach 128 MB, not 4, before the garbage
// collector first runs. Most graphs are solved by then, and they leave little to
// collect: running it would add a sixth to their time.
func postponeFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(3200)
		afterCollection(func() { debug.SetGCPercent(usual) })
	}
}

func afterCollection(then func()) {
	runtime.AddCleanup(new(*int), func(then func()) { then() }, then)
}

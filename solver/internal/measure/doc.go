//go:build linux || darwin

// Measure runs pegaa solve on graph files, as whole processes, and prints the
// CPU time and peak memory as Markdown tables. It needs Linux or macOS.
//
//	go run ./solver/internal/measure -pegaa ./pegaa GRAPH...
//	go run ./solver/internal/measure -pegaa ./pegaa -copies 200,2000 GRAPH
//
// The first form compares the engines, and fails if their counts differ. The
// second solves renamed copies of a small graph, on one core and on two.
package main

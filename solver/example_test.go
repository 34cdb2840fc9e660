package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pegaa/pegaa/solver"
)

const (
	vAddrB solver.Vertex = iota
	vB
	vAddrC
	vC
	vStarC
	vAddrD
	vD
	vStarD
	vA
	vE
)

// figure4 is the paper's example: b = a; c = &b; *d = *c; *c = e.
func figure4() *solver.Graph {
	return &solver.Graph{
		Vertices: 10,
		Assignments: []solver.Edge{
			{From: vA, To: vB}, {From: vAddrB, To: vC}, {From: vStarC, To: vStarD}, {From: vE, To: vStarC},
		},
		Dereferences: []solver.Edge{
			{From: vAddrB, To: vB}, {From: vAddrC, To: vC}, {From: vC, To: vStarC},
			{From: vAddrD, To: vD}, {From: vD, To: vStarD},
		},
	}
}

func ExampleSolve() {
	const addrX, x, addrY, y = 0, 1, 2, 3
	graph := &solver.Graph{
		Vertices:     4,
		Dereferences: []solver.Edge{{From: addrX, To: x}, {From: addrY, To: y}},
		Assignments:  []solver.Edge{{From: x, To: y}}, // y = x
	}
	result, err := solver.Solve(context.Background(), graph, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Alias(solver.Value, x, y))
	fmt.Println(result.Alias(solver.Memory, x, y))
	// Output:
	// true <nil>
	// false <nil>
}

// Aliasing is not transitive: *d may equal a, and may equal e, but a and e have
// nothing in common.
func ExampleResult_Alias() {
	result, err := solver.Solve(context.Background(), figure4(), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Alias(solver.Value, vA, vStarD))
	fmt.Println(result.Alias(solver.Value, vStarD, vE))
	fmt.Println(result.Alias(solver.Value, vA, vE))
	// Output:
	// true <nil>
	// true <nil>
	// false <nil>
}

func ExampleResult_Count() {
	for _, engine := range []solver.Engine{solver.Origins, solver.Subcubic} {
		result, err := solver.Solve(context.Background(), figure4(), solver.Options{Engine: engine})
		if err != nil {
			log.Fatal(err)
		}
		memory, _ := result.Count(solver.Memory)
		value, _ := result.Count(solver.Value)
		fmt.Println(engine, memory, value)
	}
	// Output:
	// origins 7 30
	// subcubic 7 30
}

func ExampleResult_Pairs() {
	result, err := solver.Solve(context.Background(), figure4(), solver.Options{MemoryOnly: true})
	if err != nil {
		log.Fatal(err)
	}
	pairs, err := result.Pairs(solver.Memory)
	if err != nil {
		log.Fatal(err)
	}
	for u, v := range pairs {
		if u != v {
			fmt.Println(u == vB && v == vStarC)
			break
		}
	}
	// Output: true
}

package main

import (
	"container/heap"
	"fmt"
)

type Case struct{ Severity int }

type queue []*Case

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool { return q[i].Severity > q[j].Severity }

func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q *queue) Push(x any) { *q = append(*q, x.(*Case)) }

func (q *queue) Pop() any { old := *q; c := old[len(old)-1]; *q = old[:len(old)-1]; return *c }

func main() {
	q := &queue{}
	heap.Push(q, &Case{2})
	heap.Push(q, &Case{7})
	for q.Len() > 0 {
		c := heap.Pop(q).(*Case) // want: failed-assertion
		fmt.Println(c.Severity)
	}
}

package main

import (
	"context"
	"fmt"
	"os"
)

type key int

const (
	traceKey key = iota
	attemptKey
)

const userKey key = 2

func attempt(ctx context.Context) int {
	return ctx.Value(attemptKey).(int)
}

func main() {
	ctx := context.WithValue(context.Background(), traceKey, "t-1")
	ctx = context.WithValue(ctx, attemptKey, 1)
	if u := os.Getenv("SHOP_USER"); u != "" {
		ctx = context.WithValue(ctx, userKey, u)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	fmt.Println(attempt(ctx))
}

package main

import "context"

type never struct{ context.Context }

func (never) Err() error { return nil }
func main() {
	ctx, cancel := context.WithCancel(never{context.Background()})
	cancel()
	println(ctx.Err().Error())
}

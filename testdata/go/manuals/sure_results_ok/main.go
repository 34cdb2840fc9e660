package main

import (
	"bytes"
	"context"
	"net/url"
	"os"
	"time"
)

type key struct{}

func userOf(ctx context.Context) *string { return ctx.Value(key{}).(*string) }

// The error of a buffer's WriteString is always nil.
func render(text string) (*bytes.Buffer, error) {
	var b bytes.Buffer
	if _, err := b.WriteString(text); err != nil {
		return nil, err
	}
	return &b, nil
}

func fail(why string) { panic(why) }

func pick(n int) *int {
	if n > 0 {
		return &n
	}
	fail("no number")
	return nil
}

func main() {
	b, _ := render(os.Args[0])
	base, _ := url.Parse("https://example.com/")
	query, _ := url.ParseQuery(os.Args[0])
	query["seen"] = nil
	println(b.Len(), base.Host, *pick(b.Cap()))
	ctx, cancel := context.WithTimeout(context.WithValue(context.Background(), key{}, &os.Args[0]), 0)
	defer cancel()
	<-ctx.Done()
	println(*userOf(ctx))

	// This call is certain to fail.
	var fallback *int
	if _, err := time.ParseDuration("soon"); err != nil {
		fallback = new(int)
	}
	println(*fallback)
}

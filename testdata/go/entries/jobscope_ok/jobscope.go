package jobscope

import (
	"context"
)

type spanKey struct{}

type span struct{ events []string }

type Job struct {
	Name     string
	Detached bool
}

func lookup[T any](ctx context.Context, key any) T { v, _ := ctx.Value(key).(T); return v }

func note(ctx context.Context, text string) {
	s := lookup[*span](ctx, spanKey{})
	s.events = append(s.events, text)
}

func Run(j Job) []string {
	root := &span{}
	ctx := context.WithValue(context.Background(), spanKey{}, root)
	if j.Detached {
		ctx = context.WithoutCancel(ctx)
	}
	note(ctx, j.Name)
	return root.events
}
